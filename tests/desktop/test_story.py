"""The Story page, the portrait, the chronicle's evenings and succession, in the real windows."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from mm_desktop.desktop.sheet import table_menu
from mm_desktop.desktop.sheet.chronicle import ChronicleTab
from mm_desktop.games.faunae.rules import character as faunae
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play.open_draft import open_draft
from mm_desktop.storage.document import JournalPage, Profile, decode
from mm_desktop.views.wizard import NewCharacter
from tests.driver import User
from tests.making import document, hero, journal, journal_text


def pages(opened):
    return [(page.title, page.text) for page in opened.value.journal]


@pytest.mark.parametrize("game", ["machines", "faunae"])
def test_the_profile_is_typed_and_the_pronouns_go_under_the_name(game, user):
    opened = user.open(document(hero() if game == "machines" else faunae.Character(), game=game))
    user.window.resize(1024, 600)
    user.menu("Story")
    user.click("Profile")
    user.fill("Goals", "A boat\nA crew")
    user.find("Pronouns").setFocus()
    user.type(" she / her ")
    assert opened.value.profile == Profile(pronouns="she / her", goals="A boat\nA crew")
    assert user.window.sheet.subtitle.text().startswith("she / her · ") and not opened.done
    user.press("Ctrl+Z")
    assert opened.value.profile == Profile(goals="A boat\nA crew")


def test_pages_are_added_renamed_moved_found_and_deleted(user):
    opened = user.open(document())
    user.menu("Story")
    user.type("First")
    user.click("New page")
    user.type("Clues")
    user.press("Return")
    user.type("A brass key")
    user.click("Move up")
    assert pages(opened) == [("Clues", "A brass key"), ("Notes", "First")]
    user.click_cell("Journal pages", 1, 0)
    user.fill("Search the journal", "BRASS")
    assert user.find("Page text").textCursor().selectedText() == "brass"
    assert "First" not in user.reads()
    user.fill("Search the journal", "")
    user.click("Delete page")
    assert pages(opened) == [("Notes", "First")]
    user.press("Ctrl+Z")
    assert pages(opened) == [("Clues", "A brass key"), ("Notes", "First")]


def test_typing_is_undone_only_on_its_own_page(user):
    opened = user.open(document(journal=(JournalPage("a", "A"), JournalPage("b", "B"))))
    user.menu("Story")
    user.type("one")
    for row, keys in [(1, ["x", "Ctrl+Z", "Ctrl+Z", "y"]), (0, ["Ctrl+Z", "z"])]:
        user.click_cell("Journal pages", row, 0)
        user.press("Return", *keys)
    assert pages(opened) == [("A", "z"), ("B", "y")]


def test_text_over_the_limit_stays_in_view_to_be_shortened(user):
    opened = user.open(document(profile=Profile(goals="A boat")))
    user.window.resize(1900, 900)
    user.menu("Story")
    user.fill("Goals", "x" * 20_001)
    assert "at most 20000 characters" in user.reads() and opened.value.profile.goals == "A boat"
    opened.run(commands.ChangeMoney(1))
    user.press("Backspace")
    assert opened.value.profile.goals == "x" * 20_000


def red_then_blue():
    image = QImage(1600, 800, QImage.Format.Format_RGB32)
    image.fill("red")
    right = image.copy(0, 0, 800, 800)
    right.fill("blue")
    with QPainter(image) as painter:
        painter.drawImage(800, 0, right)
    return image


def corners(opened):
    image = QImage.fromData(opened.value.portrait)
    assert image.width() == image.height() == 512
    return ["red" if image.pixelColor(x, 5).red() > 200 else "blue" for x in (5, 506)]


def test_a_picture_is_cropped_by_keys_or_mouse_and_seen_large(user):
    opened = user.open(document())
    user.window.offer_portrait(red_then_blue())
    user.press("Escape")
    assert not opened.value.portrait
    user.window.offer_portrait(red_then_blue())
    user.press("+", *["Left"] * 12, "Return")
    assert corners(opened) == ["red", "red"]
    user.window.offer_portrait(red_then_blue())
    cropper = user.find("The part of the picture")
    QTest.mousePress(cropper, Qt.MouseButton.LeftButton)
    QTest.mouseMove(cropper, cropper.rect().center() + QPoint(240, 0))
    QTest.mouseRelease(cropper, Qt.MouseButton.LeftButton)
    user.click("Use it")
    assert corners(opened) == ["blue", "blue"]
    QTest.mouseClick(user.find("Portrait"), Qt.MouseButton.LeftButton)
    assert user.find("Portrait, large").height() >= 480


def test_bookkeeping_is_one_click_away_and_own_entries_are_edited(user):
    opened = user.open(document())
    opened.run(commands.ChangeMoney(5))
    money = opened.value.chronicle[-1].title
    user.menu("Chronicle")

    def listed():
        return user.reads(user.find("Chronicle").parentWidget())

    assert money not in listed() and "1 line folded" in listed()
    user.fill("Search the chronicle", money)
    assert money in listed()
    user.fill("Search the chronicle", "")
    user.click("Show bookkeeping")
    assert money in listed()
    user.click("Write an entry")
    user.fill("Title", "The mill")
    user.click("Add")
    user.click("Edit…")
    user.fill("Note", "It burned")
    user.click("Save")
    assert "It burned" in listed()
    user.click("Delete")
    assert "The mill" not in listed()
    user.press("Ctrl+Z")
    assert opened.value.chronicle[-1].note == "It burned"


def choose_a_successor(user, *ticks):
    user.click("Make the next character")
    for tick in ticks:
        user.click(tick)
    user.click("Begin")


def test_a_successor_inherits_across_a_restart(user, restart, tmp_path):
    character = hero(rank=3, money=40, scores={"wounds": 19})
    old = user.open(document(character, "Ilse", journal=journal("SECRET"), profile=Profile("Sam")))
    (table := tmp_path / "table").mkdir()
    table_menu.share(user.window.sheet.controller, table)
    user.window.sheet.controller.run(commands.Hit(Track.WOUNDS, "30"))
    user.pause()
    whole = old.path.read_bytes()
    choose_a_successor(user, "Rank 3")
    user.quit()
    with User(restart()) as again:
        again.start()
        assert "Carried over: Rank 3, your journal and the place at the table." in again.reads()
        made = again.window.opened.add_to_library(NewCharacter("Wren", hero()))
        again.pause()
        assert (made.character, made.value.profile) == (hero(rank=3), Profile("Sam"))
        assert made.value.chronicle[0].title == "The story begins, after Ilse"
        assert journal_text(made.value) == "SECRET"
    shared = [path.read_bytes() for path in table.glob("*.mmchar")]
    assert sorted(decode(each).name for each in shared) == ["Ilse", "Wren"]
    assert b"SECRET" not in b"".join(shared) and old.path.read_bytes() == whole


@pytest.mark.parametrize(
    ("answer", "name", "follows"),
    [("Cancel", "Elm", False), ("Make them the successor", "Elm", True), ("Replace", "", True)],
)
def test_a_half_made_character_is_never_replaced_unasked(answer, name, follows, user, workspace):
    draft = open_draft(workspace, "faunae")
    draft.rename("Elm")
    workspace.files.release(draft)
    dead = faunae.Character(characteristics=faunae.Characteristics(strength=-1))
    user.open(document(dead, "Ash", "faunae"))
    user.click("Epitaph")
    choose_a_successor(user)
    assert "Elm is still in the wizard" in user.reads()
    user.click(answer)
    value = user.window.opened.value
    assert (value.name, bool(value.inheritance)) == (name, follows)


def test_a_new_entry_is_shown_whatever_was_searched_for(user):
    user.open(document())
    user.menu("Chronicle")
    user.fill("Search the chronicle", "begins")
    user.click("Write an entry")
    user.fill("Title", "The mill")
    user.click("Add")
    assert "The mill" in user.reads(user.window.findChild(ChronicleTab))
