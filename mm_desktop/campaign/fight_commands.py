"""The GM's commands for players' damage, initiative, foes' effects and the party's check."""

from typing import Generic

from mm_desktop.engine.flow import K
from mm_desktop.engine.rules import Command
from mm_desktop.storage.fight import FoeEffect, InitiativeRule
from mm_desktop.storage.party_check import PartyCheck


class ApplyDamage(Command, frozen=True, tag="ApplyDamage"):
    """Deal a foe the damage of a character's roll. With no foe, dismiss it."""

    roll: str
    foe: str | None
    ignore_soak: bool = False


class CorrectDamage(Command, frozen=True, tag="CorrectDamage"):
    """Bring applied damage into line with a roll that has changed, or `keep` it as it is."""

    roll: str
    keep: bool = False


class RollInitiative(Command, frozen=True, tag="RollInitiative"):
    """Roll for everyone and sort the turn order. A rule that is given is remembered."""

    rule: InitiativeRule | None = None


class StartFoeEffect(Command, frozen=True, tag="StartFoeEffect"):
    """Put an effect on foes, in place of any that has its id or its name."""

    effect: FoeEffect
    foes: tuple[str, ...] = ()


class EndFoeEffect(Command, frozen=True, tag="EndFoeEffect"):
    """Take an effect off a foe."""

    effect: str
    foe: str = ""


class StartPartyCheck(Command, Generic[K], frozen=True, tag="StartPartyCheck"):
    """Begin an extended check, and ask for its first round of these checks, by character."""

    task: PartyCheck
    checks: dict[str, K]


class CallRound(Command, Generic[K], frozen=True, tag="CallRound"):
    """Ask for the party check's next round: of these checks, or of the last round's."""

    checks: dict[str, K] | None = None


class ClosePartyCheck(Command, frozen=True, tag="ClosePartyCheck"):
    """Put the party's extended check away, whether or not it is over."""


FightCommand = (
    ApplyDamage
    | CorrectDamage
    | RollInitiative
    | StartFoeEffect
    | EndFoeEffect
    | StartPartyCheck[K]
    | CallRound[K]
    | ClosePartyCheck
)
