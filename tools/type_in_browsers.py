"""Fill in a PDF by typing in Chromium and Firefox, save it, and read it back.

`python -m tools.type_in_browsers FORM.pdf FOLDER` needs Linux, root, Xvfb, setxkbmap, xdotool,
chromium and firefox-esr. It changes every field of the first page: in Chromium with the Tab key,
and in Firefox, which makes up its own order, with the mouse.
The saved files and pictures of the screen are left in FOLDER.
"""

import argparse
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageGrab
from pypdf import PdfReader

from mm_desktop.storage.filled import GAME_FIELD, ID_FIELD, PRINTING_FIELD, TICKED, filled_sheets

WIDTH, HEIGHT = 1100, 1300
IN_THE_MARGIN = 152
"""A height on the screen at which both browsers show the page's top margin."""
WORDS = ("Jürgen's rope (10 m)", "Ключ", "a lamp")
FIREFOX_PREFERENCES = {
    "browser.aboutwelcome.enabled": False,
    "browser.download.useDownloadDir": False,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
}


class Entry(NamedTuple):
    """What to type in a field, and where its centre is, in page widths from the top left."""

    name: str
    text: str
    is_tick: bool
    x: float
    y: float


def to_type(form: Path) -> list[Entry]:
    """A new value for each field on the first page, in the order of the Tab key."""
    entries, page = [], PdfReader(form).pages[0]
    width, height = float(page.mediabox.width), float(page.mediabox.height)
    for at, reference in enumerate(page.annotations or ()):
        widget = node = reference.get_object()
        name = node["/T"]
        while "/Parent" in node:
            node = node["/Parent"]
            name = f"{node['/T']}.{name}"
        if name in (GAME_FIELD, ID_FIELD, PRINTING_FIELD):
            continue
        left, bottom, right, top = map(float, widget["/Rect"])
        if is_tick := widget["/FT"] == "/Btn":
            text = TICKED if widget["/V"] == "/Off" else ""
        elif right - left > 70:
            text = WORDS[at % len(WORDS)]
        else:
            text = "2" if widget["/V"] == "1" else "1"
        x, y = (left + right) / 2, height - (top + bottom) / 2
        entries.append(Entry(name, text, is_tick, x / width, y / width))
    return entries


def page_on(screen: Image.Image) -> tuple[int, int, int]:
    """The left, top and width of the white page, on a picture of a browser."""

    def is_white(x: int, y: int) -> bool:
        return screen.getpixel((x, y)) == (255, 255, 255)

    across = [x for x in range(50, WIDTH - 50) if is_white(x, IN_THE_MARGIN)]
    top = next(y for y in range(IN_THE_MARGIN, 0, -1) if not is_white(WIDTH // 2, y - 1))
    return across[0], top, len(across)


@contextmanager
def running(*command: str) -> Iterator[None]:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(20)


def xdotool(*arguments: object, then_wait: float = 0) -> None:
    subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=60, capture_output=True)
    time.sleep(then_wait)


def click(x: float, y: float, then_wait: float = 0.1) -> None:
    xdotool("mousemove", round(x), round(y), "click", 1, then_wait=then_wait)


def focus(title: str) -> None:
    """Wait for a window and give it the keyboard, as there is no window manager to do so."""
    xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", then_wait=1)


def command_for(browser: str, profile: Path, form: Path) -> list[str]:
    if browser == "chromium":
        options = ["--no-sandbox", "--no-first-run", "--disable-gpu", "--test-type"]
        window = ["--window-position=0,0", f"--window-size={WIDTH},{HEIGHT}"]
        address = f"{form.as_uri()}#navpanes=0"
        return ["chromium", f"--user-data-dir={profile}", *options, *window, address]
    lines = [f'user_pref("{key}", {json.dumps(it)});' for key, it in FIREFOX_PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    window = ["--width", str(WIDTH), "--height", str(HEIGHT)]
    address = f"{form.as_uri()}#zoom=page-fit"
    return ["firefox-esr", "--no-remote", "--profile", str(profile), *window, address]


def fill_in(browser: str, form: Path, entries: list[Entry], saved: Path) -> None:
    saved.unlink(missing_ok=True)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        running("env", f"HOME={profile}", *command_for(browser, Path(profile), form)),
    ):
        try:
            focus(" - Chromium" if browser == "chromium" else "Mozilla Firefox")
            time.sleep(10)
            (screen := ImageGrab.grab()).save(saved.with_suffix(".opened.png"))
            left, top, width = page_on(screen)
            click(WIDTH // 2, IN_THE_MARGIN, then_wait=1)
            for entry in entries:
                if browser == "firefox":
                    click(left + entry.x * width, top + entry.y * width)
                else:
                    xdotool("key", "Tab", *(["space"] if entry.is_tick else []), then_wait=0.1)
                if not entry.is_tick:
                    # Chromium obeys Ctrl+A late, after some of the letters that follow it.
                    xdotool("key", "End", "shift+Home", "type", "--delay", 25, entry.text)
            click(left + 10, HEIGHT // 2, then_wait=1)
            ImageGrab.grab().save(saved.with_suffix(".typed.png"))
            xdotool("key", "ctrl+s", then_wait=3)
            focus("Save")
            xdotool("key", "ctrl+a", "type", saved, then_wait=1)
            xdotool("key", "alt+s", then_wait=4)
        finally:
            ImageGrab.grab().save(saved.with_suffix(".last.png"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=("chromium", "firefox"))
    options = parser.parse_args()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        # Browsers call home by themselves, so start again where there is no network.
        os.execvp("unshare", ["unshare", "--net", *sys.orig_argv])
    options.folder.mkdir(parents=True, exist_ok=True)
    entries, faults = to_type(options.form), 0
    # Without a lock or a socket file, the display exists only in this namespace.
    os.environ["DISPLAY"] = ":77"
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "unix", "-nolock", "-noreset"]
    with running("Xvfb", ":77", *screen):
        time.sleep(2)
        # A letter that is on no key is sometimes lost while xdotool borrows one for it.
        subprocess.run(["setxkbmap", "us,de,ru"], check=True, timeout=20)
        for browser in [options.only] if options.only else ["chromium", "firefox"]:
            saved = options.folder.resolve() / f"{browser}.pdf"
            fill_in(browser, options.form.resolve(), entries, saved)
            (sheet,) = filled_sheets(saved.read_bytes())
            wanted = sheet.printed | {each.name: each.text for each in entries}
            wrong = [name for name in wanted if sheet.values[name] != wanted[name]]
            for name in wrong:
                print(f"{browser}: {name} is {sheet.values[name]!r}, not {wanted[name]!r}")
            print(f"{browser}: {len(entries)} fields typed in, {len(wrong)} read back wrong")
            faults += len(wrong)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
