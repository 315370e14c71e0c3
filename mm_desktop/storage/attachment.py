"""Reading a character from a `.mmchar` file, or from the PDF that carries it."""

import io
import logging
from pathlib import Path

from mm_desktop.storage import disk
from mm_desktop.storage.disk import MAX_BYTES, Unreadable
from mm_desktop.storage.document import SUFFIX, AnyDocument, decode

MAX_ATTACHED = 200
CREATOR = "MM Desktop"
"""The program that our PDFs name as their maker."""
_DROPPED = (
    "This PDF was made by MM Desktop, but carries no character. If it shows one, another program "
    "dropped the attachment when it saved the file: open the PDF as it was exported, or the "
    f"{SUFFIX} file. Blank sheets, rules and the GM’s pages never carry one."
)
# Printing to a new PDF also drops the name of its maker.
_NOT_OURS = (
    "This PDF carries no character. A sheet exported by MM Desktop has one as an attachment, "
    "unless another program dropped it when it saved or printed the file."
)


def attachment_name(number: int, count: int) -> str:
    """The name of one of `count` attached characters. Such names sort in their order."""
    return f"character-{number:0{len(str(count))}}{SUFFIX}"


def read_characters(path: Path) -> list[AnyDocument]:
    """The character in a file, or all those that a PDF carries. Raises `Unreadable`."""
    raw = disk.read(path)
    if not disk.is_pdf(path):
        return [decode(raw)]
    return [decode(attached).but(excerpt=True) for attached in _attached(raw)]


def characters_in(path: Path) -> list[AnyDocument]:
    """As `read_characters`, with the file named in a refusal."""
    try:
        return read_characters(path)
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from None


def _attached(raw: bytes) -> list[bytes]:
    """The content of each character file that is attached to a PDF."""
    from pypdf import PdfReader  # Imported here: it takes as long as the rest of a start.

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    found: list[tuple[str, bytes]] = []
    size = 0
    try:
        reader = PdfReader(io.BytesIO(raw))
        for attachment in reader.attachment_list:
            if attachment.name.endswith(SUFFIX):
                found.append((attachment.name, attachment.content))
                size += len(found[-1][1])
            if len(found) > MAX_ATTACHED or size > MAX_BYTES:
                raise Unreadable("This PDF carries more than the limit for one file.")
        if not found:
            about = reader.metadata
            raise Unreadable(_DROPPED if about and about.creator == CREATOR else _NOT_OURS)
    except Unreadable:
        raise
    except Exception as error:  # pypdf raises all manner of things for a damaged file.
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise Unreadable(f"This PDF is damaged or locked ({detail}).") from None
    # Older PDFs have names of unequal length, where 10 would sort before 2.
    found.sort(key=lambda each: (len(each[0]), each[0]))
    return [content for _, content in found]
