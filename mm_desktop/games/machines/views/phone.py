"""This game's parts of a phone's pages, and its abilities and pools there."""

from functools import partial

from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import Ability, Pool
from mm_desktop.games.machines.views import actions, rows
from mm_desktop.games.machines.views.action_rows import FATE_CHECK
from mm_desktop.games.machines.views.check_fields import ABILITY
from mm_desktop.games.machines.views.names import POOL_USES
from mm_desktop.games.machines.views.phone_damage import damage_blocks
from mm_desktop.games.machines.views.phone_training import training_blocks
from mm_desktop.games.machines.views.sheet_types import SheetAction, SheetOffers
from mm_desktop.views.actions import Action
from mm_desktop.views.block_lists import menu
from mm_desktop.views.blocks import Block, Box, Meter, Panel, Text, Tile
from mm_desktop.views.english import numeral, sentence
from mm_desktop.views.forms import FormInput
from mm_desktop.views.marks import Tone
from mm_desktop.views.phone_parts import PhoneParts


def _tiles(character: Character, offers: SheetOffers) -> list[Tile]:
    tiles = []
    for row in rows.rows_of(character):
        roll = offers.action(f"roll {row.ability}", actions.ability_action(row.ability))
        tile = Tile(numeral(row.current), row.ability.title(), roll)
        if row.current < row.unharmed:
            tile = tile.but(detail=f"of {numeral(row.unharmed)}", tone=Tone.WARNING)
        tiles.append(tile)
    check: SheetAction = Action("Roll a Fate check", check=FormInput({}, FATE_CHECK))
    roll = offers.action("roll fate", check)
    return [*tiles, Tile(numeral(derived.fate(character)), "Fate", roll, tone=Tone.ACCENT)]


def _pools(character: Character, offers: SheetOffers) -> list[Block]:
    meters = [_pool(character, pool, offers) for pool in Pool]
    return [Panel(meters, "Points to spend", key="pools")]


def _pool(character: Character, pool: Pool, offers: SheetOffers) -> Meter:
    left, size = derived.pool_left(character, pool), derived.pool_size(character, pool)
    key, title = f"pool {pool}", f"{pool.title()} points"
    return Meter(
        pool.title(),
        numeral(left),
        f"{left} of {size} {title}",
        pips=[Box(filled=at < left) for at in range(size)],
        note=sentence(POOL_USES[pool]),
        tone=Tone.ACCENT,
        opens=offers.dialog(key, title, title, partial(_about_pool, pool, offers)),
        key=key,
    )


def _about_pool(pool: Pool, offers: SheetOffers, character: Character) -> list[Block]:
    blocks: list[Block] = [Text(rows.explain_pool(character, pool), key="pool")]
    if pool is not Pool.FATE:
        about = rows.explain_ability(character, Ability(pool))
        blocks.append(Text(about, style="muted", key="ability"))
    return [*blocks, menu(f"pool {pool}", actions.pool_actions(pool), offers)]


PHONE_PARTS: PhoneParts[Character, commands.AnyCommand] = PhoneParts(
    tiles=_tiles,
    tile_field=ABILITY,
    next_turn=actions.time_actions()[0],
    under_actions=_pools,
    damage=damage_blocks,
    training=training_blocks,
)
