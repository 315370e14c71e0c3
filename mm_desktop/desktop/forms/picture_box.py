"""The widget of a form's picture field."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import ask_files
from mm_desktop.desktop.widgets.drops import accept_files_or_picture, local_files
from mm_desktop.desktop.widgets.layout import column, row
from mm_desktop.desktop.widgets.picture import FILE_FILTER, PictureView, store_for
from mm_desktop.desktop.widgets.text import Label, run_or_explain
from mm_desktop.engine.values import Refused
from mm_desktop.storage.pictures import MAX_SIDE
from mm_desktop.views import forms

_HINT = f"Or drop one here. It is kept at up to {MAX_SIDE:,} pixels a side."


class PictureBox(QWidget):
    """Takes a picture that is chosen, dropped or pasted, stores it, and reports its name."""

    def __init__(self, field: forms.PictureField, edited: Callable[[str], object]) -> None:
        super().__init__()
        self._edited = edited
        self._view = PictureView(width=250, height=110)
        self._choose_button = Button("Choose a picture…", self._choose, "small")
        paste = Button("Paste", self._paste, "small")
        paste.setAccessibleName("Paste a picture")
        self._remove = Button("Remove", self._clear, "small")
        self._remove.setAccessibleName("Remove the picture")
        buttons = row(self._choose_button, paste, self._remove, None, gap=6)
        self.setLayout(column(self._view, buttons, Label(_HINT, "muted", wrap=True), gap=4))
        self.setAccessibleName(field.name)
        self.setFocusProxy(self._choose_button)
        self.setAcceptDrops(True)

    def show_field(self, field: forms.PictureField) -> None:
        self._view.display(field.value)
        self._view.setVisible(bool(field.value))
        self._remove.setVisible(bool(field.value))

    def take(self, data: QMimeData) -> None:
        """Use the picture, or the picture file, that has been pasted or dropped."""
        if paths := local_files(data):
            self._use_file(paths)
        elif data.hasImage():
            target = QBuffer()
            QImage(data.imageData()).save(target, "PNG", 90)  # type: ignore[call-overload]
            self._edited(store_for(self).add(bytes(target.data().data())))
        else:
            raise Refused("There is no picture to paste. Copy one first.")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_files_or_picture(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_files_or_picture(event)
        run_or_explain(self, lambda: self.take(event.mimeData()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            run_or_explain(self, self._paste)
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        ask_files(self, "Choose a picture", FILE_FILTER, self._use_file, many=False)

    def _use_file(self, paths: list[Path]) -> None:
        self._edited(store_for(self).add_file(paths[0]))

    def _paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _clear(self) -> None:
        self._choose_button.setFocus()
        self._edited("")
