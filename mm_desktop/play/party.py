"""A campaign's characters: those kept on this laptop, and those in the table's folder."""

import os
from pathlib import Path
from typing import Any

from mm_desktop.play.library import ImportRequired
from mm_desktop.play.open_character import AnyOpenCharacter, OpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, document, orders
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.views.search import fold

_CHARACTER_FILES = (document.SUFFIX, ".pdf")
_IGNORED = (orders.SUFFIX, "desktop.ini", "thumbs.db")


class Member:
    """A character in the party. `opened` is None if it is played on another laptop."""

    def __init__(self, path: Path, source: AnyOpenCharacter | AnyDocument) -> None:
        self.path = path
        self.opened = source if isinstance(source, OpenCharacter) else None
        self._source = source
        self._so_far = None if isinstance(source, OpenCharacter) else source.so_far()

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


class Party:
    """Finds a campaign's characters, keeps the local ones open, and lists unusable files."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.members: list[Member] = []
        self.problems: list[str] = []
        self.game = ""
        self._held: dict[Path, Member] = {}
        self._folder_files: dict[Path, tuple[disk.Stamp, list[Member], str]] = {}
        self._unreadable: dict[Path, tuple[disk.Stamp, str]] = {}

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def rescan(self, campaign: Campaign) -> bool:
        """Read whatever has changed, and write nothing. True if the party is different."""
        problems: list[str] = []
        folder = Path(campaign.folder) if campaign.folder else None
        by_id = self._newest(self._read_folder(folder, problems), problems)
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
        this_laptop: list[list[str]] = [[], [self.workspace.store.laptop]]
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
        self._keep_open([], [])

    def _read_folder(self, folder: Path | None, problems: list[str]) -> list[Member]:
        """The characters in the table's folder. Only files that have changed are read again."""
        try:
            entries = list(os.scandir(folder)) if folder else []
            names = sorted(entry.name for entry in entries if not entry.is_dir())
        except OSError as error:
            problems.append(f"The watched folder cannot be read. {disk.cause_of(error)}")
            return [member for _, members, _ in self._folder_files.values() for member in members]
        previous, self._folder_files = self._folder_files, {}
        for name in names:
            if folder is None or name.startswith(".") or name.lower().endswith(_IGNORED):
                continue
            path = folder / name
            stamp = disk.stamp_of(path)
            was, members, problem = previous.get(path, (None, [], ""))
            if not name.lower().endswith(_CHARACTER_FILES):
                problem = "It is not a character."
            elif stamp != was:
                try:
                    members, problem = [Member(path, each) for each in read_characters(path)], ""
                except disk.Unreadable as error:
                    problem = str(error)  # It may be half synced, so its row stays as it was.
            self._folder_files[path] = stamp, members, problem
            if problem:
                problems.append(f"{name}: {problem}")
        return [member for _, members, _ in self._folder_files.values() for member in members]

    def _keep_open(self, paths: list[Path], problems: list[str]) -> list[Member]:
        """Hold open the characters at these paths, and release all others."""
        was, self._held = self._held, {}
        for path in dict.fromkeys(paths):
            member = was.get(path)
            if member and member.opened and member.opened in self.workspace.files:
                self._held[path] = was.pop(path)
                continue
            was.pop(path, None)
            stamp = disk.stamp_of(path)
            if path not in self._unreadable or self._unreadable[path][0] != stamp:
                try:
                    self._held[path] = Member(path, self.workspace.library.open(path))
                    self._unreadable.pop(path, None)
                    continue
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


def _is_conflict_copy(member: Member) -> bool:
    """Whether the file is named as sync tools name the losing side of a conflict."""
    return member.path.name.lower().count("conflict") > member.name.lower().count("conflict")
