"""Listing and editing the entries of a content pack."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from mm_desktop.engine.values import Value, with_id
from mm_desktop.storage.packs import AnyPack
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import FormBuilder, FormOf
from mm_desktop.views.marks import Tone

E = TypeVar("E")


class SaveEntry(Value, Generic[E], frozen=True):
    """Put an entry in place of the one with its id, or add it."""

    entry: E
    then_another: bool = False
    """Whether the form for a new entry opens next."""


class RemoveEntry(Value, frozen=True):
    """Take an entry out of its pack."""

    id: str


class DescribePack(Value, frozen=True):
    """Give a pack its name and description."""

    name: str
    about: str


class ChosenPack(Value, frozen=True):
    """One of the user's packs by its id, or with no id, a new one of this name."""

    id: str
    new_name: str = ""


class PackPresenter(Value, Generic[E], frozen=True):
    """What a game with content packs supplies, for entries of type `E`."""

    describe: Callable[[E], tuple[str, str]]
    """An entry's title, and a line about it."""
    entry_form: Callable[[E | None], FormOf[AnyPack, SaveEntry[E] | RemoveEntry]]
    """The form for an entry, or with None, for a new one."""
    from_sheet: Callable[[E], E]
    """An entry of a sheet as a pack keeps it: without what has become of it in play."""
    same_entry: Callable[[E, E], bool]
    """Whether two entries are versions of one thing, so that one replaces the other."""
    is_secret: Callable[[E], bool]
    """Whether an entry stays with the GM when its pack is shared with the table."""


def about_form(form: FormBuilder[AnyPack, DescribePack], pack: AnyPack) -> None:
    """The form for a pack's name and description."""
    form.describe("This pack")
    name, about = form.text("Name", pack.name), form.text("About", pack.about, lines=4)
    form.submit("Save", DescribePack(name, about))


def choose_pack_form(
    presenter: PackPresenter[E],
    entry: E,
    form: FormBuilder[Sequence[AnyPack], ChosenPack],
    own: Sequence[AnyPack],
) -> None:
    """The form that asks which of the user's own packs an entry is saved into."""
    title = one_line(presenter.describe(presenter.from_sheet(entry))[0], 60)
    form.describe("Save into a pack", f"{title} can then be taken by any character.")
    pack_id = form.choice("Pack", {**{pack.id: pack.name for pack in own}, "": "A new pack"})
    if not pack_id:
        form.submit("Save", ChosenPack("", form.text("Name of the pack")))
        if not own:
            form.focus("Name of the pack")
        return
    if any(presenter.same_entry(entry, each) for each in with_id(own, pack_id).entries):
        form.note("It replaces the entry of the same name in that pack.", tone=Tone.WARNING)
    form.submit("Save", ChosenPack(pack_id))
