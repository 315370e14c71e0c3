"""A character's tracks in brief."""

from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import REMOVAL
from mm_desktop.games.machines.views import cards, rows
from mm_desktop.views.blocks import Box, Meter
from mm_desktop.views.glance import Glance


def glance(character: Character) -> Glance:
    return Glance(cards.summary_lines(character), [_meter(row) for row in rows.rows_of(character)])


def _meter(row: rows.TrackRow) -> Meter:
    title = row.track.title()
    return Meter(
        title,
        str(row.score),
        f"{title} {row.score}, {row.points} of {row.current} points",
        boxes=[Box(level < row.score) for level in range(REMOVAL)],
        pips=[Box(point < row.points) for point in range(max(row.current, row.points))],
        key=row.track,
    )
