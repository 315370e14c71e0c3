"""The player's window: the welcome page, the wizard or a sheet, and the menus for each."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mm_desktop.games import GAMES
from mm_desktop.play.character import OpenCharacter
from mm_desktop.play.desk import NotOurs
from mm_desktop.play.open_file import OpenFile
from mm_desktop.presentation.words import counted
from mm_desktop.storage import document, drafts
from mm_desktop.ui.files import trouble
from mm_desktop.ui.files.portrait import ask_portrait
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.dialogs import ask_files, ask_folder, ask_text, window_title
from mm_desktop.ui.sheet.page import SheetPage
from mm_desktop.ui.window import Keys, Window

if TYPE_CHECKING:
    from mm_desktop.ui.app import Application
    from mm_desktop.ui.welcome import WelcomePage
    from mm_desktop.ui.wizard import WizardPage

# Pages and dialogs are imported when first shown, so that a start waits only for the sheet.

OPENABLE = "Characters, packs and campaigns (*.mmchar *.pdf *.mmpack *.mmcampaign);;All files (*)"


class PlayerWindow(Window):
    place = "sheet"

    def __init__(self, app: "Application") -> None:
        super().__init__(app)
        self.page: SheetPage | WizardPage | WelcomePage | None = None

    @property
    def opened(self) -> OpenFile[Any] | None:
        return self.page.handle.opened if self.page and self.page.handle else None

    @property
    def sheet(self) -> SheetPage | None:
        return self.page if isinstance(self.page, SheetPage) else None

    def _turn_to(self, page: "SheetPage | WizardPage | WelcomePage") -> None:
        self.let_go()
        self.page = page
        self.page_slot.put(None)
        self.wear(page.game)
        self.page_slot.put(page)
        if page.handle:
            page.handle.changed.connect(self._changed)
            self.desk.remember(page.handle.opened.path)
        self.build_menus()
        self._changed()
        page.setFocus()

    def let_go(self) -> None:
        if self.page and self.page.handle:
            self.page.handle.close()
        self.page = None

    def _changed(self) -> None:
        name = self.opened and (self.opened.value.name or "New character")
        self.setWindowTitle(window_title(f"{name} – MM Desktop" if name else "MM Desktop"))
        self.name_history()
        self.toast.hide()

    def rebuild(self) -> None:
        if sheet := self.sheet:
            self.show_sheet(self.desk.open_character(sheet.opened.path))
            assert self.sheet
            self.sheet.tabs.turn_to(sheet.tabs.bar.currentIndex())
        elif self.opened:
            self.show_wizard(self.game)
        else:
            self.show_welcome()

    def show_welcome(self) -> None:
        from mm_desktop.ui.welcome import Ways, WelcomePage

        ways = Ways(self.show_wizard, self.open_path, self._browse, self.app.open_gm)
        self._turn_to(WelcomePage(self.desk, ways))

    def show_wizard(self, game: str) -> None:
        from mm_desktop.ui.wizard import WizardPage, open_draft

        def start() -> None:
            self._turn_to(
                WizardPage(
                    self.desk, open_draft(self.desk, game), self.show_welcome, self.show_sheet
                )
            )

        def afresh() -> None:
            self.desk.set_aside(path)
            start()

        path = self.desk.draft_path(game)
        if not self._raise_other(path):
            trouble.open_or_recover(
                self, self.desk, path, drafts.decode, start, Act("Start afresh", afresh)
            )

    def show_sheet(self, opened: OpenCharacter) -> None:
        page = SheetPage(self.desk, opened, self.app.switch_dice)
        self._turn_to(page)
        page.handle.attend()
        self.app.later(opened.file.back_up)

    def open_path(self, path: Path) -> None:
        """A character's file, a sample or one of our PDFs."""

        def open_it() -> None:
            try:
                self.show_sheet(self.desk.open_character(path))
            except NotOurs as copies:
                first, *others = map(self.desk.adopt, copies.documents)
                for other in others:
                    self.desk.release(other)
                self.show_sheet(first)
                more = f", with {counted(len(others), 'other')}" * bool(others)
                self.say(f"This is your own copy, in your library{more}.")

        if not self._raise_other(path):
            trouble.open_or_recover(self, self.desk, path, document.decode, open_it)

    def _raise_other(self, path: Path) -> bool:
        other = self.app.window_with(path)
        if other and other is not self:
            other.bring_forward()
        return bool(other and other is not self)

    def dropped(self, paths: list[Path]) -> None:
        self.app.open_paths(paths, self)

    def _browse(self) -> None:
        ask_files(self, "Open", OPENABLE, self.dropped)

    def build_menus(self) -> None:
        sheet = self.sheet
        menus: dict[str, Any] = {"&File": self._file_acts()}
        if sheet:
            change = partial(sheet.opened.change, "portrait")
            menus["&Character"] = [
                *sheet.parts.acts(sheet.handle),
                None,
                Act(
                    "Choose a portrait…", partial(ask_portrait, self, lambda p: change(portrait=p))
                ),
                Act("Remove the portrait", partial(change, portrait=b"")),
                Act("Any dice", sheet.dice.any_dice.field.setFocus, "Ctrl+D"),
            ]
        menus["&Table"] = self._table_acts()
        titles = enumerate(sheet.tabs.titles) if sheet else ()
        views = [Act(title, partial(self._turn_tab, at), f"Alt+{at + 1}") for at, title in titles]
        self.set_menus(menus, views)

    def _turn_tab(self, at: int) -> None:
        if self.sheet:
            self.sheet.tabs.turn_to(at).setFocus()

    def other_keys(self) -> list[tuple[str, str]]:
        return list(self.sheet.parts.keys) if self.sheet else []

    def _file_acts(self) -> list[Act | None]:
        sheet, opened = self.sheet, self.opened
        return [
            *(
                Act(
                    f"New {GAMES[game]} character",
                    partial(self.show_wizard, game),
                    "Ctrl+N" * (game == self.game),
                )
                for game in GAMES
            ),
            Act("Open…", self._browse, Keys.Open),
            Act("Library and samples", self.show_welcome, "Ctrl+L"),
            None,
            self.save_act(),
            Act(
                "Save a copy…",
                partial(trouble.save_copy, self, sheet.opened) if sheet else None,
                "Ctrl+Shift+S",
            ),
            Act("Rename…", self._rename if sheet else None, "F2"),
            Act("Duplicate", self._duplicate if sheet else None),
            Act("Earlier versions…", self._versions if opened else None),
            Act("Move to the bin", self._delete if sheet else None),
            None,
            Act("Export PDF…", self._export, "Ctrl+Shift+E"),
            Act("Print…", lambda: self._export(printing=True), Keys.Print),
            Act("Content packs…", self._packs),
            *self.closing_acts(),
        ]

    def _table_acts(self) -> list[Act | None]:
        sheet = self.sheet
        shared = sheet and self.desk.shares[sheet.opened.path].copy
        choose = partial(ask_folder, self, "Choose the table’s folder", self.share)
        return [
            self.dice_act(),
            None,
            Act("Share with the table…", choose if sheet else None, checked=bool(shared)),
            Act("Stop sharing", partial(self.share, None) if shared else None),
            None,
            Act("GM screen", self.app.open_gm, "Ctrl+G"),
        ]

    def share(self, folder: Path | None) -> None:
        if self.sheet:
            self.desk.share(self.sheet.opened, folder)
            self.build_menus()
            kept = f"A copy without your notes now stays current in {folder}."
            self.say(kept if folder else "The shared copy has been removed.")

    def _rename(self) -> None:
        if self.sheet:
            opened = self.sheet.opened
            ask_text(self, "Rename", "Name", opened.value.name, "Rename", opened.rename)

    def _duplicate(self) -> None:
        if self.sheet:
            self.show_sheet(self.desk.duplicate(self.sheet.opened.value))
            self.say("This is the duplicate. The original is in your library.")

    def _delete(self) -> None:
        if sheet := self.sheet:
            path = sheet.opened.path
            self.desk.require_unheld(path, but=1)
            self.desk.share(sheet.opened, None)
            trouble.move_to_bin(self.desk, path)
            self.show_welcome()
            self.say(f"{sheet.opened.value.name[:80]} is in the bin, where you can get them back.")

    def _versions(self) -> None:
        from mm_desktop.ui.files.versions import Versions

        if self.opened:
            Versions(self, self.opened)

    def _export(self, printing: bool = False) -> None:
        from mm_desktop.ui.files.export import Export

        dialog = Export(self, self.desk, self.game, self.sheet.opened.value if self.sheet else None)
        (dialog.print if printing else dialog.save).setFocus()

    def _packs(self) -> None:
        from mm_desktop.ui.files.packs import Shelf

        Shelf(self, self.desk)
