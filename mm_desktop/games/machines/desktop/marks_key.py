"""The dialog that says what each thing on the tracks means."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.layout import fill, grid_layout
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.games.machines.desktop.cells import Level, draw_level
from mm_desktop.games.machines.drawing import point_boxes
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.machines.views import rows

_Drawing = Callable[[ThemedPainter], None]


class _Sample(Canvas):
    """A small picture of the thing that a line explains."""

    def __init__(self, drawing: _Drawing) -> None:
        super().__init__(36, 26)
        self._drawing = drawing

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        self._drawing(painter)


def _pips(painter: ThemedPainter) -> None:
    painter.dot(10, 13, 5.5, "accent", "accent")
    painter.dot(26, 13, 5.5, line="accent")


def _level(level: Level) -> _Drawing:
    return lambda painter: draw_level(painter, QRectF(9, 1, 18, 24), level)


def show_marks_key(parent: QWidget, track: Track) -> None:
    """Explain the marks, taking one track as the example."""
    lines: list[tuple[_Drawing, str]] = [
        (_pips, rows.ABOUT_POINTS_TO_SPEND),
        (lambda painter: point_boxes(painter, QRectF(2, 7, 32, 13), 1, 2), rows.ABOUT_POINTS),
        (_level(Level(reached=True)), rows.ABOUT_SCORE),
        (_level(Level(if_refreshed=True)), rows.ABOUT_REFRESHING),
        *(
            (_level(Level((mark,), is_next=True)), text)
            for mark, text in rows.marks_explained(track)
        ),
    ]
    intro = f"With {track.title()} as the example. On each track, the next threshold is outlined."
    dialog = Dialog(parent, "What the marks mean", intro, 640)
    dialog.setProperty("topic", "thresholds")
    cells = [(_Sample(draw), Label(text, wrap=True).centred_vertically()) for draw, text in lines]
    dialog.add(grid_layout(cells, (0, 1), gap=10), None)
    fill(dialog.footer, [None, Button("Close", dialog.accept, "primary")])
    dialog.present()
