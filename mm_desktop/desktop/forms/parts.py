"""A widget for each kind of field, note and button."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from mm_desktop.desktop.forms.picture_box import PictureBox
from mm_desktop.desktop.widgets.buttons import Button, CheckBox, Toggle
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.formatted import FormattedLabel
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.menus import literal
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.number_box import NumberBox
from mm_desktop.desktop.widgets.odds import OddsBar, OddsChart
from mm_desktop.desktop.widgets.picture import PictureView
from mm_desktop.desktop.widgets.text import Label, set_help
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import TextStyle, ThemedPainter
from mm_desktop.views import forms
from mm_desktop.views.marks import Mark

_TICK_WIDTH = 40


class FormEvents(NamedTuple):
    """Where a form's widgets report what the user does."""

    edited: Callable[[str, forms.Entered], object]
    pressed: Callable[[str], object]
    submitted: Callable[[], object]


class ToggleRow(QWidget):
    """A choice whose options are all in view, as buttons."""

    def __init__(self, field: forms.ChoiceField, events: FormEvents) -> None:
        super().__init__()
        self._toggles = {
            option.key: Toggle(option.label, partial(events.edited, field.key, option.key), role="")
            for option in field.options
        }
        for option in field.options:
            toggle = self._toggles[option.key]
            toggle.setAccessibleName(option.detail or option.label)
        self.setLayout(row(*((toggle, 1) for toggle in self._toggles.values()), gap=6))

    def show_field(self, field: forms.ChoiceField) -> None:
        for key, toggle in self._toggles.items():
            toggle.setChecked(key == field.value)


class TickCell(Cell, frozen=True):
    """An option of a list, after a box that can be ticked."""

    words: TextCell
    ticked: bool

    def paint(self, painter: ThemedPainter, rect: QRectF) -> None:
        box = QRectF(rect.x() + 10, round(rect.center().y()) - 9, 18, 18)
        painter.box(box, "accent" if self.ticked else "", "accent" if self.ticked else "muted")
        if self.ticked:
            painter.mark(Mark.GOOD, box.center().x(), box.center().y(), 4.5, "on_accent")
        self.words.paint(painter, rect.adjusted(_TICK_WIDTH - 8, 0, 0, 0))

    def accessible_text(self) -> str:
        return f"{'Ticked' if self.ticked else 'Not ticked'}: {self.words.accessible_text()}"


def _option_cell(option: forms.ChoiceOption) -> Cell:
    words = TextCell(option.label, option.detail, TextStyle(bold=True))
    return words if option.ticked is None else TickCell(words, option.ticked)


class OptionGrid(Grid):
    """The rows of an `OptionList`. Space runs `on_space`, if that is set, and not `on_enter`."""

    on_space: Callable[[int], object] | None = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.on_space and self.current_row is not None and event.text() == " ":
            self.on_space(self.current_row)
        else:
            super().keyPressEvent(event)


class OptionList(Panel):
    """A choice among many options, each with a line of detail."""

    def __init__(self, field: forms.ChoiceField, events: FormEvents) -> None:
        super().__init__()
        self._field, self._events = field, events
        self.grid = OptionGrid(field.name, [Column("", 260, 1)], (46, 46))
        self.grid.moved.connect(self._moved)
        self.grid.on_enter = lambda *_: events.submitted()
        if field.options[0].ticked is not None:
            self.grid.on_space, self.grid.on_click = self._switch_tick, self._clicked
        self.grid.setMinimumHeight(self.grid.height_for(5))
        self.setLayout(column(self.grid, margin=6))
        self.setFocusProxy(self.grid)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_field(self, field: forms.ChoiceField) -> None:
        self._field, options = field, field.options
        with QSignalBlocker(self.grid):
            self.grid.show_rows(LazyRows(len(options), lambda at: [_option_cell(options[at])]))
            self.grid.set_current([option.key for option in options].index(field.value))

    def _clicked(self, at: int, _: int, cell: QRectF, x: float) -> None:
        if x < cell.x() + _TICK_WIDTH:
            self._switch_tick(at)

    def _switch_tick(self, at: int) -> None:
        option = self._field.options[at]
        self._events.edited(forms.tick_key(self._field.key, option.key), not option.ticked)

    def _moved(self) -> None:
        at = self.grid.current_row
        if at is not None and self._field.options[at].key != self._field.value:
            self._events.edited(self._field.key, self._field.options[at].key)


