"""Machines and Magic on the GM's board."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF

from mm_desktop.drawing.ink import RIGHT, Ink, Type
from mm_desktop.drawing.machines.boxes import point_boxes
from mm_desktop.presentation.machines import cards, rows
from mm_desktop.presentation.machines.rows import Row
from mm_desktop.presentation.telling import Mark
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Character
from mm_desktop.rules.machines.tables import REMOVAL, TRACKS, Pool, Track
from mm_desktop.ui.gm.forms import simple_order
from mm_desktop.ui.gm.parts import Chair, TableParts
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.model import Cell, Column
from mm_desktop.ui.machines import orders


class TrackCell(Cell, frozen=True):
    track: Track
    score: int
    points: int
    holds: int
    cause: bool
    next_level: int
    next_marks: tuple[Mark, ...]

    def paint(self, ink: Ink, rect: QRectF) -> None:
        card = rect.adjusted(3, 4, -3, -4)
        grown = min(1.4, card.height() / 64, card.width() / 80)
        alarm = self.cause or self.points >= self.holds
        ink.box(card, "sunken", "border", ink.look.radius)
        if alarm:
            ink.box(card, "bad", "warning", ink.look.radius, alpha=0.12)
        inner = card.adjusted(6, 0, -6, 0)
        top = QRectF(inner.x(), card.y() + 2, inner.width(), card.height() * 0.46)
        ink.text(
            top,
            str(self.score),
            Type(round(max(18, 23 * grown)), "text" if self.score else "muted", True),
        )
        count = (
            f"{self.points} of {self.holds}"
            if inner.width() > 76
            else f"{self.points}/{self.holds}"
        )
        ink.text(
            top,
            count,
            Type(round(max(12, 12 * grown)), "warning" if alarm else "muted", alarm),
            RIGHT,
        )
        bar = QRectF(inner.x(), card.y() + card.height() * 0.54, inner.width() - 25, 6)
        ink.box(bar, "border")
        if self.score:
            ink.box(QRectF(bar.x(), bar.y(), max(4, bar.width() * self.score / REMOVAL), 6), "fill")
        if self.next_marks:
            ink.text(
                QRectF(bar.right(), bar.y() - 4, 16, 14),
                str(self.next_level),
                Type(11, "muted"),
                RIGHT,
            )
            ink.mark(self.next_marks[-1], inner.right() - 3, bar.center().y(), 3.3)
        boxes = QRectF(
            inner.x(), card.y() + card.height() * 0.73, inner.width(), 10 * max(1, grown)
        )
        point_boxes(ink, boxes, self.points, self.holds)

    def said(self) -> str:
        coming = f", next threshold at {self.next_level}" * bool(self.next_marks)
        state = ", succumbing" * self.cause
        return (
            f"{self.track.title()} {self.score}, {self.points} of {self.holds} "
            f"points{coming}{state}"
        )


def _cell(row: Row, cause: bool) -> TrackCell:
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


def checks(chair: Chair) -> list[Act | None]:
    return [
        Act("Call a check…", partial(orders.CalledCheck, chair), "Ctrl+J"),
        Act("Secret roll…", partial(orders.CalledCheck, chair, secret=True)),
        Act("Group check…", partial(orders.GroupCheck, chair)),
        Act("Opposed check…", partial(orders.opposed, chair)),
        Act("Fate check…", partial(simple_order, chair, "A Fate check", "Roll", do.FateCheck())),
    ]


def others(chair: Chair) -> list[Act | None]:
    return [
        Act("Rest…", partial(orders.Resting, chair), "Ctrl+R"),
        Act("Experience…", partial(orders.experience, chair)),
        Act(
            "Refill Fate…",
            partial(simple_order, chair, "Refilling Fate", "Refill", do.SetPool(Pool.FATE)),
        ),
        Act("Restore…", partial(simple_order, chair, "Restoring", "Restore", do.Restore())),
        Act("House rules…", partial(orders.house_rules, chair)),
    ]


GAME = TableParts(
    columns=[Column(track.title(), 74, 1) for track in TRACKS],
    cells=cells,
    explain=explain,
    glance=glance,
    legend="Each track: its score, its points, and the level and mark of its next threshold.",
    hit=orders.Hitting,
    checks=checks,
    others=others,
)
