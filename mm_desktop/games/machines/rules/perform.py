"""Sends each command to its rule."""

from typing import assert_never

from mm_desktop.engine.rules import Rules
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import (
    advancement,
    afflictions,
    belongings,
    checks,
    commands,
    company,
    contest,
    creation,
    damage,
    hits_and_checks,
    migration,
    override,
    paper,
    parry,
    planning,
    pools,
    rests,
    succumbing,
    timed,
)
from mm_desktop.games.machines.rules.character import Character, validate
from mm_desktop.games.machines.rules.effects import ALERT
from mm_desktop.games.machines.rules.features import Feature, validate_features
from mm_desktop.games.machines.rules.tables import Pool


def perform(flow: pools.CharacterFlow, command: commands.AnyCommand) -> None:
    """Carry out any command of this game."""
    if flow.character.removed and not isinstance(command, commands.SheetEdit | commands.JoinCheck):
        raise Refused("This character is removed from play. Only undo or an override changes that.")
    match command:
        case commands.StartingDamage(harms):
            creation.take_starting_damage(flow, harms)
        case commands.Hit(track, amount, ignore_soak):
            hits_and_checks.roll_hit(flow, track, amount, ignore_soak)
        case commands.Attacked():
            parry.face_attack(flow, command)
        case commands.Heal(track, amount):
            damage.heal(flow, track, amount)
        case commands.Refresh(tracks):
            damage.refresh(flow, tracks)
        case commands.SuccumbingRoll(track):
            succumbing.succumbing_roll(flow, track)
        case commands.Restore():
            succumbing.restore(flow)
        case commands.EndEncounter():
            rests.end_encounter(flow)
        case commands.MakeCheck() | commands.RollExtended() if (
            command.asking and not flow.forecasting
        ):
            company.ask_company(flow, command, command.asking)
        case commands.JoinCheck():
            company.join(flow, command)
        case commands.Challenged():
            company.answer_challenge(flow, command)
        case commands.ShareOutcome():
            flow.note(command)
        case commands.MakeCheck(check, opponent):
            checks.declare_check(flow, check, opponent, stakes=command.stakes)
        case commands.FateCheck(replaces_check):
            hits_and_checks.fate_check(flow, replaces_check)
        case commands.RollExtended(extended_id, own_check):
            checks.roll_extended(flow, extended_id, own_check)
        case commands.ContestStep():
            contest.take_step(flow, command)
        case commands.AskFirst(ask):
            flow.character = flow.character.but(asks_first=ask)
        case commands.NextTurn(succumbing_rolls):
            rests.start_turn(flow, succumbing_rolls)
        case commands.Rest():
            rests.take_rest(flow, command)
        case commands.PlannedRest(long):
            rests.take_rest(flow, planning.plan_rest(flow.character, long))
        case commands.RefillPool(pool):
            pools.refill(flow, [pool])
        case commands.CrossOffPoint(pool):
            pools.spend(flow, pool)
        case commands.RegainPoint(pool):
            pools.regain_point(flow, pool)
        case commands.UsePool(pool):
            pools.use_pool(flow, pool)
            if pool is Pool.OBSERVATION:
                timed.start_effect(flow, ALERT)
        case commands.UsePower(feature_id):
            checks.use_power(flow, feature_id)
        case commands.Recall(ask):
            afflictions.recall(flow, ask)
        case commands.Meet(names, ask):
            afflictions.meet(flow, names, ask)
        case commands.ResistRisk(ask):
            afflictions.resist_risk(flow, ask)
        case commands.RegainControl():
            afflictions.regain_control(flow)
        case commands.MoveKeepsake(away):
            flow.character = flow.character.but(keepsake_away=away)
        case commands.GainExperience(amount, reason):
            advancement.gain_experience(flow, amount, reason)
        case commands.Improve(ability, price):
            advancement.improve(flow, ability, price)
        case commands.Reduce(track, price):
            advancement.reduce(flow, track, price)
        case commands.SetRank(rank, price):
            advancement.set_rank(flow, rank, price)
        case commands.SetAbilities(bought, fate):
            advancement.set_abilities(flow, bought, fate)
        case commands.ChangeAffinities():
            advancement.change_affinities(flow, command)
        case commands.SaveProficiency(proficiency, price):
            advancement.save_proficiency(flow, proficiency, price)
        case commands.RemoveProficiency(proficiency_id):
            advancement.remove_proficiency(flow, proficiency_id)
        case commands.AddFeature(feature, price):
            belongings.add_feature(flow, feature, price)
        case commands.EditFeature(feature, price):
            belongings.edit_feature(flow, feature, price)
        case commands.DescribeGear(feature_id, text):
            belongings.describe_gear(flow, feature_id, text)
        case commands.RemoveFeature(feature_id):
            belongings.remove_feature(flow, feature_id)
        case commands.Equip(feature_id, equipped):
            belongings.equip(flow, feature_id, equipped)
        case commands.ChangeQuantity(feature_id, by):
            belongings.change_quantity(flow, feature_id, by)
        case commands.ChangeMoney(money):
            belongings.change_money(flow, money)
        case commands.AddFavourite(favourite_id, name, check):
            belongings.add_favourite(flow, favourite_id, name, check)
        case commands.StartExtended(task):
            belongings.start_extended(flow, task)
        case commands.ForgetChecks(ids):
            belongings.forget_checks(flow, ids)
        case commands.WriteOnCard():
            belongings.write_on_card(flow, command)
        case commands.AddFeatures():
            belongings.add_features(flow, command)
        case commands.Trade(feature_id, by, money):
            belongings.trade(flow, feature_id, by, money)
        case commands.Give():
            belongings.give(flow, command)
        case commands.Receive():
            belongings.receive(flow, command)
        case commands.Carry(feature_id, place):
            belongings.carry(flow, feature_id, place)
        case commands.StartEffect(effect):
            timed.start_written_effect(flow, effect)
        case commands.EndEffect(effect_id):
            timed.end_effects(flow, lambda each: each.id == effect_id)
        case commands.CorrectExperience():
            advancement.correct_line(flow, command)
        case commands.RefundExperience(at, line):
            advancement.refund_line(flow, at, line)
        case commands.ArrangeActions(order, hidden):
            flow.character = flow.character.but(action_order=order, hidden_actions=hidden)
        case commands.SetHouseRules(house):
            flow.character = flow.character.but(house=house)
        case commands.Override():
            override.override(flow, command)
        case commands.FromPaper():
            paper.bring_back(flow, command)
        case _:
            assert_never(command)


RULES: Rules[Character, commands.AnyCommand] = Rules(
    Character,
    commands.AnyCommand,
    perform,
    validate,
    creation.Choices,
    Feature,
    validate_features,
    migration.command_from_format_1,
)
