"""A character's effects as a row of chips, which shorten and then fold away as room runs out."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.layout import chain_focus, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import restyle, run_or_explain, set_help
from mm_desktop.desktop.widgets.theme import px, themed_painter
from mm_desktop.views.actions import Action, Chip
from mm_desktop.views.english import counted
from mm_desktop.views.marks import Mark

AnyChip = Chip[Action[Any, Any]]
_GAP, _LONGEST = 6, 90


class ChipButton(Button):
    """One chip. A click opens its form, and Delete ends it."""

    def __init__(self, controller: AnyCharacterController, chip: AnyChip) -> None:
        super().__init__("", lambda: controller.perform(self.chip.edit), "chip")
        self._controller, self.chip = controller, chip

    def display(self, chip: AnyChip, short: bool) -> None:
        self.chip = chip
        restyle(self, "tone", chip.tone)
        self.set_label(chip.short if short else chip.text, _LONGEST)
        self.setAccessibleName(chip.text)
        set_help(self, f"{chip.help}\nClick to edit or end it. Delete ends it.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            run_or_explain(self, partial(self._controller.perform, self.chip.end))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as qt_painter:
            painter, middle = themed_painter(self, qt_painter), unzoomed(self).center().y()
            if self.chip.mark is Mark.NONE:
                painter.mark(Mark.AFFLICTION, 14, middle, 3.5, self.chip.tone, hollow=True)
            else:
                painter.mark(self.chip.mark, 14, middle, 4, self.chip.tone)


class ChipBar(LiveWidget[AnyCharacterController]):
    """The chips and "Add an effect", at the right of whatever width it is given."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self._chips: Sequence[AnyChip] = ()
        self._buttons: list[ChipButton] = []
        self._in_view = 0
        self._more = MenuButton("", self._folded_items, "small")
        add = controller.opened.presenter.add_effect
        self._add = Button("Add an effect", partial(controller.perform, add), "link")
        self._row = row(None, self._more, self._add, gap=_GAP)
        self.setLayout(self._row)
        self._more.hide()
        controller.unless_read_only(self._add)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        """Room for all the chips folded, so that no effect widens the window or moves the sheet."""
        return QSize(self._add.sizeHint().width() + px(90), px(28))

    def refresh(self) -> None:
        was = [(chip.help, chip.end.command) for chip in self._chips]
        self._chips = self.controller.opened.presenter.chips(self.controller.character)
        if was != [(chip.help, chip.end.command) for chip in self._chips]:
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._chips:
            self._fit()

    def _button(self, at: int) -> ChipButton:
        if at == len(self._buttons):
            self._buttons.append(ChipButton(self.controller, self._chips[at]))
            self._row.insertWidget(at + 1, self._buttons[at])
            chain_focus(self._more, *self._buttons, self._add)
            chain_focus(*self._buttons, self._more, self._add)
        return self._buttons[at]

    def _width(self, at: int, short: bool) -> int:
        """Word a chip's button, and return the width that it then takes."""
        button = self._button(at)
        button.display(self._chips[at], short)
        return button.sizeHint().width() + px(_GAP)

    def _fit(self) -> None:
        """Show as many chips as fit when short, then say in full those that there is room for."""
        room, count = self.width() - self._add.sizeHint().width(), len(self._chips)
        self._more.set_label(counted(count, "effect"))
        for_more = self._more.sizeHint().width() + px(_GAP)
        widths: list[int] = []
        for at in range(count):
            width = self._width(at, short=True)
            if sum(widths) + width + (for_more if at + 1 < count else 0) > room:
                room -= for_more
                break
            widths.append(width)
        for at, short in enumerate(widths):
            full = self._width(at, short=False)
            if sum(widths) - short + full <= room:
                widths[at] = full
            else:
                self._width(at, short=True)
        self._show(len(widths))

    def _show(self, in_view: int) -> None:
        self._in_view, folded = in_view, len(self._chips) - in_view
        for at, button in enumerate(self._buttons):
            if at >= in_view and button.hasFocus():
                self._add.setFocus()
            button.setVisible(at < in_view)
        if in_view:
            self._more.set_label(f"{folded} more")
        set_help(self._more, "\n".join(chip.text for chip in self._chips[in_view:]))
        self._more.setVisible(folded > 0)

    def _folded_items(self) -> list[MenuItem | None]:
        folded = self._chips[self._in_view :]
        return [self.controller.menu_item(chip.edit.but(label=chip.text)) for chip in folded]
