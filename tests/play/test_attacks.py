"""Foes' attacks: the roll to hit, the defence, the damage, and what the players learn."""

import json
import re
from fractions import Fraction

import msgspec
import pytest

from mm_desktop.campaign import attacks
from mm_desktop.campaign.commands import AddFoes, EditFoe, MakeAttack, OpposedCheck, PutFoesInPlay
from mm_desktop.campaign.foe_forms import FOE
from mm_desktop.campaign.price import price_for
from mm_desktop.campaign.scene_commands import AddScene
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.commands import MakeCheck, Opponent
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.games.machines.views.check_fields import LUCK
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.play.call_results import gathered
from mm_desktop.play.campaign_library import add_files, new_campaign
from mm_desktop.play.open_campaign import DiceNeeded
from mm_desktop.play.players_view import players_view
from mm_desktop.play.requests import settle, waiting_requests
from mm_desktop.storage import campaign as stored
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.views.open_form import OpenForm
from tests.evenings import Gm
from tests.json_front_end import Player
from tests.making import document, hero, play, set_next_rolls
from tests.storage.test_migrations import FORMATS

BITE = Attack("Bite", "3")
HOUND = Foe("hound", "Hound", rating=10, attacks=(BITE,))


def fight(workspace, character, foe=HOUND, game="machines"):
    """A campaign, and its one character, whose player has their sheet open."""
    ann = workspace.library.add(document(character, "Ann", game=game))
    ann.has_window = True
    campaign = new_campaign(workspace, "Ours")
    add_files(campaign, [ann.path])
    campaign.run(AddFoes(foe))
    return campaign, ann


def attack(campaign, *dice, faces=()):
    (foe,) = campaign.value.encounter.foes
    set_next_rolls(campaign.workspace, *dice)
    return campaign.run(MakeAttack(foe.id, foe.attacks[0], tuple(campaign.names)), faces)


def test_a_miss_is_logged_and_troubles_nobody(workspace):
    campaign, ann = fight(workspace, hero(0))
    before = ann.value
    attack(campaign, 11)
    assert ann.value == before
    assert [line.text for line in campaign.value.log] == ["Hound: Bite at Ann · 11, misses"]


@pytest.mark.parametrize(("roll", "wounds"), [(2, 0), (3, 3), (20, 3)])
def test_a_parry_opposes_the_attack_and_one_undo_takes_all_back(workspace, roll, wounds):
    campaign, ann = fight(workspace, hero(0))
    before = ann.character
    attack(campaign, 7)  # A margin of 3, and the higher score.
    player = Player(ann)
    parry, take = player.prompt.options
    assert ann.request and parry.price.startswith("Stops it 10%") and "3 of 6" in take.price
    question = player.prompt.question
    set_next_rolls(workspace, roll)
    player.answer("Parry")
    if player.prompt:
        player.answer("Let it stand")
    ann.answer(question, take.value)
    campaign.catch_up()
    assert (ann.character.points.wounds, ann.character.spent.reaction) == (wounds, 1)
    assert [line.member for line in campaign.value.log] == [None, ann.value.id]
    campaign.undo()
    assert ann.character == before and all(line.undone for line in campaign.value.log)


def test_a_settled_attack_spends_nothing(workspace):
    campaign, ann = fight(workspace, hero(0))
    attack(campaign, 7)
    settle(campaign, waiting_requests(campaign))
    assert (ann.question, ann.character.points.wounds, ann.character.spent.reaction) == (None, 3, 0)


@pytest.mark.parametrize(
    ("character", "bite"),
    [
        (hero(0, spent={"reaction": 9}), BITE),
        (hero(0, stabilised=True), BITE),
        (hero(0), BITE.but(can_be_parried=False)),
    ],
)
def test_with_no_parry_to_offer_the_damage_lands_at_once(workspace, character, bite):
    campaign, ann = fight(workspace, character, HOUND.but(attacks=(bite,)))
    attack(campaign, 7)
    assert (ann.question, ann.character.points.wounds) == (None, 3)


def test_a_stabilised_target_takes_what_the_scene_has_priced(workspace):
    campaign, ann = fight(workspace, hero(0, stabilised=True))
    presenter, (member,) = game_named("machines").gm_presenter, campaign.state().members
    priced = attacks.threat(presenter, HOUND, BITE).command_for(member.character)
    expected = play(ann.character, priced.command).character
    attack(campaign, 7)
    assert ann.character == expected


