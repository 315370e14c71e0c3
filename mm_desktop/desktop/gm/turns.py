"""The turn order, with the foes in it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent

from mm_desktop.campaign import actions
from mm_desktop.campaign.attack_form import attack_actions
from mm_desktop.campaign.encounter import foe_of, foes_by_id, turn_order
from mm_desktop.campaign.foe_effect_forms import effects_line
from mm_desktop.campaign.initiative_form import INITIATIVE, ROLL_INITIATIVE, initiative_actions
from mm_desktop.campaign.presenter import AnyGmAction
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import Label, run_or_explain, set_help
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.storage.campaign import Encounter, TurnPlace
from mm_desktop.storage.foes import Foe
from mm_desktop.views.english import listed, one_line

_EFFECTS_HEIGHT = 14
_ROOM_FOR_NAME = 175


def _button_width(label: str) -> int:
    return 16 + 7 * len(label)


class TurnCell(Cell, frozen=True):
    """A name in the turn order: marked on its turn, and struck through when it is out."""

    name: str
    detail: str
    current: bool
    foe: bool
    out: bool
    attacks: tuple[str, ...] = ()
    """The names on its buttons."""
    effects: str = ""

    def buttons(self, rect: QRectF) -> list[tuple[str, QRectF]]:
        """The attacks' labels and places. If the name leaves no room, one stands for all."""
        labels = [one_line(name, 9) for name in self.attacks]
        if len(labels) > 1 and rect.width() - sum(map(_button_width, labels)) < _ROOM_FOR_NAME:
            labels = [f"{len(labels)} attacks"]
        found, left = [], rect.right() - sum(map(_button_width, labels)) - 2
        for label in labels:
            width = _button_width(label)
            found.append((label, QRectF(left, rect.y() + 3, width - 3, rect.height() - 6)))
            left += width
        return found

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        y = rect.center().y()
        if self.current:
            painter.shape(
                (rect.x() + 7, y - 6), (rect.x() + 16, y), (rect.x() + 7, y + 6), fill="accent"
            )
        buttons = self.buttons(rect)
        for name, button in buttons:
            painter.box(button, "raised", "edge", painter.theme.radius)
            painter.text(button.adjusted(3, 0, -3, 0), name, TextStyle(12, "text"), CENTRE)
        rect = rect.adjusted(22, 0, buttons[0][1].left() - rect.right() - 6 if buttons else -8, 0)
        if self.effects:
            below = rect.adjusted(0, rect.height() - _EFFECTS_HEIGHT, 0, 0)
            painter.text(below, self.effects, TextStyle(11, "accent"))
            rect = rect.adjusted(0, 0, 0, 1 - _EFFECTS_HEIGHT)
            y = rect.center().y()
        used = painter.text(rect, self.detail, TextStyle(12, "muted"), RIGHT)
        colour = "muted" if self.out else "bad" if self.foe else "text"
        width = painter.text(
            rect.adjusted(0, 0, -used - 6, 0), self.name, TextStyle(15, colour, self.current)
        )
        if self.out:
            painter.line((rect.x(), y), (rect.x() + width, y), colour="muted")

    def accessible_text(self) -> str:
        parts = [self.name]
        if self.foe:
            parts.append("foe")
        if self.detail:
            parts.append(self.detail)
        if self.effects:
            parts.append(self.effects)
        if self.attacks:
            parts.append(f"attacks with {listed(self.attacks)}")
        if self.current:
            parts.append("their turn")
        return ", ".join(parts)


