"""Reading, choosing and showing a character's portrait."""

import io
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QImageReader, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.dialogs import ask_files
from mm_desktop.drawing.painter import PORTRAIT_SIDE, ThemedPainter
from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk
from mm_desktop.storage.kinds import FileKind, kind_of

MAX_PIXELS = 120_000_000
FILE_FILTER = (
    "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp *.PNG *.JPG *.JPEG *.WEBP);;All files (*)"
)


def read_portrait(path: Path) -> bytes:
    """A picture file as a small, upright JPEG with no metadata."""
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
    if max(size.width(), size.height()) > PORTRAIT_SIDE:
        reader.setScaledSize(_fitted(size))
    image = reader.read()
    if image.isNull():
        raise Refused(
            f"{path.name} cannot be read as a picture ({reader.errorString().lower()}). "
            "Save it as PNG or JPEG."
        )
    return _as_jpeg(image)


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
            picture.thumbnail((PORTRAIT_SIDE, PORTRAIT_SIDE))
            ImageOps.exif_transpose(picture).save(png, "PNG")
    except (OSError, EOFError, SyntaxError, ValueError):
        raise Refused(f"{name} is a damaged WebP picture. Save it as PNG or JPEG.") from None
    return png.getvalue()


def portrait_from(data: QMimeData) -> bytes:
    """The picture, or the picture file, that has been pasted or dropped."""
    for url in data.urls():
        if url.isLocalFile() and kind_of(path := Path(url.toLocalFile())) is FileKind.PICTURE:
            return read_portrait(path)
    image = QImage(data.imageData()) if data.hasImage() else QImage()
    if image.isNull():
        raise Refused("There is no picture to use. Copy one first, or drop its file on the window.")
    if max(image.width(), image.height()) > PORTRAIT_SIDE:
        image = image.scaled(_fitted(image.size()), mode=Qt.TransformationMode.SmoothTransformation)
    return _as_jpeg(image)


def _fitted(size: QSize) -> QSize:
    fitted = size.scaled(PORTRAIT_SIDE, PORTRAIT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
    return fitted.expandedTo(QSize(1, 1))


def _as_jpeg(image: QImage) -> bytes:
    # A fresh image leaves behind the photo's comments and where it was taken.
    clean = QImage(image.size(), QImage.Format.Format_RGB32)
    clean.fill(Qt.GlobalColor.white)
    with QPainter(clean) as qt_painter:
        qt_painter.drawImage(clean.rect(), image)
    target = QBuffer()
    clean.save(target, "JPEG", 88)  # type: ignore[call-overload]
    return bytes(target.data().data())


def ask_portrait(parent: QWidget, then: Callable[[bytes], object]) -> None:
    """Ask for a picture file, and pass it to `then` as a portrait."""
    ask_files(parent, "Choose a portrait", FILE_FILTER, lambda p: then(read_portrait(p[0])), False)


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
    """A round portrait, or the name's initial if there is no picture."""

    def __init__(self, side: int) -> None:
        super().__init__(side, side)
        self.setAccessibleName("Portrait")
        self._shown = b"", ""

    def display(self, portrait: bytes, name: str) -> None:
        if (portrait, name) != self._shown:
            self._shown = portrait, name
            self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.portrait(rect, *self._shown)
