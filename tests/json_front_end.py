"""A front end with no Qt. All that it reads and sends goes through JSON, as it would to a phone."""

import msgspec

from mm_desktop.views.actions import FROM_THE_SHEET, Notice
from mm_desktop.views.forms import Button, ChoiceField, Form, FormInput, Note, parts_in
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.prompts import Prompt


def over_the_wire(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def starting_with(text, things, name):
    """The thing whose name is `text`, or else the first whose name starts with it."""
    found = [each for each in things if name(each) == text]
    found = found or [each for each in things if name(each).startswith(text)]
    assert found, f"no {text!r} among {[name(each) for each in things]}"
    return found[0]


def leaves(actions):
    return [leaf for each in actions for leaf in (leaves(each.within) if each.within else [each])]


class FrontEnd:
    """Knows forms, buttons and notices, and nothing of any game."""

    def __init__(self, subject, run):
        self._subject, self._run = subject, run
        self.open_form = self.check_form = None

    @property
    def form(self):
        return over_the_wire((self.open_form or self.check_form).shown, Form)

    @property
    def parts(self):
        return [*self.form.buttons, *parts_in(self.form.body)]

    def reads(self):
        return "\n".join(part.text for part in self.parts if isinstance(part, Note))

    def choose(self, label, actions):
        offered = leaves(actions)
        buttons = over_the_wire([each.button() for each in offered], list[Button])
        button = starting_with(label, buttons, lambda each: each.name)
        assert button.enabled
        action = next(each for each in offered if each.button().key == button.key)
        if action.check:
            self.open_form = None
            self.check_form.enter(action.check.entries, FROM_THE_SHEET)
            if action.check.press:
                self._send(FormInput({}, action.check.press))
        else:
            self._perform(action)

    def open(self, define):
        self.open_form = OpenForm(define, self._subject)

    def fill(self, fields):
        """One at a time, as a person would. A choice is made by its option's label."""
        for name, value in fields.items():
            inputs = [part for part in self.parts if hasattr(part, "value")]
            field = starting_with(name, inputs, lambda each: each.name)
            if isinstance(field, ChoiceField):
                value = starting_with(value, field.options, lambda each: each.label).key
            self._send(FormInput({field.key: value}))

    def press(self, name):
        buttons = [part for part in self.parts if isinstance(part, Button)]
        button = starting_with(name, buttons, lambda each: each.name)
        assert button.enabled
        self._send(FormInput({}, button.key))

    def _send(self, sent):
        form, sent = self.open_form or self.check_form, over_the_wire(sent, FormInput)
        form.enter(sent.entries)
        if sent.press:
            self._perform(form.outcome(sent.press))
            form.enter({}, sent.press)

    def _perform(self, outcome):
        if outcome.form:
            self.open(outcome.form)
        elif outcome.command is not None:
            self._run(outcome.command, outcome.cause)
            self.open_form = None


class Player(FrontEnd):
    def __init__(self, opened):
        super().__init__(lambda: opened.character, opened.run)
        self.opened, self.presenter = opened, opened.presenter
        self.check_form = OpenForm(self.presenter.check_form, self._subject)

    @property
    def notices(self):
        notices = self.presenter.notices(self.opened.character)
        shown = [notice.converted(lambda action: action.button()) for notice in notices]
        return over_the_wire(shown, list[Notice[Button]])

    @property
    def prompt(self):
        return over_the_wire(self.opened.prompt, Prompt | None)

    def act(self, label):
        """From a notice, or from the Character menu."""
        character = self.opened.character
        urgent = [action for each in self.presenter.notices(character) for action in each.actions]
        self.choose(label, [*urgent, *self.presenter.actions(character)])

    def do(self, name):
        """Click one of the actions."""
        row = starting_with(name, self.check_form.rows(), lambda each: each.name)
        self._send(FormInput({}, row.key))

    def answer(self, label):
        option = starting_with(label, self.prompt.options, lambda each: each.label)
        self.opened.answer(self.prompt.question, option.value)

    def type_dice(self, *faces):
        assert self.prompt.dice
        self.opened.answer(self.prompt.question, over_the_wire(faces, tuple[int, ...]))
