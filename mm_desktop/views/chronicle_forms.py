"""The forms for writing in the chronicle."""

from mm_desktop.engine.values import Value
from mm_desktop.storage.document import AnyDocument, ChronicleEntry
from mm_desktop.views.chronicle import FORGOTTEN
from mm_desktop.views.english import day_and_time
from mm_desktop.views.form_builder import FormBuilder


class Annotation(Value, frozen=True):
    """A player's own words on something that happened."""

    cause: str
    note: str


class OwnEntry(Value, frozen=True):
    """An entry that a player writes from nothing."""

    title: str
    note: str


def annotation_form(
    entry: ChronicleEntry,
    cause_forgotten: bool,
    form: FormBuilder[AnyDocument, Annotation],
    document: AnyDocument,
) -> None:
    """The form for the cause and the note of an existing entry."""
    form.describe(entry.title, day_and_time(entry.when))
    cause = entry.cause
    if cause_forgotten:
        form.note(FORGOTTEN, label="Cause")
    else:
        cause = form.text("Cause", cause, placeholder="such as a steam vent")
    form.submit("Save", Annotation(cause, form.text("Note", entry.note, lines=5)))


def entry_form(
    held: ChronicleEntry | None, form: FormBuilder[AnyDocument, OwnEntry], document: AnyDocument
) -> None:
    """The form for an entry of the player's own: the one that is `held`, or a new one."""
    form.describe("Edit the entry" if held else "A new entry", "The GM does not see it.")
    was = OwnEntry(held.title, held.note) if held else OwnEntry("", "")
    title = form.text("Title", was.title, placeholder="such as We reach the foundry")
    form.submit("Save" if held else "Add", OwnEntry(title, form.text("Note", was.note, lines=8)))
