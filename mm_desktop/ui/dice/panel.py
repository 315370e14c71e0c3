"""The dice panel: a game's own check form, the last result, the roll log, and any dice."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from mm_desktop.presentation.chronicle import Veil, was_undone
from mm_desktop.presentation.dice import working, written
from mm_desktop.presentation.telling import Line, Mark, Option, Result, Tone
from mm_desktop.presentation.words import numeral, one_line
from mm_desktop.rules.dice import Dice
from mm_desktop.ui.dice.odds import HOW_FORECASTS_WORK
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.dice.throw import AnyDice, Faces
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.cells import Marked, line_list
from mm_desktop.ui.kit.layout import Panel, Scroll, column, reveal, row
from mm_desktop.ui.kit.live import Live
from mm_desktop.ui.kit.model import LazyRows
from mm_desktop.ui.kit.text import Action, Label, explain, restyle
from mm_desktop.ui.kit.theme import px
from mm_desktop.ui.kit.timers import AFTER_PAINT_MS, soon, timer

WIDTH = 318
_MOST_OPTIONS, _MOST_LINES = 3, 5


class ResultCard(Panel):
    """What was just rolled, with any offer that goes with it."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(role="raised")
        self.seat = seat
        self._came_from: QWidget | None = None
        self.number, self.headline = Label(role="figure"), Label(role="strong", wrap=True)
        self.detail, self.more = Label(role="muted", wrap=True), Label(role="small", wrap=True)
        self.offers = [Button("", role="small") for _ in range(_MOST_OPTIONS)]
        explain(self.more, HOW_FORECASTS_WORK, "bargains")
        head = row(self.number, (column(self.headline, self.detail, gap=0), 1), gap=10)
        head.setAlignment(self.number, Qt.AlignmentFlag.AlignTop)
        offers = column(row(*self.offers[:2], gap=4), self.offers[2], gap=4)
        self.setLayout(column(head, self.more, offers, gap=5, margin=(10, 7)))
        self.hide()

    def tell(
        self, result: Result, more: str = "", options: Sequence[Option] = (), act: Act | None = None
    ) -> None:
        self.number.tell(result.number, result.tone)
        self.headline.tell(one_line(result.headline, 80))
        self.detail.tell(one_line(result.detail, 240))
        self.more.tell(more)
        self.setAccessibleName(f"{result.number} {result.headline}. {result.detail}")
        restyle(self, "tone", Tone.WARNING * bool(options))
        offers = [(Act(o.label, partial(self._answer, o.value)), o.price) for o in options]
        offers += [(act, "")] if act else []
        for button, (offer, price) in zip(self.offers, offers, strict=False):
            button.name(offer.label)
            button.action = offer.run
            explain(button, price, "bargains")
        for at, button in enumerate(self.offers):
            button.setVisible(at < len(offers))
        self.show()

    def take_focus(self) -> None:
        """At the safe answer, so that a second Enter never pays a price by accident."""
        focused = self.window().focusWidget()
        if focused and not self.isAncestorOf(focused):
            self._came_from = focused
        for button in [each for each in self.offers if each.isVisible()][-1:]:
            button.setFocus()

    def _answer(self, option: str) -> None:
        if self._came_from and isValid(self._came_from):
            self._came_from.setFocus()
        self.seat.answer(option)


class DicePanel(Live[Seat]):
    def __init__(
        self,
        seat: Seat,
        form: QWidget,
        switch_dice: Action,
        begin_hit: Callable[[Seat, str], object],
    ) -> None:
        super().__init__(seat)
        self._begin_hit = begin_hit
        self.form, self.card = form, ResultCard(seat)
        self.roller = Button("", switch_dice, "link", "Switch between the app’s dice and your own.")
        self.log = line_list("Roll log", 22, "Nothing rolled yet" * (not seat.opened.value.rolls))
        self.any_dice = AnyDice(seat.desk.cup, self._rolled)
        self._shown: object = None
        self._logged: object = None
        head = row(Label("Check", "heading"), None, self.roller)
        rolls = column(Label("Rolls", "heading"), (self.log, 1), gap=2)
        scroll = Scroll(column(head, form, self.card, (rolls, 1), gap=7, margin=(12, 0)))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        inside = column((scroll, 1), row(self.any_dice, margin=(12, 0)), gap=6, margin=(0, 10))
        self.setLayout(column(Panel(inside)))
        self.setFixedWidth(px(WIDTH))
        self._afterwards = timer(self, AFTER_PAINT_MS, self._list_rolls)
        seat.called.connect(self._call)

    def refresh(self) -> None:
        seat, opened = self.handle, self.handle.opened
        self.roller.name(f"Rolled by: {'my own dice' if opened.cup.real_dice else 'the app'}")
        run = opened.waiting or opened.last
        if run is not self._shown:
            self._shown = run
            if seat.asks_in_panel and (prompt := seat.prompt) and prompt.beside:
                prices = " ".join(option.price for option in prompt.options if option.price)
                self.card.tell(prompt.beside, prices, prompt.options)
            elif run:
                label = opened.telling.label(run.before, run.command)
                lines = [line for line in opened.telling.sequel(run) if str(line) != label]
                result = opened.telling.result(run) or Result("", label, "", Tone.PLAIN)
                more = [one_line(str(line), 90) for line in lines[:_MOST_LINES]]
                more += ["…and more, in the chronicle"] * (len(lines) > _MOST_LINES)
                self.card.tell(result, "\n".join(more))
                if result.number:
                    soon(self.card, partial(reveal, self.card))
            else:
                self.card.hide()
        self._afterwards.start()

    def _list_rolls(self) -> None:
        opened = self.handle.opened
        document, veil = opened.value, Veil(opened.value)
        rolls = document.rolls

        def line(at: int) -> list[Marked]:
            roll = rolls[-1 - at]
            undone = was_undone(document, roll)
            said = " · ".join(filter(None, (roll.result, veil.roll_cause(roll), "undone" * undone)))
            return [Marked(Line(Mark.NONE, roll.title, said), 13, undone)]

        if (
            logged := (rolls, veil.covers_from, len(document.chronicle), document.pending)
        ) != self._logged:
            self._logged = logged
            self.log.show_rows(LazyRows(len(rolls), line))

    def _call(self) -> None:
        self.card.take_focus()
        reveal(self.card)

    def _rolled(self, dice: Dice, faces: Faces) -> None:
        self.handle.opened.log_dice(dice, faces)
        if not self.handle.asks_in_panel:
            total = numeral(dice.total(faces))
            hit = self.handle.when_free(lambda seat: self._begin_hit(seat, str(dice.total(faces))))
            self.card.tell(
                Result(total, written(dice), working(dice, faces), Tone.ACCENT),
                act=Act("Take it as a hit…", hit),
            )
