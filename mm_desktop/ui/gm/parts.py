"""What a game supplies to the GM's window, and what its forms are built on."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.games import part_of
from mm_desktop.play import encounter
from mm_desktop.play.party import Member
from mm_desktop.play.table import Table
from mm_desktop.presentation.telling import Run, telling_of
from mm_desktop.presentation.words import one_line
from mm_desktop.rules.dice import parse
from mm_desktop.rules.flow import Answer, Roll, resolve
from mm_desktop.rules.game import Command, rules_of
from mm_desktop.rules.values import Refused, Value
from mm_desktop.storage.campaign import Foe
from mm_desktop.ui.dice.throw import Faces, throw
from mm_desktop.ui.kit.controls import Act, Button, Field, Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.grid import Cell, Column
from mm_desktop.ui.kit.layout import column, row, tiles
from mm_desktop.ui.kit.live import Handle


class Chair(Handle[Table]):
    """The GM's hold on a campaign."""

    sent = Signal()
    """Characters may have questions now."""
    selected: Sequence[str] = ()

    @property
    def members(self) -> list[Member]:
        return self.opened.party.members

    def send(self, label: str, commands: dict[str, Command], cause: str = "", **more: Any) -> None:
        self.opened.send(label, commands, cause, **more)
        self.sent.emit()

    def roll_aside(
        self, name: str, character: Any, command: Command, foe: Foe | None = None
    ) -> None:
        """Roll for a foe, or in secret for a character. Only the table's log hears of it."""
        game = self.opened.game
        perform, telling = rules_of(game).perform, telling_of(game)

        def go_on(answers: tuple[Answer, ...]) -> None:
            progress = resolve(perform, character, command, answers)
            run, question = Run(character, command, progress), progress.question
            if result := telling.result(run):
                what = "rolls" if foe else f"(secret) {telling.label(character, command)} ·"
                said = f"{name} {what} {result.number}, {result.headline}"
                self.opened.log(said, public=bool(foe), foe=foe.id if foe else None)
                self.opened.tell(one_line(f"{said}. {'' if foe else result.detail}"))
            elif isinstance(question, Roll):
                key = question.key

                def thrown(faces: Faces) -> None:
                    go_on((*answers, Answer(key, faces)))

                throw(self.host, self.desk.cup, question.dice, name, thrown)
            elif question:
                go_on((*answers, Answer(question.key, question.declined)))

        go_on(())


class Blow(Value, frozen=True):
    """What a hit form starts with."""

    amount: str = ""
    cause: str = ""
    command: Command | None = None
    source: str = ""
    """The character or foe that deals it."""
    entry: str = ""
    """The chronicle entry whose cue it answers."""
    target: str = ""
    column: int = 0
    """Of the game's own on the board."""


class TableParts(Value, frozen=True):
    columns: Sequence[Column]
    cells: Callable[[Any], Sequence[Cell]]
    explain: Callable[[Any, int], tuple[str, str]]
    glance: Callable[[Any], tuple[str, str]]
    """Two lines to go under a character's name."""
    hit: Callable[[Chair, Blow], object]
    checks: Callable[[Chair], list[Act | None]]
    others: Callable[[Chair], list[Act | None]]


def parts_of(game: str) -> TableParts:
    parts: TableParts = part_of(game, "ui", "table")
    return parts


class OrderForm(Form):
    """A command for whoever is ticked. It starts with those selected on the board."""

    def __init__(self, chair: Chair, title: str, intro: str = "", everyone: bool = True) -> None:
        telling = telling_of(chair.opened.game)
        self.able = [each for each in chair.members if not telling.removed(each.character)]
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
        named = [(each.id, each.name) for each in self.able] + [(f.id, f.name) for f in foes]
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
        if not secret:
            self.send("the called check", command_for)
            return
        for member in self.require_targets():
            self.chair.roll_aside(member.name, member.character, command_for(member))


class HitForm(OrderForm):
    """Damage for characters and foes alike."""

    def __init__(self, chair: Chair, blow: Blow, title: str) -> None:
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
            chair.send("the hit", commands, cause, **fields)
            for foe, amount in zip(foes, amounts, strict=True):
                falls = " and drops out" * encounter.struck(foe, amount, ignore_soak).out
                table.log(f"{foe.name} is hit for {amount}{falls}", public=True, foe=foe.id)

        go_on([])


def simple_order(chair: Chair, title: str, verb: str, command: Command) -> QWidget:
    form = OrderForm(chair, title)
    form.offer_targets()
    form.ask(verb, lambda: form.send(title.lower(), lambda _: command))
    return form
