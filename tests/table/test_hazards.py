"""A hazard is called on the party, deals its own damage, and is one undo."""

import pytest

from mm_desktop.campaign.hazard_commands import CallHazard, CloseCall
from mm_desktop.campaign.hazards import HAZARD, on_the_spot_action
from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.engine.stakes import Stakes
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.character import Character as Animal, Immunity, Skill
from mm_desktop.games.faunae.rules.tables import CommonCheck
from mm_desktop.games.registry import game_named
from mm_desktop.play.call_results import gathered
from mm_desktop.play.requests import settle, waiting_requests
from mm_desktop.storage.hazards import Hazard
from mm_desktop.views.forms import Note, parts_in
from mm_desktop.views.open_form import OpenForm
from tests.making import hero, set_next_rolls

HYMN = Hazard("hymn", "The hymn", "focus", Stakes("fear", "2d3"), -2, notes="It is the bishop.")
ADDER = Hazard(
    "adder", "Adder", "strength", Stakes("hp", "1d4", "1"), value=30, common_check="poison"
)


def card(table):
    return {each.name: each.text for each in gathered(table.campaign)[0].results}


def call(table, hazard=HYMN, **fields):
    table.campaign.run(CallHazard(hazard, **fields))
    table.settle()


def test_results_gather_as_they_come_and_one_undo_takes_all_back(table, way):
    ilse = table.player(way, character=hero(fate=5))
    ann = table.local(character=hero(fate=0))
    before = ilse.character, ann.character
    set_next_rolls(table.workspace, 3)
    call(table)
    assert card(table) == {"Ann": "3, Passed by 1", "Ilse": "asked…"}
    assert ilse.request.why == "The hymn"
    assert ilse.prompt.options[0].price.startswith("You take 2d3 Fear on a failure. Target 4")
    set_next_rolls(table.laptops[0], 17, 1, 3)
    ilse.answer(ilse.question_id, AS_ASKED)
    table.settle()
    assert card(table)["Ilse"] == "17, Failed by 13 · deciding…"
    assert ilse.prompt.options[-1].price.startswith("You take 2d3 Fear.")
    ilse.answer(ilse.question_id, "accept")
    table.settle()
    table.restart()
    table.settle()
    assert card(table)["Ilse"] == "17, Failed by 13 · 4 Fear" and ilse.character.points.fear == 4
    (line,) = (each.text for each in table.campaign.value.log if each.text.startswith("Ilse"))
    assert line.count("Failed") == line.count("4 Fear") == line.count("The hymn") == 1
    assert ann.character == before[1]


def test_undo_and_redo_cover_the_damage_the_card_and_the_keeping(table, way):
    ilse = table.player(way, character=hero(fate=0))
    set_next_rolls(table.laptops[0], 17, 2, 3)
    call(table, keep=True)
    settle(table.campaign, waiting_requests(table.campaign))
    table.settle()
    assert ilse.character.points.fear == 5 and table.campaign.value.adventure.hazards == (HYMN,)
    table.campaign.undo()
    table.settle()
    assert not (ilse.character.points.fear or gathered(table.campaign))
    assert not table.campaign.value.adventure.hazards
    table.campaign.redo()
    table.settle()
    assert ilse.character.points.fear == 5 and card(table)["Ilse"].endswith("5 Fear")
    ilse.undo()
    table.settle()
    assert card(table) == {"Ilse": "undone by the player"}


def test_a_check_that_is_judged_again_gives_its_damage_back(table):
    ilse = table.player("network", character=hero(fate=0))
    set_next_rolls(table.laptops[0], 5, 2, 2)
    call(table)
    ilse.answer(ilse.question_id, AS_ASKED)
    assert ilse.character.points.fear == 4
    asked = ilse.last.command
    ilse.rejudge(ilse.value.chronicle[-1].id, asked.but(check=asked.check.but(modifier=0)))
    table.settle()
    assert card(table) == {"Ilse": "5, Passed by 1"} and not ilse.character.points.fear


def test_an_earlier_call_stays_in_view_while_it_waits(table):
    table.player("network")
    ann = table.local(character=hero(fate=0))
    call(table)
    call(table, HYMN.but(name="Steam", stakes=Stakes("wounds")), targets=(ann.value.id,))
    steam, hymn = gathered(table.campaign)
    assert [each.name for each in steam.results] == ["Ann"] and hymn.call.name == "The hymn"
    assert steam.call.summary == "Focus −2"
    table.campaign.run(CloseCall(steam.call.id))
    assert gathered(table.campaign) == [hymn]


def test_in_faunae_a_skill_helps_and_an_immunity_spares(table):
    def join(name, **fields):
        return table.player("network", name, Animal(**fields), game="faunae")

    immune = join("Moss", immunities=(Immunity(CommonCheck.POISON, "Adder"),))
    skilled, plain = join("Fern", skills=(Skill("s", "Herb lore", 25),)), join("Reed")
    for laptop in table.laptops:
        set_next_rolls(laptop, 10, 3)
    call(table, ADDER.but(training=" herb  LORE"))
    assert "You lose 1d4 HP on a failure, 1 on a success." in plain.prompt.options[0].price
    settle(table.campaign, waiting_requests(table.campaign))
    table.settle()
    assert [each.character.lost.hp for each in (immune, skilled, plain)] == [0, 1, 3]
    assert card(table)["Moss"].endswith("Immune") and card(table)["Reed"].endswith("· 3 HP")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (CallHazard(HYMN.but(stakes=Stakes("fear", "2d"))), "On a failure: "),
        (CallHazard(HYMN.but(stakes=Stakes("fear", success="-1"))), "less than 0"),
        (CallHazard(HYMN, ()), "Tick at least one"),
        (CallHazard(ADDER, keep=True), "this game"),
        (CallHazard(HYMN.but(training="x" * 501), keep=True), "cannot be saved"),
    ],
)
def test_a_faulty_call_changes_nothing(table, command, reason):
    table.local()
    before = table.campaign.value
    with pytest.raises(Refused, match=reason):
        table.campaign.run(command)
    assert table.campaign.value == before


def test_one_made_on_the_spot_shows_its_price_first(table):
    ann = table.local(character=hero(fate=0, points={"fear": 6}))
    presenter = game_named("machines").gm_presenter
    form = OpenForm(on_the_spot_action(presenter).form, table.campaign.state)
    form.enter({"Ability": "focus", "Modifier": "-2", "Damage to": "fear"})
    form.enter({"On a failure": " 2D3 fear"})
    notes = [part.text for part in parts_in(form.shown.body) if isinstance(part, Note)]
    assert notes[-5:-2] == ["Ann", "80%", "80%"]
    command = form.outcome("Call it").command
    assert HAZARD.summary(presenter, command.hazard) == "Focus −2; 2d3 Fear on a failure"
    set_next_rolls(table.workspace, 2)
    table.campaign.run(command)
    assert ann.value.chronicle[-1].cause == "A hazard"
    form.enter({"On a failure": "2d3 stress"})
    with pytest.raises(Refused, match="would go to Fear"):
        form.outcome("Call it")
