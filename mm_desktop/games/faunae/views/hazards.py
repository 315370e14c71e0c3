"""A hazard's check, in this game's terms."""

from mm_desktop.campaign.presenter import GmForm, HazardPresenter
from mm_desktop.engine.values import Refused, same_name
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.commands import AnyCommand, Attempt
from mm_desktop.games.faunae.rules.tables import (
    COMMON_CHECKS,
    DIFFICULTY_VALUES,
    RESISTED,
    SECRET,
    Characteristic,
    CommonCheck,
    Counter,
    Grade,
)
from mm_desktop.games.faunae.views.attempt_fields import COMMON, USING
from mm_desktop.storage.hazards import UNNAMED, Hazard
from mm_desktop.views.english import numeral, signed

_CHARACTERISTICS = {each.value: each.title() for each in Characteristic}
# A hazard's results are told to everyone, and those of an Estimate or a Hide must not be.
_CHECKS = {"": "Any check"} | {
    each.value: each.title() for each in CommonCheck if each not in (*SECRET, CommonCheck.HIDE)
}
_GRADES = ", ".join(f"{grade.title()} {value}" for grade, value in DIFFICULTY_VALUES.items())


def _unskilled(hazard: Hazard) -> Attempt:
    """The hazard's command, for someone with no skill. A poison or a disease has its name."""
    try:
        characteristic, counter = Characteristic(hazard.ability), Counter(hazard.stakes.track)
        action = CommonCheck(hazard.common_check) if hazard.common_check else None
    except ValueError:
        raise Refused("Its check or its points are not this game’s. Edit it.") from None
    return Attempt(
        (characteristic,),
        modifier=hazard.modifier,
        difficulty=hazard.value,
        action=action,
        subject=hazard.name if action in RESISTED and hazard.name != UNNAMED else "",
        stakes=hazard.stakes.on(counter),
    )


def _command(hazard: Hazard, character: Character) -> AnyCommand:
    skills = (each.id for each in character.skills if same_name(each.name, hazard.training))
    return _unskilled(hazard).but(skill=next(skills, None))


def _check_name(hazard: Hazard) -> str:
    attempt = _unskilled(hazard)
    name = attempt.characteristics[0].title()
    if hazard.training:
        name += f" + {hazard.training}"
    if attempt.action:
        name = f"{attempt.action.title()} ({name})"
    if attempt.modifier:
        name += f" {signed(attempt.modifier)}"
    return f"{name} against {numeral(attempt.difficulty)}"


def _fields(form: GmForm[Character, AnyCommand], was: Hazard) -> Hazard:
    row = form.row("Check")
    common = row.choice(COMMON, _CHECKS, was.common_check if was.common_check in _CHECKS else "")
    usual = was.ability if was.ability in _CHARACTERISTICS else None
    preset = bool(common) and form.touched(COMMON)
    if preset:
        usual = COMMON_CHECKS[CommonCheck(common)].uses[0].value
    characteristic = row.choice(USING, _CHARACTERISTICS, usual, reset=preset)
    row = form.row("Against")
    value = was.value if was.ability else DIFFICULTY_VALUES[Grade.COMMON]
    value = row.number("Against", value, -99, 999, help=_GRADES)
    row.note("Modifier", "muted", wrap=False)
    modifier = row.number("Modifier", was.modifier, -99)
    skill = form.text("Skill", was.training, placeholder="a special skill that helps")
    return was.but(
        common_check=common, ability=characteristic, value=value, modifier=modifier, training=skill
    )


HAZARDS: HazardPresenter[Character, AnyCommand] = HazardPresenter(
    fields=_fields,
    check_name=_check_name,
    command=_command,
    tracks={each.value: each.upper() for each in Counter},
)
