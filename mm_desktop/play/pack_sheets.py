"""A content pack from a spreadsheet, and as one."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mm_desktop.engine.values import LIST_LENGTH, Refused, joined
from mm_desktop.games.registry import DEFAULT_GAME, game_named
from mm_desktop.storage import disk, packs, spreadsheets
from mm_desktop.storage.packs import AnyPack, Pack
from mm_desktop.storage.spreadsheets import HEADINGS_WITHIN, Row, Sheet, text_in
from mm_desktop.storage.stored import encode
from mm_desktop.views.english import one_line
from mm_desktop.views.search import fold
from mm_desktop.views.sheet_columns import (
    BadCell,
    EntryColumns,
    Fields,
    SheetColumn,
    identifier,
    long_text,
    name_text,
)

MAX_FAULTS = 20
_LONGEST_HEADING = 80
_SUMS, _SUMMED = ("total", "totals", "subtotal", "grandtotal"), ("price", "weight", "quantity")
_PACK_COLUMNS = (
    SheetColumn("Pack name", "pack.name", name_text),
    SheetColumn("Pack description", "pack.about", long_text),
    SheetColumn("Pack id", "pack.id", identifier),
)


class Imported(NamedTuple):
    """The pack in a spreadsheet, and the columns, sheets and totals that are no part of it."""

    pack: AnyPack
    left_out: list[str]


class BadCells(disk.Unreadable):
    """A spreadsheet's first faults, each as its place and its reason."""

    def __init__(self, faults: Sequence[tuple[str, str]]) -> None:
        super().__init__(" ".join(f"{place}: {reason}" for place, reason in faults))
        self.faults = faults


def read_sheet(path: Path) -> Imported:
    """The pack in a CSV, XLSX or ODS file. One with any fault is refused whole."""
    reader = _Reader(_columns_of(DEFAULT_GAME))
    sheets = spreadsheets.read(disk.read(path), reader.count_headings)
    headed = [reader.read(sheet) for sheet in sheets]
    if not any(headed):
        raise disk.Unreadable(f"No column is headed Name in its first {HEADINGS_WITHIN} rows.")
    if reader.faults:
        raise BadCells(reader.faults[:MAX_FAULTS])
    if not (reader.entries or reader.pack):
        raise disk.Unreadable("It has no entries under its headings.")
    name = reader.pack.get("pack.name") or path.stem.encode(errors="replace").decode()
    pack: AnyPack = Pack(
        game=DEFAULT_GAME,
        name=name,
        id=reader.pack.get("pack.id") or _id_for(name),
        about=reader.pack.get("pack.about", ""),
        entries=joined((), reader.entries),
    )
    return Imported(packs.decode(encode(pack)), list(reader.left_out))


def save(pack: AnyPack, path: Path) -> None:
    """Write a pack as the kind of file that its name ends in."""
    suffix = path.suffix.lower()
    if suffix == packs.SUFFIX:
        content = encode(pack)
    elif suffix in (".xlsx", ".ods", ".csv"):
        content = spreadsheets.written(_rows_of(pack), suffix)
    else:
        raise Refused(f"{path.name} must end in {packs.SUFFIX}, .xlsx, .ods or .csv.")
    try:
        disk.write(path, content)
    except OSError as error:
        raise Refused(f"{path.name} was not saved. {disk.cause_of(error)}") from None


def _columns_of(game: str) -> EntryColumns[Any]:
    columns = game_named(game).pack_columns
    assert columns  # A pack for a game without packs cannot be read.
    return columns


def _rows_of(pack: AnyPack) -> list[Sequence[str | float]]:
    layout = _columns_of(pack.game)
    rows = [layout.fields(entry) for entry in pack.entries] or [{}]
    rows[0] |= {"pack.name": pack.name, "pack.about": pack.about, "pack.id": pack.id}
    columns = [
        column
        for column in (*layout.columns, *_PACK_COLUMNS)
        if column.always or any(column.field in row for row in rows)
    ]
    headings = [column.heading for column in columns]
    return [headings, *([_cell(column, row) for column in columns] for row in rows)]


def _cell(column: SheetColumn, row: Fields) -> str | float:
    value: str | float = row.get(column.field, "")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return column.write(value) if column.write and value else value


def _id_for(name: str) -> str:
    """The same id for the same name, so that a sheet imported again updates its pack."""
    words = "-".join(re.findall(r"[a-z0-9]+", fold(name)))
    if words and name.isascii() and len(words) <= 50:
        return words
    return f"{words[:40]}-{zlib.crc32(fold(name).encode()):08x}".lstrip("-")


