"""What a sheet of paper can hold, as values.

A field's name is its path in the JSON of `mm-sheet show`, such as `points.wounds` or
`gear.0.quantity`. A tick such as `causes.wounds` says whether that word is in that list.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic

from mm_desktop.engine.flow import C
from mm_desktop.engine.gear import MAX_MONEY, MAX_QUANTITY, Gear
from mm_desktop.engine.values import Value
from mm_desktop.storage.filled import TICKED

LOOT_LINES, EFFECT_LINES, GEAR_LINES = 6, 3, 12


class FieldKind(StrEnum):
    """What is written in a field."""

    NUMBER = auto()
    TEXT = auto()
    TICK = auto()


class Clash(StrEnum):
    """What counts when a number has changed both on paper and in the app."""

    PAPER = auto()
    APP = auto()
    """For a number that follows from others."""
    ADD = auto()
    """Both changes, for a running total."""


class PaperField(Value, frozen=True):
    """One box or line of a sheet. `text` is what is printed in it."""

    name: str
    label: str
    kind: FieldKind
    text: str = ""
    least: int = 0
    most: int = 0
    clash: Clash = Clash.PAPER
    empty_is_zero: bool = False
    """If not, a box that has been rubbed out changes nothing."""
    words: tuple[str, ...] = ()
    """What may be written for 0, 1, 2 and so on."""


def number(name: str, label: str, value: int | None, most: int, least: int = 0) -> PaperField:
    """A box for a whole number, which is left empty if there is no value."""
    return PaperField(
        name, label, FieldKind.NUMBER, "" if value is None else str(value), least, most
    )


def total(name: str, label: str, value: int | None) -> PaperField:
    """A box for a running total, such as money."""
    return number(name, label, value, MAX_MONEY, min(0, value or 0)).but(clash=Clash.ADD)


def line(name: str, label: str, text: str = "") -> PaperField:
    return PaperField(name, label, FieldKind.TEXT, text)


def tick(name: str, label: str, ticked: bool = False) -> PaperField:
    return PaperField(name, label, FieldKind.TICK, TICKED if ticked else "")


def effect_lines(names: Sequence[str]) -> list[PaperField]:
    """A line for each effect that is held, and some for new ones."""
    texts = [*names, *[""] * EFFECT_LINES]
    return [line(f"effects.{at}.name", f"Effect {at + 1}", text) for at, text in enumerate(texts)]


def loot_lines() -> list[PaperField]:
    return [line(f"loot.{at}", f"Loot {at + 1}") for at in range(LOOT_LINES)]


def gear_lines(gear: Iterable[Gear] | None) -> list[PaperField]:
    """The name and the quantity of each piece of gear, or empty lines for a blank sheet."""
    stacks: list[tuple[str, int | None]] = [("", None)] * GEAR_LINES
    if gear is not None:
        stacks = [(each.name, each.quantity) for each in gear]
    fields = []
    for at, (name, quantity) in enumerate(stacks):
        label = name or f"Gear {at + 1}"
        fields.append(line(f"gear.{at}.name", f"Gear {at + 1}", name))
        box = number(f"gear.{at}.quantity", f"{label}, quantity", quantity, MAX_QUANTITY)
        fields.append(box.but(clash=Clash.ADD))
    return fields


@dataclass(frozen=True)
class PaperParts(Generic[C]):
    """The fields of one game's sheet. A page need not have a place for every one."""

    of_character: Callable[[C], list[PaperField]]
    of_blank: Callable[[], list[PaperField]]

    def fields(self, character: C | None, name: str = "") -> dict[str, PaperField]:
        """Every field by its name: of a character, or with `None`, of a blank sheet."""
        own = self.of_blank() if character is None else self.of_character(character)
        return {each.name: each for each in (line("name", "Name", name), *own)}
