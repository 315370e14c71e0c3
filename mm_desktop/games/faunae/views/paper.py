"""The fields of a Faunae sheet of paper."""

from mm_desktop.engine.values import MAX_MODIFIER
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Counter
from mm_desktop.views.paper import (
    PaperField,
    PaperParts,
    effect_lines,
    gear_lines,
    line,
    loot_lines,
    number,
    total,
)

SKILL_LINES = 6
_MOST_POINTS = 999


def _value(name: str, label: str, value: int | None) -> PaperField:
    return number(name, label, value, MAX_MODIFIER, -MAX_MODIFIER)


def _numbers(character: Character) -> list[PaperField]:
    """The boxes that a character's sheet and a blank one share."""
    hit_points = character.left(Counter.HP)
    return [
        *(
            _value(f"characteristics.{each}", each.title(), character.value(each))
            for each in CHARACTERISTICS
        ),
        number("hp.left", "Hit points left", hit_points, _MOST_POINTS, -_MOST_POINTS),
        number("mp.left", "Movement points left", character.left(Counter.MP), _MOST_POINTS),
        total("money", "Money", character.money),
        *effect_lines([each.name for each in character.effects]),
        *loot_lines(),
    ]


def of_character(character: Character) -> list[PaperField]:
    return [*_numbers(character), *gear_lines(character.gear)]


def of_blank() -> list[PaperField]:
    fields = [line("species", "Species"), line("vision", "Vision: wide or depth")]
    fields += [each.but(text="") for each in _numbers(Character())]
    for at in range(SKILL_LINES):
        fields += [
            line(f"special_skills.{at}.name", f"Special skill {at + 1}"),
            _value(f"special_skills.{at}.value", f"Special skill {at + 1}, value", None),
        ]
    return [*fields, *gear_lines(None)]


PAPER: PaperParts[Character] = PaperParts(of_character, of_blank)
