"""Install, use, upgrade and uninstall the Windows build under Wine.

`python -m tools.try_installer SETUP.exe FOLDER` needs Linux, Wine with WINEPREFIX set, a DISPLAY,
xdotool and chromium. The prefix must have neither MM Desktop nor a library. Pictures of the screen
and the PDFs are left in FOLDER.
"""

import argparse
import os
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab
from pypdf import PdfReader

from mm_desktop import __version__
from mm_desktop.storage.folders import APP_FOLDER, RESOURCES
from tests.browser import harness

sys.path.insert(0, str(Path(__file__).parent.parent / "packaging"))
from archives import make_setup

PATIENCE = 300
"""Seconds. Wine on another kind of processor is very slow."""
DRAWING_TIME = 5
"""Seconds from a window's appearing until it is drawn and takes keys."""
APPS_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\MMDesktop"
GAMES = "D&D é"
HERO, HEROS_FILE = "Brannoch Vey", "2-brannoch-vey.mmchar"


def check(holds, claim):
    if not holds:
        sys.exit(f"Not so: {claim}")
    print(f"ok: {claim}", flush=True)


def wait_until(condition, claim):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(1)
    check(condition(), claim)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def find_window(title):
    """The id of the newest window that has this in its title, or nothing."""
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    found = subprocess.run(search, capture_output=True, text=True).stdout.split()
    return found[-1] if found else ""


def press(keys, title):
    """Wait for a window, and press keys in it."""
    wait_until(lambda: find_window(title), f"a window matches {title}")
    time.sleep(DRAWING_TIME)
    focus = ["windowfocus", "--sync", find_window(title), "sleep", "1"]
    subprocess.run(["xdotool", *focus, "key", keys], check=True, timeout=PATIENCE)


def check_text(pdf, claim):
    words = " ".join(PdfReader(pdf).pages[0].extract_text().split())  # A space may be a tab.
    check(HERO in words and "Wounds" in words, claim)


