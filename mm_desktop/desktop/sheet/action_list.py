"""A list of actions that one click runs, with a field that finds any action or menu command."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.desktop.widgets.timers import after_paint
from mm_desktop.desktop.window import Window
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.values import Refused
from mm_desktop.views.action_rows import ALL_HIDDEN, NOT_NOW, ActionRow
from mm_desktop.views.actions import row_action
from mm_desktop.views.english import one_line
from mm_desktop.views.finder import find, words_of_row
from mm_desktop.views.keys import control_key

_BUTTON_WIDTH = 78
_DETAIL = TextStyle(13, "muted")
_SEPARATOR = " · "
_ROLL = re.compile(r"^roll\s+", re.IGNORECASE)
_HIT = re.compile(r"(take )?(hit|hurt|harm|damage|dmg)( (?P<amount>d?\d.*))?", re.IGNORECASE)


class Entry(NamedTuple):
    """A line of the list: one of the game's rows, or a command from a menu."""

    name: str
    detail: str
    run: Callback
    row: ActionRow[Any] | None = None


class ActionCell(Cell, frozen=True):
    """An action's name and detail, and a button with its target and its chance."""

    name: str
    detail: str
    target: str = ""
    chance: str = ""
    refusal: str = ""
    has_button: bool = True
    """False on a sheet that can only be read, where the target and chance stand alone."""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        rect = rect.adjusted(8, 0, -6, 0)
        room = rect.width() - _BUTTON_WIDTH - 6 if self.target else rect.width()
        first, second = self._detail_lines(painter, room)
        top = rect.center().y() - (25 if second else 18)
        name = TextStyle(15, "muted" if self.refusal else "text", bold=True)
        painter.text(QRectF(rect.x(), top, room, 19), self.name, name)
        painter.text(QRectF(rect.x(), top + 19, room, 16), first, _DETAIL)
        if second:
            painter.text(QRectF(rect.x(), top + 34, rect.width(), 16), second, _DETAIL)
        if self.target:
            top = round(top) + 3
            self._paint_button(
                painter, QRectF(rect.right() - _BUTTON_WIDTH, top, _BUTTON_WIDTH, 30)
            )

    def _detail_lines(self, painter: ThemedPainter, room: float) -> tuple[str, str]:
        """The detail, broken between two of its parts if it does not fit on one line."""
        parts = self.detail.split(_SEPARATOR)
        count = len(parts)
        while count > 1 and painter.width(_SEPARATOR.join(parts[:count]), _DETAIL) > room:
            count -= 1
        return _SEPARATOR.join(parts[:count]), _SEPARATOR.join(parts[count:])

    def _paint_button(self, painter: ThemedPainter, button: QRectF) -> None:
        if self.has_button:
            painter.box(button, "" if self.refusal else "raised", "border", painter.theme.radius)
        if self.refusal:
            painter.text(button, NOT_NOW, _DETAIL, CENTRE)
            return
        bold, chance = TextStyle(14, bold=True), f" {self.chance}".rstrip()
        spare = button.width() - painter.width(self.target, bold) - painter.width(chance, _DETAIL)
        button = button.adjusted(max(0, spare / 2), 0, 0, 0)
        used = painter.text(button, self.target, bold)
        painter.text(button.adjusted(used, 0, 0, 0), chance, _DETAIL)

    def accessible_text(self) -> str:
        outlook = self.refusal or f"{self.target} {self.chance}".strip()
        return ", ".join(filter(None, (self.name, self.detail, outlook)))


