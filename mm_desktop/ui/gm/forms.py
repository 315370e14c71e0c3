"""What the GM's forms are built on: who is ticked, and what is sent to them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.play import encounter
from mm_desktop.play.party import Member
from mm_desktop.play.table import UNSEEN_CAUSE
from mm_desktop.presentation.words import listed, one_line
from mm_desktop.rules.dice import parse
from mm_desktop.rules.game import Command
from mm_desktop.rules.values import Refused
from mm_desktop.storage.campaign import Foe
from mm_desktop.ui.dice.throw import throw
from mm_desktop.ui.gm.parts import Blow, Chair
from mm_desktop.ui.kit.buttons import Button, Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field
from mm_desktop.ui.kit.layout import column, row, tiles


class OrderForm(Form):
    """A command for whoever is ticked. It starts with those selected on the board."""

    def __init__(self, chair: Chair, title: str, intro: str = "", everyone: bool = True) -> None:
        self.able = chair.opened.in_play
        if not self.able and not chair.opened.value.encounter.foes:
            raise Refused("There is nobody at the table yet. Add characters from the Party menu.")
        super().__init__(chair.host, title, intro, 600)
        self.chair = chair
        self.ticks: dict[str, Tick] = {}
        self._everyone = everyone

    def offer_targets(self, foes: Sequence[Foe] = (), but: str = "", only: str = "") -> None:
        chosen = (
            [only] * bool(only)
            or self.chair.selected
            or [each.id for each in self.able] * self._everyone
        )
        named = [(each.id, each.name) for each in self.able] + [
            (f.id, f.name[:17] + " (hidden)" * f.hidden) for f in foes
        ]
        self.ticks = {
            key: Tick(one_line(name, 26), key in chosen and not but, self.changed)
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
        return [each for each in self.chair.members if each.id in self.ticked]

    def require_targets(self) -> list[Member]:
        if not self.ticked:
            raise Refused("Tick at least one name.")
        return self.targets

    def send(self, label: str, command_for: Callable[[Member], Command]) -> None:
        self.chair.send(label, {each.id: command_for(each) for each in self.require_targets()})

    def call(self, command_for: Callable[[Member], Command], secret: bool) -> None:
        if secret:
            self.chair.roll_in_secret(
                [(each, command_for(each)) for each in self.require_targets()]
            )
        else:
            self.send("the called check", command_for)


class HitForm(OrderForm):
    """Damage for characters and foes alike."""

    def __init__(self, chair: Chair, blow: Blow) -> None:
        attacker = encounter.foe_of(chair.opened.value.encounter, blow.source)
        title = f"{attacker.name} attacks" if attacker else blow.cause or "Hit"
        super().__init__(chair, title, "Dice are rolled apart for each one.", everyone=False)
        self.blow = blow
        self.amount = self.field("Amount", Field("Amount", blow.amount, "4 or 2d3", self.changed))
        self.amount.end(False)

    def finish(self) -> None:
        """After the game has added its own fields."""
        hint = "if you like; the players see it"
        self.cause = self.field("Cause", Field("Cause", self.blow.cause, hint))
        scene = self.chair.opened.value.encounter
        self.offer_targets(
            [foe for foe in scene.foes if not foe.out], self.blow.source, self.blow.target
        )

    def strike(self, command: Command, ignore_soak: bool = False) -> None:
        table, dice = self.chair.opened, parse(self.amount.text())
        if dice.highest < 0:
            raise Refused("A hit cannot be less than 0.")
        commands = {member.id: command for member in self.require_targets()}
        foes = [foe for foe in table.value.encounter.foes if foe.id in self.ticked]
        chair, cause, entry = self.chair, self.cause.text(), self.blow.entry

        attacker = encounter.foe_of(table.value.encounter, self.blow.source)
        secret_attacker = attacker.name if attacker and attacker.hidden else ""

        def go_on(amounts: list[int]) -> None:
            if len(amounts) < len(foes):
                name = foes[len(amounts)].name
                throw(
                    chair.host,
                    chair.desk.cup,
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
            step = chair.send("the hit", commands, cause, **fields)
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


def simple_order(chair: Chair, title: str, verb: str, command: Command) -> QWidget:
    form = OrderForm(chair, title)
    form.offer_targets()
    form.ask(verb, lambda: form.send(title.lower(), lambda _: command))
    return form
