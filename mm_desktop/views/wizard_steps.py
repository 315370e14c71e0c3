"""The parts of the wizard that every game has: the story, and lists of what is taken."""

from collections.abc import Sequence
from typing import Any

from mm_desktop.engine.gear import Gear
from mm_desktop.views.english import listed, numeral, one_line
from mm_desktop.views.form_builder import FormOf, S, Section, T
from mm_desktop.views.gear import gear_title
from mm_desktop.views.profile import profile_fields
from mm_desktop.views.wizard import KEEP, DraftState, StepForm, WizardStep


def _story_form(form: StepForm[Any], draft: DraftState[Any]) -> None:
    form.submit(KEEP, profile_fields(form.group("fields", framed=True), draft.profile, lines=2))


STORY_STEP: WizardStep[Any] = WizardStep(
    "Story",
    "Who are they? Write as much or as little as you like. Your GM may read it.",
    _story_form,
    optional=True,
)


def inherited_note(section: Section[S, T], gear: Sequence[Gear], money: int) -> None:
    """List the money and the gear that a successor has besides what they choose, if any."""
    parts = [f"{numeral(money)} in money"] if money else []
    parts += map(gear_title, gear)
    if parts:
        panel = section.group("stack", framed=True, key="inherited")
        panel.note(one_line(f"You also inherit {listed(parts)}.", 600))


def taken_row(
    section: Section[S, T], key: str, title: str, about: str, edit: FormOf[S, T], without: T
) -> None:
    """A row for something that has been taken. `without` is the choices once it is removed."""
    row = section.row(key=key, shares=(1, 0, 0))
    words, name = row.group("stack"), one_line(title, 60)
    words.note(name, "strong")
    words.note(one_line(about, 200), "muted")
    row.button("Edit…", form=edit, style="small", help=f"Edit {name}", key=f"edit {key}")
    row.button("Remove", without, style="small", help=f"Remove {name}", key=f"remove {key}")
