"""The library: files from elsewhere, returning characters, copies, the bin, and packs."""

import errno
import json
import os
import shutil

import pytest

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play import bin, copies, pack_library
from mm_desktop.play.campaign_library import add_files, new_campaign, watch_folder
from mm_desktop.storage import packs
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import decode
from mm_desktop.storage.lineage import Standing, content_of
from mm_desktop.storage.stored import encode
from mm_desktop.table.role_views import for_the_folder
from mm_desktop.views.chronicle import for_print
from tests.making import DATA, document, journal, journal_text, workspace_at

EXAMPLE = pack_library.EXAMPLES / "example.mmpack"


@pytest.fixture
def other(tmp_path):
    """A second laptop."""
    return workspace_at(tmp_path / "other")


@pytest.fixture
def wren(workspace):
    opened = workspace.library.add(document(journal=journal("I owe the ferryman")))
    opened.annotate(opened.value.chronicle[0].id, "", "Secret beginning")
    opened.add_entry("Secret meeting", "at the mill")
    workspace.files.save()
    return opened


@pytest.fixture
def on_a_stick(workspace, tmp_path):
    """The path of a character who has been played from a stick, and closed."""
    (tmp_path / "stick").mkdir()
    (path := tmp_path / "stick" / "Wren.mmchar").write_bytes(encode(document()))
    (opened,) = workspace.library.receive(path)
    workspace.library.remember(opened.path)
    opened.run(commands.GainExperience(100))
    workspace.files.release(opened)
    return opened.path


def handed(opened, source, to, path):
    copies.save_for_others(source, opened, path)
    (received,) = to.library.receive(path)
    return received


def test_a_character_outlives_their_stick(on_a_stick, restart):
    assert decode(on_a_stick.read_bytes()).character.experience == 100
    shutil.rmtree(on_a_stick.parent)
    library = restart().library
    assert library.paths() == [on_a_stick] and library.read(on_a_stick).name == "Wren"
    opened = library.open_listed(on_a_stick)
    assert library.paths() == [opened.path] and opened.character.experience == 100
    assert decode(opened.path.read_bytes()).character.experience == 100


def test_a_stick_that_comes_back_elsewhere_is_listed_once(on_a_stick, workspace):
    moved = on_a_stick.parent.rename(on_a_stick.parent.with_name("E")) / on_a_stick.name
    (opened,) = workspace.library.receive(moved)
    workspace.library.remember(opened.path)
    assert workspace.library.paths() == [moved]


def test_no_character_from_elsewhere_drops_off_the_list(workspace, tmp_path):
    for number in range(30):
        workspace.library.remember(tmp_path / f"{number}.mmchar")
    assert len(workspace.library.paths()) == 30


@pytest.mark.parametrize(
    "copy_of",
    [lambda whole: whole, copies.without_private_text, for_the_folder],
    ids=["backup", "for-others", "shared"],
)
def test_a_later_copy_updates_and_loses_no_note(copy_of, wren, workspace, other, tmp_path):
    theirs = handed(wren, workspace, other, path := tmp_path / "Wren.mmchar")
    theirs.change("notes", theirs.value.but(journal=journal("The GM's note")))
    theirs.run(commands.GainExperience(50))
    other.files.save()
    path.write_bytes(encode(copy_of(theirs.value)))
    before, (returning,) = wren.value, workspace.library.receive(path)
    assert returning.standing is Standing.LATER and wren.value == before
    assert workspace.library.update(returning) is wren and wren.character.experience == 50
    assert journal_text(wren.value).startswith("I owe the ferryman")
    assert ("The GM's note" in journal_text(wren.value)) == bool(journal_text(returning.copy))
    assert wren.value.chronicle[:2] == before.chronicle
    assert workspace.library.receive(path) == [wren] and workspace.library.paths() == [wren.path]
    wren.undo()
    assert content_of(wren.value) == content_of(before)


