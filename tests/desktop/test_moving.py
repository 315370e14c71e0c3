"""Saving a campaign for another laptop, and opening it there."""

import pytest

from mm_desktop.desktop.gm.window import GmWindow
from mm_desktop.desktop.launch import carry_out
from mm_desktop.desktop.request import Request
from mm_desktop.play.campaign_library import add_files, campaigns, new_campaign
from mm_desktop.play.exporting import export_campaign, export_everything
from tests.desktop.test_library import drop
from tests.making import document, workspace_at


@pytest.mark.parametrize("way", ["command line", "--gm", "open", "drop", "drop on the GM screen"])
def test_the_campaign_opens_however_its_file_is_opened(way, user, workspace, tmp_path):
    first, path = workspace_at(tmp_path / "first"), tmp_path / "Salt.mmlibrary"
    campaign = new_campaign(first, "Salt")
    add_files(campaign, [first.library.add(document(name="Ann")).path])
    export_campaign(campaign, path)
    if way in ("command line", "--gm"):
        user.start(path, gm=way == "--gm")
    elif way == "open":
        user.start()
        user.menu("Open")
        user.choose_file(path)
    else:
        drop(user.start(gm=way != "drop"), path)
    (gm,) = (each for each in user.app.windows if isinstance(each, GmWindow))
    assert (gm.campaign.value.name, *gm.campaign.names.values()) == ("Salt", "Ann")
    assert gm.campaign.party.members[0].path.is_relative_to(workspace.folders.home)
    if way != "drop on the GM screen":
        assert [each.name for each in campaigns(workspace).values()] == ["Salt"]


def test_opening_it_where_it_was_saved_adds_nothing(user, workspace, tmp_path):
    gm = user.start(workspace.library.add(document(name="Ann")).path, gm=True)
    user.menu("Save for another laptop")
    user.choose_file(path := tmp_path / "ours.mmlibrary")
    assert "1 character" in user.reads()
    user.press("Escape")
    drop(gm, path)
    user.wait_for_report()
    assert "2 here already" in user.reads() and len(campaigns(workspace)) == 1


@pytest.mark.parametrize("open_table", [False, True])
@pytest.mark.parametrize("is_slow", [False, True])
def test_a_whole_library_brings_the_gm_its_campaign_and_no_empty_one(
    user, workspace, tmp_path, monkeypatch, open_table, is_slow
):
    if is_slow:
        monkeypatch.setattr("mm_desktop.desktop.files.report._WORK_SECONDS", -1)
    first, path = workspace_at(tmp_path / "first"), tmp_path / "All.mmlibrary"
    add_files(new_campaign(first, "Salt"), [first.library.add(document(name="Ann")).path])
    export_everything(first, path)
    request = Request((str(path),), True, open_table=open_table, listen="127.0.0.1:0")
    assert not carry_out(user.app, request).error
    user.wait_for_report()
    assert "2 added" in user.reads() and user.window.campaign.value.name == "Salt"
    assert [each.name for each in campaigns(workspace).values()] == ["Salt"]
