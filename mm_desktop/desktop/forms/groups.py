"""Widgets that lay out a form's groups, and update as parts are added and removed."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from mm_desktop.desktop.forms.parts import FormEvents, make_widget, show_part
from mm_desktop.desktop.widgets.buttons import MenuButton
from mm_desktop.desktop.widgets.layout import Panel, column, discard, grid_layout
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.views import forms
from mm_desktop.views.forms import Group
from mm_desktop.views.marks import Tone

_GAPS = {"fields": 10, "stack": 3, "row": 6, "tiles": 6, "table": 6}
_COMPACT_GAP = 5
# A click changes their widgets even when the form keeps their value as it was.
_PRESSED_FIELDS = forms.CheckboxField | forms.ChoiceField
_TOP, _LEFT = Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignLeft


class GroupMenu(MenuButton):
    """A group of buttons and check boxes, shown as a menu."""

    def __init__(self, group: Group, events: FormEvents, role: str) -> None:
        super().__init__(group.name, self._items, role)
        self.shown, self._events = group, events

    def _items(self) -> list[MenuItem | None]:
        items: list[MenuItem | None] = []
        for part in forms.parts_in(self.shown):
            if isinstance(part, forms.CheckboxField):
                switch = partial(self._events.edited, part.key, not part.value)
                items.append(
                    MenuItem(part.text, switch if part.enabled else None, checked=part.value)
                )
            elif isinstance(part, forms.Button):
                press = partial(self._events.pressed, part.key)
                items.append(MenuItem(part.name, press if part.enabled else None))
            elif isinstance(part, Group) and part.parts:
                items.append(None)
        return items


class GroupWidget(QWidget):
    """Lays out a widget for each part of a group. Updates reuse them, so the focus stays."""

    def __init__(self, group: Group, events: FormEvents, compact: bool) -> None:
        """A `compact` one is for a panel, with smaller labels and gaps."""
        super().__init__()
        self._events, self._compact = events, compact
        self._widgets: dict[str, QWidget] = {}
        self._labels: list[QWidget] = []
        self._problem_rows: dict[str, int] = {}
        """For each number's key, the row of the layout that is kept free for its problem."""
        self._problem_labels: dict[int, Label] = {}
        self._shown: dict[str, forms.Part] = {}
        self._arranged: object = None
        gap = _GAPS.get(group.layout, 0)
        self._grid = grid_layout([], gap=min(gap, _COMPACT_GAP) if compact else gap)
        if group.layout == "table":
            self._grid.setHorizontalSpacing(px(18))
        if group.framed:
            heading = [Label(group.name, "heading")] if group.name else []
            self.setLayout(column(Panel(column(*heading, self._grid, margin=12))))
        else:
            self.setLayout(self._grid)

    def widget_for(self, key: str) -> QWidget | None:
        if key in self._widgets:
            return self._widgets[key]
        inner = (each for each in self._widgets.values() if isinstance(each, GroupWidget))
        return next(filter(None, (each.widget_for(key) for each in inner)), None)

    def show_group(self, group: Group) -> bool:
        """Show the group as it now is. Returns whether any widget came, went or moved."""
        arrangement = [(type(part), part.key, part.label) for part in group.parts]
        moved = arrangement != self._arranged
        if moved:
            self._arranged = arrangement
            self._renew_widgets(group)
            self._arrange(group)
        for part in group.parts:
            widget = self._widgets[part.key]
            if isinstance(widget, GroupWidget) and isinstance(part, Group):
                moved |= widget.show_group(part)
            elif isinstance(widget, GroupMenu) and isinstance(part, Group):
                widget.shown = part
            elif part != self._shown.get(part.key) or isinstance(part, _PRESSED_FIELDS):
                show_part(widget, part)
        self._shown = {part.key: part for part in group.parts}
        self._show_problems(group)
        return moved

    def _show_problems(self, group: Group) -> None:
        """Say why each refused number is refused, under the row that it is in."""
        problems: dict[int, list[str]] = {at: [] for at in self._problem_labels}
        for part in group.parts:
            if isinstance(part, forms.NumberField) and part.problem:
                problems.setdefault(self._problem_rows[part.key], []).append(part.problem)
        for at, lines in problems.items():
            if at not in self._problem_labels:
                label = self._problem_labels[at] = Label(role="small", wrap=True)
                self._labels.append(label)
                first_column = 1 if group.layout == "fields" else 0
                self._grid.addWidget(label, at, first_column, 1, -1)
            self._problem_labels[at].display("\n".join(lines), Tone.BAD)

    def _renew_widgets(self, group: Group) -> None:
        """Make widgets for new parts, discard those no longer needed, and clear the layout."""
        old, self._widgets = self._widgets, {}
        for part in group.parts:
            if type(self._shown.get(part.key)) is type(part):
                self._widgets[part.key] = old.pop(part.key)
            else:
                self._widgets[part.key] = self._make(part)
        # Not `takeAt`: the items that it leaves alive make widgets keep their old heights.
        for widget in (*self._widgets.values(), *old.values(), *self._labels):
            self._grid.removeWidget(widget)
        for widget in (*old.values(), *self._labels):
            discard(widget)
        self._labels, self._problem_rows, self._problem_labels = [], {}, {}

    def _make(self, part: forms.Part) -> QWidget:
        if not isinstance(part, Group):
            return make_widget(part, self._events)
        if part.layout == "menu":
            return GroupMenu(part, self._events, "small" if self._compact else "")
        kind = PagesWidget if part.layout == "pages" else GroupWidget
        return kind(part, self._events, self._compact)

    def _arrange(self, group: Group) -> None:
        placed = [(part, self._widgets[part.key]) for part in group.parts]
        if group.layout == "fields":
            self._arrange_fields(placed)
        elif group.layout == "row":
            self._arrange_row(placed, group.shares)
        else:
            self._arrange_columns(placed, group)
        for _, widget in placed:
            widget.raise_()  # The order of children is the order of Tab.

    def _label(self, text: str, tone: str = "") -> Label:
        label = Label(text, "small" if self._compact else "", tone)
        self._labels.append(label)
        return label

    def _layout_row(self, part: forms.Part, row_of_parts: int) -> int:
        """The layout's row for a part. Every second row is left empty, for problems."""
        self._problem_rows[part.key] = 2 * row_of_parts + 1
        return 2 * row_of_parts

    def _arrange_fields(self, placed: list[tuple[forms.Part, QWidget]]) -> None:
        self._grid.setColumnStretch(1, 1)
        for at, (part, widget) in enumerate(placed):
            row_index = self._layout_row(part, at)
            if not part.label:
                self._grid.addWidget(widget, row_index, 0, 1, 2)
                continue
            label = self._label(part.label, Tone.QUIET)
            label.setMinimumHeight(px(30))
            self._grid.addWidget(label, row_index, 0, _TOP)
            if isinstance(part, forms.NumberField):
                self._grid.addWidget(widget, row_index, 1, _LEFT)
            else:
                self._grid.addWidget(widget, row_index, 1)

    def _arrange_row(
        self, placed: list[tuple[forms.Part, QWidget]], shares: tuple[int, ...]
    ) -> None:
        """Without `shares`, text and choices take the spare width, or else it is left over."""
        shares = shares or tuple(1 if _stretches(part) else 0 for part, _ in placed)
        for column_index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(column_index, 0)
        for column_index, ((part, widget), share) in enumerate(zip(placed, shares, strict=False)):
            self._grid.addWidget(widget, self._layout_row(part, 0), column_index)
            self._grid.setColumnStretch(column_index, share)
        if not any(shares):
            self._grid.setColumnStretch(len(placed), 1)

    def _arrange_columns(self, placed: list[tuple[forms.Part, QWidget]], group: Group) -> None:
        shares = group.shares or (1,)
        for column_index, share in enumerate(shares):
            self._grid.setColumnStretch(column_index, share)
        for at, (part, widget) in enumerate(placed):
            row_of_parts, column_index = divmod(at, len(shares))
            row_index = self._layout_row(part, row_of_parts)
            if at and len(shares) == 1 and isinstance(placed[at - 1][0], forms.CheckboxField):
                widget.setContentsMargins(px(25), 0, 0, px(8))  # It explains the check box above.
            if group.layout == "tiles" and isinstance(part, forms.NumberField):
                pair = grid_layout([[widget, self._label(part.label)]], (0, 1))
                self._grid.addLayout(pair, row_index, column_index)
            elif group.layout == "tiles" and isinstance(part, Group):
                self._grid.addWidget(widget, row_index, column_index, _TOP)
            else:
                self._grid.addWidget(widget, row_index, column_index)


class PagesWidget(GroupWidget):
    """A group of groups, as tabs. Its pages are fixed when it is first shown."""

    def _arrange(self, group: Group) -> None:
        pages = {}
        for part in group.parts:
            page = pages[part.label] = QWidget()
            page.setLayout(column(self._widgets[part.key], None))
        self.tabs = Tabs.of(group.name, pages)
        self._grid.setVerticalSpacing(px(10))
        self._grid.addWidget(self.tabs.bar, 0, 0)
        self._grid.addWidget(self.tabs, 1, 0)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)


def _stretches(part: forms.Part) -> bool:
    """Whether a part takes spare width in a row."""
    match part:
        case forms.TextField():
            return not part.short
        case forms.Note():
            return part.wrap
        case forms.Button():
            return False
    return isinstance(part, forms.ChoiceField | forms.Odds | forms.Picture)
