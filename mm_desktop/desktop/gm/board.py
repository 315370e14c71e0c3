"""The party board: one row for each character."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTableView

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.engine.flow import C
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import game_named
from mm_desktop.play import phone_seats
from mm_desktop.play.member import Member, Presence
from mm_desktop.storage.whispers import unread
from mm_desktop.views.english import counted
from mm_desktop.views.marks import Tone

NAMES = Column("", 170, 4)
_MENU_WIDTH = 24
"""Of the end of the name's cell, where a click opens the row's menu."""
_PRESENCE_WORDS = {"away": "Away", "deciding": "Deciding", "remote": "By the folder"}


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
    """The first cell of a row: a character's name, presence, status and summary."""

    name: str
    status: str
    tone: Tone
    lines: tuple[str, str]
    """A line of facts, and a comma-separated list that may be wrapped."""
    seat: str = ""
    """Who plays them and what waits for them, if there is anything to say."""
    presence: Presence | None = None
    """None for a character who is played on this laptop."""
    has_turn: bool = False

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        scale = min(1.15, rect.height() / 72)
        if self.has_turn:
            painter.box(
                QRectF(rect.x() + 3, rect.y() + 8, 4, rect.height() - 16), "accent", radius=2
            )
        facts, names = self.lines
        lines: list[tuple[str, Tone]] = []
        if self.seat:
            lines.append((self.seat, Tone.QUIET if self.presence == "away" else Tone.ACCENT))
        if self.status:
            lines.append((self.status, self.tone))
        room = int((rect.height() - 6) / scale - 20) // 15
        if facts and len(lines) + bool(names) < room:
            lines.append((facts, Tone.QUIET))
        style, parts = TextStyle(round(12.5 * scale)), names.split(", ")
        spare = max(1, room - len(lines))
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
        middle, indent = line.center().y(), 15 if self.presence else 0
        if self.presence in ("here", "deciding"):
            painter.dot(line.x() + 5, middle, 4.5, "good" if self.presence == "here" else "accent")
        elif self.presence:
            painter.dot(line.x() + 5, middle, 4, line="muted")
        for step in (-5, 0, 5):
            painter.dot(rect.right() - _MENU_WIDTH / 2 + 3, middle + step, 1.5, "muted")
        painter.text(
            line.adjusted(indent, 0, -10, 0), self.name, TextStyle(round(17 * scale), bold=True)
        )
        for at, (text, tone) in enumerate(lines):
            place = QRectF(line.x(), top + (20 + 15 * at) * scale, line.width(), 15 * scale)
            painter.text(place, text, TextStyle(style.size, tone, tone in (Tone.WARNING, Tone.BAD)))

    def accessible_text(self) -> str:
        turn = "Their turn" if self.has_turn else ""
        here = "Here" if self.presence == "here" else ""
        return "\n".join(filter(None, (self.name, turn, here, self.seat, self.status, *self.lines)))


class PartyBoard(Grid):
    """The GM's table of the party, with a row for each character. Rows can be selected."""

    def __init__(self, controller: CampaignController, parts: BoardParts[Any]) -> None:
        empty = "Open the table, or drop character files here. To prepare, add a scene."
        super().__init__("The party", [NAMES, *parts.columns], (72, 100), empty)
        self.controller, self.parts, self.presenter = (
            controller,
            parts,
            game_named(controller.opened.game).presenter,
        )
        self.shown: list[Member] = []
        self._drawn: dict[str, tuple[Any, list[Cell]]] = {}
        """For each member, the character that was last shown, and its cells."""
        self.row_lines = False
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.selectionModel().selectionChanged.connect(self._select)
        self.cells.explain = self._explain

    def refresh(self) -> None:
        if [each.id for each in self.shown] != [each.id for each in self.controller.members]:
            self.selectionModel().clear()  # Its rows would now be other characters.
        self.shown = self.controller.members
        self._drawn = {member.id: self._draw(member) for member in self.shown}
        self.show_rows([self._row(member) for member in self.shown])

    def _draw(self, member: Member) -> tuple[Any, list[Cell]]:
        """The cells that follow from the character alone. They are kept until it changes."""
        character, was = member.character, self._drawn.get(member.id)
        if was and (was[0] is character or was[0] == character):
            return character, was[1]
        status, tone = self.presenter.status(character)
        lines = self.parts.summary_lines(character)
        name = MemberCell("", "" if tone is Tone.QUIET else status, tone, lines)
        return character, [name, *self.parts.cells(character)]

    def _row(self, member: Member) -> list[Cell]:
        name, *cells = self._drawn[member.id][1]
        assert isinstance(name, MemberCell)
        name = name.but(
            name=member.name,
            seat=self._seat_words(member),
            presence=phone_seats.presence(self.controller.opened, member),
            has_turn=self.controller.opened.value.encounter.turn == member.id,
        )
        return [name, *cells]

    def _seat_words(self, member: Member) -> str:
        campaign, words = self.controller.opened, []
        if member.is_stand_in:
            words.append("You play them")
            if member.id in campaign.sheets.live:
                words = ["Their player is back"]
        elif member.opened and phone_seats.presence(campaign, member) == "away":
            words.append("Phone away")
        elif member.presence in _PRESENCE_WORDS:
            words.append(_PRESENCE_WORDS[member.presence])
        if new := unread(campaign.value.whispers, member.id):
            words.insert(0, counted(len(new), "whisper"))
        if (member.has_device or member.opened) and campaign.value.seat(member.id).is_free:
            words.append("seat free")
        if waiting := campaign.waiting_for(member):
            live = sum(not order.withdrawn for order in waiting)
            words.append(f"{live} waiting" if live else "undoing")
        return " · ".join(words)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row_index, column_index, rect, x = self.place_of(event.position().toPoint())
        is_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_click and column_index == 0 and x > rect.right() - _MENU_WIDTH:
            self.open_row_menu(row_index)

    def open_row_menu(self, row_index: int) -> None:
        cell = self.visualRect(self.cells.index(row_index, 0))
        self.open_menu(self.viewport().mapToGlobal(cell.topRight()))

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
        elif member.question:
            text += f"\nTheir question: {member.question}"
        elif not (member.opened or member.connected):
            text += "\nPlayed on another laptop: your commands wait until it takes them."
        if waiting := self.controller.opened.waiting_for(member):
            text += f"\n{counted(len(waiting), 'command')}: " + "; ".join(
                f"undo of {each.name}" if each.withdrawn else each.name for each in waiting
            )
        return text, ""
