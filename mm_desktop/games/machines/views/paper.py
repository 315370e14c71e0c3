"""The fields of a Machines and Magic sheet of paper."""

from dataclasses import replace

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    AFFLICTIONS,
    LOW_ROLLS_NEEDED,
    RANK_BONUS,
    REMOVAL,
    SEVERE,
    TRACKS,
    Affinity,
    ByAbility,
    Pool,
)
from mm_desktop.views.paper import (
    PaperField,
    PaperParts,
    effect_lines,
    gear_lines,
    line,
    loot_lines,
    number,
    tick,
)

PROFICIENCY_LINES = 6
_MOST_RATING, _MOST_POINTS = 99, 999


def _numbers(character: Character) -> list[PaperField]:
    """The boxes that a character's sheet and a blank one share."""
    fields = []
    for ability, track in zip(ABILITIES, TRACKS, strict=True):
        pool, named, harm = Pool(ability), ability.title(), track.title()
        left = derived.pool_left(character, pool)
        fields += [
            number(
                f"abilities.{ability}", named, derived.current(character, ability), _MOST_RATING
            ),
            number(f"pools.{pool}", f"{named} points left", left, _MOST_RATING),
            number(f"points.{track}", f"{harm} points", character.points[track], _MOST_POINTS),
            number(f"scores.{track}", f"{harm} score", character.scores[track], REMOVAL),
            number(f"soak.{track}", f"{harm} soak", derived.soak(character, track), _MOST_RATING),
            tick(f"causes.{track}", f"Succumbing to {harm}", track in character.causes),
        ]
    fate_left = derived.pool_left(character, Pool.FATE)
    return [
        *fields,
        number("fate", "Fate", derived.fate(character), _MOST_RATING),
        number("pools.fate", "Fate points left", fate_left, _MOST_RATING),
        number("low_rolls", "Low rolls while succumbing", character.low_rolls, LOW_ROLLS_NEEDED),
        tick("stabilised", "Stabilised", character.stabilised),
        *(
            number(
                f"afflictions.{each}", f"{each.title()} level", character.afflictions[each], SEVERE
            )
            for each in AFFLICTIONS
        ),
        number("rank", "Rank", character.rank, max(RANK_BONUS), min(RANK_BONUS)),
        number("money", "Money", character.money, MAX_MONEY, min(0, character.money)),
        number(
            "experience",
            "Experience",
            character.experience,
            MAX_MONEY,
            min(0, character.experience),
        ),
        number("experience_gained", "Experience gained", None, MAX_MONEY),
        *effect_lines([each.name for each in character.effects]),
        *loot_lines(),
    ]


def of_character(character: Character) -> list[PaperField]:
    return [*_numbers(character), *gear_lines(character.gear)]


def of_blank() -> list[PaperField]:
    fields = [line("race", "Race"), line("class", "Class")]
    fields += [replace(each, text="") for each in _numbers(Character(ByAbility(), 0))]
    fields += [tick(f"affinities.{each}", f"{each.title()} affinity") for each in Affinity]
    for at in range(PROFICIENCY_LINES):
        fields += [
            line(f"proficiencies.{at}.name", f"Proficiency {at + 1}"),
            line(f"proficiencies.{at}.ability", f"Proficiency {at + 1}, ability"),
        ]
    return [*fields, *gear_lines(None)]


PAPER: PaperParts[Character] = PaperParts(of_character, of_blank)