class Trial:
    """The steps, in the order of `main`."""

    def __init__(self, wine, setup, results):
        self.wine, self.setup, self.results = wine, setup, results
        self.drive = Path(os.environ["WINEPREFIX"]) / "drive_c"
        (app_data,) = self.drive.glob("users/*/AppData/Local")
        self.library = app_data / APP_FOLDER
        self.documents = app_data.parent.parent / "Documents"
        self.shortcut = (
            app_data.parent / "Roaming/Microsoft/Windows/Start Menu/Programs/MM Desktop.lnk"
        )
        self.games = self.drive / GAMES
        self.app = self.games / "MM Desktop"
        self.character = self.games / "party" / HEROS_FILE

    def _path(self, path):
        """As Windows programs know it."""
        if path.is_relative_to(self.drive):
            return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")
        return f"Z:{path}".replace("/", "\\")

    def _command(self, parts):
        return [*self.wine, *(self._path(p) if isinstance(p, Path) else p for p in parts)]

    def _start(self, *parts):
        return subprocess.Popen(self._command(parts), stdout=subprocess.PIPE, text=True)

    def _run(self, *parts):
        return subprocess.run(
            self._command(parts), capture_output=True, errors="replace", timeout=PATIENCE
        )

    def _registry(self, key):
        found = self._run("reg", "query", key, "/s")
        return found.stdout if found.returncode == 0 else ""

    def _picture(self, name):
        time.sleep(DRAWING_TIME)
        ImageGrab.grab().save(self.results / f"{name}.png")

    def install_an_earlier_version(self):
        """A stand-in, with a file that today's version lacks."""
        is_clean = not (self.library.exists() or self.games.exists() or self._registry(APPS_KEY))
        check(is_clean, "the prefix has no library, and MM Desktop is not installed")
        with tempfile.TemporaryDirectory() as scratch:
            build, setup = Path(scratch, "build"), Path(scratch, "our-setup.exe")
            (build / "_internal" / "gone").mkdir(parents=True)
            (build / "_internal" / "gone" / "stale.dll").write_text("stale")
            (build / "mm-desktop.exe").write_text("old")
            make_setup(build, setup, "0.0.1")
            # NSIS wants /D without quotes, which Wine would put around a word that has a space.
            self._run(setup, "/S", *f"/D={self._path(self.app)}".split(" "))
        check((self.app / "_internal/gone/stale.dll").exists(), f"it installs into {GAMES}")
        (self.app / "my notes.txt").write_text("mine")

    def upgrade(self):
        check(self._run(self.setup, "/S").returncode == 0, "the installer succeeds")
        check((self.app / "mm-sheet.exe").exists(), "it upgrades in the same folder")
        check(not (self.app / "_internal/gone").exists(), "the earlier version's files are gone")
        check(__version__ in self._registry(APPS_KEY), f"Apps lists version {__version__}")
        check(self.shortcut.exists(), "it is in the Start menu")

    def open_a_character(self):
        self.character.parent.mkdir()
        shutil.copy(RESOURCES / "samples" / HEROS_FILE, self.character)
        # Windows shows a user's file types in HKCR by itself. Wine does not.
        keys = (".mmchar", "MMDesktop.mmchar")
        for key in keys:
            self._run("reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKCR\{key}", "/s", "/f")
        self._start("start", self.character)
        wait_until(lambda: find_window(HERO), "a character opens by its file")
        for key in keys:
            self._run("reg", "delete", rf"HKCR\{key}", "/f")
        self._picture("sheet")

    def join_from_a_browser(self):
        table = [self.character, "--gm", "--open-table", "--listen", "127.0.0.1:0"]
        output = self._start(self.app / "mm-desktop.exe", *table).stdout
        link = output.readline().strip() if select.select([output], [], [], PATIENCE)[0] else ""
        check(link.startswith("http://127.0.0.1:"), f"a table opens: {link.partition('#')[0]}")
        harness.PATIENCE = PATIENCE
        with harness.chromium(beside_qt=False) as browser:
            phone = harness.Phone(browser, link, 390, "dark")
            phone.tap(HERO, "Focus")
            phone.page.screenshot(path=self.results / "phone.png")
            has_result = "Focus" in phone.page.inner_text("#result")
            check(has_result and not phone.faults, "a browser takes a character and rolls")
            self._picture("table")
            phone.close()

    def export_a_pdf(self):
        pdf = self.documents / f"{HERO}.pdf"
        press("ctrl+shift+e", HERO)
        press("Return", "Export PDF or print")
        press("Return", "^Export PDF$")
        wait_until(pdf.exists, "the window exports a PDF to Documents")
        self._picture("exported")
        check_text(shutil.move(pdf, self.results / pdf.name), "that PDF has its text")

    def print_from_the_command_line(self):
        pdf = self.games / "sheet.pdf"
        self._run(self.app / "mm-sheet.exe", "pdf", self.character, "-o", pdf)
        check_text(shutil.copy(pdf, self.results), "mm-sheet's PDF has its text")

    def try_to_upgrade_while_it_runs(self):
        before = contents(self.app)
        check(self._run(self.setup, "/S").returncode != 0, "the installer stops while the app runs")
        check(contents(self.app) == before, "and changes nothing")

    def quit(self):
        lock = self.library / "running.lock"
        process = lock.read_text().split()[0]
        self._run("taskkill", "/f", "/pid", process)
        check(not (self.library / "errors.log").exists(), "the app logged no error")

    def uninstall(self):
        self._run(self.app / "uninstall-mm-desktop.exe", "/S")
        # The uninstaller goes on in a copy of itself, and this key is the last that it removes.
        wait_until(lambda: not self._registry(APPS_KEY), "it has left Apps")
        left = [path.name for path in self.app.iterdir()]
        check(left == ["my notes.txt"], f"only the user's own file is left: {left}")
        check(not self.shortcut.exists(), "it has left the Start menu")
        check(not self._registry(r"HKCU\Software\Classes\.mmchar"), "its file types are gone")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wine", default="wine", help="the command that runs a Windows program")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ.pop("MM_DESKTOP_HOME", None)  # The library must be where a player's is.
    trial = Trial(shlex.split(options.wine), options.setup.resolve(), options.folder)

    trial.install_an_earlier_version()
    trial.upgrade()
    trial.open_a_character()
    trial.export_a_pdf()
    trial.quit()
    trial.join_from_a_browser()
    trial.print_from_the_command_line()
    trial.try_to_upgrade_while_it_runs()
    trial.quit()
    library = contents(trial.library)
    check(any(path.suffix == ".mmcampaign" for path in library), "the library has the campaign")
    trial.upgrade()
    trial.uninstall()
    check(contents(trial.library) == library, f"the library's {len(library)} files are unchanged")
    shutil.rmtree(trial.library)
    shutil.rmtree(trial.games)


if __name__ == "__main__":
    main()
