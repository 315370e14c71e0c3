"""A campaign's characters: those kept on this laptop, and those in the table's folder."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mm_desktop.play.library import ImportRequired
from mm_desktop.play.open_character import AnyOpenCharacter, OpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, document, orders
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.worker import Lane
from mm_desktop.views.search import fold

_CHARACTER_FILES = (document.SUFFIX, ".pdf")
_IGNORED = (orders.SUFFIX, "desktop.ini", "thumbs.db")


class Member:
    """A character in the party. `opened` is None if it is played on another laptop."""

    def __init__(self, path: Path, source: AnyOpenCharacter | AnyDocument) -> None:
        self.first_path = path
        """Where the file was when the member was found. An open file can move."""
        self.opened = source if isinstance(source, OpenCharacter) else None
        self._source = source
        self._so_far = None if isinstance(source, OpenCharacter) else source.so_far()

    @property
    def path(self) -> Path:
        return self.opened.path if self.opened else self.first_path

    @property
    def document(self) -> AnyDocument:
        return self._source.value if isinstance(self._source, OpenCharacter) else self._source

    @property
    def character(self) -> Any:
        return self.opened.character if self.opened else self._so_far

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def name(self) -> str:
        return self.document.name


class FolderFile(NamedTuple):
    """What was last read from one file in the table's folder."""

    stamp: disk.Stamp
    members: list[Member]
    problem: str


class Scan(NamedTuple):
    """What one look at the disk found."""

    folder: Path | None
    files: dict[Path, FolderFile]
    problem: str
    """Why the folder cannot be listed."""
    stamps: dict[Path, disk.Stamp]
    """Of the campaign's own files that could not be opened. None for one that cannot be read."""


class Party:
    """Finds a campaign's characters, keeps the local ones open, and lists unusable files."""

    def __init__(self, workspace: Workspace, on_scanned: Callable[[], None]) -> None:
        """`on_scanned` is called when a scan has found something new, for `update` to take in."""
        self.workspace, self._on_scanned = workspace, on_scanned
        self.lane = Lane(workspace.worker)
        self.members: list[Member] = []
        self.problems: list[str] = []
        self.game = ""
        self._held: dict[Path, Member] = {}
        self._folder: Path | None = None
        self._scan = Scan(None, {}, "", {})
        self._closed = False
        self._unreadable: dict[Path, tuple[disk.Stamp, str]] = {}
        """Files that could not be opened: the stamp at which that was tried, and the cause."""

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def start_scan(self, campaign: Campaign) -> None:
        """Start to read whatever has changed in the table's folder."""
        self._folder, self._closed = Path(campaign.folder) if campaign.folder else None, False
        self.lane.when_free(self._start_scan)

    def _start_scan(self) -> None:
        if self._folder or self._unreadable:
            job = partial(_scan, self._folder, self._scan.files, list(self._unreadable))
            self.lane.start(job, self._finish_scan)

    def _finish_scan(self, scan: Scan) -> None:
        previous, self._scan = self._scan, scan
        if scan != previous and not self._closed:
            self._on_scanned()

    def moved_files(self) -> dict[str, str]:
        """The new path of each local member's file that has been moved, by its old path."""
        return {
            str(path): str(member.path)
            for path, member in self._held.items()
            if member.path != member.first_path
        }

    def update(self, campaign: Campaign) -> bool:
        """Work out the party from the campaign and the last scan. True if it is different."""
        folder = Path(campaign.folder) if campaign.folder else None
        scan = self._scan if self._scan.folder == folder else Scan(folder, {}, "", {})
        problems = [scan.problem] if scan.problem else []
        problems += [
            f"{at.name}: {file.problem}" for at, file in scan.files.items() if file.problem
        ]
        in_folder = [member for file in scan.files.values() for member in file.members]
        by_id = self._newest(in_folder, problems)
        own_copies = {
            Path(copy): Path(path) for path, copy in self.workspace.settings.shares.items()
        }
        paths = [Path(file) for file in campaign.files]
        paths = [path for path in paths if path.parent != folder]
        for member in by_id.values():
            if (
                member.path.parent == self.workspace.folders.library
                and member.path.suffix != ".pdf"
            ):
                paths.append(member.path)
            elif member.path in own_copies:
                paths.append(own_copies[member.path])
        local = self._newest(self._keep_open(paths, problems), None)
        this_laptop: list[list[str]] = [
            [],
            [self.workspace.store.laptop],
            [self.workspace.settings.laptop],
        ]
        for member_id, member in local.items():
            # A copy that another laptop saved last is played there, whatever this one keeps.
            copy = by_id.get(member_id, member)
            writer = list(copy.document.versions)[-1:]
            if member.path in (copy.path, own_copies.get(copy.path)) or writer in this_laptop:
                by_id[member_id] = member
        found = [member for member in by_id.values() if member.id not in campaign.left_out]
        found.sort(key=lambda member: (fold(member.name), member.id))
        games = [member.document.game for member in found]
        game = campaign.game or max(games, key=games.count, default="")
        problems += [
            f"{member.path.name}: this character is from another game."
            for member in found
            if member.document.game != game
        ]
        found = [member for member in found if member.document.game == game]
        changed = (found, problems, game) != (self.members, self.problems, self.game)
        self.members, self.problems, self.game = found, problems, game
        return changed

    def close(self) -> None:
        """Release the characters that the party holds open."""
        self._closed = True
        self._keep_open([], [])

    def _keep_open(self, paths: list[Path], problems: list[str]) -> list[Member]:
        """Hold open the characters at these paths, and release all others."""
        was, self._held = self._held, {}
        self._unreadable = {path: why for path, why in self._unreadable.items() if path in paths}
        for path in dict.fromkeys(paths):
            member = was.get(path)
            if member and member.opened and member.opened in self.workspace.files:
                self._held[path] = was.pop(path)
                continue
            was.pop(path, None)
            stamp = self._scan.stamps.get(path)
            if path not in self._unreadable or stamp not in (None, self._unreadable[path][0]):
                try:
                    opened = self.workspace.library.open(path)
                    self._held[path] = Member(opened.path, opened)
                    self._unreadable.pop(path, None)
                    continue
                except disk.ReadFailed as error:
                    self._unreadable[path] = None, str(error)
                except disk.Unreadable as error:
                    self._unreadable[path] = stamp, str(error)
                except ImportRequired:
                    self._unreadable[path] = stamp, "It is now only a copy. Add it again."
            problems.append(f"{path.name}: {self._unreadable[path][1]}")
        for member in was.values():
            if member.opened:
                self.workspace.files.release(member.opened)
        return list(self._held.values())

    def _newest(self, members: list[Member], problems: list[str] | None) -> dict[str, Member]:
        """The newest member for each character id. A sync tool's conflict copy never wins."""
        best: dict[str, Member] = {}
        for member in members:
            other = best.setdefault(member.id, member)
            if other is member:
                continue
            clash, other_clash = _is_conflict_copy(member), _is_conflict_copy(other)
            newer = member.document.is_newer_than(other.document, self.workspace.store.laptop)
            if (other_clash and not clash) or (other_clash == clash and newer):
                best[member.id], member = member, other
            if problems is not None:
                if _is_conflict_copy(member):
                    problems.append(f"{member.path.name}: It is a conflict copy, and is not used.")
                else:
                    problems.append(f"{member.path.name}: It is an older copy, and is not used.")
        return best


