"""Dice in words."""

from collections import Counter
from collections.abc import Sequence

from mm_desktop.presentation.words import numeral, signed
from mm_desktop.rules.dice import Dice


def written(dice: Dice) -> str:
    return str(dice).replace("-", "−")


def working(dice: Dice, faces: Sequence[int]) -> str:
    """`2 + 3 + 1 = 6`, with dropped dice in brackets. The total comes last."""
    parts = []
    for term, own in dice.by_term(faces):
        kept = Counter(term.kept(own))
        for face in own:
            kept[face] -= 1
            sign = "+" if term.sign > 0 else "−"
            parts.append(f"{sign} {face}" if kept[face] >= 0 else f"({face})")
    if dice.modifier:
        parts.append(f"{signed(dice.modifier)[0]} {abs(dice.modifier)}")
    total = numeral(dice.total(faces))
    return f"{' '.join(parts).removeprefix('+ ')} = {total}" if len(parts) > 1 else total
