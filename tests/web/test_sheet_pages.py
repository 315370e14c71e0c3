"""The pages Act, Damage, Gear and Story, as blocks and as all that can be reached from them."""

from functools import partial

import msgspec
import pytest
from PySide6.QtWidgets import QAbstractButton

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import MenuButton
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.engine.effects import Lasts
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.views.actions import Action, leaves
from mm_desktop.views.block_lists import PAGE
from mm_desktop.views.blocks import Block, Meter, Panel, Row
from mm_desktop.views.chronicle import FORGOTTEN
from mm_desktop.views.forms import Button, Note, parts_in
from mm_desktop.views.marks import Mark
from mm_desktop.views.open_form import OpenForm
from mm_desktop.web.controls import Controls
from mm_desktop.web.offers import CharacterOffers
from mm_desktop.web.sheet.pages import SHEET_PAGES
from mm_desktop.web.sheet.source import Sheet
from tests.making import (
    ALL_SEVERE,
    BRAMBLE,
    BRANNOCH,
    ILSE,
    ODO,
    document,
    hero,
    journal,
    long_chronicle,
    sample,
    set_next_rolls,
)
from tests.phones import PhoneTable


class Pages(CharacterOffers):
    """A character's pages, with what each button that they have made would do."""

    def __init__(self, workspace, opened):
        super().__init__(opened, Controls())
        self.actions, self.dialogs = {}, {}
        self.sheet = Sheet(workspace, opened, self.check.form, self)

    def action(self, key, action, name="", style=""):
        self.actions[key] = action
        return Button(style, key=key, name=name or action.label)

    def dialog(self, key, name, title, blocks):
        self.dialogs[key] = blocks
        return Button(key=key, name=name)

    def slow(self, key, work):
        return work()

    def page(self, key):
        return SHEET_PAGES[key].blocks(self.sheet)

    def open(self, key):
        return self.dialogs[key](self.opened.character)

    def form(self, key):
        return OpenForm(self.actions[key].form, lambda: self.opened.character)

    def every_screen(self, *pages):
        """The blocks of each page, and of each dialog that it leads to."""
        screens, seen = [self.page(key) for key in pages or SHEET_PAGES], set()
        while keys := self.dialogs.keys() - seen:
            seen |= keys
            screens += map(self.open, sorted(keys))
        return screens


@pytest.fixture
def pages_of(workspace):
    return lambda document: Pages(workspace, workspace.library.add(document))


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path / "gm") as table:
        yield table


def flat(blocks):
    return [x for each in blocks for x in (flat(each.blocks) if type(each) is Panel else [each])]


def words(blocks):
    return msgspec.json.encode(blocks).decode()


def meaning(action):
    """What an action does, whatever it is called."""
    form = action.form
    if isinstance(form, partial):
        form = form.func, repr(form.args)
    if action.check and not action.check.press:
        return "sets up a check"  # A phone's form has the choice of ability in it.
    return action.command, form, repr(action.check)


def try_everything_on_the_page(user):
    page = user.window.sheet
    items = []
    for grid in user.shown(Grid, page):
        for down in range(grid.model().rowCount()):
            for across in range(grid.model().columnCount()):
                if grid.on_enter and grid.accessibleName() != "Roll log":
                    grid.on_enter(down, across)
            items += grid.menu_for(down, 0) if grid.menu_for else []
    for button in user.shown(QAbstractButton, page):
        if page.dice.isAncestorOf(button):
            continue  # A phone draws that same form.
        if isinstance(button, MenuButton):
            items += button.items()
        else:
            button.click()
        if user.dialog:
            user.dialog.reject()
    for item in filter(None, items):
        if item.run and not item.label.startswith("Save into"):
            item.run()


def afflicted():
    effect = Effect(id="ward", name="Warded", lasts=Lasts.REST)
    held = sample(BRANNOCH)
    marked = hero(afflictions=ALL_SEVERE).afflictions
    return held.but(character=held.character.but(afflictions=marked, effects=(effect,)))


