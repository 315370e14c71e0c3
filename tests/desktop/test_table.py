"""What comes from the other side of the table, at the real windows."""

from functools import partial

import pytest

from mm_desktop.campaign.commands import AddFoes, DismissCue, GiveOrders
from mm_desktop.desktop.sheet import table_menu
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, OwnWords
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.games.machines.views.feature_forms import edit_form
from mm_desktop.pdf import export
from mm_desktop.play.campaign_library import new_campaign, watch_folder
from mm_desktop.storage.foes import Foe
from mm_desktop.views.actions import Action
from tests.making import document, hero, set_next_rolls, workspace_at

BIG_HIT = commands.Hit(Track.FEAR, "7")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "table").mkdir()
    return tmp_path / "table"


@pytest.fixture
def order(user, folder, tmp_path):
    """Shares the open character, and sends them a command from another laptop."""
    campaign = new_campaign(workspace_at(tmp_path / "gm"), "Ashfall")

    def send(command):
        table_menu.share(user.window.sheet.controller, folder)
        watch_folder(campaign, folder)
        campaign.run(GiveOrders("the order", dict.fromkeys(campaign.names, command)))
        user.app.sync()
        user.pause()

    return send


@pytest.mark.parametrize("command", [BIG_HIT, commands.MakeCheck(Check(Ability.FOCUS))])
def test_typing_goes_on_while_the_gms_question_waits_in_view(user, workspace, order, command):
    opened = user.open(document())
    set_next_rolls(workspace, 7)
    field = user.window.sheet.dice.any_dice.field
    field.setFocus()
    user.type("2d6 ")
    order(command)
    user.type("for the rope")
    assert field.text() == "2d6 for the rope" and not user.dialog
    assert opened.question and not opened.value.pending.answers[1:]
    assert ("A question waits" if command is BIG_HIT else "Failed") in user.reads()


def test_the_gms_question_does_not_replace_a_receipt_that_is_being_read(user, order):
    opened = user.open(document())
    user.window.sheet.controller.run(commands.Hit(Track.WOUNDS, "7"))
    user.click("Roll the rest")
    order(BIG_HIT)
    assert opened.question and not user.dialog and "A question waits" in user.reads()


def test_own_words_go_to_the_folder_only_when_ticked(user, folder):
    user.open(document(hero(words=OwnWords(persona="Mara"))))
    table_menu.share(user.window.sheet.controller, folder)
    (copy,) = folder.iterdir()
    for is_there in (False, True, False):
        user.app.sync()
        assert (b"Mara" in copy.read_bytes()) == is_there
        user.menu("Put my own words")


def test_the_gm_sees_what_the_players_will_read(user, workspace):
    ann = workspace.library.add(document(name="Ann"))
    user.start(ann.path, gm=True).campaign.run(AddFoes(Foe("b", "Drowned Bishop", hidden=True)))
    user.window.page.hit()
    user.fill("Amount", "1")
    user.fill("Cause", "the Bishop’s hymn")
    assert "“the Bishop’s hymn”" in user.reads()
    user.pick("Hidden foe", "Drowned Bishop")
    assert "“something unseen”" in user.reads()
    user.click("Ann")
    user.click("Deal it")
    assert ann.value.chronicle[-1].cause == "something unseen"


@pytest.mark.parametrize("spent", [0, 2])
def test_gear_keeps_its_description_until_it_is_identified(user, spent):
    ring = Feature("r", Kind.GEAR, "Ring", "It whispers", knowledge_needed=2, knowledge_spent=spent)
    opened = user.open(document(hero(features=(ring,))))
    tabs, seen = user.window.sheet.tabs, ""
    for at in range(len(tabs.titles)):
        tabs.show_page(at)
        seen += user.reads()
    assert ("It whispers" in seen) == bool(spent)
    user.window.sheet.controller.perform(Action("Edit", form=partial(edit_form, "r")))
    assert ("hidden until it is identified" in user.reads()) != bool(spent)
    user.fill("Name", "Odd ring")
    user.click("Save")
    assert opened.character.features == (ring.but(name="Odd ring"),)


def test_a_dismissed_cue_is_not_printed(user, workspace, monkeypatch):
    entry = document().chronicle[0].but(figures={"aura": 2})
    ann = workspace.library.add(document(hero(causes=(Track.CORRUPTION,)), chronicle=(entry,)))
    gm, printed, compose = user.start(ann.path, gm=True), [], export.compose_party
    monkeypatch.setattr(
        export, "compose_party", lambda *given: printed.append(given[-1]) or compose(*given)
    )
    for is_printed in (True, False):
        user.menu("Party PDF")
        assert any("lashes out" in cue.title for cue in printed[-1]) == is_printed
        user.dialog.reject()
        gm.campaign.run(DismissCue(entry.id))


def test_the_gm_plays_an_absent_character_from_the_board(user, folder, tmp_path):
    laptop = workspace_at(tmp_path / "player")
    ilse = laptop.library.add(document(name="Ilse"))
    laptop.sharing.share(ilse, folder)
    gm = user.start(gm=True, folder=folder)

    def choose(label):
        user.pause()
        next(item for item in gm.page.board.menu_for(0, 0) if item and item.label == label).run()

    choose("Play for them")
    assert "You play them" in user.reads()
    gm.campaign.party.members[0].opened.run(commands.GainExperience(5))
    choose("Hand back to their player")
    user.app.sync()
    laptop.sync()
    assert ilse.character.experience == 5