def test_the_roll_to_hit_can_be_a_real_die(workspace):
    campaign, ann = fight(workspace, hero(0))
    workspace.roller.real_dice = True
    with pytest.raises(DiceNeeded):
        attack(campaign)
    assert not campaign.value.log
    attack(campaign, faces=[(4,)])
    assert ann.request.why == "Hound: Bite"


@pytest.mark.parametrize(("above", "lost"), [(0, 3), (1, 0)])
def test_a_dodge_must_beat_the_attack(workspace, above, lost):
    animal = Animal()
    campaign, ann = fight(workspace, animal, HOUND.but(rating=animal.value("agility")), "faunae")
    attack(campaign, 10)
    player = Player(ann)
    assert "50% dodge, 50% lose 3 HP" in player.prompt.options[0].price
    set_next_rolls(workspace, 10 + above)
    player.answer("Roll")
    assert ann.character.lost.hp == lost
    campaign.undo()
    assert ann.character == animal


@pytest.mark.parametrize("game", GAMES)
def test_nothing_of_a_hidden_foe_reaches_its_target(workspace, game):
    hymn = Attack("SECRET hymn", "1d7 # SECRET", rating=77)
    bishop = Foe("b", "SECRET bishop", attacks=(hymn,), traits="SECRET", hidden=True)
    is_machines = game == "machines"
    campaign, ann = fight(workspace, hero(0) if is_machines else Animal(), bishop, game)
    attack(campaign, *([9, 2] if is_machines else [9, 9, 2]))
    (order,) = campaign.value.carried_out
    assert (order.command["amount"], order.cause, order.request) == ("2", "something unseen", None)
    assert set(order.command) <= {"do", "track", "counter", "amount", "ignore_soak"}
    seen = msgspec.json.encode([order, ann.value]).decode() + repr(players_view(campaign))
    assert "SECRET" not in seen and not re.search(r"\b1d7\b", seen)
    assert "SECRET hymn" in campaign.value.log[0].text


def test_the_price_counts_the_chance_to_hit(workspace):
    maul = Attack("Maul", "1d2+5", rating=5)  # Only a 7 overflows the track.
    campaign, _ = fight(workspace, hero(0))
    presenter, (member,) = game_named("machines").gm_presenter, campaign.state().members
    price = price_for(presenter, member, attacks.threat(presenter, HOUND, maul).command_for)
    chances = {risk.name: risk.least for risk in price.risks}
    assert (chances["Is hit"], chances["Succumbs"]) == (Fraction(1, 4), Fraction(1, 8))


def test_a_scenes_foes_come_into_play_once(workspace):
    campaign, presenter = new_campaign(workspace, "Ours"), game_named("machines").gm_presenter
    campaign.record(campaign.value.but(adventure=campaign.value.adventure.but(foes=(HOUND,))))
    put = FOE.play(presenter, HOUND, 3, campaign.state())[0]
    campaign.run(put.command)
    with pytest.raises(Refused, match="in play already"):
        campaign.run(put.command)
    row, more, *_ = FOE.play(presenter, HOUND, 3, campaign.state())
    assert (row.label, row.enabled) == ("In play", False)
    campaign.run(more.command)
    assert list(campaign.state().names.values()) == [f"Hound {n}" for n in range(1, 7)]


def test_the_librarys_foe_changes_only_when_asked_and_keeps_its_id(workspace):
    campaign = new_campaign(workspace, "Ours")
    campaign.run(AddFoes(HOUND, 2, keep=True))
    (kind,) = campaign.value.adventure.foes
    campaign.run(AddFoes(Foe("x", "hound"), keep=True))
    assert campaign.value.adventure.foes == (kind,)
    campaign.run(EditFoe(campaign.value.encounter.foes[0].but(soak=2), damage=1, keep=True))
    assert campaign.value.adventure.foes == (kind.but(soak=2),)
    with pytest.raises(Refused, match="no longer in the library"):
        campaign.run(PutFoesInPlay("gone"))


