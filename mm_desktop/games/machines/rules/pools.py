"""Spending and refilling ability points and Fate points."""

from collections.abc import Iterable

from mm_desktop.engine.flow import Flow
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import pool_left, pool_size
from mm_desktop.games.machines.rules.events import PoolChanged
from mm_desktop.games.machines.rules.tables import Pool

CharacterFlow = Flow[Character]


def change(flow: CharacterFlow, **fields: object) -> None:
    flow.character = flow.character.but(**fields)


def record_spent(flow: CharacterFlow, pool: Pool, spent: int) -> None:
    if spent == flow.character.spent[pool]:
        return
    before = pool_left(flow.character, pool)
    change(flow, spent=flow.character.spent.set(pool, spent))
    flow.note(PoolChanged(pool, before, pool_left(flow.character, pool)))


def require(character: Character, pool: Pool, points: int) -> None:
    left = pool_left(character, pool)
    if points > left:
        raise Refused(f"Not enough {pool.title()} points: that takes {points}, with {left} left.")


def spend(flow: CharacterFlow, pool: Pool, points: int = 1) -> None:
    require(flow.character, pool, points)
    record_spent(flow, pool, flow.character.spent[pool] + points)


def refill(flow: CharacterFlow, pools: Iterable[Pool]) -> None:
    for pool in pools:
        record_spent(flow, pool, 0)


def set_pool(flow: CharacterFlow, pool: Pool, left: int | None) -> None:
    size = pool_size(flow.character, pool)
    record_spent(flow, pool, 0 if left is None else max(0, size - left))


def use_pool(flow: CharacterFlow, pool: Pool) -> None:
    if pool is Pool.PHYSIQUE:
        if flow.character.extra_action_taken:
            raise Refused("Only one Physique point may be spent a turn. Press Next turn first.")
        change(flow, extra_action_taken=True)
    spend(flow, pool)


def use_power(flow: CharacterFlow, feature_id: str) -> None:
    power = flow.character.feature(feature_id)
    spend(flow, Pool.POWER, power.power_cost)
    spend(flow, Pool.FATE, power.fate_cost)
