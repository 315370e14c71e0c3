"""The command line's options for the live table."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from PySide6.QtGui import QImage

from mm_desktop.__main__ import _print
from mm_desktop.desktop.instance import SingleInstance
from mm_desktop.desktop.launch import carry_out
from mm_desktop.desktop.request import Reply, Request, parse_request
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.table.network.addresses import parse_destination
from tests.making import document

COMMAND = [sys.executable, "-m", "mm_desktop"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--listen everywhere", "not an IPv4 address"),
        ("--listen 127.0.0.1:99999", "from 0 to 65535"),
        ("--listen=", "not an IPv4 address"),
        ("--join friday", "not a table’s link"),
        ("--join 127.0.0.1 --open-table", "not allowed with"),
        ("--join 127.0.0.1 --gm", "not allowed with"),
    ],
)
def test_a_bad_option_is_one_line(typed, cause, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["mm-desktop", *typed.split()])
    with pytest.raises(SystemExit, match="2"):
        parse_request()
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize("gm", [False, True])
def test_the_table_opens_for_the_campaign_that_is_named(user, workspace, gm):
    campaign = new_campaign(workspace, "Friday")
    workspace.files.release(campaign)
    reply = carry_out(user.app, Request((str(campaign.path),), gm, open_table=True))
    assert (user.window.table.host.name, user.window.table.host.link) == ("Friday", reply.link)
    assert list(workspace.folders.campaigns.glob("*.mmcampaign")) == [campaign.path]


def test_no_table_opens_for_a_campaign_that_cannot_be_read(user, tmp_path):
    path = tmp_path / "Friday.mmcampaign"
    request = Request((str(path),), open_table=True)
    assert carry_out(user.app, request).error == f"There is no file at {path}."
    path.write_text("{")
    assert carry_out(user.app, request).error == "Friday.mmcampaign cannot be opened."
    assert user.window.table is None


def test_the_last_character_joins(user, room):
    host, _ = room.open()
    assert "no character" in carry_out(user.app, Request(join=host.link)).error
    user.open(document())
    assert carry_out(user.app, Request(join=host.link)) == Reply()
    room.until(lambda: host.devices)


def test_a_running_app_answers_the_second_start(user, workspace, qtbot):
    running = SingleInstance(workspace.folders.home)
    assert running.hand_over(Request()) is None

    def start(**options):
        with ThreadPoolExecutor() as pool:
            second = pool.submit(
                SingleInstance(workspace.folders.home).hand_over, Request(**options)
            )
            check = partial(running.check_requests, partial(carry_out, user.app))
            qtbot.waitUntil(lambda: check() or second.done(), timeout=30_000)
            return second.result()

    link = start(open_table=True, listen="127.0.0.1:0").link
    assert link == user.window.table.host.link == start(open_table=True).link
    assert "already open at 127.0.0.1" in start(listen="127.0.0.2").error
    assert not list(workspace.folders.home.glob("replies/*"))
    running.close()


def test_the_link_is_printed_while_the_app_runs_and_a_taken_port_is_an_error(tmp_path):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    options = [*COMMAND, "--gm", "--open-table", "--listen"]
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen(
            [*options, "127.0.0.1:0"], env=environment, stdout=subprocess.PIPE, text=True
        ) as first,
    ):
        try:
            link = pool.submit(first.stdout.readline).result(180)
            (address,) = parse_destination(link).addresses
            environment["MM_DESKTOP_HOME"] = str(tmp_path / "another")
            second = subprocess.run(
                [*options, str(address)],
                env=environment,
                capture_output=True,
                text=True,
                timeout=180,
                check=False,
            )
        finally:
            first.kill()
    assert link.startswith(f"http://{address}/#")
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr.endswith(f"{address}. Another program is using that port.\n")


def test_a_link_needs_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert _print(Reply(link="http://127.0.0.1:7457/")) == 0


@pytest.mark.parametrize("kind", ["same copy", "other copy", "pack", "picture", "foreign"])
def test_a_file_for_the_running_app_leaves_no_stray_window(user, tmp_path, kind):
    opened = user.open(document())
    user.pause()
    sheet, path = user.window, tmp_path / "handed"
    if kind == "picture":
        picture = QImage(64, 64, QImage.Format.Format_RGB32)
        picture.fill(0)
        picture.save(str(path), "PNG")
    elif kind == "pack":
        (path := path.with_suffix(".csv")).write_text("Name,Kind\nRope,Gear\n")
    else:
        path.write_bytes(b"A letter" if kind == "foreign" else opened.path.read_bytes())
    if kind == "other copy":
        opened.rename("Renamed")
    assert carry_out(user.app, Request((str(path),))) == Reply()
    assert "Open a character first" not in user.reads()
    assert bool(user.dialog) == (kind not in ("same copy", "foreign"))
    if kind == "other copy":
        user.click("Keep mine")
    user.pause()
    assert user.app.windows == [sheet]
