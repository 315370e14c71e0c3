"""One dialog for a whole cascade: a receipt that grows, and one question at a time."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLayout, QWidget

from mm_desktop.drawing.ink import CENTRE, Ink, Type
from mm_desktop.presentation.dice import written
from mm_desktop.presentation.telling import Line, Mark, Prompt, Run, Tile, Tone
from mm_desktop.rules.dice import Dice, parse, parse_faces
from mm_desktop.rules.flow import Roll
from mm_desktop.ui.dice.odds import HOW_FORECASTS_WORK
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.canvas import Canvas
from mm_desktop.ui.kit.cells import Marked, line_list
from mm_desktop.ui.kit.dialogs import Dialog
from mm_desktop.ui.kit.fields import Field
from mm_desktop.ui.kit.layout import Item, Panel, Part, Slot, column, fill, row, tiles
from mm_desktop.ui.kit.text import Label, explain
from mm_desktop.ui.kit.theme import px
from mm_desktop.ui.sheet.epitaph import memorial

_LEAST_LINES, _MOST_LINES = 7, 12


class _Tile(Canvas):
    def __init__(self, tile: Tile) -> None:
        super().__init__(height=54)
        self.tile = tile
        self.setMinimumWidth(px(190))
        self.setAccessibleName(f"{tile.face}: {tile.title}, {tile.detail}")
        explain(self, f"{tile.title}: {tile.detail}", "afflictions")

    def draw(self, ink: Ink, rect: QRectF) -> None:
        ink.box(rect, "panel", "border", ink.look.radius)
        ink.text(QRectF(4, 0, 28, 54), str(self.tile.face), Type(21, "accent", True), CENTRE)
        ink.text(QRectF(36, 8, rect.width() - 44, 20), self.tile.title, Type(14, bold=True))
        ink.text(QRectF(36, 28, rect.width() - 86, 20), self.tile.detail, Type(13, "muted"))
        ink.diamonds(rect.right() - 41, 38, self.tile.level)


class Decisions(Dialog):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat.host, "")
        self.seat, self.opened = seat, seat.opened
        self.lines = line_list("What happened")
        self.lines.setMinimumWidth(px(330))
        self.receipt = Panel(column(Label("What happened", "heading"), self.lines, margin=12))
        self.question = Slot()
        self.add((row((self.receipt, 4), (self.question, 5), gap=18), 1))
        self.undo = Button("Undo all of it" if seat.panel else "Undo it for this one", self._undo)
        self.rest = Button("Roll the rest", self.opened.roll_the_rest)
        explain(self.rest, "The app rolls for every affliction that is still due.", "gaining")
        self.later = Button("Later", self.reject, tip="The question waits, even after a restart.")
        self.finish = Button("Done", self.accept, "primary")
        fill(self.foot, [self.undo, None, self.rest, self.later, self.finish])
        self._run: Run | None = None
        seat.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        opened, prompt = self.opened, self.seat.prompt
        run = opened.waiting or opened.last
        if run is self._run:
            return
        self._run = run
        if not run or self.seat.asks_in_panel or not (prompt or opened.telling.weighty(run)):
            self.accept()
            return
        lines = opened.telling.receipt(run)
        self._bare = bool(prompt and self._roll and not lines)
        if prompt and self._bare:
            self.retitle(prompt.heading)
            self.intro.tell(opened.value.name[:80])
        else:
            self.retitle(opened.telling.headline(opened.value.name, run))
            label = opened.telling.label(run.before, run.command)
            self.intro.tell(label * (label not in self.heading.text()))
        self.problem.hide()
        appears = bool(lines) and not self.receipt.isVisible()
        self.receipt.setVisible(bool(lines))
        if prompt:
            lines.append(Line(Mark.NONE, prompt.heading, "a roll" if self._roll else "your choice"))
        self.lines.outlined = bool(prompt)
        self.lines.show_rows([[Marked(line)] for line in lines])
        if appears:  # Later it scrolls, so that the buttons stay where they are.
            self.lines.setMinimumHeight(
                self.lines.height_for(min(max(len(lines) + 1, _LEAST_LINES), _MOST_LINES))
            )
        self.lines.go_to(len(lines) - 1)
        self.rest.setVisible(bool(prompt and (prompt.tiles or self._roll)))
        self.rest.name("Roll the rest" if prompt and prompt.tiles else "Let the app roll")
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

    @property
    def _roll(self) -> Roll | None:
        question = self.opened.question
        return question if isinstance(question, Roll) else None

    def _asking(self, prompt: Prompt) -> tuple[QLayout, QWidget]:
        heading = Label(prompt.heading, "heading", Tone.AFFLICTION * bool(prompt.tiles), wrap=True)
        items: list[Item] = [*[heading] * (not self._bare), Label(prompt.text, wrap=True)]
        if prompt.tiles:
            items.append(tiles([_Tile(tile) for tile in prompt.tiles], 2))
        answers: list[QWidget] = []
        offers = []
        safe = getattr(self.opened.question, "declined", "")
        for option in prompt.options:
            button = Button(
                option.label,
                partial(self.seat.answer, option.value),
                "primary" * (option.value == safe),
            )
            price = Label(option.price, "muted", wrap=True)
            explain(price, HOW_FORECASTS_WORK)
            button.setAccessibleDescription(option.price)
            answers.insert(0 if option.value == safe else len(answers), button)
            offers.append(column(button, price, None, gap=4))
        items.append(tiles(offers, 2 if len(offers) == 2 else 1))
        if self._roll or prompt.own_die:
            dice = self._roll.dice if self._roll else parse(f"d{len(prompt.tiles)}")
            name = written(dice).removeprefix("1d") if len(dice.sides) == 1 else ""
            name = f"d{name}" if name else f"{len(dice.sides)} dice"
            label = f"{'Type the' if self._roll else 'Or type your own'} {name}"
            field = Field(label, hint="a space between them" * (len(dice.sides) > 1))
            field.on_enter = partial(self._typed, field, dice, prompt.own_die)
            items.append(
                row(Label(label, tone=Tone.QUIET), (field, 1), Button("Enter", field.on_enter))
            )
            answers.insert(0 if self.opened.cup.real_dice else len(answers), field)
        return column(*items, None, gap=10), answers[0]

    def _typed(self, field: Field, dice: Dice, option: str) -> None:
        field.selectAll()
        self.seat.answer(*[option] * bool(option), parse_faces(field.text(), dice))

    def _aftermath(self, run: Run) -> Part:
        if self.opened.telling.removed(run.progress.character):
            return memorial(self.opened.value)
        items: list[Item] = []
        for title, text in self.opened.telling.aftermath(run):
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
