"""All that one running app has open, with its settings and its dice."""

from pathlib import Path

from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.library import Library
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.play.sharing import Sharing
from mm_desktop.storage import disk
from mm_desktop.storage.autosave import LocalStore
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.settings import Settings


class Workspace:
    """The open files, the library, sharing and the settings. All windows share one workspace."""

    def __init__(self, folders: Folders, roller: DiceRoller | None = None) -> None:
        self.folders = folders
        self._preferences = Preferences(folders)
        self.store = LocalStore(folders, self.settings.laptop)
        self.roller = roller or DiceRoller()
        self.roller.real_dice = self.settings.real_dice
        self.files = OpenFiles(self.store)
        self.sharing = Sharing(self.files, self._preferences)
        self.library = Library(self.files, self._preferences, self.sharing, self.roller)

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def save_settings(self, settings: Settings) -> None:
        self._preferences.save(settings)
        self.roller.real_dice = settings.real_dice

    def forget(self, path: Path) -> None:
        """Stop saving, listing and reopening a file that has been deleted on purpose."""
        self.files.forget(path)
        self.library.unlist(path)
        if self.settings.last == str(disk.real(path)):
            self.save_settings(self.settings.but(last=""))

    def sync(self) -> None:
        """Look for changes from outside and orders from the GM, and retry what has failed."""
        for opened in self.files:
            opened.sync()
        self.sharing.collect_orders()
        self.files.save()
