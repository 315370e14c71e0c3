"""The dice panel: a game's own check form, the last result, the roll log, and any dice."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from mm_desktop.desktop.forms.view import FormView
from mm_desktop.desktop.free_dice import Faces, FreeDiceField
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import LineCell, line_list
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, column, reveal, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import LazyRows
from mm_desktop.desktop.widgets.text import Callback, Label, restyle, run_or_explain, set_help
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon, timer
from mm_desktop.engine.dice import Dice, LabelledDice
from mm_desktop.views.actions import FROM_THE_SHEET, HINT
from mm_desktop.views.chronicle import CauseVeil, was_undone
from mm_desktop.views.dice import roll_title, working
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import group_key
from mm_desktop.views.forms import FormInput
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.prompts import Prompt
from mm_desktop.views.results import HOW_FORECASTS_WORK, ReceiptLine, RollResult

WIDTH = 318
_MAX_OPTIONS, _MAX_LINES = 3, 5


class ResultCard(Panel):
    """The latest result, with buttons for any choice that follows from it."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(role="raised")
        self.controller = controller
        self._previous_focus: QWidget | None = None
        self.number, self.headline = Label(role="figure"), Label(role="strong", wrap=True)
        self.detail, self.more = Label(role="muted", wrap=True), Label(role="small", wrap=True)
        self.text = Label(role="small", wrap=True)
        self.offers = [Button("", role="small") for _ in range(_MAX_OPTIONS)]
        set_help(self.more, HOW_FORECASTS_WORK, "bargains")
        head = row(self.number, (column(self.headline, self.detail, gap=0), 1), gap=10)
        head.setAlignment(self.number, Qt.AlignmentFlag.AlignTop)
        offers = column(row(*self.offers[:2], gap=4), self.offers[2], gap=4)
        self.setLayout(column(head, self.text, self.more, offers, gap=5, margin=(10, 7)))
        self.hide()

    def display(
        self,
        result: RollResult,
        more: str = "",
        prompt: Prompt | None = None,
        extra: MenuItem | None = None,
    ) -> None:
        """Show a result, with the options of a question about it or one `extra` button."""
        options = prompt.options if prompt else ()
        self.number.display(result.number, result.tone)
        self.headline.display(one_line(result.headline, 80))
        self.detail.display(one_line(result.detail, 240))
        self.text.display(one_line(result.text, 1_000))
        self.more.display(more)
        self.setAccessibleName(f"{result.number} {result.headline}. {result.detail}")
        restyle(self, "tone", Tone.WARNING if options else "")
        offers = [(extra, "")] if extra else []
        if prompt:
            offers = [
                (MenuItem(each.label, partial(self._answer, prompt, each.value)), each.price)
                for each in options
            ]
        for button, (offer, price) in zip(self.offers, offers, strict=False):
            button.set_label(offer.label)
            button.action = offer.run
            set_help(button, price, "bargains")
        for at, button in enumerate(self.offers):
            button.setVisible(at < len(offers))
        self.show()

    def take_focus(self) -> None:
        """Focus the safe answer, so that a second Enter never pays a price by accident."""
        focused = self.window().focusWidget()
        if focused and not self.isAncestorOf(focused):
            self._previous_focus = focused
        for button in [each for each in self.offers if each.isVisible()][-1:]:
            button.setFocus()

    def _answer(self, prompt: Prompt, option: str) -> None:
        if self._previous_focus and isValid(self._previous_focus):
            self._previous_focus.setFocus()
        self.controller.answer(prompt, option)


