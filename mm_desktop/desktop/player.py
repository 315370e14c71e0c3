"""The player's window: the welcome page, the wizard or a sheet, and the menus for each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QWidget

from mm_desktop.desktop import file_menu
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.portrait import ask_crop, ask_portrait, picture_from
from mm_desktop.desktop.receiving import Receiver
from mm_desktop.desktop.sheet import table_menu
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.page import SheetPage
from mm_desktop.desktop.widgets.dialogs import ask_files, window_title
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon
from mm_desktop.desktop.window import NO_PORTRAIT_HERE, Keys, Window, WindowHost
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import GAMES
from mm_desktop.play.open_character import AnyOpenCharacter, OpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage import disk, document, drafts
from mm_desktop.views.keys import tab_shortcut

# Pages and dialogs are imported when first shown, so that a start waits only for the sheet.
if TYPE_CHECKING:
    from mm_desktop.desktop.welcome import WelcomePage
    from mm_desktop.desktop.wizard import WizardPage
    from mm_desktop.table.network.addresses import Destination

OPENABLE = (
    "MM Desktop files (*.mmchar *.pdf *.mmpack *.mmcampaign *.mmlibrary *.csv *.tsv *.xlsx *.ods)"
    ";;All files (*)"
)
_COME_BACK_AFTER_MS = 150
"""Loading the network takes a moment, so the sheet is painted first."""


def _table_page(controller: AnyCharacterController) -> QWidget:
    from mm_desktop.desktop.table.table_page import TablePage

    return TablePage(controller)


class PlayerWindow(Window):
    """A player's main window. It shows one page: the welcome page, the wizard or a sheet."""

    geometry_key = "sheet"

    def __init__(self, app: WindowHost) -> None:
        super().__init__(app)
        self.page: SheetPage | WizardPage | WelcomePage | None = None
        self._menus_built_for: object = None
        self._receiver = Receiver(self, self._show_character, self._finish_opening)
        self._is_spare = False
        self.passed_to: Window | None = None
        """The other window that had the character of the file last opened here."""

    @property
    def is_idle(self) -> bool:
        """Whether another character can be opened here without displacing one."""
        is_unseen = self._is_spare and not self.isVisible()
        return not (self.opened or self._receiver.is_asking or is_unseen)

    @property
    def has_dialog(self) -> bool:
        return any(isinstance(each, QDialog) and each.isVisible() for each in self.children())

    @property
    def opened(self) -> OpenFile[Any] | None:
        return self.page.controller.opened if self.page and self.page.controller else None

    @property
    def sheet(self) -> SheetPage | None:
        return self.page if isinstance(self.page, SheetPage) else None

    def _set_page(self, page: "SheetPage | WizardPage | WelcomePage") -> None:
        """Replace the page, closing the file that the old one had open."""
        self.release()
        self.page = page
        self.page_slot.set_content(None)
        self.apply_theme(page.game)
        self.page_slot.set_content(page)
        if page.controller:
            page.controller.changed.connect(self._changed)
            self.workspace.library.remember(page.controller.opened.path)
        self.build_menus()
        self._changed()
        page.setFocus()

    def release(self) -> None:
        if self.page and self.page.controller:
            self.page.controller.close()
        self.page = None

    def _changed(self) -> None:
        """Update the title and the Undo and Redo items after a change to the open file."""
        self._update_menus()
        name = self.opened and (self.opened.value.name or "New character")
        self.setWindowTitle(window_title(f"{name} – MM Desktop" if name else "MM Desktop"))
        self.update_undo_actions()
        self.toast.hide()

    def _update_menus(self) -> None:
        if self.sheet and self._menu_state() != self._menus_built_for:
            self.build_menus()

    def show_welcome(self) -> None:
        from mm_desktop.desktop.welcome import WelcomeLinks, WelcomePage

        links = WelcomeLinks(
            self.show_wizard,
            self.open_path,
            self._browse,
            self.app.open_gm,
            self.show_deleted,
            self._open_example,
        )
        self._set_page(WelcomePage(self.workspace, links))

    def after_sync(self) -> None:
        if self.page and self.page.controller is None:
            self.page.follow_open_characters()

    def _open_example(self) -> None:
        from mm_desktop.play.example import own_copy

        self.app.open_paths([own_copy(self.workspace)])

    def show_wizard(
        self, game: str, then: Callable[[QWidget, OpenFile[Any]], object] | None = None
    ) -> None:
        """Show the game's wizard, here or where it is open. `then` gets its window and draft."""
        from mm_desktop.desktop.wizard import WizardPage
        from mm_desktop.play.open_draft import open_draft

        def start() -> None:
            self._set_page(
                WizardPage(
                    self.workspace,
                    open_draft(self.workspace, game),
                    self.show_welcome,
                    self.show_sheet,
                    self.app.switch_dice,
                )
            )
            follow_up()

        def follow_up() -> None:
            window = self.app.window_with(path)
            if then and window and window.opened:
                then(window, window.opened)

        def start_afresh() -> None:
            self.workspace.files.set_aside(path)
            start()

        path = self.workspace.folders.draft(game)
        if self._raise_window_with(path):
            follow_up()
        else:
            file_problems.open_or_recover(
                self,
                self.workspace,
                path,
                drafts.decode,
                start,
                MenuItem("Start afresh", start_afresh),
            )

    def show_sheet(self, opened: AnyOpenCharacter) -> None:
        page = SheetPage(self.workspace, opened, self.app.switch_dice, _table_page)
        self._set_page(page)
        page.controller.join_requested.connect(self._ask_to_join)
        page.controller.successor_requested.connect(self._make_successor)
        page.controller.table_changed.connect(self._update_menus)
        page.controller.show_prompt()
        if not self.workspace.settings.toured:
            soon(page, page.start_tour, AFTER_PAINT_MS)
        self.app.later(opened.file.back_up)
        if page.controller.seat.remembered is not None:
            soon(page.controller, page.controller.seat.come_back, _COME_BACK_AFTER_MS)

    def join_table(self, destination: "Destination") -> None:
        """Take the open character to a live table, or raise `Refused`."""
        if not self.sheet:
            raise Refused("Open a character first, and then join the table.")
        self.sheet.controller.seat.join(destination)

    def _ask_to_join(self) -> None:
        from mm_desktop.desktop.table.join import JoinDialog  # Loads the network's code.

        if self.sheet:
            seat = self.sheet.controller.seat
            JoinDialog(self, self.workspace.network, seat.join).given_up.connect(seat.stop_waiting)

    def _make_successor(self) -> None:
        from mm_desktop.desktop.sheet.succession import ask_what_carries_over, begin_or_ask

        if self.sheet:
            game = self.sheet.game
            ask_what_carries_over(
                self.sheet.controller,
                lambda chosen: soon(
                    self, partial(self.show_wizard, game, partial(begin_or_ask, chosen))
                ),
            )

    def open_path(self, path: Path, is_spare: bool = False) -> None:
        """Open a character's file, a sample or one of our PDFs.

        A spare window was made only for this file, and closes if it is left with no character.
        """
        self._is_spare, self.passed_to = is_spare, None
        open_it = partial(self._receiver.receive, path)

        def open_pdf() -> None:
            from mm_desktop.desktop.paper import PlayersPaper

            PlayersPaper(self, self._show_character, self._finish_opening).begin(path, open_it)

        if self._raise_window_with(path):
            return
        if disk.is_pdf(path):
            file_problems.open_or_recover(self, self.workspace, path, document.decode, open_pdf)
        elif kept := self.workspace.library.kept_copy(path):
            self._receiver.offer_kept_copy(path, kept.name)
        else:
            file_problems.open_or_recover(self, self.workspace, path, document.decode, open_it)

    def _finish_opening(self) -> None:
        def close_if_spare() -> None:
            is_spare, self._is_spare = self._is_spare and not self.opened, False
            if is_spare and self.has_dialog:
                self.show_welcome()
                self.show()
            elif is_spare:
                self.close()

        soon(self, close_if_spare)

    def _show_character(
        self, opened: AnyOpenCharacter, message: str
    ) -> tuple[Window, AnyCharacterController | None]:
        """Show a character here, unless another window has them already."""
        window = self.app.window_with(opened.path) or self
        self.passed_to = None if window is self else window
        if window.opened is opened:
            self.workspace.files.release(opened)  # Its undo steps and its table stay as they are.
            window.bring_forward()
        else:
            self.show_sheet(opened)
            if self._is_spare:
                self.bring_forward()
        if message:
            window.show_message(message)
        sheet = window.sheet if isinstance(window, PlayerWindow) else None
        return window, sheet.controller if sheet else None

    def set_portrait(self, picture: bytes) -> None:
        from mm_desktop.play.open_draft import OpenDraft

        if isinstance(self.opened, OpenCharacter | OpenDraft):
            self.opened.set_portrait(picture)
        else:
            raise Refused(NO_PORTRAIT_HERE)

    def offer_portrait(self, picture: QImage) -> None:
        if not self.opened:
            raise Refused(NO_PORTRAIT_HERE)
        ask_crop(self, picture, self.set_portrait)

    def _paste_portrait(self) -> None:
        self.offer_portrait(picture_from(QGuiApplication.clipboard().mimeData() or QMimeData()))

    def _portrait_items(self) -> list[MenuItem]:
        return [
            MenuItem("Choose a portrait…", partial(ask_portrait, self, self.set_portrait)),
            MenuItem("Paste a portrait", self._paste_portrait, Keys.Paste),
            MenuItem("Remove the portrait", partial(self.set_portrait, b"")),
        ]

    def _raise_window_with(self, path: Path) -> bool:
        """If another window has this file open, bring it to the front and return True."""
        other = self.app.window_with(path)
        if other and other is not self:
            other.bring_forward()
        return bool(other and other is not self)

    def dropped(self, paths: list[Path]) -> None:
        self.app.open_paths(paths, self)

    def _browse(self) -> None:
        ask_files(self, "Open", OPENABLE, self.dropped)

    def _menu_state(self) -> object:
        """What the Character and Table menus show, which may change with the character."""
        if not self.sheet:
            return None
        opened = self.sheet.opened
        actions = opened.presenter.actions(opened.character)
        table = [(item.label, bool(item.run), item.checked) for item in self._table_menu() if item]
        return [(a.label, a.enabled, a.checked) for a in actions] + table

    def build_menus(self) -> None:
        self._menus_built_for = self._menu_state()
        sheet = self.sheet
        menus: dict[str, Any] = {"&File": self._file_menu()}
        if sheet:
            opened = sheet.opened
            menus["&Character"] = [
                MenuItem("Do anything…", self._find_action, "Ctrl+K"),
                *sheet.controller.menu_items(opened.presenter.actions(opened.character)),
                None,
                *self._portrait_items(),
                MenuItem("Any dice", sheet.dice.any_dice.field.setFocus, "Ctrl+D"),
            ]
        elif self.opened:
            menus["&Character"] = self._portrait_items()
        menus["&Table"] = self._table_menu()
        titles = enumerate(sheet.tabs.titles) if sheet else ()
        views = [
            MenuItem(title, partial(self._show_tab, at), tab_shortcut(at + 1))
            for at, title in titles
        ]
        self.set_menus(menus, views)

    def _find_action(self) -> None:
        from mm_desktop.desktop.sheet.action_dialogs import FinderDialog

        if self.sheet:
            FinderDialog(self.sheet.controller)

    def _show_tab(self, at: int) -> None:
        if self.sheet:
            self.sheet.tabs.show_page(at).setFocus()

    def help_items(self) -> list[MenuItem]:
        return [MenuItem("Tour of the sheet", self.sheet.replay_tour if self.sheet else None)]

    def other_keys(self) -> list[tuple[str, str]]:
        return list(self.sheet.parts.keys) if self.sheet else []

    def _file_menu(self) -> list[MenuItem | None]:
        sheet = self.sheet
        character = sheet.opened if sheet else None
        return [
            *(
                MenuItem(
                    f"New {GAMES[game]} character",
                    partial(self.show_wizard, game),
                    "Ctrl+N" if game == self.game else "",
                )
                for game in GAMES
            ),
            MenuItem("Open…", self._browse, Keys.Open),
            MenuItem("Library and samples", self.show_welcome, "Ctrl+L"),
            None,
            self.save_item(),
            *file_menu.character_items(self, character),
            MenuItem("Duplicate", self._duplicate if sheet else None),
            file_menu.versions_item(self),
            MenuItem("Move to the bin", self._delete if sheet else None),
            None,
            *file_menu.print_items(self, character),
            MenuItem("Content packs…", self.show_packs),
            *self.library_items(),
            *self.closing_items(),
        ]

    def _table_menu(self) -> list[MenuItem | None]:
        controller = self.sheet.controller if self.sheet else None
        return [
            *table_menu.live_items(controller),
            None,
            *table_menu.folder_items(controller),
            None,
            self.real_dice_item(),
            MenuItem("GM screen", self.app.open_gm, "Ctrl+G"),
        ]

    def _duplicate(self) -> None:
        if self.sheet:
            self.show_sheet(self.workspace.library.duplicate(self.sheet.opened.value))
            self.show_message("This is the duplicate. The original is in your library.")

    def _delete(self) -> None:
        from mm_desktop.desktop.welcome import WelcomePage
        from mm_desktop.play import bin

        if sheet := self.sheet:
            path = sheet.opened.path
            self.workspace.files.require_unheld(path, own_holds=1)
            item = bin.move_to_bin(self.workspace, path, document.SUFFIX)
            self.show_welcome()
            if isinstance(self.page, WelcomePage):
                self.page.offer_undo(item)
