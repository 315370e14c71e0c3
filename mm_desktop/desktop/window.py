"""What every main window has: a theme, menus, undo, help, and a remembered position."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QCursor,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
    QKeySequence,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from mm_desktop import __version__
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.portrait import picture_from
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.drops import accept_files_or_picture, local_files
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Slot, discard
from mm_desktop.desktop.widgets.menus import MenuItem, add_items, literal
from mm_desktop.desktop.widgets.text import Callback, Toast, run_or_explain
from mm_desktop.desktop.widgets.theme import APPEARANCE, colours_of, px, style_sheet
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import DEFAULT_GAME, game_named
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage.settings import ZOOMS, Settings, ThemeName

NO_PORTRAIT_HERE = "A picture becomes a portrait. Open a character first."
Keys = QKeySequence.StandardKey
_THEMES: dict[ThemeName, str] = {
    "system": "As the system",
    "dark": "Dark",
    "light": "Light",
    "contrast": "High contrast",
}


class WindowHost(Protocol):
    """What a window may ask of the running app."""

    workspace: Workspace
    windows: list["Window"]

    def open_paths(self, paths: Sequence[Path], window: "Window | None" = None) -> None: ...
    def open_gm(self) -> object: ...
    def open_library(self) -> None: ...
    def window_with(self, path: Path) -> "Window | None": ...
    def apply_settings(self, settings: Settings) -> None: ...
    def library_changed(self) -> None: ...
    def switch_dice(self) -> None: ...
    def later(self, action: Callback) -> None: ...


class Window(QMainWindow):
    """The base of the player's window, the GM's window and the players' display."""

    geometry_key = ""
    """The key under which its geometry is remembered."""
    faces_players = False
    """Whether it is on a screen that the players can see."""

    def __init__(self, app: WindowHost) -> None:
        super().__init__()
        self.app, self.workspace = app, app.workspace
        self.game, self.theme = DEFAULT_GAME, game_named(DEFAULT_GAME).theme
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.setProperty("pictures", app.workspace.pictures)
        self.page_slot, self.toast = Slot(), Toast(self)
        self.setCentralWidget(self.page_slot)
        self.menus: list[QMenu] = []
        self.menu_items: dict[str, list[MenuItem | None]] = {}
        """What each menu offers, by its title."""
        self._undo_actions: list[QAction] = []
        self._discard_unsaved = False
        app.windows.append(self)
        saved = self.workspace.settings.windows.get(self.geometry_key)
        if not (saved and self.restoreGeometry(QByteArray(saved))):
            available = self.screen().availableGeometry().size() - QSize(0, 30)
            self.resize(QSize(px(1366), px(760)).boundedTo(available))

    @property
    def opened(self) -> OpenFile[Any] | None:
        """The file that the window is showing, if any."""
        return None

    def build_menus(self) -> None:
        """Make the menus again, for the page and the settings as they now are."""

    def dropped(self, paths: list[Path]) -> None:
        """Take files that were dropped on the window."""

    def offer_portrait(self, picture: QImage) -> None:
        """Let the user crop a picture, for the portrait of the character in this window."""
        raise Refused(NO_PORTRAIT_HERE)

    def release(self) -> None:
        """Close the files that the window has open."""

    def after_sync(self) -> None:
        """Called each time that the app has checked for changes from outside."""

    def other_keys(self) -> Sequence[tuple[str, str]]:
        """The shortcuts that are in no menu, each with what it does."""
        return ()

    def help_items(self) -> Sequence[MenuItem]:
        """What this window adds to the Help menu."""
        return ()

    def apply_theme(self, game: str) -> None:
        """Use this game's colours and fonts."""
        self.game, self.theme = game, game_named(game).theme
        sheet = style_sheet(self.theme, colours_of(self.theme), APPEARANCE.zoom)
        if sheet != self.styleSheet():
            if self.styleSheet():
                self.ensurePolished()  # Or Qt would keep the cached rules of the old style sheet.
            self.setStyleSheet(sheet)
        self.page_slot.setContentsMargins(px(12), px(2), px(12), px(10))
        self.update()

    def show_message(self, text: str) -> None:
        self.toast.show_text(text)

    def bring_forward(self) -> None:
        """Show and activate the window, moving it off any screen that faces the players."""
        players_screens = [
            w.screen() for w in self.app.windows if w.faces_players and w.isVisible()
        ]
        other_screens = [
            screen for screen in QGuiApplication.screens() if screen not in players_screens
        ]
        if other_screens and QGuiApplication.screenAt(self.geometry().center()) in players_screens:
            self._move_to(other_screens[0])
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def come_into_view(self) -> None:
        """Move to the primary screen if the window's own screen has been unplugged."""
        if not QGuiApplication.screenAt(self.frameGeometry().center()):
            self._move_to(QGuiApplication.primaryScreen())

    def _move_to(self, screen: QScreen) -> None:
        available = screen.availableGeometry()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.resize(self.size().boundedTo(available.size() - QSize(0, 30)))
        self.move(available.topLeft())

    def set_menus(
        self, menus: dict[str, Iterable[MenuItem | None]], views: Iterable[MenuItem] = ()
    ) -> None:
        """Rebuild the menu bar.

        The first of `menus` is File. Edit follows it, then the rest of `menus`, View and Help.
        `views` go at the top of View.
        """
        for old in self.menus:
            discard(old)
        self.menuBar().clear()
        self.menus, self.menu_items = [], {}
        undo = MenuItem("Undo", self.opened.undo if self.opened else None, Keys.Undo)
        redo = MenuItem("Redo", self.opened.redo if self.opened else None, Keys.Redo)
        file_menu, *own = menus.items()
        self._add_menu(*file_menu)
        self._undo_actions = self._add_menu("&Edit", [undo, redo])
        for title, items in own:
            self._add_menu(title, items)
        self._add_menu("&View", self._view_menu(views))
        self._add_menu("&Help", self._help_menu())
        self.update_undo_actions()

    def _add_menu(self, title: str, items: Iterable[MenuItem | None]) -> list[QAction]:
        menu = QMenu(title, self)
        self.menus.append(menu)
        self.menuBar().addMenu(menu)
        self.menu_items[title] = list(items)
        return add_items(menu, self.menu_items[title])

    def update_undo_actions(self) -> None:
        """Name the steps that Undo and Redo would take, or disable them."""
        stacks = (self.opened.done, self.opened.undone) if self.opened else ([], [])
        for action, verb, steps in zip(self._undo_actions, ("Undo", "Redo"), stacks, strict=False):
            action.setText(literal(f"{verb} {steps[-1].label}" if steps else verb))
            action.setEnabled(bool(steps))

    def library_items(self) -> list[MenuItem | None]:
        """The File menu's items for all that this laptop keeps."""
        return [
            None,
            MenuItem("Deleted…", self.show_deleted),
            MenuItem("Export everything…", self._export_everything),
        ]

    def show_packs(self) -> None:
        from mm_desktop.desktop.files.packs import PackLibraryDialog

        PackLibraryDialog(self, self.workspace)

    def show_deleted(self) -> None:
        from mm_desktop.desktop.files.bin import DeletedDialog

        DeletedDialog(self, self.workspace).finished.connect(self.app.library_changed)

    def _export_everything(self) -> None:
        from mm_desktop.desktop.files.archive import ask_export  # Loads the ZIP code.

        ask_export(self, self.workspace)

    def closing_items(self) -> list[MenuItem | None]:
        return [
            None,
            MenuItem("Close window", self.close, Keys.Close),
            MenuItem("Quit", QApplication.closeAllWindows, "Ctrl+Q"),
        ]

    def save_item(self) -> MenuItem:
        def save() -> None:
            self.workspace.files.save_soon()
            if self.opened and not self.opened.file.unsaved:
                self.show_message("Saved. Every change is saved as you make it.")
            elif self.opened and self.opened.file.lane.busy:
                self.show_message("Saving. Every change is saved as you make it.")

        return MenuItem("Save", save if self.opened else None, Keys.Save)

    def real_dice_item(self) -> MenuItem:
        real = self.workspace.settings.real_dice
        return MenuItem("I roll my own dice", self.app.switch_dice, "Ctrl+Shift+D", real)

    def _view_menu(self, views: Iterable[MenuItem]) -> list[MenuItem | None]:
        def set_theme(theme: ThemeName) -> None:
            self.app.apply_settings(self.workspace.settings.but(theme=theme))

        def set_zoom(zoom: int) -> None:
            self.app.apply_settings(self.workspace.settings.but(zoom=zoom))

        settings = self.workspace.settings
        larger = min((zoom for zoom in ZOOMS if zoom > settings.zoom), default=0)
        smaller = max((zoom for zoom in ZOOMS if zoom < settings.zoom), default=0)
        return [
            *views,
            None,
            *(
                MenuItem(label, partial(set_theme, key), checked=settings.theme == key)
                for key, label in _THEMES.items()
            ),
            None,
            MenuItem("Larger text", partial(set_zoom, larger) if larger else None, "Ctrl++ Ctrl+="),
            MenuItem("Smaller text", partial(set_zoom, smaller) if smaller else None, "Ctrl+-"),
            MenuItem("Normal text", partial(set_zoom, 100), "Ctrl+0"),
        ]

    def _help_menu(self) -> list[MenuItem | None]:
        return [
            MenuItem("Rules", self.open_reference, "F1"),
            *self.help_items(),
            MenuItem("Keys", self._show_keys, "Ctrl+/"),
            MenuItem("About MM Desktop", self._about),
        ]

    def open_reference(self, over: QWidget | None = None) -> None:
        """Open the rules at the topic of what is under the pointer, or else has the focus."""
        from mm_desktop.desktop.reference import ReferenceDialog

        pointer = QCursor.pos()
        topic = _help_topic(QApplication.widgetAt(pointer), True) or _help_topic(
            QApplication.focusWidget(), False
        )
        parent = over or self
        shown = [
            each
            for each in parent.children()
            if isinstance(each, ReferenceDialog) and each.isVisible()
        ]
        reference = next((r for r in shown if r.game == self.game), None) or ReferenceDialog(
            parent, self.game
        )
        reference.show_topic(topic)

    def _show_keys(self) -> None:
        from mm_desktop.desktop.reference import show_keys

        native = QKeySequence.SequenceFormat.NativeText
        keys = [
            (action.shortcut().toString(native), action.text().replace("&&", "&").rstrip("…"))
            for top in self.menus
            for menu in (top, *top.findChildren(QMenu))
            for action in menu.actions()
            if not action.shortcut().isEmpty()
        ]
        show_keys(self, [*self.other_keys(), *keys])

    def _about(self) -> None:
        inform(
            self,
            f"MM Desktop {__version__}",
            "An offline character sheet for Machines and Magic, by Genisisect, and for Faunae. "
            "It is not made by their authors.\n\n"
            "Built with Qt for Python (LGPL 3). The fonts Atkinson Hyperlegible Next, Cinzel, "
            "Fraunces, Noto Sans and Noto Emoji are under the Open Font License.\n\n"
            f"Your files are in {self.workspace.folders.home}",
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_files_or_picture(event)

    def dropEvent(self, event: QDropEvent) -> None:
        paths = local_files(event.mimeData())
        accept_files_or_picture(event)
        if paths:
            run_or_explain(self, lambda: self.dropped(paths))
        else:
            run_or_explain(self, lambda: self.offer_portrait(picture_from(event.mimeData())))

    def closeEvent(self, event: QCloseEvent) -> None:
        last = not any(
            other.isVisible() and other.opened for other in self.app.windows if other is not self
        )
        at_risk = self.workspace.files.at_risk() if last and not self._discard_unsaved else []
        if at_risk:
            event.ignore()
            self._warn_unsaved(at_risk[0])
            return
        self.workspace.save_settings(
            self.workspace.settings.but(
                windows=self.workspace.settings.windows
                | {self.geometry_key: bytes(self.saveGeometry().data())}
            )
        )
        self.release()
        if self in self.app.windows:
            self.app.windows.remove(self)
            # Qt is still closing it: the garbage collector must not delete it meanwhile.
            self.app.later(lambda: self)

    def _warn_unsaved(self, opened: OpenFile[Any]) -> None:
        def abandon() -> None:
            self._discard_unsaved = True
            self.close()

        inform(
            self,
            "Changes are not saved",
            f"“{opened.value.name[:80]}” could not be saved anywhere on this laptop. "
            f"{opened.file.failure} Save a backup on another disk before you go.",
            MenuItem(
                "Save a backup…", partial(file_problems.save_backup, self, self.workspace, opened)
            ),
            MenuItem("Close anyway", abandon),
            close="Stay",
        )


def _help_topic(widget: QWidget | None, under_pointer: bool) -> str:
    """The rules topic of a widget, or of its nearest ancestor that has one."""
    while widget is not None:
        if isinstance(widget, Grid):
            return widget.topic(QCursor.pos() if under_pointer else None)
        if topic := widget.property("topic"):
            return str(topic)
        widget = widget.parentWidget()
    return ""
