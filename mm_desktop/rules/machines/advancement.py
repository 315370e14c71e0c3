"""Experience, and the changes that a player or the GM makes to the sheet by hand."""

from msgspec import structs

from mm_desktop.rules.machines.character import Character, Experience
from mm_desktop.rules.machines.commands import Amend
from mm_desktop.rules.machines.creation import require_legal_buy
from mm_desktop.rules.machines.damage import set_score, settle
from mm_desktop.rules.machines.derived import current
from mm_desktop.rules.machines.events import AbilityChanged, Paid, Removed, ScoreChanged, Source
from mm_desktop.rules.machines.pools import Play, change
from mm_desktop.rules.machines.tables import (
    ABILITIES,
    ADVANCE_CAP,
    REMOVAL,
    TRACKS,
    Ability,
    Track,
)
from mm_desktop.rules.values import Refused


def gain_experience(play: Play, amount: int, reason: str) -> None:
    held = play.character.experience
    if amount < 0 and held + amount < 0:
        raise Refused(f"That takes {-amount:,} experience, and the ledger has {held:,}.")
    if amount:
        change(play, ledger=(*play.character.ledger, Experience(amount, reason)))


def _pay(play: Play, price: int, reason: str) -> None:
    if price:
        gain_experience(play, -price, reason)
        play.note(Paid(price))


def improve(play: Play, ability: Ability, price: int) -> None:
    was = play.character
    if was.advances[ability] >= ADVANCE_CAP:
        raise Refused(f"{ability.title()} has been raised {ADVANCE_CAP} times, which is the most.")
    _pay(play, price, f"Raised {ability.title()}")
    change(play, advances=was.advances.add(ability, 1))
    _note_abilities(play, was)


def reduce(play: Play, track: Track, price: int) -> None:
    was = play.character
    score = was.scores[track]
    if was.reductions[track] >= ADVANCE_CAP:
        raise Refused(f"{track.title()} has been lowered {ADVANCE_CAP} times, which is the most.")
    if not score:
        raise Refused(f"{track.title()} is 0 already.")
    _pay(play, price, f"Lowered {track.title()}")
    change(play, reductions=was.reductions.add(track, 1))
    play.note(ScoreChanged(track, score, score - 1, Source.EXPERIENCE))
    set_score(play, track, score - 1)


def amend(play: Play, amendment: Amend) -> None:
    was = play.character
    if amendment.bought not in (None, was.bought):
        assert amendment.bought
        require_legal_buy(amendment.bought)
    _pay(play, amendment.price, amendment.what)
    given = {name: part for name, part in structs.asdict(amendment).items() if part is not None}
    del given["what"], given["price"]
    change(play, **given)
    if _note_abilities(play, was) and not was.removed:
        settle(play)


def override(play: Play, character: Character) -> None:
    was, play.character = play.character, character
    if character.removed and not was.removed:
        play.note(Removed(tuple(track for track in TRACKS if character.scores[track] == REMOVAL)))


def _note_abilities(play: Play, was: Character) -> bool:
    """Note each ability that has moved, and say whether any fell."""
    fell = False
    for ability in ABILITIES:
        before, after = current(was, ability), current(play.character, ability)
        if before != after:
            play.note(AbilityChanged(ability, before, after))
            fell |= after < before
    return fell
