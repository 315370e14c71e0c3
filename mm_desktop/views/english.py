"""Small pieces of English."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Person(NamedTuple):
    """The pronouns of a sentence that is said either to a player or to the GM."""

    subject: str
    possessive: str


YOU, THEY = Person("you", "your"), Person("they", "their")


def named(key: str) -> str:
    return key.replace("_", " ").title()


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def numeral(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def spelt(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else numeral(number)


def counted(number: int, noun: str, spell: bool = False) -> str:
    return f"{spelt(number) if spell else numeral(number)} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "…")) else ".")


def one_line(text: str, limit: int = 500) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to 0% or 100% unless that is exact."""
    if 0 < chance * 100 < 1:
        return "<1%"
    if 99 < chance * 100 < 100:
        return ">99%"
    return f"{round(chance * 100)}%"


def how_often(chance: Fraction) -> str:
    if chance.denominator < len(_NUMBERS):
        return f"{counted(chance.numerator, 'time', spell=True)} in {spelt(chance.denominator)}"
    share = percent(chance).replace("<", "less than ").replace(">", "more than ")
    return f"{share} of the time"


def day(moment: datetime) -> str:
    return f"{moment.day} {_MONTHS[moment.month - 1]} {moment.year}"


def day_and_time(moment: datetime) -> str:
    return f"{day(moment)}, {moment.hour:02}:{moment.minute:02}"
