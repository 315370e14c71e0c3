"""The dice panel: a game's own check form, the last result, the roll log, and any dice."""

from functools import partial

from PySide6.QtCore import Qt

from mm_desktop.desktop.forms.view import FormView
from mm_desktop.desktop.free_dice import Faces, FreeDiceField
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.result_card import ResultCard
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import LineCell, line_list
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, as_widget, column, reveal, row
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.model import LazyRows
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import after_paint, soon
from mm_desktop.engine.dice import Dice, LabelledDice
from mm_desktop.views.actions import FROM_THE_SHEET, HINT, OUTLOOK
from mm_desktop.views.chronicle import CauseVeil, roll_outcome, was_undone
from mm_desktop.views.dice import roll_title, working
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import group_key
from mm_desktop.views.forms import FormInput
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.my_table import roll_and_result
from mm_desktop.views.prompts import Prompt
from mm_desktop.views.results import ReceiptLine, RollResult

WIDTH = 318
_MAX_LINES = 5


def public_roll_cell(line: str) -> LineCell:
    """A roll at the table, with its result at the right, where a long name cannot hide it."""
    return LineCell(ReceiptLine(Mark.NONE, *roll_and_result(line)), 13)


class DicePanel(LiveWidget[AnyCharacterController]):
    """The game's check form, the last result, the roll log, and a field for any dice."""

    def __init__(self, controller: AnyCharacterController, switch_dice: Callback) -> None:
        super().__init__(controller)
        form = self.form = FormView(controller.check_form, controller.perform, compact=True)
        form.updated.connect(controller.check_form_changed)
        self.card = ResultCard(controller)
        self._subject = controller.character, controller.opened.post.companions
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
        self._heading, self._whose = Label("Rolls", "heading"), Button("", self._switch_log, "link")
        self._prefers_own_rolls = False
        heading = row(self._heading, None, self._whose)
        self._rolls = as_widget(column(heading, (self.log, 1), gap=2))
        self._whose.hide()
        parts = column(head, form, self.card, (self._rolls, 1), (None, 0), gap=7, margin=(12, 0))
        scroll = self.scroll_area = ScrollArea(parts)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        inside = column((scroll, 1), row(self.any_dice, margin=(12, 0)), gap=6, margin=(0, 10))
        self.setLayout(column(Panel(inside)))
        self.setFixedWidth(px(WIDTH))
        self._price_timer = after_paint(self, self._show_full_prices)
        self._log_timer = after_paint(self, self._list_rolls)
        controller.table_changed.connect(self._list_rolls)
        controller.panel_prompt_shown.connect(self._show_card)
        controller.check_requested.connect(self._fill_in)
        controller.dice_requested.connect(self.any_dice.roll)

    def refresh(self) -> None:
        controller, opened = self.controller, self.controller.opened
        self.dice_switch.set_label(
            "Rolled by hand" if opened.roller.real_dice else "Rolled by the app"
        )
        if (subject := (opened.character, opened.post.companions)) != self._subject:
            self._subject = subject
            self.form.enter({})
        if hint := self.form.body.widget_for(group_key(HINT)):
            hint.setVisible(not controller.asks_in_panel)
        self._rolls.setVisible(not controller.asks_in_panel)  # The offers need its room.
        run = opened.waiting or opened.last
        if run is not self._shown:
            self._shown = run
            if opened.latest_is_an_order or controller.seat.is_receiving:
                self.card.drop_focus()
            if controller.asks_in_panel:
                self._ask(opened.quick_prompt)
                self._price_timer.start()
            elif run and not opened.request:
                label = opened.presenter.label(run.before, run.command)
                lines = [line for line in opened.presenter.consequences(run) if str(line) != label]
                result = opened.presenter.result(run) or RollResult("", label, "", Tone.PLAIN)
                more = [one_line(str(line), 90) for line in lines[:_MAX_LINES]]
                if len(lines) > _MAX_LINES:
                    more.append("…and more, in the chronicle")
                rejudge = None if opened.waiting else controller.rejudge_item(run)
                self.card.display(result, "\n".join(more), extra=rejudge)
                if result.number or result.text:
                    soon(self.card, partial(reveal, self.card))
            else:
                self.card.hide()
        self._make_room()
        self._log_timer.start()

    def _make_room(self) -> None:
        """Hide the next roll's odds for as long as they would push an offer out of view."""
        outlook = self.form.body.widget_for(group_key(OUTLOOK))
        if outlook is None:
            return
        if not self.controller.asks_in_panel:
            outlook.show()
            return
        room, content = self.scroll_area.viewport().size(), self.scroll_area.widget()
        if content and content.heightForWidth(room.width()) > room.height():
            outlook.hide()

    def _ask(self, prompt: Prompt | None) -> None:
        """Show a question about a roll beside its result, with the price of each option."""
        if prompt and prompt.result and (run := self.controller.opened.waiting):
            self.card.display(prompt.result, prompt=prompt, extra=self.controller.rejudge_item(run))

    def _show_full_prices(self) -> None:
        opened = self.controller.opened
        if self.controller.asks_in_panel and opened.prompt != opened.quick_prompt:
            self._ask(opened.prompt)
        self._make_room()

    def _switch_log(self) -> None:
        self._prefers_own_rolls = not self._prefers_own_rolls
        self._list_rolls()

    def _list_rolls(self) -> None:
        """List the table's public rolls while there are any, unless the player wants their own."""
        public = self.controller.seat.table.rolls
        shows_table = bool(public) and not self._prefers_own_rolls
        self._heading.setText("At the table" if shows_table else "Rolls")
        self._whose.set_label("My rolls" if shows_table else "The table’s")
        self._whose.setVisible(bool(public))
        if not shows_table:
            self._list_own_rolls()
        elif public != self._logged:
            self._logged = public
            self.log.show_rows([[public_roll_cell(text)] for text in public])

    def _list_own_rolls(self) -> None:
        opened = self.controller.opened
        document, veil = opened.value, CauseVeil(opened.value)
        rolls = document.rolls

        def line(at: int) -> list[LineCell]:
            roll = rolls[-1 - at]
            text, undone = roll_outcome(document, veil, roll), was_undone(document, roll)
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
            soon(self.card, partial(reveal, self.card))
