"""What the rules and the GM ask of a phone's player, and the receipt of what has happened."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mm_desktop.engine.dice import parse, parse_faces
from mm_desktop.engine.flow import CommandRun
from mm_desktop.engine.values import Refused
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.views.blocks import Block, Buttons, Chances, Panel, Row, Text
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import ButtonOutcome, FormBuilder, FormOf
from mm_desktop.views.forms import Button, ButtonStyle
from mm_desktop.views.marks import Tone
from mm_desktop.views.prompts import Prompt, dice_label
from mm_desktop.views.results import ReceiptLine
from mm_desktop.web.controls import Controls, Do, OpenDialog
from mm_desktop.web.live_form import LiveForm
from mm_desktop.web.messages import Dialog

AnyRun = CommandRun[Any, Any]
_LINES_ABOVE_A_QUESTION = 2


def receipt_blocks(lines: Sequence[ReceiptLine]) -> list[Block]:
    return [
        Text(line.text, line.value, mark=line.mark, key=f"line {at}")
        for at, line in enumerate(lines)
    ]


def _receipt(lines: list[Block], is_finished: bool) -> list[Block]:
    """Above a question, all but the last lines are folded away, or it would be out of view."""
    if is_finished or len(lines) <= _LINES_ABOVE_A_QUESTION + 1:
        return [Panel(lines, "What happened", key="receipt")] if lines else []
    earlier, latest = lines[:-_LINES_ABOVE_A_QUESTION], lines[-_LINES_ABOVE_A_QUESTION:]
    return [Panel(earlier, "What happened before", folded=True, key="earlier"), *latest]


def _faces_form(is_first: bool, form: FormBuilder[Prompt, tuple[int, ...]], prompt: Prompt) -> None:
    dice = parse(prompt.dice)
    hint = "a space between them" if len(dice.sides) > 1 else ""
    label = dice_label(prompt, is_first)
    row = form.row(label, shares=(1, 0))
    typed = row.text(label, placeholder=hint, label="", key="Faces")
    faces: tuple[int, ...] = ()
    try:
        faces = parse_faces(typed, dice)
    except Refused as refusal:
        form.refuse(str(refusal))
    row.button("Enter", faces, style="primary")


class Questions:
    """Draws the open question. Each of its buttons names it, so none can answer the next."""

    def __init__(self, opened: AnyOpenCharacter, controls: Controls) -> None:
        self.opened, self.controls = opened, controls
        self.touched = ""
        """The id of the last command that the player started or answered."""
        self._read = opened.last
        self._priced: AnyRun | None = None
        self._faces: tuple[str, LiveForm] | None = None
        self._choices: tuple[str, OpenDialog] | None = None

    @property
    def is_choosing(self) -> bool:
        """Whether the form for taking up a request is open. It closes with its request."""
        if self._choices and self._choices[0] != self.opened.question_id:
            self.controls.close(self._choices[1])
            self._choices = None
        return bool(self._choices and self.controls.is_open(self._choices[1]))

    def prompt(self) -> Prompt | None:
        """The open question, with rough prices until the exact ones have been worked out."""
        opened = self.opened
        if opened.waiting is self._priced:
            return opened.prompt
        if opened.waiting:
            self.controls.slow_work.append(self._work_out_prices)
        return opened.quick_prompt

    def options(self, prompt: Prompt) -> Buttons:
        """A button for each answer, with its price."""
        buttons = [
            self._button(
                f"answer {each.value}",
                each.label,
                partial(self.opened.answer, prompt.question, each.value),
                "primary" if each.value == prompt.safe_option else "",
                each.price,
            )
            for each in prompt.options
        ]
        return Buttons(buttons, "stack", key="options")

    def dialog(self, undo: Button | None) -> Dialog | None:
        """The GM's request, the open question, or a receipt that has yet to be read."""
        opened = self.opened
        run = opened.waiting or opened.last
        if run is None or opened.failure_is_open or self.is_choosing:
            return None
        prompt = self.prompt()
        if prompt and opened.request:
            return self._request(run, prompt)
        if not prompt and (run is self._read or not opened.presenter.needs_receipt(run)):
            return None
        lines = receipt_blocks(opened.presenter.receipt(run))
        title = opened.presenter.headline(opened.value.name, run)
        if prompt and not lines:
            title = opened.presenter.label(run.before, run.command)
        blocks = _receipt(lines, is_finished=not prompt)
        foot, close = [undo.but(name="Undo all of it")] if undo else [], ""
        if prompt:
            blocks += self._question(prompt)
            if prompt.faces or not prompt.options:
                name = "Roll the rest" if prompt.faces else "Let the app roll"
                foot.append(self._button("roll the rest", name, opened.roll_the_rest))
        else:
            blocks += self._aftermath(run)
            read = partial(self._mark_read, run)
            foot.append(
                self.controls.button("read", "Done", read, "primary", meaning=opened.latest_id)
            )
            close = foot[-1].key
        if foot:
            blocks.append(Buttons(foot, key="foot"))
        if prompt and prompt.faces:
            faces = [Row(f"{e.face}: {e.title}", e.detail, key=str(e.face)) for e in prompt.faces]
            blocks.append(Panel(faces, "What each face brings", key="faces"))
        is_unasked = opened.latest_id != self.touched
        return Dialog(f"receipt {opened.latest_id}", title, blocks, close, is_unasked, "heading")

    def _button(
        self, key: str, name: str, do: Do, style: ButtonStyle = "", price: str = ""
    ) -> Button:
        question = self.opened.question_id, self.opened.value.pending
        return self.controls.button(key, name, do, style, help=price, meaning=question)

    def _work_out_prices(self) -> None:
        self._priced = self.opened.waiting
        _ = self.opened.prompt  # The character keeps it.

    def _mark_read(self, run: AnyRun) -> None:
        self._read = run

    def _question(self, prompt: Prompt) -> list[Block]:
        tone = Tone.AFFLICTION if prompt.faces else Tone.PLAIN
        blocks: list[Block] = [Text(prompt.heading, style="large", tone=tone, key="heading")]
        if prompt.text:
            blocks.append(Text(prompt.text, key="text"))
        answers: list[Block] = [self.options(prompt)] if prompt.options else []
        if prompt.dice:
            at = 0 if self.opened.uses_real_dice else len(answers)
            answers.insert(at, self.controls.form(self._faces_field(prompt)))
        pending = self.opened.value.pending
        if pending and pending.then:
            then = f"Once this is answered: {pending.then.label}."
            answers.append(Text(then, style="muted", key="then"))
        return blocks + answers

    def _faces_field(self, prompt: Prompt) -> LiveForm:
        def answer(outcome: ButtonOutcome[Prompt, tuple[int, ...]]) -> None:
            first = [prompt.rolling_option] if prompt.rolling_option else []
            self.opened.answer(prompt.question, *first, outcome.command or ())

        if not self._faces or self._faces[0] != prompt.question:
            form = partial(_faces_form, self.opened.uses_real_dice)
            self._faces = prompt.question, LiveForm(form, lambda: prompt, answer)
        return self._faces[1]

    def _aftermath(self, run: AnyRun) -> list[Block]:
        presenter = self.opened.presenter
        if presenter.removed(run.progress.character):
            status, tone = presenter.status(run.progress.character)
            return [Text(status, style="large", tone=tone, key="end")]
        effects = [
            Row(title, text, key=str(at))
            for at, (title, text) in enumerate(presenter.aftermath(run))
        ]
        return [Panel(effects, "What it means", key="aftermath")] if effects else []

    def _request(self, run: AnyRun, prompt: Prompt) -> Dialog:
        opened, (option, *others) = self.opened, prompt.options
        blocks: list[Block] = [Text(one_line(prompt.heading, 160), style="large", key="heading")]
        if opened.request and opened.request.why:
            blocks.append(Text(opened.request.why, key="why"))
        buttons = list(self.options(prompt).buttons) if others else []
        if not others:
            accept = partial(opened.take_up, prompt.question, run.command)
            name, price = f"{option.label} as asked", option.price
            if bar := option.with_bar:
                blocks += [Text(bar.terms, key="terms"), Chances(bar.shares, key="odds")]
                price = bar.follows
            buttons.append(self._button("as asked", name, accept, "primary", price))
        if form := opened.presenter.request_form(run.before, run.command):
            buttons.append(self._button("choose how", "Choose how…", partial(self._choose, form)))
        blocks.append(Buttons(buttons, "stack", key="options"))
        return Dialog(f"request {opened.latest_id}", "The GM asks", blocks, is_unasked=True)

    def _choose(self, form: FormOf[Any, Any]) -> None:
        character, question = self.opened.character, self.opened.question_id

        def take_up(command: object, _cause: str) -> None:
            self.opened.take_up(question, command)

        self._choices = question, self.controls.open_form(form, lambda: character, take_up)