def _scan(
    folder: Path | None, previous: Mapping[Path, FolderFile], unopened: Sequence[Path]
) -> Scan:
    """All the disk work of looking for the party's files. It runs on another thread."""
    stamps = {path: _stamp_if_readable(path) for path in unopened}
    if folder is None:
        return Scan(None, {}, "", stamps)
    try:
        names = sorted(entry.name for entry in list(os.scandir(folder)) if not entry.is_dir())
    except OSError as error:
        kept = {path: file for path, file in previous.items() if path.parent == folder}
        problem = f"The watched folder cannot be read. {disk.cause_of(error)}"
        return Scan(folder, kept, problem, stamps)
    paths = [
        folder / name
        for name in names
        if not name.startswith(".") and not name.lower().endswith(_IGNORED)
    ]
    files = {path: _read(path, previous.get(path, FolderFile(None, [], ""))) for path in paths}
    return Scan(folder, files, "", stamps)


def _read(path: Path, previous: FolderFile) -> FolderFile:
    """Read a file again if it has changed. If that fails, its members stay as they were."""
    if not path.name.lower().endswith(_CHARACTER_FILES):
        return FolderFile(None, [], "It is not a character.")
    stamp = disk.stamp_of(path)
    if stamp and stamp == previous.stamp:
        return previous
    try:
        return FolderFile(stamp, [Member(path, each) for each in read_characters(path)], "")
    except disk.ReadFailed as error:
        return FolderFile(None, previous.members, str(error))  # With no stamp, it is read again.
    except disk.Unreadable as error:
        return FolderFile(stamp, previous.members, str(error))  # It may be half synced.


def _stamp_if_readable(path: Path) -> disk.Stamp:
    stamp = disk.stamp_of(path)
    with suppress(OSError):
        if path.is_file():
            path.open("rb").close()
            return stamp
    return None


def _is_conflict_copy(member: Member) -> bool:
    """Whether the file is named as sync tools name the losing side of a conflict."""
    return member.path.name.lower().count("conflict") > member.name.lower().count("conflict")
