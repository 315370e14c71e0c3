"""The party board: one row for each character."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QTableView

from mm_desktop.drawing.ink import RIGHT, Ink, Type
from mm_desktop.play.party import Member
from mm_desktop.presentation.telling import Tone, telling_of
from mm_desktop.presentation.words import counted
from mm_desktop.ui.gm.parts import Chair, TableParts
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.model import Cell, Column

NAMES = Column("", 170, 4)


class NameCell(Cell, frozen=True):
    name: str
    status: str
    tone: Tone
    lines: tuple[str, str]
    badge: str = ""
    has_turn: bool = False

    def paint(self, ink: Ink, rect: QRectF) -> None:
        grown = min(1.15, rect.height() / 72)
        if self.has_turn:
            ink.box(QRectF(rect.x() + 3, rect.y() + 8, 4, rect.height() - 16), "accent", radius=2)
        lines = [(self.status, self.tone)] * bool(self.status)
        facts, more = self.lines
        lines += [(facts, Tone.QUIET)] * bool(facts)
        face, parts = Type(round(12.5 * grown)), more.split(", ")
        spare = max(1, int((rect.height() - 6) / grown - 20) // 15 - len(lines))
        while more and parts and spare:
            # As many names as fit, and on the last line, all the rest.
            counts = range(len(parts), 0, -1)
            fits = (n for n in counts if ink.width(", ".join(parts[:n]), face) <= rect.width() - 17)
            spare -= 1
            taken = next(fits, 1) if spare else len(parts)
            lines.append((", ".join(parts[:taken]), Tone.AFFLICTION))
            parts = parts[taken:]
        top = rect.center().y() - (20 + 15 * len(lines)) * grown / 2
        line = QRectF(rect.x() + 13, top, rect.width() - 17, 20 * grown)
        used = ink.text(line, self.badge, Type(12, "accent"), RIGHT)
        ink.text(line.adjusted(0, 0, -used - 4, 0), self.name, Type(round(17 * grown), bold=True))
        for at, (text, tone) in enumerate(lines):
            place = QRectF(line.x(), top + (20 + 15 * at) * grown, line.width(), 15 * grown)
            ink.text(place, text, Type(face.size, tone, tone in (Tone.WARNING, Tone.BAD)))

    def said(self) -> str:
        turn = "Their turn" * self.has_turn
        return "\n".join(filter(None, (self.name, turn, self.status, *self.lines, self.badge)))


class Board(Grid):
    def __init__(self, chair: Chair, parts: TableParts) -> None:
        empty = (
            "Drop character files or their PDFs here, or watch the table’s folder. The first "
            "sets the game."
        )
        super().__init__("The party", [NAMES, *parts.columns], (72, 100), empty)
        self.chair, self.parts, self.telling = chair, parts, telling_of(chair.opened.game)
        self.shown: list[Member] = []
        self.ruled = False
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.selectionModel().selectionChanged.connect(self._select)
        self.cells.explain = self._explain

    def refresh(self) -> None:
        if [each.id for each in self.shown] != [each.id for each in self.chair.members]:
            self.clearSelection()  # It would come to mean other people.
        self.shown = self.chair.members
        self.show_rows([self._row(member) for member in self.shown])

    def _row(self, member: Member) -> list[Cell]:
        table, character = self.chair.opened, member.character
        status, tone = self.telling.status(character)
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
        self.chair.selected = [
            self.shown[at.row()].id for at in self.selectionModel().selectedRows()
        ]
        self.viewport().update()

    def _explain(self, down: int, across: int) -> tuple[str, str]:
        member = self.shown[down]
        if across:
            return self.parts.explain(member.character, across - 1)
        said = self.cells.rows[down][0].said()
        if not member.opened:
            said += (
                "\nPlayed on another laptop: your commands wait in the folder until it takes them."
            )
        if waiting := self.chair.opened.waiting_for(member):
            said += f"\n{counted(len(waiting), 'command')}: " + "; ".join(
                "undo of " * each.withdrawn + each.name for each in waiting
            )
        return said, ""
