"""The content packs that a campaign shares, on their way from the GM's laptop to a player's.

A player's laptop keeps them in a folder of their own, so that none can replace a player's pack.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import game_named
from mm_desktop.storage import disk, packs
from mm_desktop.storage.autosave import LocalStore
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.folders import Folders, files_in
from mm_desktop.storage.packs import MAX_SHARED_BYTES, SHARED_SUFFIX, AnyPack, Pack
from mm_desktop.storage.stored import compact
from mm_desktop.storage.worker import Lane
from mm_desktop.table.messages import PackOffer, SharedPack, WantPacks

MAX_RECEIVED = 200
_TOO_LARGE = f"It is larger than the {MAX_SHARED_BYTES // 2**20} MiB that a table can share."


def for_players(pack: AnyPack, campaign: Campaign) -> bytes:
    """A pack's file without the GM's secrets, or `Refused` if it is too large to share."""
    presenter = game_named(pack.game).pack_presenter
    assert presenter  # A pack for a game without packs cannot be read.
    shared: AnyPack = Pack(
        game=pack.game,
        name=f"{pack.name[:300]} (from {campaign.name[:100]})",
        id=pack.id,
        versions={campaign.id: _saves(pack)},
        about=pack.about,
        entries=tuple(each for each in pack.entries if not presenter.is_secret(each)),
    )
    if len(content := compact(shared)) > MAX_SHARED_BYTES:
        raise Refused(f"“{pack.name[:80]}” cannot be shared. {_TOO_LARGE}")
    return content


def _saves(pack: AnyPack) -> int:
    return sum(pack.versions.values())


def _file_name(campaign_id: str, pack_id: str) -> str:
    return f"{campaign_id}.{pack_id}{SHARED_SUFFIX}"


def _version(content: bytes) -> str:
    return sha256(content).hexdigest()


class _Shelf(NamedTuple):
    """What one look at the GM's packs found."""

    read: dict[Path, tuple[disk.Stamp, AnyPack]]
    contents: dict[str, bytes]
    """The shared packs' files, by the packs' ids."""
    offer: PackOffer
    problems: list[str]


class PackSender:
    """Keeps one campaign's shared packs up to date, for the network and in the table's folder."""

    def __init__(self, store: LocalStore, on_changed: Callable[[], None]) -> None:
        self._packs, self._on_changed = store.folders.packs, on_changed
        self.lane = Lane(store.worker)
        self._shelf = _Shelf({}, {}, PackOffer(), [])
        self._campaign: Campaign | None = None

    @property
    def offer(self) -> PackOffer:
        return self._shelf.offer

    @property
    def problems(self) -> list[str]:
        return self._shelf.problems

    def wanted(self, want: WantPacks) -> list[SharedPack]:
        contents = self._shelf.contents.items()
        return [SharedPack(content.decode()) for key, content in contents if key in want.ids]

    def follow(self, campaign: Campaign) -> None:
        """Start to look for changes in the packs, and in which of them are shared."""
        self._campaign = campaign
        if campaign.packs or self._shelf.contents or self.problems:
            self.lane.when_free(self._start)

    def _start(self) -> None:
        assert self._campaign
        self.lane.start(partial(_gather, self._packs, self._campaign, self._shelf), self._finish)

    def _finish(self, shelf: _Shelf) -> None:
        was, self._shelf = self._shelf, shelf
        if (was.offer, was.problems) != (shelf.offer, shelf.problems):
            self._on_changed()


def _gather(folder: Path, campaign: Campaign, last: _Shelf) -> _Shelf:
    read, contents, problems = {}, {}, []
    for path in files_in(folder, packs.SUFFIX):
        stamp, known = disk.stamp_of(path), last.read.get(path)
        with suppress(disk.Unreadable):  # The list of packs says what is wrong with it.
            if known is None or known[0] != stamp:
                known = stamp, packs.decode(disk.read(path))
            read[path] = known
    for _, pack in read.values():
        if pack.id in campaign.packs and pack.id not in contents:
            try:
                contents[pack.id] = for_players(pack, campaign)
            except Refused as refusal:
                problems.append(str(refusal))
    if campaign.folder:
        try:
            _publish(Path(campaign.folder), campaign.id, contents)
        except OSError as error:
            problems.append(f"A pack cannot be put in the table’s folder. {disk.cause_of(error)}")
    offer = PackOffer({key: _version(content) for key, content in contents.items()})
    return _Shelf(read, contents, offer, problems)


