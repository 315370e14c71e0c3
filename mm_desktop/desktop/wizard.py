"""The page that creates a character: a list of steps, the current step, and the saved draft."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.portrait import Portrait, ask_portrait
from mm_desktop.desktop.forms.view import FormDialog, FormView
from mm_desktop.desktop.free_dice import roll_or_ask
from mm_desktop.desktop.sheet import succession
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button, CheckBox, Toggle, is_enter
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import (
    Panel,
    ScrollArea,
    Slot,
    as_widget,
    chain_focus,
    column,
    row,
    start_focus_at,
)
from mm_desktop.desktop.widgets.live import FileController, LiveWidget
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.dice import parse
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_draft import OpenDraft
from mm_desktop.play.workspace import Workspace
from mm_desktop.views.form_builder import ButtonOutcome
from mm_desktop.views.marks import Tone
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.wizard import KEEP, DraftState, NewCharacter, RollOnce, WizardStep

DraftController = FileController[OpenDraft]
_NAME_INTRO = "Everything here can be changed later, and is kept if you leave half-way."


class _NameStep(LiveWidget[DraftController]):
    """The first step of every game: a name and a portrait."""

    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        draft = controller.opened
        self.name: LineEdit = LineEdit(
            "Name", hint="Your character’s name", action=lambda: draft.rename(self.name.text())
        )
        self.portrait = Portrait(128)
        set_choices = partial(ask_portrait, self, draft.set_portrait)
        self.remove = Button("Remove", partial(draft.set_portrait, b""))
        fields = column(
            Label("Name", "heading"),
            self.name,
            Label("Portrait, if you like", "heading"),
            row(Button("Choose a picture…", set_choices), self.remove, None),
        )
        self.setLayout(column(Panel(row(self.portrait, (fields, 1), gap=24, margin=24)), None))
        self.first_field: QWidget | None = self.name

    def refresh(self) -> None:
        draft = self.controller.opened.value
        if self.name.clean_text != draft.name:
            self.name.setText(draft.name)
        self.portrait.display(draft.portrait, draft.name)
        self.remove.setVisible(bool(draft.portrait))


class _FormStep(LiveWidget[DraftController]):
    """One of a game's steps. Each edit is saved to the draft, and the form shows the draft."""

    def __init__(self, controller: DraftController, step: WizardStep[Any]) -> None:
        super().__init__(controller)
        self.draft, self.step = controller.opened, step
        self.view = FormView(OpenForm(step.form, lambda: self.draft.state), self._perform)
        self.view.enter_submits = False
        self.view.edited.connect(self._keep)
        self._state = self.draft.state
        self.setLayout(column(self.view, None))
        self._focus = self.view.form.shown.focus
        first = self.view.body.widget_for(self._focus)
        # Enter skips an optional step, and so must not press one of its buttons.
        self.first_field = None if step.optional and isinstance(first, Button) else first

    def refresh(self) -> None:
        if self.draft.state != self._state:
            self._state = self.draft.state
            self.view.form.forget_entries()
        self.view.enter({})
        if (focus := self.view.form.shown.focus) != self._focus:
            self._focus = focus
            self.view.focus_on(focus)

    def _keep(self) -> None:
        if not self.view.form.shown.problem:
            run_or_explain(self, partial(self.view.press, KEEP))

    def _perform(self, outcome: ButtonOutcome[DraftState[Any], Any]) -> None:
        draft, result = self.draft, outcome.command
        if outcome.form:
            FormDialog(self, outcome.form, lambda: draft.state, lambda new, _: draft.keep(new))
        elif isinstance(result, RollOnce):
            roller = self.controller.workspace.roller
            roll_or_ask(
                self, roller, parse(result.dice), result.title, partial(draft.keep_roll, result)
            )
        else:
            draft.keep(result)


