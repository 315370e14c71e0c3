"""A foe's attack: a check with its score, which a parry may then oppose."""

from collections.abc import Callable

from mm_desktop.campaign.attack_rules import Aimed, AttackRoll, AttackRules
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand, Attacked, Hit, MakeCheck, Run
from mm_desktop.games.machines.rules.parry import why_no_parry
from mm_desktop.games.machines.rules.rolling import standing_of
from mm_desktop.games.machines.rules.tables import TRACKS, Ability, Track
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.rolls import own_check

_TO_HIT = MakeCheck(Check(Ability.PHYSIQUE))
_Aimed = Aimed[Character, AnyCommand]


def _roll(aimed: _Aimed, run: Callable[[Character, AnyCommand], Run]) -> AttackRoll[AnyCommand]:
    checked = own_check(run(aimed.foe, _TO_HIT))
    assert checked and isinstance(aimed.harm, Hit)
    if not checked.outcome.succeeded:
        return AttackRoll(f"{checked.roll}, misses")
    if not aimed.defended:
        return AttackRoll(f"{checked.roll}, hits", hits=True)
    margin, score = standing_of(checked)
    # The sheet decides whether it can parry, since the GM's copy of it may be behind.
    defence = Attacked(aimed.harm, margin, score)
    return AttackRoll(
        f"{checked.roll}, on target", defence=defence, asks=not why_no_parry(aimed.target)
    )


ATTACKS: AttackRules[Character, AnyCommand] = AttackRules(
    tracks={track.value: track.title() for track in TRACKS},
    has_parry_and_soak=True,
    by_hand="It hits if it passes a check against its score, unless the target then parries.",
    harm=lambda track, amount, ignore_soak: Hit(Track(track), amount, ignore_soak),
    hit_chance=lambda aimed: prices.pass_chance(aimed.foe, _TO_HIT),
    roll=_roll,
)
