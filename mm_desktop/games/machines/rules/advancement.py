"""Experience, and the training and abilities that it buys."""

from mm_desktop.engine.values import Refused, replaced, require_name, with_id, without
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Experience, Proficiency
from mm_desktop.games.machines.rules.creation import require_legal_buy
from mm_desktop.games.machines.rules.damage import set_score, settle
from mm_desktop.games.machines.rules.derived import current
from mm_desktop.games.machines.rules.events import (
    AbilityChanged,
    DamageSource,
    Paid,
    ScoreChanged,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    ADVANCE_CAP,
    RANK_BONUS,
    REMOVAL,
    Ability,
    ByAbility,
    Track,
)


def gain_experience(flow: CharacterFlow, amount: int, reason: str) -> None:
    held = flow.character.experience
    if amount < 0 and held + amount < 0:
        raise Refused(f"That takes {-amount:,} experience, and the ledger has {held:,}.")
    if amount:
        flow.character = flow.character.but(
            ledger=(*flow.character.ledger, Experience(amount, reason))
        )


def pay(flow: CharacterFlow, price: int, reason: str) -> None:
    """Spend experience."""
    if price < 0:
        raise Refused("A price cannot be less than 0.")
    if price:
        gain_experience(flow, -price, reason)
        flow.note(Paid(price))


def _pay_for(flow: CharacterFlow, line: Experience) -> None:
    """Pay, and keep in the ledger what was bought, so that it can be refunded."""
    before = flow.character.ledger
    pay(flow, -line.amount, line.reason)
    flow.character = flow.character.but(ledger=(*before, line))


def _with_line(character: Character, at: int, was: Experience, now: Experience | None) -> Character:
    """The character with a line of the ledger replaced, or with None, struck out."""
    ledger = list(character.ledger)
    if ledger[at : at + 1] != [was]:
        raise Refused("That line of the ledger has changed meanwhile.")
    ledger[at : at + 1] = [now] if now else []
    balance = sum(line.amount for line in ledger)
    if balance < min(0, character.experience):
        raise Refused(f"That would leave {-balance:,} more experience spent than earned.")
    return character.but(ledger=tuple(ledger))


def correct_line(flow: CharacterFlow, correction: commands.CorrectExperience) -> None:
    was = correction.line
    if (was.raised or was.lowered) and correction.amount > 0:
        raise Refused("A price cannot be less than 0.")
    now = was.but(amount=correction.amount, reason=correction.reason)
    flow.character = _with_line(flow.character, correction.at, was, now)


def refunded(was: Character, at: int, line: Experience) -> Character:
    """The character without a line of the ledger, and without the advance that it bought."""
    now = _with_line(was, at, line, None)
    if line.raised and was.advances[line.raised]:
        now = now.but(advances=was.advances.add(line.raised, -1))
    if (track := line.lowered) and was.reductions[track]:
        score = was.scores[track] + 1
        if score >= REMOVAL:
            raise Refused(f"That would take {track.title()} to {REMOVAL}, and end play.")
        highest = was.highest[track] if was.highest[track] > score else 0
        now = now.but(
            reductions=was.reductions.add(track, -1),
            scores=was.scores.set(track, score),
            highest=was.highest.set(track, highest),
        )
    return now


def refund_line(flow: CharacterFlow, at: int, line: Experience) -> None:
    """Refund a line. A score that goes back up fires no threshold."""
    was, flow.character = flow.character, refunded(flow.character, at, line)
    if (track := line.lowered) and was.scores != flow.character.scores:
        score = was.scores[track]
        flow.note(ScoreChanged(track, score, score + 1, DamageSource.EXPERIENCE))
    settle_abilities(flow, was)


def improve(flow: CharacterFlow, ability: Ability, price: int) -> None:
    """Raise an ability by 1, for a price in experience."""
    was = flow.character
    if was.advances[ability] >= ADVANCE_CAP:
        raise Refused(f"{ability.title()} has been raised {ADVANCE_CAP} times, which is the most.")
    _pay_for(flow, Experience(-price, f"Raised {ability.title()}", raised=ability))
    flow.character = flow.character.but(advances=was.advances.add(ability, 1))
    _note_abilities(flow, was)


def reduce(flow: CharacterFlow, track: Track, price: int) -> None:
    """Lower a damage score by 1, for a price in experience."""
    was = flow.character
    score = was.scores[track]
    if was.reductions[track] >= ADVANCE_CAP:
        raise Refused(f"{track.title()} has been lowered {ADVANCE_CAP} times, which is the most.")
    if not score:
        raise Refused(f"{track.title()} is 0 already.")
    _pay_for(flow, Experience(-price, f"Lowered {track.title()}", lowered=track))
    flow.character = flow.character.but(reductions=was.reductions.add(track, 1))
    flow.note(ScoreChanged(track, score, score - 1, DamageSource.EXPERIENCE))
    set_score(flow, track, score - 1)


def set_rank(flow: CharacterFlow, rank: int, price: int) -> None:
    if rank not in RANK_BONUS:
        raise Refused(f"A rank is {min(RANK_BONUS)} to {max(RANK_BONUS)}.")
    pay(flow, price, f"Rank {rank}")
    flow.character = flow.character.but(rank=rank)


def set_abilities(flow: CharacterFlow, bought: ByAbility[int], fate: int) -> None:
    was = flow.character
    if bought != was.bought:  # A character typed from paper keeps theirs, legal or not.
        require_legal_buy(bought)
    flow.character = was.but(bought=bought, fate=fate)
    settle_abilities(flow, was)


def change_affinities(flow: CharacterFlow, change: commands.ChangeAffinities) -> None:
    pay(flow, change.price, "Changed affinities")
    own = {*flow.character.affinities, *change.gained} - set(change.lost)
    flow.character = flow.character.but(affinities=tuple(sorted(own)))


def save_proficiency(flow: CharacterFlow, proficiency: Proficiency, price: int) -> None:
    proficiency = proficiency.but(name=require_name(proficiency.name))
    pay(flow, price, f"Proficiency: {proficiency.name[:200]}")
    held = replaced(flow.character.proficiencies, proficiency)
    flow.character = flow.character.but(proficiencies=held)


def remove_proficiency(flow: CharacterFlow, proficiency_id: str) -> None:
    held = flow.character.proficiencies
    flow.character = flow.character.but(
        proficiencies=without(held, with_id(held, proficiency_id).id)
    )


def settle_abilities(flow: CharacterFlow, was: Character) -> None:
    """Settle after an edit that lowered an ability, since its track now holds fewer points."""
    if _note_abilities(flow, was) and not was.removed:
        settle(flow)


def _note_abilities(flow: CharacterFlow, was: Character) -> bool:
    """Note each ability that has moved, and say whether any fell."""
    fell = False
    for ability in ABILITIES:
        before, after = current(was, ability), current(flow.character, ability)
        if before != after:
            flow.note(AbilityChanged(ability, before, after))
            fell |= after < before
    return fell
