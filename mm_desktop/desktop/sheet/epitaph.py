"""The epitaph of a character who is out of play."""

from PySide6.QtCore import Qt

from mm_desktop.desktop.files.portrait import Portrait
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.storage.document import AnyDocument
from mm_desktop.views.chronicle import epitaph
from mm_desktop.views.english import one_line


def epitaph_panel(document: AnyDocument) -> Panel:
    """A panel with the character's portrait, name and epitaph."""
    portrait = Portrait(96)
    portrait.display(document.portrait, document.name)
    lines = [Label("Here ends", "heading"), Label(one_line(document.name, 80), "title", wrap=True)]
    lines += [Label(line, wrap=True) for line in epitaph(document)]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return Panel(column(None, row(None, portrait, None), *lines, None, margin=18))
