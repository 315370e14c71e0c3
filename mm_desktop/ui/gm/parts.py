"""The GM's hold on a campaign, and what a game supplies to the GM's window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from mm_desktop.games import part_of
from mm_desktop.play.party import Member
from mm_desktop.play.table import Table
from mm_desktop.presentation.telling import Result, Run, running_of, telling_of
from mm_desktop.rules.flow import Answer, Roll, resolve
from mm_desktop.rules.game import Command, rules_of
from mm_desktop.rules.values import Value
from mm_desktop.storage.campaign import Foe
from mm_desktop.ui.dice.throw import Faces, throw
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.dialogs import inform
from mm_desktop.ui.kit.live import Handle
from mm_desktop.ui.kit.model import Cell, Column
from mm_desktop.ui.kit.text import say
from mm_desktop.ui.kit.timers import soon


class Chair(Handle[Table]):
    """The GM's hold on a campaign."""

    sent = Signal()
    """Characters may have questions now."""
    selected: Sequence[str] = ()

    @property
    def members(self) -> list[Member]:
        return self.opened.party.members

    def send(self, label: str, commands: dict[str, Command], cause: str = "", **more: Any) -> str:
        step = self.opened.send(label, commands, cause, **more)
        self.sent.emit()
        return step

    def roll_aside(
        self, name: str, character: Any, command: Command, then: Callable[[Run, Result], object]
    ) -> None:
        """Roll a check that changes nobody's sheet. Every offer is declined."""
        game = self.opened.game
        perform, telling = rules_of(game).perform, telling_of(game)

        def go_on(answers: tuple[Answer, ...]) -> None:
            progress = resolve(perform, character, command, answers)
            run, question = Run(character, command, progress), progress.question
            if isinstance(question, Roll):
                key = question.key

                def thrown(faces: Faces) -> None:
                    go_on((*answers, Answer(key, faces)))

                throw(self.host, self.desk.cup, question.dice, name, thrown)
            elif question:
                go_on((*answers, Answer(question.key, question.declined)))
            elif result := telling.result(run):
                then(run, result)

        go_on(())

    def roll_for_foe(self, foe: Foe, command: Command | None = None, public: bool = True) -> None:
        character, plain = running_of(self.opened.game).stand_in(foe.rating)

        def rolled(_: Run, result: Result) -> None:
            what = telling_of(self.opened.game).label(character, command) if command else "a check"
            said = f"{foe.name}: {what} · {result.number}, {result.headline}"
            self.opened.log(said, public, foe.id)
            say(self.host, said)

        self.roll_aside(foe.name, character, command or plain, rolled)

    def roll_in_secret(
        self, rolls: Sequence[tuple[Member, Command]], told: Sequence[str] = ()
    ) -> None:
        if not rolls:
            # Once the form that asked for them has closed.
            soon(self, partial(inform, self.host, "For your eyes only", "\n\n".join(told)))
            return
        (member, command), *rest = rolls

        def rolled(run: Run, result: Result) -> None:
            label = telling_of(self.opened.game).label(run.before, command)
            self.opened.log(f"{member.name} (secret) {label} · {result.number}, {result.headline}")
            self.roll_in_secret(
                rest,
                [*told, f"{member.name[:60]}: {result.number}, {result.headline}\n{result.detail}"],
            )

        self.roll_aside(member.name, member.character, command, rolled)


def foe_label(foe: Foe) -> str:
    return f"{foe.name} (hidden: a secret roll)" if foe.hidden else f"{foe.name} ({foe.rating})"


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
    legend: str
    hit: Callable[[Chair, Blow], object]
    checks: Callable[[Chair], list[Act | None]]
    others: Callable[[Chair], list[Act | None]]


def parts_of(game: str) -> TableParts:
    parts: TableParts = part_of(game, "ui", "table")
    return parts
