"""The characters on this laptop: listing, opening, adding and importing them."""

from contextlib import suppress
from pathlib import Path

from mm_desktop.engine.values import NAME_LENGTH
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.open_character import AnyOpenCharacter, OpenCharacter
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.play.sharing import Sharing
from mm_desktop.storage import disk, document, rescue
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import RESOURCES, files_in
from mm_desktop.storage.settings import MAX_RECENT

SAMPLES = RESOURCES / "samples"


class ImportRequired(Exception):
    """The file is a PDF, a shared copy or a sample. Its characters are copied, never edited."""

    def __init__(self, documents: list[AnyDocument]) -> None:
        self.documents = documents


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
        elsewhere = [path for path in map(Path, self._preferences.settings.recent) if path.exists()]
        own = files_in(self._folders.library, document.SUFFIX)
        return list(dict.fromkeys([*waiting, *own, *elsewhere]))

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

    def add(self, new: AnyDocument) -> AnyOpenCharacter:
        """Save a character as a new file in the library, and open it."""
        path = disk.unused(self._folders.library / new.file_name(document.SUFFIX))
        return self.open(path, new.but(excerpt=False))

    def duplicate(self, original: AnyDocument) -> AnyOpenCharacter:
        suffix = " (copy)"
        name = original.name[: NAME_LENGTH - len(suffix)] + suffix
        return self.add(document.as_new(original, name))

    def import_copy(self, copy: AnyDocument) -> AnyOpenCharacter:
        """Add an imported character to the library, or open the one that already has all of it.

        A character in the library is never replaced: a copy that differs gets a new id.
        """
        taken, stem = False, disk.safe_stem(copy.name)
        for path in self.paths():
            if path.stem.startswith(stem) or path.stem.endswith(copy.id[:16]):
                with suppress(disk.Unreadable):
                    ours = self._files.peek(path, document.decode)
                    taken |= ours.id == copy.id
                    if copy.excerpt and ours.covers(copy):
                        return self.open(path)
        return self.add(document.as_new(copy, copy.name) if taken else copy)

    def remember(self, path: Path) -> None:
        """Reopen this file at the next start, and list it even if it is kept elsewhere."""
        settings = self._preferences.settings
        recent = settings.recent
        if not path.is_relative_to(self._folders.home):
            recent = tuple(dict.fromkeys((str(path), *recent)))[:MAX_RECENT]
        self._preferences.save(settings.but(last=str(path), recent=recent))
