"""The damage that characters roll during an encounter, and applying it to foes."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

from mm_desktop.campaign import encounter
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.fight_commands import ApplyDamage, CorrectDamage
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.state import CampaignState, PartyMember
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused, replaced
from mm_desktop.storage.campaign import LogLine
from mm_desktop.storage.document import SHARED_ENTRIES
from mm_desktop.storage.fight import AppliedDamage, DamageDealt
from mm_desktop.storage.foes import Foe

_RECENT_LINES = 300


class DamageRoll(NamedTuple):
    """A character's roll, with the damage that it deals as it now stands."""

    id: str
    """If it has been judged again, that of its first judging."""
    member: PartyMember[Any]
    dealt: DamageDealt | None
    """None if it deals nothing, or has been undone."""

    @property
    def amount(self) -> int:
        return self.dealt.amount if self.dealt else 0


def _recent_lines(state: CampaignState[C]) -> list[LogLine]:
    """The log's lines since the foes came, the earliest first."""
    after = state.campaign.encounter.rolls_after
    back = islice(reversed(state.campaign.log), _RECENT_LINES)
    since = takewhile(lambda line: not after or after not in (line.entry, line.roll), back)
    return list(since)[::-1]


def _rolls_of(member: PartyMember[C]) -> dict[str, DamageRoll]:
    """By the ids of their entries. A roll that was judged again is there under each."""
    first: dict[str | None, str] = {}
    latest: dict[str, DamageDealt | None] = {}
    for entry in member.chronicle[-SHARED_ENTRIES:]:
        first[entry.id] = first.get(entry.replaces, entry.id)
        latest[first[entry.id]] = entry.dealt
    found = {key: DamageRoll(root, member, latest[root]) for key, root in first.items() if key}
    return found | {e.id: DamageRoll(e.id, member, e.dealt) for e in member.rolls if e.id}


def _recent_rolls(state: CampaignState[C]) -> Iterator[DamageRoll]:
    """Rolls that are being judged again are left out until that is done."""
    members = {each.id: (each, _rolls_of(each)) for each in state.members}
    for line in _recent_lines(state):
        roll_id = line.entry or line.roll
        if roll_id and line.member in members:
            member, rolls = members[line.member]
            roll = rolls.get(roll_id)
            if roll is None and line.undone:
                yield DamageRoll(roll_id, member, None)
            elif roll and roll != rolls.get(member.judging_again or ""):
                yield roll


def open_rolls(state: CampaignState[C]) -> list[tuple[DamageRoll, AppliedDamage | None]]:
    """The rolls that the GM has yet to apply, and those that have changed since being applied."""
    if not state.campaign.encounter.foes:
        return []
    applied = {each.id: each for each in state.campaign.encounter.applied}
    foes, is_fighting = encounter.foes_by_id(state.campaign.encounter), bool(state.fighting_foes)
    found: list[tuple[DamageRoll, AppliedDamage | None]] = []
    for roll in {each.id: each for each in _recent_rolls(state)}.values():
        was = applied.get(roll.id)
        if was is None and roll.amount and is_fighting:
            found.append((roll, None))
        elif was and was.foe in foes and was.amount != roll.amount:
            found.append((roll, was))
    return found


def likely_target(state: CampaignState[C], member_id: str, selected: str | None) -> Foe:
    """The selected foe, else the one that the character last hit, else the first in sight."""
    foes: dict[str | None, Foe] = {foe.id: foe for foe in state.fighting_foes}
    applied = reversed(state.campaign.encounter.applied)
    hit = (each.foe for each in applied if each.member == member_id)
    seen = (key for key, foe in foes.items() if not foe.hidden)
    return next(foes[key] for key in (selected, *hit, *seen, *foes) if key in foes)


def corrected(foe: Foe, was: AppliedDamage, amount: int) -> Foe:
    """The foe as if the hit had been of this amount, against the soak that it met then."""
    damage = foe.damage - max(0, was.amount - was.soak) + max(0, amount - was.soak)
    damage = max(0, min(999, damage))
    dropped_by_gm = foe.out and foe.damage < foe.toughness
    return foe.but(damage=damage, out=dropped_by_gm or damage >= foe.toughness)


def _open_roll(state: CampaignState[C], roll_id: str) -> tuple[DamageRoll, AppliedDamage | None]:
    for roll, was in open_rolls(state):
        if roll.id == roll_id:
            return roll, was
    raise Refused("That damage has been dealt with, or its roll has been undone.")


def _record(change: CampaignChange[C, K], label: str, applied: AppliedDamage) -> None:
    kept = replaced(change.encounter.applied, applied)[-_RECENT_LINES:]
    change.set_encounter(label, change.encounter.but(applied=kept))


def apply_damage(change: CampaignChange[C, K], command: ApplyDamage) -> None:
    roll, was = _open_roll(change.state, command.roll)
    if was:
        raise Refused("That damage has been applied already.")
    applied = AppliedDamage(roll.id, roll.member.id, roll.amount)
    if command.foe is None:
        _record(change, "dismissing the damage", applied)
        return
    foe = change.state.foe(command.foe)
    soak = 0 if command.ignore_soak else effective(foe).soak
    struck = encounter.after_hit(foe, roll.amount, command.ignore_soak)
    _record(change, "the damage", applied.but(foe=foe.id, soak=min(soak, 999)))
    change.set_encounter(change.label, encounter.with_foe(change.encounter, struck))
    text = f"{foe.name} takes {roll.amount} from {roll.member.name}"
    if struck.out:
        text += " and drops out"
    change.log.append(NewLogLine(text, True, foe.id))


def correct_damage(change: CampaignChange[C, K], command: CorrectDamage) -> None:
    roll, was = _open_roll(change.state, command.roll)
    if was is None or was.foe is None:
        raise Refused("That damage has not been applied.")
    if command.keep:
        _record(change, "keeping the damage", was.but(foe=None))
        return
    foe = corrected(change.state.foe(was.foe), was, roll.amount)
    _record(change, "correcting the damage", was.but(amount=roll.amount))
    change.set_encounter(change.label, encounter.with_foe(change.encounter, foe))
    text = f"{foe.name} takes {roll.amount} from {roll.member.name}, not {was.amount}"
    change.log.append(NewLogLine(text, True, foe.id))


def note_foes_arriving(change: CampaignChange[C, K]) -> None:
    """What the party rolled while there was nobody to fight is no damage to foes that come now."""
    before = change.state.campaign.encounter
    if len(change.encounter.foes) > len(before.foes) and not change.state.fighting_foes:
        deeds = (line.entry or line.roll for line in reversed(change.campaign.log))
        last = next(filter(None, deeds), None)
        change.set_encounter(change.label, change.encounter.but(rolls_after=last))
