"""The fields of a Machines and Magic sheet of paper."""

from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import MAX_RATING, Character
from mm_desktop.games.machines.rules.features import Feature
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
from mm_desktop.games.machines.views.features import uses_key
from mm_desktop.views.paper import (
    Clash,
    PaperField,
    PaperParts,
    effect_lines,
    gear_lines,
    line,
    loot_lines,
    number,
    tick,
    total,
)

PROFICIENCY_LINES = 6
_MOST_POINTS = 999


def _rating(name: str, label: str, value: int) -> PaperField:
    return number(name, label, value, MAX_RATING).but(clash=Clash.APP)


def _tally(name: str, label: str, value: int, most: int) -> PaperField:
    return number(name, label, value, max(most, value)).but(empty_is_zero=True)


def _pool(character: Character, pool: Pool) -> PaperField:
    left = derived.pool_left(character, pool)
    return number(f"pools.{pool}", f"{pool.title()} points left", left, MAX_RATING)


def _numbers(character: Character) -> list[PaperField]:
    """The boxes that a character's sheet and a blank one share."""
    fields = []
    for ability, track in zip(ABILITIES, TRACKS, strict=True):
        harm = track.title()
        fields += [
            _rating(f"abilities.{ability}", ability.title(), derived.current(character, ability)),
            _pool(character, Pool(ability)),
            _tally(f"points.{track}", f"{harm} points", character.points[track], _MOST_POINTS),
            number(f"scores.{track}", f"{harm} score", character.scores[track], REMOVAL),
            _rating(f"soak.{track}", f"{harm} soak", derived.soak(character, track)),
            tick(f"causes.{track}", f"Succumbing to {harm}", track in character.causes),
        ]
    for each in AFFLICTIONS:
        level = character.afflictions[each]
        box = _tally(f"afflictions.{each}", f"{each.title()} level", level, SEVERE)
        fields.append(box.but(words=("none", "mild", "moderate", "severe")))
    return [
        *fields,
        _rating("fate", "Fate", derived.fate(character)),
        _pool(character, Pool.FATE),
        _tally("low_rolls", "Low rolls while succumbing", character.low_rolls, LOW_ROLLS_NEEDED),
        tick("stabilised", "Stabilised", character.stabilised),
        number("rank", "Rank", character.rank, max(RANK_BONUS), min(RANK_BONUS)),
        total("money", "Money", character.money),
        total("experience", "Experience", character.experience),
        total("experience_gained", "Experience gained", None),
        *effect_lines([each.name for each in character.effects]),
        *loot_lines(),
    ]


def uses_field(feature: Feature) -> str:
    """The name of the box for the uses that a feature has left."""
    return f"uses.{uses_key(feature)}.left"


def of_character(character: Character) -> list[PaperField]:
    uses = [
        number(uses_field(each), f"{each.name}, uses left", each.uses_left, each.uses)
        for each in character.features
        if each.uses
    ]
    return [*_numbers(character), *uses, *gear_lines(character.gear)]


def of_blank() -> list[PaperField]:
    fields = [line("race", "Race"), line("class", "Class")]
    for each in _numbers(Character(ByAbility(), 0)):
        may_be_owed = each.name in ("money", "experience")
        fields.append(each.but(text="", least=-each.most if may_be_owed else each.least))
    fields += [tick(f"affinities.{each}", f"{each.title()} affinity") for each in Affinity]
    for at in range(PROFICIENCY_LINES):
        fields += [
            line(f"proficiencies.{at}.name", f"Proficiency {at + 1}"),
            line(f"proficiencies.{at}.ability", f"Proficiency {at + 1}, ability"),
        ]
    return [*fields, *gear_lines(None)]


PAPER: PaperParts[Character] = PaperParts(of_character, of_blank)
