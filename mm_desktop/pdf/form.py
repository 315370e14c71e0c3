"""Making a printout into a fillable PDF.

Qt draws the pages with their fields left empty, and then each field's value on a page of its own.
Those pages become the fields' appearances, so a value has our fonts in any script and any reader.
"""

import io
from bisect import bisect
from collections.abc import Callable
from functools import partial

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject
from PySide6.QtGui import QImage, QPainter

from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.pdf.acroform import AcroForm
from mm_desktop.pdf.fields import Field, FieldKind, FormPainter, draw_value
from mm_desktop.pdf.pages import Page, Printout
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.filled import (
    FORM_KEYWORDS,
    GAME_FIELD,
    ID_FIELD,
    PRINTING_FIELD,
    TICKED,
    prefix_of,
)


def fillable(printout: Printout, render: Callable[[Printout], bytes]) -> bytes:
    """The bytes of a PDF with a form. `render` makes those of a plain one."""
    fields = [(at, field) for at, page in enumerate(printout.pages) for field in _fields_on(page)]
    if not fields:
        return render(printout)
    drawn = printout.without_pages()
    drawn.pages = [_page_of(page, partial(_draw_empty, page=page)) for page in printout.pages]
    for at, field in fields:
        shown = field._replace(value=TICKED) if field.kind is FieldKind.TICK else field
        drawn.pages.append(_page_of(printout.pages[at], partial(draw_value, field=shown)))

    reader = PdfReader(io.BytesIO(render(drawn)))
    writer = _first_pages(reader, len(printout.pages))
    form = AcroForm(writer)
    starts = list(printout.sheets)
    first_pages: dict[int, int] = {}
    for (at, field), picture in zip(fields, reader.pages[len(printout.pages) :], strict=True):
        number = bisect(starts, at)
        form.add(at, field._replace(name=prefix_of(number, len(starts)) + field.name), picture)
        first_pages.setdefault(number, at)
    # These come last on the page, because Chromium's Tab key stops even at a hidden field.
    for number, at in first_pages.items():
        sheet, prefix = printout.sheets[starts[number - 1]], prefix_of(number, len(starts))
        form.add_hidden(at, prefix + GAME_FIELD, "Game", sheet.game)
        form.add_hidden(at, prefix + ID_FIELD, "The character’s id", sheet.id)
        form.add_hidden(at, prefix + PRINTING_FIELD, "This printing’s id", new_id())
    form.set_namesakes_apart()
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


def _fields_on(page: Page) -> list[Field]:
    nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nowhere) as qt_painter:
        return _draw_empty(FormPainter(qt_painter, page.theme), page)


def _draw_empty(painter: ThemedPainter, page: Page) -> list[Field]:
    """Draw a page without its fields' values, and return the fields."""
    collector = FormPainter(painter.qt, page.theme, painter)
    for draw, x, y in page.placed:
        draw(collector, x, y)
    return collector.fields


def _page_of(like: Page, draw: Callable[[ThemedPainter], object]) -> Page:
    return like._replace(placed=[(lambda painter, _x, _y: draw(painter), 0, 0)])


def _first_pages(reader: PdfReader, count: int) -> PdfWriter:
    """A copy of a PDF, with its title and attachments, that ends after `count` pages."""
    writer = PdfWriter()
    writer.pdf_header = "%PDF-1.7"
    for page in reader.pages[:count]:
        writer.add_page(page)
    for key, value in reader.root_object.items():
        if key not in writer.root_object:
            writer.root_object[NameObject(key)] = value.clone(writer)
    writer.add_metadata({**(reader.metadata or {}), "/Keywords": FORM_KEYWORDS})
    return writer