def _publish(folder: Path, campaign_id: str, contents: Mapping[str, bytes]) -> None:
    wanted = {folder / _file_name(campaign_id, key): each for key, each in contents.items()}
    for path in files_in(folder, SHARED_SUFFIX):
        if path.name.startswith(f"{campaign_id}.") and path not in wanted:
            disk.remove(path)
    for path, content in wanted.items():
        if _content_of(path) != content:
            disk.write(path, content)


def _content_of(path: Path) -> bytes:
    with suppress(disk.Unreadable):
        return disk.read(path)
    return b""


def lacking(folders: Folders, campaign_id: str, offer: PackOffer) -> WantPacks:
    """Those of the packs on offer that this laptop does not have in that version."""
    return WantPacks(
        tuple(
            key
            for key, version in offer.versions.items()
            if _version(_content_of(folders.shared_packs / _file_name(campaign_id, key))) != version
        )
    )


def keep(folders: Folders, content: bytes, campaign_id: str = "") -> list[str]:
    """Keep a campaign's pack, or raise `Refused`. Returns any news for the player.

    Without a `campaign_id`, it has come through a folder, and may be older than the one here.
    """
    if len(content) > MAX_SHARED_BYTES:
        raise Refused(f"A pack was refused. {_TOO_LARGE}")
    try:
        pack = packs.decode(content)
    except disk.Unreadable as error:
        raise Refused(f"A pack was refused. {error}") from None
    source = campaign_id or next(iter(pack.versions), "table")
    path = folders.shared_packs / _file_name(source, pack.id)
    was = _content_of(path)
    if was == content:
        return []
    with suppress(disk.Unreadable):
        if not campaign_id and _saves(packs.decode(was)) > _saves(pack):
            return []
    if not was and len(files_in(folders.shared_packs, SHARED_SUFFIX)) >= MAX_RECEIVED:
        raise Refused(f"A pack was refused. This laptop has {MAX_RECEIVED} from tables already.")
    try:
        disk.write_own(path, content)
    except OSError as error:
        raise Refused(f"A pack could not be kept. {disk.cause_of(error)}") from error
    return [f"The GM has {'updated' if was else 'shared'} the pack “{pack.name[:120]}”."]


class FolderPacks:
    """Takes the packs out of one table's folder. It runs on a worker's thread."""

    def __init__(self, folders: Folders, folder: Path) -> None:
        self._folders, self._folder = folders, folder
        self._seen: dict[Path, disk.Stamp] = {}

    def collect(self) -> list[str]:
        """Keep those that are new or have changed. Returns the news for the player."""
        news = []
        for path in files_in(self._folder, SHARED_SUFFIX)[:MAX_RECEIVED]:
            if (stamp := disk.stamp_of(path)) == self._seen.get(path):
                continue
            # One that is half synced ends abruptly, and is read again once it has changed.
            if _is_whole(content := _content_of(path)):
                try:
                    news += keep(self._folders, content)
                except Refused as refusal:
                    news.append(str(refusal))
            if content:
                self._seen[path] = stamp
        return news


def _is_whole(content: bytes) -> bool:
    with suppress(msgspec.DecodeError, RecursionError):
        return bool(msgspec.json.decode(content, type=msgspec.Raw))
    return False


def with_news(notice: str, news: Iterable[str]) -> str:
    """A notice with more after it, so that neither hides the other."""
    if notice and not notice.endswith("."):
        notice += "."
    return " ".join((notice, *news)).strip()[-1_000:]