@pytest.mark.parametrize(
    "make", [afflicted, partial(sample, ILSE), partial(sample, BRAMBLE)], ids=["ill", "mage", "fox"]
)
def test_a_phone_reaches_all_that_the_desktops_sheet_does(user, monkeypatch, make):
    done = []
    monkeypatch.setattr(CharacterController, "perform", lambda _, action: done.append(action))
    monkeypatch.setattr(Grid, "open_menu", lambda *_: None)
    opened = user.open(make())
    for title in user.window.sheet.tabs.titles:
        if title in ("Sheet", "Gear", "Training"):
            user.turn_to(title)
            user.pause()
            try_everything_on_the_page(user)
    done += leaves(opened.presenter.actions(opened.character))
    done += [chip.end for chip in opened.presenter.chips(opened.character)]

    pages = Pages(user.workspace, opened)
    pages.every_screen()
    on_the_phone = set(map(meaning, leaves(pages.actions.values())))
    refused = {row.name for row in pages.sheet.check_form.rows() if row.command is None}
    done = [each for each in done if each.enabled and each.label not in refused]
    assert len(set(map(meaning, done))) > 50
    assert [each.label for each in done if meaning(each) not in on_the_phone] == []


@pytest.mark.parametrize("path", [ODO, BRANNOCH, ILSE, BRAMBLE], ids=lambda path: path.stem)
def test_every_screen_is_plain_data_with_distinct_keys_and_every_form_opens(pages_of, path):
    pages = pages_of(sample(path))
    for blocks in pages.every_screen():
        assert words(msgspec.json.decode(words(blocks), type=list[Block])) == words(blocks)
        for group in (blocks, *(each.blocks for each in blocks if isinstance(each, Panel))):
            assert len({each.key for each in group}) == len(group)
    for key in [key for key, action in pages.actions.items() if action.form]:
        assert pages.form(key).shown.title


def test_an_action_that_a_game_gains_appears_by_itself(pages_of):
    pages = pages_of(document())
    new = Action("Whistle", command=commands.NextTurn())
    pages.opened.presenter = pages.opened.presenter.but(actions=lambda _: [new])
    assert "Whistle" in words(pages.page("story"))
    assert new in pages.actions.values()


def test_a_track_picks_out_its_next_threshold_and_opens_its_own_damage(pages_of):
    pages = pages_of(document(hero(scores={"stress": 5}, points={"stress": 2})))
    meters = {each.title: each for each in flat(pages.page("damage")) if isinstance(each, Meter)}
    stress = meters["Stress"]
    assert (stress.number, sum(pip.filled for pip in stress.pips)) == ("5", 2)
    assert [at for at, box in enumerate(stress.boxes, 1) if box.mark is not Mark.NONE] == [6]
    assert stress.boxes[5].is_next
    assert stress.note.startswith("6: ")
    form = pages.form(stress.opens.key)
    shown = form.enter({"Amount": "2"})
    assert any("Stress" in part.text for part in parts_in(shown.body) if isinstance(part, Note))
    assert form.outcome("Take it").command == commands.Hit(Track.STRESS, "2")


def test_an_action_shows_its_target_and_odds_and_can_be_hidden(pages_of):
    pages = pages_of(sample(BRANNOCH))

    def first_row():
        return next(each for each in flat(pages.page("act")) if isinstance(each, Row))

    before = first_row()
    assert before.value == f"{int(before.button.name.removeprefix('≤ ')) * 5}%"
    assert "Target" in words(pages.open(before.opens.key))
    pages.opened.run(
        pages.actions[f"arrange {before.key.removeprefix('action ')}: Hide it"].command
    )
    assert first_row().title != before.title
    assert before.title in words(pages.open("other actions"))


def test_a_dialog_about_gear_that_has_gone_says_so(pages_of):
    pages = pages_of(document(hero(features=(Feature("rope", Kind.GEAR, "Rope"),))))
    pages.page("gear")
    pages.open("gear rope")
    pages.opened.run(pages.actions["gear rope: Drop"].command)
    with pytest.raises(Refused, match="no longer"):
        pages.open("gear rope")


