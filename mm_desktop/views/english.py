"""Small pieces of English."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from math import floor
from typing import NamedTuple

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Person(NamedTuple):
    """The pronouns for a character: "you" for their player, "they" for the GM."""

    subject: str
    possessive: str


YOU, THEY = Person("you", "your"), Person("they", "their")


def named(key: str) -> str:
    """An identifier as a title: `very_hard` gives `Very Hard`."""
    return key.replace("_", " ").title()


def signed(number: int) -> str:
    """A modifier with its sign: `+2` or `−2`."""
    return f"{number:+}".replace("-", "−")


def added(number: int) -> str:
    """A number as a later term of a sum: `+ 3` or `− 3`."""
    return f"− {-number}" if number < 0 else f"+ {number}"


def numeral(number: int) -> str:
    """A number in digits, with thousands separators and a real minus sign."""
    return f"{number:,}".replace("-", "−")


def spelt(number: int) -> str:
    """A small number as a word, and any other in digits."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else numeral(number)


def counted(number: int, noun: str, spell: bool = False) -> str:
    """A number with its noun: `1 point`, `2 points`, or with `spell`, `two points`."""
    return f"{spelt(number) if spell else numeral(number)} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Items as a list in a sentence: `a, b and c`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(text: str) -> str:
    """The text with a capital letter and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "…")) else ".")


def one_line(text: str, limit: int = 500) -> str:
    """The text on one line, cut short with an ellipsis if it is over the limit."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def percent(chance: Fraction | float) -> str:
    """A chance as a rounded percentage, but never 0% or 100% unless that is exact."""
    if 0 < chance * 100 < 1:
        return "<1%"
    if 99 < chance * 100 < 100:
        return ">99%"
    return f"{round(chance * 100)}%"


def how_often(chance: Fraction) -> str:
    """A chance in words: `one time in three`, or `35% of the time`."""
    if chance == Fraction(1, 2):
        return "half the time"
    if chance.denominator < len(_NUMBERS):
        return f"{counted(chance.numerator, 'time', spell=True)} in {spelt(chance.denominator)}"
    if chance * 100 < 1:
        return "less than 1% of the time"
    if chance * 100 > 99:
        return "more than 99% of the time"
    return f"{percent(chance)} of the time"


def at_least_how_often(chance: Fraction) -> str:
    """A lower bound on a chance, in words. It is rounded down, so that it stays true."""
    if chance * 100 < 1:
        return "sometimes"
    return f"at least {floor(chance * 100)}% of the time"


def day(moment: datetime) -> str:
    return f"{moment.day} {_MONTHS[moment.month - 1]} {moment.year}"


def weekday(moment: datetime) -> str:
    return _WEEKDAYS[moment.weekday()]


def day_and_time(moment: datetime) -> str:
    return f"{day(moment)}, {moment.hour:02}:{moment.minute:02}"


def so_many(name: str, count: int) -> str:
    """`Rope`, or `2 × Rope`."""
    return name if count == 1 else f"{numeral(count)} × {name}"
