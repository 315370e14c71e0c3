"""A player's side of the table's folder: a copy goes out, and the GM's orders come in."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.storage import disk, document
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.orders import Order, orders_for
from mm_desktop.storage.stored import encode
from mm_desktop.storage.worker import Lane
from mm_desktop.views.chronicle import for_the_table

_COPY_SUFFIX = f"-shared{document.SUFFIX}"


class SharedCopy:
    """One character's copy in the table's folder, which is kept current for the GM."""

    def __init__(self, opened: AnyOpenCharacter, copy: Path | None) -> None:
        self.opened, self.copy = opened, copy
        self.failure = ""
        self.lane = Lane(opened.file.store.worker)
        self._published: AnyDocument | None = None
        self._content = b""
        self._old_copies: list[Path] = []
        """Copies that are still to be deleted."""

    def move_to(self, copy: Path | None) -> None:
        """Delete the old copy, and keep one at this path instead. None stops sharing."""
        if self.copy and self.copy != copy:
            self._old_copies.append(self.copy)
        self.copy, self.failure, self._published, self._content = copy, "", None, b""
        self.publish()
        self.lane.wait_briefly()

    def publish(self) -> None:
        """Start to write the copy, if it is missing or the character has changed."""
        self.lane.when_free(self._start_publishing)

    def collect_orders(self) -> None:
        """Start to read the GM's orders for this character, and carry them out when they come."""
        self.lane.when_free(self._start_collecting)

    def _start_publishing(self) -> None:
        # Only what the character's own file holds: a receipt lets the GM discard the order.
        saved = None if self.opened.file.conflict else self.opened.file.on_disk
        copy, old_copies, self._old_copies = self.copy, self._old_copies, []
        published, last_content = self._published, self._content

        def write() -> bytes | OSError:
            for old in old_copies:
                with suppress(OSError):
                    old.unlink()
            if copy is None or saved is None:
                return last_content
            content = last_content if saved is published else encode(for_the_table(saved))
            try:
                if content != last_content or not copy.exists():
                    disk.write(copy, content)
            except OSError as error:
                return error
            return content

        def written(result: bytes | OSError) -> None:
            if copy != self.copy or saved is None:
                return
            failure = ""
            if isinstance(result, OSError):
                failure = disk.cause_of(result)
            else:
                self._published, self._content = saved, result
            if failure != self.failure:
                self.failure = failure
                self.opened.announce()

        if copy or old_copies:
            self.lane.start(write, written)

    def _start_collecting(self) -> None:
        if folder := self._orders_folder():
            read = partial(orders_for, folder, self.opened.value.id)
            self.lane.start(read, partial(self._receive, folder))

    def _orders_folder(self) -> Path | None:
        if self.copy:
            return self.copy.parent
        # Someone who plays straight from the table's folder gets orders there too.
        in_library = self.opened.path.is_relative_to(self.opened.file.store.folders.home)
        return None if in_library else self.opened.path.parent

    def _receive(self, folder: Path, orders: list[Order]) -> None:
        file = self.opened.file
        if folder == self._orders_folder() and not file.conflict and not file.closed:
            self.opened.receive(orders)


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
            self.copies[opened.path] = SharedCopy(opened, self._find_copy(opened))

    def _find_copy(self, opened: AnyOpenCharacter) -> Path | None:
        """The shared copy that has this character's id in its name.

        It belongs to the file that was shared, or if that has gone, to this one. So a moved file
        stays shared, and an old copy that is opened beside the original publishes nothing.
        """
        ending = f"-{opened.value.id[:16]}{_COPY_SUFFIX}"
        shares = self._preferences.settings.shares
        copies = {Path(own): Path(copy) for own, copy in shares.items() if copy.endswith(ending)}
        if opened.path in copies:
            return copies[opened.path]
        for own, copy in copies.items():
            if own not in self.copies and disk.stamp_of(own) is None:
                self._remember(own, opened.path, copy)
                return copy
        return None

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
            copy = folder / opened.value.file_name(_COPY_SUFFIX)
        self.copies[opened.path].move_to(copy)
        self._remember(opened.path, opened.path, copy)
        opened.announce()

    def follow_move(self, old: Path, new: Path) -> None:
        """Go on sharing an open character whose file has moved."""
        if old in self.copies:
            self.copies[new] = self.copies.pop(old)
            self._remember(old, new, self.copies[new].copy)

    def start_collecting(self) -> None:
        """Start to read the GM's orders for every open character."""
        for copy in list(self.copies.values()):
            copy.collect_orders()

    def _remember(self, old: Path, own: Path, copy: Path | None) -> None:
        """In the settings, replace the share of the file at `old` with that of `own`."""
        settings = self._preferences.settings
        shares = {path: shared for path, shared in settings.shares.items() if path != str(old)}
        if copy:
            shares[str(own)] = str(copy)
        self._preferences.save(settings.but(shares=shares))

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
