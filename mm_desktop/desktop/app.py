"""The running app: its workspace, its windows, and the timers that save and watch files."""

import gc
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from mm_desktop.desktop.files.portrait import PicturePaste, read_picture
from mm_desktop.desktop.player import PlayerWindow
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.text import Callback, run_or_explain
from mm_desktop.desktop.widgets.theme import APPEARANCE, colours_of, palette, px
from mm_desktop.desktop.widgets.timers import soon, timer
from mm_desktop.desktop.widgets.zoom import ZoomChange
from mm_desktop.desktop.window import Window
from mm_desktop.drawing import fonts
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import DEFAULT_GAME, GAMES, game_named
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, drafts
from mm_desktop.storage.kinds import FileKind, kind_of
from mm_desktop.storage.settings import Settings
from mm_desktop.storage.worker import UNNOTICED_WAIT, collect_garbage
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone

if TYPE_CHECKING:
    from mm_desktop.desktop.gm.window import GmWindow
    from mm_desktop.table.network.network import Network

SAVE_DELAY_MS = 40
"""Long enough for the repaint to come first."""
WATCH_EVERY_MS = 500
"""Files are polled: change notifications miss renames, network shares and sync tools."""
DELIVER_EVERY_MS = 10
"""How often finished disk work is looked for, while any is running."""
_AFTER_FIRST_PAINT_MS = 150
_NOT_OURS = "It is not one of MM Desktop’s files, nor a PNG, JPEG or WebP picture."


