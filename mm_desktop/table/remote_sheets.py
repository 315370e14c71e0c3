"""The GM's copies of the characters who are played on other devices. They never go back."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk, document
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.stored import compact
from mm_desktop.storage.worker import Lane, Worker


class RemoteSheets:
    """The latest sheet that each owner has saved, by whichever transport it came.

    They are kept on disk, so that an absent character is still on the board after a restart.
    """

    def __init__(self, folder: Path, worker: Worker) -> None:
        self._folder, self._lane = folder, Lane(worker)
        self._saved: dict[str, AnyDocument | None] = {}
        self._to_write: set[str] = set()
        self.live: dict[str, AnyDocument] = {}
        """The sheets of those who are connected, with changes that they have yet to save."""

    def path_of(self, character_id: str) -> Path:
        return self._folder / f"{character_id}{document.SUFFIX}"

    def saved(self, character_id: str) -> AnyDocument | None:
        if character_id not in self._saved:
            self._saved[character_id] = None
            with suppress(disk.Unreadable):
                self._saved[character_id] = document.decode(disk.read(self.path_of(character_id)))
        return self._saved[character_id]

    def require_current(self, sheet: AnyDocument) -> None:
        """Refuse a sheet that lacks something which the board has already shown."""
        known = self.saved(sheet.id)
        if known is None or sheet.descends_from(known):
            return
        if not (sheet.term > known.term and sheet.has_story_of(known)):
            raise Refused(f"The GM’s board has a later version of {sheet.name[:80]}.")

    def keep(self, sheet: AnyDocument) -> None:
        """Take a sheet that its owner has saved, or raise `Refused` if it is out of date."""
        if sheet is not self.saved(sheet.id):
            self.require_current(sheet)
            is_new, self._saved[sheet.id] = sheet != self._saved[sheet.id], sheet
            if is_new:
                self._write_soon(sheet.id)

    def forget(self, character_id: str) -> None:
        self._saved[character_id] = None
        self.live.pop(character_id, None)
        self._write_soon(character_id)

    def _write_soon(self, character_id: str) -> None:
        self._to_write.add(character_id)
        self._lane.when_free(self._start_writing)

    def _start_writing(self) -> None:
        sheets = {self.path_of(each): self._saved[each] for each in self._to_write}
        self._to_write = set()
        self._lane.start(partial(_write, sheets), lambda _: None)


def _write(sheets: dict[Path, AnyDocument | None]) -> None:
    for path, sheet in sheets.items():
        # Each owner has the real file, and a full disk is reported by the campaign's own save.
        with suppress(OSError):
            if sheet:
                disk.write_own(path, compact(sheet))
            else:
                disk.remove(path)
