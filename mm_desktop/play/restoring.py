"""Restoring an archive on this laptop. Nothing newer is overwritten, and nothing is deleted."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import structs

from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import GAMES
from mm_desktop.play.campaign_library import campaigns, open_campaign
from mm_desktop.play.library import ImportRequired
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.pack_library import open_pack, own_packs
from mm_desktop.play.sharing import require_table_folder
from mm_desktop.play.updates import character_standing, name_with, replace_with, update_character
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import campaign, disk, document, drafts, packs, rescue
from mm_desktop.storage.archive import Archive, PortablePreferences, remote_folder
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.campaign import Campaign, Seat
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.drafts import AnyDraft
from mm_desktop.storage.lineage import (
    Standing,
    as_imported,
    checksum_of,
    content_of,
    relocated,
    standing_of,
)
from mm_desktop.storage.settings import Settings
from mm_desktop.storage.stored import StoredFile, compact, encode
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone

S = TypeVar("S", bound=StoredFile)


@dataclass
class _Destination(Generic[S]):
    """Where one kind of file is restored to, and how such files are opened and compared."""

    noun: str
    folder: Path
    suffix: str
    paths: dict[tuple[str, str], Path]
    """The files that are here, by `_key`."""
    open: Callable[[Path, S | None], Any]
    standing: Callable[[S, S], Standing] = standing_of
    update: Callable[[Any, S], None] = replace_with


def _key(file: StoredFile) -> tuple[str, str]:
    """What makes two files versions of one. A campaign gets its game late, so that is left out."""
    return file.id, "" if isinstance(file, Campaign) else file.game


def restore(workspace: Workspace, archive: Archive) -> Iterator[FileResult]:
    """Restore one file at each step, and say what came of it. Doing it twice adds nothing."""
    folders = workspace.folders
    workspace.files.save()
    try:
        for content in archive.pictures.values():
            workspace.pictures.keep(content)
    except Refused as error:
        yield FileResult("Pictures", "Not restored", str(error), Tone.BAD)
    library = _characters(workspace, folders.library, workspace.library.paths())
    for character in archive.characters.values():
        yield _restore(workspace, library, character.but(excerpt=False))
    here = {_key(pack): path for path, pack in own_packs(workspace).items()}
    shelf = _Destination(
        "Content pack", folders.packs, packs.SUFFIX, here, partial(open_pack, workspace)
    )
    for pack in archive.packs.values():
        yield _restore(workspace, shelf, pack)
    for name, each in archive.campaigns.items():
        yield from _restore_remote(workspace, archive, name)
        yield from _restore_campaign(workspace, archive, each, library)
    for draft in archive.drafts.values():
        if draft.name:
            yield _restore_draft(workspace, draft)


def with_preferences(settings: Settings, theirs: PortablePreferences) -> Settings:
    """These settings, with the archive's preference wherever none has been chosen here."""
    ours, defaults = structs.asdict(settings), structs.asdict(PortablePreferences())
    unchosen = {k: v for k, v in structs.asdict(theirs).items() if ours[k] == defaults[k]}
    return structs.replace(settings, **unchosen)


def _characters(
    workspace: Workspace, folder: Path, paths: Iterable[Path]
) -> _Destination[AnyDocument]:
    library, here = workspace.library, {}
    for path in reversed(list(paths)):
        with suppress(disk.Unreadable):
            here[_key(library.read(path))] = path

    def open_character(path: Path, new: AnyDocument | None) -> OpenFile[AnyDocument]:
        return library.open(path, new) if new else library.open_listed(path)

    return _Destination(
        "Character",
        folder,
        document.SUFFIX,
        here,
        open_character,
        character_standing,
        update_character,
    )


def _restore(workspace: Workspace, to: _Destination[S], copy: S) -> FileResult:
    """Restore one file. A failure is reported, and does not stop the others."""
    try:
        if _key(copy) not in to.paths:
            _add(workspace, to, copy)
            return FileResult(copy.name, "Added", to.noun)
        opened = to.open(to.paths[_key(copy)], None)
        to.paths[_key(copy)] = opened.path
        try:
            return _reconcile(workspace, to, opened, copy)
        finally:
            workspace.files.release(opened)
    except (Refused, ImportRequired) as error:
        return FileResult(copy.name, "Not restored", str(error), Tone.BAD)


def _reconcile(
    workspace: Workspace, to: _Destination[S], opened: OpenFile[S], copy: S
) -> FileResult:
    standing = to.standing(copy, opened.value)
    if standing is Standing.LATER:
        to.update(opened, copy)
        return FileResult(copy.name, "Updated", f"{to.noun}. Earlier versions has it as it was.")
    if standing is Standing.EARLIER:
        detail = f"{to.noun}. This laptop’s is newer."
        return FileResult(copy.name, "Left as it is", detail, Tone.QUIET)
    if standing is Standing.DIVERGED:
        # Its id comes from its content, so that a second restore finds it.
        twin_id = f"{checksum_of(copy)}{copy.id[:8]}"
        twin = copy.but(id=twin_id, name=name_with(copy.name, "restored"), versions={})
        if _key(twin) not in to.paths:
            _add(workspace, to, twin)
            detail = f"{to.noun}. Both have changed, so the archive’s is now “{twin.name}”."
            return FileResult(copy.name, "Both kept", detail, Tone.WARNING)
    return FileResult(copy.name, "Here already", to.noun, Tone.QUIET)


