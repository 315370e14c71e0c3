"""All that is open on this laptop. Windows share one open file for each path."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from mm_desktop.engine.values import NAME_LENGTH, Refused
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.open_character import OpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.sharing import SharedCopy
from mm_desktop.storage import disk, document, drafts, rescue, settings
from mm_desktop.storage.autosave import AutosavedFile, LocalStore, S
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import RESOURCES, Folders, files_in

F = TypeVar("F", bound=OpenFile[Any])
SAMPLES = RESOURCES / "samples"


class ImportRequired(Exception):
    """What a PDF, a shared copy or a sample holds. Such a file is copied, never written to."""

    def __init__(self, documents: list[AnyDocument]) -> None:
        self.documents = documents


class Workspace:
    def __init__(self, folders: Folders, roller: DiceRoller | None = None) -> None:
        self.folders = folders
        self.settings = settings.load(folders.settings)
        self.store = LocalStore(folders, self.settings.laptop)
        self.roller = roller or DiceRoller()
        self.roller.real_dice = self.settings.real_dice
        self.files: dict[Path, OpenFile[Any]] = {}
        self.shares: dict[Path, SharedCopy] = {}
        self.on_change: Callable[[], None] = lambda: None
        """Called when there may be something to save."""
        self._holders: dict[Path, int] = {}

    def prefer(self, **changes: Any) -> None:
        if (changed := self.settings.but(**changes)) != self.settings:
            self.settings = changed
            self.roller.real_dice = changed.real_dice
            settings.save(self.folders.settings, changed)

    def acquire(
        self,
        path: Path,
        decode: Callable[[bytes], S],
        opener: Callable[[AutosavedFile[S]], F],
        new: S | None = None,
    ) -> F:
        """Open a file, or join those who have it open. Each holder releases it."""
        path = disk.real(path)
        opened: Any = self.files.get(path)
        if opened is None:
            opened = opener(AutosavedFile(self.store, path, decode, new))
            opened.listeners.append(lambda: self.on_change())
            self.files[path] = opened
            opened.save()
        elif opened.file.decode is not decode:
            raise disk.Unreadable("It is not a file of this kind.")
        self._holders[path] = self._holders.get(path, 0) + 1
        held: F = opened
        return held

    def release(self, opened: OpenFile[Any]) -> None:
        if opened.path in self._holders:
            self._holders[opened.path] -= 1
            self.save()

    def open_character(self, path: Path, new: AnyDocument | None = None) -> OpenCharacter:
        def opener(file: AutosavedFile[AnyDocument]) -> OpenCharacter:
            if file.value.excerpt:
                raise ImportRequired([file.value])
            if file.path.parent == disk.real(SAMPLES):
                raise ImportRequired([document.as_new(file.value, file.value.name)])
            return OpenCharacter(file, self.roller)

        try:
            opened = self.acquire(path, document.decode, opener, new)
        except disk.Unreadable:
            if disk.is_pdf(path):
                from mm_desktop.storage.attachment import read_characters

                raise ImportRequired(read_characters(path)) from None
            raise
        if opened.path not in self.shares:
            copy = self.settings.shares.get(str(opened.path))
            self.shares[opened.path] = SharedCopy(
                opened, Path(copy) if copy else None, self.folders
            )
        return opened

    def add(self, new: AnyDocument) -> OpenCharacter:
        """Put a character in the library, and hold it."""
        path = disk.unused(self.folders.library / new.file_name(document.SUFFIX))
        return self.open_character(path, new.but(excerpt=False))

    def duplicate(self, original: AnyDocument) -> OpenCharacter:
        suffix = " (copy)"
        return self.add(
            document.as_new(original, original.name[: NAME_LENGTH - len(suffix)] + suffix)
        )

    def adopt(self, copy: AnyDocument) -> OpenCharacter:
        """Hold a library copy of someone's character. What the library has is never replaced."""
        taken, stem = False, disk.safe_stem(copy.name)
        for path in self.library():
            if path.stem.startswith(stem) or path.stem.endswith(copy.id[:16]):
                with suppress(disk.Unreadable):
                    ours = self.peek(path, document.decode)
                    taken |= ours.id == copy.id
                    if copy.excerpt and ours.covers(copy):
                        return self.open_character(path)
        return self.add(document.as_new(copy, copy.name) if taken else copy)

    def peek(self, path: Path, decode: Callable[[bytes], S]) -> S:
        """A file as it now is, unsaved changes included, without holding it."""
        opened = self.files.get(path := disk.real(path))
        if opened and opened.file.decode is decode:
            value: S = opened.value
            return value
        return AutosavedFile(self.store, path, decode).value

    def library(self) -> list[Path]:
        """The library's characters, then those opened from elsewhere or waiting to be saved."""
        waiting = [p for p in rescue.waiting(self.folders) if p.suffix == document.SUFFIX]
        elsewhere = [path for path in map(Path, self.settings.recent) if path.exists()]
        own = files_in(self.folders.library, document.SUFFIX)
        return list(dict.fromkeys([*waiting, *own, *elsewhere]))

    def remember(self, path: Path) -> None:
        recent = self.settings.recent
        if not path.is_relative_to(self.folders.home):
            recent = tuple(dict.fromkeys((str(path), *recent)))[: settings.MAX_RECENT]
        self.prefer(last=str(path), recent=recent)

    def share(self, opened: OpenCharacter, folder: Path | None) -> None:
        """Keep a copy for the GM current in a folder, or with no folder, stop."""
        copy = None
        if folder:
            folder = self.require_table_folder(folder)
            if opened.path.is_relative_to(folder):
                raise Refused(
                    "This character’s own file, with its private notes, is in that folder. "
                    "Move the file out, or choose another folder."
                )
            copy = folder / opened.value.file_name(f"-shared{document.SUFFIX}")
        self.shares[opened.path].move_to(copy)
        shares = {k: v for k, v in self.settings.shares.items() if k != str(opened.path)}
        self.prefer(shares=shares | ({str(opened.path): str(copy)} if copy else {}))
        opened.announce()

    def require_table_folder(self, folder: Path) -> Path:
        folder = disk.real(folder)
        if not folder.is_dir():
            raise Refused(f"There is no folder at {folder}.")
        private = (self.folders.campaigns, self.folders.backups)
        if any(each.is_relative_to(folder) or folder.is_relative_to(each) for each in private):
            raise Refused(
                "That folder holds this laptop’s campaigns or backups, which are private. "
                "Choose a folder made for the table."
            )
        return folder

    def draft_path(self, game: str) -> Path:
        return self.folders.drafts / f"{game}{drafts.SUFFIX}"

    def require_unheld(self, path: Path, but: int = 0) -> None:
        if self._holders.get(disk.real(path), 0) > but:
            raise Refused(
                "It is open in another window, or at the GM’s table. Close it there first."
            )

    def set_aside(self, path: Path) -> None:
        """Move a damaged file among its backups."""
        try:
            Backups(self.folders.backups, path).set_aside(disk.read(path), "damaged")
            path.unlink()
        except OSError as error:
            raise Refused(disk.cause_of(error)) from error

    def forget(self, path: Path) -> None:
        """Stop keeping a file that has been deleted on purpose."""
        path = disk.real(path)
        self._close(path)
        rescue.forget(self.folders, path)
        if self.settings.last == str(path):
            self.prefer(last="")

    def discard(self, path: Path) -> None:
        """Delete a file that holds nothing of the user's any more."""
        self.forget(path)
        with suppress(OSError):
            path.unlink()

    def save(self) -> None:
        for path, opened in list(self.files.items()):
            opened.save()
            if path in self.shares:
                self.shares[path].publish()
            if self._holders.get(path) == 0 and not opened.file.unsaved:
                self._close(path)

    def sync(self) -> None:
        """Look for changes from outside and orders from the GM, and retry what has failed."""
        for opened in list(self.files.values()):
            opened.sync()
        for share in list(self.shares.values()):
            share.collect()
        self.save()

    def at_risk(self) -> list[OpenFile[Any]]:
        """Those with a change that is saved nowhere."""
        self.save()
        return [each for each in self.files.values() if each.file.unsaved and not each.file.rescued]

    def _close(self, path: Path) -> None:
        for held in (self.files, self.shares, self._holders):
            held.pop(path, None)