class DicePanel(LiveWidget[AnyCharacterController]):
    """The game's check form, the last result, the roll log, and a field for any dice."""

    def __init__(self, controller: AnyCharacterController, switch_dice: Callback) -> None:
        super().__init__(controller)
        form = self.form = FormView(controller.check_form, controller.perform, compact=True)
        form.updated.connect(controller.check_form_changed)
        self.card = ResultCard(controller)
        self._character = controller.character
        self.dice_switch = Button(
            "", switch_dice, "link", "Switch between the app’s dice and your own."
        )
        self.log = line_list(
            "Roll log", 22, "" if controller.opened.value.rolls else "Nothing rolled yet"
        )
        self.any_dice = FreeDiceField(controller.workspace.roller, self._rolled)
        self._shown: object = None
        self._logged: object = None
        head = row(Label("Check", "heading"), None, self.dice_switch)
        rolls = column(Label("Rolls", "heading"), (self.log, 1), gap=2)
        scroll = ScrollArea(column(head, form, self.card, (rolls, 1), gap=7, margin=(12, 0)))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        inside = column((scroll, 1), row(self.any_dice, margin=(12, 0)), gap=6, margin=(0, 10))
        self.setLayout(column(Panel(inside)))
        self.setFixedWidth(px(WIDTH))
        self._price_timer = timer(self, AFTER_PAINT_MS, self._show_full_prices)
        self._log_timer = timer(self, AFTER_PAINT_MS, self._list_rolls)
        controller.panel_prompt_shown.connect(self._show_card)
        controller.check_requested.connect(self._fill_in)

    def refresh(self) -> None:
        controller, opened = self.controller, self.controller.opened
        self.dice_switch.set_label(
            f"Rolled by: {'my own dice' if opened.roller.real_dice else 'the app'}"
        )
        if opened.character != self._character:
            self._character = opened.character
            self.form.enter({})
        if hint := self.form.body.widget_for(group_key(HINT)):
            hint.setVisible(not controller.asks_in_panel)
        run = opened.waiting or opened.last
        if run is not self._shown:
            self._shown = run
            if controller.asks_in_panel:
                self._ask(opened.quick_prompt)
                self._price_timer.start()
            elif run:
                label = opened.presenter.label(run.before, run.command)
                lines = [line for line in opened.presenter.consequences(run) if str(line) != label]
                result = opened.presenter.result(run) or RollResult("", label, "", Tone.PLAIN)
                more = [one_line(str(line), 90) for line in lines[:_MAX_LINES]]
                if len(lines) > _MAX_LINES:
                    more.append("…and more, in the chronicle")
                self.card.display(result, "\n".join(more))
                if result.number or result.text:
                    soon(self.card, partial(reveal, self.card))
            else:
                self.card.hide()
        self._log_timer.start()

    def _ask(self, prompt: Prompt | None) -> None:
        """Show a question about a roll beside its result, with the price of each option."""
        if prompt and prompt.result:
            # An offer's price says what it offers. That of declining needs its label.
            prices = [
                f"{each.label}: {each.price}" if each.value == prompt.safe_option else each.price
                for each in prompt.options
                if each.price
            ]
            self.card.display(prompt.result, "\n".join(prices), prompt)

    def _show_full_prices(self) -> None:
        opened = self.controller.opened
        if self.controller.asks_in_panel and opened.prompt != opened.quick_prompt:
            self._ask(opened.prompt)

    def _list_rolls(self) -> None:
        opened = self.controller.opened
        document, veil = opened.value, CauseVeil(opened.value)
        rolls = document.rolls

        def line(at: int) -> list[LineCell]:
            roll = rolls[-1 - at]
            undone = was_undone(document, roll)
            parts = [roll.result, veil.roll_cause(roll)]
            if undone:
                parts.append("undone")
            text = " · ".join(filter(None, parts))
            return [LineCell(ReceiptLine(Mark.NONE, roll.title, text), 13, undone)]

        if (
            logged := (rolls, veil.covers_from, len(document.chronicle), document.pending)
        ) != self._logged:
            self._logged = logged
            self.log.show_rows(LazyRows(len(rolls), line))

    def _fill_in(self, request: FormInput) -> None:
        """Enter what was clicked on the sheet into the check form, and roll it if asked."""
        self.form.enter(request.entries, FROM_THE_SHEET)
        if request.press:
            run_or_explain(self, partial(self.form.press, request.press))

    def _show_card(self) -> None:
        self.card.take_focus()
        reveal(self.card)

    def _rolled(self, roll: LabelledDice, faces: Faces) -> None:
        self.controller.opened.log_dice(roll, faces)
        if not self.controller.asks_in_panel:
            total = roll.dice.total(faces)
            hit = self.controller.opened.presenter.hit_action(
                str(LabelledDice(Dice((), total), roll.label))
            )
            self.card.display(
                RollResult(
                    numeral(total), roll_title(roll), working(roll.dice, faces), Tone.ACCENT
                ),
                extra=self.controller.menu_item(hit.but(label="Take it as damage…")),
            )
