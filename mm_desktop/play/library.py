"""The characters on this laptop: listing, opening, adding and importing them."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mm_desktop.engine.values import Refused
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.handouts import store_pictures
from mm_desktop.play.open_character import AnyOpenCharacter, OpenCharacter
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.play.sharing import Sharing
from mm_desktop.play.updates import character_standing, name_with, update_character
from mm_desktop.storage import disk, document, rescue
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import RESOURCES, files_in
from mm_desktop.storage.lineage import Standing, as_imported
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.storage.settings import Settings

SAMPLES = RESOURCES / "samples"
_ID_IN_NAME = re.compile(r"-([0-9a-f]{16})$")


class ImportRequired(Exception):
    """The file is a PDF, a shared copy or a sample. Its characters are copied, never edited."""

    def __init__(self, documents: list[AnyDocument]) -> None:
        super().__init__("It is only a copy, made for others to read.")
        self.documents = documents


class ReturningCopy(NamedTuple):
    """A copy of a character who is in the library, and differs. The user chooses what to do."""

    copy: AnyDocument
    ours: AnyDocument
    path: Path
    """Where ours is."""
    standing: Standing


class Library:
    """The user's characters. Whoever is given an `OpenCharacter` must release it."""

    def __init__(
        self, files: OpenFiles, preferences: Preferences, sharing: Sharing, roller: DiceRoller
    ) -> None:
        self._files, self._preferences, self._sharing = files, preferences, sharing
        self._folders, self._roller = files.store.folders, roller

    def paths(self) -> list[Path]:
        """Characters that wait to be saved, then the library's, then those from elsewhere."""
        waiting = [p for p in rescue.waiting(self._folders) if p.suffix == document.SUFFIX]
        elsewhere = map(Path, self._preferences.settings.recent)
        new = self._files.being_made(self._folders.library)
        own = files_in(self._folders.library, document.SUFFIX)
        return list(dict.fromkeys([*waiting, *new, *own, *elsewhere]))

    def read(self, path: Path) -> AnyDocument:
        """A character as they now stand, even if their file is on a stick that has been removed."""
        return self.kept_copy(path) or self._files.peek(path, document.decode)

    def kept_copy(self, path: Path) -> AnyDocument | None:
        """For a listed file that is out of reach, its newest backup: every save makes one."""
        if str(path) not in self._preferences.settings.recent or disk.stamp_of(path):
            return None
        if self._is_open(path) or rescue.find(self._folders, path):
            return None
        found = Backups(self._folders.backups, path).newest_good(document.decode)
        return found[1] if found else None

    def find(self, copy: AnyDocument) -> Path | None:
        """Where the library has the character that this is a copy of."""
        return self.find_id(copy.game, copy.id)

    def find_id(self, game: str, character_id: str) -> Path | None:
        for path in self.paths():
            # The library's own files are named for their ids, so most need not be read.
            named = path.parent == self._folders.library and _ID_IN_NAME.search(path.stem)
            if not named or named[1] == character_id[:16]:
                with suppress(disk.Unreadable):
                    ours = self.read(path)
                    if (ours.id, ours.game) == (character_id, game) and not ours.excerpt:
                        return path
        return None

    def open(self, path: Path, new: AnyDocument | None = None) -> AnyOpenCharacter:
        """Open the character at `path`, or start it with `new`. May raise `ImportRequired`."""

        def opener(file: AutosavedFile[AnyDocument]) -> AnyOpenCharacter:
            if file.value.excerpt:
                raise ImportRequired([file.value])
            if file.path.parent == disk.real(SAMPLES):
                raise ImportRequired([document.as_new(file.value, file.value.name)])
            return OpenCharacter(file, self._roller)

        try:
            opened = self._files.acquire(path, document.decode, opener, new)
        except disk.Unreadable:
            if disk.is_pdf(path):
                from mm_desktop.storage.attachment import read_characters

                raise ImportRequired(read_characters(path)) from None
            raise
        self._sharing.track(opened)
        return opened

    def open_listed(self, path: Path) -> AnyOpenCharacter:
        """Open one of `paths`. A character whose file is out of reach moves into the library."""
        kept = self.kept_copy(path)
        if kept is None:
            return self.open(path)
        opened = self._add_imported(kept)
        self.unlist(path)
        return opened

    def receive(self, path: Path) -> list[AnyOpenCharacter | ReturningCopy]:
        """Open a file that the user has chosen. Raises `Unreadable`.

        A character who is new here is played in their own file, or imported if that is only a
        copy. One who is in the library already is never listed twice.
        """
        path = disk.real(path)
        if copy := self._copy_of_ours(path):
            return [self.import_copy(copy)]
        try:
            return [self.open(path)]
        except ImportRequired as copies:
            return [self.import_copy(copy) for copy in copies.documents]

    def add(self, new: AnyDocument) -> AnyOpenCharacter:
        """Save a character as a new file in the library, and open it."""
        path = disk.unused(self._folders.library / new.file_name(document.SUFFIX))
        new = store_pictures(new, PictureStore(self._folders.pictures))
        return self.open(path, new.but(excerpt=False, lock=b""))

    def duplicate(self, original: AnyDocument) -> AnyOpenCharacter:
        return self.add(document.as_new(original, name_with(original.name, "copy")))

    def import_copy(self, copy: AnyDocument) -> AnyOpenCharacter | ReturningCopy:
        """Add a character who is new here, or open the library's if the copy adds nothing."""
        self._files.save()
        copy = store_pictures(copy, PictureStore(self._folders.pictures))
        path = self.find(copy)
        if path is None:
            return self._add_imported(copy)
        ours = self.read(path)
        standing = character_standing(copy, ours)
        if standing is Standing.SAME:
            return self.open_listed(path)
        return ReturningCopy(copy, ours, path, standing)

    def update(self, returning: ReturningCopy) -> AnyOpenCharacter:
        """Open the library's character, and take the copy into it as one undo step."""
        opened = self.open_listed(returning.path)
        try:
            update_character(opened, returning.copy)
        except Refused:
            self._files.release(opened)
            raise
        return opened

    def remember(self, path: Path) -> None:
        """Reopen this file at the next start, and list it even if it is kept elsewhere."""
        self._preferences.save(self._listing(path).but(last=str(path)))

    def keep_listed(self, path: Path) -> None:
        self._preferences.save(self._listing(path))

    def unlist(self, path: Path) -> None:
        """Stop listing a file from elsewhere. The file itself is left alone."""
        settings = self._preferences.settings
        recent = tuple(each for each in settings.recent if each != str(path))
        self._preferences.save(settings.but(recent=recent))

    def _listing(self, path: Path) -> Settings:
        settings = self._preferences.settings
        if path.is_relative_to(self._folders.home):
            return settings
        return settings.but(recent=tuple(dict.fromkeys((str(path), *settings.recent))))

    def _is_open(self, path: Path) -> bool:
        return any(opened.path == path for opened in self._files)

    def _add_imported(self, copy: AnyDocument) -> AnyOpenCharacter:
        return self.add(as_imported(copy.but(excerpt=False), self._files.store.laptop))

    def _copy_of_ours(self, path: Path) -> AnyDocument | None:
        """The character in an unfamiliar file, if the library has that character in another."""
        listed = str(path) in self._preferences.settings.recent
        own = path.is_relative_to(self._folders.home) or path.parent == disk.real(SAMPLES)
        if listed or own or self._is_open(path) or disk.is_pdf(path):
            return None
        copy = self._files.peek(path, document.decode)
        ours = self.find(copy)
        if ours is None or disk.real(ours) == path:
            return None
        kept = self.kept_copy(ours)
        if kept and not copy.excerpt and copy.descends_from(kept):
            self.unlist(ours)  # The file has only moved, or its stick has another drive letter.
            return None
        return copy
