"""A player's side of the table's folder: a copy goes out, and the GM's orders come in."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_files import OpenFiles
from mm_desktop.play.preferences import Preferences
from mm_desktop.storage import disk
from mm_desktop.storage.folders import Folders, files_in
from mm_desktop.storage.orders import Order
from mm_desktop.storage.post import Roster
from mm_desktop.storage.settings import SharedCopy
from mm_desktop.storage.worker import Lane
from mm_desktop.table.folder import (
    COPY_SUFFIX,
    Published,
    has_later_play,
    publish,
    read_copy,
    read_orders,
    read_rosters,
)
from mm_desktop.table.sealing import laptop_keys

if TYPE_CHECKING:
    from mm_desktop.table.shared_packs import FolderPacks


class FolderLink:
    """Joins one open character to one folder: it takes orders there, and may keep a copy there."""

    def __init__(
        self, opened: AnyOpenCharacter, folder: Path, copy: Path | None, own_words: bool = False
    ) -> None:
        self.opened, self.folder, self.copy, self.own_words = opened, folder, copy, own_words
        self.lane = Lane(opened.file.store.worker)
        self.closed = False
        self._published = Published()
        self._packs: FolderPacks | None = None
        self._packs_lane = Lane(opened.file.store.worker)

    @property
    def failure(self) -> str:
        return self._published.failure

    @property
    def played_elsewhere(self) -> bool:
        """Whether another laptop owns the character, so that this one must keep out."""
        owner, laptop = self.opened.value.owner, self.opened.file.store.laptop
        return self._published.superseded or bool(self.copy and owner and owner.laptop != laptop)

    def publish(self) -> None:
        """Start to write the copy, if it is not as the character's own file is."""
        self.lane.when_free(self._start_publishing)

    def collect_orders(self) -> None:
        """Start to read the GM's orders for this character, and carry them out when they come."""
        self.publish()
        self.lane.when_free(self._start_collecting)
        if self.copy or self.opened.value.applied:
            self._packs_lane.when_free(self._start_collecting_packs)

    def _start_collecting_packs(self) -> None:
        from mm_desktop.table.shared_packs import FolderPacks, with_news

        def tell(news: list[str]) -> None:
            if news and not self.closed:
                self.opened.set_notice(with_news(self.opened.notice, news))

        self._packs = self._packs or FolderPacks(self.opened.folders, self.folder)
        self._packs_lane.start(self._packs.collect, tell)

    def _start_publishing(self) -> None:
        # Only what the character's own file holds: a receipt lets the GM discard the order.
        saved, copy, laptop = self.opened.saved_value, self.copy, self.opened.file.store.laptop
        if self.closed or not copy or not saved or (saved.owner and saved.owner.laptop != laptop):
            return
        from mm_desktop.table.role_views import for_the_folder  # A start does without these.
        from mm_desktop.table.secret_post import with_sealed_post

        own_words, last, folders = self.own_words, self._published, self.opened.folders

        def write() -> Published:
            sheet = for_the_folder(saved, own_words).but(lock=laptop_keys(folders).lock)
            if sheet.outgoing:
                sheet = with_sealed_post(sheet, read_rosters(copy.parent))
            return publish(copy, sheet, laptop, last)

        self.lane.start(write, self._written)

    def _written(self, published: Published) -> None:
        was, self._published = self._published, published
        if (was.failure, was.superseded) != (published.failure, published.superseded):
            self.opened.announce()

    def _start_collecting(self) -> None:
        if not self.closed:
            folder, own, folders = self.folder, self.opened.value.id, self.opened.folders
            self.lane.start(
                lambda: (read_orders(folder, own, folders), read_rosters(folder)), self._receive
            )

    def _receive(self, found: tuple[list[Order], list[Roster]]) -> None:
        file, (orders, rosters) = self.opened.file, found
        if not (self.closed or file.conflict or file.closed or self.played_elsewhere):
            for roster in rosters:
                self.opened.hear(roster)
            self.opened.receive(orders)


