"""Machines and Magic on the GM's board."""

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
    track: Track
    score: int
    points: int
    holds: int
    cause: bool
    next_level: int
    next_marks: tuple[Mark, ...]

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        card = rect.adjusted(3, 4, -3, -4)
        grown = min(1.4, card.height() / 64, card.width() / 80)
        alarm = self.cause or self.points >= self.holds
        painter.box(card, "sunken", "border", painter.theme.radius)
        if alarm:
            painter.box(card, "bad", "warning", painter.theme.radius, alpha=0.12)
        inner = card.adjusted(6, 0, -6, 0)
        top = QRectF(inner.x(), card.y() + 2, inner.width(), card.height() * 0.46)
        painter.text(
            top,
            str(self.score),
            TextStyle(round(max(18, 23 * grown)), "text" if self.score else "muted", True),
        )
        count = (
            f"{self.points} of {self.holds}"
            if inner.width() > 76
            else f"{self.points}/{self.holds}"
        )
        painter.text(
            top,
            count,
            TextStyle(round(max(12, 12 * grown)), "warning" if alarm else "muted", alarm),
            RIGHT,
        )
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
            inner.x(), card.y() + card.height() * 0.73, inner.width(), 10 * max(1, grown)
        )
        point_boxes(painter, boxes, self.points, self.holds)

    def accessible_text(self) -> str:
        coming = f", next threshold at {self.next_level}" * bool(self.next_marks)
        state = ", succumbing" * self.cause
        return (
            f"{self.track.title()} {self.score}, {self.points} of {self.holds} "
            f"points{coming}{state}"
        )


def _cell(row: TrackRow, cause: bool) -> TrackCell:
    coming = (
        (level, marks) for level, marks in enumerate(row.marks, 1) if marks and level > row.score
    )
    return TrackCell(row.track, row.score, row.points, row.current, cause, *next(coming, (0, ())))


@lru_cache(maxsize=256)
def cells(character: Character) -> list[Cell]:
    return [_cell(row, row.track in character.causes) for row in rows.rows_of(character)]


@lru_cache(maxsize=256)
def glance(character: Character) -> tuple[str, str]:
    return cards.at_a_glance(character), ", ".join(card.name for card in cards.cards_of(character))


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
    glance=glance,
    legend="Each track: its score, its points, and the level and mark of its next threshold.",
)
