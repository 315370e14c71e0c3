"""A Faunae character's row on the GM's board."""

from mm_desktop.desktop.gm.board import BoardParts
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.games.faunae.desktop.cells import CounterCell, ValueCell
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.tables import (
    Characteristic,
    Counter,
)
from mm_desktop.games.faunae.views import rows

_COUNTERS, _CHARACTERISTICS = list(Counter), list(Characteristic)


def cells(character: Character) -> list[Cell]:
    counters = [CounterCell(c, character.left(c), character.maximum(c)) for c in Counter]
    return [*counters, *map(ValueCell, rows.rows_of(character))]


def explain(character: Character, column: int) -> tuple[str, str]:
    if column < len(_COUNTERS):
        return rows.explain_counter(character, _COUNTERS[column]), "characteristics"
    return rows.explain(character, _CHARACTERISTICS[column - len(_COUNTERS)]), "characteristics"


BOARD_PARTS: BoardParts[Character] = BoardParts(
    columns=[
        *(Column(counter.upper(), 76, 2) for counter in Counter),
        *(Column(rows.short(each), 31, 1, centred=True) for each in Characteristic),
    ],
    cells=cells,
    explain=explain,
    summary_lines=rows.summary_lines,
    legend="Select characters, then type a number to hurt them.",
)
