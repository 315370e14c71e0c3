"""Sends each command to its rule."""

from typing import assert_never

from mm_desktop.rules.game import Rules
from mm_desktop.rules.machines import (
    action,
    advancement,
    afflictions,
    checks,
    creation,
    damage,
    pools,
    rests,
    succumbing,
)
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Character, validate
from mm_desktop.rules.machines.features import Feature, validate_features
from mm_desktop.rules.values import Refused

_ALLOWED_WHEN_REMOVED = (do.Amend, do.SetHouseRules, do.Override)


def perform(play: pools.Play, command: do.AnyCommand) -> None:
    if play.character.removed and not isinstance(command, _ALLOWED_WHEN_REMOVED):
        raise Refused("This character is removed from play. Only undo or an override changes that.")
    match command:
        case do.StartingDamage(harms):
            creation.take_starting_damage(play, harms)
        case do.Hit(track, amount, ignore_soak):
            action.roll_hit(play, track, amount, ignore_soak)
        case do.Heal(track, amount):
            damage.add_points(play, track, -max(0, play.roll("healing", amount, track)))
        case do.Refresh(tracks):
            damage.refresh(play, tracks)
        case do.SuccumbingRoll(track):
            succumbing.succumbing_roll(play, track)
        case do.Restore():
            succumbing.restore(play)
        case do.EndEncounter():
            rests.end_encounter(play)
        case do.MakeCheck(check, opponent):
            checks.declare_check(play, check, opponent)
        case do.FateCheck(replaces_check):
            action.fate_check(play, replaces_check)
        case do.RollExtended(extended_id):
            checks.roll_extended(play, extended_id)
        case do.NextTurn(succumbing_rolls):
            rests.start_turn(play, succumbing_rolls)
        case do.Rest():
            rests.take_rest(play, command)
        case do.SetPool(pool, left):
            pools.set_pool(play, pool, left)
        case do.UsePool(pool):
            pools.use_pool(play, pool)
        case do.UsePower(feature_id):
            pools.use_power(play, feature_id)
        case do.Recall():
            afflictions.recall(play)
        case do.Meet(names):
            afflictions.meet(play, names)
        case do.ResistRisk():
            afflictions.resist_risk(play)
        case do.RegainControl():
            afflictions.regain_control(play)
        case do.MoveKeepsake(away):
            pools.change(play, keepsake_away=away)
        case do.GainExperience(amount, reason):
            advancement.gain_experience(play, amount, reason)
        case do.Improve(ability, price):
            advancement.improve(play, ability, price)
        case do.Reduce(track, price):
            advancement.reduce(play, track, price)
        case do.Amend():
            advancement.amend(play, command)
        case do.SetHouseRules(house):
            pools.change(play, house=house)
        case do.Override(character):
            advancement.override(play, character)
        case _:
            assert_never(command)


GAME = Rules(
    Character, do.AnyCommand, perform, validate, creation.Choices, Feature, validate_features
)
