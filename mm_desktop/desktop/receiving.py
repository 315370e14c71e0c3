"""Opening a character's file in a player's window, and asking about copies that come back."""

from collections.abc import Callable
from pathlib import Path

from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.desktop.window import Window
from mm_desktop.play.library import ReturningCopy
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.storage import disk
from mm_desktop.views.english import counted


class Receiver:
    """Takes files into the library. `finished` is called once a file has nothing more to ask."""

    def __init__(
        self, window: Window, show: Callable[[AnyOpenCharacter, str], object], finished: Callback
    ) -> None:
        self._window, self._workspace = window, window.workspace
        self._show_character, self._finished = show, finished
        self.is_asking = False

    def receive(self, path: Path) -> None:
        self._show_received(disk.real(path), self._workspace.library.receive(path))

    def offer_kept_copy(self, path: Path, name: str) -> None:
        """Say that a file is out of reach, and offer the copy that the library has kept."""
        library = self._workspace.library
        text = (
            f"{path}\n\nThe file has been moved, or its disk is not connected or cannot be "
            f"read. The library has kept “{name[:80]}” as you last played them. If you "
            "go on with that copy, it is saved in the library from now on."
        )
        use = MenuItem(
            "Use the library’s copy", lambda: self._show_character(library.open_listed(path), "")
        )
        inform(self._window, "This file is out of reach", text, use)

    def _show_received(self, path: Path, found: list[AnyOpenCharacter | ReturningCopy]) -> None:
        """Show the first of a file's characters, and ask about those that the library has."""
        opened = [each for each in found if not isinstance(each, ReturningCopy)]
        for other in opened[1:]:
            self._workspace.files.release(other)
        if len(opened) > 1:
            more = counted(len(opened) - 1, "other")
            self._show_character(opened[0], f"This is your own copy, in your library, with {more}.")
        elif opened and opened[0].path != path:
            self._show_character(opened[0], "This is your own copy, in your library.")
        elif opened:
            self._show_character(opened[0], "")
        self._offer_updates([each for each in found if isinstance(each, ReturningCopy)])

    def _offer_updates(self, returning: list[ReturningCopy]) -> None:
        """Ask about each in turn."""
        self.is_asking = bool(returning)
        if returning:
            from mm_desktop.desktop.files.returning import offer_update

            dialog = offer_update(
                self._window, self._workspace.library, returning[0], self._show_character
            )
            dialog.finished.connect(lambda: self._offer_updates(returning[1:]))
        else:
            self._finished()
