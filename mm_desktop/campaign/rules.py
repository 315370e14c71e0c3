"""What each of the GM's commands does."""

from typing import assert_never

from mm_desktop.campaign import (
    attacks,
    calls,
    commands,
    encounter,
    fight_commands,
    foe_effects,
    foes,
    handout_commands,
    handout_rules,
    hazard_rules,
    highlights,
    initiative,
    party_check,
    player_damage,
    rolls,
    scene_commands,
    scene_rules,
)
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.hazard_commands import CallHazard, CloseCall
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused, require_name
from mm_desktop.storage.campaign import Encounter, House
from mm_desktop.storage.orders import as_data
from mm_desktop.storage.packs import MAX_SHARED


def perform(change: CampaignChange[C, K], command: commands.CampaignCommand[K]) -> None:
    campaign, fight = change.campaign, change.encounter
    match command:
        case commands.Rename(name):
            change.label, change.campaign = "rename", campaign.but(name=require_name(name))
        case _ if isinstance(command, scene_commands.SceneCommand):
            scene_rules.perform(change, command)
        case _ if isinstance(command, handout_commands.HandoutCommand):
            handout_rules.perform(change, command)
        case commands.ShowPlayers(shown):
            change.label, change.campaign = "what players see", campaign.but(shown=shown)
        case commands.WatchFolder(folder):
            change.label, change.campaign = "choosing the folder", campaign.but(folder=folder)
        case commands.AddToParty(characters):
            _add_to_party(change, characters)
        case commands.RemoveFromParty(ids):
            _remove_from_party(change, ids)
        case commands.BringBackRemoved():
            change.label, change.campaign = "bringing characters back", campaign.but(left_out=())
        case commands.AddFoes():
            foes.add(change, command)
        case commands.EditFoe():
            foes.edit(change, command)
        case commands.HideFoe(foe_id, hidden):
            foe = change.state.foe(foe_id).but(hidden=hidden)
            label = "hiding a foe" if hidden else "revealing a foe"
            change.set_encounter(label, encounter.with_foe(fight, foe))
        case commands.DropOutFoe(foe_id, out):
            foe = change.state.foe(foe_id).but(out=out)
            label = "dropping a foe out" if out else "bringing a foe back"
            change.set_encounter(label, encounter.with_foe(fight, foe))
        case commands.RemoveFoe(foe_id):
            change.set_encounter("removing a foe", encounter.without_foe(fight, foe_id))
        case commands.PutFoesInPlay():
            foes.put_in_play(change, command)
        case commands.ShowFoe(foe_id):
            foes.show(change, foe_id)
        case commands.MakeAttack():
            attacks.make_attack(change, command)
        case commands.SetInitiative(numbers):
            _set_initiative(change, numbers)
        case commands.MoveInOrder(moved_id, to):
            _move_in_order(change, moved_id, to)
        case commands.NextTurn():
            _next_turn(change)
        case commands.EndEncounter():
            _end_encounter(change)
        case commands.DismissCue(entry):
            change.label = "dismissing a cue"
            change.mark_handled(entry)
        case fight_commands.ApplyDamage():
            player_damage.apply_damage(change, command)
        case fight_commands.CorrectDamage():
            player_damage.correct_damage(change, command)
        case fight_commands.RollInitiative(rule):
            initiative.roll_initiative(change, rule)
        case fight_commands.StartFoeEffect():
            foe_effects.start_effect(change, command)
        case fight_commands.EndFoeEffect():
            foe_effects.end_effect(change, command)
        case fight_commands.StartPartyCheck(task, checks):
            party_check.start(change, task, checks)
        case fight_commands.CallRound():
            party_check.call_round(change, command.checks)
        case fight_commands.ClosePartyCheck():
            party_check.close(change)
        case commands.LogDice():
            rolls.log_dice(change, command)
        case commands.GiveOrders(label, orders, cause):
            rolls.require_targets(orders)
            change.label, change.orders, change.cause = label, orders, cause
        case commands.SetHouseRules(order):
            change.label = "the house rules"
            change.orders = {each.id: order for each in change.state.members}
            change.campaign = campaign.but(house=House(as_data(order), tuple(change.orders)))
        case commands.SharePacks(ids):
            if len(ids) > MAX_SHARED:
                raise Refused(f"A campaign can share at most {MAX_SHARED} packs.")
            change.label, change.campaign = "sharing packs", campaign.but(packs=ids)
        case commands.AskPlayers(label, orders, why):
            rolls.ask_players(change, label, orders, why)
            calls.gather_answers(change)
        case CallHazard() | CloseCall():
            hazard_rules.perform(change, command)
        case commands.RollInSecret(checks):
            rolls.roll_in_secret(change, checks)
        case commands.RollForFoe(foe_id):
            rolls.roll_for_foe(change, change.state.foe(foe_id))
        case commands.OpposedCheck():
            rolls.oppose(change, command)
        case commands.Strike():
            rolls.strike(change, command)
        case _:
            assert_never(command)
    initiative.place_new_foes(change)
    player_damage.note_foes_arriving(change)
    highlights.note(change)


def _add_to_party(change: CampaignChange[C, K], characters: dict[str, str]) -> None:
    was, change.label = change.campaign, "adding to the party"
    change.campaign = was.but(
        files=tuple(dict.fromkeys((*was.files, *characters))),
        left_out=tuple(each for each in was.left_out if each not in characters.values()),
    )


def _remove_from_party(change: CampaignChange[C, K], ids: tuple[str, ...]) -> None:
    if not ids:
        raise Refused("Select characters on the board first.")
    was, change.label = change.campaign, "removing from the party"
    paths = {change.state.member(each).path for each in ids}
    change.campaign = was.but(
        files=tuple(file for file in was.files if file not in paths),
        left_out=tuple(dict.fromkeys((*was.left_out, *ids))),
    )


def _set_initiative(change: CampaignChange[C, K], numbers: dict[str, int | None]) -> None:
    order = encounter.by_initiative(
        place.but(initiative=numbers.get(place.id, place.initiative))
        for place in encounter.turn_order(change.encounter, change.state.names)
    )
    change.set_encounter("the turn order", change.encounter.but(order=order))


def _move_in_order(change: CampaignChange[C, K], moved_id: str, to: int) -> None:
    order = encounter.turn_order(change.encounter, change.state.names)
    moved = [place for place in order if place.id == moved_id]
    others = [place for place in order if place.id != moved_id]
    to = max(0, to)
    order = [*others[:to], *moved, *others[to:]]
    change.set_encounter("the turn order", change.encounter.but(order=tuple(order)))


def _next_turn(change: CampaignChange[C, K]) -> None:
    ids = [each.id for each in change.state.members]
    removed = {each.id for each in change.state.members if each.removed}
    change.set_encounter("next turn", encounter.next_turn(change.encounter, ids, removed))
    foe_effects.count_off_turn(change)
    command, turn = change.game.gm_presenter.start_turn, change.encounter.turn
    if command and turn and turn in ids:
        change.orders = {turn: command}


def _end_encounter(change: CampaignChange[C, K]) -> None:
    was = change.encounter
    order = tuple(place for place in was.order if not encounter.foe_of(was, place.id))
    if any(place.initiative is not None for place in was.order):
        order = ()  # Initiative is for one fight. An order that was only dragged is kept.
    change.set_encounter("ending the encounter", Encounter(order=order))
    if command := change.game.gm_presenter.end_encounter:
        change.orders = {each.id: command for each in change.state.in_play}
    change.log.append(NewLogLine("The encounter ends.", public=True))