def _key(heading: object) -> str:
    """A heading without its case, spacing, punctuation, or a unit such as `(kg)`."""
    if not isinstance(heading, str) or not 0 < len(heading) <= _LONGEST_HEADING:
        return ""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", fold(heading))


def _letters(across: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    before, letter = divmod(across, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + letter)


class _Reader:
    """Gathers the entries of a file's sheets, and their faults."""

    def __init__(self, layout: EntryColumns[Any]) -> None:
        self._layout, self._all = layout, (*layout.columns, *_PACK_COLUMNS)
        self._known = {_key(h): each for each in self._all for h in (each.heading, *each.also)}
        self.entries: list[Any] = []
        self.pack: Fields = {}
        self.faults: list[tuple[str, str]] = []
        self.left_out: dict[str, None] = {}

    def count_headings(self, row: Row) -> int:
        """How many columns a row names. Without Name, it is not the row of headings."""
        fields = {self._known[key].field for key in map(_key, row) if key in self._known}
        return len(fields) if "name" in fields else 0

    def read(self, sheet: Sheet) -> bool:
        """Take in a sheet's rows. Returns whether it has headings."""
        counts = [self.count_headings(row) for row in sheet.rows[:HEADINGS_WITHIN]]
        if not any(counts):
            if sheet.rows:
                self.left_out[f"sheet “{sheet.name}”"] = None
            return False
        top = counts.index(max(counts))
        headings, row_word = sheet.rows[top], f"Sheet “{sheet.name}”, row" if sheet.name else "Row"
        columns = self._columns(headings, f"{row_word} {top + 1}")
        for number, row in enumerate(sheet.rows[top + 1 :], top + 2):
            if len(self.faults) >= MAX_FAULTS:
                break
            if row != headings:  # A long list may repeat them.
                self._read_row(row, f"{row_word} {number}", headings, columns)
            if len(self.entries) > LIST_LENGTH:
                raise disk.Unreadable(f"It has more than the limit of {LIST_LENGTH:,} entries.")
        return True

    def _columns(self, headings: Row, place: str) -> dict[int, SheetColumn]:
        """The known columns by position. Beside Price, a column headed Cost is something else."""
        keys = [_key(heading) for heading in headings]
        found: dict[int, SheetColumn] = {}
        present = set(keys)
        for across, key in enumerate(keys):
            column = self._known.get(key)
            if not column or (key != _key(column.heading) and _key(column.heading) in present):
                continue
            if column in found.values():
                self._fault(place, across, f"another column is {column.heading} too.")
            else:
                found[across] = column
        return found

    def _read_row(
        self, row: Row, place: str, headings: Row, columns: dict[int, SheetColumn]
    ) -> None:
        fields: Fields = {}
        faults_before = len(self.faults)
        for across, cell in enumerate(row):
            if isinstance(cell, str) and not cell.strip():
                continue
            if across >= len(headings):
                reason = "it is past the last heading. Put quotation marks around a cell that "
                self._fault(place, across, f"{reason}holds the separator.")
                return
            if not (column := columns.get(across)):
                heading = one_line(str(headings[across]), 40)
                self.left_out[f"column “{heading or _letters(across)}”"] = None
                continue
            try:
                target = self.pack if column in _PACK_COLUMNS else fields
                target.setdefault(column.field, column.read(text_in(cell)))
            except Refused as refusal:
                self._fault(place, across, str(refusal), column.heading)
        if not fields or len(self.faults) > faults_before:
            return
        if _key(fields.get("name")) in _SUMS and fields.keys() <= {"name", *_SUMMED}:
            self.left_out[f"the totals in {place[0].lower()}{place[1:]}"] = None
            return
        try:
            if "name" not in fields:
                raise BadCell("name", "it is empty, and every entry needs a name.")
            self.entries.append(self._layout.entry({"id": _id_for(fields["name"])} | fields))
        except BadCell as bad:
            column = next(each for each in self._all if each.field == bad.field)
            at = next((at for at, each in columns.items() if each is column), None)
            self._fault(place, at, str(bad), column.heading)

    def _fault(self, place: str, across: int | None, reason: str, heading: str = "") -> None:
        name = heading
        if across is not None:
            name = f"{_letters(across)} ({heading})" if heading else _letters(across)
        self.faults.append((f"{place}, column {name}", reason))
