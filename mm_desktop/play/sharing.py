"""A player's side of the table's folder: a copy goes out, and the GM's orders come in."""

from contextlib import suppress
from pathlib import Path

from mm_desktop.play.open_character import OpenCharacter
from mm_desktop.storage import disk
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.orders import orders_for
from mm_desktop.storage.stored import encode
from mm_desktop.views.chronicle import for_the_table


class SharedCopy:
    def __init__(self, opened: OpenCharacter, copy: Path | None, folders: Folders) -> None:
        self.opened, self.copy = opened, copy
        self.failure = ""
        self._published: AnyDocument | None = None
        self._content = b""
        # Someone who plays straight from the table's folder gets orders there too.
        own = opened.path.is_relative_to(folders.home)
        self._beside = None if own else opened.path.parent

    def move_to(self, copy: Path | None) -> None:
        if self.copy and self.copy != copy:
            with suppress(OSError):
                self.copy.unlink()
        self.copy, self.failure, self._published, self._content = copy, "", None, b""
        self.publish()

    def publish(self) -> None:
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

    def collect(self) -> None:
        folder = self.copy.parent if self.copy else self._beside
        if folder and not self.opened.file.conflict:
            self.opened.receive(orders_for(folder, self.opened.value.id))
