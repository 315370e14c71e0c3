"""Drawing the fields of a sheet of paper by their names."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.views.paper import PAPER
from mm_desktop.pdf.fields import lines_field, number_field, text_field, tick_field

_NUMBER, _WRITING = TextStyle(11, bold=True), TextStyle(11)


class Places:
    """The fields of a character's sheet, or with `None`, of a blank one."""

    def __init__(self, character: Character | None) -> None:
        self.fields = PAPER.fields(character)

    def number(
        self,
        painter: ThemedPainter,
        rect: QRectF,
        name: str,
        style: TextStyle = _NUMBER,
        ruled: bool = True,
    ) -> None:
        field = self.fields[name]
        number_field(painter, rect, name, field.label, field.text, style, CENTRE, ruled)

    def line(
        self,
        painter: ThemedPainter,
        rect: QRectF,
        name: str,
        style: TextStyle = _WRITING,
    ) -> None:
        text_field(painter, rect, name, self.fields[name].label, self.fields[name].text, style)

    def lines(self, painter: ThemedPainter, rect: QRectF, name: str, style: TextStyle) -> None:
        lines_field(painter, rect, name, self.fields[name].label, self.fields[name].text, style)

    def tick(self, painter: ThemedPainter, rect: QRectF, name: str, caption: str) -> None:
        """A tick box at the left of `rect`, and its caption."""
        box, field = QRectF(rect.x(), rect.center().y() - 6.5, 13, 13), self.fields[name]
        tick_field(painter, box, name, field.label, bool(field.text))
        painter.text(rect.adjusted(16, 0, 0, 0), caption, TextStyle(10))
