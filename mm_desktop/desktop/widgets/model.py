"""The table model behind `Grid`: rows of cells, which are values that paint themselves."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, overload

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtWidgets import (
    QWidget,
)

from mm_desktop.desktop.widgets.text import tooltip
from mm_desktop.drawing.painter import ThemedPainter
from mm_desktop.engine.values import Value

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_NAMES = (Role.DisplayRole.value, Role.AccessibleTextRole.value)
_TOOLTIP, _DESCRIPTION = Role.ToolTipRole.value, Role.AccessibleDescriptionRole.value


class Cell(Value, frozen=True):
    """One cell of a `Grid`. Equal cells must paint alike, since only changed ones are repainted."""

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        raise NotImplementedError

    def accessible_text(self) -> str:
        """What a screen reader says for it."""
        raise NotImplementedError


Rows = Sequence[Sequence[Cell]]


class LazyRows(Sequence[Sequence[Cell]]):
    """Rows that are made only when they come into view."""

    def __init__(self, count: int, make: Callable[[int], Sequence[Cell]]) -> None:
        self._count, self._make = count, make
        self._made: dict[int, Sequence[Cell]] = {}

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, at: int) -> Sequence[Cell]: ...
    @overload
    def __getitem__(self, at: slice) -> Rows: ...
    def __getitem__(self, at: int | slice) -> Sequence[Cell] | Rows:
        if isinstance(at, slice):
            return [self[each] for each in range(self._count)[at]]
        if at not in self._made:
            self._made[at] = self._make(range(self._count)[at])
        return self._made[at]


class Column(NamedTuple):
    """A column of a `Grid`: its title, its minimum width, and how it stretches."""

    title: str
    min_width: int
    share: float = 0
    """Its share of the spare width."""
    centred: bool = False


class GridModel(QAbstractTableModel):
    """Presents rows of `Cell`s to Qt, with their accessible text and tooltips."""

    def __init__(self, columns: Sequence[Column], parent: QWidget) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: Rows = []
        self.explain: Callable[[int, int], tuple[str, str]] | None = None
        """A cell's explanation, and the topic of the rules that it rests on."""

    def show(self, rows: Rows) -> None:
        """Replace the rows, and tell the view which cells have changed."""
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        old, self.rows = self.rows, rows
        if rows and (isinstance(rows, LazyRows) or isinstance(old, LazyRows)):
            last = self.index(len(rows) - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)
            return
        for row, (was, now) in enumerate(zip(old, rows, strict=True)):
            for column, (before, after) in enumerate(zip(was, now, strict=True)):
                if before != after:
                    index = self.createIndex(row, column)
                    self.dataChanged.emit(index, index)

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role in _NAMES and orientation == Qt.Orientation.Horizontal:
            return self.columns[section].title
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        if role in _NAMES:
            return self.rows[index.row()][index.column()].accessible_text()
        if role in (_TOOLTIP, _DESCRIPTION):
            text, topic = self.explanation(index.row(), index.column())
            return tooltip(text, topic) if role == _TOOLTIP else text
        return None

    def explanation(self, row: int, column: int) -> tuple[str, str]:
        """A cell's tooltip and rules topic: from `explain` if set, or else its own text."""
        return (
            self.explain(row, column)
            if self.explain
            else (self.rows[row][column].accessible_text(), "")
        )
