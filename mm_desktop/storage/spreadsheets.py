"""Spreadsheet files as rows of cells, however they were saved."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from mm_desktop.engine.values import Refused
from mm_desktop.storage import ods, workbooks
from mm_desktop.storage.disk import Unreadable

HEADINGS_WITHIN = 50
"""How far down a sheet its headings are looked for."""
Row = Sequence[object]

_SEPARATORS = ",;\t|"
_FORMULA = re.compile(r"'*\s*[-=+@]")


class Sheet(NamedTuple):
    """The rows of one sheet, from A1. A CSV file is one sheet, with no name."""

    name: str
    rows: Sequence[Row]


def read(raw: bytes, count_headings: Callable[[Row], int]) -> list[Sheet]:
    """The sheets of a file. A CSV file's separator is the one that reveals the most headings."""
    if raw.startswith(b"PK\3\4"):
        return [Sheet(name, rows) for name, rows in workbooks.read(raw).items()]
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("It is an old XLS workbook, or has a password. Save it as plain XLSX.")
    if len(raw) > workbooks.MAX_UNPACKED:
        raise Unreadable(workbooks.TOO_LARGE)
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        try:
            text = raw.decode("cp1252")  # What Excel on Windows calls plain CSV.
        except UnicodeDecodeError:
            raise Unreadable("Its text cannot be read. Save it as CSV UTF-8, or XLSX.") from None

    def headings_with(separator: str) -> int:
        top = _csv_reader(text[: csv.field_size_limit()], separator, strict=False)
        return max(map(count_headings, islice(top, HEADINGS_WITHIN)), default=0)

    return [Sheet("", _csv_rows(text, max(_SEPARATORS, key=headings_with)))]


def _csv_reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _csv_rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    cells = 0
    try:
        for row in _csv_reader(text, separator, strict=True):
            rows.append(row)
            cells += len(row) or 1
            if cells > workbooks.MAX_CELLS:
                raise Unreadable(workbooks.TOO_MANY_CELLS)
    except csv.Error:
        raise Unreadable(
            f"Row {len(rows) + 1}: a quotation mark is out of place, or a cell is far too long."
        ) from None
    return rows


def text_in(cell: object) -> str:
    """What a cell says, as it would be typed into a form. A date or an error is refused."""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, int | float):
        return f"{Decimal(repr(cell)).normalize():f}"
    if not isinstance(cell, str):
        raise Refused("it holds a date or a formula’s error. Format it as text, and type it again.")
    text = cell.strip()
    if text.startswith("'") and text.endswith("'") and _is_fragile(text):
        return text[1:-1]
    if text.startswith("'") and _FORMULA.match(text):
        text = text[1:]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_fragile(text: str) -> bool:
    """Whether text would be tidied as it is read, or taken for markup by XlsxWriter."""
    core = text.strip("'")
    return core != core.strip() or "\r" in core or core.startswith("<r>")


def _guarded(cell: str | float, in_csv: bool) -> str | float:
    """A cell with the apostrophes that keep it as it is. `text_in` takes them off."""
    if not isinstance(cell, str):
        return cell
    if _is_fragile(cell):
        return f"'{cell}'"
    if _FORMULA.match(cell) and (in_csv or cell.startswith("'")):
        return f"'{cell}"
    return cell


def written(rows: Sequence[Sequence[str | float]], suffix: str) -> bytes:
    """The content of a `.csv`, `.xlsx` or `.ods` file, in which no text is a formula."""
    in_csv = suffix == ".csv"
    guarded = [[_guarded(cell, in_csv) for cell in row] for row in rows]
    if suffix == ".xlsx":
        return workbooks.written(guarded)
    if suffix == ".ods":
        return ods.written(guarded)
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [text_in(cell) if isinstance(cell, float) else cell for cell in row] for row in guarded
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8.
