"""Dialogs and forms. All open without blocking, and fit a small screen."""

from collections.abc import Callable
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSize, Qt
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
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, Label, run_or_explain
from mm_desktop.desktop.widgets.theme import APPEARANCE, px
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.engine.values import Refused
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

_FRAME = QSize(20, 60)


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, intro: str = "", width: int = 480) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading, self.intro = ElidedLabel(role="title"), Label(role="muted", wrap=True)
        self.problem = Label(wrap=True)
        self.body, self.foot = column(gap=10), row()
        self.on_enter: Callback | None = None
        self._width, self._scroll = width, ScrollArea(self.body)
        head = column(self.heading, self.intro, gap=2)
        self.setLayout(column(head, (self._scroll, 1), self.problem, self.foot, gap=12, margin=18))
        self.retitle(title)
        self.intro.display(intro)
        self.problem.hide()

    def retitle(self, title: str) -> None:
        self.heading.setText(title)
        self.setWindowTitle(window_title(title))

    def add(self, *items: LayoutItem) -> None:
        fill(self.body, items)

    def show_message(self, text: str) -> None:
        self.problem.display(text, Tone.WARNING)
        self.grow()

    def grow(self) -> None:
        """Make room for what has been added, once it is laid out. It never shrinks under a hand."""
        soon(self, lambda: self.fit(round(self.height() / APPEARANCE.zoom)))

    def fit(self, height: int = 0) -> None:
        """Be as tall as the contents ask, as far as the screen allows."""
        self.ensurePolished()
        for _ in range(2):  # Nested layouts report their size upwards by posted events.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        room = self.screen().availableGeometry().size() - _FRAME
        content, frame = self._scroll.widget(), self.layout()
        assert frame
        width = min(max(px(self._width), content.minimumSizeHint().width() + px(48)), room.width())
        inner = width - px(36)
        wanted = content.sizeHint().height()
        if content.hasHeightForWidth():
            wanted = content.heightForWidth(inner)
        whole = (
            frame.heightForWidth(width) if frame.hasHeightForWidth() else frame.sizeHint().height()
        )
        around = whole - self._scroll.sizeHint().height()
        self.resize(width, min(max(px(height), wanted + around + px(4)), room.height()))
        if self.isVisible():
            bounds, frame_now = self.screen().availableGeometry(), self.frameGeometry()
            over = frame_now.bottomRight() - bounds.bottomRight()
            self.move(self.pos() - QPoint(max(0, over.x()), max(0, over.y())))

    def present(self, height: int = 0) -> None:
        self.fit(height)
        chain_focus(self)
        self.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.on_enter and is_enter(event):
            run_or_explain(self, self.on_enter)
        elif event.key() == Qt.Key.Key_F1:
            # A dialog blocks its window's shortcuts.
            holder: QWidget = self
            while holder.parentWidget():
                holder = holder.parentWidget()
            if hasattr(holder, "open_reference") and self.isModal():
                holder.open_reference(self)
        else:
            super().keyPressEvent(event)


def window_title(text: str) -> str:
    # Qt takes "[*]" for the place of its modified mark, unless it is doubled.
    return one_line(text, 120).replace("[*]", "[*][*]")


def inform(parent: QWidget, title: str, text: str, *acts: MenuItem, close: str = "Close") -> Dialog:
    """A message that stays until it is read. The first of any `acts` is the one to prefer."""
    dialog = Dialog(parent, title, width=560)
    message = Label(text, wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.add(message, None)

    def closing(run: Callback | None) -> Callback:
        def run_and_close() -> None:
            if run and run_or_explain(dialog, run):
                dialog.accept()

        return run_and_close

    offered = [
        Button(act.label, closing(act.run), "primary" * (not at)) for at, act in enumerate(acts)
    ]
    leave = Button(close, dialog.reject, "primary" * (not acts))
    fill(dialog.foot, [None, leave, *reversed(offered)])
    (*offered, leave)[0].setFocus()
    dialog.present()
    return dialog


def _file_dialog(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]
) -> "QtWidgets.QFileDialog":
    window = parent.window()
    # Qt starts in the folder last used, and failing that in the program's own.
    dialog = QtWidgets.QFileDialog(window, title, filter=kinds)
    if Path(dialog.directory().path()) == Path.cwd():
        dialog.setDirectory(str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(
        lambda names: run_or_explain(window, lambda: then([*map(Path, names)]))
    )
    return dialog


def ask_files(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[list[Path]], object],
    many: bool = True,
    folder: Path | None = None,
) -> None:
    dialog = _file_dialog(parent, title, kinds, then)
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