def test_the_form_grows_a_row_for_each_attack(workspace):
    gm = Gm(workspace, workspace.library.add(document(hero(0))))
    gm.act("Add foes")
    gm.fill({"Name": "Bishop", "Attack 1: name": "Crook", "Attack 2: name": "Hymn"})
    gm.fill({"Attack 2: damage": "2D3 fear", "Attack 2: score": 12})
    with pytest.raises(Refused, match="says “Fear”, but it would go to Wounds"):
        gm.press("Add")
    gm.fill({"Attack 2: track": "Fear"})
    with pytest.raises(Refused, match="Crook: type its damage"):
        gm.press("Add")
    gm.fill({"Attack 1: name": ""})
    gm.press("Add")
    (foe,) = gm.campaign.value.encounter.foes
    assert foe.attacks == (Attack("Hymn", "2d3 # fear", "fear", 12, can_be_parried=False),)


def test_the_damage_of_a_foe_of_format_1_becomes_its_attack():
    data = json.loads((FORMATS / "1-machines.mmcampaign").read_bytes())
    data["bestiary"] = [{"id": "a", "name": "Imp", "attack": "2d3"}, {"id": "b", "name": "Rat"}]
    data["encounter"]["foes"] = [{"id": "c", "name": "Imp", "attack": "4"}]
    opened = stored.decode(json.dumps(data).encode())
    found = [foe.attacks for foe in (*opened.adventure.foes, *opened.encounter.foes)]
    assert found == [(Attack("Attack", "2d3"),), (), (Attack("Attack", "4"),)]


def on_the_card(campaign):
    campaign.catch_up()
    ((result,),) = (each.results for each in gathered(campaign))
    return result.text


def test_a_card_gathers_the_roll_the_parry_and_the_damage(workspace):
    campaign, ann = fight(workspace, hero(0))
    assert not attack(campaign, 11).message and on_the_card(campaign) == "11, misses"
    attack(campaign, 7)
    assert on_the_card(campaign) == "7, on target · asked…"
    set_next_rolls(workspace, 19)
    Player(ann).answer("Parry")
    assert on_the_card(campaign) == "7, on target · 19, The parry fails · 3 Wounds"
    assert campaign.value.log[-1].text.count("19,") == 1


def test_a_card_gathers_a_dodge(workspace):
    campaign, ann = fight(workspace, Animal(), game="faunae")
    attack(campaign, 19)
    set_next_rolls(workspace, 2)
    Player(ann).answer("Roll")
    assert on_the_card(campaign).endswith("The dodge fails · 3 HP")


def test_a_parry_can_trust_to_luck(workspace):
    campaign, ann = fight(workspace, hero(fate=15))
    attack(campaign, 7)
    define = ann.presenter.request_form(ann.character, ann.waiting.command)
    form = OpenForm(define, lambda: ann.character)
    form.enter({LUCK: True})
    set_next_rolls(workspace, 9)  # It would fail against Reaction.
    ann.take_up(ann.question_id, form.outcome("Parry").command)
    spent = ann.character.spent
    assert (ann.character.points.wounds, spent.fate, spent.reaction) == (0, 1, 1)


@pytest.mark.parametrize("secret", [False, True])
def test_an_opposed_check_against_a_foe_is_one_line(workspace, secret):
    campaign, ann = fight(workspace, hero(0))
    ann.has_window, (foe,) = False, campaign.value.encounter.foes
    check = MakeCheck(Check(Ability.PHYSIQUE), Opponent(10, 10))
    set_next_rolls(workspace, 2, 19)
    campaign.run(OpposedCheck(ann.value.id, foe.id, {ann.value.id: check}, secret))
    (line,) = campaign.value.log
    assert "(against Hound) · 2, Won" in line.text and line.text.count("Won") == 1
    assert line.public != secret


def test_each_scene_puts_its_own_foes_in_play(workspace):
    campaign, presenter = new_campaign(workspace, "Ours"), game_named("machines").gm_presenter
    campaign.record(campaign.value.but(adventure=campaign.value.adventure.but(foes=(HOUND,))))
    for scene in ("yard", "hall"):
        campaign.run(AddScene(scene, scene))
        campaign.record(campaign.value.but(current_scene=scene))
        campaign.run(FOE.play(presenter, HOUND, 2, campaign.state())[0].command)
        assert FOE.play(presenter, HOUND, 2, campaign.state())[0].label == "In play"
    assert len(campaign.value.encounter.foes) == 4
