"""Putting a printout together, and writing it to a PDF or a printer."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QByteArray, QLocale, QMarginsF, QRectF, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from mm_desktop.drawing import fonts
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.engine.values import Refused, Value
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.pdf import actual_text, common
from mm_desktop.pdf.pages import SMALL, Block, PageLayout, Printout, SheetOf
from mm_desktop.storage import disk
from mm_desktop.storage.attachment import CREATOR, MAX_ATTACHED, attachment_name
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.settings import Paper
from mm_desktop.storage.stored import encode, now
from mm_desktop.views.chronicle import for_print
from mm_desktop.views.english import day, listed, one_line

if TYPE_CHECKING:
    from mm_desktop.campaign.presenter import Cue

_LETTER_COUNTRIES = {
    "US",
    "CA",
    "MX",
    "PR",
    "PH",
    "CL",
    "CO",
    "CR",
    "GT",
    "NI",
    "PA",
    "SV",
    "VE",
    "BZ",
}
_MAX_LETTERS_NAMED = 10
_PARTY_ROW, _PARTY_NAMES = 58, 150


class PrintJob(Value, frozen=True):
    """What to print: these characters, with or without notes and chronicles, and any extras."""

    paper: Paper
    documents: Sequence[AnyDocument] = ()
    notes: bool = False
    chronicle: bool = False
    blank: str = ""
    """The game whose blank sheet is wanted."""
    reference: str = ""
    """The game whose rules reference is wanted."""
    printed: datetime | None = None
    """The date at the foot of each sheet, if it is not today's."""
    fillable: bool = False


def start_without_a_screen() -> None:
    """Start Qt and load the fonts, for making a PDF from the command line."""
    if QGuiApplication.instance() is None:
        # Elsewhere the native platform needs no screen, and it alone finds the system's fonts.
        if os.name == "posix" and os.uname().sysname != "Darwin":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        qInstallMessageHandler(lambda *_: None)  # Hide warnings on locales and screens.
        QGuiApplication(["mm-sheet", *fonts.engine_arguments()])
    fonts.load()


def local_paper() -> Paper:
    """The usual paper size where the user lives."""
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "a4"


def page_size(paper: Paper) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId.A4 if paper == "a4" else QPageSize.PageSizeId.Letter)


def compose(job: PrintJob) -> Printout:
    """Lay out the pages of a job, and attach a copy of each character."""
    if len(job.documents) > MAX_ATTACHED:
        raise Refused(f"One PDF may hold {MAX_ATTACHED} characters.")
    titles = [document.name for document in job.documents]
    titles += [f"{GAMES[job.blank]} blank sheet"] if job.blank else []
    titles += [f"{GAMES[job.reference]} rules"] if job.reference else []
    printout = Printout(job.paper, listed(titles))
    printout.fillable = job.fillable
    dated = f"Printed {day(job.printed or now())}"
    for number, whole in enumerate(job.documents, 1):
        document = for_print(whole, job.notes, job.chronicle)
        printout.sheets[len(printout.pages)] = SheetOf(document.game, document.id)
        footer = f"{dated} · {one_line(document.name)}"
        page = PageLayout(printout, document.game, footer)
        game_named(document.game).pdf_parts.sheet(page, document)
        if page.count == 1 and common.has_story(document):
            page.new_page()
        common.profile(page, document)
        common.journal(page, document)
        common.handouts(page, document)
        common.chronicle(page, document)
        if game_named(document.game).presenter.removed(document.so_far()):
            # Its dates and its chart come from the whole chronicle, but none of that text does.
            without_causes = tuple(entry.but(cause="") for entry in whole.chronicle)
            common.memorial(
                page, document if job.chronicle else whole.but(chronicle=without_causes)
            )
        carried = game_named(document.game).pdf_parts.carried(document.character)
        attachment = encode(document.but(character=carried))
        printout.attachments[attachment_name(number, len(job.documents))] = attachment
    if sum(map(len, printout.attachments.values())) > disk.MAX_BYTES:
        raise Refused("That is too much for one PDF. Leave out the chronicles, or some characters.")
    if job.blank:
        printout.sheets[len(printout.pages)] = SheetOf(job.blank)
        game_named(job.blank).pdf_parts.sheet(PageLayout(printout, job.blank, dated), None)
    if job.reference:
        common.reference(printout, job.reference)
    return printout


