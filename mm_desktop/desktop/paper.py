"""Opening a filled PDF: each of its sheets in turn, in a player's window or the GM's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog

from mm_desktop.desktop.files.returning import offer_update
from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback, run_or_explain
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.desktop.window import Window
from mm_desktop.games.registry import game_named
from mm_desktop.play.library import ReturningCopy
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.paper import ReturnedSheet, returned_sheets
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.filled import Flattened
from mm_desktop.storage.lineage import Standing
from mm_desktop.views.paper_form import FromPaper, blank_form, filled_form
from mm_desktop.views.paper_reading import of_new_character

Made = FromPaper[Any, Any]
_FROM_FIELDS = "This PDF has lost its attachment, so the character has only what its fields hold."


class PaperReturn(ABC):
    """Goes through a PDF's sheets, each once the dialog of the one before has closed."""

    def __init__(self, window: Window) -> None:
        self.window, self.library = window, window.workspace.library

    def explain(self, path: Path, error: Unreadable, as_printed: Callback) -> None:
        text = f"{path.name}\n\n{error}"
        if isinstance(error, Flattened):
            anyway = MenuItem("Open it as it was printed", as_printed)
            inform(self.window, "What was typed cannot be read", text, anyway)
        else:
            inform(self.window, "Not every file was used", text)

    def take_each(self, sheets: Sequence[ReturnedSheet]) -> None:
        """Those with nothing to ask come first, so that one that was written on stays in view."""
        if not sheets:
            self.finish()
            return
        first, *rest = sorted(sheets, key=lambda each: each.is_written_on)

        def go_on() -> None:
            soon(self.window, partial(self.take_each, rest))

        if not run_or_explain(self.window, lambda: self.take(first, go_on)):
            go_on()

    def finish(self) -> None:  # noqa: B027
        """Called after the last sheet."""

    @abstractmethod
    def take(self, returned: ReturnedSheet, then: Callback) -> None:
        """Deal with one sheet, and call `then` when that is over."""

    def ask_to_create(
        self, returned: ReturnedSheet, keep: Callable[[AnyOpenCharacter], object], then: Callback
    ) -> None:
        """Show a filled blank sheet. `keep` is given the character that it becomes."""
        window, game_before = self.window, self.window.game

        def create(made: Made, _cause: str) -> None:
            opened = self.library.add(returned.new_character(made, bare=True))
            opened.run(made.command)
            window.apply_theme(game_before)
            keep(opened)

        reading = of_new_character(returned.sheet.values)
        define = partial(blank_form, game_named(returned.sheet.game).paper_screen, True)
        window.apply_theme(returned.sheet.game)  # A dialog wears its window's theme.
        dialog = FormDialog(window, define, lambda: reading, create)
        dialog.rejected.connect(lambda: window.apply_theme(game_before))
        _when_closed(dialog, then)

    def ask_to_update(
        self,
        window: Window,
        returned: ReturnedSheet,
        document: AnyDocument,
        apply: Callable[[Made], object],
        then: Callback,
        renames: bool = True,
    ) -> None:
        """Show what the sheet changes in this character, if anything."""
        parts = game_named(document.game).paper_screen
        reading = parts.reading(returned.sheet, document.so_far(), document.name)
        if not renames and (name := reading.texts.pop("name", "")):
            reading.remarks.append(
                f"The paper has the name “{name[:60]}”. Rename them on their sheet."
            )
        if reading.is_empty:
            if returned.is_written_on:
                window.show_message(f"{document.name} has all that is on this sheet already.")
            then()
            return
        define = partial(filled_form, parts, document.name, reading, True)
        _when_closed(FormDialog(window, define, document.so_far, lambda made, _: apply(made)), then)

    def in_library(self, returned: ReturnedSheet) -> Path | None:
        return self.library.find_id(returned.sheet.game, returned.id)


def _when_closed(dialog: QDialog, then: Callback) -> None:
    dialog.finished.connect(lambda: then())


ShowCharacter = Callable[[AnyOpenCharacter, str], tuple[Window, AnyCharacterController | None]]
"""Shows a character with a message, and returns the window that has them and its controller."""


class PlayersPaper(PaperReturn):
    """Brings a sheet back to the library's character, who is added first if need be."""

    def __init__(self, window: Window, show: ShowCharacter, finished: Callback) -> None:
        super().__init__(window)
        self._show, self._finished = show, finished

    def finish(self) -> None:
        self._finished()

    def begin(self, path: Path, as_printed: Callback) -> None:
        """`as_printed` opens a PDF that has nothing written in it. Raises `Unreadable`."""
        try:
            sheets = returned_sheets(path)
        except Flattened as error:
            self.explain(path, error, as_printed)
            return
        if sheets:
            self.take_each(sheets)
        else:
            as_printed()

    def take(self, returned: ReturnedSheet, then: Callback) -> None:
        path = self.in_library(returned)
        if returned.is_blank and path:
            self._show(self.library.open_listed(path), "This sheet has made this character before.")
            then()
        elif returned.is_blank:
            self.ask_to_create(returned, lambda made: self._show(made, ""), then)
        elif path and not returned.attached:
            self._update(returned, then, self.library.open_listed(path))
        else:
            self._import(returned, then)

    def _import(self, returned: ReturnedSheet, then: Callback) -> None:
        found = self.library.import_copy(returned.as_printed())
        if not isinstance(found, ReturningCopy):
            message = "" if returned.attached else _FROM_FIELDS
            self._update(returned, then, found, message)
        elif found.standing is Standing.EARLIER:
            self._update(returned, then, self.library.open_listed(found.path))
        else:
            # It was printed from a version that this laptop lacks, so that is settled first.
            def chosen(opened: AnyOpenCharacter, message: str) -> None:
                soon(self.window, partial(self._update, returned, then, opened, message))

            offer_update(self.window, self.library, found, chosen).rejected.connect(then)

    def _update(
        self, returned: ReturnedSheet, then: Callback, opened: AnyOpenCharacter, message: str = ""
    ) -> None:
        window, controller = self._show(opened, message)

        def apply(made: Made) -> None:
            assert controller
            controller.run(made.command)
            step = opened.done[-1].key
            opened.change(opened.done[-1].label, opened.value.but(name=made.name), step)

        self.ask_to_update(window, returned, opened.value, apply, then)