class Application(QObject):
    """Opens windows, applies the settings to them, and saves and polls the open files."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.windows: list[Window] = []
        self._save_timer = timer(self, SAVE_DELAY_MS, self._start_saves)
        workspace.files.on_change = self._save_soon
        self._deliver_timer = timer(self, DELIVER_EVERY_MS, self._deliver, repeat=True)
        workspace.worker.on_start = self._deliver_soon
        workspace.worker.patience = UNNOTICED_WAIT
        workspace.on_network_made = self._bridge_network
        self._watch_timer = timer(self, WATCH_EVERY_MS, self._watch, repeat=True)
        self._watch_timer.start()
        gc.disable()  # `_watch` collects instead, so that it never happens on a worker's thread.
        fonts.load()
        self._restyle()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        if isinstance(qt := QApplication.instance(), QApplication):
            qt.screenRemoved.connect(self._screen_removed)
            qt.aboutToQuit.connect(self.stop)
            self._picture_paste = PicturePaste(self, qt)

    def start(
        self, paths: Sequence[Path] = (), gm: bool = False, folder: Path | None = None
    ) -> None:
        """Do what a command line asks, whether the app has just begun or was running already."""
        if gm and not (paths or folder or self.windows):
            self._reopen_gm()
        elif gm:
            campaign = next((at for at in paths if kind_of(at) is FileKind.CAMPAIGN), None)
            self.open_gm(folder, [at for at in paths if at != campaign], campaign)
        elif paths:
            self.open_paths(paths)
        elif self.windows:
            self.windows[0].bring_forward()
        else:
            settings = self.workspace.settings
            has_campaign = settings.campaign and disk.stamp_of(Path(settings.campaign))
            was_gm = has_campaign and "gm" in settings.open_windows
            if not was_gm or PlayerWindow.geometry_key in settings.open_windows:
                self._reopen_sheet()
            if was_gm:
                self._reopen_gm()

    def _reopen_sheet(self) -> None:
        window, last = PlayerWindow(self), Path(self.workspace.settings.last)
        if last.suffix == drafts.SUFFIX and last.stem in GAMES:
            window.show_wizard(last.stem)
        elif self.workspace.settings.last:
            window.open_path(last)
        self._show(window)

    def _reopen_gm(self) -> None:
        """Show the last campaign in front, with its display if that was open, but no table."""
        had_display = "display" in self.workspace.settings.open_windows
        window = self.open_gm()
        if had_display and window.opened:
            window.switch_display()
            window.bring_forward()

    def _remember_windows(self) -> None:
        """Note what is in use while it is, since a crash gives no warning and Quit closes all."""
        in_use = {w.geometry_key for w in self.windows if w.opened or w.faces_players}
        if in_use:
            settings = self.workspace.settings
            self.workspace.save_settings(settings.but(open_windows=tuple(sorted(in_use))))

    def stop(self) -> None:
        """Stop the timers, and wait until every change is saved."""
        self._watch_timer.stop()
        self.workspace.finish()
        self.workspace.close_network()
        self._save_timer.stop()
        self._deliver_timer.stop()

    def open_paths(self, paths: Sequence[Path], window: Window | None = None) -> None:
        """Open files of any kind, and tell the user what came of each.

        The first character goes to `window` or to an empty window, and each other to a new one.
        """
        kinds = {path: kind_of(path) for path in paths}
        front, free = window, window
        for path, kind in kinds.items():
            if kind is FileKind.CAMPAIGN:
                self.open_gm(campaign=path)
            elif kind is FileKind.CHARACTER:
                front, free = self.open_character(path, free), None
        others = {
            p: k for p, k in kinds.items() if k not in (FileKind.CAMPAIGN, FileKind.CHARACTER)
        }
        if others:
            self._take_in(others, front or self._raise_usual_window())

    def _raise_usual_window(self) -> Window:
        """Show the window for files that come from outside: a character's, if one is open."""
        shown = [w for w in self.windows if w.isVisible() and not w.faces_players]
        if not shown:
            window = self._idle_window()
            self._show(window)
            return window
        last = self.window_with(Path(self.workspace.settings.last))
        usual = max(
            shown,
            key=lambda w: (
                isinstance(w, PlayerWindow) and bool(w.opened),
                w.isActiveWindow(),
                w is last,
            ),
        )
        usual.bring_forward()
        return usual

    def open_character(self, path: Path, window: Window | None = None) -> Window:
        """Returns the window that shows the character, or the reason why not."""
        if existing := self.window_with(path):
            existing.bring_forward()
            return existing
        earlier = list(self.windows)
        target = window if isinstance(window, PlayerWindow) else self._idle_window()
        target.open_path(path, is_spare=bool(earlier) and target not in earlier)
        if target.passed_to and not target.has_dialog:
            return target.passed_to
        self._show(target)
        return target

    def _take_in(self, kinds: Mapping[Path, FileKind], window: Window) -> None:
        """Use the files that get no window of their own, and report on them all together."""
        from mm_desktop.desktop.files.packs import add_packs
        from mm_desktop.desktop.files.report import report

        results = []
        pictures = [path for path, kind in kinds.items() if kind is FileKind.PICTURE]
        for path, kind in kinds.items():
            try:
                if kind is FileKind.ARCHIVE:
                    self._restore(path, window)
                elif kind is FileKind.PICTURE:
                    if path != pictures[0]:
                        raise Refused("A character has one portrait: the first picture.")
                    window.offer_portrait(read_picture(path))
                elif kind is FileKind.FOREIGN:
                    raise Refused(_NOT_OURS)
            except Refused as refusal:
                results.append(FileResult(path.name, "Not used", str(refusal), Tone.BAD))
        packs = [path for path, kind in kinds.items() if kind is FileKind.PACK]
        add_packs(window, self.workspace, packs, lambda added: report(window, results + added))

    def _restore(self, path: Path, window: Window) -> None:
        from mm_desktop.desktop.files.archive import open_moved, restore_archive
        from mm_desktop.storage import archive  # Loads the ZIP code.

        try:
            contents = archive.read(path)
        except disk.Unreadable as error:
            inform(window, "Nothing was restored", f"{path.name}\n\n{error}")
            return
        if contents.one_campaign:
            open_moved(window, self.workspace, contents, lambda at: self.open_gm(campaign=at))
            self.library_changed()
        else:
            dialog = restore_archive(
                window, self.workspace, path.name, contents, self.apply_settings
            )
            dialog.finished.connect(self.library_changed)

    def library_changed(self) -> None:
        """Show the characters and campaigns that have come or gone."""
        for window in self.windows:
            if isinstance(window, PlayerWindow) and not window.opened:
                window.show_welcome()
            else:
                window.build_menus()

    def _show(self, window: PlayerWindow) -> None:
        """Bring a window to the front, with the welcome page if it has no page yet."""
        if not window.page:
            window.show_welcome()
        window.bring_forward()

    def open_gm(
        self, folder: Path | None = None, party: Sequence[Path] = (), campaign: Path | None = None
    ) -> "GmWindow":
        """Show the GM screen, with a folder to watch, characters to add or a campaign to open."""
        from mm_desktop.desktop.gm.window import GmWindow

        window = next((w for w in self.windows if isinstance(w, GmWindow)), None) or GmWindow(self)
        window.bring_forward()
        run_or_explain(window, lambda: window.begin(campaign, folder, party))
        return window

    def open_library(self) -> None:
        self._show(self._idle_window())

    def _idle_window(self) -> PlayerWindow:
        """A player's window with no file open and no question asked, made if there is none."""
        idle = (w for w in self.windows if isinstance(w, PlayerWindow) and w.is_idle)
        return next(idle, None) or PlayerWindow(self)

    def window_with(self, path: Path) -> Window | None:
        """The window that has this file open, if any."""
        path = disk.real(path)
        return next((w for w in self.windows if w.opened and w.opened.path == path), None)

    def later(self, action: Callback) -> None:
        """Run `action` shortly, once a new window has had time to appear."""
        soon(self, action, _AFTER_FIRST_PAINT_MS)

    def sync(self) -> None:
        """Do a round of watching now, and wait for the disk."""
        self.workspace.sync()
        self._update_windows()
        self.workspace.worker.wait()
        self._update_windows()

    def _watch(self) -> None:
        self.workspace.start_sync()
        self._update_windows()
        collect_garbage()

    def _update_windows(self) -> None:
        for window in list(self.windows):
            window.after_sync()
        self._remember_windows()

    def _bridge_network(self, network: "Network") -> None:
        from mm_desktop.desktop.table.bridge import NetworkBridge

        NetworkBridge(network, self)

    def _deliver_soon(self) -> None:
        if not self._deliver_timer.isActive():
            self._deliver_timer.start()

    def _deliver(self) -> None:
        self.workspace.worker.deliver()
        if not self.workspace.worker.busy_lanes:
            self._deliver_timer.stop()

    def apply_settings(self, settings: Settings) -> None:
        """Save new settings, and show every window with them."""
        self.workspace.save_settings(settings)
        self._restyle()
        for window in self.windows:
            window.build_menus()
        for opened in self.workspace.files:
            opened.announce()

    def switch_dice(self) -> None:
        """Switch between the app's dice and real ones."""
        settings = self.workspace.settings
        self.apply_settings(settings.but(real_dice=not settings.real_dice))

    def _restyle(self) -> None:
        """Apply the theme and zoom of the settings to the app and to every window."""
        zoom = self.workspace.settings.zoom / 100
        changes = [ZoomChange(window) for window in self.windows if zoom != APPEARANCE.zoom]
        APPEARANCE.theme, APPEARANCE.zoom = self.workspace.settings.theme, zoom
        for change in changes:
            change.convert_sizes()
        QApplication.setFont(fonts.font(px(14)))
        QApplication.setPalette(palette(colours_of(game_named(DEFAULT_GAME).theme)))
        for window in self.windows:
            window.apply_theme(window.game)
        for change in changes:
            change.finish()

    def _save_soon(self) -> None:
        if not self._save_timer.isActive():
            self._save_timer.start()

    def _start_saves(self) -> None:
        self.workspace.files.start_saves()
        if any(opened.file.needs_save for opened in self.workspace.files):
            self._save_timer.start()

    def _screen_removed(self) -> None:
        for window in self.windows:
            soon(window, window.come_into_view)
