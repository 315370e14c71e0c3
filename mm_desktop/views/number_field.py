"""Reading what is typed in a number field, for every front end."""

from collections.abc import Callable

from mm_desktop.engine.numbers import is_blank, parse_number
from mm_desktop.engine.values import Refused
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.forms import NumberField


def with_entry(
    field: NumberField,
    typed: str,
    may_be_blank: bool,
    read: Callable[[str], int | None] = parse_number,
) -> NumberField:
    """The field holding this text, with its value or with the reason why it is refused."""
    if typed == field.text:
        return field
    field = field.but(text=typed, value=None)
    if may_be_blank and is_blank(typed):
        return field
    try:
        value = read(typed)
    except Refused as refusal:
        return _refused(field, str(refusal))
    if value is None:
        return field
    if value < field.low:
        field = _refused(field, f"the least is {numeral(field.low)}.")
    elif value > field.high:
        field = _refused(field, f"the most is {numeral(field.high)}.")
    # Only a step starts from a refused value, so it need not be further out than this.
    return field.but(value=max(field.low - 1, min(value, field.high + 1)))


def limited(field: NumberField, high: int) -> NumberField:
    """The field with a lower maximum, because others have used some of what it shares with them."""
    high = max(field.low, min(field.high, high))
    if not field.problem and field.value is not None and field.value > high:
        field = _refused(field, f"the others leave only {numeral(high)}.")
    return field.but(high=high)


def _refused(field: NumberField, cause: str) -> NumberField:
    return field.but(problem=f"{one_line(field.name, 60)}: {cause}")
