"""The Gear page of every game: money, weight, and the table of what is carried."""

from enum import Enum, auto
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.save_into_pack import SAVE_INTO_PACK, ask_for_pack
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button, is_enter
from mm_desktop.desktop.widgets.cells import ButtonCell
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row, start_focus_at
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import ElidedLabel, Label, run_or_explain, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.engine.gear import total_weight
from mm_desktop.engine.values import with_id
from mm_desktop.play.open_file import UndoStep
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.views.actions import Action
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.gear import (
    NO_GEAR,
    GearRow,
    Order,
    arranged,
    count_line,
    facts,
    first_gained,
    on_its_way_line,
    weight_by_place,
)
from mm_desktop.views.gear_presenter import RowActions
from mm_desktop.views.weights import weight_text


class Part(Enum):
    """The columns of the table."""

    NAME = auto()
    EQUIP = auto()
    PLACE = auto()
    FEWER = auto()
    COUNT = auto()
    MORE = auto()
    WEIGHT = auto()
    PRICE = auto()
    BUY = auto()
    SELL = auto()
    DROP = auto()
    MENU = auto()


_COLUMNS = {
    Part.NAME: Column("Gear", 170, 6),
    Part.EQUIP: Column("", 76),
    Part.PLACE: Column("Carried", 68, 1, centred=True),
    Part.FEWER: Column("", 24),
    Part.COUNT: Column("Number", 38, 0.3, centred=True),
    Part.MORE: Column("", 24),
    Part.WEIGHT: Column("Weight", 56, 0.6, centred=True),
    Part.PRICE: Column("Price each", 54, 0.6, centred=True),
    Part.BUY: Column("", 44),
    Part.SELL: Column("", 44),
    Part.DROP: Column("", 46),
    Part.MENU: Column("", 26),
}
_ORDER_OF = {
    Part.NAME: Order.NAME,
    Part.EQUIP: Order.EQUIPPED,
    Part.PLACE: Order.PLACE,
    Part.WEIGHT: Order.WEIGHT,
    Part.PRICE: Order.PRICE,
}
_MOST_SPELT_OUT = 190
_STEP_KEYS = {"-": Part.FEWER, "+": Part.MORE, "=": Part.MORE}


class NameCell(Cell, frozen=True):
    """A name, and under it any ammunition that is left and a line about the gear."""

    gear: GearRow

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        gear, rect = self.gear, rect.adjusted(8, 0, -4, 0)
        lower = rect.translated(0, 10)
        if gear.ammunition:
            style = TextStyle(13, "accent" if gear.ammunition.left else "bad", True)
            lower.setLeft(lower.left() + painter.text(lower, gear.ammunition.text, style) + 8)
        painter.text(lower, one_line(gear.detail, 300), TextStyle(13, "muted"))
        if gear.ammunition or gear.detail:
            rect = rect.translated(0, -9)
        painter.text(rect, gear.name, TextStyle(15, "text" if gear.quantity else "muted", True))

    def accessible_text(self) -> str:
        gear = self.gear
        ammunition = gear.ammunition.text if gear.ammunition else ""
        return "\n".join(filter(None, (gear.name, ammunition, facts(gear), gear.detail)))


class WordCell(Cell, frozen=True):
    """A centred word or figure, with what a screen reader says for it."""

    text: str
    name: str
    style: TextStyle = TextStyle(14, "muted")

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        style = self.style
        if painter.width(self.text, style) > rect.width() - 4:
            style = style._replace(size=12, bold=False)
        painter.text(rect, self.text, style, CENTRE)

    def accessible_text(self) -> str:
        return self.name


class GearGrid(Grid):
    """A table in which a double click, or a key held down, drops only one row."""

    def __init__(self, parts: list[Part]) -> None:
        super().__init__("Gear", [_COLUMNS[each] for each in parts], (46, 50))
        self._drop_column = parts.index(Part.DROP) if Part.DROP in parts else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.columnAt(event.position().toPoint().x()) != self._drop_column:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at, enter = self.current_row, self.on_enter
        deletes = event.matches(QKeySequence.StandardKey.Delete)
        if event.isAutoRepeat() and (deletes or is_enter(event) or event.text() == " "):
            return
        if deletes and enter and at is not None and self._drop_column is not None:
            run_or_explain(self, partial(enter, at, self._drop_column))
        else:
            super().keyPressEvent(event)


