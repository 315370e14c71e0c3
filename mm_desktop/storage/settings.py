"""This laptop's preferences. Losing them loses no character."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from mm_desktop.engine.values import Count, Id, Refused, Value
from mm_desktop.storage import disk
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.migrations import current_text, keep_original
from mm_desktop.storage.stored import FORMAT, encode, parse

ThemeName = Literal["system", "dark", "light", "contrast"]
Paper = Literal["a4", "letter"]
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
Zoom = Annotated[int, Meta(ge=ZOOMS[0], le=ZOOMS[-1])]


class SharedCopy(Value, frozen=True, forbid_unknown_fields=False):
    """Whose a shared copy is, and how much it holds."""

    file: str
    own_words: bool = False


class Settings(Value, frozen=True, forbid_unknown_fields=False):
    """All that `settings.json` holds."""

    format: Count = FORMAT
    laptop: Id = field(default_factory=disk.new_id)
    """From this, `folders.laptop_id` makes the id that counts saves in a file's `versions`."""
    theme: ThemeName = "system"
    zoom: Zoom = 100
    real_dice: bool = False
    paper: Paper | None = None
    toured: bool = False
    """Whether the tour of a sheet has been finished or dismissed."""
    last: str = ""
    """The character or draft to reopen at start."""
    recent: tuple[str, ...] = ()
    """Every character opened from outside the library's folder, until it is moved to the bin."""
    campaign: str = ""
    open_windows: tuple[str, ...] = ()
    """The kinds of window that were last in use, by their keys in `windows`."""
    shares: dict[str, str] = field(default_factory=dict)
    """For a character's file, its one shared copy. The next change moves these to `copies`."""
    copies: dict[str, SharedCopy] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)
    """For a character's id, the name of the live table that it comes back to."""
    table_campaigns: dict[str, str] = field(default_factory=dict)
    """For a character's id, the id of that table's campaign, so that it can whisper while away."""
    windows: dict[str, bytes] = field(default_factory=dict)
    """The geometry of each kind of window, and the place of each divider between panes."""

    @property
    def shared_copies(self) -> dict[Path, SharedCopy]:
        """Each copy that is kept current for a table, by its path."""
        single = {Path(copy): SharedCopy(file) for file, copy in self.shares.items()}
        return single | {Path(copy): share for copy, share in self.copies.items()}


def decode(raw: bytes) -> Settings:
    """Read settings of any format up to today's, or raise `Unreadable`."""
    return parse(current_text(raw, "settings"), Settings)


def load(path: Path) -> Settings:
    """The saved settings, or the defaults if there are none that can be read."""
    try:
        return decode(disk.read(path))
    except disk.Unreadable:
        return Settings()


def save(folders: Folders, settings: Settings) -> None:
    # A full disk is reported by the character's own save; preferences can wait for the next.
    with suppress(OSError, Refused):
        keep_original(folders.settings, Backups(folders.backups, folders.settings))
        disk.write_own(folders.settings, encode(settings))
