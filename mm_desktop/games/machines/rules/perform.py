"""Sends each command to its rule."""

from typing import assert_never

from mm_desktop.engine.rules import Rules
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import (
    advancement,
    afflictions,
    checks,
    commands,
    creation,
    damage,
    hits_and_checks,
    pools,
    rests,
    succumbing,
)
from mm_desktop.games.machines.rules.character import Character, validate
from mm_desktop.games.machines.rules.features import Feature, validate_features

_ALLOWED_WHEN_REMOVED = (commands.Amend, commands.SetHouseRules, commands.Override)


def perform(flow: pools.CharacterFlow, command: commands.AnyCommand) -> None:
    if flow.character.removed and not isinstance(command, _ALLOWED_WHEN_REMOVED):
        raise Refused("This character is removed from play. Only undo or an override changes that.")
    match command:
        case commands.StartingDamage(harms):
            creation.take_starting_damage(flow, harms)
        case commands.Hit(track, amount, ignore_soak):
            hits_and_checks.roll_hit(flow, track, amount, ignore_soak)
        case commands.Heal(track, amount):
            damage.add_points(flow, track, -max(0, flow.roll("healing", amount, track)))
        case commands.Refresh(tracks):
            damage.refresh(flow, tracks)
        case commands.SuccumbingRoll(track):
            succumbing.succumbing_roll(flow, track)
        case commands.Restore():
            succumbing.restore(flow)
        case commands.EndEncounter():
            rests.end_encounter(flow)
        case commands.MakeCheck(check, opponent):
            checks.declare_check(flow, check, opponent)
        case commands.FateCheck(replaces_check):
            hits_and_checks.fate_check(flow, replaces_check)
        case commands.RollExtended(extended_id):
            checks.roll_extended(flow, extended_id)
        case commands.NextTurn(succumbing_rolls):
            rests.start_turn(flow, succumbing_rolls)
        case commands.Rest():
            rests.take_rest(flow, command)
        case commands.SetPool(pool, left):
            pools.set_pool(flow, pool, left)
        case commands.UsePool(pool):
            pools.use_pool(flow, pool)
        case commands.UsePower(feature_id):
            pools.use_power(flow, feature_id)
        case commands.Recall():
            afflictions.recall(flow)
        case commands.Meet(names):
            afflictions.meet(flow, names)
        case commands.ResistRisk():
            afflictions.resist_risk(flow)
        case commands.RegainControl():
            afflictions.regain_control(flow)
        case commands.MoveKeepsake(away):
            pools.change(flow, keepsake_away=away)
        case commands.GainExperience(amount, reason):
            advancement.gain_experience(flow, amount, reason)
        case commands.Improve(ability, price):
            advancement.improve(flow, ability, price)
        case commands.Reduce(track, price):
            advancement.reduce(flow, track, price)
        case commands.Amend():
            advancement.amend(flow, command)
        case commands.SetHouseRules(house):
            pools.change(flow, house=house)
        case commands.Override(character):
            advancement.override(flow, character)
        case _:
            assert_never(command)


GAME = Rules(
    Character, commands.AnyCommand, perform, validate, creation.Choices, Feature, validate_features
)