def compose_party(
    paper: Paper,
    title: str,
    game: str,
    documents: Sequence[AnyDocument],
    cues: Sequence["Cue"] = (),
) -> Printout:
    """Lay out the GM's summary: a row for each character, then cues and room for notes."""
    printout, parts, presenter = (
        Printout(paper, title),
        game_named(game).pdf_parts,
        game_named(game).presenter,
    )
    page = PageLayout(printout, game, one_line(title))
    page.text(title, TextStyle(24 if len(title) < 80 else 12, heading=True))
    page.heading("The party")
    width = page.width - _PARTY_NAMES
    for document in documents:
        character = document.so_far()

        def numbers(
            painter: ThemedPainter, x: float, y: float, character: object = character
        ) -> None:
            parts.party_row(painter, QRectF(x, y, width, _PARTY_ROW - 3), character)

        name = page.lines(document.name, TextStyle(14, bold=True), _PARTY_NAMES - 8)
        name += page.lines(presenter.status(character)[0], SMALL, _PARTY_NAMES - 8)
        state = [
            Block(_PARTY_ROW, numbers),
            *page.lines(parts.party_note(character), TextStyle(11), width),
        ]
        page.row((0, name), (_PARTY_NAMES, state), after=9, ruled=True)
    for at, cue in enumerate(cues):
        if page.room < 70:  # The party comes first, and keeps to one page.
            break
        if not at:
            page.heading("Cues")
        page.cells(
            (2, 3), (cue.title, TextStyle(11, bold=True)), (one_line(cue.text, 150), TextStyle(11))
        )
    if page.room > 90:
        page.heading("Notes")
        page.blank_lines(int(page.room - 32) // 24)
    return printout


def font_warning(printout: Printout) -> str:
    """A sentence that names the letters which no installed font can draw, if there are any."""
    missing = fonts.undrawable(
        line for number in range(len(printout.pages)) for line in printout.written(number)
    )
    if not missing:
        return ""
    # The screen lacks them too, so each comes with its name, which tells what font to look for.
    named = [
        f"{letter} ({unicodedata.name(letter, f'U+{ord(letter):04X}').title()})"
        for letter in missing[:_MAX_LETTERS_NAMED]
    ]
    if len(missing) > len(named):
        named.append(f"{len(missing) - len(named)} more")
    return (
        f"No installed font can draw {listed(named)}, so the pages show boxes there. "
        "Install a font that has them, and make the pages again."
    )


def paint(printout: Printout, device: QPagedPaintDevice, pages: Iterable[int]) -> None:
    """Draw some pages on a printer or a PDF writer."""
    qt_painter = QPainter()
    if not qt_painter.begin(device):
        raise Refused("The printer cannot be started.")
    with qt_painter:  # An exception with a painter still active would crash the process.
        whole = device.pageLayout().fullRectPixels(device.logicalDpiX())
        printable = device.pageLayout().paintRectPixels(device.logicalDpiX())
        scale = min(whole.width() / printout.width, whole.height() / printout.height)
        qt_painter.translate(-printable.x(), -printable.y())
        qt_painter.scale(scale, scale)
        for at, number in enumerate(pages):
            if at:
                device.newPage()
            printout.draw(qt_painter, number)


def render(printout: Printout) -> bytes:
    """The bytes of a printout's PDF."""
    if printout.fillable:
        from mm_desktop.pdf import form  # It imports pypdf, which a plain sheet does not wait for.

        return form.fillable(printout, _render_plain)
    return _render_plain(printout)


def _render_plain(printout: Printout) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(one_line(printout.title))
    writer.setCreator(CREATOR)
    writer.setResolution(96)
    writer.setPageSize(page_size(printout.paper))
    writer.setPageMargins(QMarginsF(0, 0, 0, 0))
    # Readers search a PDF's list of names by halves, and Qt does not sort it.
    for name, content in sorted(printout.attachments.items()):
        writer.addFileAttachment(name, QByteArray(content), "application/json")
    paint(printout, writer, range(len(printout.pages)))
    content = mend_info(bytes(buffer.data().data()))
    return actual_text.added(content, [printout.written(at) for at in range(len(printout.pages))])


def mend_info(content: bytes) -> bytes:
    """Close the Info dictionary, which PySide6 6.8 ends with "2" in place of ">>".

    The length stays the same, so every offset holds. A later PySide6's file is left as it is.
    """
    return content.replace(b"/Trapped /False\n2\nendobj", b"/Trapped /False>>\nendobj", 1)


def save(printout: Printout, path: Path) -> None:
    try:
        if path.is_file() and path.stat().st_size and path.suffix.lower().startswith(".mm"):
            raise Refused(
                f"{path.name} is one of the app’s own files. Choose a name ending in .pdf."
            )
        disk.write(path, render(printout))
    except OSError as error:
        raise Refused(f"{path.name or path} was not written. {disk.cause_of(error)}") from error
