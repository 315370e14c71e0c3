"""One dialog for a whole cascade: a receipt that grows, and one question at a time."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLayout, QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.epitaph import memorial
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.cells import LineCell, line_list
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import (
    LayoutItem,
    LayoutPart,
    Panel,
    Slot,
    column,
    fill,
    row,
    tiles,
)
from mm_desktop.desktop.widgets.text import Label, explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.engine.dice import parse, parse_faces
from mm_desktop.engine.flow import CommandRun
from mm_desktop.views.dice import written
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.prompts import DieFace, Prompt
from mm_desktop.views.results import HOW_FORECASTS_WORK, ReceiptLine

_LEAST_LINES, _MOST_LINES = 7, 12


class _Tile(Canvas):
    def __init__(self, tile: DieFace) -> None:
        super().__init__(height=54)
        self.tile = tile
        self.setMinimumWidth(px(190))
        self.setAccessibleName(f"{tile.face}: {tile.title}, {tile.detail}")
        explain(self, f"{tile.title}: {tile.detail}", "afflictions")

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        painter.box(rect, "panel", "border", painter.theme.radius)
        painter.text(
            QRectF(4, 0, 28, 54), str(self.tile.face), TextStyle(21, "accent", True), CENTRE
        )
        painter.text(
            QRectF(36, 8, rect.width() - 44, 20), self.tile.title, TextStyle(14, bold=True)
        )
        painter.text(
            QRectF(36, 28, rect.width() - 86, 20), self.tile.detail, TextStyle(13, "muted")
        )
        painter.diamonds(rect.right() - 41, 38, self.tile.level)


class QuestionDialog(Dialog):
    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller.host, "")
        self.controller, self.opened = controller, controller.opened
        self.lines = line_list("What happened")
        self.lines.setMinimumWidth(px(330))
        self.receipt = Panel(column(Label("What happened", "heading"), self.lines, margin=12))
        self.question = Slot()
        self.add((row((self.receipt, 4), (self.question, 5), gap=18), 1))
        self.undo = Button(
            "Undo all of it" if controller.has_panel else "Undo it for this one", self._undo
        )
        self.rest = Button("Roll the rest", self.opened.roll_the_rest)
        explain(self.rest, "The app rolls for every affliction that is still due.", "gaining")
        self.later = Button("Later", self.reject, tip="The question waits, even after a restart.")
        self.finish = Button("Done", self.accept, "primary")
        fill(self.foot, [self.undo, None, self.rest, self.later, self.finish])
        self._run: CommandRun[Any, Any] | None = None
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        opened, prompt = self.opened, self.opened.prompt
        run = opened.waiting or opened.last
        if run is self._run:
            return
        self._run = run
        if (
            not run
            or self.controller.asks_in_panel
            or not (prompt or opened.presenter.needs_receipt(run))
        ):
            self.accept()
            return
        lines = opened.presenter.receipt(run)
        rolling = bool(prompt and not prompt.options)
        self._bare = rolling and not lines
        if prompt and self._bare:
            self.retitle(prompt.heading)
            self.intro.display(opened.value.name[:80])
        else:
            self.retitle(opened.presenter.headline(opened.value.name, run))
            label = opened.presenter.label(run.before, run.command)
            self.intro.display(label * (label not in self.heading.text()))
        self.problem.hide()
        appears = bool(lines) and not self.receipt.isVisible()
        self.receipt.setVisible(bool(lines))
        if prompt:
            lines.append(
                ReceiptLine(Mark.NONE, prompt.heading, "a roll" if rolling else "your choice")
            )
        self.lines.outlined = bool(prompt)
        self.lines.show_rows([[LineCell(line)] for line in lines])
        if appears:  # Later it scrolls, so that the buttons stay where they are.
            self.lines.setMinimumHeight(
                self.lines.height_for(min(max(len(lines) + 1, _LEAST_LINES), _MOST_LINES))
            )
        self.lines.go_to(len(lines) - 1)
        self.rest.setVisible(bool(prompt and (prompt.faces or rolling)))
        self.rest.name("Roll the rest" if prompt and prompt.faces else "Let the app roll")
        self.later.setVisible(bool(prompt))
        self.finish.setVisible(not prompt)
        first: QWidget = self.finish
        if prompt:
            layout, first = self._asking(prompt)
            self.question.put(layout)
        else:
            self.question.put(self._aftermath(run))
        self._width = 860 if len(lines) > 1 else 480
        if self.isVisible():
            self.grow()
        first.setFocus()
        self.lines.scrollToBottom()

    def _asking(self, prompt: Prompt) -> tuple[QLayout, QWidget]:
        heading = Label(prompt.heading, "heading", Tone.AFFLICTION * bool(prompt.faces), wrap=True)
        items: list[LayoutItem] = [*[heading] * (not self._bare), Label(prompt.text, wrap=True)]
        if prompt.faces:
            items.append(tiles([_Tile(tile) for tile in prompt.faces], 2))
        answers: list[QWidget] = []
        offers = []
        safe = prompt.safe_option
        for option in prompt.options:
            button = Button(
                option.label,
                partial(self.controller.answer, prompt, option.value),
                "primary" * (option.value == safe),
            )
            price = Label(option.price, "muted", wrap=True)
            explain(price, HOW_FORECASTS_WORK)
            button.setAccessibleDescription(option.price)
            answers.insert(0 if option.value == safe else len(answers), button)
            offers.append(column(button, price, None, gap=4))
        items.append(tiles(offers, 2 if len(offers) == 2 else 1))
        if prompt.dice:
            dice = parse(prompt.dice)
            name = written(dice).removeprefix("1d") if len(dice.sides) == 1 else ""
            name = f"d{name}" if name else f"{len(dice.sides)} dice"
            label = f"Or type your own {name}" if prompt.options else f"Type the {name}"
            field = LineEdit(label, hint="a space between them" * (len(dice.sides) > 1))
            field.on_enter = partial(self._typed, prompt, field)
            items.append(
                row(Label(label, tone=Tone.QUIET), (field, 1), Button("Enter", field.on_enter))
            )
            answers.insert(0 if self.opened.roller.real_dice else len(answers), field)
        return column(*items, None, gap=10), answers[0]

    def _typed(self, prompt: Prompt, field: LineEdit) -> None:
        field.selectAll()
        faces = parse_faces(field.text(), parse(prompt.dice))
        if prompt.rolling_option:
            self.controller.answer(prompt, prompt.rolling_option, faces)
        else:
            self.controller.answer(prompt, faces)

    def _aftermath(self, run: CommandRun[Any, Any]) -> LayoutPart:
        if self.opened.presenter.removed(run.progress.character):
            return memorial(self.opened.value)
        items: list[LayoutItem] = []
        for title, text in self.opened.presenter.aftermath(run):
            card = column(
                Label(title, "strong", wrap=True), Label(text, "small", wrap=True), gap=3, margin=10
            )
            items.append(Panel(card))
        return column(Label("What it means", "heading"), *items, None) if items else None

    def _undo(self) -> None:
        if self.opened.waiting:
            self.opened.withdraw()
        else:
            self.opened.undo()
