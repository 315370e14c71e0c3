"""This laptop's preferences. Losing them loses no character."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from mm_desktop.engine.values import Id, Refused, Value
from mm_desktop.storage import disk
from mm_desktop.storage.stored import encode, parse

ThemeName = Literal["system", "dark", "light", "contrast"]
Paper = Literal["a4", "letter"]
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
MAX_RECENT = 20


class Settings(Value, frozen=True, forbid_unknown_fields=False):
    laptop: Id = field(default_factory=disk.new_id)
    theme: ThemeName = "system"
    zoom: Annotated[int, Meta(ge=ZOOMS[0], le=ZOOMS[-1])] = 100
    real_dice: bool = False
    paper: Paper | None = None
    last: str = ""
    """The character or draft to reopen at start."""
    recent: tuple[str, ...] = ()
    """Characters opened from outside the library."""
    campaign: str = ""
    shares: dict[str, str] = field(default_factory=dict)
    """For a character's file, the copy that is kept current for the table."""
    windows: dict[str, bytes] = field(default_factory=dict)


def load(path: Path) -> Settings:
    try:
        return parse(disk.read(path), Settings)
    except disk.Unreadable:
        return Settings()


def save(path: Path, settings: Settings) -> None:
    # A full disk is reported by the character's own save; preferences can wait for the next.
    with suppress(OSError, Refused):
        disk.write_own(path, encode(settings))
