"""Tabs whose pages are built when they are first opened."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QTabBar, QWidget

from mm_desktop.desktop.widgets.layout import chain_focus, column
from mm_desktop.desktop.widgets.menus import literal


class Tabs(QWidget):
    """A stack of pages, each built on first use. Its tab `bar` is placed by the caller."""

    def __init__(self, name: str, pages: Sequence[tuple[str, Callable[[], QWidget]]]) -> None:
        super().__init__()
        self.titles = [title for title, _ in pages]
        self._builders = [build for _, build in pages]
        self._built: dict[int, QWidget] = {}
        self._box = column()
        self.setLayout(self._box)
        self.bar = QTabBar()
        self.bar.setAccessibleName(name)
        self.bar.setDrawBase(False)
        self.bar.setExpanding(False)
        self.bar.setUsesScrollButtons(False)
        for title in self.titles:
            self.bar.addTab(literal(title))
        self.bar.currentChanged.connect(self.show_page)
        self.show_page(0)

    @classmethod
    def of(cls, name: str, pages: Mapping[str, QWidget]) -> "Tabs":
        """Tabs for pages that are built already."""
        tabs = cls(name, [(title, partial(pages.__getitem__, title)) for title in pages])
        for index in reversed(range(len(pages))):
            tabs.show_page(index)
        return tabs

    def show_page_of(self, widget: QWidget) -> None:
        """Show the page that contains a widget."""
        for index, page in list(self._built.items()):
            if page.isAncestorOf(widget):
                self.show_page(index)

    def show_page(self, index: int) -> QWidget:
        if index not in self._built:
            self._built[index] = self._builders[index]()
            self._box.addWidget(self._built[index])
            if self.isVisible():
                chain_focus(self.bar, self._built[index])
        for at, page in self._built.items():
            if at != index:
                if page.isAncestorOf(self.window().focusWidget()):
                    self.bar.setFocus()  # Or Qt would pass it on, perhaps to Cancel.
                page.hide()
        self._built[index].show()
        self.bar.setCurrentIndex(index)
        return self._built[index]
