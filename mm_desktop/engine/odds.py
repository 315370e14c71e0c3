"""The exact distribution of a dice expression."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import sub

from mm_desktop.engine.dice import Dice, Term
from mm_desktop.engine.values import Refused, Value

# Limits on the work for one distribution, in additions. QUICK fits between two keystrokes;
# PATIENT is for odds that the user has asked for, and will wait a moment for.
QUICK = 600_000
PATIENT = 12_000_000


class Distribution(Value, frozen=True):
    """How likely each total of some dice is.

    Of `rolls` equally likely rolls, `ways[i]` come to the total `lowest + i`.
    """

    lowest: int
    ways: tuple[int, ...]
    rolls: int

    def chances(self) -> dict[int, Fraction]:
        return {
            total: Fraction(ways, self.rolls) for total, ways in enumerate(self.ways, self.lowest)
        }

    @property
    def mean(self) -> Fraction:
        weighted = sum(total * ways for total, ways in enumerate(self.ways, self.lowest))
        return Fraction(weighted, self.rolls)


@lru_cache(maxsize=32)
def distribution(dice: Dice, effort: int = QUICK) -> Distribution:
    """Work out the chance of each total. Dice that need more than `effort` are refused."""
    # Terms that keep some dice go first, while the list that they multiply is short.
    terms = sorted(dice.terms, key=lambda term: term.keep == term.count)
    if _work(terms) > effort:
        raise Refused("That roll has too many outcomes to work out its exact odds.")
    ways = [1]
    for term in terms:
        if term.keep == term.count:
            for _ in range(term.count):
                ways = _add_die(ways, term.sides)
        else:
            kept = _keep_highest(term)
            ways = _convolve(ways, kept if term.highest == (term.sign > 0) else kept[::-1])
    return Distribution(dice.lowest, tuple(ways), sum(ways))


def _work(terms: list[Term]) -> int:
    """Estimate how many additions a distribution takes."""
    work, length, bits = 0, 1, 0
    for term in terms:
        span = term.keep * (term.sides - 1)
        if term.keep == term.count:
            work += term.count * (length + (span + term.sides) // 2)
        else:
            work += term.sides * term.keep * (8 * term.keep + (term.keep - 1) * term.sides + 20)
            work += 2 * length * (span + 1)
        length += span
        bits += term.count * term.sides.bit_length()
    # Long numbers add more slowly, and every total has to be shown or grouped afterwards.
    return (work + 10 * length) * (1 + bits // 1_000)


def _add_die(ways: list[int], sides: int) -> list[int]:
    """The ways to roll each total, once one more die is added.

    Each new count is the sum of `sides` old ones in a row, so prefix sums give all in one pass.
    """
    sums = list(accumulate(ways))
    return list(map(sub, sums + [sums[-1]] * (sides - 1), [0] * sides + sums[:-1]))


def _convolve(first: list[int], second: list[int]) -> list[int]:
    """The ways to roll each sum of two independent rolls."""
    ways = [0] * (len(first) + len(second) - 1)
    for start, one in enumerate(first):
        for at, other in enumerate(second, start):
            ways[at] += one * other
    return ways


def _keep_highest(term: Term) -> list[int]:
    """The ways to roll each total when only the highest dice are kept.

    Rolls are counted by their lowest kept face, and by how many dice show more than it.
    """
    count, keep = term.count, term.keep
    ways = [0] * (keep * (term.sides - 1) + 1)
    for face in range(1, term.sides + 1):
        excess = [1]
        for above in range(keep if face < term.sides else 1):
            if above:
                excess = _add_die(excess, term.sides - face)
            rest = count - above
            too_few = sum(comb(rest, n) * (face - 1) ** (rest - n) for n in range(keep - above))
            weight = comb(count, above) * (face**rest - too_few)
            for at, some in enumerate(excess, keep * (face - 1) + above):
                ways[at] += weight * some
    return ways