class _TurnList(Grid):
    """The list of the turn order, whose rows can be dragged."""

    def __init__(self, turns: "TurnOrderPanel") -> None:
        super().__init__("Turn order", [Column("", 150, 1)], (32, 32), "Nobody yet")
        self.turns, self.row_lines = turns, False
        self._drags = 0
        self._pressed: tuple[int, int] | None = None

    def _attack_at(self, event: QMouseEvent) -> tuple[int, int] | None:
        """The row, and the place of the attack whose button is under the pointer."""
        at, _, rect, x = self.place_of(event.position().toPoint())
        cell = self.cells.rows[at][0] if at >= 0 else None
        if isinstance(cell, TurnCell) and event.button() == Qt.MouseButton.LeftButton:
            for attack, (_, button) in enumerate(cell.buttons(rect)):
                if button.left() <= x <= button.right():
                    return at, attack
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drags += 1
        self._pressed = self._attack_at(event)
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed and pressed == self._attack_at(event):
            run_or_explain(self, partial(self.turns.attack, *pressed))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._attack_at(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        was, now = self.current_row, self.rowAt(round(event.position().y()))
        if event.buttons() & Qt.MouseButton.LeftButton and was is not None and now not in (-1, was):
            run_or_explain(self, lambda: self.turns.move_place(was, now, f"drag {self._drags}"))


class TurnOrderPanel(Panel):
    """The turn order, with buttons to add foes and to act for the selected one."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller, self.campaign = controller, controller.opened
        self.places: list[TurnPlace] = []
        self._turn: str | None = None
        self.list = _TurnList(self)
        set_help(self.list, "Drag a name, or press − and +, to move it.")
        self.list.moved.connect(self._enable_foe_buttons)
        self.list.moved.connect(self._aim)
        self.list.menu_for = lambda *_: self._menu()
        self.list.on_key = self._key
        self.list.on_enter = lambda *_: self._with_foe(lambda offered: offered.card)
        self.foe_buttons = [
            Button(
                "Check",
                partial(self._with_foe, lambda offered: offered.check),
                "small",
                "Roll a check for this foe.",
            ),
            Button(
                "Attack…",
                partial(self._with_foe, lambda offered: offered.attack),
                "small",
                "Choose one of this foe’s attacks, and its targets.",
            ),
            Button("Hurt it…", partial(self._with_foe, lambda offered: offered.hit), "small"),
        ]
        more = MenuButton("More", self._menu, "small")
        order = Button(
            ROLL_INITIATIVE.label,
            partial(controller.perform, ROLL_INITIATIVE),
            "link",
            ROLL_INITIATIVE.help,
        )
        head = row(
            Label("Turn order", "heading"),
            None,
            order,
            Button("Add foes…", self._add_foes, "small"),
            gap=2,
        )
        self.setLayout(
            column(head, (self.list, 1), row(*self.foe_buttons, more, gap=3), gap=5, margin=10)
        )

    @property
    def encounter(self) -> Encounter:
        return self.campaign.value.encounter

    @property
    def foe(self) -> Foe | None:
        """The selected foe, if a foe is selected."""
        at = self.list.current_row
        return (
            foe_of(self.encounter, self.places[at].id)
            if at is not None and at < len(self.places)
            else None
        )

    def refresh(self) -> None:
        encounter, names = self.encounter, self.controller.state().names
        self.places = turn_order(encounter, names)
        foes, rows = foes_by_id(encounter), []
        for place in self.places:
            foe = foes.get(place.id)
            facts = []
            if foe:
                if foe.hidden:
                    facts.append("hidden")
                facts.append("out" if foe.out else f"{foe.damage} of {foe.toughness}")
            if place.initiative is not None:
                facts.append(f"({place.initiative})")
            detail = "  ".join(facts)
            rows.append(
                [
                    TurnCell(
                        names[place.id],
                        detail,
                        place.id == encounter.turn,
                        bool(foe),
                        bool(foe and foe.out),
                        tuple(each.name for each in foe.attacks) if foe and not foe.out else (),
                        effects_line(foe) if foe else "",
                    )
                ]
            )
        self.list.show_rows(rows)
        if encounter.turn != self._turn:
            self._turn = encounter.turn
            self._go_to_turn()
            self.controller.selected_foe = None  # Its turn has come: the GM has not aimed at it.
        for at, place in enumerate(self.places):
            if place.id == self.controller.selected_foe and at != self.list.current_row:
                self.list.set_current(at)  # The selection follows its foe when the order changes.
        self._enable_foe_buttons()

    def follow_turn(self) -> None:
        """Select whoever has just been given the turn, before the next click can come."""
        if self.encounter.turn != self._turn:
            self.refresh()

    def _go_to_turn(self) -> None:
        for at, place in enumerate(self.places):
            if place.id == self.encounter.turn:
                self.list.set_current(at)
                self.list.scrollTo(self.list.currentIndex())

    def _aim(self) -> None:
        """Make the selected foe the target of the players' damage."""
        foe_id = self.foe.id if self.foe else None
        if foe_id != self.controller.selected_foe:
            self.controller.selected_foe = foe_id
            self.controller.changed.emit()

    def _enable_foe_buttons(self) -> None:
        for button in self.foe_buttons:
            button.setEnabled(self.foe is not None)

    def move_place(self, was: int, now: int, undo_key: str = "") -> None:
        if 0 <= now < len(self.places):
            self.controller.perform(actions.move_action(self.places[was].id, was, now), undo_key)
            self.refresh()
            self.list.set_current(now)

    def _key(self, row_index: int, _: int, text: str) -> None:
        if text in "-+=":
            self.move_place(row_index, row_index + (-1 if text == "-" else 1))
        elif text.isdecimal():
            self.controller.perform(INITIATIVE)

    def attack(self, row_index: int, attack: int) -> None:
        foe = self.controller.state().foe(self.places[row_index].id)
        self.controller.perform(attack_actions(self.controller.presenter, foe)[attack])

    def _add_foes(self) -> None:
        self.controller.perform(actions.add_foes_action(self.controller.presenter))

    def _menu(self) -> list[MenuItem | None]:
        at = self.list.current_row or 0
        items: list[MenuItem | None] = [
            MenuItem("Move up", partial(self.move_place, at, at - 1)),
            MenuItem("Move down", partial(self.move_place, at, at + 1)),
        ]
        if foe := self.foe:
            offered = actions.foe_actions(self.controller.presenter, foe)
            items += self.controller.menu_items([offered.card, *offered.others])
        return [
            *items,
            None,
            *self.controller.menu_items(initiative_actions(self.controller.presenter)),
        ]

    def _with_foe(self, pick: Callable[[actions.FoeActions], AnyGmAction]) -> None:
        """Perform the one of the selected foe's actions that `pick` chooses."""
        if foe := self.foe:
            self.controller.perform(pick(actions.foe_actions(self.controller.presenter, foe)))
