"""The turn order, with the foes in it."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from mm_desktop.desktop.gm import foes
from mm_desktop.desktop.gm.controller import CampaignController, HitDefaults, parts_of
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.menus import MenuItem, pop_up
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import Label, explain, run_or_explain
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.engine.values import without
from mm_desktop.play import encounter
from mm_desktop.storage.campaign import Encounter, Foe, TurnPlace


class TurnCell(Cell, frozen=True):
    name: str
    detail: str
    current: bool
    foe: bool
    out: bool

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        y = rect.center().y()
        if self.current:
            painter.shape(
                (rect.x() + 7, y - 6), (rect.x() + 16, y), (rect.x() + 7, y + 6), fill="accent"
            )
        rect = rect.adjusted(22, 0, -8, 0)
        used = painter.text(rect, self.detail, TextStyle(12, "muted"), RIGHT)
        colour = "muted" if self.out else "bad" if self.foe else "text"
        width = painter.text(
            rect.adjusted(0, 0, -used - 6, 0), self.name, TextStyle(15, colour, self.current)
        )
        if self.out:
            painter.line((rect.x(), y), (rect.x() + width, y), colour="muted")

    def accessible_text(self) -> str:
        return ", ".join(
            filter(None, (self.name, "foe" * self.foe, self.detail, "their turn" * self.current))
        )


class _Order(Grid):
    """Its rows can be dragged."""

    def __init__(self, turns: "TurnOrderPanel") -> None:
        super().__init__("Turn order", [Column("", 150, 1)], (28, 28), "Nobody yet")
        self.turns, self.ruled = turns, False
        self._drags = 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drags += 1
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        was, now = self.current_row, self.rowAt(round(event.position().y()))
        if event.buttons() & Qt.MouseButton.LeftButton and was is not None and now not in (-1, was):
            run_or_explain(self, lambda: self.turns.move_place(was, now, f"drag {self._drags}"))


class TurnOrderPanel(Panel):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller, self.table = controller, controller.opened
        self.places: list[TurnPlace] = []
        self.list = _Order(self)
        explain(self.list, "Drag a name, or press − and +, to move it.")
        self.list.moved.connect(self._offer)
        self.list.menu_for = lambda *_: self._acts()
        self.list.on_key = self._key
        self.list.on_enter = lambda *_: (
            foes.foe_form(controller, self.foe, True) if self.foe else None
        )
        self.for_foe = [
            Button("Check", self._check, "small", "Roll a check for this foe."),
            Button("Attack…", self._attack, "small", "Deal this foe’s hit to others."),
            Button("Hit it…", self._hit, "small"),
            MenuButton("More", self._acts, "small"),
        ]
        order = Button("Numbers…", lambda: foes.order_form(controller), "link")
        head = row(
            Label("Turn order", "heading"),
            None,
            order,
            Button("Add foes…", self._add, "small"),
            gap=2,
        )
        self.setLayout(column(head, (self.list, 1), row(*self.for_foe, gap=3), gap=5, margin=10))

    @property
    def scene(self) -> Encounter:
        return self.table.value.encounter

    @property
    def foe(self) -> Foe | None:
        at = self.list.current_row
        return (
            encounter.foe_of(self.scene, self.places[at].id)
            if at is not None and at < len(self.places)
            else None
        )

    def refresh(self) -> None:
        scene, names = self.scene, self.table.names
        self.places = encounter.places(scene, names)
        rows = []
        for place in self.places:
            foe = encounter.foe_of(scene, place.id)
            facts = (
                ["hidden" * foe.hidden, "out" if foe.out else f"{foe.damage} of {foe.toughness}"]
                if foe
                else []
            )
            facts += [f"({place.initiative})"] * (place.initiative is not None)
            detail = "  ".join(filter(None, facts))
            rows.append(
                [
                    TurnCell(
                        names[place.id],
                        detail,
                        place.id == scene.turn,
                        bool(foe),
                        bool(foe and foe.out),
                    )
                ]
            )
        self.list.show_rows(rows)
        self._offer()

    def go_to_turn(self) -> None:
        for at, place in enumerate(self.places):
            if place.id == self.scene.turn:
                self.list.go_to(at)
                self.list.scrollTo(self.list.currentIndex())

    def _offer(self) -> None:
        for button in self.for_foe:
            button.setEnabled(self.foe is not None)

    def move_place(self, was: int, now: int, key: str = "") -> None:
        order = list(self.places)
        if 0 <= now < len(order):
            order.insert(now, order.pop(was))
            self.table.change("the turn order", key, encounter=self.scene.but(order=tuple(order)))
            self.refresh()
            self.list.go_to(now)

    def _key(self, down: int, _: int, text: str) -> None:
        if text in "-+=":
            self.move_place(down, down + (-1 if text == "-" else 1))
        elif text.isdecimal():
            foes.order_form(self.controller)

    def _add(self) -> None:
        if self.table.value.bestiary:
            pop_up(self, self.list.mapToGlobal(QPoint()), self._adding())
        else:
            foes.foe_form(self.controller)

    def _adding(self) -> list[MenuItem | None]:
        kept = sorted(self.table.value.bestiary, key=lambda foe: foe.name.casefold())
        forget = [MenuItem(foe.name, partial(self._forget, foe)) for foe in kept]
        return [
            MenuItem("A new kind…", partial(foes.foe_form, self.controller)),
            None,
            *(
                MenuItem(f"{foe.name}…", partial(foes.foe_form, self.controller, foe))
                for foe in kept
            ),
            None,
            MenuItem("Forget a kind", None, within=forget),
        ]

    def _forget(self, foe: Foe) -> None:
        self.table.change("forgetting a foe", bestiary=without(self.table.value.bestiary, foe))

    def _acts(self) -> list[MenuItem | None]:
        at, foe, scene = self.list.current_row or 0, self.foe, self.scene
        acts: list[MenuItem | None] = [
            MenuItem("Move up", partial(self.move_place, at, at - 1)),
            MenuItem("Move down", partial(self.move_place, at, at + 1)),
        ]
        if foe:
            changes = {
                "Copy": encounter.add_foes(scene, foe, 1),
                "Reveal" if foe.hidden else "Hide": encounter.with_foe(
                    scene, foe.but(hidden=not foe.hidden)
                ),
                "Bring back" if foe.out else "Drop out": encounter.with_foe(
                    scene, foe.but(out=not foe.out)
                ),
                "Remove": encounter.without_foe(scene, foe.id),
            }
            acts += [None, MenuItem("Edit…", partial(foes.foe_form, self.controller, foe, True))]
            acts += [
                MenuItem(verb, partial(self.table.change, f"“{verb}”", encounter=after))
                for verb, after in changes.items()
            ]
        return acts

    def _check(self) -> None:
        if foe := self.foe:
            self.controller.roll_for_foe(foe)

    def _attack(self) -> None:
        if foe := self.foe:
            parts_of(self.table.game).hit(
                self.controller, HitDefaults(foe.attack, foe.name * (not foe.hidden), source=foe.id)
            )

    def _hit(self) -> None:
        if foe := self.foe:
            parts_of(self.table.game).hit(self.controller, HitDefaults(target=foe.id))
