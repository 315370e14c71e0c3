"""What kind of file the user has opened or dropped, judged by its first bytes and its name."""

import re
from enum import Enum, auto
from pathlib import Path

from mm_desktop.storage.stored import starts_like_json

ARCHIVE_SUFFIX = ".mmlibrary"
SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0", re.DOTALL)


class FileKind(Enum):
    """The kinds of file that opening treats differently."""

    CHARACTER = auto()
    """Also a PDF, and whatever cannot be read: opening it as a character names the cause."""
    CAMPAIGN = auto()
    PACK = auto()
    """Also a spreadsheet, which is imported as one."""
    ARCHIVE = auto()
    PICTURE = auto()
    FOREIGN = auto()


_BY_SUFFIX = {
    ".mmchar": FileKind.CHARACTER,
    ".mmcampaign": FileKind.CAMPAIGN,
    ".mmpack": FileKind.PACK,
    **dict.fromkeys(SPREADSHEET_SUFFIXES, FileKind.PACK),
    ARCHIVE_SUFFIX: FileKind.ARCHIVE,
}


def kind_of(path: Path) -> FileKind:
    if kind := _BY_SUFFIX.get(path.suffix.lower()):
        return kind
    try:
        if not path.is_file():
            return FileKind.CHARACTER
        with path.open("rb") as file:
            head = file.read(1_024)
    except OSError:
        return FileKind.CHARACTER
    if _PICTURE.match(head):
        return FileKind.PICTURE
    if head.startswith(b"%PDF-") or starts_like_json(head):
        return FileKind.CHARACTER
    return FileKind.FOREIGN
