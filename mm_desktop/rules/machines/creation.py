"""Making a character: the 14-point buy, Fate and starting damage."""

from collections.abc import Iterable

from mm_desktop.rules.machines.character import Character
from mm_desktop.rules.machines.damage import raise_score, settle
from mm_desktop.rules.machines.events import Source
from mm_desktop.rules.machines.features import Feature, Harm
from mm_desktop.rules.machines.pools import Play
from mm_desktop.rules.machines.tables import ABILITIES, Affinity, ByAbility
from mm_desktop.rules.values import Refused

BUDGET = 14
COSTS = {4: 0, 5: 1, 6: 2, 7: 4}
FATE_DICE = "2d3"
STARTING_DAMAGE_DICE = "2d3"


def points_left(bought: ByAbility[int]) -> int:
    for ability in ABILITIES:
        if bought[ability] not in COSTS:
            raise Refused(f"{ability.title()} must be bought at {min(COSTS)} to {max(COSTS)}.")
    return BUDGET - sum(COSTS[bought[ability]] for ability in ABILITIES)


def require_legal_buy(bought: ByAbility[int]) -> None:
    if left := points_left(bought):
        raise Refused(f"Spend exactly {BUDGET} points on abilities; these cost {BUDGET - left}.")


def create(
    bought: ByAbility[int],
    fate: int,
    features: Iterable[Feature] = (),
    affinities: Iterable[Affinity] = (),
) -> Character:
    """A new character, ready for the `StartingDamage` command."""
    require_legal_buy(bought)
    return Character(bought, fate, features=tuple(features), affinities=tuple(sorted(affinities)))


def take_starting_damage(play: Play, damage: Iterable[Harm]) -> None:
    for harm in damage:
        amount = play.roll("starting_damage", harm.amount, harm.track)
        settle(play, raise_score(play, harm.track, amount, Source.STARTING_DAMAGE))
