"""Bringing an evening back from paper."""

from mm_desktop.engine.gear import money_after
from mm_desktop.engine.paper import effects_after, gear_after, left_of, records_after
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.belongings import with_features
from mm_desktop.games.machines.rules.character import MAX_RATING, Character, Experience
from mm_desktop.games.machines.rules.commands import FromPaper
from mm_desktop.games.machines.rules.damage import Reached, overflowing, settle
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.events import Removed
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    LOW_ROLLS_NEEDED,
    TRACKS,
    crossed,
)


def bring_back(flow: CharacterFlow, paper: FromPaper) -> None:
    """Take the sheet as it is written, then fire whatever the table has not dealt with."""
    was = flow.character
    now = flow.character = as_written(was, paper)
    if now.removed:
        if not was.removed:
            flow.note(Removed(now.lost_to))
    elif paper.fire:
        for track in overflowing(now):
            newly_succumbing = track in now.causes and track not in was.causes
            if newly_succumbing and now.scores[track] > was.scores[track]:
                # The score has these points already. They were only not rubbed out.
                flow.character = flow.character.but(points=flow.character.points.set(track, 0))
        settle(flow, _owed(was, now, paper))


def reached(was: Character, now: Character) -> Reached:
    """The thresholds between two sets of scores that do something."""
    return [
        (track, level, effect)
        for track in TRACKS
        for level in crossed(was.scores[track], now.scores[track])
        if (effect := derived.threshold_at(was, track, level))
    ]


def levels_gained(was: Character, now: Character) -> int:
    return sum(max(0, now.afflictions[each] - was.afflictions[each]) for each in AFFLICTIONS)


def _owed(was: Character, now: Character, paper: FromPaper) -> Reached:
    """Unless some are named as dealt with, each new level of an affliction pays for one gain."""
    paid = 0 if paper.dealt_with else levels_gained(was, now)
    owed = []
    for track, level, effect in reached(was, now):
        if (track, level) not in paper.dealt_with:
            owed.append((track, level, effect._replace(gains=max(0, effect.gains - paid))))
            paid = max(0, paid - effect.gains)
    return owed


def as_written(was: Character, paper: FromPaper) -> Character:
    """The character with what the paper says, and no threshold fired."""
    now = _with_belongings(was, paper)
    now = _with_harm(now, paper)
    now = _with_ratings(was, now, paper)
    for pool, written in paper.pools.items():
        size = derived.pool_size(now, pool)
        left = left_of(f"{pool.title()} points left", written, size, derived.pool_size(was, pool))
        now = now.but(spent=now.spent.set(pool, size - left))
    return now


def _with_belongings(was: Character, paper: FromPaper) -> Character:
    jottings, ledger = paper.jottings, was.ledger
    if paper.experience:
        if was.experience + paper.experience < min(0, was.experience):
            raise Refused(f"Experience: the ledger has only {was.experience:,}.")
        ledger = (*ledger, Experience(paper.experience, "From paper"))
    features = gear_after(
        [_with_uses(each, paper) for each in was.features],
        jottings,
        lambda found: Feature("loot", Kind.GEAR, found.name, quantity=found.quantity),
        lambda each: each.kind is Kind.GEAR,
    )
    return with_features(was, features).but(
        papers=records_after(was.papers, jottings),
        money=money_after(was.money, jottings.money),
        effects=effects_after(was.effects, jottings, lambda name: Effect("written", name)),
        ledger=ledger,
        rank=paper.rank or was.rank,
    )


def _with_uses(feature: Feature, paper: FromPaper) -> Feature:
    if feature.id not in paper.uses_left:
        return feature
    label, most = f"{feature.name[:60]}, uses left", feature.uses
    return feature.but(uses_spent=most - left_of(label, paper.uses_left[feature.id], most, most))


def _with_harm(was: Character, paper: FromPaper) -> Character:
    highest = {
        track: max(was.highest[track], was.scores[track])
        for track, score in paper.scores.items()
        if score < was.scores[track]
    }
    causes = tuple(track for track in TRACKS if paper.causes.get(track, track in was.causes))
    low_rolls = was.low_rolls if paper.low_rolls is None else paper.low_rolls
    stabilised = was.stabilised and paper.stabilised is None and not causes
    if paper.stabilised or (causes and low_rolls == LOW_ROLLS_NEEDED):
        causes, stabilised = (), True
    return was.but(
        scores=was.scores.updated(paper.scores),
        highest=was.highest.updated(highest),
        points=was.points.updated(paper.points),
        afflictions=was.afflictions.updated(paper.afflictions),
        causes=causes,
        low_rolls=low_rolls if causes else 0,
        stabilised=stabilised,
    )


def _with_ratings(was: Character, now: Character, paper: FromPaper) -> Character:
    """Abilities, soak and Fate are written with their bonuses and penalties, which count once."""
    for ability, written in paper.abilities.items():
        least, most = sorted((derived.current(was, ability), derived.current(now, ability)))
        if not least <= written <= most:
            terms = sum(part.amount for part in derived.ability_parts(now, ability))
            adjustment = now.adjustments[ability] + written - terms
            adjustment = max(-MAX_RATING, min(MAX_RATING, adjustment))
            now = now.but(adjustments=now.adjustments.set(ability, adjustment))
    for track, written in paper.soak.items():
        own = _own(f"{track.title()} soak", written, now.soak[track], derived.soak(now, track))
        now = now.but(soak=now.soak.set(track, own))
    if paper.fate is not None:
        now = now.but(fate=_own("Fate", paper.fate, now.fate, derived.fate(now)))
    return now


def _own(label: str, written: int, own: int, total: int) -> int:
    """The character's own share of a number, once its total is as written."""
    if written < total - own:
        raise Refused(f"{label}: gear, traits and effects alone give {total - own}.")
    return min(MAX_RATING, own + written - total)
