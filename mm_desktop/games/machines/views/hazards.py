"""A hazard's check, in this game's terms."""

from mm_desktop.campaign.presenter import GmForm, HazardPresenter
from mm_desktop.engine.values import Refused, same_name
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand, MakeCheck
from mm_desktop.games.machines.rules.tables import (
    ADVANTAGE_AT,
    DIFFICULTY_MODIFIER,
    DISADVANTAGE_AT,
    LADDER,
    Ability,
    Affinity,
    Difficulty,
    Track,
)
from mm_desktop.games.machines.views.check_fields import TRAINING, Training
from mm_desktop.games.machines.views.labels import difficulty_name
from mm_desktop.games.machines.views.names import ABILITY_NAMES, TRACK_NAMES
from mm_desktop.storage.hazards import Hazard
from mm_desktop.views.english import signed

_ABILITIES = {each.value: name for each, name in ABILITY_NAMES.items()}
_DIFFICULTIES = {each.value: difficulty_name(each) for each in LADDER}
_TRACKS = {each.value: name for each, name in TRACK_NAMES.items()}


def _untrained(hazard: Hazard) -> MakeCheck:
    """The hazard's command, for someone with no training."""
    try:
        ability, track = Ability(hazard.ability), Track(hazard.stakes.track)
        difficulty = Difficulty(hazard.difficulty or Difficulty.CHALLENGING)
    except ValueError:
        raise Refused("Its check or its track is not one of this game’s. Edit it.") from None
    check = Check(ability, difficulty=difficulty, modifier=hazard.modifier)
    return MakeCheck(check, stakes=hazard.stakes.on(track))


def _command(hazard: Hazard, character: Character) -> AnyCommand:
    command = _untrained(hazard)
    affinity = next((each for each in Affinity if same_name(each, hazard.training)), None)
    training = Training(affinity, proficiency=hazard.training)
    trained = training.check_for(character, command.check.ability)
    check = command.check.but(affinity=trained.affinity, proficiency=trained.proficiency)
    return command.but(check=check)


def _check_name(hazard: Hazard) -> str:
    check = _untrained(hazard).check
    parts = [
        f"{check.ability.title()} {signed(DIFFICULTY_MODIFIER[check.difficulty] + check.modifier)}"
    ]
    if check.difficulty is ADVANTAGE_AT:
        parts.append("with advantage")
    if check.difficulty is DISADVANTAGE_AT:
        parts.append("with disadvantage")
    if hazard.training:
        parts.append(f"({hazard.training})")
    return " ".join(parts)


def _fields(form: GmForm[Character, AnyCommand], was: Hazard) -> Hazard:
    ability = form.choice("Ability", _ABILITIES, was.ability if was.ability in _ABILITIES else None)
    usual = was.difficulty if was.difficulty in _DIFFICULTIES else Difficulty.CHALLENGING.value
    row = form.row("Difficulty")
    difficulty = row.choice("Difficulty", _DIFFICULTIES, usual)
    row.note("Modifier", "muted", wrap=False)
    modifier = row.number("Modifier", was.modifier, -99)
    training = form.text(
        TRAINING, was.training, placeholder="an affinity or proficiency that helps"
    )
    return was.but(ability=ability, difficulty=difficulty, modifier=modifier, training=training)


HAZARDS: HazardPresenter[Character, AnyCommand] = HazardPresenter(
    fields=_fields, check_name=_check_name, command=_command, tracks=_TRACKS, has_soak=True
)
