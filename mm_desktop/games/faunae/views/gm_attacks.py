"""A foe's attack: an opposed check, in which the target dodges."""

from collections.abc import Callable

from mm_desktop.campaign.attack_rules import Aimed, AttackRoll, AttackRules
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import Attempted, bonus_of
from mm_desktop.games.faunae.rules.commands import AnyCommand, Attempt, Dodge, Lose, Opponent, Run
from mm_desktop.games.faunae.rules.contest import ATTACK, DODGE, SideRolled
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.faunae.views import checks, rows

_Aimed = Aimed[Character, AnyCommand]


def _whole_check(aimed: _Aimed) -> tuple[Character, Attempt]:
    """The foe and its attempt, with the dodge as its opponent, by the target's house rule."""
    dodge = Opponent(bonus_of(aimed.target, DODGE))
    return aimed.foe.but(house=aimed.target.house), ATTACK.but(opponent=dodge)


def _roll(aimed: _Aimed, run: Callable[[Character, AnyCommand], Run]) -> AttackRoll[AnyCommand]:
    assert isinstance(aimed.harm, Lose)
    if aimed.defended:
        events = run(aimed.foe, ATTACK.but(opponent=Opponent(0, part="opposes"))).progress.events
        side = next(each.side for each in events if isinstance(each, SideRolled))
        return AttackRoll(f"{side.total} to dodge", defence=Dodge(side, aimed.harm))
    events = run(*_whole_check(aimed)).progress.events
    result = next(each for each in events if isinstance(each, Attempted))
    verdict = "hits" if result.succeeded else "misses"
    text = f"{result.ours.total} against {result.theirs.total}, {verdict}"
    return AttackRoll(text, hits=result.succeeded)


ATTACKS: AttackRules[Character, AnyCommand] = AttackRules(
    tracks={counter.value: name for counter, name in rows.COUNTERS.items()},
    has_parry_and_soak=False,
    by_hand="It hits if its score + d20 meets the target’s Agility + d20.",
    harm=lambda counter, amount, _: Lose(Counter(counter), amount),
    hit_chance=lambda aimed: checks.success_chance(*_whole_check(aimed)),
    roll=_roll,
)
