"""Where the app keeps its files, and where its own resources are."""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import appdirs

from mm_desktop.engine.values import Value

_PACKAGE = Path(__file__).parent.parent
# A wheel and a frozen build carry the resources inside the package; a checkout, beside it.
RESOURCES = _PACKAGE / "resources"
if not RESOURCES.is_dir():
    RESOURCES = _PACKAGE.parent / "resources"

APP_FOLDER = "mm-desktop"


class Folders(Value, frozen=True):
    """The paths of everything that the app stores for one user."""

    home: Path
    spare: Path
    """A second place for a change that could be saved nowhere else."""

    @property
    def library(self) -> Path:
        return self.home / "characters"

    @property
    def campaigns(self) -> Path:
        return self.home / "campaigns"

    def remote_sheets(self, campaign_id: str) -> Path:
        """Where the GM's copies are kept of the characters who are played on other devices."""
        return self.campaigns / campaign_id / "remote"

    @property
    def packs(self) -> Path:
        return self.home / "packs"

    @property
    def shared_packs(self) -> Path:
        """The packs that have come from a GM's table."""
        return self.packs / "from-tables"

    @property
    def pictures(self) -> Path:
        return self.home / "pictures"

    @property
    def drafts(self) -> Path:
        return self.home / "drafts"

    def draft(self, game: str) -> Path:
        """Where the unfinished character of a game is kept."""
        return self.drafts / f"{game}.mmdraft"

    def phone_draft(self, campaign_id: str, device_id: str) -> Path:
        """Where the unfinished character of a device's browser is kept."""
        return self.drafts / "phones" / f"{campaign_id}-{device_id}.mmdraft"

    @property
    def bin(self) -> Path:
        return self.home / "bin"

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @property
    def rescues(self) -> tuple[Path, ...]:
        """The folders for changes that cannot be saved to their own files, in the order tried."""
        return self.home / "unsaved", self.spare / "unsaved"

    @property
    def table_keys(self) -> Path:
        """Invitations and tokens, which must never be shared or exported."""
        return self.home / "table-keys"

    @property
    def settings(self) -> Path:
        return self.home / "settings.json"

    @property
    def log(self) -> Path:
        return self.home / "errors.log"


def usual_home() -> Path:
    """Where the system expects this user's library to be."""
    return Path(appdirs.user_data_dir(APP_FOLDER, appauthor=False))


def user_folders() -> Folders:
    """The system's usual folders for this user, or those under `MM_DESKTOP_HOME`."""
    if chosen := os.environ.get("MM_DESKTOP_HOME"):
        home = Path(chosen).expanduser().resolve()
        return Folders(home, home / "spare")
    # The XDG specification says to ignore an empty or relative value; appdirs would use it.
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        if not Path(os.environ.get(name, "/")).is_absolute():
            os.environ.pop(name, None)
    return Folders(
        usual_home().resolve(),
        Path(appdirs.user_cache_dir(APP_FOLDER, appauthor=False)).resolve(),
    )


def laptop_id(folders: Folders, stored_id: str) -> str:
    """The id under which this library's saves are counted.

    The id in the settings is copied with the library. The folder's path and its number on the
    disk are not, so with those a copy counts as another laptop.
    """
    inode = 0
    with suppress(OSError):
        folders.home.mkdir(parents=True, exist_ok=True)
        inode = folders.home.stat().st_ino
    place = crc32(b"%d %s" % (inode, os.fsencode(folders.home)))
    return f"{stored_id[:16]}-{place:08x}"


def files_in(folder: Path, suffix: str) -> list[Path]:
    """A folder's files of one kind, the latest changed first."""
    found = []
    try:
        for entry in os.scandir(folder):
            if entry.name.lower().endswith(suffix) and not entry.name.startswith("."):
                with suppress(FileNotFoundError):
                    found.append((-entry.stat(follow_symlinks=False).st_mtime, entry.name))
    except OSError:
        pass  # The folder is missing or is being changed, so list what was found.
    return [folder / name for _, name in sorted(found)]
