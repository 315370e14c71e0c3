"""A short name for each command: for undo, the chronicle and the GM's orders."""

from typing import assert_never

from mm_desktop.presentation.dice import written
from mm_desktop.presentation.machines.names import POOL_USES, affliction_name
from mm_desktop.presentation.words import listed, named, signed
from mm_desktop.rules.dice import parse
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Character, Check, Extended
from mm_desktop.rules.machines.derived import pool_left
from mm_desktop.rules.machines.events import Checked
from mm_desktop.rules.machines.tables import (
    DIFFICULTY_MODIFIER,
    PAIRED,
    SEVERE,
    Affliction,
    Difficulty,
    Pool,
)

_SMALL_USES = (Pool.PHYSIQUE, Pool.REACTION, Pool.OBSERVATION, Pool.INFLUENCE)


def difficulty_name(difficulty: Difficulty) -> str:
    return f"{named(difficulty)} {signed(DIFFICULTY_MODIFIER[difficulty])}"


def check_name(character: Character, check: Check) -> str:
    """`Weapon (Physique)`."""
    score = (
        f"{PAIRED[check.ability].title()} score" if check.damage_check else check.ability.title()
    )
    skills = [each.name for each in character.features if each.id == check.weapon]
    skills += [each.name for each in character.proficiencies if each.id == check.proficiency]
    skills += [check.affinity.title()] if check.affinity else []
    return f"{skills[0]} ({score})" if skills else score


def checked_name(character: Character, checked: Checked) -> str:
    if checked.check is None:
        return "Fate check"
    if checked.demanded_by:
        name = affliction_name(character, *checked.demanded_by)
        return f"{name} ({checked.check.ability.title()})"
    return check_name(character, checked.check)


def standing_of(task: Extended) -> str:
    totals = (
        f"success {task.successes} of {task.successes_needed}, "
        f"failure {task.failures} of {task.failures_allowed}"
    )
    if task.time_limit:
        totals += f", roll {task.rolls} of {task.time_limit}"
    if task.over:
        out_of_time = task.failures < task.failures_allowed
        return (
            f"{'passed' if task.passed else 'out of time' if out_of_time else 'failed'}: {totals}"
        )
    return totals


def label(character: Character, command: do.AnyCommand) -> str:
    match command:
        case do.StartingDamage():
            return "Starting damage"
        case do.Hit(track, amount):
            return f"Hit: {written(parse(amount))} {track.title()}"
        case do.Heal(track, amount):
            return f"Healing: {written(parse(amount))} {track.title()}"
        case do.Refresh(tracks):
            return f"Refresh: {listed(track.title() for track in tracks)}"
        case do.SuccumbingRoll(track):
            return f"Succumbing roll: {track.title()}"
        case do.Restore():
            return "Restored"
        case do.EndEncounter():
            return "End of the encounter"
        case do.MakeCheck(check, opponent):
            followers = check.trained_followers + check.untrained_followers
            ways = ["opposed"] * bool(opponent) + [f"leading {followers}"] * bool(followers)
            ways += ["helped"] * bool(check.helper_advantage or check.helper_bonus)
            return ", ".join((f"{check_name(character, check)} check", *ways))
        case do.FateCheck():
            return "Fate check"
        case do.RollExtended(task_id):
            names = (task.name for task in character.extended if task.id == task_id)
            return f"Extended check: {next(names, '')}"
        case do.NextTurn():
            return "Next turn"
        case do.Rest(long):
            return "Long rest" if long else "Short rest"
        case do.SetPool(pool, left):
            spent = left is not None and left < pool_left(character, pool)
            return f"{'Spent' if spent else 'Refilled'}: {pool.title()} points"
        case do.UsePool(pool):
            return f"Spent: {pool.title()} point" + f" for {POOL_USES[pool]}" * (
                pool in _SMALL_USES
            )
        case do.UsePower(feature_id):
            return f"Used: {character.feature(feature_id).name}"
        case do.Recall():
            return "Trying to recall"
        case do.Meet(names):
            return f"Meeting: {listed(names)}"
        case do.ResistRisk():
            return f"Resisting: {affliction_name(character, Affliction.DEPERSONALISATION, SEVERE)}"
        case do.RegainControl():
            return "Back in control"
        case do.MoveKeepsake(away):
            return "Keepsake away" if away else "Keepsake near"
        case do.GainExperience(amount, reason):
            return f"Experience: {signed(amount)}" + (f", {reason}" if reason else "")
        case do.Improve(ability):
            return f"Raised: {ability.title()}"
        case do.Reduce(track):
            return f"Lowered: {track.title()}"
        case do.Amend(what):
            return what
        case do.SetHouseRules():
            return "House rules"
        case do.Override():
            return "Override"
        case _:
            assert_never(command)
