"""Who is at the table: characters kept on this laptop, and those in the watched folder."""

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

_READ = (document.SUFFIX, ".pdf")
_IGNORED = (orders.SUFFIX, "desktop.ini", "thumbs.db")


class Member:
    """One row of the board. With no `opened`, it is played on another laptop."""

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
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.members: list[Member] = []
        self.problems: list[str] = []
        self.game = ""
        self._held: dict[Path, Member] = {}
        self._seen: dict[Path, tuple[disk.Stamp, list[Member], str]] = {}
        self._refused: dict[Path, tuple[disk.Stamp, str]] = {}

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def rescan(self, campaign: Campaign) -> bool:
        """Read whatever has changed, and write nothing. True if the party is different."""
        problems: list[str] = []
        folder = Path(campaign.folder) if campaign.folder else None
        theirs = self._newest(self._watched(folder, problems), problems)
        own_copies = {
            Path(copy): Path(path) for path, copy in self.workspace.settings.shares.items()
        }
        paths = [Path(file) for file in campaign.files]
        paths = [path for path in paths if path.parent != folder]
        for member in theirs.values():
            if (
                member.path.parent == self.workspace.folders.library
                and member.path.suffix != ".pdf"
            ):
                paths.append(member.path)
            elif member.path in own_copies:
                paths.append(own_copies[member.path])
        ours = self._newest(self._hold(paths, problems), None)
        here: list[list[str]] = [[], [self.workspace.store.laptop]]
        for member_id, member in ours.items():
            # A copy that another laptop saved last is played there, whatever is kept here.
            copy = theirs.get(member_id, member)
            writer = list(copy.document.versions)[-1:]
            if member.path in (copy.path, own_copies.get(copy.path)) or writer in here:
                theirs[member_id] = member
        found = [member for member in theirs.values() if member.id not in campaign.left_out]
        found.sort(key=lambda member: (member.name.casefold(), member.id))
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
        self._hold([], [])

    def _watched(self, folder: Path | None, problems: list[str]) -> list[Member]:
        try:
            entries = list(os.scandir(folder)) if folder else []
            names = sorted(entry.name for entry in entries if not entry.is_dir())
        except OSError as error:
            problems.append(f"The watched folder cannot be read. {disk.cause_of(error)}")
            return [member for _, members, _ in self._seen.values() for member in members]
        seen, self._seen = self._seen, {}
        for name in names:
            if folder is None or name.startswith(".") or name.lower().endswith(_IGNORED):
                continue
            path = folder / name
            stamp = disk.stamp_of(path)
            was, members, problem = seen.get(path, (None, [], ""))
            if not name.lower().endswith(_READ):
                problem = "It is not a character."
            elif stamp != was:
                try:
                    members, problem = [Member(path, each) for each in read_characters(path)], ""
                except disk.Unreadable as error:
                    problem = str(error)  # It may be half synced, so its row stays as it was.
            self._seen[path] = stamp, members, problem
            if problem:
                problems.append(f"{name}: {problem}")
        return [member for _, members, _ in self._seen.values() for member in members]

    def _hold(self, paths: list[Path], problems: list[str]) -> list[Member]:
        was, self._held = self._held, {}
        for path in dict.fromkeys(paths):
            member = was.get(path)
            if member and member.opened and member.opened in self.workspace.files:
                self._held[path] = was.pop(path)
                continue
            was.pop(path, None)
            stamp = disk.stamp_of(path)
            if path not in self._refused or self._refused[path][0] != stamp:
                try:
                    self._held[path] = Member(path, self.workspace.library.open(path))
                    self._refused.pop(path, None)
                    continue
                except disk.Unreadable as error:
                    self._refused[path] = stamp, str(error)
                except ImportRequired:
                    self._refused[path] = stamp, "It is now only a copy. Add it again."
            problems.append(f"{path.name}: {self._refused[path][1]}")
        for member in was.values():
            if member.opened:
                self.workspace.files.release(member.opened)
        return list(self._held.values())

    def _newest(self, members: list[Member], problems: list[str] | None) -> dict[str, Member]:
        """One for each character. A sync tool's conflict copy never wins over the real one."""
        best: dict[str, Member] = {}
        for member in members:
            other = best.setdefault(member.id, member)
            if other is member:
                continue
            clash, other_clash = _is_conflict_copy(member), _is_conflict_copy(other)
            newer = member.document.is_newer_than(other.document, self.workspace.store.laptop)
            if other_clash > clash or (other_clash == clash and newer):
                best[member.id], member = member, other
            if problems is not None:
                kind = "a conflict" if _is_conflict_copy(member) else "an older"
                problems.append(f"{member.path.name}: It is {kind} copy, and is not used.")
        return best


def _is_conflict_copy(member: Member) -> bool:
    return member.path.name.lower().count("conflict") > member.name.lower().count("conflict")
