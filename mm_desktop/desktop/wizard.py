"""The wizard's frame: its steps, the name and portrait, and the draft that it keeps."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.portrait import Portrait, ask_portrait
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button, Toggle, is_enter
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import (
    Panel,
    ScrollArea,
    Slot,
    as_widget,
    chain_focus,
    column,
    row,
)
from mm_desktop.desktop.widgets.live import FileController, LiveWidget
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.flow import Answer
from mm_desktop.engine.rules import Command, rules_of
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import part_of
from mm_desktop.play.open_character import OpenCharacter, first_entry, require_name
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, drafts, rescue
from mm_desktop.storage.document import AnyDocument, CharacterDocument
from mm_desktop.storage.drafts import AnyDraft, Draft
from mm_desktop.views.presenter import Tone, presenter_of


class DraftController(FileController[OpenFile[AnyDraft]]):
    @property
    def choices(self) -> Any:
        return self.opened.value.choices

    def choose(self, **changes: Any) -> None:
        self.opened.change("choice", ", ".join(changes), choices=self.choices.but(**changes))

    def choose_for_good(self, **changes: Any) -> None:
        """For dice, which undo must not let anyone roll again."""
        self.opened.done, self.opened.undone = [], []
        self.opened.record(choices=self.choices.but(**changes))


class WizardStep(Value, frozen=True):
    title: str
    intro: str
    build: Callable[[DraftController], QWidget]
    problem: Callable[[Any], str] = lambda choices: ""
    """What must be done before going on."""
    topic: str = ""


class WizardParts(Value, frozen=True):
    """What a game supplies to the wizard."""

    steps: Sequence[WizardStep]
    create: Callable[[Any], tuple[Any, Command | None, Sequence[Answer]]]
    from_paper: Callable[[QWidget, str, Callable[[str, Any], object]], None] | None = None
    """Opens a form for a character who has been played on paper."""


def open_draft(workspace: Workspace, game: str) -> OpenFile[AnyDraft]:
    path = workspace.draft_path(game)
    begun = path.exists() or rescue.find(workspace.folders, path)
    new = None if begun else Draft(game=game, name="", choices=rules_of(game).choices())
    return workspace.acquire(path, drafts.decode, OpenFile, new)


def new_character(
    workspace: Workspace, game: str, name: str, character: Any, portrait: bytes = b""
) -> OpenCharacter:
    new: AnyDocument = CharacterDocument(
        game=game, name=require_name(name), id=disk.new_id(), character=character, portrait=portrait
    )
    return workspace.add(first_entry(new, "The story begins"))


class _Naming(LiveWidget[DraftController]):
    def __init__(self, controller: DraftController) -> None:
        super().__init__(controller)
        change = controller.opened.change
        self.name = LineEdit("Name", hint="Your character’s name")
        self.name.textEdited.connect(self._typed)
        self.portrait = Portrait(128)
        choose = partial(ask_portrait, self, lambda picture: change("portrait", portrait=picture))
        self.remove = Button("Remove", lambda: change("portrait", portrait=b""))
        fields = column(
            Label("Name", "heading"),
            self.name,
            Label("Portrait, if you like", "heading"),
            row(Button("Choose a picture…", choose), self.remove, None),
        )
        self.setLayout(column(Panel(row(self.portrait, (fields, 1), gap=24, margin=24)), None))
        self.setFocusProxy(self.name)

    def _typed(self) -> None:
        typed = self.name.text()
        run_or_explain(
            self,
            lambda: self.controller.opened.change(
                "name", "name", name=typed.strip() and require_name(typed)
            ),
        )

    def refresh(self) -> None:
        draft = self.controller.opened.value
        if self.name.clean_text != draft.name:
            self.name.setText(draft.name)
        self.portrait.display(draft.portrait, draft.name)
        self.remove.setVisible(bool(draft.portrait))


class WizardPage(QWidget):
    def __init__(
        self,
        workspace: Workspace,
        opened: OpenFile[AnyDraft],
        leave: Callback,
        done: Callable[[OpenCharacter], object],
    ) -> None:
        super().__init__()
        self.workspace, self.opened, self.game, self.done = (
            workspace,
            opened,
            opened.value.game,
            done,
        )
        self.controller = DraftController(self, workspace, opened)
        self.parts: WizardParts = part_of(self.game, "ui", "wizard")
        intro = "Everything here can be changed later, and is kept if you leave half-way."
        self.steps = [WizardStep("Name", intro, _Naming), *self.parts.steps]
        self.rail = [
            Toggle(f"{at + 1}  {step.title}", partial(self.go_to, at), role="step")
            for at, step in enumerate(self.steps)
        ]
        self.title, self.intro = Label(role="title"), Label(tone=Tone.QUIET, wrap=True)
        self.banners, self.content = Banners(), Slot()
        self.problem = Label(tone=Tone.WARNING, wrap=True)
        self.back = Button("Back", lambda: self.go_to(self.at - 1))
        self.next = Button("", self._next, "primary")
        self.next.setMinimumWidth(px(130))
        side = [
            Button("Start over", self._start_over, "link"),
            Button("Back to the library", leave, "link"),
        ]
        if self.parts.from_paper:
            side.insert(0, Button("Type in a paper sheet…", self.from_paper, "link"))
        game = Label(presenter_of(self.game).title, "heading", wrap=True)
        rail = Panel(column(game, *self.rail, None, *side, gap=6, margin=14))
        rail.setFixedWidth(px(210))
        foot = row((self.problem, 1), self.back, self.next)
        main = as_widget(
            column(self.title, self.intro, self.banners, (ScrollArea(self.content), 1), foot)
        )
        main.setMaximumWidth(px(940))
        stage = as_widget(row((None, 0), rail, (main, 1), (None, 0), gap=22))
        stage.setMaximumHeight(px(620))
        self.setLayout(column(ScrollArea(column((None, 0), (stage, 1), (None, 0), gap=0))))
        self.controller.changed.connect(self.refresh)
        self.refresh()

    @property
    def at(self) -> int:
        return min(self.opened.value.step, len(self.steps) - 1)

    def _problems(self) -> list[str]:
        draft = self.opened.value
        named = "" if draft.name.strip() else "Type a name to go on."
        return [named, *(step.problem(draft.choices) for step in self.parts.steps)]

    def refresh(self) -> None:
        at, step, problems = self.at, self.steps[self.at], self._problems()
        last = at == len(self.steps) - 1
        for number, toggle in enumerate(self.rail):
            toggle.setChecked(number == at)
            toggle.setEnabled(number <= at or not any(problems[:number]))
        self.title.setText(step.title)
        self.intro.setText(step.intro)
        self.setProperty("topic", step.topic)
        self.banners.post(file_problems.notices(self, self.opened))
        self.problem.setText(next(filter(None, problems), "") if last else problems[at])
        self.back.setEnabled(at > 0)
        self.next.name("Finish" if last else "Next")
        self.next.setEnabled(not self.problem.text())
        if self.content.stale(at):
            page = step.build(self.controller)
            self.content.put(page)
            chain_focus(self.rail[-1], page, self.back, self.next)
            self.setFocusProxy(page if page.focusProxy() else self.next)
            self.setFocus()

    def go_to(self, at: int) -> None:
        self.opened.record(step=at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.window().focusWidget()
        if is_enter(event):
            stuck = not self.next.isEnabled()
            (focused if stuck and isinstance(focused, Toggle) else self.next).click()
        else:
            super().keyPressEvent(event)

    def _start_over(self) -> None:
        self.opened.change(
            "starting over", name="", portrait=b"", step=0, choices=rules_of(self.game).choices()
        )
        show_message(self, "Started over. Edit › Undo brings it all back.")

    def _next(self) -> None:
        if self.at < len(self.steps) - 1:
            self.go_to(self.at + 1)
            return
        character, command, answers = self.parts.create(self.opened.value.choices)
        self._finish(self.opened.value.name, character, command, answers)

    def from_paper(self) -> None:
        if self.parts.from_paper:
            self.parts.from_paper(self, self.opened.value.name, self._finish)

    def _finish(
        self,
        name: str,
        character: Any,
        command: Command | None = None,
        answers: Sequence[Answer] = (),
    ) -> None:
        made = new_character(self.workspace, self.game, name, character, self.opened.value.portrait)
        if command:
            made.run(command, answers=answers)
        self.done(made)
        if made not in self.workspace.at_risk():
            self.workspace.discard(self.opened.path)
