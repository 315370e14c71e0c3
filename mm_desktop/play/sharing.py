"""A player's side of the table's folder: a copy goes out, and the GM's orders come in."""

from contextlib import suppress
from pathlib import Path

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.storage import disk, document
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.orders import orders_for
from mm_desktop.storage.stored import encode
from mm_desktop.views.chronicle import for_the_table


class SharedCopy:
    """One character's copy in the table's folder, which is kept current for the GM."""

    def __init__(self, opened: AnyOpenCharacter, copy: Path | None, folders: Folders) -> None:
        self.opened, self.copy = opened, copy
        self.failure = ""
        self._published: AnyDocument | None = None
        self._content = b""
        # Someone who plays straight from the table's folder gets orders there too.
        own = opened.path.is_relative_to(folders.home)
        self._beside = None if own else opened.path.parent

    def move_to(self, copy: Path | None) -> None:
        """Delete the old copy, and keep one at this path instead. None stops sharing."""
        if self.copy and self.copy != copy:
            with suppress(OSError):
                self.copy.unlink()
        self.copy, self.failure, self._published, self._content = copy, "", None, b""
        self.publish()

    def publish(self) -> None:
        """Write the copy, if it is missing or the character has changed."""
        # Never before the character's own file: a receipt lets the GM discard the order.
        if not self.copy or self.opened.file.unsaved:
            return
        there = disk.stamp_of(self.copy) is not None
        if there and self._published is self.opened.value:
            return
        content, failure = encode(for_the_table(self.opened.value)), ""
        try:
            if not there or content != self._content:
                disk.write(self.copy, content)
            self._published, self._content = self.opened.value, content
        except OSError as error:
            failure = disk.cause_of(error)
        if failure != self.failure:
            self.failure = failure
            self.opened.announce()

    def collect_orders(self) -> None:
        """Carry out the GM's orders that wait in the folder for this character."""
        folder = self.copy.parent if self.copy else self._beside
        if folder and not self.opened.file.conflict:
            self.opened.receive(orders_for(folder, self.opened.value.id))


class Sharing:
    """Which open characters are shared, and where."""

    def __init__(self, files: OpenFiles, preferences: Preferences) -> None:
        self._folders, self._preferences = files.store.folders, preferences
        self.copies: dict[Path, SharedCopy] = {}
        """By the path of the character's own file."""
        files.on_saved, files.on_closed = self._publish, self._drop

    def track(self, opened: AnyOpenCharacter) -> None:
        """Go on sharing a character that has just been opened, if it was shared before."""
        if opened.path not in self.copies:
            copy = self._preferences.settings.shares.get(str(opened.path))
            self.copies[opened.path] = SharedCopy(
                opened, Path(copy) if copy else None, self._folders
            )

    def share(self, opened: AnyOpenCharacter, folder: Path | None) -> None:
        """Keep a copy for the GM current in a folder, or with no folder, stop."""
        copy = None
        if folder:
            folder = require_table_folder(self._folders, folder)
            if opened.path.is_relative_to(folder):
                raise Refused(
                    "This character’s own file, with its private notes, is in that folder. "
                    "Move the file out, or choose another folder."
                )
            copy = folder / opened.value.file_name(f"-shared{document.SUFFIX}")
        self.copies[opened.path].move_to(copy)
        settings = self._preferences.settings
        shares = {own: shared for own, shared in settings.shares.items() if own != str(opened.path)}
        if copy:
            shares[str(opened.path)] = str(copy)
        self._preferences.save(settings.but(shares=shares))
        opened.announce()

    def collect_orders(self) -> None:
        for copy in list(self.copies.values()):
            copy.collect_orders()

    def _publish(self, path: Path) -> None:
        if path in self.copies:
            self.copies[path].publish()

    def _drop(self, path: Path) -> None:
        self.copies.pop(path, None)


def require_table_folder(folders: Folders, folder: Path) -> Path:
    """The real path of a folder that is safe for the whole table to read."""
    folder = disk.real(folder)
    if not folder.is_dir():
        raise Refused(f"There is no folder at {folder}.")
    private = (folders.campaigns, folders.backups)
    if any(each.is_relative_to(folder) or folder.is_relative_to(each) for each in private):
        raise Refused(
            "That folder holds this laptop’s campaigns or backups, which are private. "
            "Choose a folder made for the table."
        )
    return folder
