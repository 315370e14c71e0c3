"""This game's parts of a phone's pages."""

from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.commands import AnyCommand
from mm_desktop.games.faunae.views import actions, rows
from mm_desktop.views.blocks import Offers, Tile
from mm_desktop.views.english import numeral
from mm_desktop.views.phone_parts import PhoneParts


def _tiles(character: Character, offers: Offers[Character, AnyCommand]) -> list[Tile]:
    return [
        Tile(
            numeral(row.value),
            row.characteristic.title(),
            offers.action(
                f"roll {row.characteristic}",
                actions.characteristic_action(row.characteristic, roll=True),
            ),
        )
        for row in rows.rows_of(character)
    ]


PHONE_PARTS: PhoneParts[Character, AnyCommand] = PhoneParts(tiles=_tiles)
