"""The passing of time: turns, the end of an encounter, and rests."""

from mm_desktop.rules.machines.action import affliction_hit, resist, ritual
from mm_desktop.rules.machines.commands import Rest, Study
from mm_desktop.rules.machines.damage import add_points, refresh
from mm_desktop.rules.machines.events import Fact, Happened, Source, Studied
from mm_desktop.rules.machines.pools import Play, change, record_spent, refill, require
from mm_desktop.rules.machines.succumbing import restore, roll_for_turn
from mm_desktop.rules.machines.tables import (
    LONG_REST_POOLS,
    MODERATE,
    SEVERE,
    SHORT_REST_POOLS,
    TURN_POOLS,
    Affliction,
    Pool,
)
from mm_desktop.rules.values import Refused, replaced

FOCUS_HEALING = "d3"


def start_turn(play: Play, succumbing_rolls: bool) -> None:
    change(play, extra_action_taken=False)
    refill(play, TURN_POOLS)
    if play.character.out_of_body > 1:
        change(play, out_of_body=play.character.out_of_body - 1)
        play.note(Happened(Fact.OUT_OF_BODY, play.character.out_of_body))
    else:
        _return_to_body(play)
    if play.character.afflictions.safety == SEVERE and not play.character.unconscious:
        ritual(play)
    if succumbing_rolls:
        roll_for_turn(play)


def end_encounter(play: Play) -> None:
    change(play, extra_action_taken=False)
    _return_to_body(play)
    restore(play)


def _return_to_body(play: Play) -> None:
    if play.character.out_of_body:
        change(play, out_of_body=0)
        play.note(Happened(Fact.BACK_IN_BODY))
        affliction_hit(play, "3d3", Source.RETURN_TO_BODY, with_soak=True)


def take_rest(play: Play, rest: Rest) -> None:
    require(play.character, Pool.FOCUS, len(rest.focus))
    require(play.character, Pool.KNOWLEDGE, sum(study.points for study in rest.study))
    if rest.long and not rest.refresh:
        raise Refused("A long rest must refresh at least one track. An empty one counts.")
    end_encounter(play)
    if rest.long:
        change(play, rehearsed=False)
    # Not `spend`: the points were there when the rest began, even if the pool has since shrunk.
    record_spent(play, Pool.FOCUS, play.character.spent.focus + len(rest.focus))
    for track in rest.focus:
        add_points(play, track, -play.roll("healing", FOCUS_HEALING, track))
    for study in rest.study:
        _study(play, study)
    refresh(play, rest.refresh)
    refill(play, SHORT_REST_POOLS)
    if rest.long:
        _sleep(play)


def _study(play: Play, study: Study) -> None:
    item = play.character.feature(study.item)
    points = min(study.points, item.knowledge_left)
    record_spent(play, Pool.KNOWLEDGE, play.character.spent.knowledge + points)
    item = item.but(knowledge_spent=item.knowledge_spent + points)
    change(play, features=replaced(play.character.features, item))
    play.note(Studied(item))


def _sleep(play: Play) -> None:
    if play.character.afflictions.flashback >= MODERATE and not resist(
        play, (Affliction.FLASHBACK, MODERATE), 0
    ):
        play.note(Happened(Fact.NIGHTMARE))
        for pool in LONG_REST_POOLS:
            spent = play.character.spent[pool]
            record_spent(play, pool, spent - play.character.house.half(spent))
    else:
        refill(play, LONG_REST_POOLS)
    if play.character.afflictions.sensitisation == SEVERE and play.confirm("rehearse"):
        change(play, rehearsed=True)
        play.note(Happened(Fact.REHEARSED))
        affliction_hit(play, "d3", Source.REHEARSAL)
