"""This laptop's settings, saved as soon as they change."""

from mm_desktop.storage import settings
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.settings import Settings


class Preferences:
    """The settings in force, and the file that keeps them."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self.settings = settings.load(folders.settings)

    def save(self, changed: Settings) -> None:
        if changed != self.settings:
            self.settings = changed
            settings.save(self._folders, changed)
