"""The last word on a character who is out of play."""

from PySide6.QtCore import Qt

from mm_desktop.presentation.chronicle import epitaph
from mm_desktop.presentation.words import one_line
from mm_desktop.storage.document import AnyDocument
from mm_desktop.ui.files.portrait import Portrait
from mm_desktop.ui.kit.layout import Panel, column, row
from mm_desktop.ui.kit.text import Label


def memorial(document: AnyDocument) -> Panel:
    portrait = Portrait(96)
    portrait.tell(document.portrait, document.name)
    lines = [Label("Here ends", "heading"), Label(one_line(document.name, 80), "title", wrap=True)]
    lines += [Label(line, wrap=True) for line in epitaph(document)]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return Panel(column(None, row(None, portrait, None), *lines, None, margin=18))
