"""Dialogs for messages and files. All open without blocking, and fit a small screen."""

from collections.abc import Callable
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSize, QStandardPaths, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from mm_desktop.desktop.widgets.buttons import Button, is_enter
from mm_desktop.desktop.widgets.layout import (
    LayoutItem,
    ScrollArea,
    chain_focus,
    column,
    fill,
    row,
)
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain
from mm_desktop.desktop.widgets.theme import APPEARANCE, clear_style_caches, px
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.engine.values import Refused
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_WINDOW_FRAME = QSize(20, 60)


class Dialog(QDialog):
    """The base of every dialog: a title, a scrolling `body`, and a `footer` for buttons."""

    def __init__(self, parent: QWidget, title: str, intro: str = "", width: int = 480) -> None:
        super().__init__(parent.window())
        clear_style_caches(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading, self.intro = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.problem = Label(wrap=True)
        self.body, self.footer = column(gap=10), row()
        self.on_enter: Callback | None = None
        self._width, self._scroll = width, ScrollArea(self.body)
        head = column(self.heading, self.intro, gap=2)
        self.setLayout(
            column(head, (self._scroll, 1), self.problem, self.footer, gap=12, margin=18)
        )
        self.retitle(title)
        self.intro.display(intro)
        self.problem.hide()

    def retitle(self, title: str) -> None:
        self.heading.setText(one_line(title, 120))
        self.setWindowTitle(window_title(title))

    def add(self, *items: LayoutItem) -> None:
        fill(self.body, items)

    def show_message(self, text: str) -> None:
        """Show a problem above the buttons."""
        self.problem.display(text, Tone.WARNING)
        self.grow()

    def scroll_to(self, widget: QWidget) -> bool:
        """Bring a part of the body into view. Returns whether any of it was out of view."""
        if widget.visibleRegion().boundingRect().height() >= widget.height():
            return False
        self._scroll.ensureWidgetVisible(widget, 0, px(120))
        return True

    def grow(self) -> None:
        """Enlarge the dialog to fit new contents. It does not shrink, so buttons stay in place."""
        soon(self, lambda: self.fit(round(self.height() / APPEARANCE.zoom)))

    def fit(self, height: int = 0) -> None:
        """Resize to the contents, or to `height` if that is more, within the screen."""
        self.ensurePolished()
        for _ in range(2):  # Nested layouts report their size upwards by posted events.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        available = self.screen().availableGeometry().size() - _WINDOW_FRAME
        content, frame = self._scroll.widget(), self.layout()
        assert content and frame
        width = min(
            max(px(self._width), content.minimumSizeHint().width() + px(48)), available.width()
        )
        inner = width - px(36)
        wanted = content.sizeHint().height()
        if content.hasHeightForWidth():
            wanted = content.heightForWidth(inner)
        whole = (
            frame.heightForWidth(width) if frame.hasHeightForWidth() else frame.sizeHint().height()
        )
        around = whole - self._scroll.sizeHint().height()
        self.resize(width, min(max(px(height), wanted + around + px(4)), available.height()))
        if self.isVisible():
            bounds, frame_now = self.screen().availableGeometry(), self.frameGeometry()
            over = frame_now.bottomRight() - bounds.bottomRight()
            self.move(self.pos() - QPoint(max(0, over.x()), max(0, over.y())))

    def present(self, height: int = 0) -> None:
        """Size the dialog, set its tab order and open it."""
        self.fit(height)
        chain_focus(self)
        self.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.on_enter and is_enter(event):
            run_or_explain(self, self.on_enter)
        elif event.key() == Qt.Key.Key_F1:
            # A dialog blocks its window's shortcuts.
            ancestor: QWidget = self
            while parent := ancestor.parentWidget():
                ancestor = parent
            if hasattr(ancestor, "open_reference") and self.isModal():
                ancestor.open_reference(self)
        else:
            super().keyPressEvent(event)


def window_title(text: str) -> str:
    """Any text, made safe for a window's title."""
    # Qt takes "[*]" for the place of its modified mark, unless it is doubled.
    return one_line(text, 120).replace("[*]", "[*][*]")


def inform(
    parent: QWidget, title: str, text: str, *items: MenuItem, close: str = "Close"
) -> Dialog:
    """Show a message in a dialog, with a button for each of `items`. The first is primary."""
    dialog = Dialog(parent, title, width=560)
    message = Label(text, wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.add(message, None)

    def closing(run: Callback | None) -> Callback:
        def run_and_close() -> None:
            if run and run_or_explain(dialog, run):
                dialog.accept()

        return run_and_close

    buttons = [
        Button(item.label, closing(item.run), "primary" if at == 0 else "")
        for at, item in enumerate(items)
    ]
    close_button = Button(close, dialog.reject, "" if items else "primary")
    fill(dialog.footer, [None, close_button, *reversed(buttons)])
    (*buttons, close_button)[0].setFocus()
    dialog.present()
    return dialog


def _file_dialog(
    parent: QWidget, title: str, file_filter: str, then: Callable[[list[Path]], object]
) -> "QtWidgets.QFileDialog":
    """A file dialog that passes the chosen paths to `then`."""
    window = parent.window()
    # Qt starts in the folder last used, and failing that in the program's own.
    dialog = QtWidgets.QFileDialog(window, title, filter=file_filter)
    if Path(dialog.directory().path()) == Path.cwd():
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        dialog.setDirectory(documents if Path(documents).is_dir() else str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(
        lambda names: run_or_explain(window, lambda: then([*map(Path, names)]))
    )
    return dialog


def ask_files(
    parent: QWidget,
    title: str,
    file_filter: str,
    then: Callable[[list[Path]], object],
    many: bool = True,
    folder: Path | None = None,
) -> None:
    """Ask for existing files, and pass them to `then`."""
    dialog = _file_dialog(parent, title, file_filter, then)
    if folder:
        dialog.setDirectory(str(folder))
    mode = dialog.FileMode
    dialog.setFileMode(mode.ExistingFiles if many else mode.ExistingFile)
    dialog.open()


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, "", lambda paths: then(paths[0]))
    dialog.setFileMode(dialog.FileMode.Directory)
    dialog.setOption(dialog.Option.ShowDirsOnly)
    dialog.open()


def ask_where(parent: QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    """Ask where to save a file, suggesting `name`, whose suffix is always kept."""
    suffix = Path(name).suffix

    def chosen(paths: list[Path]) -> None:
        # To Qt, "Chapter 3.5" has a suffix already.
        if (path := paths[0]).suffix.lower() != suffix:
            path = path.with_name(path.name + suffix)
            if path.exists():
                raise Refused(
                    f"{path.name} is there already. To replace it, choose it from the list."
                )
        then(path)

    dialog = _file_dialog(parent, title, f"*{suffix}", chosen)
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()
