"""Seven seeds, one for each grade, ripened up to a characteristic's own."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.games.faunae.rules.tables import GRADES, Grade


def grade_ladder(painter: ThemedPainter, rect: QRectF, grade: Grade | None) -> None:
    step, reached = rect.width() / len(GRADES), GRADES.index(grade) if grade else -1
    for at in range(len(GRADES)):
        seed = QRectF(rect.x() + at * step, rect.y(), step - 3, rect.height())
        fill = "accent" if at == reached else "fill" * (at < reached)
        painter.box(seed, fill, "" if fill else "border", rect.height() / 2)
