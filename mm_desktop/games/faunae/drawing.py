"""What Faunae draws both on screen and on paper."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.games.faunae.rules.tables import GRADES, Grade


def grade_ladder(painter: ThemedPainter, rect: QRectF, grade: Grade | None) -> None:
    """A row of seven pips, one for each grade, filled up to this one."""
    step, reached = rect.width() / len(GRADES), GRADES.index(grade) if grade else -1
    for at in range(len(GRADES)):
        pip = QRectF(rect.x() + at * step, rect.y(), step - 3, rect.height())
        if at <= reached:
            painter.box(pip, "accent" if at == reached else "fill", radius=rect.height() / 2)
        else:
            painter.box(pip, line="border", radius=rect.height() / 2)
