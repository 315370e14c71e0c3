"""The fields that declare a check, on a sheet or at the GM's table."""

from collections.abc import Sequence
from typing import NamedTuple

from mm_desktop.engine.passing import Companion
from mm_desktop.games.faunae.rules import tables as rules
from mm_desktop.games.faunae.rules.character import Character, Hiding
from mm_desktop.games.faunae.rules.commands import Attempt, Opponent
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck, Grade
from mm_desktop.games.faunae.views.checks import PURPOSES
from mm_desktop.games.faunae.views.rows import hiding_name, short
from mm_desktop.views.actions import FROM_THE_SHEET
from mm_desktop.views.english import listed, numeral, one_line, signed
from mm_desktop.views.form_builder import S, Section, T

COMMON, USING = "Common check", "Characteristic"
_TYPED, _OPPOSED = "typed", "opposed"
_DICE = {sides: f"d{sides}" for sides in (20, 4, 6, 8, 10, 12, 100)}
USUAL_OPPONENT = 5


class Declared(NamedTuple):
    """A check as it has been entered in the fields."""

    attempt: Attempt
    seeks_hiding: bool
    """Whether its difficulty is the value of something that was hidden."""


def characteristic_options(character: Character | None) -> dict[Characteristic, str]:
    if character is None:
        return {each: each.title() for each in Characteristic}
    return {each: f"{each.title()} {numeral(character.value(each))}" for each in Characteristic}


def skill_options(character: Character | None, none: str = "None") -> dict[str | None, str]:
    options: dict[str | None, str] = {None: none}
    for skill in character.skills if character else ():
        options[skill.id] = f"{skill.name[:40]} {signed(skill.value)}"
    return options


def attempt_fields(
    section: Section[S, T],
    character: Character | None,
    hidings: Sequence[Hiding],
    usual: CommonCheck | None = None,
    companions: Sequence[Companion] = (),
    just_rolled: bool = False,
) -> Declared:
    """Add the fields of a check, and return it as declared.

    With no character, the fields suit anyone. `hidings` are what a Search may look for. One of
    the `companions` is opposed for one roll, and is cleared once `just_rolled`.
    """
    check_row, using_row = section.row("Check"), section.row("Using")
    picked = section.touched(FROM_THE_SHEET) and section.touched(USING)
    chosen = check_row.choice(COMMON, _common_checks(), usual, reset=picked)
    common = chosen if isinstance(chosen, CommonCheck) else None
    preset = bool(common) and section.touched(COMMON)
    first = rules.COMMON_CHECKS[common].uses[0] if common else None
    first = using_row.choice(USING, characteristic_options(character), first, reset=preset)
    menu = using_row.group("menu", name="Average")
    others = [
        each
        for each in Characteristic
        if each is not first
        and menu.checkbox(each.title(), key=f"with {each}", reset=preset or picked)
    ]
    skill = section.choice("Special skill", skill_options(character), label="Skill", reset=picked)
    against_row = section.row("Against")
    afresh = preset or (just_rolled and against_row.holds("Against", companions))
    against, difficulty = _difficulty(against_row, common, hidings, companions, afresh)
    opponent = Opponent(difficulty) if against == _OPPOSED else None
    if isinstance(against, Companion):
        opponent = Opponent(difficulty, against.name, "opposes", against)
    modifiers = section.row("Modifier")
    attempt = Attempt(
        (first, *others),
        skill,
        modifiers.number("Modifier", 0, -99),
        modifiers.choice("Die", _DICE),
        difficulty,
        opponent,
        common,
        _subject(section, common),
    )
    section.group("stack", key="advice").note(_advice(chosen, attempt), "muted")
    return Declared(attempt, isinstance(against, Hiding))


def _common_checks() -> dict[CommonCheck | str, str]:
    options: dict[CommonCheck | str, str] = {"": "Any check"}
    options |= {each: each.title() for each in CommonCheck}
    return options | {name: f"{name} (not supplied)" for name in rules.NOT_SUPPLIED}


def _difficulty(
    row: Section[S, T],
    common: CommonCheck | None,
    hidings: Sequence[Hiding],
    companions: Sequence[Companion],
    preset: bool,
) -> tuple[Grade | Hiding | Companion | str, int]:
    """What the check is against, and its value."""
    rule = rules.COMMON_CHECKS[common] if common else None
    options: dict[Grade | Hiding | Companion | str, str] = {}
    if not rule or rule.unopposed:
        options |= {grade: f"{grade.title()} {n}" for grade, n in rules.DIFFICULTY_VALUES.items()}
        options[_TYPED] = "A value:"
    if not rule:
        options[_OPPOSED] = "Their bonus:"
    elif rule.opposed_by:
        options[_OPPOSED] = f"Their {listed(map(short, rule.opposed_by), 'or')}:"
    if _OPPOSED in options:
        options |= {each: one_line(each.name, 26) for each in companions}
    if common is CommonCheck.SEARCH:
        options |= {each: f"{hiding_name(each)[:30]}, hidden at {each.value}" for each in hidings}
    usual = _TYPED if common in rules.RESISTED else Grade.COMMON
    against = row.choice("Against", options, usual, reset=preset)
    if isinstance(against, Grade):
        return against, rules.DIFFICULTY_VALUES[against]
    if isinstance(against, Companion):
        return against, USUAL_OPPONENT
    if isinstance(against, Hiding):
        return against, against.value
    value = USUAL_OPPONENT if against == _OPPOSED else rules.DIFFICULTY_VALUES[Grade.COMMON]
    return against, row.number("Their value", value, -99, 999, reset=preset)


def _subject(section: Section[S, T], common: CommonCheck | None) -> str:
    """Add the field that names what is hidden or resisted, for the checks that need it."""
    if common is CommonCheck.HIDE:
        hint = "What you hide; empty for yourself"
    elif common in rules.RESISTED:
        hint = f"The {common}’s name, if you know it"
    else:
        return ""
    return section.text("What", placeholder=hint, label="", reset=section.touched(COMMON))


def _advice(chosen: CommonCheck | str, attempt: Attempt) -> str:
    sentences = []
    if isinstance(chosen, CommonCheck):
        sentences.append(f"{PURPOSES[chosen]}.")
    elif chosen:
        sentences.append(
            "Its rules are on the combat and movement pages, which this sheet lacks. Roll as "
            "your GM says."
        )
    if attempt.opponent and attempt.opponent.who:
        sentences.append("They choose what to oppose you with, and roll their own die.")
    elif attempt.opponent:
        sentences.append("Type the opponent’s characteristic plus skill.")
    if others := attempt.characteristics[1:]:
        sentences.append(f"Averaged with {listed(map(short, others))}.")
    return " ".join(sentences)