def test_an_update_that_is_undone_leaves_neither_copy_the_later(wren, workspace, other, tmp_path):
    theirs = handed(wren, workspace, other, tmp_path / "out.mmchar")
    theirs.run(commands.GainExperience(50))
    for _ in range(2):
        workspace.library.update(handed(theirs, other, workspace, tmp_path / "back.mmchar"))
        assert wren.character.experience == 50 and not wren.value.taken_back
        wren.undo()
        wren.run(commands.GainExperience(1))
        ours = handed(wren, workspace, other, tmp_path / "out.mmchar")
        assert ours.standing is Standing.DIVERGED
        back = handed(theirs, other, workspace, tmp_path / "back.mmchar")
        assert back.standing is Standing.DIVERGED


def test_each_weeks_pdf_is_a_later_copy_of_the_last(wren, workspace, other):
    def printed():
        wren.run(commands.GainExperience(10))
        workspace.files.save()
        return for_print(wren.value, notes=False, chronicle=False)

    first = printed()
    theirs = other.library.import_copy(first)
    for _ in range(3):
        returning = other.library.import_copy(printed())
        assert returning.standing is Standing.LATER
        other.library.update(returning)
    assert theirs.character.experience == 40
    assert other.library.import_copy(first).standing is Standing.EARLIER


def test_work_on_both_sides_is_never_taken_for_an_update(wren, workspace, other, tmp_path):
    theirs = handed(wren, workspace, other, tmp_path / "out.mmchar")
    theirs.run(commands.GainExperience(50))
    wren.run(commands.GainExperience(7))
    returning = handed(theirs, other, workspace, tmp_path / "back.mmchar")
    assert returning.standing is Standing.DIVERGED
    workspace.library.update(returning)
    (kept,) = (each for each in wren.file.backups.all() if each.label == "before an update")
    assert (wren.character.experience, decode(kept.path.read_bytes()).character.experience) == (
        50,
        7,
    )


def test_an_update_brings_its_waiting_question(wren, workspace, other, tmp_path):
    theirs = handed(wren, workspace, other, tmp_path / "out.mmchar")
    theirs.run(commands.Hit(Track.WOUNDS, "7"))
    workspace.library.update(handed(theirs, other, workspace, tmp_path / "back.mmchar"))
    assert wren.question.key == theirs.question.key
    wren.withdraw()
    assert not wren.question


def test_only_a_backup_has_the_notes_and_it_stays_out_of_the_tables_folder(
    wren, workspace, tmp_path
):
    (shared := tmp_path / "shared").mkdir()
    (watched := tmp_path / "watched" / "inner").mkdir(parents=True)
    workspace.sharing.share(wren, shared)
    watch_folder(new_campaign(workspace, "Ours"), watched.parent)
    for folder in (shared, watched):
        with pytest.raises(Refused, match="table’s folder"):
            copies.save_backup(workspace, wren, folder / "all.mmchar")
        copies.save_for_others(workspace, wren, folder / "copy.mmchar")
        text = "".join(path.read_text("utf-8") for path in folder.glob("[ac]*.mmchar"))
        assert "Wren" in text and not any(w in text for w in ("ferryman", "Secret", "mill"))
    copies.save_backup(workspace, wren, tmp_path / "all.mmchar")
    assert decode((tmp_path / "all.mmchar").read_bytes()) == wren.value


def test_a_copy_is_not_saved_over_another_character(wren, workspace):
    with pytest.raises(Refused, match="in your library"):
        copies.save_for_others(workspace, wren, workspace.library.add(document()).path)


def test_a_binned_character_comes_back_shared_and_in_the_party(wren, workspace, restart, tmp_path):
    (folder := tmp_path / "table").mkdir()
    campaign = new_campaign(workspace, "Ours")
    add_files(campaign, [wren.path])
    workspace.sharing.share(wren, folder)
    content = wren.path.read_bytes()
    bin.move_to_bin(workspace, wren.path, ".mmchar")
    workspace.sync()
    assert workspace.library.paths() == [] and not list(folder.iterdir())
    again = restart()
    (item,) = bin.deleted(again.folders)
    assert bin.bring_back(again, item) == wren.path and wren.path.read_bytes() == content
    again.sync()
    campaign.rescan()
    assert len(list(folder.iterdir())) == len(campaign.party.members) == 1
    assert bin.deleted(again.folders) == []


def test_the_bin_keeps_a_change_that_could_not_be_saved(wren, workspace):
    wren.path.chmod(0o444)
    wren.rename("Unsaved")
    path = bin.bring_back(workspace, bin.move_to_bin(workspace, wren.path, ".mmchar"))
    assert decode(path.read_bytes()).name == "Unsaved"