class GearPage(LiveWidget[AnyCharacterController]):
    """Money and weight, above a table of gear that can be searched and sorted."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self.presenter = controller.opened.presenter.gear()
        self.parts = [each for each in Part if self.presenter.equips or each is not Part.EQUIP]
        if controller.read_only:
            self.parts = [each for each in self.parts if each in _ORDER_OF or each is Part.COUNT]
        self.shown: list[GearRow] = []
        self._dropped: UndoStep | None = None
        self._held_before = self.presenter.rows(controller.character)
        self.setLayout(column(self._totals(), (self._table(), 1)))
        start_focus_at(self, self.list)

    def _totals(self) -> QWidget:
        self.money, self.weight = Label(role="large"), Label(role="large")
        self.places = ElidedLabel(role="muted")
        change = self.controller.button(self.presenter.money_action(), "small")
        self.give = Button("Give to…", self._give, "small", "Hand money or gear to a companion")
        money = row(Label("Money", "heading"), self.money, change, self.give, gap=10)
        weight = row(Label("Weight", "heading"), self.weight, (self.places, 1), gap=10)
        self.on_its_way = ElidedLabel(role="muted")
        totals = row(money, (weight, 1), gap=28)
        return Panel(column(totals, self.on_its_way, gap=2, margin=(14, 8)))

    def _table(self) -> QWidget:
        self.search = LineEdit("Search the gear", hint="Search", action=self.refresh)
        orders = [each for each in Order if self.presenter.equips or each is not Order.EQUIPPED]
        self.order = ComboBox("Sort the gear", [(each, each) for each in orders], self.refresh)
        self.order.setMinimumWidth(px(150))
        adding = [self.controller.button(self.presenter.add_action(), "small")]
        if self.presenter.full_form:
            adding.append(self.controller.button(self.presenter.full_form, "small"))
        if self.presenter.pack_action:
            label = self.presenter.pack_action([]).label
            take = Button(label, self._take_from_packs, "small")
            adding.append(self.controller.unless_read_only(take))
        self.list = GearGrid(self.parts)
        self.list.on_enter = self._activate
        self.list.on_click = lambda at, across, *_: self._activate(at, across)
        self.list.on_key = self._key
        self.list.menu_for = lambda at, _: self._menu(at)
        self.list.horizontalHeader().setSectionsClickable(True)
        self.list.horizontalHeader().sectionClicked.connect(self._sort_by_column)
        self.status = ElidedLabel(role="muted")
        self.about = Label(role="small", wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Two lines, whatever it says, so that choosing a row never moves the table.
        self.about.setFixedHeight(px(36))
        self.about.setContentsMargins(px(8), 0, px(8), 0)
        self.list.moved.connect(self._show_about)
        self.search.on_enter = self._go_to_the_table
        self.undo = Button("Undo the drop", self._undo_drop, "small")
        # The table must not move under the pointer when the button appears.
        policy = self.undo.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.undo.setSizePolicy(policy)
        tools = row((self.search, 1), self.order, *adding)
        foot = row((self.status, 1), self.undo, margin=(8, 0))
        return Panel(column(tools, (self.list, 1), self.about, foot, gap=4, margin=10))

    def refresh(self) -> None:
        character, done = self.controller.character, self.controller.opened.done
        rows, at = self.presenter.rows(character), self.list.current_row
        current = None if at is None else self.shown[at].id
        if gained := first_gained(self._held_before, rows):
            current = gained.id
            if not arranged([gained], self.search.clean_text, self.order.value):
                self.search.clear()
        self._held_before = rows
        self.money.setText(numeral(self.presenter.money(character)))
        opened = self.controller.opened
        self.give.setVisible(bool(opened.post.companions))
        self.on_its_way.setText(on_its_way_line(opened.post.on_its_way))
        self.on_its_way.setVisible(bool(opened.post.on_its_way))
        self.weight.setText(weight_text(total_weight(rows)))
        self.places.setText(weight_by_place(rows))
        shown = self.shown = arranged(rows, self.search.clean_text, self.order.value)
        none = "Nothing yet." if self.controller.read_only else NO_GEAR
        self.list.empty = "Nothing found." if rows else none
        self.list.show_rows(LazyRows(len(shown), partial(self._cells, character, shown)))
        ids = [each.id for each in shown]
        if current in ids and ids.index(current) != self.list.current_row:
            self.list.set_current(ids.index(current), max(0, self.list.currentIndex().column()))
        just_dropped = bool(done) and done[-1] is self._dropped
        self.undo.setVisible(just_dropped)
        self.status.setText(done[-1].label if just_dropped else count_line(shown, rows))
        self._show_about()

    def _show_about(self) -> None:
        """Spell out the current row's description, which the table may have cut short."""
        at = self.list.current_row
        gear = self.shown[at] if at is not None and at < len(self.shown) else None
        text = f"{gear.name}: {gear.detail}" if gear and gear.detail else ""
        self.about.setText(one_line(text, _MOST_SPELT_OUT))
        set_help(self.about, text)

    def _go_to_the_table(self) -> None:
        self.list.setFocus()
        self.list.set_current(0)

    def _cells(self, character: object, shown: list[GearRow], at: int) -> list[Cell]:
        gear = shown[at]
        offered = self.presenter.actions(with_id(self.presenter.gear(character), gear.id))
        cell = _plain_cell if self.controller.read_only else _cell
        return [cell(part, gear, _action(part, offered)) for part in self.parts]

    def _held(self, at: int) -> Any:
        return with_id(self.presenter.gear(self.controller.character), self.shown[at].id)

    def _activate(self, at: int, across: int) -> None:
        part = self.parts[across]
        if part is Part.MENU:
            cell = self.list.visualRect(self.list.currentIndex())
            self.list.open_menu(self.list.viewport().mapToGlobal(cell.bottomLeft()))
            return
        action = _action(part, self.presenter.actions(self._held(at)))
        if action.enabled:
            self.controller.perform(action)
        done = self.controller.opened.done
        if part is Part.DROP and done:
            self._dropped = done[-1]
            self.refresh()

    def _key(self, at: int, _: int, text: str) -> None:
        if _STEP_KEYS.get(text) in self.parts:
            self._activate(at, self.parts.index(_STEP_KEYS[text]))
        else:
            self.search.setFocus()
            self.search.setText(text)
            self.refresh()

    def _menu(self, at: int) -> list[MenuItem | None]:
        controller, held = self.controller, self._held(at)
        actions = self.presenter.actions(held).menu()
        if companions := controller.opened.post.companions:
            actions.insert(-1, self.presenter.give_action(companions, held))
        items = [] if controller.read_only else controller.menu_items(actions)
        if self.presenter.pack_action:
            game = controller.opened.value.game
            save = partial(ask_for_pack, self, controller.workspace, game, held)
            items += [None, MenuItem(SAVE_INTO_PACK, save)]
        return items

    def _sort_by_column(self, across: int) -> None:
        self.order.select(_ORDER_OF.get(self.parts[across], self.order.value))
        self.refresh()

    def _take_from_packs(self) -> None:
        assert self.presenter.pack_action
        offered = offered_entries(self.controller.workspace, self.controller.opened.value.game)
        self.controller.perform(self.presenter.pack_action(offered))

    def _give(self) -> None:
        self.controller.perform(self.presenter.give_action(self.controller.opened.post.companions))

    def _undo_drop(self) -> None:
        self.list.setFocus()
        self.controller.opened.undo()


