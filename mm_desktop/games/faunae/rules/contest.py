"""An opposed check between two characters, each of whom rolls their own die."""

from mm_desktop.engine.passing import Sent
from mm_desktop.engine.values import Value
from mm_desktop.games.faunae.rules.checks import (
    Attempted,
    CharacterFlow,
    bonus_of,
    conclude,
    opposing,
    roll_side,
)
from mm_desktop.games.faunae.rules.commands import (
    Attempt,
    Challenged,
    Dodge,
    Opponent,
    SettleContest,
    Side,
)
from mm_desktop.games.faunae.rules.tables import COMMON_CHECKS, Characteristic

NO_SKILL = "no skill"
_MOST_SKILLS = 12
ATTACK, DODGE = Attempt((Characteristic.AIM,)), Attempt((Characteristic.AGILITY,))


class SideRolled(Value, frozen=True):
    """The event of rolling one side of a check that is settled later."""

    side: Side


class Resisted(Value, frozen=True):
    """The event of learning how another's attempt against the character has gone."""

    attempted: Attempted


def roll_own_side(flow: CharacterFlow, attempt: Attempt) -> Side:
    side = roll_side(flow, "attempt", bonus_of(flow.character, attempt), attempt.die)
    flow.note(SideRolled(side))
    return side


def start(flow: CharacterFlow, attempt: Attempt, opponent: Opponent) -> None:
    """Roll, and unless the GM has asked both sides already, challenge the other."""
    side = roll_own_side(flow, attempt)
    if opponent.who:
        decide = flow.character.house.naturals == "decide"
        challenge = Challenged(attempt=attempt, theirs=side, naturals_decide=decide)
        flow.note(Sent(opponent.who, challenge, wants_reply=True))


def answer_challenge(flow: CharacterFlow, challenge: Challenged) -> None:
    """Choose among the characteristics that the check allows, add any skill, and roll."""
    action = challenge.attempt.action
    allowed = (COMMON_CHECKS[action].opposed_by if action else ()) or tuple(Characteristic)
    same = challenge.attempt.characteristics[0]
    attempts = {str(each): opposing(Attempt((each,)), action) for each in allowed}
    attempt = flow.choose_among("opposing", attempts, str(same if same in allowed else allowed[0]))
    skills = {f"with {e.id}": attempt.but(skill=e.id) for e in flow.character.skills[:_MOST_SKILLS]}
    roll_own_side(flow, flow.choose_among("opposing_skill", {NO_SKILL: attempt} | skills, NO_SKILL))


def result_of(contest: SettleContest) -> Attempted:
    """As whoever started it sees it."""
    return Attempted(contest.attempt, contest.starter, contest.opposer, contest.naturals_decide)


def settle(flow: CharacterFlow, contest: SettleContest) -> None:
    if contest.started_by:
        flow.note(Resisted(result_of(contest)))
    else:
        conclude(flow, result_of(contest))


def dodges(flow: CharacterFlow, dodge: Dodge) -> bool:
    """The attacker has started the check, and so wins a tie."""
    character, attack = flow.character, dodge.attack
    bonus = bonus_of(character, DODGE.but(skill=dodge.skill))
    side = roll_side(flow, "attempt", bonus, DODGE.die, lambda total: total > attack.total)
    result = Attempted(ATTACK, attack, side, character.house.naturals == "decide")
    flow.note(Resisted(result))
    return not result.succeeded
