"""A Machines and Magic character's row on the GM's board."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from mm_desktop.desktop.gm.board import BoardParts
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.machines.drawing import point_boxes
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import REMOVAL, TRACKS, Track
from mm_desktop.games.machines.views import cards, rows
from mm_desktop.games.machines.views.rows import TrackRow
from mm_desktop.views.marks import Mark


class TrackCell(Cell, frozen=True):
    """One damage track in brief: its score, its points and its next threshold."""

    track: Track
    score: int
    points: int
    capacity: int
    succumbing: bool
    next_level: int
    next_marks: tuple[Mark, ...]

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        card = rect.adjusted(3, 4, -3, -4)
        scale = min(1.4, card.height() / 64, card.width() / 80)
        alarm = self.succumbing or self.points >= self.capacity
        painter.box(card, "sunken", "border", painter.theme.radius)
        if alarm:
            painter.box(card, "bad", "warning", painter.theme.radius, alpha=0.12)
        inner = card.adjusted(6, 0, -6, 0)
        top = QRectF(inner.x(), card.y() + 2, inner.width(), card.height() * 0.46)
        used = painter.text(
            top,
            str(self.score),
            TextStyle(round(max(18, 23 * scale)), "text" if self.score else "muted", True),
        )
        count = f"{self.points} of {self.capacity}"
        style = TextStyle(round(max(11, 12 * scale)), "warning" if alarm else "muted", alarm)
        if used + painter.width(count, style) < top.width():  # The boxes say the same.
            painter.text(top, count, style, RIGHT)
        bar = QRectF(inner.x(), card.y() + card.height() * 0.54, inner.width() - 25, 6)
        painter.box(bar, "border")
        if self.score:
            painter.box(
                QRectF(bar.x(), bar.y(), max(4, bar.width() * self.score / REMOVAL), 6), "fill"
            )
        if self.next_marks:
            painter.text(
                QRectF(bar.right(), bar.y() - 4, 16, 14),
                str(self.next_level),
                TextStyle(11, "muted"),
                RIGHT,
            )
            painter.mark(self.next_marks[-1], inner.right() - 3, bar.center().y(), 3.3)
        boxes = QRectF(
            inner.x(), card.y() + card.height() * 0.73, inner.width(), 10 * max(1, scale)
        )
        point_boxes(painter, boxes, self.points, self.capacity)

    def accessible_text(self) -> str:
        parts = [f"{self.track.title()} {self.score}", f"{self.points} of {self.capacity} points"]
        if self.next_marks:
            parts.append(f"next threshold at {self.next_level}")
        if self.succumbing:
            parts.append("succumbing")
        return ", ".join(parts)


def _cell(row: TrackRow, succumbing: bool) -> TrackCell:
    marks = row.marks[row.next_level - 1] if row.next_level else ()
    return TrackCell(
        row.track, row.score, row.points, row.current, succumbing, row.next_level, marks
    )


@lru_cache(maxsize=256)
def cells(character: Character) -> list[Cell]:
    return [_cell(row, row.track in character.causes) for row in rows.rows_of(character)]


def explain(character: Character, column: int) -> tuple[str, str]:
    track = TRACKS[column]
    return (
        f"{rows.explain_score(character, track)}\n{rows.explain_points(character, track)}",
        "thresholds",
    )


BOARD_PARTS: BoardParts[Character] = BoardParts(
    columns=[Column(track.title(), 74, 1) for track in TRACKS],
    cells=cells,
    explain=explain,
    summary_lines=cards.summary_lines,
    legend="Each track: its score, its points, and the level and mark of its next threshold.",
)
