"""The characteristics, with what each is for and how the derived ones come about."""

from typing import NamedTuple

from mm_desktop.games.faunae.rules.character import Character, Hiding, Vision
from mm_desktop.games.faunae.rules.tables import (
    CHARACTERISTICS,
    MAXIMUM_PARTS,
    Characteristic,
    Counter,
    Grade,
    grade_of,
)
from mm_desktop.views.english import listed, numeral, signed
from mm_desktop.views.marks import Tone

_C = Characteristic
ABOUT = {
    _C.STRENGTH: ("STR", "Lifting and forcing"),
    _C.CONSTITUTION: ("CON", "Enduring pain and sickness"),
    _C.AGILITY: ("AGL", "Dodging and tumbling"),
    _C.DEXTERITY: ("DEX", "Fine work with the paws"),
    _C.INTELLIGENCE: ("INT", "Reasoning and remembering"),
    _C.CHARISMA: ("CHA", "Winning others over"),
    _C.SPEED: ("SPD", "Running, swimming, climbing"),
    _C.SIZE: ("SIZ", "Bulk for your length"),
    _C.VISION: ("VIS", "Noticing by eye"),
    _C.HEARING: ("HEA", "Noticing by ear"),
    _C.SCENT: ("SCE", "Noticing by nose"),
    _C.AIM: ("AIM", "Hitting the mark"),
}
VISIONS: dict[Vision, str] = {
    "wide": "Wide vision: sees all around, judges distance poorly",
    "depth": "Depth vision: judges distance well, sees a narrow field",
}
COUNTERS = {Counter.HP: "Hit points", Counter.MP: "Movement points"}
SKILLS, REMEMBERED = "Special skills", "Immune, and hidden"
EXACT_ESTIMATE = "Your estimate is exact"


class CharacteristicRow(NamedTuple):
    """One characteristic as the sheet shows it."""

    characteristic: Characteristic
    short: str
    value: int
    grade: Grade
    about: str


def short(characteristic: Characteristic) -> str:
    """A characteristic's three-letter abbreviation."""
    return ABOUT[characteristic][0]


def rows_of(character: Character) -> list[CharacteristicRow]:
    return [
        CharacteristicRow(
            each, abbreviation, character.value(each), grade_of(character.value(each)), about
        )
        for each, (abbreviation, about) in ABOUT.items()
    ]


def _part(character: Character, characteristic: Characteristic) -> str:
    return f"{short(characteristic)} {numeral(character.value(characteristic))}"


def _with_effects(character: Character, characteristic: Characteristic) -> str:
    """The terms of a characteristic that effects modify, after a colon. Otherwise empty."""
    terms = [
        f"{signed(by)} {each.name}"
        for each in character.effects
        if (by := each.characteristics[characteristic])
    ]
    if not terms:
        return ""
    own = numeral(character.own_value(characteristic))
    return f": {own} of your own, {', '.join(terms)}. Effects stop at 0"


def explain(character: Character, characteristic: Characteristic) -> str:
    """A characteristic's value and grade, and what it is for or comes from."""
    value = character.value(characteristic)
    heading = f"{characteristic.title()} {numeral(value)}, {grade_of(value).title()}"
    if characteristic is _C.AIM:
        parts = f"{_part(character, _C.DEXTERITY)} and {_part(character, _C.VISION)}"
        return f"{heading}: the average of {parts}, rounded down."
    heading += _with_effects(character, characteristic)
    about = ABOUT[characteristic][1]
    if characteristic is _C.VISION:
        return f"{heading}. {about}. {VISIONS[character.vision]}. Below 0, you die."
    return f"{heading}. {about}. Below 0, you die."


def maximum_sum(character: Character, counter: Counter) -> str:
    """Where the most hit points or movement points come from, such as `CON 6 + SIZ 5`."""
    return " + ".join(_part(character, each) for each in MAXIMUM_PARTS[counter])


def counter_sum(character: Character, counter: Counter) -> str:
    """The same with what is lost, such as `CON 6 + SIZ 5, 2 lost`."""
    maximum, lost = maximum_sum(character, counter), character.lost[counter]
    return f"{maximum}, {lost} lost" if lost else maximum


def explain_counter(character: Character, counter: Counter) -> str:
    left, most = character.left(counter), character.maximum(counter)
    return f"{COUNTERS[counter]} {numeral(left)} of {most}: {counter_sum(character, counter)}."


def at_a_glance(character: Character) -> str:
    """The hit points and movement points that are left."""
    return " · ".join(
        f"{c.upper()} {numeral(character.left(c))} of {character.maximum(c)}" for c in Counter
    )


def summary_lines(character: Character) -> tuple[str, str]:
    """What goes under a name on the GM's board and the players' display."""
    skills = listed(f"{each.name} {signed(each.value)}" for each in character.skills)
    return " · ".join(filter(None, (character.species, f"{character.vision} vision"))), skills


def hiding_name(hiding: Hiding) -> str:
    return hiding.name or "Themselves"


def status(character: Character) -> tuple[str, Tone]:
    """The character's state in a few words, and its tone."""
    if character.dead:
        spent = [each.title() for each in CHARACTERISTICS if character.value(each) < 0]
        return f"Dead: {listed(spent)} fell below 0", Tone.BAD
    if (left := character.left(Counter.HP)) <= 0:
        return f"At {numeral(left)} hit points", Tone.WARNING
    return ("Hurt" if character.lost.hp else "Unhurt"), Tone.QUIET
