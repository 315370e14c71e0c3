"""A campaign's characters: those kept on this laptop, and those played on other devices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mm_desktop.engine.values import Refused
from mm_desktop.play.folder_scan import Scan, scan_for_party
from mm_desktop.play.library import ImportRequired
from mm_desktop.play.member import Member
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.post import Roster
from mm_desktop.storage.worker import Lane
from mm_desktop.table.folder import COPY_SUFFIX
from mm_desktop.table.remote_sheets import RemoteSheets
from mm_desktop.views.search import fold


class Party:
    """Finds a campaign's characters, keeps the local ones open, and lists unusable files."""

    def __init__(
        self,
        workspace: Workspace,
        sheets: RemoteSheets,
        on_scanned: Callable[[], None],
        on_played: Callable[[], None],
    ) -> None:
        """`on_scanned` is called when a scan has found something new, for `update` to take in,
        and `on_played` when a character on this laptop has changed.
        """
        self.workspace, self._sheets = workspace, sheets
        self._on_scanned, self._on_played = on_scanned, on_played
        self.lane = Lane(workspace.worker)
        self.members: list[Member] = []
        self.everyone: dict[str, Member] = {}
        """By id. It also has those who are left out, whose orders may still be withdrawn."""
        self.handed_over: list[Member] = []
        """The GM's own files of characters whom a player has taken over."""
        self.problems: list[str] = []
        self.game = self._campaign_id = ""
        self.closed = False
        self._connected: set[str] = set()
        self._held: dict[Path, Member] = {}
        self._seen_sent: set[str] = set()
        self._folder: Path | None = None
        self._scan = Scan(None, {}, "", {})
        self._unreadable: dict[Path, tuple[disk.Stamp, str]] = {}
        """Files that could not be opened: the stamp at which that was tried, and the cause."""

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def start_scan(self, campaign: Campaign) -> None:
        """Start to read whatever has changed in the table's folder."""
        self._folder, self.closed = Path(campaign.folder) if campaign.folder else None, False
        self.lane.when_free(self._start_scan)

    def _start_scan(self) -> None:
        if self._folder or self._unreadable:
            job = partial(scan_for_party, self._folder, self._scan.files, list(self._unreadable))
            self.lane.start(job, self._finish_scan)

    def _finish_scan(self, scan: Scan) -> None:
        previous, self._scan = self._scan, scan
        if scan != previous and not self.closed:
            self._on_scanned()

    def _on_saved(self) -> None:
        """What a character on this laptop has sent may leave once its file has it."""
        saved = (each.opened.saved_value for each in self._held.values() if each.opened)
        sent = {entry.id for sheet in saved if sheet for entry in sheet.outgoing}
        is_new, self._seen_sent = not sent <= self._seen_sent, sent
        if is_new:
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
        self._campaign_id = campaign.id
        folder = Path(campaign.folder) if campaign.folder else None
        scan = self._scan if self._scan.folder == folder else Scan(folder, {}, "", {})
        problems = [scan.problem] if scan.problem else []
        problems += [
            f"{at.name}: {file.problem}" for at, file in scan.files.items() if file.problem
        ]
        in_folder = [member for file in scan.files.values() for member in file.members]
        copies = self._newest(in_folder, problems)
        own = {key: path for key, each in copies.items() if (path := self._own_file(each.path))}
        paths = [Path(file) for file in campaign.files if Path(file).parent != folder]
        stand_ins = {Path(seat.stand_in) for seat in campaign.seats.values() if seat.stand_in}
        held = self._keep_open([*paths, *own.values(), *stand_ins], problems)
        by_id = self._newest([each for each in held if each.first_path not in stand_ins], None)
        self.handed_over = []
        seated = [key for key, seat in campaign.seats.items() if seat.device]
        for key in dict.fromkeys((*copies, *seated)):
            local, copy, has_device = by_id.get(key), copies.get(key), key in seated
            is_ours = local and copy and (key in own or not self._is_claimed(copy, local))
            if is_ours and not has_device:
                continue
            if remote := self._remote(key, copy, has_device, problems):
                by_id[key] = remote
                if local and str(local.first_path) in campaign.files:
                    self.handed_over.append(local)
        by_id |= {each.id: each for each in held if each.first_path in stand_ins}
        self.everyone = by_id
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
        was_connected, self._connected = self._connected, set(self._sheets.live)
        changed = (found, problems, game) != (self.members, self.problems, self.game)
        changed |= was_connected != self._connected  # The owner of a stand-in may have come back.
        self.members, self.problems, self.game = found, problems, game
        return changed

    def _own_file(self, copy: Path) -> Path | None:
        """The file on this laptop that a file in the table's folder is, or is the copy of."""
        if copy.parent == self.workspace.folders.library and copy.suffix != ".pdf":
            return copy
        share = self.workspace.settings.shared_copies.get(copy)
        return Path(share.file) if share else None

    def _is_claimed(self, copy: Member, local: Member) -> bool:
        """Whether a file in the folder says that another laptop plays a character kept here."""
        theirs, ours = copy.document, local.document
        if theirs.owner and theirs.owner.laptop == self.workspace.store.laptop:
            return False
        # A file from before owners were recorded says so by being shared, or played in the folder.
        is_played = copy.path.name.endswith(COPY_SUFFIX) or not ours.descends_from(theirs)
        return is_played and theirs.term >= ours.term

    def _remote(
        self, key: str, copy: Member | None, has_device: bool, problems: list[str]
    ) -> Member | None:
        """A character of another device, by the latest sheet that either transport has brought."""
        sheets, live = self._sheets, self._sheets.live.get(key)
        if copy and not live and not (has_device and _is_behind(copy.document, sheets.saved(key))):
            try:
                sheets.keep(copy.document)
            except Refused:
                problems.append(f"{copy.path.name}: The board has a later version, and keeps it.")
        saved = sheets.saved(key)
        shown = live or saved
        if shown is None:
            return None
        path = copy.path if copy else sheets.path_of(key)
        was, lock = self.everyone.get(key), copy.document.lock if copy else b""
        if was and was.document is shown and was.saved_sheet is saved:
            facts = was.path, was.in_folder, was.has_device, was.connected, was.lock
            if facts == (path, bool(copy), has_device, bool(live), lock):
                return was
        member = Member(path, shown)
        member.saved_sheet, member.in_folder = saved, bool(copy)
        member.has_device, member.connected, member.lock = has_device, bool(live), lock
        return member

    def close(self) -> None:
        """Release the characters that the party holds open."""
        self.closed = True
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
                    opened.listeners.append(self._on_played)
                    opened.after_save.append(self._on_saved)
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
                member.opened.listeners.remove(self._on_played)
                member.opened.after_save.remove(self._on_saved)
                member.opened.post.hear(Roster(self._campaign_id), local=True)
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


def _is_behind(copy: AnyDocument, known: AnyDocument | None) -> bool:
    """Whether the folder has nothing to add to what the network has brought, which is fuller."""
    return known is not None and known.descends_from(copy)


def _is_conflict_copy(member: Member) -> bool:
    """Whether the file is named as sync tools name the losing side of a conflict."""
    return member.path.name.lower().count("conflict") > member.name.lower().count("conflict")
