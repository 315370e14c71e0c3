"""Asking which afflictions a character holds, in a way that forecasts can follow.

One affliction gain can go forty ways, and one hit can bring ten gains, yet the result seldom
changes how the command ends. So a forecast leaves its gains unrolled. When a later rule asks
`holds_affliction`, the forecast works out the chance that those gains brought that level, given
what it has supposed already, and branches only two ways.

A rule that can run after harm in the same command must therefore ask here, not read
`character.afflictions`, which in a forecast leaves out the unrolled gains.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from msgspec import structs

from mm_desktop.engine.forecast import ForecastFlow, forecast, tally
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.gains import UnrolledGain, roll_gain
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    MILD,
    Ability,
    Affliction,
    ByAbility,
    ByAffliction,
)

Levels = tuple[int, ...]
"""The levels of the six afflictions, in some order."""

# In the forecast's units of work: for running the rules to one result of a gain, and for
# applying that result to one set of levels.
_WORK_TO_FIND, _WORK_TO_APPLY = 80, 2

_AFFECT_CHECKS = {
    Ability.INFLUENCE: (Affliction.DEPERSONALISATION, Affliction.AVOIDANT),
    Ability.OBSERVATION: (Affliction.SENSITISATION,),
}


class _Supposed(NamedTuple):
    """A forecast's event: after so many unrolled gains, a level was or was not held."""

    gains: int
    affliction: Affliction
    level: int
    held: bool


class HeldAfflictions:
    """A character's afflictions at one moment of a command, to be asked about then or later."""

    def __init__(self, flow: CharacterFlow) -> None:
        self._flow, self._levels = flow, flow.character.afflictions
        self._unrolled = [event for event in flow.events if type(event) is UnrolledGain]

    def may_include(self, affliction: Affliction, level: int) -> bool:
        """False only if this level was certainly not held. Asking does not branch a forecast."""
        return self._levels[affliction] >= level or bool(self._unrolled)

    def include(self, affliction: Affliction, level: int = MILD) -> bool:
        """Whether the affliction was held at this level or worse."""
        flow = self._flow
        if self._levels[affliction] >= level:
            return True
        if not self._unrolled or not isinstance(flow, ForecastFlow):
            return False
        asked = _Supposed(len(self._unrolled), affliction, level, held=True)
        gains = tuple(event for event in flow.events if type(event) is UnrolledGain)
        earlier = tuple(event for event in flow.events if type(event) is _Supposed)
        held = flow.suppose(flow.work_out(_chance_given, gains, earlier, asked))
        flow.note(asked._replace(held=held))
        levels = flow.character.afflictions
        if held and levels[affliction] < level:
            flow.character = flow.character.but(afflictions=levels.set(affliction, level))
        return held


def holds_affliction(flow: CharacterFlow, affliction: Affliction, level: int = MILD) -> bool:
    """Whether the character now holds the affliction at this level or worse."""
    return HeldAfflictions(flow).include(affliction, level)


def reveal_afflictions_for(flow: CharacterFlow, ability: Ability) -> None:
    """Bring into a forecast's character the afflictions that change a check with this ability."""
    for affliction in _AFFECT_CHECKS.get(ability, ()):
        holds_affliction(flow, affliction)


@cache
def gain_results(levels: Levels, option: str) -> dict[Levels, Fraction]:
    """The chance of each set of levels after one gain, found by running the rule."""
    character = Character(ByAbility(), fate=0, afflictions=ByAffliction(*levels))
    endings = forecast(roll_gain, character, option)
    return tally(endings, lambda ending: structs.astuple(ending.character.afflictions))


def _chance_given(
    flow: ForecastFlow[Character],
    gains: tuple[UnrolledGain, ...],
    earlier: tuple[_Supposed, ...],
    asked: _Supposed,
) -> Fraction:
    """The chance that `asked` is true, given that all the `earlier` suppositions are."""
    watched = tuple(dict.fromkeys(each.affliction for each in (*earlier, asked)))
    gains = gains[: max(each.gains for each in (*earlier, asked))]
    _, given = flow.work_out(_after_gains, watched, gains, earlier)
    _, both = flow.work_out(_after_gains, watched, gains, (*earlier, asked))
    return both / given


def _after_gains(
    flow: ForecastFlow[Character],
    watched: tuple[Affliction, ...],
    gains: tuple[UnrolledGain, ...],
    supposed: tuple[_Supposed, ...],
) -> tuple[Counter[Levels], Fraction]:
    """The levels that some gains can lead to while all that is `supposed` comes true.

    Returns a weight for each set of levels, and the chance of them all. A gain treats the six
    afflictions alike, so each set has the `watched` ones first and the others merely sorted.
    """
    latest = [each for each in supposed if each.gains == len(gains)]
    if latest:
        others = tuple(each for each in supposed if each.gains < len(gains))
        weights, chance = flow.work_out(_after_gains, watched, gains, others)
        kept = Counter(
            {
                levels: weight
                for levels, weight in weights.items()
                if all(
                    (levels[watched.index(each.affliction)] >= each.level) == each.held
                    for each in latest
                )
            }
        )
        return kept, chance * Fraction(kept.total(), weights.total() or 1)
    if len(gains) > 1:
        weights, chance = flow.work_out(_after_gains, watched, gains[:-1], supposed)
    else:
        order = (*watched, *(each for each in AFFLICTIONS if each not in watched))
        weights, chance = Counter([tuple(gains[0].before[each] for each in order)]), Fraction(1)
    return _one_more_gain(flow, weights, gains[-1].option, len(watched)), chance


def _one_more_gain(
    flow: ForecastFlow[Character], weights: Counter[Levels], option: str, watched: int
) -> Counter[Levels]:
    """Weights for the levels after another gain. They are whole numbers, which add up quickly."""
    results = {each: flow.work_out(_results, tuple(sorted(each)), option) for each in weights}
    scale = lcm(*(chance.denominator for each in results.values() for chance in each.values()))
    after: Counter[Levels] = Counter()
    for levels, weight in weights.items():
        flow.charge(_WORK_TO_APPLY * len(results[levels]))
        # The results are for sorted levels. This is where each affliction is among them.
        ranked = sorted(range(len(levels)), key=levels.__getitem__)
        places = [ranked.index(at) for at in range(len(levels))]
        for result, chance in results[levels].items():
            new = [result[place] for place in places]
            share = chance.numerator * (scale // chance.denominator)
            after[(*new[:watched], *sorted(new[watched:]))] += weight * share
    return after


def _results(flow: ForecastFlow[Character], levels: Levels, option: str) -> dict[Levels, Fraction]:
    """`gain_results`, charged for whether or not it is cached, so that forecasts are repeatable."""
    results = gain_results(levels, option)
    flow.charge(_WORK_TO_FIND * len(results))
    return results