class WizardPage(QWidget):
    """Creates a character step by step, with the list of steps at the left."""

    def __init__(
        self,
        workspace: Workspace,
        opened: OpenDraft,
        leave: Callback,
        done: Callable[[AnyOpenCharacter], object],
        switch_dice: Callback,
    ) -> None:
        super().__init__()
        self.workspace, self.opened, self.game, self.done = (
            workspace,
            opened,
            opened.value.game,
            done,
        )
        self.controller = DraftController(self, workspace, opened)
        titles = ["Name", *(step.title for step in opened.wizard.steps)]
        self.step_buttons = [
            Toggle(f"{at + 1}  {title}", partial(opened.go_to, at), role="step")
            for at, title in enumerate(titles)
        ]
        self.title, self.intro = Label(role="title"), Label(tone=Tone.QUIET, wrap=True)
        self.banners, self.content = Banners(), Slot()
        self.problem = Label(tone=Tone.WARNING, wrap=True)
        self.back = Button("Back", lambda: opened.go_to(opened.step - 1))
        self.real_dice = CheckBox("I roll my own dice", action=switch_dice)
        self.skip = Button("Skip to the end", partial(opened.go_to, len(titles) - 1), "link")
        self.next = Button("", self._next, "primary")
        self.next.setMinimumWidth(px(130))
        links = [
            Button("Start over", self._start_over, "link"),
            Button("Back to the library", leave, "link"),
        ]
        if opened.wizard.paper_form:
            links.insert(0, Button("Type in a paper sheet…", self.from_paper, "link"))
        game = Label(game_named(self.game).presenter.title, "heading", wrap=True)
        sidebar = Panel(column(game, *self.step_buttons, None, *links, gap=6, margin=14))
        sidebar.setFixedWidth(px(210))
        head = row(self.title, None, self.real_dice)
        footer = row((self.problem, 1), self.skip, self.back, self.next)
        main = as_widget(
            column(head, self.intro, self.banners, (ScrollArea(self.content), 1), footer)
        )
        main.setMaximumWidth(px(940))
        centred = as_widget(row((None, 0), sidebar, (main, 1), (None, 0), gap=22))
        centred.setMaximumHeight(px(620))
        self.setLayout(column(ScrollArea(column((None, 0), (centred, 1), (None, 0), gap=0))))
        self.controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        at, problems, steps = self.opened.step, self.opened.problems(), self.opened.wizard.steps
        step, last = steps[at - 1] if at else None, at == len(steps)
        page = self.content.content
        if isinstance(page, _FormStep) and page.step is step and page.view.form.shown.problem:
            problems[at] = page.view.form.shown.problem
        for number, toggle in enumerate(self.step_buttons):
            toggle.setChecked(number == at)
            toggle.setEnabled(number <= at or not any(problems[:number]))
        self.title.setText(step.title if step else "Name")
        self.intro.setText(step.intro if step else _NAME_INTRO)
        self.setProperty("topic", step.topic if step else "")
        troubles = file_problems.notices(self, self.controller.workspace, self.opened)
        self.banners.set_notices([*troubles, *succession.notices(self.opened)])
        self.problem.setText(next(filter(None, problems), "") if last else problems[at])
        self.real_dice.setVisible(bool(step and step.rolls_dice))
        self.real_dice.setChecked(self.workspace.roller.real_dice)
        self.skip.setVisible(bool(step and step.optional and not last))
        self.skip.setEnabled(not any(problems))
        self.back.setEnabled(at > 0)
        self.next.set_label("Finish" if last else "Next")
        self.next.setEnabled(not self.problem.text())
        if self.content.needs_rebuild(at):
            page = _FormStep(self.controller, step) if step else _NameStep(self.controller)
            if isinstance(page, _FormStep):
                page.view.edited.connect(self.refresh)
            self.content.set_content(page)
            chain_focus(
                self.step_buttons[-1], self.real_dice, page, self.skip, self.back, self.next
            )
            first = page.first_field or self.next
            start_focus_at(self, first)
            first.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.window().focusWidget()
        if is_enter(event):
            blocked = not self.next.isEnabled()
            (focused if blocked and isinstance(focused, Toggle) else self.next).click()
        else:
            super().keyPressEvent(event)

    def _start_over(self) -> None:
        self.opened.start_over()
        show_message(self, "Started over. Edit › Undo brings it all back.")

    def _next(self) -> None:
        draft = self.opened
        if draft.step < len(draft.wizard.steps):
            draft.go_to(draft.step + 1)
        else:
            self._finish(draft.wizard.create(draft.state))

    def from_paper(self) -> None:
        """Open the form for typing in a character that exists on paper."""
        if form := self.opened.wizard.paper_form:
            FormDialog(self, form, lambda: self.opened.state, lambda new, _: self._finish(new))

    def _finish(self, new: NewCharacter[Any, Any]) -> None:
        result = self.opened.add_to_library(new)
        self.done(result)
        self.opened.discard_for(result)
