"""Reading a character from a `.mmchar` file, or from the PDF that carries it."""

import io
import logging
from pathlib import Path

from mm_desktop.storage import disk
from mm_desktop.storage.disk import MAX_BYTES, Unreadable
from mm_desktop.storage.document import SUFFIX, AnyDocument, decode

MAX_ATTACHED = 200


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
    found: list[bytes] = []
    try:
        for attachment in PdfReader(io.BytesIO(raw)).attachment_list:
            if attachment.name.endswith(SUFFIX):
                found.append(attachment.content)
            if len(found) > MAX_ATTACHED or sum(map(len, found)) > MAX_BYTES:
                raise Unreadable("This PDF carries more than the limit for one file.")
    except Unreadable:
        raise
    except Exception as error:  # pypdf raises all manner of things for a damaged file.
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise Unreadable(f"This PDF is damaged or locked ({detail}).") from None
    if not found:
        raise Unreadable(
            "This PDF carries no character. Only a character’s sheet exported by MM Desktop does."
        )
    return found
