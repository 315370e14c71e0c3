"""Reading what has been typed in a fillable PDF."""

import codecs
import io
import logging
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from mm_desktop.engine.values import Value
from mm_desktop.storage.disk import Unreadable

if TYPE_CHECKING:
    from pypdf import PdfReader
    from pypdf.generic import DictionaryObject, PdfObject

TICKED = "Yes"
"""The value of a tick box that is ticked. One that is not has the empty string."""
GAME_FIELD, ID_FIELD = "game", "id"
"""Hidden fields, which say whose sheet it is even if the attachment has been dropped."""
PRINTING_FIELD = "printing"
"""A hidden field that tells two printings of the same numbers apart."""
FORM_KEYWORDS = "MM Desktop fillable sheet"
"""In a PDF's properties, by which one that has lost its fields is known."""
MAX_FIELDS = 100_000
MAX_LENGTH = 100_000
_MAX_DEPTH = 12
_TOO_MANY = f"This PDF has more than {MAX_FIELDS:,} fields."
_PREFIX = re.compile(r"sheet[0-9]{1,3}\.")


class Flattened(Unreadable):
    """A fillable PDF has lost its fields. It may still carry the character as it was printed."""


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
    printing: str = ""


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
    from pypdf.errors import DependencyError, FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(io.BytesIO(raw))
        entries = list(islice(_entries(reader), MAX_FIELDS + 1))
        was_fillable = reader.metadata and reader.metadata.keywords == FORM_KEYWORDS
    except Unreadable:
        raise
    except (FileNotDecryptedError, DependencyError):  # pypdf cannot decrypt AES by itself.
        raise Unreadable("This PDF is locked. Save a copy that has no password.") from None
    except Exception as error:  # pypdf raises all manner of things for a damaged file.
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise Unreadable(f"This PDF is damaged or locked ({detail}).") from None
    if len(entries) > MAX_FIELDS:
        raise Unreadable(_TOO_MANY)
    sheets = _sheets(entries)
    if was_fillable and not sheets:
        raise Flattened(
            "This PDF was fillable, but has been flattened: its fields are now part of the page, "
            "and cannot be read. Use a copy made with Save, not Print or Flatten, or type the "
            "values into Update from paper."
        )
    return sheets


def _sheets(entries: list[_Entry]) -> list[FilledSheet]:
    by_prefix: dict[str, dict[str, _Entry]] = {}
    for entry in entries:
        prefix = found[0] if (found := _PREFIX.match(entry.name)) else ""
        fields, name = by_prefix.setdefault(prefix, {}), entry.name.removeprefix(prefix)
        first = fields.setdefault(name, entry)
        # Where a field and its widget disagree, the one that has changed was typed in.
        if first.value == first.printed:
            fields[name] = first._replace(value=entry.value)
    sheets = []
    for fields in by_prefix.values():
        game, whose = fields.pop(GAME_FIELD, None), fields.pop(ID_FIELD, None)
        printing = fields.pop(PRINTING_FIELD).value if PRINTING_FIELD in fields else ""
        if game and whose:
            values = {name: entry.value for name, entry in fields.items()}
            printed = {name: entry.printed for name, entry in fields.items()}
            sheets.append(FilledSheet(game.value, whose.value, values, printed, printing))
    return sheets


def _entries(reader: "PdfReader") -> Iterator[_Entry]:
    """Every value in the form's tree, and then on the pages: some programs keep only one."""
    form = _dictionary(reader.root_object.get("/AcroForm"))
    waiting = [[field] for field in reversed(_listed(form, "/Fields"))]
    seen = set()
    while waiting:
        lineage = waiting.pop()
        if id(lineage[0]) in seen or len(lineage) > _MAX_DEPTH:
            continue
        seen.add(id(lineage[0]))
        kids = _listed(lineage[0], "/Kids")
        waiting += [[kid, *lineage] for kid in reversed(kids)]
        if not any("/T" in kid for kid in kids):
            yield _entry(lineage)
    for page in reader.pages:
        for widget in _listed(page, "/Annots"):
            if widget.get("/Subtype") == "/Widget" and id(widget) not in seen:
                lineage = [widget]
                while "/Parent" in lineage[-1] and len(lineage) < _MAX_DEPTH:
                    lineage.append(_dictionary(lineage[-1]["/Parent"]))
                yield _entry(lineage)


def _entry(lineage: list["DictionaryObject"]) -> _Entry:
    """The entry of a field or widget, given with its ancestors, from which it inherits."""
    name = ".".join(_text(each["/T"]) for each in reversed(lineage) if "/T" in each)
    value, printed = (
        next((_text(each[key]) for each in lineage if key in each), "") for key in ("/V", "/DV")
    )
    if max(len(value), len(printed)) > MAX_LENGTH:
        raise Unreadable(f"The field {name[:60]} holds more than {MAX_LENGTH:,} characters.")
    return _Entry(name, value, printed)


def _dictionary(item: "PdfObject | None") -> "DictionaryObject":
    """What an object refers to, or an empty dictionary if it is anything else."""
    from pypdf.generic import DictionaryObject

    found = None if item is None else item.get_object()
    return found if isinstance(found, DictionaryObject) else DictionaryObject()


def _listed(owner: "DictionaryObject", key: str) -> list["DictionaryObject"]:
    items = owner[key] if key in owner else None  # noqa: SIM401 (`get` follows no reference.)
    if not isinstance(items, list):
        return []
    if len(items) > MAX_FIELDS:
        raise Unreadable(_TOO_MANY)
    return [found for item in items if (found := _dictionary(item))]


def _text(value: "PdfObject") -> str:
    """A value as text, however it is stored. Lines end with a line feed."""
    from pypdf.generic import (
        ByteStringObject,
        NameObject,
        StreamObject,
        TextStringObject,
        create_string_object,
    )

    if isinstance(value, NameObject):
        return "" if value in ("/Off", "/") else TICKED
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if not isinstance(value, TextStringObject | ByteStringObject):
        return str(value) if isinstance(value, int | float) else ""
    raw = value.original_bytes
    if raw.startswith(codecs.BOM_UTF8):
        text = raw.decode("utf-8-sig", "replace")
    elif raw.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):
        text = raw.decode("utf-16", "replace")
    else:
        text = str(value) if isinstance(value, TextStringObject) else raw.decode("latin-1")
    return re.sub(r"\r\n?", "\n", text).replace("\0", "")
