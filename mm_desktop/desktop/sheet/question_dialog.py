"""The dialog in which the rules ask their questions about a command."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLayout, QWidget

from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.epitaph import epitaph_panel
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
from mm_desktop.desktop.widgets.text import Label, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import after_paint
from mm_desktop.drawing.painter import CENTRE, TextStyle, ThemedPainter
from mm_desktop.engine.dice import parse, parse_faces
from mm_desktop.engine.flow import CommandRun
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.prompts import DieFace, Prompt, dice_label
from mm_desktop.views.results import HOW_FORECASTS_WORK, ReceiptLine

_MIN_LINES, _MAX_LINES = 7, 12
_MOST_STACKED = 6


class _DieFaceTile(Canvas):
    """One face of a die, with the affliction that rolling it would bring."""

    def __init__(self, tile: DieFace) -> None:
        super().__init__(height=54)
        self.tile = tile
        self.setMinimumWidth(px(190))
        self.setAccessibleName(f"{tile.face}: {tile.title}, {tile.detail}")
        set_help(self, f"{tile.title}: {tile.detail}", "afflictions")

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
    """Lists what a command has done so far, and asks its questions one at a time."""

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
        set_help(self.rest, "The app rolls for every affliction that is still due.", "gaining")
        self.later = Button("Later", self.reject, tip="The question waits, even after a restart.")
        self.finish = Button("Done", self.accept, "primary")
        fill(self.footer, [self.undo, None, self.rest, self.later, self.finish])
        self._run: CommandRun[Any, Any] | None = None
        self._asked, self._is_overtaken = "", False
        self._priced: list[tuple[Button, Label]] = []
        self._price_timer = after_paint(self, self._show_full_prices)
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        opened, prompt = self.opened, self.opened.quick_prompt
        run = opened.waiting or opened.last
        if run is self._run or self._is_overtaken:
            return
        if self._asked not in ("", opened.question_id) and self.controller.seat.is_receiving:
            self._show_overtaken()
            return
        self._asked = opened.question_id
        # A command from the GM must not come under a key that was meant for the last one.
        is_another = bool(run and self._run and run.command is not self._run.command)
        self._run = run
        if (
            not run
            or (is_another and opened.latest_is_an_order and self.controller.has_panel)
            or self.controller.asks_in_panel
            or (opened.request and self.controller.has_panel)
            or not (prompt or opened.presenter.needs_receipt(run))
        ):
            self.accept()
            return
        lines = opened.presenter.receipt(run)
        rolling = bool(prompt and not prompt.options)
        self._roll_only = rolling and not lines
        if prompt and self._roll_only:
            self.retitle(prompt.heading)
            self.intro.display(opened.value.name[:80])
        else:
            self.retitle(opened.presenter.headline(opened.value.name, run))
            label = opened.presenter.label(run.before, run.command)
            self.intro.display("" if label in self.heading.text() else label)
        then = opened.value.pending and opened.value.pending.then
        self.problem.display(f"Once this is answered: {then.label}." if then else "", Tone.QUIET)
        appears = bool(lines) and not self.receipt.isVisible()
        self.receipt.setVisible(bool(lines))
        if prompt:
            lines.append(
                ReceiptLine(Mark.NONE, prompt.heading, "a roll" if rolling else "your choice")
            )
        self.lines.outlines_current_row = bool(prompt)
        self.lines.show_rows([[LineCell(line)] for line in lines])
        if appears:  # Later it scrolls, so that the buttons stay where they are.
            self.lines.setMinimumHeight(
                self.lines.height_for(min(max(len(lines) + 1, _MIN_LINES), _MAX_LINES))
            )
        self.lines.set_current(len(lines) - 1)
        self.rest.setVisible(bool(prompt and (prompt.faces or rolling)))
        self.rest.set_label("Roll the rest" if prompt and prompt.faces else "Let the app roll")
        self.later.setVisible(bool(prompt))
        self.finish.setVisible(not prompt)
        first: QWidget = self.finish
        if prompt:
            layout, first = self._question_layout(prompt)
            self.question.set_content(layout)
        else:
            self.question.set_content(self._aftermath(run))
        self._width = 860 if len(lines) > 1 else 480
        if self.isVisible():
            self.grow()
        first.setFocus()
        self.lines.scrollToBottom()

    def _show_overtaken(self) -> None:
        """Stay open with nothing focused, or keys meant for the question would go elsewhere."""
        self._is_overtaken = True
        self._price_timer.stop()
        self.setFocus()
        for button in (self.undo, self.rest, self.later):
            button.hide()
        text = "The GM has settled this question for you, or taken it back."
        self.question.set_content(column(Label(text, wrap=True), None))
        self.finish.set_label("Go on")
        self.finish.action = self._go_on
        self.finish.show()

    def _go_on(self) -> None:
        self.accept()
        self.controller.show_outcome()

    def _question_layout(self, prompt: Prompt) -> tuple[QLayout, QWidget]:
        """The widgets that ask a question, and the one of them that should have the focus."""
        items: list[LayoutItem] = []
        if not self._roll_only:  # Or the dialog's own title says it.
            tone = Tone.AFFLICTION if prompt.faces else ""
            items.append(Label(prompt.heading, "heading", tone, wrap=True))
        items.append(Label(prompt.text, wrap=True))
        if prompt.faces:
            items.append(tiles([_DieFaceTile(tile) for tile in prompt.faces], 2))
        answers: list[QWidget] = []
        offers, self._priced = [], []
        self._price_timer.start()
        safe = prompt.safe_option
        for option in prompt.options:
            button = Button(
                option.label,
                partial(self.controller.answer, prompt, option.value),
                "primary" if option.value == safe else "",
            )
            price = Label(option.price, "muted", wrap=True)
            set_help(price, HOW_FORECASTS_WORK)
            button.setAccessibleDescription(option.price)
            answers.insert(0 if option.value == safe else len(answers), button)
            self._priced.append((button, price))
            offers.append(column(button, price, None, gap=4))
        across = 2 if len(offers) == 2 else 1
        items.append(tiles(offers, 3 if len(offers) > _MOST_STACKED else across))
        if prompt.dice:
            label = dice_label(prompt)
            hint = "a space between them" if len(parse(prompt.dice).sides) > 1 else ""
            field = LineEdit(label, hint=hint)
            field.on_enter = partial(self._answer_with_faces, prompt, field)
            items.append(
                row(Label(label, tone=Tone.QUIET), (field, 1), Button("Enter", field.on_enter))
            )
            answers.insert(0 if self.opened.roller.real_dice else len(answers), field)
        return column(*items, None, gap=10), answers[0]

    def _show_full_prices(self) -> None:
        """Replace the quick prices, which may be only lower bounds, once they have been painted."""
        prompt = self.opened.prompt
        if prompt and self.isVisible() and prompt != self.opened.quick_prompt:
            for (button, price), option in zip(self._priced, prompt.options, strict=True):
                price.display(option.price)
                button.setAccessibleDescription(option.price)
            self.grow()

    def _answer_with_faces(self, prompt: Prompt, field: LineEdit) -> None:
        field.selectAll()
        faces = parse_faces(field.text(), parse(prompt.dice))
        if prompt.rolling_option:
            self.controller.answer(prompt, prompt.rolling_option, faces)
        else:
            self.controller.answer(prompt, faces)

    def _aftermath(self, run: CommandRun[Any, Any]) -> LayoutPart:
        """What to show when no question is left: the lasting effects, or the epitaph."""
        if self.opened.presenter.removed(run.progress.character):
            return epitaph_panel(self.controller)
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
