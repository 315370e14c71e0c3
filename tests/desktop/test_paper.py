"""Bringing paper back, in the real windows."""

import pytest

from mm_desktop.campaign.paper_forms import update_order
from mm_desktop.desktop import paper
from mm_desktop.games.machines.rules.character import Experience
from mm_desktop.games.machines.rules.commands import FromPaper
from mm_desktop.games.machines.rules.tables import ABILITIES
from mm_desktop.games.machines.views.paper_form import QUESTION
from tests.game_master import GameMaster
from tests.making import BRAMBLE, ILSE, document, hero, sample
from tests.papers import filled_pdf

BOTH_GAMES = pytest.mark.parametrize("path", [ILSE, BRAMBLE], ids=["machines", "faunae"])


def drop(user, path):
    user.window.dropped([path])
    user.pause()


@BOTH_GAMES
@pytest.mark.parametrize("attached", [True, False])
def test_a_filled_pdf_is_corrected_applied_once_and_undone(user, tmp_path, path, attached):
    opened = user.open(sample(path))
    before = opened.value
    written = {"name": "Renamed", "money": "lots", "loot.0": "Lamp ×2"}
    pdf = filled_pdf(tmp_path / "a.pdf", before, written, attached)
    drop(user, pdf)
    assert "Money: “lots” cannot be read" in user.reads()
    user.fill("Money", "1,200")
    user.click("Update")
    now = opened.character
    assert (opened.value.name, now.money, now.gear[-1].quantity) == ("Renamed", 1200, 2)
    drop(user, pdf)
    assert user.dialog is None and opened.character == now
    user.menu("Undo")
    assert (opened.value.name, opened.character) == (before.name, before.character)


def test_thresholds_are_asked_about_only_when_crossed_and_fire_in_the_same_step(user):
    opened = user.open(document(hero()))
    user.menu("Update from paper")
    user.fill("Wounds score", "2")
    assert QUESTION not in user.reads()
    user.fill("Wounds score", "6")
    assert QUESTION in user.reads() and "Wounds 6 (Fatigue +1)" in user.reads()
    user.click("Update")
    opened.roll_the_rest()
    assert (
        opened.character.scores.fatigue == 1 and opened.character.afflictions != hero().afflictions
    )
    opened.undo()
    assert opened.character == hero()


def test_thresholds_that_were_dealt_with_do_not_fire(user):
    opened = user.open(document(hero()))
    user.menu("Update from paper")
    user.fill("Wounds score", "6")
    user.click("Yes, the paper has it all")
    user.fill("Wounds score", "7")
    user.click("Update")
    assert opened.character == hero(scores={"wounds": 7})


@pytest.mark.parametrize("game", ["machines", "faunae"])
def test_a_filled_blank_sheet_becomes_one_character(user, workspace, tmp_path, game):
    pdf = filled_pdf(tmp_path / "a.pdf", game, {"name": "Tam", "gear.0.name": "Rope"})
    user.start(pdf)
    user.click("Make the character")
    made = user.window.opened
    assert (made.value.name, made.character.gear[0].name) == ("Tam", "Rope")
    drop(user, pdf)
    assert user.dialog is None and len(workspace.library.paths()) == 1


@BOTH_GAMES
@pytest.mark.parametrize("attached", [True, False])
@pytest.mark.parametrize("gm", [True, False])
def test_a_stranger_still_opens(user, tmp_path, path, attached, gm):
    window = user.start(
        filled_pdf(tmp_path / "a.pdf", sample(path), {"money": "77"}, attached), gm=gm
    )
    user.pause()
    user.click("Update")
    whose = window.campaign.party.members[0] if gm else window.opened
    assert whose.character.money == 77


@BOTH_GAMES
def test_the_gm_types_it_in_and_undoes_it(user, workspace, path):
    opened = workspace.library.add(sample(path))
    before = opened.character
    user.start(opened.path, gm=True)
    user.pause()
    user.menu("Update from paper")
    user.fill(f"1. {opened.value.name}: Money", "+5")
    user.click("Update")
    assert opened.character.money == before.money + 5
    user.menu("Undo")
    assert opened.character == before


def test_the_gms_update_reaches_another_laptop(user, tmp_path):
    opened = user.open(document(hero()))
    with GameMaster(tmp_path / "gm") as gm:
        gm.seat(user.window)
        gm.campaign.run(update_order(opened.value.id, FromPaper(experience=4)))
        gm.until(lambda: opened.character.experience)
    assert opened.character.experience == 4


