"""The epitaph of a character who is out of play."""

from PySide6.QtCore import Qt

from mm_desktop.desktop.files.portrait import Portrait
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, column, fill, row
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.views.chronicle import HERE_ENDS, epitaph
from mm_desktop.views.english import one_line


def epitaph_panel(controller: AnyCharacterController) -> Panel:
    """A dialog's panel with the portrait, name and epitaph, and the way to a successor."""
    document = controller.opened.value
    portrait = Portrait(96)
    portrait.display(document.portrait, document.name)
    lines = [Label(HERE_ENDS, "heading"), Label(one_line(document.name, 80), "title", wrap=True)]
    lines += [Label(line, wrap=True) for line in epitaph(document)]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    contents = column(None, row(None, portrait, None), *lines, margin=18)
    panel = Panel(contents)

    def go_on() -> None:
        panel.window().close()
        controller.successor_requested.emit()

    if controller.has_panel:  # The GM's screen shows epitaphs too, but has no wizard.
        fill(contents, [row(None, Button("Make the next character…", go_on), None, margin=8)])
    fill(contents, [None])
    return panel