def make_widget(part: forms.Part, events: FormEvents) -> QWidget:
    """A widget for a part that is not a group. `show_part` fills it in."""
    edited = partial(events.edited, part.key)
    match part:
        case forms.TextField() if part.lines:
            box = TextBox(part.name, part.value, part.placeholder, part.lines)
            box.textChanged.connect(lambda: edited(box.clean_text))
            return box
        case forms.TextField():
            line: LineEdit = LineEdit(part.name, part.value, action=lambda: edited(line.text()))
            if part.short:
                line.setFixedWidth(px(84))
            return line
        case forms.NumberField():
            return NumberBox(part, edited)
        case forms.CheckboxField() if part.toggle:
            toggle: Toggle = Toggle(part.text, lambda: edited(toggle.isChecked()))
            return toggle
        case forms.CheckboxField():
            checkbox: CheckBox = CheckBox(part.text, action=lambda: edited(checkbox.isChecked()))
            return checkbox
        case forms.ChoiceField(style="toggles"):
            return ToggleRow(part, events)
        case forms.ChoiceField(style="list"):
            return OptionList(part, events)
        case forms.ChoiceField():
            combo: ComboBox[str] = ComboBox(part.name, (), lambda: edited(combo.value))
            return combo
        case forms.Note(style="formatted"):
            return FormattedLabel()
        case forms.PictureField():
            return PictureBox(part, edited)
        case forms.Picture():
            return PictureView(width=250, height=200)
        case forms.Note():
            label = Label(role=part.style, wrap=part.wrap)
            label.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            return label
        case forms.Odds():
            return OddsChart() if part.chart else OddsBar()
        case forms.Button():
            return Button(part.name, partial(events.pressed, part.key), part.style)
    raise TypeError(f"{part} has no widget of its own.")


def show_part(widget: QWidget, part: forms.Part) -> None:
    """Bring a widget up to date, without reporting that as an edit."""
    widget.setEnabled(part.enabled)
    if not isinstance(part, forms.Odds):
        set_help(widget, part.help, part.topic)
    match widget, part:
        case TextBox(), forms.TextField() if widget.clean_text != part.value:
            with QSignalBlocker(widget):
                widget.setPlainText(part.value)
        case LineEdit(), forms.TextField():
            widget.setPlaceholderText(part.placeholder)
            if widget.text().split() != part.value.split():  # A space just typed stays.
                widget.setText(part.value)
        case NumberBox(), forms.NumberField():
            widget.show_field(part)
        case CheckBox() | Toggle(), forms.CheckboxField():
            widget.setText(literal(part.text, 80))
            widget.setAccessibleName(part.name)
            widget.setChecked(part.value)
        case ToggleRow() | OptionList(), forms.ChoiceField():
            widget.show_field(part)
        case ComboBox(), forms.ChoiceField():
            widget.set_options((option.key, option.label) for option in part.options)
            widget.select(part.value)
        case FormattedLabel(), forms.Note():
            widget.display(part.text)
        case PictureBox(), forms.PictureField():
            widget.show_field(part)
        case PictureView(), forms.Picture():
            widget.display(part.value)
        case Label(), forms.Note():
            widget.display(part.text, part.tone or "")
        case OddsBar() | OddsChart(), forms.Odds():
            widget.display(part.shares)
        case Button(), forms.Button():
            widget.set_label(part.name)