def test_long_lists_keep_every_screen_small_and_lose_nothing(pages_of):
    gear = tuple(Feature(f"g{at}", Kind.GEAR, f"Thing {at}", "x" * 300) for at in range(700))
    pages = pages_of(document(hero(features=gear), chronicle=long_chronicle(700)))
    for page, start in (("gear", "gear g"), ("story", "entry entry-")):
        screens, seen = [pages.page(page)], set()
        for _ in range(4):
            keys = {key for key in pages.dialogs.keys() - seen if not key.startswith(start)}
            seen |= keys
            screens += map(pages.open, keys)
        assert len([key for key in pages.dialogs if key.startswith(start)]) == 700
        assert max(len(words(blocks)) for blocks in screens) < 12_000
        pages.dialogs.clear()


def test_gear_is_found_by_a_few_letters(table):
    gear = tuple(Feature(f"g{at}", Kind.GEAR, f"Thing {at}") for at in range(PAGE * 2))
    phone = table.seat(character=hero(features=gear))
    phone.turn("Gear")
    phone.press("Search")
    phone.fill({"Find": "thing 41"})
    phone.press("Thing 41")
    phone.press("One more")
    assert [each.id for each in phone.opened.character.gear if each.quantity == 2] == ["g41"]


def test_an_untrained_action_is_found_with_its_odds_and_rolled(table):
    phone = table.seat()
    phone.press("Find")
    phone.fill({"Find": "first aid"})
    assert "%" in phone.reads()
    phone.press("≤")
    assert "First aid" in phone.opened.value.rolls[0].title
    assert phone.dialog is None


def test_options_left_in_the_check_form_stay_in_view_until_cleared(table):
    phone = table.seat()
    set_next_rolls(table.workspace, 2)
    phone.press("Roll Focus")
    assert "Set for your next roll" not in phone.reads()
    phone.press("Set up a check")
    phone.fill({"Modifier": 2, "Advantage": True})
    phone.back()
    assert "Modifier 2 · Advantage" in phone.reads()
    assert "≤ 8" in phone.reads()
    phone.press("Clear")
    assert "Set for your next roll" not in phone.reads()
    assert "≤ 8" not in phone.reads()


def test_the_profile_is_edited_a_field_at_a_time_and_can_be_undone(table):
    phone = table.seat()
    phone.turn("Story")
    phone.press("Edit Goals")
    phone.fill({"Goals": "Find <b>her</b>\nand go home"})
    phone.press("Save")
    assert phone.opened.value.profile.goals == "Find <b>her</b>\nand go home"
    assert "Find <b>her</b> and go home" in phone.reads()
    phone.press("Undo")
    assert phone.opened.value.profile.goals == ""


def test_the_chronicle_is_searched_without_its_private_notes(table):
    [hurt] = long_chronicle(1)
    phone = table.seat(chronicle=(hurt.but(note="SECRET"),))
    phone.turn("Story")
    phone.press("Search")
    phone.fill({"Find": "steam"})
    assert hurt.title in phone.reads()
    phone.fill({"Find": "secret"})
    assert "Nothing matches" in phone.reads()


def test_the_story_veils_causes_and_shows_nothing_private(pages_of):
    [hurt] = long_chronicle(1)
    ill = hero(afflictions={"dissociation": 1})
    pages = pages_of(document(ill, chronicle=(hurt.but(note="SECRET"),), journal=journal("SECRET")))
    pages.opened.add_entry("SECRET", "SECRET")
    shown = words(pages.every_screen())
    assert FORGOTTEN in shown
    assert hurt.cause not in shown
    assert "SECRET" not in shown


def test_one_who_is_out_of_play_has_an_epitaph(pages_of):
    pages = pages_of(document(hero(scores={"wounds": 20})))
    assert pages.page("damage")[0].title == "Here ends"
    assert pages.every_screen()
