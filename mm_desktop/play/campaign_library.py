"""Listing, opening and starting campaigns, and adding characters' files to one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mm_desktop.campaign.commands import AddToParty, WatchFolder
from mm_desktop.engine.values import Refused
from mm_desktop.play.library import ImportRequired
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.sharing import require_table_folder
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import campaign, disk, document
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.stored import encode
from mm_desktop.views.english import day
from mm_desktop.views.party_choice import Candidate
from mm_desktop.views.search import fold


def open_campaign(workspace: Workspace, path: Path, new: Campaign | None = None) -> OpenCampaign:
    """Open the campaign at `path`, or start it with `new`. The caller must release it."""
    return workspace.files.acquire(
        path, campaign.decode, lambda file: OpenCampaign(file, workspace), new
    )


def new_campaign(workspace: Workspace, name: str) -> OpenCampaign:
    new = Campaign(game="", name=name, id=disk.new_id())
    path = workspace.folders.campaigns / new.file_name(campaign.SUFFIX)
    return open_campaign(workspace, path, new)


def campaigns(workspace: Workspace) -> dict[Path, Campaign]:
    """The readable campaigns on this laptop, the latest changed first."""
    found = {}
    folder = workspace.folders.campaigns
    for path in (*workspace.files.being_made(folder), *files_in(folder, campaign.SUFFIX)):
        with suppress(disk.Unreadable):
            found[path] = workspace.files.peek(path, campaign.decode)
    return found


def other_campaigns(opened: OpenCampaign) -> list[Campaign]:
    return [each for path, each in campaigns(opened.workspace).items() if path != opened.path]


def watch_folder(opened: OpenCampaign, folder: Path | None) -> None:
    """Use a folder for the table, unless the players could then read private files."""
    if folder:
        folder = require_table_folder(opened.workspace.folders, folder)
        if opened.path.is_relative_to(folder):
            raise Refused("This campaign’s file, with your notes, is in that folder.")
    opened.run(WatchFolder(str(folder or "")))


def candidates(opened: OpenCampaign) -> list[Candidate]:
    """The library's characters who play the party's game and are not in it, by name."""
    library, party, found = opened.workspace.library, opened.party, []
    for path in library.paths():
        with suppress(disk.Unreadable):
            sheet = library.read(path)
            if party.game in ("", sheet.game) and not party.member(sheet.id):
                saved = day(sheet.saved) if sheet.saved else "new"
                found.append(Candidate(str(path), sheet.name, sheet.game, saved))
    return sorted(found, key=lambda each: fold(each.name))


def add_files(opened: OpenCampaign, paths: Sequence[Path]) -> list[str]:
    """Add the characters in files and PDFs to the party. Returns any problems, in words."""
    workspace, characters, problems = opened.workspace, {}, []
    for path in map(disk.real, paths):
        try:
            character = workspace.library.open(path)
            found = [(character.value, character.path)]
            workspace.files.release(character)
        except ImportRequired as copies:
            found = [(copy, _keep_copy(opened, copy)) for copy in copies.documents]
        except disk.Unreadable as error:
            problems.append(f"{path.name}: {error}")
            continue
        for added, place in found:
            member = opened.party.member(added.id)
            later = member and member.document.is_newer_than(added, workspace.store.laptop)
            if member and later and member.path != path:
                problems.append(f"{path.name}: The board has a later version of {added.name}.")
            characters[str(place)] = added.id
    opened.run(AddToParty(characters))
    return problems


def add_copy(opened: OpenCampaign, copy: AnyDocument) -> None:
    """Add a character to the party, in a file of the GM's own."""
    opened.run(AddToParty({str(_keep_copy(opened, copy)): copy.id}))


def _keep_copy(opened: OpenCampaign, copy: AnyDocument) -> Path:
    """Save the GM's own copy of an imported character. Each version gets a file of its own."""
    version = sum(copy.versions.values())
    folder = opened.workspace.folders.campaigns / opened.value.id
    path = folder / copy.file_name(f"-{version}{document.SUFFIX}")
    if not disk.stamp_of(path):
        try:
            disk.write_own(path, encode(copy.but(excerpt=False)))
        except OSError as error:
            raise Refused(f"{copy.name} cannot be copied. {disk.cause_of(error)}") from error
    return path
