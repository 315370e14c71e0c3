"""Spending and refilling ability points and Fate points."""

from collections.abc import Iterable

from mm_desktop.engine.flow import Flow
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import pool_left, pool_size
from mm_desktop.games.machines.rules.events import PoolChanged
from mm_desktop.games.machines.rules.tables import Pool

CharacterFlow = Flow[Character]


def record_spent(flow: CharacterFlow, pool: Pool, spent: int) -> None:
    """Set how many of a pool's points are spent."""
    if spent == flow.character.spent[pool]:
        return
    before = pool_left(flow.character, pool)
    flow.character = flow.character.but(spent=flow.character.spent.set(pool, spent))
    flow.note(PoolChanged(pool, before, pool_left(flow.character, pool)))


def require(character: Character, pool: Pool, points: int) -> None:
    """Refuse unless a pool has this many points left."""
    left = pool_left(character, pool)
    if points > left:
        raise Refused(f"Not enough {pool.title()} points: that takes {points}, with {left} left.")


def spend(flow: CharacterFlow, pool: Pool, points: int = 1) -> None:
    require(flow.character, pool, points)
    record_spent(flow, pool, flow.character.spent[pool] + points)


def refill(flow: CharacterFlow, pools: Iterable[Pool]) -> None:
    for pool in pools:
        record_spent(flow, pool, 0)


def regain_point(flow: CharacterFlow, pool: Pool) -> None:
    size, left = pool_size(flow.character, pool), pool_left(flow.character, pool)
    if left == size:
        raise Refused(f"The {pool.title()} pool is full.")
    if pool is Pool.PHYSIQUE:
        flow.character = flow.character.but(extra_action_taken=False)
    record_spent(flow, pool, size - left - 1)


def use_pool(flow: CharacterFlow, pool: Pool) -> None:
    """Spend one point on what its pool is for. Physique allows only one a turn."""
    if pool is Pool.PHYSIQUE:
        if flow.character.extra_action_taken:
            raise Refused("Only one Physique point may be spent a turn. Press Next turn first.")
        flow.character = flow.character.but(extra_action_taken=True)
    spend(flow, pool)
