"""Checks in which other members of the party take part, each on their own sheet.

Helpers and followers are asked first, since only their own sheets know their training, and then
the leader rolls. An opponent chooses what to oppose with, and rolls their own die. From there it
goes on as any opposed check between two characters does.
"""

from collections.abc import Sequence

from mm_desktop.engine.flow import NO
from mm_desktop.engine.passing import SOMEONE, Companion, Sent
from mm_desktop.engine.values import with_id
from mm_desktop.games.machines.rules import contest, derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import (
    Asking,
    Challenged,
    ContestSide,
    ContestStep,
    JoinCheck,
    MakeCheck,
    RollExtended,
)
from mm_desktop.games.machines.rules.events import Contested, Joined
from mm_desktop.games.machines.rules.hits_and_checks import BY_LUCK, BY_SCORE, PLAINLY
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import ABILITIES, PAIRED, Pool
from mm_desktop.games.machines.rules.targets import proficiencies_used, training_bonus

ADVANTAGE, LEND, FOLLOW, UNTRAINED = "advantage", "lend", "follow", "untrained"
_MOST_TRAININGS = 12


def ask_company(flow: CharacterFlow, command: MakeCheck | RollExtended, asking: Asking) -> None:
    """Ask the helpers and followers, or if there are none, roll and challenge the rival."""
    check = check_of(flow.character, command)
    if asking.rival and not (asking.helpers or asking.followers):
        own = ContestSide(SOMEONE.id, SOMEONE.name, check)
        contest.take_step(flow, ContestStep("roll", own, own))
        side = next(event.side for event in flow.events if isinstance(event, Contested))
        names = proficiencies_used(check, flow.character)
        flow.note(Sent(asking.rival, Challenged(theirs=side, proficiencies=names), True))
        return
    then = command.but(check=check, asking=Asking(rival=asking.rival) if asking.rival else None)
    invitation = JoinCheck(then=then, proficiencies=proficiencies_used(check, flow.character))
    for companion in dict.fromkeys((*asking.helpers, *asking.followers)):
        flow.note(Sent(companion, invitation.but(helps=companion in asking.helpers), True))


def check_of(character: Character, command: MakeCheck | RollExtended) -> Check:
    """The check that a command rolls."""
    if isinstance(command, MakeCheck):
        return command.check
    return command.check or with_id(character.extended, command.id).check.plain()


def join(flow: CharacterFlow, asked: JoinCheck) -> None:
    """A helper must be trained. Anyone may follow, and makes it easier or harder."""
    affinity = asked.then.check.affinity if asked.then.check else None
    bonus = training_bonus(flow.character, affinity, asked.proficiencies)
    if flow.character.removed:
        way = NO
    elif not asked.helps:
        way = flow.choose("following", (FOLLOW, NO), NO, bonus)
    elif bonus is None:
        way = UNTRAINED
    else:
        way = flow.choose("helping", (ADVANTAGE, LEND, NO), NO, bonus)
    flow.note(Joined(way, bonus))


def with_company(check: Check, answers: Sequence[tuple[Companion, Joined]]) -> Check:
    """The check, with all that these helpers and followers bring to it."""
    for who, answer in answers:
        if answer.way == ADVANTAGE:
            check = check.but(helpers=(*check.helpers, who), helper_advantage=True)
        elif answer.way == LEND:
            bonus = max(check.helper_bonus, answer.bonus or 0)
            check = check.but(helpers=(*check.helpers, who), helper_bonus=bonus)
        elif answer.way == UNTRAINED:
            check = check.but(untrained_helpers=(*check.untrained_helpers, who))
        elif answer.way == FOLLOW and answer.bonus is None:
            untrained = check.untrained_followers + 1
            check = check.but(followers=(*check.followers, who), untrained_followers=untrained)
        elif answer.way == FOLLOW:
            trained = check.trained_followers + 1
            check = check.but(followers=(*check.followers, who), trained_followers=trained)
    return check


def answer_challenge(flow: CharacterFlow, challenge: Challenged) -> None:
    """Choose an ability, a training and a way to roll, and then roll."""
    character = flow.character
    abilities = {str(each): Check(each) for each in ABILITIES}
    check = flow.choose_among("opposing", abilities, str(challenge.theirs.check.ability))
    check = flow.choose_among("opposing_training", _trainings(character, check), UNTRAINED)
    ways = {PLAINLY: check}
    if character.scores[PAIRED[check.ability]]:
        ways[BY_SCORE] = check.but(damage_check=True)
    if derived.pool_left(character, Pool.FATE):
        ways[BY_LUCK] = check.but(luck=True)
    own = ContestSide(SOMEONE.id, SOMEONE.name, flow.choose_among("opposing_way", ways, PLAINLY))
    contest.take_step(flow, ContestStep("roll", own, challenge.theirs))


def _trainings(character: Character, check: Check) -> dict[str, Check]:
    found = {UNTRAINED: check}
    found |= {str(each): check.but(affinity=each) for each in derived.affinities(character)}
    known = [e for e in character.proficiencies if e.trained and e.ability is check.ability]
    return found | {f"in {e.id}": check.but(proficiency=e.id) for e in known[:_MOST_TRAININGS]}
