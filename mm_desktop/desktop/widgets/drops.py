"""Files and pictures that are dragged onto a widget, or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_files_or_picture(event: QDropEvent) -> None:
    """Accept a drag or a drop as a copy, so that its source never deletes the original."""
    if event.mimeData().hasImage() or local_files(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
