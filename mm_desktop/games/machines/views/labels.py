"""A short name for each command: for undo, the chronicle and the GM's orders."""

from collections.abc import Sequence
from typing import assert_never

from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import with_id
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check, Extended
from mm_desktop.games.machines.rules.events import Checked
from mm_desktop.games.machines.rules.tables import (
    DIFFICULTY_MODIFIER,
    PAIRED,
    SEVERE,
    Affliction,
    Difficulty,
    Pool,
)
from mm_desktop.games.machines.rules.uses import USES
from mm_desktop.games.machines.views.names import POOL_USES, affliction_name
from mm_desktop.views.dice import written
from mm_desktop.views.effects import ending_label
from mm_desktop.views.english import listed, named, numeral, signed
from mm_desktop.views.gear import (
    carry_label,
    dropping_label,
    gaining_label,
    money_label,
    trade_label,
)
from mm_desktop.views.passing import giving_label, receiving_label

# The pools whose points are spent by themselves, not as part of a rest, a power or a reroll.
SMALL_USES = (Pool.PHYSIQUE, Pool.REACTION, Pool.OBSERVATION, Pool.INFLUENCE)


def difficulty_name(difficulty: Difficulty) -> str:
    return f"{named(difficulty)} {signed(DIFFICULTY_MODIFIER[difficulty])}"


def check_name(character: Character, check: Check) -> str:
    """A check's training and ability, such as `Weapon (Physique)`."""
    score = (
        f"{PAIRED[check.ability].title()} score" if check.damage_check else check.ability.title()
    )
    if check.luck:
        score = "by luck"
    skills = [each.name for each in character.features if each.id == check.weapon]
    skills += [USES[check.use].name] if check.use in USES else []
    skills += [each.name for each in character.proficiencies if each.id == check.proficiency]
    skills += [check.affinity.title()] if check.affinity else []
    if skills:
        return f"{skills[0]} ({score})"
    return f"{check.ability.title()} (by luck)" if check.luck else score


def others_check_name(check: Check | None, proficiencies: Sequence[str]) -> str:
    """The name of another character's check, whose sheet is not at hand."""
    if check is None:
        return "A check"
    skills = [*proficiencies, check.affinity.title()] if check.affinity else proficiencies
    return f"{skills[0]} ({check.ability.title()})" if skills else check.ability.title()


def _asking_label(name: str, asking: commands.Asking) -> str:
    if asked := [each.name for each in (*asking.helpers, *asking.followers)]:
        return f"Asked {listed(asked)} to take part: {name}"
    return f"Opposing {asking.rival.name}: {name}" if asking.rival else name


def _shared_label(shared: commands.ShareOutcome) -> str:
    verdict = {1: "passed", 0: "a tie", -1: "failed"}[shared.verdict]
    return (
        f"{'Helped' if shared.helped else 'Followed'} {shared.sender.name}: "
        f"{shared.ability.title()} check, {verdict} "
        f"(rolled {shared.roll}, target {numeral(shared.target)})"
    )


def checked_name(character: Character, checked: Checked) -> str:
    """The name of a check that has been rolled, which may be Fate's or an affliction's."""
    if checked.check is None:
        return "Fate check"
    if checked.demanded_by:
        name = affliction_name(character, *checked.demanded_by)
        return f"{name} ({checked.check.ability.title()})"
    return check_name(character, checked.check)


def progress_of(task: Extended) -> str:
    """How far an extended check has come, and its result if it is over."""
    totals = (
        f"success {task.successes} of {task.successes_needed}, "
        f"failure {task.failures} of {task.failures_allowed}"
    )
    if task.time_limit:
        totals += f", roll {task.rolls} of {task.time_limit}"
    if task.passed:
        return f"passed: {totals}"
    if task.failures >= task.failures_allowed:
        return f"failed: {totals}"
    return f"out of time: {totals}" if task.over else totals


def _check_label(character: Character, check: Check, opposed: bool) -> str:
    parts = [f"{check_name(character, check)} check"]
    if opposed:
        parts.append("opposed")
    if followers := check.trained_followers + check.untrained_followers:
        parts.append(f"leading {followers}")
    if check.helper_advantage or check.helper_bonus:
        parts.append("helped")
    return ", ".join(parts)


