"""Experience, and the changes that a player or the GM makes to the sheet by hand."""

from msgspec import structs

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.character import Character, Experience
from mm_desktop.games.machines.rules.commands import Amend
from mm_desktop.games.machines.rules.creation import require_legal_buy
from mm_desktop.games.machines.rules.damage import set_score, settle
from mm_desktop.games.machines.rules.derived import current
from mm_desktop.games.machines.rules.events import (
    AbilityChanged,
    Paid,
    Removed,
    ScoreChanged,
    Source,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow, change
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    ADVANCE_CAP,
    REMOVAL,
    TRACKS,
    Ability,
    Track,
)


def gain_experience(flow: CharacterFlow, amount: int, reason: str) -> None:
    held = flow.character.experience
    if amount < 0 and held + amount < 0:
        raise Refused(f"That takes {-amount:,} experience, and the ledger has {held:,}.")
    if amount:
        change(flow, ledger=(*flow.character.ledger, Experience(amount, reason)))


def _pay(flow: CharacterFlow, price: int, reason: str) -> None:
    if price:
        gain_experience(flow, -price, reason)
        flow.note(Paid(price))


def improve(flow: CharacterFlow, ability: Ability, price: int) -> None:
    was = flow.character
    if was.advances[ability] >= ADVANCE_CAP:
        raise Refused(f"{ability.title()} has been raised {ADVANCE_CAP} times, which is the most.")
    _pay(flow, price, f"Raised {ability.title()}")
    change(flow, advances=was.advances.add(ability, 1))
    _note_abilities(flow, was)


def reduce(flow: CharacterFlow, track: Track, price: int) -> None:
    was = flow.character
    score = was.scores[track]
    if was.reductions[track] >= ADVANCE_CAP:
        raise Refused(f"{track.title()} has been lowered {ADVANCE_CAP} times, which is the most.")
    if not score:
        raise Refused(f"{track.title()} is 0 already.")
    _pay(flow, price, f"Lowered {track.title()}")
    change(flow, reductions=was.reductions.add(track, 1))
    flow.note(ScoreChanged(track, score, score - 1, Source.EXPERIENCE))
    set_score(flow, track, score - 1)


def amend(flow: CharacterFlow, amendment: Amend) -> None:
    was = flow.character
    if amendment.bought not in (None, was.bought):
        assert amendment.bought
        require_legal_buy(amendment.bought)
    _pay(flow, amendment.price, amendment.what)
    given = {name: part for name, part in structs.asdict(amendment).items() if part is not None}
    del given["what"], given["price"]
    change(flow, **given)
    if _note_abilities(flow, was) and not was.removed:
        settle(flow)


def override(flow: CharacterFlow, character: Character) -> None:
    was, flow.character = flow.character, character
    if character.removed and not was.removed:
        flow.note(Removed(tuple(track for track in TRACKS if character.scores[track] == REMOVAL)))


def _note_abilities(flow: CharacterFlow, was: Character) -> bool:
    """Note each ability that has moved, and say whether any fell."""
    fell = False
    for ability in ABILITIES:
        before, after = current(was, ability), current(flow.character, ability)
        if before != after:
            flow.note(AbilityChanged(ability, before, after))
            fell |= after < before
    return fell
