"""This laptop's settings, saved as soon as they change."""

from pathlib import Path

from mm_desktop.storage import settings
from mm_desktop.storage.settings import Settings


class Preferences:
    """The settings in force, and the file that keeps them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.settings = settings.load(path)

    def save(self, changed: Settings) -> None:
        if changed != self.settings:
            self.settings = changed
            settings.save(self._path, changed)