def label(character: Character, command: commands.AnyCommand) -> str:
    """A command's short name. `character` is as they were before it."""
    match command:
        case commands.StartingDamage():
            return "Starting damage"
        case commands.Hit(track, amount):
            return f"Damage: {written(parse(amount))} {track.title()}"
        case commands.Attacked():
            return "Facing an attack"
        case commands.Heal(track, amount):
            return f"Healing: {written(parse(amount))} {track.title()}"
        case commands.Refresh(tracks):
            return f"Refresh: {listed(track.title() for track in tracks)}"
        case commands.SuccumbingRoll(track):
            return f"Succumbing roll: {track.title()}"
        case commands.Restore():
            return "Restored"
        case commands.EndEncounter():
            return "End of the encounter"
        case commands.MakeCheck(check) if command.asking:
            return _asking_label(check_name(character, check), command.asking)
        case commands.RollExtended(task_id) if command.asking:
            return _asking_label(with_id(character.extended, task_id).name, command.asking)
        case commands.JoinCheck():
            what = others_check_name(command.then.check, command.proficiencies)
            return f"Asked to {'help' if command.helps else 'follow'} {command.sender.name}: {what}"
        case commands.Challenged():
            return f"Opposed by {command.sender.name}"
        case commands.ShareOutcome():
            return _shared_label(command)
        case commands.MakeCheck(check, opponent):
            return _check_label(character, check, opposed=opponent is not None)
        case commands.ContestStep(stage, own, other):
            verb = {"roll": "Opposing", "answer": "Answering", "finish": "Against"}[stage]
            return f"{verb} {other.name}: {check_name(character, own.check)}"
        case commands.AskFirst(ask):
            return "Asked before afflictions’ checks" if ask else "Afflictions’ checks roll plainly"
        case commands.FateCheck():
            return "Fate check"
        case commands.RollExtended(task_id):
            names = (task.name for task in character.extended if task.id == task_id)
            return f"Extended check: {next(names, '')}"
        case commands.NextTurn():
            return "Next turn"
        case commands.Rest(long) | commands.PlannedRest(long):
            return "Long rest" if long else "Short rest"
        case commands.RefillPool(pool):
            return f"Refilled: {pool.title()} points"
        case commands.RegainPoint(pool):
            return f"Got back: {pool.title()} point"
        case commands.UsePool(pool) if pool in SMALL_USES:
            return f"Spent: {pool.title()} point for {POOL_USES[pool]}"
        case commands.CrossOffPoint(pool):
            return f"Crossed off: {pool.title()} point"
        case commands.UsePool(pool):
            return f"Spent: {pool.title()} point"
        case commands.UsePower(feature_id):
            return f"Used: {character.feature(feature_id).name}"
        case commands.Recall():
            return "Trying to recall"
        case commands.Meet(names):
            return f"Meeting: {listed(names)}"
        case commands.ResistRisk():
            return f"Resisting: {affliction_name(character, Affliction.DEPERSONALISATION, SEVERE)}"
        case commands.RegainControl():
            return "Back in control"
        case commands.MoveKeepsake(away):
            return "Keepsake away" if away else "Keepsake near"
        case commands.GainExperience(amount, reason):
            return f"Experience: {signed(amount)}" + (f", {reason}" if reason else "")
        case commands.Improve(ability):
            return f"Raised: {ability.title()}"
        case commands.Reduce(track):
            return f"Lowered: {track.title()}"
        case commands.SetRank(rank):
            return f"Rank {rank}"
        case commands.SetAbilities():
            return "Changed abilities or Fate"
        case commands.ChangeAffinities():
            return "Changed affinities"
        case commands.SaveProficiency(proficiency):
            return f"Proficiency: {proficiency.name}"
        case commands.RemoveProficiency(proficiency_id):
            return f"Removed: {with_id(character.proficiencies, proficiency_id).name}"
        case commands.AddFeature(feature):
            return gaining_label([feature])
        case commands.EditFeature(feature):
            return f"Edited: {feature.name}"
        case commands.DescribeGear(feature_id):
            return f"Identified: {character.feature(feature_id).name}"
        case commands.RemoveFeature(feature_id):
            feature = character.feature(feature_id)
            is_gear = feature in character.gear
            return dropping_label(feature) if is_gear else f"Removed: {feature.name}"
        case commands.Equip(feature_id, equipped):
            name = character.feature(feature_id).name
            return f"Equipped: {name}" if equipped else f"Put away: {name}"
        case commands.ChangeQuantity(feature_id, by):
            return f"{character.feature(feature_id).name}: {signed(by)}"
        case commands.ChangeMoney(money, reason):
            return money_label(money, reason)
        case commands.AddFavourite(_, name):
            return f"New favourite: {name}"
        case commands.StartExtended(task):
            return f"Began: {task.name}"
        case commands.ForgetChecks():
            return "Tidied saved checks"
        case commands.WriteOnCard():
            return "Wrote on an affliction card"
        case commands.AddFeatures():
            return gaining_label(command.features, command.money)
        case commands.Trade(feature_id, by, money):
            return trade_label(character.feature(feature_id), by, money)
        case commands.Give():
            return giving_label(command, character.features)
        case commands.Receive():
            return receiving_label(command, command.gear)
        case commands.Carry(feature_id, place):
            return carry_label(character.feature(feature_id), place)
        case commands.StartEffect(effect):
            return f"Effect: {effect.name}"
        case commands.EndEffect(effect_id):
            return ending_label(character.effects, effect_id)
        case commands.CorrectExperience():
            return "Corrected the ledger"
        case commands.RefundExperience():
            return f"Struck from the ledger: {command.line.reason or signed(command.line.amount)}"
        case commands.ArrangeActions():
            return "Arranged the actions"
        case commands.SetHouseRules():
            return "House rules"
        case commands.Override():
            return "Override"
        case commands.FromPaper():
            return "Update from paper"
        case _:
            assert_never(command)


def is_extended(command: commands.AnyCommand) -> bool:
    """Whether a command is a roll of an extended check: the character's own, or the party's."""
    if isinstance(command, commands.MakeCheck):
        return command.for_party
    return isinstance(command, commands.RollExtended)
