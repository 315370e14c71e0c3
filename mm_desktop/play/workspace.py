"""All that one running app has open, with its settings and its dice."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.library import Library
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.play.sharing import Sharing
from mm_desktop.storage import disk, document
from mm_desktop.storage.autosave import LocalStore
from mm_desktop.storage.folders import Folders, laptop_id
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.storage.settings import Settings
from mm_desktop.storage.worker import Worker

if TYPE_CHECKING:
    from mm_desktop.table.network.addresses import Listen
    from mm_desktop.table.network.network import Network


class Workspace:
    """The open files, the library, sharing and the settings. All windows share one workspace."""

    def __init__(self, folders: Folders, roller: DiceRoller | None = None) -> None:
        self.folders = folders
        self.pictures = PictureStore(folders.pictures)
        self.worker = Worker()
        self._preferences = Preferences(folders, self.worker)
        self.store = LocalStore(folders, laptop_id(folders, self.settings.laptop), self.worker)
        self.roller = roller or DiceRoller()
        self.roller.real_dice = self.settings.real_dice
        self.files = OpenFiles(self.store)
        self.sharing = Sharing(self.files, self._preferences)
        self.library = Library(self.files, self._preferences, self.sharing, self.roller)
        self.files.on_moved = self._follow_move
        self.listen: Listen | None = None
        """Where tables open, if not in the usual place. Change it with `listen_at`."""
        self.on_network_made: Callable[[Network], object] = lambda network: None
        self._network: Network | None = None

    @property
    def network(self) -> "Network":
        """The way to other devices. It is loaded on first use, so that it slows no other start."""
        if self._network is None:
            from mm_desktop.table.network.network import Network

            self._network = Network(self.folders.table_keys, self.listen)
            self.on_network_made(self._network)
        return self._network

    def listen_at(self, listen: "Listen") -> None:
        """Open tables there from now on. Refused while one is open somewhere else."""
        if self._network:
            self._network.listen_at(listen)
        self.listen = listen

    def close_network(self) -> None:
        """Close any open table, and disconnect from those that have been joined."""
        if self._network:
            self._network.close()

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

    def start_sync(self) -> None:
        """Start to look for outside changes and the GM's orders, and to retry what has failed."""
        for opened in self.files:
            opened.file.start_sync()
        self.sharing.start_collecting()
        self._preferences.retry()

    def sync(self) -> None:
        """As `start_sync`, but with no back-off, and wait until all that follows is saved."""
        for opened in self.files:
            opened.file.start_now()
        self.worker.wait()
        self.sharing.start_collecting()
        self.worker.wait()
        self.files.save()

    def finish(self) -> None:
        """Before the process ends, wait until every change is in its file or in a rescue copy."""
        self._preferences.retry(at_once=True)
        self.files.at_risk()

    def _follow_move(self, old: Path, new: Path) -> None:
        """Put a file's new path wherever the settings had its old one."""
        self.sharing.follow_move(old, new)
        settings = self.settings
        recent = tuple(path for path in settings.recent if path not in (str(old), str(new)))
        if new.suffix.lower() == document.SUFFIX and new.parent != self.folders.library:
            recent = (str(new), *recent)
        self.save_settings(
            settings.but(
                recent=recent,
                last=str(new) if settings.last == str(old) else settings.last,
                campaign=str(new) if settings.campaign == str(old) else settings.campaign,
            )
        )