class ActionList(Grid):
    """The sheet's actions, or while its `field` has text, all that the text finds."""

    def __init__(self, controller: AnyCharacterController, name: str) -> None:
        super().__init__(name, [Column("", 200, 1)], (56, 56))
        self.controller = controller
        self.field = _SearchField(self)
        self.entries: list[Entry] = []
        self.before_running: Callable[[], object] = self._clear_search
        self._chances: dict[str, tuple[str, str]] = {}
        """For each row that has been in view, by key: its chance, or why it is refused."""
        self.on_enter = lambda at, _: self.run(at)
        self.on_click = lambda at, *_: self.run(at)
        self.on_key = lambda _row, _column, text: self._start_search(text)
        self.cells.explain = lambda at, _: (self._explain(self.entries[at]), "checks")
        self._forecast_timer = after_paint(self, self._forecast)
        self.verticalScrollBar().valueChanged.connect(lambda _: self._forecast_timer.start())

    def refresh(self) -> None:
        """List the entries as they now are. Their chances follow once they have been painted."""
        self.entries = self._entries(self.field.clean_text)
        self.empty = "Nothing matches" if self.field.clean_text else ALL_HIDDEN
        self._show()
        self._forecast_timer.start()

    def run(self, at: int) -> None:
        entry = self.entries[at]
        self.before_running()
        entry.run()

    def _clear_search(self) -> None:
        if self.field.text():
            self.field.clear()
            self.set_current(-1)
            self.refresh()

    def _start_search(self, text: str) -> None:
        self.field.setFocus()
        self.field.insert(text)

    def _entries(self, query: str) -> list[Entry]:
        controller = self.controller
        rows = controller.check_form.rows()
        arrangement = controller.opened.presenter.action_rows.arrangement(controller.character)
        if not query:
            return [self._entry(row) for row in arrangement.shown(rows)]
        # Of those that match equally well, the character's own come first.
        rows = [*arrangement.ordered(rows), *(row for row in rows if not row.on_sheet)]
        entries = [self._entry(row) for row in rows]
        if isinstance(window := controller.host.window(), Window):
            for title, items in window.menu_items.items():
                entries += _menu_entries(title.replace("&", ""), items)
        found = find(query, [*entries, *self._passing_entries()], _words_of)
        typed = [*self._dice_entries(query), *self._hit_entries(query)]
        names = {entry.name for entry in typed}
        # An action that is called just what was typed still comes first.
        named = [entry for entry in found if entry.name.casefold() == query.casefold()]
        return [*named, *typed, *(e for e in found if e not in named and e.name not in names)]

    def _dice_entries(self, query: str) -> list[Entry]:
        """The roll of what is typed, if that is dice."""
        try:
            roll = parse_labelled(_ROLL.sub("", query))
        except Refused:
            return []
        if not roll.dice.terms or not self.controller.has_panel:
            return []
        run = partial(self.controller.dice_requested.emit, str(roll))
        return [Entry(f"Roll {roll}", "Any dice", run)]

    def _hit_entries(self, query: str) -> list[Entry]:
        """The form for damage, if the query is a plain word for that, with any amount after it."""
        if not (typed := _HIT.fullmatch(query)):
            return []
        amount = typed["amount"] or ""
        action = self.controller.opened.presenter.hit_action(amount)
        return [
            Entry(action.label, amount or "Character", partial(self.controller.perform, action))
        ]

    def _passing_entries(self) -> Iterator[Entry]:
        """What the sheet's notices and chips offer just now."""
        controller, presenter = self.controller, self.controller.opened.presenter
        for notice in presenter.notices(controller.character):
            for action in notice.actions:
                yield Entry(action.label, notice.title, partial(controller.perform, action))
        for chip in presenter.chips(controller.character):
            yield Entry(chip.end.help, "Effect", partial(controller.perform, chip.end))

    def _entry(self, row: ActionRow[Any]) -> Entry:
        return Entry(row.name, row.detail, partial(self.controller.perform, row_action(row)), row)

    def _show(self) -> None:
        entries, character = self.entries, self.controller.character
        presenter = self.controller.opened.presenter.action_rows

        def cells(at: int) -> list[Cell]:
            name, detail, _, row = entries[at]
            cell = ActionCell(one_line(name, 200), one_line(detail, 300))
            if row and row.command is not None:
                chance, refusal = self._chances.get(row.key, ("", ""))
                target = presenter.target(character, row.command)
                cell = cell.but(target=target, chance=chance, refusal=refusal)
                if self.controller.read_only:
                    cell = cell.but(target=target if chance else "", has_button=False)
            return [cell]

        self.show_rows(LazyRows(len(entries), cells))

    def _forecast(self) -> None:
        """Work out the chances of the rows that are in view."""
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        in_view = self.entries[max(0, first) : last + 1 if last >= 0 else None]
        chance_of, chances = self.controller.opened.presenter.action_rows.chance, {}
        for row in (entry.row for entry in in_view):
            if row and row.command is not None:
                try:
                    chances[row.key] = chance_of(self.controller.character, row.command), ""
                except Refused as refusal:
                    chances[row.key] = "", str(refusal)
        if chances != self._chances:
            self._chances = chances
            self._show()

    def _explain(self, entry: Entry) -> str:
        lines = [entry.detail]
        if entry.row:
            presenter = self.controller.opened.presenter.action_rows
            lines = presenter.explanation(self.controller.character, entry.row)
        return "\n".join(filter(None, (entry.name, *lines)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._forecast_timer.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: its first click has rolled, and a second roll would accept that result."""


class _SearchField(LineEdit):
    """Finds as the user types. The arrows choose among what is found, and Enter runs it."""

    def __init__(self, actions: ActionList) -> None:
        hint = f"Do anything: “sneak”… {control_key()}+K"
        super().__init__("Do anything", hint=hint, action=self._search)
        self._actions = actions
        self.on_enter = self._run

    def _search(self) -> None:
        self._actions.refresh()
        self._actions.set_current(0 if self.clean_text else -1)

    def _run(self) -> None:
        if (at := self._actions.current_row) is not None:
            self._actions.run(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        if step and (count := len(self._actions.entries)):
            at = self._actions.current_row
            self._actions.set_current(0 if at is None else (at + step) % count)
        elif event.key() == Qt.Key.Key_Escape and self.text() and not self.window().isModal():
            self.clear()
            self._search()
        else:
            super().keyPressEvent(event)


def _words_of(entry: Entry) -> tuple[str, str]:
    if entry.row:
        return words_of_row(entry.row)
    return entry.name, entry.detail.partition(_SEPARATOR)[0]


def _menu_entries(path: str, items: Iterable[MenuItem | None]) -> Iterator[Entry]:
    """The commands of a menu and its submenus that can be chosen now."""
    for item in filter(None, items):
        if item.within:
            yield from _menu_entries(f"{path} › {item.label}", item.within)
        elif item.run:
            keys = item.keys.partition(" ")[0] if isinstance(item.keys, str) else item.keys
            shortcut = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
            parts = [path, shortcut, "on" if item.checked else ""]
            yield Entry(item.label, _SEPARATOR.join(filter(None, parts)), item.run)