@pytest.mark.parametrize("gm", [True, False])
def test_a_question_below_the_fold_is_shown_before_it_is_applied(user, workspace, gm):
    opened = workspace.library.add(document(hero()))
    user.start(opened.path, gm=gm)
    user.pause()
    user.menu("Update from paper")
    scope = f"1. {opened.value.name}: " if gm else ""
    user.fill(f"{scope}Wounds score", "6")
    user.pause()
    user.dialog.setFixedSize(980, 500)
    user.click("Update")
    assert opened.character == hero() and "Check this answer" in user.reads()
    assert not user.find("No, apply them now").visibleRegion().isEmpty()
    user.click("Update")
    assert opened.character.scores.wounds == 6


@pytest.mark.parametrize("sheet_is_open", [True, False])
def test_a_blank_sheet_wears_its_own_games_theme(user, tmp_path, sheet_is_open):
    if sheet_is_open:
        user.open(document(hero()))
    else:
        user.start()
    window, pdf = user.window, filled_pdf(tmp_path / "a.pdf", "faunae", {"name": "Tam"})
    drop(user, pdf)
    assert window.game == "faunae" and "Left empty" in user.reads()
    window.grab()
    user.click("Cancel")
    assert window.game == "machines"
    drop(user, pdf)
    user.click("Make the character")
    assert user.window.game == "faunae"


@pytest.mark.parametrize(("physique", "is_legal"), [("6", True), ("7", False), ("9", False)])
def test_a_blank_sheets_point_buy_is_remarked_on_and_kept(user, tmp_path, physique, is_legal):
    written = {f"abilities.{each}": "6" for each in ABILITIES} | {"abilities.physique": physique}
    user.start(filled_pdf(tmp_path / "a.pdf", "machines", written))
    assert ("point buy" not in user.reads()) == is_legal
    user.click("Make the character")
    assert user.window.opened.character.bought.physique == int(physique)


def test_debts_come_back_without_the_attachment(user, tmp_path):
    owing = document(hero(money=-5).but(ledger=(Experience(-3, "Spent"),)))
    user.start(filled_pdf(tmp_path / "a.pdf", owing, {"money": "+2"}, attached=False))
    user.pause()
    user.click("Update")
    now = user.window.opened.character
    assert (now.money, now.experience) == (-3, -3)


def test_a_pdf_from_outside_is_asked_about_in_the_open_sheet_alone(user, tmp_path):
    opened = user.open(sample(ILSE))
    sheet = user.window
    user.start(filled_pdf(tmp_path / "a.pdf", opened.value, {"money": "77"}))
    assert [each for each in user.app.windows if each.isVisible()] == [sheet]
    user.click("Update")
    user.pause()
    assert user.app.windows == [sheet] and opened.character.money == 77


def test_an_open_library_stays_behind_the_update_and_then_shows_it(user, tmp_path, monkeypatch):
    opened = user.open(sample(ILSE))
    user.app.open_library()
    library, raised = user.window, []
    monkeypatch.setattr(library, "raise_", lambda: raised.append(library))
    user.start(filled_pdf(tmp_path / "a.pdf", opened.value, {"name": "Renamed"}))
    assert "Renamed" not in user.reads(library)
    user.click("Update")
    user.app.sync()
    assert not raised and "Renamed" in user.reads(library)


@pytest.mark.parametrize("second", ["known", "new"])
def test_a_party_s_pdf_gets_a_window_only_for_one_who_has_none(user, tmp_path, monkeypatch, second):
    ilse, bramble = user.open(sample(ILSE)), sample(BRAMBLE)
    if second == "known":
        bramble = user.open(bramble).value
    pdfs = [filled_pdf(tmp_path / f"{e.id}.pdf", e, {"money": "77"}) for e in (ilse.value, bramble)]
    sheets = [sheet for pdf in pdfs for sheet in paper.returned_sheets(pdf)]
    monkeypatch.setattr(paper, "returned_sheets", lambda _: sheets)
    user.start(pdfs[0])
    for _ in sheets:
        user.click("Update")
        user.pause()
    assert [(w.isVisible(), w.opened.character.money) for w in user.app.windows] == [(True, 77)] * 2
