"""Reading, choosing and showing a character's portrait."""

import io
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QObject, QRectF, QSize, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QImageReader,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from mm_desktop.desktop.widgets.buttons import Button, is_enter
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_files
from mm_desktop.desktop.widgets.drops import local_files
from mm_desktop.desktop.widgets.layout import fill
from mm_desktop.desktop.widgets.picture import FILE_FILTER
from mm_desktop.desktop.widgets.text import set_help
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.drawing.painter import PORTRAIT_SIDE, ThemedPainter, decoded_portrait
from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk
from mm_desktop.storage.kinds import FileKind, kind_of
from mm_desktop.storage.pictures import MAX_PIXELS

_SIDE_TO_CROP = 2_560


def read_picture(path: Path) -> QImage:
    """A picture file, upright and no larger than cropping needs."""
    try:
        content = disk.read(path)
    except disk.Unreadable as error:
        raise Refused(f"{path.name} cannot be used. {error}") from None
    source = QBuffer()
    source.setData(_webp_as_png(content, path.name) if content[8:12] == b"WEBP" else content)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    _require_few_pixels(size.width(), size.height(), path.name)
    if max(size.width(), size.height()) > _SIDE_TO_CROP:
        reader.setScaledSize(_fitted(size, _SIDE_TO_CROP))
    image = reader.read()
    if image.isNull():
        raise Refused(
            f"{path.name} cannot be read as a picture ({reader.errorString().lower()}). "
            "Save it as PNG or JPEG."
        )
    return image


def _require_few_pixels(width: int, height: int, name: str) -> None:
    if width * height > MAX_PIXELS:
        raise Refused(f"{name} has more than the limit of {MAX_PIXELS // 10**6} megapixels.")


def _webp_as_png(content: bytes, name: str) -> bytes:
    """Qt's own WebP plugin does not load on Linux, so Pillow reads these."""
    from PIL import ImageOps, WebPImagePlugin  # Imported here, since few starts need it.

    png = io.BytesIO()
    try:
        with WebPImagePlugin.WebPImageFile(io.BytesIO(content)) as picture:
            _require_few_pixels(picture.width, picture.height, name)
            picture.thumbnail((_SIDE_TO_CROP, _SIDE_TO_CROP))
            ImageOps.exif_transpose(picture).save(png, "PNG", compress_level=0)
    except (OSError, EOFError, SyntaxError, ValueError):
        raise Refused(f"{name} is a damaged WebP picture. Save it as PNG or JPEG.") from None
    return png.getvalue()


def picture_from(data: QMimeData) -> QImage:
    """The picture, or the picture file, that has been pasted or dropped."""
    for path in local_files(data):
        if kind_of(path) is FileKind.PICTURE:
            return read_picture(path)
    image = QImage(data.imageData()) if data.hasImage() else QImage()
    if image.isNull():
        raise Refused("There is no picture to use. Copy one first, or drop its file on the window.")
    return _shrunk(image, _SIDE_TO_CROP)


def _shrunk(image: QImage, side: int) -> QImage:
    if max(image.width(), image.height()) <= side:
        return image
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(_fitted(image.size(), side), mode=smooth)


def _fitted(size: QSize, side: int) -> QSize:
    fitted = size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    return fitted.expandedTo(QSize(1, 1))


def as_portrait(picture: QImage) -> bytes:
    """A picture as a small JPEG with no metadata."""
    image = _shrunk(picture, PORTRAIT_SIDE)
    # A fresh image leaves behind the photo's comments and where it was taken.
    clean = QImage(image.size(), QImage.Format.Format_RGB32)
    clean.fill(Qt.GlobalColor.white)
    with QPainter(clean) as qt_painter:
        qt_painter.drawImage(clean.rect(), image)
    target = QBuffer()
    clean.save(target, "JPEG", 88)  # type: ignore[call-overload]
    return bytes(target.data().data())


def ask_portrait(parent: QWidget, then: Callable[[bytes], object]) -> None:
    """Ask for a picture file and for the part of it to keep, and pass that portrait to `then`."""

    def chosen(paths: list[Path]) -> None:
        picture = read_picture(paths[0])
        soon(parent, lambda: ask_crop(parent, picture, then))  # Once the file dialog has closed.

    ask_files(parent, "Choose a portrait", FILE_FILTER, chosen, False)


def ask_crop(parent: QWidget, picture: QImage, then: Callable[[bytes], object]) -> None:
    """Ask for the part of a picture to keep, and pass that portrait to `then`."""
    from mm_desktop.desktop.files.crop import CropDialog

    CropDialog(parent, picture, lambda cropped: then(as_portrait(cropped)))


class PicturePaste(QObject):
    """Lets Paste reach the window's menu from a text field, when there is only a picture."""

    def __init__(self, parent: QObject, qt: QApplication) -> None:
        super().__init__(parent)
        qt.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QPlainTextEdit):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A text field claims Paste by accepting this event, so it must not see it.
        claim = event.type() == QEvent.Type.ShortcutOverride
        if claim and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            copied = QGuiApplication.clipboard().mimeData()
            return copied is not None and copied.hasImage() and not copied.hasText()
        return False


class Portrait(Canvas):
    """A round portrait, which a click shows large, or the name's initial if there is none."""

    def __init__(self, side: int) -> None:
        super().__init__(side, side)
        self.setAccessibleName("Portrait")
        self._shown = b"", ""

    def display(self, portrait: bytes, name: str) -> None:
        if (portrait, name) != self._shown:
            self._shown = portrait, name
            policy, cursor = Qt.FocusPolicy, Qt.CursorShape
            self.setFocusPolicy(policy.TabFocus if portrait else policy.NoFocus)
            self.setCursor(cursor.PointingHandCursor if portrait else cursor.ArrowCursor)
            set_help(self, "Click to see it large." if portrait else "")
            self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.portrait(rect, *self._shown)
        if self.hasFocus():
            painter.dot(rect.center().x(), rect.center().y(), rect.width() / 2 - 1, line="text")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._show_large()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Space:
            self._show_large()
        else:
            super().keyPressEvent(event)

    def _show_large(self) -> None:
        portrait, name = self._shown
        if portrait:
            dialog = Dialog(self, name or "Portrait", width=PORTRAIT_SIDE + 36)
            dialog.add((_WholePortrait(portrait), 1))
            fill(dialog.footer, [None, Button("Close", dialog.accept, "primary")])
            dialog.present(PORTRAIT_SIDE + 125)


class _WholePortrait(Canvas):
    """All of a portrait, as large as there is room for."""

    def __init__(self, portrait: bytes) -> None:
        super().__init__()
        self.setAccessibleName("Portrait, large")
        self._image = decoded_portrait(portrait)

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        place = QRectF()
        keep = Qt.AspectRatioMode.KeepAspectRatio
        place.setSize(self._image.size().toSizeF().scaled(rect.size(), keep))
        place.moveCenter(rect.center())
        painter.qt.drawImage(place, self._image)
