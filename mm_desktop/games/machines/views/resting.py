"""What a rest would cost, track by track, and the reasons for a plan."""

from functools import lru_cache
from typing import NamedTuple

from mm_desktop.engine.forecast import is_exact, total_chance
from mm_desktop.games.machines.rules import planning
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import Refresh, Rest
from mm_desktop.games.machines.rules.damage import overflowing
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import Succumbed
from mm_desktop.games.machines.rules.tables import TRACKS, Pool, Track
from mm_desktop.games.machines.rules.timed import without_effects
from mm_desktop.games.machines.views.consequences import NO_HARM, Consequences, Endings, harm_done
from mm_desktop.games.machines.views.prices import endings_of
from mm_desktop.views.english import THEY, counted, how_often, listed, one_line, sentence


class Outlook(NamedTuple):
    """What a track's points would cost: if refreshed `now`, or if left to overflow `later`."""

    now: str
    later: str
    crosses: bool
    """Whether refreshing now may cross a threshold, or make the character succumb."""


def _cost(character: Character, endings: Endings, names_succumbing: bool) -> str:
    """The harm in a few words, for a cell of the table. Empty if there is none."""
    follows = Consequences(character, endings)
    alive = [ending for ending in endings if not ending.character.removed]
    if not alive:
        return "removed from play"
    parts = []
    if follows.removed:
        parts.append(f"removed from play {how_often(total_chance(follows.removed))}")
    if follows.succumbing and names_succumbing:
        chance = total_chance(follows.succumbing)
        parts.append("you succumb" if chance == 1 else f"you succumb {how_often(chance)}")
    if harm := harm_done(character, alive, in_full=True):
        parts.append(harm)
    return "; ".join(parts)


@lru_cache(maxsize=64)
def outlook(character: Character, track: Track, focus: int) -> Outlook:
    """What refreshing this track alone would cost, after `focus` points are spent on it."""
    endings = planning.refresh_endings(character, track, focus)
    return Outlook(
        _cost(character, endings, names_succumbing=True) or "free",
        _cost(character, planning.overflow_endings(character, track), names_succumbing=False),
        any(
            ending.all(Succumbed) or planning.thresholds_crossed(character, ending.character)
            for ending in endings
        ),
    )


def refresh_cost(character: Character, track: Track) -> str:
    """What refreshing a track would cost outside a rest, where no effect ends."""
    endings = endings_of(character, Refresh((track,)))
    return _cost(character, endings, names_succumbing=True) or "free"


def effects_ending(character: Character, rest: Rest) -> list[str]:
    """Sentences on the effects that a rest ends, and the tracks that would then overflow."""
    names = [one_line(each.name, 40) for each in character.effects if each.ends_with_rest]
    if not names:
        return []
    sentences = [f"This rest ends {listed(names)}."]
    if tracks := overflowing(without_effects(character, lambda each: each.ends_with_encounter)):
        overflows = listed(track.title() for track in tracks)
        sentences.append(f"{overflows} will overflow as the encounter ends, before you can heal.")
    resting = planning.as_rest_begins(character)
    for track in TRACKS:
        at_risk = planning.may_overflow(resting, track, rest.focus.count(track))
        if at_risk and track not in rest.refresh:
            holds = counted(planning.holds_after_rest(resting, track), "point")
            sentences.append(f"{track.title()} will hold only {holds}: heal or refresh it.")
    return sentences


def whole_price(character: Character, rest: Rest) -> tuple[str, bool]:
    """What the whole rest may cost as it is chosen, and whether that is grave."""
    endings = endings_of(character, rest)
    follows = Consequences(character, endings)
    grave = bool(follows.succumbing or follows.removed) or not is_exact(endings)
    return follows.price(in_full=True) or NO_HARM, grave


def warnings(character: Character, rest: Rest) -> list[str]:
    """Sentences about what a player may have overlooked in choosing this rest."""
    sentences = effects_ending(character, rest)
    character = planning.as_rest_begins(character)
    if character.out_of_body:
        sentences.append("First you return to your body, for 3d3 Stress, not counted in the table.")
    for track in TRACKS:
        if waste := planning.waste_chance(character.points[track], rest.focus.count(track)):
            often = "would be wasted" if waste == 1 else f"is wasted {how_often(waste)}"
            sentences.append(f"The last Focus point on {track.title()} {often}.")
    unspent = pool_left(character, Pool.FOCUS) - len(rest.focus)
    healable = (
        not planning.waste_chance(character.points[track], rest.focus.count(track) + 1)
        for track in TRACKS
    )
    if rest.long and unspent > 0 and any(healable):
        sentences.append(
            f"{counted(unspent, 'Focus point')} would go unused, though a long rest refills Focus."
        )
    empty = [track for track in TRACKS if not character.points[track]]
    if rest.long and empty and not set(empty) & set(rest.refresh):
        sentences.append(
            f"A long rest must refresh one track. {empty[0].title()} is empty, so it is free."
        )
    return sentences


def doings(character: Character, plan: Rest) -> str:
    """What a planned rest does, as a phrase."""
    healed = [f"{plan.focus.count(t)} Focus on {t.title()}" for t in TRACKS if t in plan.focus]
    refreshed = [f"refreshes {t.title()}" for t in plan.refresh if character.points[t]]
    returning = ["returns to the body for 3d3 Stress"] if character.out_of_body else []
    ending = [f"ends {one_line(e.name, 30)}" for e in character.effects if e.ends_with_rest]
    return listed(returning + healed + refreshed + ending) or "only rests"


def in_brief(character: Character, plan: Rest) -> str:
    """What a planned rest does and may cost, for the GM."""
    does = sentence(doings(character, plan))
    follows = Consequences(character, endings_of(character, plan)).price(who=THEY)
    return f"{does} {follows}" if follows else does


def reasons(character: Character, plan: Rest) -> str:
    """Why the plan is what it is."""
    character, sentences = planning.as_rest_begins(character), []
    if healed := [f"{plan.focus.count(t)} on {t.title()}" for t in TRACKS if t in plan.focus]:
        sentences.append(
            f"Focus goes where it is most needed and cannot be wasted: {listed(healed)}"
        )
    for track in plan.refresh:
        if not character.points[track]:
            sentences.append(f"{track.title()} is empty, so it is the long rest’s free refresh")
        elif planning.may_overflow(character, track, plan.focus.count(track)):
            sentences.append(f"{track.title()} is refreshed, or it could overflow as effects end")
        elif outlook(character, track, plan.focus.count(track)).crosses:
            sentences.append(f"One track must be refreshed, and {track.title()} costs the least")
        else:
            sentences.append(f"Refreshing {track.title()} makes room and crosses no threshold")
    kept = [t.title() for t in TRACKS if character.points[t] and t not in plan.refresh]
    if kept:
        sentences.append(
            f"{listed(kept)} can wait: points become lasting harm only if you refresh or succumb"
        )
    return " ".join(map(sentence, sentences)) or "There is nothing to heal or refresh."
