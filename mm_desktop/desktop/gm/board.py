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
from mm_desktop.play.member import Member
from mm_desktop.views.english import counted
from mm_desktop.views.marks import Tone

NAMES = Column("", 170, 4)


class BoardParts(Value, Generic[C], frozen=True):
    """The columns and painted cells that a game supplies for a character's row on the board."""

    columns: Sequence[Column]
    cells: Callable[[C], Sequence[Cell]]
    explain: Callable[[C, int], tuple[str, str]]
    """A column's explanation, and the topic of the rules that it rests on."""
    summary_lines: Callable[[C], tuple[str, str]]
    """Two lines to go under a character's name."""
    legend: str


class MemberCell(Cell, frozen=True):
    """The first cell of a row: a character's name, status and summary, with a badge."""

    name: str
    status: str
    tone: Tone
    lines: tuple[str, str]
    """A line of facts, and a comma-separated list that may be wrapped."""
    badge: str = ""
    has_turn: bool = False

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        scale = min(1.15, rect.height() / 72)
        if self.has_turn:
            painter.box(
                QRectF(rect.x() + 3, rect.y() + 8, 4, rect.height() - 16), "accent", radius=2
            )
        facts, names = self.lines
        lines: list[tuple[str, Tone]] = []
        if self.status:
            lines.append((self.status, self.tone))
        if facts:
            lines.append((facts, Tone.QUIET))
        style, parts = TextStyle(round(12.5 * scale)), names.split(", ")
        spare = max(1, int((rect.height() - 6) / scale - 20) // 15 - len(lines))
        while names and parts and spare:
            # As many names as fit, and on the last line, all the rest.
            counts = range(len(parts), 0, -1)
            fits = (
                n for n in counts if painter.width(", ".join(parts[:n]), style) <= rect.width() - 17
            )
            spare -= 1
            taken = next(fits, 1) if spare else len(parts)
            lines.append((", ".join(parts[:taken]), Tone.AFFLICTION))
            parts = parts[taken:]
        top = rect.center().y() - (20 + 15 * len(lines)) * scale / 2
        line = QRectF(rect.x() + 13, top, rect.width() - 17, 20 * scale)
        used = painter.text(line, self.badge, TextStyle(12, "accent"), RIGHT)
        painter.text(
            line.adjusted(0, 0, -used - 4, 0), self.name, TextStyle(round(17 * scale), bold=True)
        )
        for at, (text, tone) in enumerate(lines):
            place = QRectF(line.x(), top + (20 + 15 * at) * scale, line.width(), 15 * scale)
            painter.text(place, text, TextStyle(style.size, tone, tone in (Tone.WARNING, Tone.BAD)))

    def accessible_text(self) -> str:
        turn = "Their turn" if self.has_turn else ""
        return "\n".join(filter(None, (self.name, turn, self.status, *self.lines, self.badge)))


class PartyBoard(Grid):
    """The GM's table of the party, with a row for each character. Rows can be selected."""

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
        self.row_lines = False
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.selectionModel().selectionChanged.connect(self._select)
        self.cells.explain = self._explain

    def refresh(self) -> None:
        if [each.id for each in self.shown] != [each.id for each in self.controller.members]:
            self.clearSelection()  # The selected rows would now be other characters.
        self.shown = self.controller.members
        self.show_rows([self._row(member) for member in self.shown])

    def _row(self, member: Member) -> list[Cell]:
        campaign, character = self.controller.opened, member.character
        status, tone = self.presenter.status(character)
        badge: str = member.presence
        if member.opened and badge == "here":
            badge = "you play" if member.is_stand_in else ""
        if waiting := campaign.waiting_for(member):
            live = sum(not order.withdrawn for order in waiting)
            count = f"{live} waiting" if live else "undoing"
            badge = f"away, {count}" if badge == "away" else count
        has_turn = campaign.value.encounter.turn == member.id
        if tone is Tone.QUIET:
            status = ""
        name = MemberCell(
            member.name, status, tone, self.parts.summary_lines(character), badge, has_turn
        )
        return [name, *self.parts.cells(character)]

    def _select(self) -> None:
        self.controller.selected = [
            self.shown[at.row()].id for at in self.selectionModel().selectedRows()
        ]
        self.viewport().update()

    def _explain(self, row_index: int, column_index: int) -> tuple[str, str]:
        member = self.shown[row_index]
        if column_index:
            return self.parts.explain(member.character, column_index - 1)
        text = self.cells.rows[row_index][0].accessible_text()
        if member.is_stand_in:
            text += "\nYou play them until you hand them back."
        elif not member.opened:
            text += "\nPlayed on another laptop: your commands wait until it takes them."
        if waiting := self.controller.opened.waiting_for(member):
            text += f"\n{counted(len(waiting), 'command')}: " + "; ".join(
                f"undo of {each.name}" if each.withdrawn else each.name for each in waiting
            )
        return text, ""
