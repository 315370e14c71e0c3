"""The latest roll on a phone, with the offers that follow it, and rolls that no rule asks for."""

from functools import partial
from typing import Any

from mm_desktop.engine.dice import Dice, LabelledDice, parse_labelled
from mm_desktop.engine.values import Refused
from mm_desktop.views.blocks import Block, Buttons, Text
from mm_desktop.views.dice import faces_form, roll_title, working
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import FormBuilder, FormOf
from mm_desktop.views.forms import Button
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import RollResult
from mm_desktop.web.offers import CharacterOffers
from mm_desktop.web.questions import AnyRun, Questions, receipt_blocks

_MAX_LINES = 4


def _any_dice_form(form: FormBuilder[None, LabelledDice], _: None) -> None:
    form.describe("Any dice", "2d3+1, 4d6kh3, 2d20kl1 or d%, then a label if you like.")
    typed = form.text("Dice", placeholder="such as 2d3+1")
    tiles = form.tiles(4)
    for sides in (3, 4, 6, 8, 10, 12, 20, 100):
        tiles.button(f"d{sides}", parse_labelled(f"1d{sides}"))
    roll = LabelledDice(Dice((), 0), "")
    try:
        roll = parse_labelled(typed)
    except Refused as refusal:
        form.refuse(str(refusal))
    form.submit("Roll", roll)


def _card(result: RollResult) -> list[Block]:
    headline = one_line(result.headline, 80)
    blocks: list[Block] = [Text(headline, result.number, "large", result.tone, key="headline")]
    if result.detail:
        blocks.append(Text(one_line(result.detail, 240), style="muted", key="detail"))
    if result.text:
        blocks.append(Text(one_line(result.text, 1_000), style="small", key="text"))
    return blocks


class Results:
    """Draws what stays above the bar of tabs, until it is put away or something else happens."""

    def __init__(self, offers: CharacterOffers, questions: Questions) -> None:
        self.opened, self.controls = offers.opened, offers.controls
        self._offers, self._questions = offers, questions
        self._put_away = self.opened.last
        self._free_roll: tuple[LabelledDice, tuple[int, ...]] | None = None

    def blocks(self) -> list[Block]:
        opened = self.opened
        if opened.waiting:
            self._free_roll = None
            return self._open_failure(opened.waiting) if opened.failure_is_open else []
        if any(step.key == opened.latest_id for step in opened.undone):
            self._put_away = opened.last
        if opened.last and opened.last is not self._put_away:
            self._free_roll = None
            return self._finished(opened.last)
        return self._free(*self._free_roll) if self._free_roll else []

    def ask_for_dice(self) -> None:
        """Open the form that rolls any dice."""
        self.controls.open_form(_any_dice_form, lambda: None, lambda roll, _: self.roll(roll))

    def roll(self, roll: LabelledDice) -> None:
        """Roll any dice, or ask what real ones show."""

        def thrown(faces: tuple[int, ...], _cause: str = "") -> None:
            faces = faces or self.opened.roller.throw(roll.dice)
            self.opened.log_dice(roll, faces)
            self._put_away, self._free_roll = self.opened.last, (roll, faces)
            if self.opened.waiting:  # Its question keeps the place of the result.
                self.controls.message = f"{roll_title(roll)}: {working(roll.dice, faces)}"

        if self.opened.uses_real_dice and roll.dice.terms:
            form = partial(faces_form, roll.label or "Your dice")
            self.controls.open_form(form, lambda: roll.dice, thrown)
        else:
            thrown(())

    def _open_failure(self, run: AnyRun) -> list[Block]:
        prompt = self._questions.prompt()
        assert prompt and prompt.result
        blocks = [*_card(prompt.result), self._questions.options(prompt)]
        if again := self._judge_again(run):
            blocks.append(Buttons(again, "chips", key="more"))
        return blocks

    def _finished(self, run: AnyRun) -> list[Block]:
        presenter = self.opened.presenter
        label = presenter.label(run.before, run.command)
        lines = [line for line in presenter.consequences(run) if str(line) != label]
        blocks = _card(presenter.result(run) or RollResult("", label, "", Tone.PLAIN))
        blocks += receipt_blocks(lines[:_MAX_LINES])
        if len(lines) > _MAX_LINES:
            blocks.append(Text("…and more, in the chronicle", style="muted", key="rest"))
        return [*blocks, Buttons([*self._judge_again(run), self._hide()], "chips", key="more")]

    def _free(self, roll: LabelledDice, faces: tuple[int, ...]) -> list[Block]:
        total = roll.dice.total(faces)
        hit = self.opened.presenter.hit_action(str(LabelledDice(Dice((), total), roll.label)))
        take = self._offers.action(f"take {total} as damage", hit, "Take it as damage…")
        card = RollResult(numeral(total), roll_title(roll), working(roll.dice, faces), Tone.ACCENT)
        return [*_card(card), Buttons([take, self._hide()], "chips", key="more")]

    def _hide(self) -> Button:
        def hide() -> None:
            self._put_away, self._free_roll = self.opened.last, None

        shown = self.opened.latest_id, self._free_roll
        return self.controls.button("hide result", "Put away", hide, meaning=shown)

    def _judge_again(self, run: AnyRun) -> list[Button]:
        form, command_id = self.opened.presenter.rejudge_form(run), self.opened.latest_id

        def rejudge(command: object, _cause: str) -> None:
            self.opened.rejudge(command_id, command)

        def open_form(define: FormOf[Any, Any]) -> None:
            self.controls.open_form(define, lambda: run.before, rejudge)

        if form is None:
            return []
        do = partial(open_form, form)
        return [self.controls.button("judge again", "Forgot a modifier?", do, meaning=command_id)]