class Sharing:
    """Which open characters are shared, and where. One can be at several tables."""

    def __init__(self, files: OpenFiles, preferences: Preferences) -> None:
        self._store, self._preferences = files.store, preferences
        self._open: dict[Path, AnyOpenCharacter] = {}
        self._links: dict[Path, list[FolderLink]] = {}
        """By the path of the character's own file."""
        files.on_saved, files.on_closed = self._publish, self._drop

    def links_of(self, opened: AnyOpenCharacter) -> list[FolderLink]:
        """The folders in which a copy of the character is kept."""
        return [link for link in self._links.get(opened.path, []) if link.copy]

    def track(self, opened: AnyOpenCharacter) -> None:
        """Go on sharing a character that has just been opened, if it was shared before.

        A copy belongs to the file that was shared, or if that has gone, to this one. So a moved
        file stays shared, and an old copy that is opened beside the original publishes nothing.
        """
        if opened.path in self._open:
            return
        self._open[opened.path] = opened
        for copy, share in self._shares.items():
            own = Path(share.file)
            is_ours = copy.name.endswith(_ending(opened)) and own not in self._open
            if is_ours and disk.stamp_of(own) is None:
                self._reassign(own, opened.path)
        self._link(opened.path)

    def share(self, opened: AnyOpenCharacter, folder: Path | None) -> None:
        """Play from this laptop, with a copy kept current in one more folder. None stops all."""
        if folder is None:
            self.remove_copies(opened.path)
            return
        folder = require_table_folder(self._store.folders, folder)
        if opened.path.is_relative_to(folder):
            raise Refused(
                "This character’s own file, with its private notes, is in that folder. "
                "Move the file out, or choose another folder."
            )
        there = files_in(folder, _ending(opened).lower())
        copy = there[0] if there else folder / opened.value.file_name(COPY_SUFFIX)
        self._take_over(opened, copy)
        ours = {at: each for at, each in self._shares.items() if each.file == str(opened.path)}
        copy = next((at for at in ours if at.parent == folder), copy)
        self._store_shares(self._shares | {copy: ours.get(copy, SharedCopy(str(opened.path)))})
        opened.save_soon()
        self._relink(opened.path)

    def show_own_words(self, opened: AnyOpenCharacter, shown: bool) -> None:
        """Let the character's shared copies hold the player's own words, or take them out."""
        self._change_shares(opened.path, lambda share: share.but(own_words=shown))
        self._relink(opened.path)

    def remove_copies(self, path: Path) -> None:
        """Stop sharing the character whose file is at `path`, and delete its copies."""
        links = self._links.get(path, [])
        lanes = {link.copy: link.lane for link in links}
        others = {link.copy for link in links if link.played_elsewhere}
        copies = [copy for copy, share in self._shares.items() if share.file == str(path)]
        if not copies:
            return
        self._store_shares({at: each for at, each in self._shares.items() if at not in copies})
        self._relink(path)
        for copy in set(copies) - others:
            lane = lanes.get(copy) or Lane(self._store.worker)
            lane.when_free(partial(lane.start, partial(_delete, copy), lambda _: None))
            lane.wait_briefly()

    def follow_move(self, old: Path, new: Path) -> None:
        """Go on sharing an open character whose file has moved."""
        if opened := self._open.get(old):
            self._drop(old)
            self._open[new] = opened
            self._reassign(old, new)
            self._link(new)

    def start_collecting(self) -> None:
        """Start to read the GM's orders for every open character."""
        for links in list(self._links.values()):
            for link in links:
                link.collect_orders()

    def _take_over(self, opened: AnyOpenCharacter, copy: Path) -> None:
        """Become the owner, unless that would take the table back to an earlier version."""
        theirs, ours = read_copy(copy), opened.value
        if theirs is None:
            opened.claim()
            return
        if has_later_play(theirs, ours, self._store.laptop):
            raise Refused(
                f"That folder has a later version, from another laptop. Open {copy.name} to "
                "update this one, and then share it."
            )
        opened.claim(theirs.term)

    @property
    def _shares(self) -> dict[Path, SharedCopy]:
        return self._preferences.settings.shared_copies

    def _store_shares(self, shares: dict[Path, SharedCopy]) -> None:
        if shares != self._shares:
            copies = {str(copy): share for copy, share in shares.items()}
            self._preferences.save(self._preferences.settings.but(shares={}, copies=copies))

    def _change_shares(self, path: Path, change: Callable[[SharedCopy], SharedCopy]) -> None:
        shares = self._shares.items()
        self._store_shares({at: change(e) if e.file == str(path) else e for at, e in shares})

    def _reassign(self, old: Path, new: Path) -> None:
        self._change_shares(old, lambda share: share.but(file=str(new)))

    def _link(self, path: Path) -> None:
        """Make an open character's links again, from the settings."""
        opened, was = self._open[path], self._links.get(path, [])
        links = [
            FolderLink(opened, copy.parent, copy, share.own_words)
            for copy, share in self._shares.items()
            if share.file == str(path) and copy.name.endswith(_ending(opened))
        ]
        # Someone who plays straight from the table's folder gets orders there too.
        if not links and not path.is_relative_to(self._store.folders.home):
            links = [FolderLink(opened, path.parent, None)]
        lanes = {link.copy: link.lane for link in was}
        for link in links:  # One lane for each copy, so that its writes stay in order.
            link.lane = lanes.get(link.copy, link.lane)
        for link in was:
            link.closed = True
        self._links[path] = links

    def _relink(self, path: Path) -> None:
        """Follow a change that the user has made, and show it."""
        if opened := self._open.get(path):
            self._link(path)
            for link in self._links[path]:
                link.publish()
                link.lane.wait_briefly()
            opened.announce()

    def _publish(self, path: Path) -> None:
        for link in self._links.get(path, []):
            link.publish()

    def _drop(self, path: Path) -> None:
        self._open.pop(path, None)
        self._links.pop(path, None)


def _ending(opened: AnyOpenCharacter) -> str:
    """How the names of a character's shared copies end."""
    return f"-{opened.value.id[:16]}{COPY_SUFFIX}"


def _delete(copy: Path) -> None:
    with suppress(OSError):
        disk.remove(copy)


def require_table_folder(folders: Folders, folder: Path) -> Path:
    """The real path of a folder that is safe for the whole table to read."""
    folder = disk.real(folder)
    if not folder.is_dir():
        raise Refused(f"There is no folder at {folder}.")
    private = (folders.campaigns, folders.backups)
    if any(each.is_relative_to(folder) or folder.is_relative_to(each) for each in private):
        raise Refused(
            "That folder holds this laptop’s campaigns or backups, which are private. "
            "Choose a folder made for the table."
        )
    return folder
