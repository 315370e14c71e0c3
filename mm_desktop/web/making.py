"""The wizard that makes a character, as a browser's page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.play import succession
from mm_desktop.play.open_draft import OpenDraft
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.blocks import Block, Buttons, Text
from mm_desktop.views.dice import faces_form
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import ButtonOutcome
from mm_desktop.views.forms import Button
from mm_desktop.views.marks import Tone
from mm_desktop.views.succession import carried_over
from mm_desktop.views.wizard import KEEP, DraftState, RollOnce, StepForm, WizardStep
from mm_desktop.web.controls import Controls
from mm_desktop.web.live_form import LiveForm
from mm_desktop.web.messages import Header, Tap


def _name_form(form: StepForm[Any], draft: DraftState[Any]) -> None:
    form.submit(KEEP, form.text("Name", draft.name, placeholder="Your character’s name"))


_NAME_STEP: WizardStep[Any] = WizardStep(
    "Name", "All that you enter is kept on the GM’s laptop, even if you leave half-way.", _name_form
)


class Making:
    """Shows one step of a draft at a time, and saves each edit to it."""

    def __init__(
        self,
        draft: OpenDraft,
        workspace: Workspace,
        controls: Controls,
        leave: Callable[[], object],
        finish: Callable[[], object],
    ) -> None:
        self.draft, self._controls = draft, controls
        self._roller, self._files = workspace.roller, workspace.files
        self._leave, self._finish = leave, finish
        self._steps = [_NAME_STEP, *draft.wizard.steps]
        self._real_dice = False
        self._live = self._open_step()

    @property
    def key(self) -> str:
        return f"step {self.draft.step}"

    def header(self) -> Header:
        """It stays in view while the step scrolls, so it says what the step still needs."""
        at, problem = self.draft.step, self._problem()
        return Header(
            one_line(self.draft.value.name, 60) or "New character",
            problem or self._steps[at].title,
            Tone.WARNING if problem else Tone.QUIET,
            f"{at + 1} of {len(self._steps)}",
        )

    def blocks(self) -> list[Block]:
        at, button = self.draft.step, self._controls.button
        step = self._steps[at]
        blocks: list[Block] = [
            Text(step.title, style="heading", key="title"),
            Text(step.intro, tone=Tone.QUIET, key="intro"),
        ]
        if at == 0:
            blocks += self._predecessor()
        if step.rolls_dice:
            name = "Let the app roll" if self._real_dice else "Roll my own dice"
            switch = partial(self._use_real_dice, not self._real_dice)
            blocks.append(Buttons([button(name, name, switch)], key="dice"))
        # Back and Next are the form's own foot, so that the keyboard's Enter goes on.
        fields = self._controls.form(self._live)
        form = fields.form.but(buttons=tuple(self._ways_on()), topic=step.topic)
        blocks.append(fields.but(form=form))
        links = [button("leave", "Finish later", self._leave, "link")]
        last = len(self._steps) - 1
        if step.optional and at < last and not (self._problem() or any(self.draft.problems())):
            links.append(button("skip", "Skip to the end", partial(self._go_to, last), "link"))
        return [*blocks, Buttons(links, key="links")]

    def take(self, tap: Tap) -> None:
        """Act on a tap, and save what it has entered."""
        live = self._live
        is_in_step = tap.form == live.key
        is_way_on = is_in_step and any(tap.press == each.key for each in self._ways_on())
        self._controls.take(tap.but(press="") if is_way_on else tap)
        keeps = any(each.key == KEEP for each in live.form.shown.buttons)
        if is_in_step and keeps and not live.form.shown.problem:
            self._keep(live.form.outcome(KEEP).command)
        if is_way_on:
            self._controls.take(tap.but(form="", entries={}))
        if self.draft in self._files:  # It is gone once the character is finished.
            self.draft.save_soon()

    def _predecessor(self) -> list[Block]:
        draft = self.draft.value
        if draft.inheritance is None:
            return []
        name = one_line(draft.inheritance.predecessor, 60)
        renounce = partial(succession.renounce, self.draft)
        button = self._controls.button("renounce", "Not a successor", renounce, "small")
        return [
            Text(f"After {name}. {carried_over(draft.game, draft.inheritance)}", key="after"),
            Buttons([button], "chips", key="renounce"),
        ]

    def _ways_on(self) -> list[Button]:
        at, button = self.draft.step, self._controls.button
        if at == len(self._steps) - 1:
            on = button("finish", "Finish", partial(self._when_ready, self._finish), "primary")
        else:
            go_on = partial(self._when_ready, partial(self._go_to, at + 1))
            on = button(f"on to {at + 1}", "Next", go_on, "primary")
        if at == 0:
            return [on]
        return [button(f"back to {at - 1}", "Back", partial(self._go_to, at - 1)), on]

    def _problem(self) -> str:
        return self._live.form.shown.problem or self.draft.problems()[self.draft.step]

    def _when_ready(self, go_on: Callable[[], object]) -> None:
        # Next is never disabled: it may be tapped before the last keystroke has been answered.
        if problem := self._problem():
            raise Refused(problem)
        go_on()

    def _open_step(self) -> LiveForm:
        live = LiveForm(self._steps[self.draft.step].form, lambda: self.draft.state, self._perform)
        live.key = self.key  # What is typed while the host restarts still finds its form.
        return live

    def _go_to(self, step: int) -> None:
        self.draft.go_to(step)
        self._live = self._open_step()

    def _use_real_dice(self, real_dice: bool) -> None:
        self._real_dice = real_dice

    def _perform(self, outcome: ButtonOutcome[DraftState[Any], Any]) -> None:
        if outcome.form:
            self._controls.open_form(outcome.form, lambda: self.draft.state, self._keep)
        elif isinstance(outcome.command, RollOnce):
            self._roll(outcome.command)
        else:
            self._keep(outcome.command)

    def _keep(self, made: object, cause: str = "") -> None:
        before = self.draft.state
        if isinstance(made, str):
            self.draft.rename(made)
            self._live.enter({})
            return
        self.draft.keep(made)
        if self.draft.state != before:
            self._show_draft()

    def _show_draft(self) -> None:
        self._live.form.forget_entries()
        self._live.enter({})

    def _roll(self, roll: RollOnce[Any]) -> None:
        dice = parse(roll.dice)

        def keep(faces: tuple[int, ...], cause: str = "") -> None:
            self.draft.keep_roll(roll, faces or self._roller.throw(dice))
            self._show_draft()

        if self._real_dice:
            self._controls.open_form(partial(faces_form, roll.title), lambda: dice, keep)
        else:
            keep(())
