"""What the GM's forms are built on: who is ticked, and what is sent to them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.dice.throw import throw
from mm_desktop.desktop.gm.controller import CampaignController, HitDefaults
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column, row, tiles
from mm_desktop.engine.dice import parse
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Refused
from mm_desktop.play import encounter
from mm_desktop.play.open_campaign import UNSEEN_CAUSE
from mm_desktop.play.party import Member
from mm_desktop.storage.campaign import Foe
from mm_desktop.views.english import listed, one_line


class OrderForm(FormDialog):
    """A command for whoever is ticked. It starts with those selected on the board."""

    def __init__(
        self, controller: CampaignController, title: str, intro: str = "", everyone: bool = True
    ) -> None:
        self.able = controller.opened.in_play
        if not self.able and not controller.opened.value.encounter.foes:
            raise Refused("There is nobody at the table yet. Add characters from the Party menu.")
        super().__init__(controller.host, title, intro, 600)
        self.controller = controller
        self.ticks: dict[str, CheckBox] = {}
        self._everyone = everyone

    def offer_targets(self, foes: Sequence[Foe] = (), but: str = "", only: str = "") -> None:
        chosen = (
            [only] * bool(only)
            or self.controller.selected
            or [each.id for each in self.able] * self._everyone
        )
        named = [(each.id, each.name) for each in self.able] + [
            (f.id, f.name[:17] + " (hidden)" * f.hidden) for f in foes
        ]
        self.ticks = {
            key: CheckBox(one_line(name, 26), key in chosen and not but, self.changed)
            for key, name in named
            if key != but
        }
        everyone = Button(
            "The whole party", lambda: self._tick([each.id for each in self.able]), "link"
        )
        nobody = Button("Nobody", lambda: self._tick([]), "link")
        self.field(
            "Who",
            column(tiles(list(self.ticks.values()), 2, gap=2), row(everyone, nobody, None), gap=2),
        )

    def _tick(self, ids: Sequence[str]) -> None:
        for key, tick in self.ticks.items():
            tick.setChecked(key in ids)
        self.changed()

    def changed(self) -> None:
        """Who is ticked has changed."""

    @property
    def ticked(self) -> list[str]:
        return [key for key, tick in self.ticks.items() if tick.isChecked()]

    @property
    def targets(self) -> list[Member]:
        return [each for each in self.controller.members if each.id in self.ticked]

    def require_targets(self) -> list[Member]:
        if not self.ticked:
            raise Refused("Tick at least one name.")
        return self.targets

    def send(self, label: str, command_for: Callable[[Member], Command]) -> None:
        self.controller.send(label, {each.id: command_for(each) for each in self.require_targets()})

    def call(self, command_for: Callable[[Member], Command], secret: bool) -> None:
        if secret:
            self.controller.roll_in_secret(
                [(each, command_for(each)) for each in self.require_targets()]
            )
        else:
            self.send("the called check", command_for)


class HitForm(OrderForm):
    """Damage for characters and foes alike."""

    def __init__(self, controller: CampaignController, defaults: HitDefaults) -> None:
        attacker = encounter.foe_of(controller.opened.value.encounter, defaults.source)
        title = f"{attacker.name} attacks" if attacker else defaults.cause or "Hit"
        super().__init__(controller, title, "Dice are rolled apart for each one.", everyone=False)
        self.defaults = defaults
        self.amount = self.field(
            "Amount", LineEdit("Amount", defaults.amount, "4 or 2d3", self.changed)
        )
        self.amount.end(False)

    def finish(self) -> None:
        """After the game has added its own fields."""
        hint = "if you like; the players see it"
        self.cause = self.field("Cause", LineEdit("Cause", self.defaults.cause, hint))
        scene = self.controller.opened.value.encounter
        self.offer_targets(
            [foe for foe in scene.foes if not foe.out], self.defaults.source, self.defaults.target
        )

    def strike(self, command: Command, ignore_soak: bool = False) -> None:
        table, dice = self.controller.opened, parse(self.amount.text())
        if dice.highest < 0:
            raise Refused("A hit cannot be less than 0.")
        commands = {member.id: command for member in self.require_targets()}
        foes = [foe for foe in table.value.encounter.foes if foe.id in self.ticked]
        controller, cause, entry = self.controller, self.cause.text(), self.defaults.entry

        attacker = encounter.foe_of(table.value.encounter, self.defaults.source)
        secret_attacker = attacker.name if attacker and attacker.hidden else ""

        def go_on(amounts: list[int]) -> None:
            if len(amounts) < len(foes):
                name = foes[len(amounts)].name
                throw(
                    controller.host,
                    controller.workspace.roller,
                    dice,
                    name,
                    lambda f: go_on([*amounts, dice.total(f)]),
                )
                return
            scene = table.value.encounter
            for foe, amount in zip(foes, amounts, strict=True):
                scene = encounter.with_foe(scene, encounter.struck(foe, amount, ignore_soak))
            fields: dict[str, Any] = {"encounter": scene} if foes else {}
            fields |= {"handled": table.mark_handled(entry)} if entry else {}
            step = controller.send("the hit", commands, cause, **fields)
            # What the players' chronicles may not say, the GM's own log does.
            unseen = cause if table.for_players(cause) == UNSEEN_CAUSE else secret_attacker
            if unseen and commands:
                table.log(
                    f"{unseen} hits {listed(table.names[key] for key in commands)}", step=step
                )
            for foe, amount in zip(foes, amounts, strict=True):
                falls = " and drops out" * encounter.struck(foe, amount, ignore_soak).out
                table.log(f"{foe.name} is hit for {amount}{falls}", True, foe.id, step)

        go_on([])


def simple_order(
    controller: CampaignController, title: str, verb: str, command: Command
) -> QWidget:
    form = OrderForm(controller, title)
    form.offer_targets()
    form.ask(verb, lambda: form.send(title.lower(), lambda _: command))
    return form
