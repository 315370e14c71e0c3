"""Being attacked: the offer of a parry, and the damage if there is none or it fails."""

from collections.abc import Hashable

from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.games.machines.rules import rolling
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.checks import pay_for_use
from mm_desktop.games.machines.rules.commands import Attacked
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.hits_and_checks import pay_for_result, prepare_check, roll_hit
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import Affinity, Pool, Track
from mm_desktop.games.machines.rules.targets import SideResult, is_parry, target_of
from mm_desktop.games.machines.rules.uses import PARRY, USE_CHECKS

DEFENCE = "defence"
_HELPLESS = {Track.WOUNDS, Track.FATIGUE, Track.STRESS, Track.CORRUPTION}
"""Whoever succumbs to one of these cannot act."""


def why_no_parry(character: Character) -> str:
    """Empty if the character can parry."""
    if character.stabilised or _HELPLESS.intersection(character.causes):
        return "unable to act"
    return "" if pool_left(character, Pool.REACTION) else "no Reaction point left"


def parry_check(character: Character) -> Check:
    """The Parry action, with a weapon in hand if its proficiency makes that better."""
    plain = USE_CHECKS[PARRY.key]
    armed = (
        plain.but(weapon=each.id)
        for each in character.features
        if each.at_hand and each.weapon and each.weapon.affinity is Affinity.WEAPON
    )
    ways = [plain, *(each for each in armed if is_parry(character, each))]
    return max(ways, key=lambda check: target_of(character, check).number)


def face_attack(flow: CharacterFlow, attack: Attacked) -> None:
    if not why_no_parry(flow.character):
        check = attack.parry
        if check is None and flow.choose(DEFENCE, (PARRY.key, AS_ASKED), AS_ASKED) == PARRY.key:
            check = parry_check(flow.character)
        if check and _parry(flow, check, SideResult(attack.margin, attack.score)):
            return
    if not flow.character.removed:  # The price of the parry may have been too much.
        roll_hit(flow, attack.hit.track, attack.hit.amount, attack.hit.ignore_soak)


def _parry(flow: CharacterFlow, check: Check, theirs: SideResult) -> bool:
    """An opposed check against the attack's roll. On a tie nothing changes, so nothing lands."""
    pay_for_use(flow, check)
    aim, before = prepare_check(flow, check), flow.character

    def alike(roll: int) -> Hashable:
        if check.damage_check:  # Its price is its margin.
            return roll
        judged = aim.judge(roll)
        return judged.outcome, rolling.compare(judged, theirs).winner

    result = aim.judge(flow.roll("check", aim.dice, aim.judge(0), alike))
    result = rolling.answer_opponent(flow, aim, result, theirs)
    opposed = rolling.compare(result, theirs)
    flow.note(result)
    flow.note(opposed)
    pay_for_result(flow, before, result)
    return opposed.winner >= 0