def _action(part: Part, offered: RowActions[Any, Any]) -> Action[Any, Any]:
    """What a click on a column does. Where there is no button, it edits the gear."""
    actions = {
        Part.EQUIP: offered.own.equip,
        Part.PLACE: offered.carry,
        Part.FEWER: offered.fewer,
        Part.MORE: offered.more,
        Part.BUY: offered.buy,
        Part.SELL: offered.sell,
        Part.DROP: offered.drop,
    }
    return actions.get(part) or offered.own.edit


def _plain_cell(part: Part, gear: GearRow, action: Action[Any, Any]) -> Cell:
    """For a sheet that can only be read: words in place of buttons."""
    if part is Part.EQUIP and gear.equipped:
        return WordCell("Equipped", "Equipped", TextStyle(13, "accent", True))
    if part is Part.EQUIP:
        return WordCell("–", "Not equipped")
    if part is Part.PLACE and gear.carried:
        return WordCell(gear.carried, f"Carried: {gear.carried}", TextStyle(13))
    if part is Part.PLACE:
        return WordCell("–", "No place")
    return _cell(part, gear, action)


def _cell(part: Part, gear: GearRow, action: Action[Any, Any]) -> Cell:
    label = action.label.removesuffix("…")
    name = f"{action.help or label}: {gear.name}"
    match part:
        case Part.NAME:
            return NameCell(gear)
        case Part.PLACE if gear.carried:
            return WordCell(gear.carried, f"Carried: {gear.carried}. {name}", TextStyle(13))
        case Part.PLACE:
            return WordCell("Where?", name, TextStyle(13, "muted"))
        case Part.COUNT:
            count = numeral(gear.quantity)
            return WordCell(count, f"Number: {count}", TextStyle(15, bold=True))
        case Part.WEIGHT if gear.weight:
            weight = weight_text(total_weight([gear]))
            return WordCell(weight, f"Weight in all: {weight}", TextStyle())
        case Part.WEIGHT:
            return WordCell("–", "No weight")
        case Part.PRICE if gear.price:
            price = numeral(gear.price)
            return WordCell(price, f"Price of one: {price}", TextStyle())
        case Part.PRICE:
            return WordCell("–", "No price")
        case Part.MENU:
            return WordCell("…", f"More for {gear.name}", TextStyle(15, bold=True))
        case Part.FEWER | Part.MORE:
            return WordCell(label if action.enabled else "", name, TextStyle(16, "accent", True))
        case Part.DROP:
            return WordCell(label, name, TextStyle(13, "muted"))
    pressed = part is Part.EQUIP and gear.equipped
    return ButtonCell(label if action.enabled else "", name, pressed)
