"""The table's invitation, as a page to lay among the players."""

from functools import partial

import segno
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath

from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.pdf.pages import PageLayout, Printout, space
from mm_desktop.storage.settings import Paper
from mm_desktop.storage.stored import now
from mm_desktop.views.english import day, one_line

LASTS = (
    "Whoever scans this code comes straight in, whenever the table is open. It stops working when "
    "the GM renews the invitation or removes a device, or the laptop’s address changes, as it may "
    "on another Wi-Fi or another day."
)
_STEPS = (
    "Join the same Wi-Fi as the GM’s laptop.",
    "Point your phone’s camera at the code, and open the link.",
    "Choose your character, or make a new one.",
)
_CODE_SIDE, _QUIET_MODULES, _STEPS_INDENT = 470, 4, 110
_ROOM_FOR_WORDS = 340


def compose_card(paper: Paper, game: str, name: str, link: str, address: str) -> Printout:
    """Lay out the table's name, its link as a QR code, and the ways to join."""
    printout = Printout(paper, f"Join {one_line(name)}")
    page = PageLayout(printout, game, f"Printed {day(now())}")
    page.row((0, [space(24)]))
    page.text("Join the table", TextStyle(20, "muted", heading=True), CENTRE)
    page.text(one_line(name), TextStyle(40 if len(name) < 30 else 20, heading=True), CENTRE)
    page.drawing(min(_CODE_SIDE, page.room - _ROOM_FOR_WORDS), partial(_draw_code, link))
    for number, step in enumerate(_STEPS, 1):
        page.row(
            (_STEPS_INDENT - 28, page.lines(f"{number}.", TextStyle(19, bold=True))),
            (_STEPS_INDENT, page.lines(step, TextStyle(19), page.width - _STEPS_INDENT)),
            after=10,
        )
    page.row((0, [space(14), page.rule("edge", 22)]))
    page.text("No camera? Type this in a browser, and the GM lets you in.", TextStyle(16), CENTRE)
    page.text(f"http://{address}", TextStyle(34, bold=True), CENTRE, 8)
    page.text("In MM Desktop on a laptop, choose Table › Join a table.", TextStyle(16), CENTRE)
    page.row((0, [space(18), page.rule("edge", 16)]))
    page.text(LASTS, TextStyle(12, "muted"), CENTRE)
    return printout


def _draw_code(link: str, painter: ThemedPainter, rect: QRectF) -> None:
    rows = list(segno.make_qr(link, error="m").matrix_iter(border=_QUIET_MODULES))
    side, left = rect.height() / len(rows), rect.center().x() - rect.height() / 2
    path = QPainterPath()  # One shape, so that no seams show between its squares.
    for down, row in enumerate(rows):
        for across, is_dark in enumerate(row):
            if is_dark:
                path.addRect(left + across * side, rect.y() + down * side, side, side)
    painter.qt.fillPath(path, Qt.GlobalColor.black)
