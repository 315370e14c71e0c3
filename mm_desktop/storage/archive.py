"""The `.mmlibrary` file: a ZIP of everything on one laptop, or of one campaign and all it needs.

Its members are only ever read into memory. Their names never become paths.
"""

import io
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mm_desktop.engine.values import Count, Name, Refused, Value
from mm_desktop.storage import campaign, disk, document, drafts, packs, pictures
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.drafts import AnyDraft
from mm_desktop.storage.migrations import current_text
from mm_desktop.storage.packs import AnyPack
from mm_desktop.storage.settings import Paper, ThemeName, Zoom
from mm_desktop.storage.stored import FORMAT, StoredFile, encode, parse

MAX_MEMBERS = 10_000
MAX_TOTAL_BYTES = 512 * 2**20
INDEX = "library.json"
_MEMBER = re.compile(
    r"library\.json|(characters|parties)/\d+\.mmchar"
    r"|campaigns/\d+\.mmcampaign|packs/\d+\.mmpack|drafts/\d+\.mmdraft"
    r"|remote/\d+/\d+\.mmchar"
    rf"|pictures/{pictures.NAME_PATTERN}"
)
T = TypeVar("T")


class PortablePreferences(Value, frozen=True):
    """The settings that belong to a person. The others belong to one laptop."""

    theme: ThemeName = "system"
    zoom: Zoom = 100
    real_dice: bool = False
    paper: Paper | None = None


class _Index(Value, frozen=True, kw_only=True):
    """The archive's own list of its members, which shows up any that go missing."""

    format: Count = FORMAT
    preferences: PortablePreferences
    members: tuple[Name, ...]
    one_campaign: bool = False


@dataclass
class Archive:
    """What an archive holds, by member name. A campaign's `files` are member names too."""

    preferences: PortablePreferences
    characters: dict[str, AnyDocument] = field(default_factory=dict)
    parties: dict[str, AnyDocument] = field(default_factory=dict)
    """Characters who are in a campaign's party, but not in the library."""
    campaigns: dict[str, Campaign] = field(default_factory=dict)
    packs: dict[str, AnyPack] = field(default_factory=dict)
    drafts: dict[str, AnyDraft] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Those that its campaigns and characters use, by their names in the store."""
    remote: dict[str, AnyDocument] = field(default_factory=dict)
    """The GM's last copies of the characters who are played on other devices."""
    one_campaign: bool = False
    """Whether it was saved to move its only campaign, which is then opened."""


def remote_folder(campaign_member: str) -> str:
    """How the names begin of the `remote` members that belong to a campaign."""
    return f"remote/{PurePosixPath(campaign_member).stem}/"


def write(path: Path, archive: Archive) -> None:
    """Save an archive in one step. One too large to be opened again is refused."""
    files: dict[str, StoredFile] = {
        **archive.characters,
        **archive.parties,
        **archive.campaigns,
        **archive.packs,
        **archive.drafts,
        **archive.remote,
    }
    images = {f"pictures/{name}": content for name, content in archive.pictures.items()}
    index = _Index(
        preferences=archive.preferences,
        members=(*files, *images),
        one_campaign=archive.one_campaign,
    )
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, value in {INDEX: index, **files}.items():
            zipped.writestr(name, encode(value))
        for name, content in images.items():
            zipped.writestr(name, content, ZIP_STORED)
        _check_members(zipped.infolist())
    try:
        disk.write(path, buffer.getvalue())
    except OSError as error:
        raise Refused(f"{path.name} was not saved. {disk.cause_of(error)}") from error


def read(path: Path) -> Archive:
    """All of an archive, or `Unreadable` if anything at all is wrong with it."""
    try:
        if not path.is_file():
            raise Unreadable("There is no such file.")
        if path.stat().st_size > MAX_TOTAL_BYTES:
            raise Unreadable(f"It is larger than the limit of {MAX_TOTAL_BYTES // 2**20} MiB.")
        with ZipFile(path) as zipped:
            _check_members(zipped.infolist())
            return _contents(zipped)
    except OSError as error:
        raise Unreadable(disk.cause_of(error)) from error
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Unreadable("It is damaged, or was not made by MM Desktop.") from None


def _check_members(members: list[ZipInfo]) -> None:
    """Refuse by names and stated sizes alone, before anything is unpacked."""
    if len(members) > MAX_MEMBERS:
        raise Unreadable(f"It holds more than the limit of {MAX_MEMBERS:,} files.")
    if sum(member.file_size for member in members) > MAX_TOTAL_BYTES:
        raise Unreadable(f"It holds more than the limit of {MAX_TOTAL_BYTES // 2**20} MiB.")
    for member in members:
        name = member.filename[:80]
        if member.file_size > disk.MAX_BYTES:
            raise Unreadable(f"{name} is larger than the limit of {disk.MAX_BYTES // 2**20} MiB.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Unreadable(f"{name} is compressed in a way that the app does not use.")


def _contents(zipped: ZipFile) -> Archive:
    names = zipped.namelist()

    def member(name: str, decode: Callable[[bytes], T]) -> T:
        # Reading no more than the stated size keeps a false one from filling the memory.
        with zipped.open(name) as file:
            content = file.read(zipped.getinfo(name).file_size + 1)
        try:
            return decode(content)
        except Unreadable as error:
            raise Unreadable(f"{name}: {error}") from None

    def folder(start: str, decode: Callable[[bytes], T]) -> dict[str, T]:
        return {name: member(name, decode) for name in names if name.startswith(start)}

    if INDEX not in names:
        raise Unreadable("It was not made by MM Desktop.")
    # The index comes first, so that an archive from a newer release says so.
    index = member(INDEX, lambda raw: parse(current_text(raw, "archive"), _Index))
    for name in names:
        if not _MEMBER.fullmatch(name):
            raise Unreadable(f"It holds a file that does not belong in it: {name[:80]}")
    if sorted(names) != sorted({INDEX, *index.members}):
        raise Unreadable("Its files are not those that it was saved with.")
    archive = Archive(
        index.preferences,
        folder("characters/", document.decode),
        folder("parties/", document.decode),
        folder("campaigns/", campaign.decode),
        folder("packs/", packs.decode),
        folder("drafts/", drafts.decode),
        remote=folder("remote/", document.decode),
        one_campaign=index.one_campaign,
    )
    if archive.one_campaign and len(archive.campaigns) != 1:
        raise Unreadable("It should hold exactly one campaign.")
    for name, content in folder("pictures/", bytes).items():
        if name != f"pictures/{pictures.name_of(content)}" or len(content) > pictures.MAX_BYTES:
            raise Unreadable(f"{name} is damaged.")
        archive.pictures[pictures.name_of(content)] = content
    for name, each in archive.campaigns.items():
        if not all(file in archive.characters or file in archive.parties for file in each.files):
            raise Unreadable(f"{name}: its party names a file outside the archive.")
    return archive
