"""The profile, the journal, evenings and succession, with no windows."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, strategies as st

from mm_desktop import cli
from mm_desktop.engine.values import Refused, joined
from mm_desktop.games.faunae.rules import character as faunae
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import HouseRules
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import Pool, Track
from mm_desktop.play import copies, story, succession
from mm_desktop.play.exporting import export_everything
from mm_desktop.play.open_draft import open_draft
from mm_desktop.play.updates import update_character
from mm_desktop.storage import archive
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import (
    MAX_NOTES,
    ChronicleEntry,
    JournalPage,
    Profile,
    decode,
)
from mm_desktop.storage.drafts import Inheritance
from mm_desktop.storage.stored import encode
from mm_desktop.views import evenings
from mm_desktop.views.chronicle import for_print, search, was_undone
from mm_desktop.views.journal import page_rows
from mm_desktop.views.overview import differences, differing
from mm_desktop.views.wizard import NewCharacter
from tests.making import DATA, document, hero, journal, journal_text, workspace_at

PAGES = (
    JournalPage("a", "SECRET debts", "SECRET ferryman"),
    JournalPage("b", "Clues", "We found a SECRET key under the café"),
)
PROFILE = Profile("Sam", "they", "Tall", "Born at sea.\nLeft it.", "A boat", "Odo")


@pytest.fixture
def wren(workspace):
    opened = workspace.library.add(document(journal=PAGES, profile=PROFILE))
    opened.add_entry("SECRET meeting", "SECRET mill")
    return opened


@pytest.mark.parametrize("game", ["machines", "faunae"])
@pytest.mark.parametrize("version", [1, 2])
@given(notes=st.text(min_size=1))
def test_the_notes_of_an_older_file_become_its_first_page(version, game, notes):
    stored = json.loads((DATA / "formats" / f"{version}-{game}.mmchar").read_bytes())
    opened = decode(json.dumps(stored | {"notes": notes}).encode())
    assert opened.journal == journal(notes) and decode(encode(opened)) == opened


def test_notes_beside_a_journal_are_kept_and_faults_are_named():
    stored = json.loads(encode(document(journal=journal("New"))))
    assert journal_text(decode(json.dumps(stored | {"notes": "Old"}).encode())) == "Old\nNew"
    for faulty, cause in [({"notes": 5}, "notes"), ({"journal": stored["journal"] * 2}, "same id")]:
        with pytest.raises(Unreadable, match=cause):
            decode(json.dumps(stored | faulty).encode())


def test_copies_for_others_have_the_profile_and_nothing_private(wren, workspace, tmp_path):
    (table := tmp_path / "table").mkdir()
    workspace.sharing.share(wren, table)
    copies.save_for_others(workspace, wren, tmp_path / "copy.mmchar")
    workspace.sharing.links_of(wren)[0].lane.wait()
    (shared,) = table.iterdir()
    printed = encode(for_print(wren.value, notes=False, chronicle=False))
    for content in (shared.read_bytes(), (tmp_path / "copy.mmchar").read_bytes(), printed):
        assert b"SECRET" not in content and decode(content).profile == PROFILE


def test_a_backup_and_the_archive_have_the_journal(wren, workspace, tmp_path):
    copies.save_backup(workspace, wren, tmp_path / "copy.mmchar")
    export_everything(workspace, tmp_path / "all.mmlibrary")
    assert decode((tmp_path / "copy.mmchar").read_bytes()).journal == PAGES
    (kept,) = archive.read(tmp_path / "all.mmlibrary").characters.values()
    assert kept.journal == PAGES


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_show_prints_the_profile_and_not_the_journal(options, wren, capsys):
    wren.save()
    assert cli.main(["show", str(wren.path), *options]) == 0
    shown = capsys.readouterr().out
    assert "Left it." in shown and "they" in shown and "SECRET" not in shown


def test_an_update_adds_to_the_journal_and_takes_the_profile(wren):
    pages = (PAGES[1].but(text="Another line"), JournalPage("c", "Theirs", "New"))
    copy = wren.value.but(journal=pages, profile=Profile(goals="Two boats"))
    assert "Goals: A boat here; Two boats" in differences(wren.value, copy)
    update_character(wren, copy)
    assert wren.value.journal == (
        PAGES[0],
        PAGES[1].but(text=PAGES[1].text + "\n\nAnother line"),
        pages[1],
    )
    story.type_in_profile(wren, lambda profile: profile.but(bonds="Ilse"))
    wren.undo()
    assert (wren.value.journal, wren.value.profile) == (PAGES, PROFILE.but(bonds="Ilse"))


def test_a_deleted_page_comes_back_though_others_were_typed_on_since(wren):
    story.move_page(wren, "b", -1)
    story.delete_page(wren, "a")
    story.type_text(wren, "b", "Later")
    wren.undo()
    assert wren.value.journal == (PAGES[1].but(text="Later"), PAGES[0])
    wren.undo()
    assert wren.value.journal == (PAGES[0], PAGES[1].but(text="Later"))


def test_undo_never_removes_a_page_that_has_been_typed_on(workspace):
    opened = workspace.library.add(document(journal=journal("Old")))
    story.delete_page(opened, "notes")
    story.type_text(opened, opened.value.journal[0].id, "On the blank page")
    story.type_text(opened, story.add_page(opened), "On a new page")
    assert len(opened.done) == 1
    opened.undo()
    assert journal_text(opened.value) == "Old\nOn the blank page\nOn a new page"


def test_a_full_journal_refuses_more_and_keeps_what_it_has(workspace):
    pages = tuple(JournalPage(f"p{at}", "", "x" * MAX_NOTES) for at in range(4))
    opened = workspace.library.add(document(journal=pages))
    with pytest.raises(Refused, match="4,000,000 characters"):
        story.type_text(opened, story.add_page(opened), "x")
    assert opened.value.journal[:4] == pages


def test_the_journal_is_searched_by_title_and_text(wren):
    assert [(row.id, row.excerpt) for row in page_rows(wren.value, "CAFE clues")] == [
        ("b", "…under the café")
    ]
    assert [row.id for row in page_rows(wren.value, "secret")] == ["a", "b"]


def test_only_the_players_own_entries_are_edited_and_deleted(wren):
    first, own = wren.value.chronicle
    wren.run(commands.FateCheck())
    story.edit_entry(wren, own.id, " At  the mill ", "Rain")
    assert wren.value.chronicle[1] == own.but(title="At the mill", note="Rain")
    story.delete_entry(wren, own.id)
    assert own.id not in [entry.id for entry in wren.value.chronicle]
    assert not was_undone(wren.value, wren.value.rolls[-1])
    with pytest.raises(Refused, match="that you wrote"):
        story.delete_entry(wren, first.id)
    wren.undo()
    assert wren.value.chronicle[1].note == "Rain"


def entries_at(*hours):
    friday = datetime(2026, 3, 6, tzinfo=UTC)
    return [ChronicleEntry(f"e{n}", friday + timedelta(hours=h), "") for n, h in enumerate(hours)]


def test_an_evening_runs_past_midnight_and_past_dawn():
    entries = entries_at(19, 23.5, 28, 30.5, 43, 24 * 7 + 25)
    found = evenings.evenings(entries)
    assert found == [range(4), range(4, 5), range(5, 6)]
    assert [evenings.heading(entries, each) for each in found] == [
        "Friday 6 Mar 2026",
        "Saturday 7 Mar 2026",
        "Friday 13 Mar 2026",
    ]


@given(st.lists(st.integers(-200, 200)))
def test_every_entry_is_listed_once_under_its_evening_whatever_the_clock_did(hours):
    entries = entries_at(*hours)
    latest_first = list(range(len(entries)))[::-1]
    found = evenings.evenings(entries)
    expected = [line for each in reversed(found) for line in (each, *reversed(each))]
    assert evenings.lines(entries, found, latest_first, folded=False) == expected
    assert [line for line in expected if isinstance(line, int)] == latest_first


def test_bookkeeping_is_folded_but_found_and_the_evening_is_summed_up(workspace):
    opened = workspace.library.add(document(hero(points={"wounds": 2}, extra_action_taken=True)))
    for command in (
        commands.ChangeMoney(5),
        commands.NextTurn(),
        commands.CrossOffPoint(Pool.FOCUS),
        commands.Heal(Track.WOUNDS, "1"),
        commands.GainExperience(30),
        commands.Hit(Track.FEAR, "1"),
    ):
        opened.run(command)
    entries = opened.value.chronicle
    (evening,) = evenings.evenings(entries)
    shown = evenings.lines(entries, [evening], search(opened.value, ""), folded=True)
    assert shown == [evening, 6, 5, 4, 0]
    assert evenings.is_bookkeeping(entries[search(opened.value, "money")[0]])
    assert evenings.brought(opened.value, evening) == ["30 experience", "1 hurt"]


@given(st.lists(st.sampled_from(["a", "a-2", "b"]), max_size=6))
def test_joined_entries_all_have_ids_of_their_own(ids):
    pages = joined(PAGES, [JournalPage(each) for each in ids])
    assert pages[:2] == PAGES and len({page.id for page in pages}) == len(ids) + 2


def test_only_what_was_chosen_carries_over_and_adds_to_the_wizards_choices(workspace):
    rope = Feature("rope", Kind.GEAR, "Rope", equipped=True)
    features = (rope, Feature("elf", Kind.RACE, "Elf"))
    old = hero(rank=3, money=40, features=features, house=HouseRules(halves="up"))
    draft = open_draft(workspace, "machines")
    succession.begin(draft, Inheritance("Ilse", old, ("money", "gear", "house")), afresh=True)
    made = draft.add_to_library(NewCharacter("Wren", hero(money=2, features=(rope,))))
    inherited = rope.but(id="rope-2", equipped=False)
    assert made.character == hero(money=42, features=(rope, inherited), house=old.house)


def test_a_successor_is_made_even_if_the_tables_folder_has_gone(workspace, tmp_path):
    old = faunae.Character(gear=(faunae.Item("acorn", "Acorn", 3),))
    draft = open_draft(workspace, "faunae")
    inheritance = Inheritance("Ash", old, ("gear",), table_folder=str(tmp_path / "gone"))
    succession.begin(draft, inheritance, afresh=True)
    made = draft.add_to_library(NewCharacter("Elm", faunae.Character()))
    assert made.character == old and "There is no folder" in made.notice


def test_a_comparison_shows_all_that_an_update_would_replace():
    tale = "She was born in the {} and " + "walked on " * 20
    rope, lamp = (Feature(name, Kind.GEAR, name) for name in ("Rope", "Lamp"))
    ours = document(hero(features=(rope,)), profile=Profile(backstory=tale.format("north")))
    copy = ours.but(
        character=hero(money=5, features=(lamp,)),
        profile=Profile(backstory=tale.format("south")),
        portrait=b"picture",
    )
    found = differing(ours, copy)
    assert [text[:18] for text in found.pop("Backstory")] == [
        "…born in the north",
        "…born in the south",
    ]
    assert found == {
        "Money": ("0", "5"),
        "Gear that differs": ("Rope", "Lamp"),
        "Portrait": ("–", "A picture"),
    }


def test_a_page_renamed_on_another_laptop_is_renamed_by_the_update(wren, workspace, tmp_path):
    other, stick = workspace_at(tmp_path / "other"), tmp_path / "stick.mmchar"
    copies.save_backup(workspace, wren, stick)
    (theirs,) = other.library.receive(stick)
    story.type_title(theirs, "b", "The key")
    theirs.save()
    (returning,) = workspace.library.receive(stick)
    workspace.library.update(returning)
    assert wren.value.journal == (PAGES[0], PAGES[1].but(title="The key"))