def test_bringing_back_overwrites_nothing(wren, workspace):
    item = bin.move_to_bin(workspace, wren.path, ".mmchar")
    again = workspace.library.import_copy(wren.value)
    back = decode(bin.bring_back(workspace, item).read_bytes())
    assert back.id != again.value.id and back.name == "Wren (from the bin)"
    assert len(workspace.library.paths()) == 2


@pytest.mark.parametrize("stick_is_lost", [False, True])
def test_a_file_from_elsewhere_is_binned_without_being_touched(
    on_a_stick, workspace, stick_is_lost
):
    item = bin.move_to_bin(workspace, on_a_stick, ".mmchar")
    assert on_a_stick.exists() and workspace.library.paths() == []
    if stick_is_lost:
        shutil.rmtree(on_a_stick.parent)
    path = bin.bring_back(workspace, item)
    assert workspace.library.paths() == [path] and (path != on_a_stick) == stick_is_lost
    assert workspace.library.read(path).character.experience == 100


def test_a_damaged_file_can_be_binned_and_a_full_disk_deletes_nothing(workspace, monkeypatch):
    workspace.folders.library.mkdir(parents=True)
    (path := workspace.folders.library / "torn.mmchar").write_bytes(b'{"format": 2, "ga')
    bin.bring_back(workspace, bin.move_to_bin(workspace, path, ".mmchar"))

    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refused, match="disk is full"):
        bin.move_to_bin(workspace, path, ".mmchar")
    assert path.read_bytes() == b'{"format": 2, "ga' and bin.deleted(workspace.folders) == []


def test_a_later_pack_replaces_and_an_earlier_one_asks(workspace, other, tmp_path):
    theirs = pack_library.install_pack(other, packs.decode(EXAMPLE.read_bytes()))
    files = [tmp_path / f"{number}.mmpack" for number in range(3)]
    for path in files:
        theirs.change("edit", theirs.value.but(about=path.stem))
        copies.save_for_others(other, theirs, path)
    outcomes = [pack_library.add_pack_file(workspace, path).outcome for path in [*files, files[2]]]
    assert outcomes == ["Added", "Updated", "Updated", "Here already"]
    assert pack_library.add_pack_file(workspace, files[1]).standing is Standing.EARLIER
    assert [pack.about for pack in pack_library.own_packs(workspace).values()] == ["2"]


@pytest.mark.parametrize(
    ("age", "entries", "asks"), [(-60, 99, False), (60, 99, True), (-60, 2, True)]
)
def test_a_hand_written_pack_replaces_unasked_only_if_it_is_new_and_drops_nothing(
    age, entries, asks, workspace, tmp_path
):
    pack_library.add_pack_file(workspace, EXAMPLE)
    data = json.loads(EXAMPLE.read_bytes())
    data.update(format=1, about="Edited", entries=data["entries"][:entries])
    (path := tmp_path / "ours.mmpack").write_text(json.dumps(data))
    os.utime(path, (path.stat().st_mtime - age,) * 2)
    result = pack_library.add_pack_file(workspace, path)
    assert isinstance(result, pack_library.DoubtfulPack) == asks


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('}], "name": "Again"', "Field name: it is given twice"),
        ('}], "entries": []', "Field entries: it is given twice"),
        (', "soak": {"fear": 1, "fear": 2}}]', "“Pick”, field soak.fear: it is given twice"),
    ],
)
def test_a_key_given_twice_in_a_pack_is_named(more, message, version):
    text = f'{{"format": {version}, "game": "machines", "id": "a", "name": "A", "entries": '
    with pytest.raises(Unreadable, match=message):
        packs.decode(f'{text}[{{"id": "p", "kind": "gear", "name": "Pick"{more}}}'.encode())


@pytest.mark.parametrize("start", [b"\x89PNG\r\n", b"PK\3\4\0\0", b"\x7fELF", b"\0\0\0\x18ftyp"])
def test_a_binary_file_is_named_as_not_ours(start):
    with pytest.raises(Unreadable, match="not one of MM Desktop’s files"):
        decode(start + (DATA / "formats" / "1-machines-waiting-add.pdf").read_bytes())
