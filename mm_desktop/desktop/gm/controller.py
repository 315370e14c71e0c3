"""The GM's hold on a campaign, and what a game supplies to the GM's window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from mm_desktop.desktop.dice.throw import Faces, throw
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.live import FileController
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.engine.flow import Answer, Roll, resolve
from mm_desktop.engine.rules import Command, rules_of
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import part_of
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.party import Member
from mm_desktop.storage.campaign import Foe
from mm_desktop.views.presenter import CommandRun, RollResult, gm_presenter_of, presenter_of


class CampaignController(FileController[OpenCampaign]):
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
        self,
        name: str,
        character: Any,
        command: Command,
        then: Callable[[CommandRun, RollResult], object],
    ) -> None:
        """Roll a check that changes nobody's sheet. Every offer is declined."""
        game = self.opened.game
        perform, presenter = rules_of(game).perform, presenter_of(game)

        def go_on(answers: tuple[Answer, ...]) -> None:
            progress = resolve(perform, character, command, answers)
            run, question = CommandRun(character, command, progress), progress.question
            if isinstance(question, Roll):
                key = question.key

                def thrown(faces: Faces) -> None:
                    go_on((*answers, Answer(key, faces)))

                throw(self.host, self.workspace.roller, question.dice, name, thrown)
            elif question:
                go_on((*answers, Answer(question.key, question.declined)))
            elif result := presenter.result(run):
                then(run, result)

        go_on(())

    def roll_for_foe(self, foe: Foe, command: Command | None = None, public: bool = True) -> None:
        character, plain = gm_presenter_of(self.opened.game).stand_in(foe.rating)

        def rolled(_: CommandRun, result: RollResult) -> None:
            what = (
                presenter_of(self.opened.game).label(character, command) if command else "a check"
            )
            said = f"{foe.name}: {what} · {result.number}, {result.headline}"
            self.opened.log(said, public, foe.id)
            show_message(self.host, said)

        self.roll_aside(foe.name, character, command or plain, rolled)

    def roll_in_secret(
        self, rolls: Sequence[tuple[Member, Command]], told: Sequence[str] = ()
    ) -> None:
        if not rolls:
            # Once the form that asked for them has closed.
            soon(self, partial(inform, self.host, "For your eyes only", "\n\n".join(told)))
            return
        (member, command), *rest = rolls

        def rolled(run: CommandRun, result: RollResult) -> None:
            label = presenter_of(self.opened.game).label(run.before, command)
            self.opened.log(f"{member.name} (secret) {label} · {result.number}, {result.headline}")
            self.roll_in_secret(
                rest,
                [*told, f"{member.name[:60]}: {result.number}, {result.headline}\n{result.detail}"],
            )

        self.roll_aside(member.name, member.character, command, rolled)


def foe_label(foe: Foe) -> str:
    return f"{foe.name} (hidden: a secret roll)" if foe.hidden else f"{foe.name} ({foe.rating})"


class HitDefaults(Value, frozen=True):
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


class BoardParts(Value, frozen=True):
    columns: Sequence[Column]
    cells: Callable[[Any], Sequence[Cell]]
    explain: Callable[[Any, int], tuple[str, str]]
    glance: Callable[[Any], tuple[str, str]]
    """Two lines to go under a character's name."""
    legend: str
    hit: Callable[[CampaignController, HitDefaults], object]
    checks: Callable[[CampaignController], list[MenuItem | None]]
    others: Callable[[CampaignController], list[MenuItem | None]]


def parts_of(game: str) -> BoardParts:
    parts: BoardParts = part_of(game, "ui", "table")
    return parts
