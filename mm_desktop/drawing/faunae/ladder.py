"""Seven seeds, one for each grade, ripened up to a characteristic's own."""

from PySide6.QtCore import QRectF

from mm_desktop.drawing.ink import Ink
from mm_desktop.rules.faunae.tables import GRADES, Grade


def grade_ladder(ink: Ink, rect: QRectF, grade: Grade | None) -> None:
    step, reached = rect.width() / len(GRADES), GRADES.index(grade) if grade else -1
    for at in range(len(GRADES)):
        seed = QRectF(rect.x() + at * step, rect.y(), step - 3, rect.height())
        fill = "accent" if at == reached else "fill" * (at < reached)
        ink.box(seed, fill, "" if fill else "border", rect.height() / 2)
