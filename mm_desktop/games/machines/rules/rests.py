"""The passing of time: turns, the end of an encounter, and rests."""

from collections import Counter
from functools import partial

from mm_desktop.engine.values import Refused, replaced
from mm_desktop.games.machines.rules import timed
from mm_desktop.games.machines.rules.commands import Rest, Study
from mm_desktop.games.machines.rules.damage import add_points, refresh
from mm_desktop.games.machines.rules.derived import refreshed
from mm_desktop.games.machines.rules.events import DamageSource, Happened, Incident, Studied
from mm_desktop.games.machines.rules.features import Recharge
from mm_desktop.games.machines.rules.held import holds_affliction
from mm_desktop.games.machines.rules.hits_and_checks import affliction_hit, resist, ritual
from mm_desktop.games.machines.rules.pools import CharacterFlow, record_spent, refill, require
from mm_desktop.games.machines.rules.succumbing import restore, roll_for_turn
from mm_desktop.games.machines.rules.tables import (
    LONG_REST_POOLS,
    MODERATE,
    SEVERE,
    SHORT_REST_POOLS,
    TURN_POOLS,
    Affliction,
    Pool,
)


def focus_healing(points: int) -> str:
    """The dice of damage points that this many Focus points heal."""
    return f"{points}d3" if points else "0"


def start_turn(flow: CharacterFlow, succumbing_rolls: bool) -> None:
    """Refill the pools of a turn, count off a round out of body, and make any rolls due."""
    flow.character = flow.character.but(extra_action_taken=False)
    timed.count_off_turn(flow)
    refill(flow, TURN_POOLS)
    if flow.character.out_of_body > 1:
        flow.character = flow.character.but(out_of_body=flow.character.out_of_body - 1)
        flow.note(Happened(Incident.OUT_OF_BODY, flow.character.out_of_body))
    else:
        _return_to_body(flow)
    if not flow.character.unconscious and holds_affliction(flow, Affliction.SAFETY, SEVERE):
        ritual(flow)
    if succumbing_rolls:
        roll_for_turn(flow)


def end_encounter(flow: CharacterFlow) -> None:
    """Return to the body, if out of it, and stand again."""
    flow.character = flow.character.but(extra_action_taken=False)
    timed.end_effects(flow, lambda effect: effect.ends_with_encounter)
    timed.recharge(flow, Recharge.ENCOUNTER)
    _return_to_body(flow)
    restore(flow)


def _return_to_body(flow: CharacterFlow) -> None:
    if flow.character.out_of_body:
        flow.character = flow.character.but(out_of_body=0)
        flow.note(Happened(Incident.BACK_IN_BODY))
        affliction_hit(flow, "3d3", DamageSource.RETURN_TO_BODY, with_soak=True)


def take_rest(flow: CharacterFlow, rest: Rest) -> None:
    """End the encounter, then heal, study, refresh and refill as the player has chosen."""
    resting = timed.without_effects(flow.character, lambda effect: effect.ends_with_encounter)
    require(resting, Pool.FOCUS, len(rest.focus))
    require(resting, Pool.KNOWLEDGE, sum(study.points for study in rest.study))
    if rest.long and not rest.refresh:
        raise Refused("A long rest must refresh at least one track. An empty one counts.")
    end_encounter(flow)
    if rest.long:
        flow.character = flow.character.but(rehearsed=False)
    # Not `spend`: the points were there when the rest began, even if the pool has since shrunk.
    record_spent(flow, Pool.FOCUS, flow.character.spent.focus + len(rest.focus))
    _heal_with_focus(flow, rest)
    for study in rest.study:
        _study(flow, study)
    refresh(flow, rest.refresh)
    refill(flow, SHORT_REST_POOLS)
    timed.end_effects(flow, lambda effect: effect.ends_with_rest)
    timed.recharge(flow, Recharge.REST)
    if rest.long:
        timed.recharge(flow, Recharge.LONG_REST)
        _sleep(flow)


def heal_and_refresh(flow: CharacterFlow, rest: Rest) -> None:
    """Only the part of a rest that the player's choices bear on, for comparing them."""
    _heal_with_focus(flow, rest)
    refresh(flow, rest.refresh)
    timed.end_effects(flow, lambda effect: effect.ends_with_rest)


def _heal_with_focus(flow: CharacterFlow, rest: Rest) -> None:
    # A forecast needs only the sum of each track's dice, which has far fewer outcomes.
    rolls = Counter(rest.focus).items() if flow.forecasting else [(each, 1) for each in rest.focus]
    for track, spent in rolls:
        alike = partial(_left_after_healing, flow.character.points[track], track in rest.refresh)
        add_points(flow, track, -flow.roll("healing", focus_healing(spent), track, alike))


def _left_after_healing(points: int, refreshing: bool, healed: int) -> int:
    """The points that a track keeps, or if it is about to be refreshed, adds to its score."""
    left = max(0, points - healed)
    return refreshed(left) if refreshing else left


def _study(flow: CharacterFlow, study: Study) -> None:
    """Spend Knowledge on identifying an item, but no more than it still needs."""
    item = flow.character.feature(study.item)
    points = min(study.points, item.knowledge_left)
    record_spent(flow, Pool.KNOWLEDGE, flow.character.spent.knowledge + points)
    item = item.but(knowledge_spent=item.knowledge_spent + points)
    flow.character = flow.character.but(features=replaced(flow.character.features, item))
    flow.note(Studied(item))


def _sleep(flow: CharacterFlow) -> None:
    """The end of a long rest: nightmares, the pools that sleep refills, and the rehearsal."""
    if holds_affliction(flow, Affliction.FLASHBACK, MODERATE) and not resist(
        flow, (Affliction.FLASHBACK, MODERATE), 0
    ):
        flow.note(Happened(Incident.NIGHTMARE))
        for pool in LONG_REST_POOLS:
            spent = flow.character.spent[pool]
            record_spent(flow, pool, spent - flow.character.house.half(spent))
    else:
        refill(flow, LONG_REST_POOLS)
    if holds_affliction(flow, Affliction.SENSITISATION, SEVERE) and flow.confirm("rehearse"):
        flow.character = flow.character.but(rehearsed=True)
        flow.note(Happened(Incident.REHEARSED))
        affliction_hit(flow, "d3", DamageSource.REHEARSAL)
