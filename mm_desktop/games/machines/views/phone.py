"""This game's parts of a phone's pages."""

from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.views import actions, rows
from mm_desktop.views.blocks import Offers, Tile
from mm_desktop.views.english import numeral
from mm_desktop.views.phone_parts import PhoneParts


def _tiles(character: Character, offers: Offers[Character, AnyCommand]) -> list[Tile]:
    return [
        Tile(
            numeral(row.current),
            row.ability.title(),
            offers.action(f"roll {row.ability}", actions.ability_action(row.ability)),
        )
        for row in rows.rows_of(character)
    ]


PHONE_PARTS: PhoneParts[Character, AnyCommand] = PhoneParts(tiles=_tiles)
