"""Weights, as they are typed and shown. Their unit is the table's own."""

from decimal import Decimal

from mm_desktop.engine.gear import MAX_WEIGHT
from mm_desktop.engine.numbers import is_blank, parse_decimal, plain_text
from mm_desktop.engine.values import Refused
from mm_desktop.views.english import numeral
from mm_desktop.views.form_builder import S, Section, T

_LEAST_SHOWN = 0.001


def weight_text(weight: float) -> str:
    """A weight to at most three decimals: `2.5`, `0.333` or `1,200`."""
    if 0 < weight < _LEAST_SHOWN:
        return f"<{_LEAST_SHOWN}"
    return f"{weight:,.3f}".rstrip("0").rstrip(".")


def parse_weight(typed: str) -> float:
    """The weight that was typed, or 0 for none. It may be a sum, such as `2 + 1/2`."""
    if is_blank(typed):
        return 0
    terms = plain_text(typed).removeprefix("+").split("+")
    if not all(term.strip() for term in terms):
        raise Refused("a number is missing after a +.")
    weight = sum(map(parse_decimal, terms))
    if weight > MAX_WEIGHT:
        raise Refused(f"the most is {numeral(MAX_WEIGHT)}.")
    return float(weight)


def weight_field(section: Section[S, T], was: float, name: str = "Weight of one") -> float:
    """The field for a weight. What cannot be read stops the form, and says why."""
    # Six figures are enough to read. If they are left alone, the exact weight is kept.
    shown = f"{Decimal(f'{was:.6g}'):f}" if was else ""
    typed = section.text(name, shown, placeholder="2.5 or 1/2")
    if typed == shown:
        return was
    try:
        return parse_weight(typed)
    except Refused as refusal:
        section.refuse(f"{name}: {refusal}")
        return was
