"""Export everything, and restoring it on another laptop."""

import json
import shutil
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.play import pack_library
from mm_desktop.play.campaign_library import (
    add_files,
    campaigns,
    new_campaign,
    open_campaign,
    watch_folder,
)
from mm_desktop.play.exporting import export_everything
from mm_desktop.play.open_draft import open_draft
from mm_desktop.play.restoring import restore, with_preferences
from mm_desktop.storage import archive
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.stored import encode
from tests.making import DATA, document, journal, journal_text, workspace_at

FIXTURE = DATA / "formats" / "2-library.mmlibrary"


@pytest.fixture
def other(tmp_path):
    return workspace_at(tmp_path / "other")


@pytest.fixture
def campaign(workspace, tmp_path):
    """Ann is in the library, Bob in a file elsewhere, and Cat came as a copy."""
    ann = workspace.library.add(document(name="Ann", journal=journal("Mine")))
    (tmp_path / "bob.mmchar").write_bytes(encode(document(name="Bob")))
    (tmp_path / "cat.mmchar").write_bytes(encode(document(name="Cat", excerpt=True)))
    opened = new_campaign(workspace, "Salt")
    add_files(opened, [ann.path, tmp_path / "bob.mmchar", tmp_path / "cat.mmchar"])
    pack_library.add_pack_file(workspace, pack_library.EXAMPLES / "example.mmpack")
    open_draft(workspace, "faunae").rename("Dot")
    return opened


def carry(source, to, path):
    """The outcome for each name."""
    export_everything(source, path)
    return {result.name: result.outcome for result in restore(to, archive.read(path))}


def named(workspace, name):
    library = workspace.library
    return library.open(next(path for path in library.paths() if library.read(path).name == name))


def test_everything_comes_back_with_its_party_and_only_once(campaign, workspace, other, tmp_path):
    (tmp_path / "table").mkdir()
    watch_folder(campaign, tmp_path / "table")
    export_everything(workspace, path := tmp_path / "all.mmlibrary")
    for gone in (workspace.folders.home, tmp_path / "table"):
        shutil.rmtree(gone)
    (tmp_path / "bob.mmchar").unlink()
    results = list(restore(other, archive.read(path)))
    assert [result.outcome for result in results] == ["Added"] * 6
    assert any("Watch a folder" in result.detail for result in results)
    assert {result.outcome for result in restore(other, archive.read(path))} == {"Here already"}
    restored = open_campaign(other, *campaigns(other))
    restored.rescan()
    assert [member.name for member in restored.party.members] == ["Ann", "Bob", "Cat"]
    assert not restored.party.problems and journal_text(named(other, "Ann").value) == "Mine"
    assert restored.party.members[0].opened is named(other, "Ann")
    assert open_draft(other, "faunae").value.name == "Dot"


def test_later_work_is_taken_and_newer_work_is_kept(campaign, workspace, other, tmp_path):
    path = tmp_path / "all.mmlibrary"
    carry(workspace, other, path)
    for week in ("One", "Two"):
        campaign.change("notes", campaign.value.but(notes=week))
        for member in campaign.party.members[:2]:
            member.opened.run(commands.GainExperience(10))
        back = carry(other, workspace, path)
        assert {back[name] for name in ("Ann", "Bob", "Salt")} == {"Left as it is"}
        there = carry(workspace, other, path)
        assert {there[name] for name in ("Ann", "Bob", "Salt")} == {"Updated"}
    assert [each.notes for each in campaigns(other).values()] == ["Two"]
    assert named(other, "Ann").character.experience == 20


def test_work_on_both_laptops_is_kept_twice_and_no_more(campaign, workspace, other, tmp_path):
    path = tmp_path / "all.mmlibrary"
    carry(workspace, other, path)
    named(workspace, "Ann").run(commands.GainExperience(10))
    named(other, "Ann").run(commands.GainExperience(7))
    assert [carry(workspace, other, path)["Ann"] for _ in range(2)] == ["Both kept", "Here already"]
    assert [named(other, n).character.experience for n in ("Ann", "Ann (restored)")] == [7, 10]


def test_only_a_persons_preferences_travel(workspace, other, tmp_path):
    mine = workspace.settings.but(theme="light", zoom=150, windows={"gm": b"far away"}, last="x")
    workspace.save_settings(mine)
    saved, _ = export_everything(workspace, tmp_path / "all.mmlibrary")
    theirs = other.settings.but(zoom=90)
    assert with_preferences(theirs, saved.preferences) == theirs.but(theme="light")


def test_an_export_names_what_it_leaves_out_and_avoids_the_table(campaign, workspace, tmp_path):
    (workspace.folders.library / "torn.mmchar").write_bytes(b"{")
    _, left_out = export_everything(workspace, tmp_path / "all.mmlibrary")
    assert [each.name for each in left_out] == ["torn.mmchar"]
    (tmp_path / "table").mkdir()
    watch_folder(campaign, tmp_path / "table")
    with pytest.raises(Refused, match="table’s folder"):
        export_everything(workspace, tmp_path / "table" / "all.mmlibrary")


def with_field(content, **fields):
    return json.dumps(json.loads(content) | fields)


CAMPAIGN, CHARACTER = "campaigns/1.mmcampaign", "characters/1.mmchar"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda m: m.update({"../up.mmchar": m[CHARACTER]}), "does not belong"),
        (lambda m: m.update({"/characters/2.mmchar": m[CHARACTER]}), "does not belong"),
        (lambda m: m.update({"characters/..\\2.mmchar": m[CHARACTER]}), "does not belong"),
        (lambda m: m.update({CAMPAIGN: with_field(m[CAMPAIGN], files=["../x"])}), "outside"),
        (lambda m: m.update({CAMPAIGN: with_field(m[CAMPAIGN], id="../x")}), "Field id"),
        (lambda m: m.update({CHARACTER: m[CHARACTER][:200]}), "1.mmchar: It is damaged"),
        (lambda m: m.update({CHARACTER: bytes(65 * 2**20)}), "limit of 64 MiB"),
        (lambda m: m.update({f"packs/{n}.mmpack": b"" for n in range(10_000)}), "10,000 files"),
        (lambda m: m.update({archive.INDEX: b'{"format": 99}'}), "newer MM Desktop"),
        (lambda m: m.pop("packs/1.mmpack"), "not those that it was saved with"),
        (lambda m: m.pop(archive.INDEX), "not made by MM Desktop"),
    ],
)
def test_a_faulty_archive_is_refused_whole(edit, message, tmp_path):
    with ZipFile(FIXTURE) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    edit(members)
    with ZipFile(tmp_path / "bad.mmlibrary", "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    with pytest.raises(Unreadable, match=message):
        archive.read(tmp_path / "bad.mmlibrary")


def test_an_archive_too_large_to_open_is_not_written(campaign, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_TOTAL_BYTES", 5_000)
    with pytest.raises(Refused, match="more than the limit"):
        export_everything(workspace, tmp_path / "all.mmlibrary")
    assert not (tmp_path / "all.mmlibrary").exists()


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, FIXTURE.stat().st_size), st.integers(0, 4), st.binary(max_size=4))
def test_damaged_bytes_give_the_whole_archive_or_a_refusal(tmp_path, at, cut, junk):
    content = FIXTURE.read_bytes()
    (path := tmp_path / "damaged.mmlibrary").write_bytes(content[:at] + junk + content[at + cut :])
    try:
        assert archive.read(path) == archive.read(FIXTURE)
    except Unreadable as refusal:
        assert str(refusal)
