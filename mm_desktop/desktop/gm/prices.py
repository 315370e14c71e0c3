"""The price of a scene: what each of its hazards and attacks may do to each character."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from mm_desktop.campaign.pieces import kind_of
from mm_desktop.campaign.price import (
    HOW_PRICES_WORK,
    MOST_PRICED,
    Price,
    Threat,
    price_for,
    price_line,
)
from mm_desktop.campaign.state import PartyMember
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.layout import discard, row
from mm_desktop.desktop.widgets.text import Label, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, timer
from mm_desktop.storage.adventure import Piece
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_ACROSS = 4
"""The characters in one band of the table. A larger party has a second band."""
_MOST_THREATS = 12
_WORKING = "…"


class PriceTable(QWidget):
    """A row for each threat, and a column for each character. Cells are filled after the paint."""

    lines_changed = Signal()
    """What `line_for` gives has changed."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.setAccessibleName("The price of this scene")
        self._controller = controller
        self._pieces: Sequence[Piece] = ()
        self._threats: list[Threat[Any, Any]] = []
        self._party: list[PartyMember[Any]] = []
        self._is_laid_out = False
        self._cells: dict[tuple[int, int], Label] = {}
        """By the threat's place and the member's."""
        self._stale: dict[tuple[int, int], Label] = {}
        self._prices: dict[tuple[int, int], Price] = {}
        self._lines: dict[int, tuple[str, Tone]] = {}
        """Each threat's line, kept until one of its prices changes."""
        self._first_threats: dict[str, int] = {}
        """The place of each piece's first threat, by the piece's id."""
        self._body = QWidget()
        self.setLayout(row(self._body))
        self._grid = QGridLayout(self._body)
        self._grid.setContentsMargins(px(6), px(6), 0, 0)
        self._grid.setHorizontalSpacing(px(10))
        self._grid.setVerticalSpacing(px(4))
        self._timer = timer(self, AFTER_PAINT_MS, self._work)
        controller.changed.connect(self._follow_party)

    @property
    def is_ready(self) -> bool:
        return self._is_laid_out and not self._stale

    def line_for(self, piece: Piece) -> tuple[str, Tone]:
        """The price of a piece's first threat, for its row. Empty if it has none."""
        threat_at = self._first_threats.get(piece.id)
        keys = [key for key in self._cells if key[0] == threat_at]
        if threat_at is None or not keys:
            return "", Tone.QUIET
        if any(key in self._stale for key in keys):
            return _WORKING, Tone.QUIET
        if threat_at not in self._lines:
            self._lines[threat_at] = price_line([self._prices[key] for key in keys])
        text, tone = self._lines[threat_at]
        name = self._threats[threat_at].name
        return (text if name == piece.name else f"{name} · {text}"), tone

    def show_pieces(self, pieces: Sequence[Piece]) -> None:
        """Price these. The table follows the party by itself."""
        if pieces != self._pieces:
            self._pieces = pieces
            self._start_afresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start(AFTER_PAINT_MS)

    def _start_afresh(self) -> None:
        self._body.hide()  # Its cells are cleared after the paint.
        self._cells, self._stale, self._is_laid_out = {}, {}, False
        self._first_threats = {}
        self.lines_changed.emit()
        self._timer.start(AFTER_PAINT_MS)

    def _follow_party(self) -> None:
        if not (self._is_laid_out and self._threats):
            return
        was, self._party = self._party, self._controller.state().in_play
        if [each.name for each in was] != [each.name for each in self._party]:
            self._start_afresh()
            return
        for (threat_at, at), cell in self._cells.items():
            if was[at].character != self._party[at].character:
                cell.display(_WORKING, Tone.QUIET)  # The old figure would now be a false one.
                self._stale[threat_at, at] = cell
        if self._stale:
            self.lines_changed.emit()
            self._timer.start(AFTER_PAINT_MS)

    def _work(self) -> None:
        """Take one step, so that a click never waits for more than one forecast."""
        if not self.isVisible() or self.is_ready:
            return
        if self._is_laid_out:
            self._price_next()
        else:
            self._lay_out()
        self.lines_changed.emit()
        self._timer.start(0)

    def _lay_out(self) -> None:
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                discard(widget)
        presenter, self._party = self._controller.presenter, self._controller.state().in_play
        threats: list[Threat[Any, Any]] = []
        for piece in self._pieces:
            if own := kind_of(piece).threats(presenter, piece):
                self._first_threats[piece.id] = len(threats)
                threats += own
        self._threats, self._is_laid_out = threats[:_MOST_THREATS], True
        members, line = self._party[:MOST_PRICED] if threats else [], 0
        for first in range(0, len(members), _ACROSS):
            self._add_band(line, range(first, min(first + _ACROSS, len(members))))
            line += 1 + len(self._threats)
        for column in range(1 + _ACROSS):
            self._grid.setColumnStretch(column, 1 if column <= len(members) else 0)
        if members and (len(threats) > _MOST_THREATS or len(self._party) > MOST_PRICED):
            text = "Only the first are priced here. Each one’s own form prices it for anyone."
            self._grid.addWidget(Label(text, "muted", wrap=True), line, 0, 1, -1)
        self._stale = dict(self._cells)
        self._body.show()

    def _add_band(self, line: int, places: range) -> None:
        heading = Label("The price", "heading")
        set_help(heading, HOW_PRICES_WORK)
        self._grid.addWidget(heading, line, 0)
        for column, at in enumerate(places, 1):
            name = one_line(self._party[at].name, 30)
            self._grid.addWidget(Label(name, "muted", wrap=True), line, column)
        for threat_at, threat in enumerate(self._threats):
            line += 1
            self._grid.addWidget(Label(one_line(threat.name, 60), "small", wrap=True), line, 0)
            for column, at in enumerate(places, 1):
                self._cells[threat_at, at] = Label(_WORKING, "small", Tone.QUIET, wrap=True)
                self._grid.addWidget(self._cells[threat_at, at], line, column)

    def _price_next(self) -> None:
        threat_at, at = next(iter(self._stale))
        self._lines.pop(threat_at, None)
        cell, threat = self._stale.pop((threat_at, at)), self._threats[threat_at]
        price = price_for(self._controller.presenter, self._party[at], threat.command_for)
        self._prices[threat_at, at] = price
        cell.display(price.in_brief, price.tone)
        set_help(cell, f"{threat.name}, for {price.name}. {price.in_full}")
