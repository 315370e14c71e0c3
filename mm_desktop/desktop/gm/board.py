"""The party board: one row for each character."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QTableView

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.engine.flow import C
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import game_named
from mm_desktop.play.party import Member
from mm_desktop.views.english import counted
from mm_desktop.views.marks import Tone

NAMES = Column("", 170, 4)


class BoardParts(Value, Generic[C], frozen=True):
    """The columns and painted cells that a game supplies to a character's row."""

    columns: Sequence[Column]
    cells: Callable[[C], Sequence[Cell]]
    explain: Callable[[C, int], tuple[str, str]]
    """A column's explanation, and the topic of the rules that it rests on."""
    glance: Callable[[C], tuple[str, str]]
    """Two lines to go under a character's name."""
    legend: str


class NameCell(Cell, frozen=True):
    name: str
    status: str
    tone: Tone
    lines: tuple[str, str]
    badge: str = ""
    has_turn: bool = False

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        grown = min(1.15, rect.height() / 72)
        if self.has_turn:
            painter.box(
                QRectF(rect.x() + 3, rect.y() + 8, 4, rect.height() - 16), "accent", radius=2
            )
        lines = [(self.status, self.tone)] * bool(self.status)
        facts, more = self.lines
        lines += [(facts, Tone.QUIET)] * bool(facts)
        face, parts = TextStyle(round(12.5 * grown)), more.split(", ")
        spare = max(1, int((rect.height() - 6) / grown - 20) // 15 - len(lines))
        while more and parts and spare:
            # As many names as fit, and on the last line, all the rest.
            counts = range(len(parts), 0, -1)
            fits = (
                n for n in counts if painter.width(", ".join(parts[:n]), face) <= rect.width() - 17
            )
            spare -= 1
            taken = next(fits, 1) if spare else len(parts)
            lines.append((", ".join(parts[:taken]), Tone.AFFLICTION))
            parts = parts[taken:]
        top = rect.center().y() - (20 + 15 * len(lines)) * grown / 2
        line = QRectF(rect.x() + 13, top, rect.width() - 17, 20 * grown)
        used = painter.text(line, self.badge, TextStyle(12, "accent"), RIGHT)
        painter.text(
            line.adjusted(0, 0, -used - 4, 0), self.name, TextStyle(round(17 * grown), bold=True)
        )
        for at, (text, tone) in enumerate(lines):
            place = QRectF(line.x(), top + (20 + 15 * at) * grown, line.width(), 15 * grown)
            painter.text(place, text, TextStyle(face.size, tone, tone in (Tone.WARNING, Tone.BAD)))

    def accessible_text(self) -> str:
        turn = "Their turn" * self.has_turn
        return "\n".join(filter(None, (self.name, turn, self.status, *self.lines, self.badge)))


class PartyBoard(Grid):
    def __init__(self, controller: CampaignController, parts: BoardParts[Any]) -> None:
        empty = (
            "Drop character files or their PDFs here, or watch the table’s folder. The first "
            "sets the game."
        )
        super().__init__("The party", [NAMES, *parts.columns], (72, 100), empty)
        self.controller, self.parts, self.presenter = (
            controller,
            parts,
            game_named(controller.opened.game).presenter,
        )
        self.shown: list[Member] = []
        self.ruled = False
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.selectionModel().selectionChanged.connect(self._select)
        self.cells.explain = self._explain

    def refresh(self) -> None:
        if [each.id for each in self.shown] != [each.id for each in self.controller.members]:
            self.clearSelection()  # It would come to mean other people.
        self.shown = self.controller.members
        self.show_rows([self._row(member) for member in self.shown])

    def _row(self, member: Member) -> list[Cell]:
        table, character = self.controller.opened, member.character
        status, tone = self.presenter.status(character)
        badge = "" if member.opened else "remote"
        if member.document.pending:
            badge = "deciding"
        if waiting := table.waiting_for(member):
            live = sum(not order.withdrawn for order in waiting)
            badge = f"{live} waiting" if live else "undoing"
        has_turn = table.value.encounter.turn == member.id
        status *= tone is not Tone.QUIET
        name = NameCell(member.name, status, tone, self.parts.glance(character), badge, has_turn)
        return [name, *self.parts.cells(character)]

    def _select(self) -> None:
        self.controller.selected = [
            self.shown[at.row()].id for at in self.selectionModel().selectedRows()
        ]
        self.viewport().update()

    def _explain(self, down: int, across: int) -> tuple[str, str]:
        member = self.shown[down]
        if across:
            return self.parts.explain(member.character, across - 1)
        said = self.cells.rows[down][0].accessible_text()
        if not member.opened:
            said += (
                "\nPlayed on another laptop: your commands wait in the folder until it takes them."
            )
        if waiting := self.controller.opened.waiting_for(member):
            said += f"\n{counted(len(waiting), 'command')}: " + "; ".join(
                "undo of " * each.withdrawn + each.name for each in waiting
            )
        return said, ""
