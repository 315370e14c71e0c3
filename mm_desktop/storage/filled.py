"""Reading what has been typed in a fillable PDF."""

import io
import logging
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mm_desktop.engine.values import Value
from mm_desktop.storage.disk import Unreadable

if TYPE_CHECKING:
    from pypdf import PdfReader
    from pypdf.generic import PdfObject

TICKED = "yes"
"""The value of a tick box that is ticked. One that is not has the empty string."""
GAME_FIELD, ID_FIELD = "game", "id"
"""Hidden fields, which say whose sheet it is even if the attachment has been dropped."""
MAX_FIELDS = 100_000
MAX_LENGTH = 100_000
_MAX_DEPTH = 12
_PREFIX = re.compile(r"sheet[0-9]{1,3}\.")


class FilledSheet(Value, frozen=True):
    """The fields of one sheet in a fillable PDF, as text by name."""

    game: str
    """As found in the file, so it may be no game that we know."""
    id: str
    """The character's id. A blank sheet has none."""
    values: dict[str, str]
    """What each field holds now."""
    printed: dict[str, str]
    """What each field held when the PDF was made."""


class _Entry(NamedTuple):
    name: str
    value: str
    printed: str


def prefix_of(number: int, count: int) -> str:
    """What the names of a sheet's fields begin with, in a PDF that has `count` sheets."""
    return f"sheet{number}." if count > 1 else ""


def filled_sheets(raw: bytes) -> list[FilledSheet]:
    """Each fillable sheet in a PDF. A plain PDF has none. Raises `Unreadable`."""
    from pypdf import PdfReader  # Imported here: it takes as long as the rest of a start.

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        entries = list(_entries(PdfReader(io.BytesIO(raw))))
    except Unreadable:
        raise
    except Exception as error:  # pypdf raises all manner of things for a damaged file.
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise Unreadable(f"This PDF is damaged or locked ({detail}).") from None
    return _sheets(entries)


def _sheets(entries: list[_Entry]) -> list[FilledSheet]:
    by_prefix: dict[str, dict[str, _Entry]] = {}
    for entry in entries:
        prefix = found[0] if (found := _PREFIX.match(entry.name)) else ""
        by_prefix.setdefault(prefix, {})[entry.name.removeprefix(prefix)] = entry
    sheets = []
    for fields in by_prefix.values():
        game, whose = fields.pop(GAME_FIELD, None), fields.pop(ID_FIELD, None)
        if game and whose:
            values = {name: entry.value for name, entry in fields.items()}
            printed = {name: entry.printed for name, entry in fields.items()}
            sheets.append(FilledSheet(game.value, whose.value, values, printed))
    return sheets


def _entries(reader: "PdfReader") -> Iterator[_Entry]:
    for name, field in (reader.get_fields() or {}).items():
        if "/FT" in field:
            yield _Entry(name, _text(field.get("/V")), _text(field.get("/DV")))


def _text(value: "PdfObject | None") -> str:
    return {"/Off": "", "/Yes": TICKED}.get(str(value or ""), str(value or ""))
