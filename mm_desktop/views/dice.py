"""Dice in words."""

from collections import Counter
from collections.abc import Sequence

from mm_desktop.engine.dice import Dice
from mm_desktop.views.english import numeral, signed


def written(dice: Dice) -> str:
    return str(dice).replace("-", "−")


def working(dice: Dice, faces: Sequence[int]) -> str:
    """`2 + 3 + 1 = 6`. The total comes last."""
    parts, dropped = [], []
    for term, own in dice.by_term(faces):
        kept = Counter(term.kept(own))
        for face in own:
            kept[face] -= 1
            if kept[face] < 0:
                dropped.append(str(face))
            else:
                parts.append(f"{'+' if term.sign > 0 else '−'} {face}")
    if dice.modifier:
        parts.append(f"{signed(dice.modifier)[0]} {abs(dice.modifier)}")
    added = f"{' '.join(parts).removeprefix('+ ')} = " * (len(parts) > 1)
    return f"(not {', '.join(dropped)}) " * bool(dropped) + added + numeral(dice.total(faces))
