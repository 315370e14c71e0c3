"""Reading XLSX and ODS files within limits, and writing XLSX."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from mm_desktop.storage.disk import Unreadable

MAX_UNPACKED = 32 * 2**20
MAX_CELLS = 500_000
"""Counted from A1 to the last row and column that hold anything, over all sheets."""
MAX_SHEETS = 50
TOO_MANY_CELLS = f"It spreads over more than the limit of {MAX_CELLS:,} cells."
TOO_LARGE = f"It holds more than the limit of {MAX_UNPACKED // 2**20} MiB."
_MAX_PARTS, _MAX_TAGS = 1_000, 1_000_000
_DAMAGED = "It is damaged, or is not an XLSX or ODS workbook."


def read(raw: bytes) -> dict[str, Sequence[Sequence[object]]]:
    """The rows of each visible sheet, from A1, by the sheet's name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_within_limits(raw))
        if len(book.sheet_names) > MAX_SHEETS:
            raise Unreadable(f"It has more than the limit of {MAX_SHEETS} sheets.")
        return {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError):
        raise Unreadable(_DAMAGED) from None
    except (ValueError, LookupError, EOFError, OSError, RuntimeError):  # From a damaged ZIP or XML.
        raise Unreadable(_DAMAGED) from None


def _within_limits(raw: bytes) -> io.BytesIO:
    """A copy of a workbook with only the parts that were measured.

    Calamine sets memory aside for every cell up to the farthest, and ends the process if it cannot.
    """
    copy, contents = io.BytesIO(), []
    with zipfile.ZipFile(io.BytesIO(raw)) as source, zipfile.ZipFile(copy, "w") as target:
        names = {n for n in source.namelist() if n.endswith((".xml", ".rels", "mimetype"))}
        sizes = {name: source.getinfo(name).file_size for name in names}
        if len(sizes) > _MAX_PARTS or sum(sizes.values()) > MAX_UNPACKED:
            raise Unreadable(TOO_LARGE)
        for name, size in sizes.items():
            with source.open(name) as part:
                content = part.read(size)  # No more, even if the stated size is false.
            target.writestr(name, content)
            if content and not name.endswith("mimetype"):
                contents.append(content)
    if sum(content.count(b"<") for content in contents) > _MAX_TAGS:
        raise Unreadable(TOO_MANY_CELLS)
    _measure([ElementTree.fromstring(content) for content in contents])
    copy.seek(0)
    return copy


def _measure(parts: Sequence[Element]) -> None:
    """Refuse sheets that reach too far, or that repeat too much text."""
    shared = [_length(text) for part in parts for text in part.iterfind("{*}si")]
    sheets = [_xlsx_cells(s, shared) for part in parts for s in part.iterfind(".//{*}sheetData")]
    sheets += [_ods_cells(sheet) for part in parts for sheet in part.iterfind(".//{*}table")]
    cells = text = 0
    for sheet in sheets:
        height = width = 0
        for row, column, length in sheet:
            height, width, text = max(height, row), max(width, column), text + length
            if cells + height * width > MAX_CELLS:
                raise Unreadable(TOO_MANY_CELLS)
            if text > MAX_UNPACKED:
                raise Unreadable(TOO_LARGE)
        cells += height * width


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _xlsx_cells(sheet: Element, shared: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The row, the column and the length of each cell that holds something."""
    down = 0
    for row in sheet:
        down, across = int(row.get("r", down + 1)), 0
        for cell in row:
            across += 1
            if place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", "").upper()):
                down, across = int(place[2]), 0
                for letter in place[1][:8]:
                    across = across * 26 + ord(letter) - ord("A") + 1
            if len(cell):
                index = cell.findtext("{*}v") if cell.get("t") == "s" else None
                yield down, across, shared[int(index)] if index else _length(cell)


def _ods_cells(sheet: Element) -> Iterator[tuple[int, int, int]]:
    """As `_xlsx_cells`. One element may stand for many rows, cells or spaces."""
    down = 0
    for row in sheet.iterfind(".//{*}table-row"):
        rows, across = _repeats(row, "number-rows-repeated"), 0
        down += rows
        for cell in row:
            columns = _repeats(cell, "number-columns-repeated")
            across += columns
            if len(cell) or any("value" in key for key in cell.attrib):
                spaces = sum(_repeats(each, "c") for each in cell.iterfind(".//{*}s"))
                length = _length(cell) + spaces + sum(map(len, cell.attrib.values()))
                yield down, across, length * rows * columns


def _repeats(element: Element, name: str) -> int:
    counts = [int(count) for key, count in element.items() if key.endswith(f"}}{name}")]
    return max([1, *counts])


def written(rows: Sequence[Sequence[str | float]]) -> bytes:
    """An XLSX file whose first row is its headings. Text is stored as text, never as a formula."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Entries")
        # The text format keeps a cell from becoming a formula or a date when it is edited.
        text, heading = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(down, across, cell)
                elif cell:
                    sheet.write_string(down, across, cell, text if down else heading)
        sheet.freeze_panes(1, 1)
        sheet.autofit(max_width=360)
    return content.getvalue()
