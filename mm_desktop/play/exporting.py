"""Gathering all that this laptop has, or one campaign, into an archive."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from mm_desktop.play.copies import require_private
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.pack_library import own_packs
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import archive, campaign, disk, document, drafts, packs, pictures, rescue
from mm_desktop.storage.archive import Archive, PortablePreferences
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.lineage import relocated
from mm_desktop.storage.stored import StoredFile
from mm_desktop.views.english import counted
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone

T = TypeVar("T")


def export_everything(workspace: Workspace, path: Path) -> tuple[Archive, list[FileResult]]:
    """Save the archive. Returns it, with the files that could not be read and are left out."""
    require_private(workspace, path)
    workspace.files.save()
    gathering = _Gathering(workspace)
    gathering.gather()
    archive.write(path, gathering.archive)
    return gathering.archive, gathering.left_out


def export_campaign(opened: OpenCampaign, path: Path) -> tuple[Archive, list[FileResult]]:
    """As `export_everything`, with only one campaign and what it needs on another laptop."""
    workspace = opened.workspace
    require_private(workspace, path)
    opened.require_safe_for_copy(disk.real(path))
    workspace.files.save()
    gathering = _Gathering(workspace)
    gathering.gather_campaign(opened)
    archive.write(path, gathering.archive)
    return gathering.archive, gathering.left_out


class _Gathering:
    """Reads the workspace's files into an `Archive`, unsaved changes included."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, settings = workspace, workspace.settings
        self.archive = Archive(
            PortablePreferences(settings.theme, settings.zoom, settings.real_dice, settings.paper)
        )
        self.left_out: list[FileResult] = []
        self._members: dict[Path, str | None] = {}
        """The member that each file has become, or None if it cannot be read."""

    def gather(self) -> None:
        workspace, folders, found = self.workspace, self.workspace.folders, self.archive
        peek, read = workspace.files.peek, workspace.library.read
        for path in workspace.library.paths():
            self._add(found.characters, "characters/{}.mmchar", path, read)
        for path in self._paths(folders.packs, packs.SUFFIX):
            self._add(found.packs, "packs/{}.mmpack", path, partial(peek, decode=packs.decode))
        for path in self._paths(folders.drafts, drafts.SUFFIX):
            self._add(found.drafts, "drafts/{}.mmdraft", path, partial(peek, decode=drafts.decode))
        campaign_paths = self._paths(folders.campaigns, campaign.SUFFIX)
        if workspace.settings.campaign:  # The one in use may be kept elsewhere.
            campaign_paths.append(Path(workspace.settings.campaign))
        for path in campaign_paths:
            read_campaign = partial(peek, decode=campaign.decode)
            self._add(found.campaigns, "campaigns/{}.mmcampaign", path, read_campaign)
        self._add_what_they_need()

    def gather_campaign(self, opened: OpenCampaign) -> None:
        """Only one campaign, with its party, the packs that it shares and its pictures."""
        workspace, found = self.workspace, self.archive
        found.preferences, found.one_campaign = PortablePreferences(), True
        found.campaigns["campaigns/1.mmcampaign"] = opened.value
        in_library = set(map(disk.real, workspace.library.paths()))
        for path in map(Path, opened.value.files):
            if disk.real(path) in in_library:
                self._add(found.characters, "characters/{}.mmchar", path, workspace.library.read)
        shared = (each for each in own_packs(workspace).values() if each.id in opened.value.packs)
        found.packs = {f"packs/{number}.mmpack": each for number, each in enumerate(shared, 1)}
        self._add_what_they_need()

    def _add_what_they_need(self) -> None:
        """Add the campaigns' parties, and then every picture that is used."""
        found = self.archive
        for name, each in found.campaigns.items():
            files = tuple(filter(None, map(self._party_member, each.files)))
            seats = {
                key: seat.but(stand_in=self._party_member(seat.stand_in))
                for key, seat in each.seats.items()
            }
            found.campaigns[name] = relocated(each, each.but(files=files, seats=seats))
            pattern = archive.remote_folder(name) + "{}.mmchar"
            for path in files_in(self.workspace.folders.remote_sheets(each.id), document.SUFFIX):
                self._add(found.remote, pattern, path, self.workspace.library.read)
        for files_of_a_kind in (found.characters, found.parties, found.campaigns):
            for file in files_of_a_kind.values():
                self._add_pictures(file)

    def _party_member(self, file: str) -> str:
        """The member that a character's file becomes. Empty if there is none to be read."""
        if not file:
            return ""
        read = self.workspace.library.read
        member = self._add(self.archive.parties, "parties/{}.mmchar", Path(file), read)
        return member if member and member.endswith(document.SUFFIX) else ""

    def _add_pictures(self, file: StoredFile) -> None:
        here = self.workspace.pictures.gather(file)
        self.archive.pictures.update(here)
        if missing := len(pictures.used_by(file)) - len(here):
            detail = f"{counted(missing, 'picture')} that this laptop does not have."
            self.left_out.append(FileResult(file.name, "Left out", detail, Tone.WARNING))

    def _paths(self, folder: Path, suffix: str) -> list[Path]:
        unsaved = [path for path in rescue.waiting(self.workspace.folders) if path.suffix == suffix]
        return [*files_in(folder, suffix), *unsaved]

    def _add(
        self, members: dict[str, T], pattern: str, path: Path, read: Callable[[Path], T]
    ) -> str | None:
        """Add a file, unless it has been added already. Returns its member's name."""
        path = disk.real(path)
        if path not in self._members:
            name = pattern.format(len(members) + 1)
            try:
                members[name] = read(path)
                self._members[path] = name
            except disk.Unreadable as error:
                self._members[path] = None
                self.left_out.append(FileResult(path.name, "Left out", str(error), Tone.BAD))
        return self._members[path]
