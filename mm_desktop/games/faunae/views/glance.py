"""A character's counters and characteristics in brief."""

from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.faunae.views import rows
from mm_desktop.views.blocks import Box, Meter
from mm_desktop.views.english import numeral
from mm_desktop.views.glance import Glance
from mm_desktop.views.marks import Tone

_BOXES = 20
"""A counter's bar has this many, whatever its maximum."""


def glance(character: Character) -> Glance:
    values = [
        Meter(row.short, numeral(row.value), f"{row.characteristic} {row.value}", key=row.short)
        for row in rows.rows_of(character)
    ]
    return Glance(rows.summary_lines(character), [*(_bar(character, e) for e in Counter), *values])


def _bar(character: Character, counter: Counter) -> Meter:
    left, maximum = character.left(counter), character.maximum(counter)
    count = f"{numeral(left)} of {maximum}"
    boxes = [Box(at * maximum < left * _BOXES) for at in range(_BOXES)]
    title = counter.upper()
    return Meter(title, count, f"{title} {count}", boxes, tone=Tone.GOOD, key=counter)
