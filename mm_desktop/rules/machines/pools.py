"""Spending and refilling ability points and Fate points."""

from collections.abc import Iterable

from mm_desktop.rules.flow import Flow
from mm_desktop.rules.machines.character import Character
from mm_desktop.rules.machines.derived import pool_left, pool_size
from mm_desktop.rules.machines.events import PoolChanged
from mm_desktop.rules.machines.tables import Pool
from mm_desktop.rules.values import Refused

Play = Flow[Character]


def change(play: Play, **fields: object) -> None:
    play.character = play.character.but(**fields)


def record_spent(play: Play, pool: Pool, spent: int) -> None:
    if spent == play.character.spent[pool]:
        return
    before = pool_left(play.character, pool)
    change(play, spent=play.character.spent.set(pool, spent))
    play.note(PoolChanged(pool, before, pool_left(play.character, pool)))


def require(character: Character, pool: Pool, points: int) -> None:
    left = pool_left(character, pool)
    if points > left:
        raise Refused(f"Not enough {pool.title()} points: that takes {points}, with {left} left.")


def spend(play: Play, pool: Pool, points: int = 1) -> None:
    require(play.character, pool, points)
    record_spent(play, pool, play.character.spent[pool] + points)


def refill(play: Play, pools: Iterable[Pool]) -> None:
    for pool in pools:
        record_spent(play, pool, 0)


def set_pool(play: Play, pool: Pool, left: int | None) -> None:
    size = pool_size(play.character, pool)
    record_spent(play, pool, 0 if left is None else max(0, size - left))


def use_pool(play: Play, pool: Pool) -> None:
    if pool is Pool.PHYSIQUE:
        if play.character.extra_action_taken:
            raise Refused("Only one Physique point may be spent a turn. Press Next turn first.")
        change(play, extra_action_taken=True)
    spend(play, pool)


def use_power(play: Play, feature_id: str) -> None:
    power = play.character.feature(feature_id)
    spend(play, Pool.POWER, power.power_cost)
    spend(play, Pool.FATE, power.fate_cost)