def _add(workspace: Workspace, to: _Destination[S], new: S) -> None:
    path = disk.unused(to.folder / new.file_name(to.suffix))
    opened = to.open(path, as_imported(new, workspace.store.laptop))
    opened.save()
    workspace.files.release(opened)
    to.paths[_key(new)] = opened.path
    if opened.file.failure:
        raise Refused(f"{opened.file.failure} The app keeps trying to save it.")


def _restore_campaign(
    workspace: Workspace, archive: Archive, copy: Campaign, library: _Destination[AnyDocument]
) -> Iterator[FileResult]:
    """Restore a campaign, with its party's files as they are named on this laptop."""
    folders, known = workspace.folders, campaigns(workspace)
    ours = next((each for each in known.values() if each.id == copy.id), None)
    present = map(Path, ours.files if ours else ())
    party = _characters(workspace, folders.campaigns / copy.id, present)
    party.noun = f"In the party of {copy.name[:60]}"
    files = []
    for member in copy.files:
        if character := archive.parties.get(member):
            yield _restore(workspace, party, character.but(excerpt=False))
            path = party.paths.get(_key(character))
        else:
            path = library.paths.get(_key(archive.characters[member]))
        if path:
            files.append(str(path))
    seats = {}
    for key, seat in copy.seats.items():
        our_seat = ours.seat(key) if ours else Seat()
        if stand_in := archive.parties.get(seat.stand_in) or archive.characters.get(seat.stand_in):
            present = map(Path, filter(None, [our_seat.stand_in]))
            played = _characters(workspace, party.folder, present)
            played.noun = "Played by the GM for now"
            yield _restore(workspace, played, stand_in.but(excerpt=False))
            seat = seat.but(stand_in=str(played.paths.get(_key(stand_in), "")))
        seats[key] = _for_this_laptop(seat, our_seat)
    folder = ours.folder if ours and ours.folder else _usable_folder(workspace, copy.folder)
    here = {_key(each): path for path, each in known.items()}
    to = _Destination(
        "Campaign", folders.campaigns, campaign.SUFFIX, here, partial(open_campaign, workspace)
    )
    moved = relocated(copy, copy.but(files=tuple(dict.fromkeys(files)), folder=folder, seats=seats))
    result = _restore(workspace, to, moved)
    if copy.folder and not folder and result.tone is Tone.GOOD:
        detail = "Its table’s folder is not on this laptop. Choose it with Party › Watch a folder."
        result = result._replace(detail=detail, tone=Tone.WARNING)
    yield result


def _for_this_laptop(seat: Seat, ours: Seat) -> Seat:
    """Tokens never travel, so a device that another laptop let in is a stranger here."""
    if not seat.device:
        return seat
    if ours.device:
        return seat.but(device=ours.device, is_free=ours.is_free)
    return seat.but(is_free=True)


def _restore_remote(workspace: Workspace, archive: Archive, member: str) -> Iterator[FileResult]:
    """Keep the players' last sheets, so that the board has them before they connect."""
    folder = workspace.folders.remote_sheets(archive.campaigns[member].id)
    for name, sheet in archive.remote.items():
        if not name.startswith(remote_folder(member)):
            continue
        path = folder / f"{sheet.id}{document.SUFFIX}"
        with suppress(disk.Unreadable):
            ours = document.decode(disk.read(path))
            if ours == sheet or not sheet.descends_from(ours):
                continue
        try:
            disk.write_own(path, compact(sheet))
        except OSError as error:
            yield FileResult(sheet.name, "Not restored", disk.cause_of(error), Tone.BAD)


def _usable_folder(workspace: Workspace, folder: str) -> str:
    """The table's folder, if this laptop has one at the same path."""
    if Path(folder).is_absolute():
        with suppress(Refused, OSError, ValueError):
            return str(require_table_folder(workspace.folders, Path(folder)))
    return ""


def _restore_draft(workspace: Workspace, draft: AnyDraft) -> FileResult:
    """Each game has room for one unfinished character, and this laptop's comes first."""
    path, noun = workspace.folders.draft(draft.game), f"Unfinished {GAMES[draft.game]} character"
    begun = disk.stamp_of(path) or rescue.find(workspace.folders, path)
    try:
        if not begun:
            disk.write_own(path, encode(draft))
            return FileResult(draft.name, "Added", noun)
        if content_of(workspace.files.peek(path, drafts.decode)) == content_of(draft):
            return FileResult(draft.name, "Here already", noun, Tone.QUIET)
        Backups(workspace.folders.backups, path).set_aside(encode(draft), "from an archive")
    except (OSError, Refused) as error:
        return FileResult(draft.name, "Not restored", disk.cause_of(error), Tone.BAD)
    detail = f"{noun}. Another is begun here, so this one is among its Earlier versions."
    return FileResult(draft.name, "Both kept", detail, Tone.WARNING)
