"""Listing and editing the entries of a content pack."""

from collections.abc import Callable
from typing import Generic, TypeVar

from mm_desktop.engine.values import Value
from mm_desktop.storage.packs import AnyPack
from mm_desktop.views.form_builder import FormBuilder, FormOf

E = TypeVar("E")


class SaveEntry(Value, Generic[E], frozen=True):
    """Put an entry in place of the one with its id, or add it."""

    entry: E


class RemoveEntry(Value, frozen=True):
    """Take an entry out of its pack."""

    id: str


class DescribePack(Value, frozen=True):
    """Give a pack its name and description."""

    name: str
    about: str


class PackPresenter(Value, Generic[E], frozen=True):
    """What a game with content packs supplies, for entries of type `E`."""

    describe: Callable[[E], tuple[str, str]]
    """An entry's title, and a line about it."""
    entry_form: Callable[[E | None], FormOf[AnyPack, SaveEntry[E] | RemoveEntry]]
    """The form for an entry, or with None, for a new one."""


def about_form(form: FormBuilder[AnyPack, DescribePack], pack: AnyPack) -> None:
    """The form for a pack's name and description."""
    form.describe("This pack")
    name, about = form.text("Name", pack.name), form.text("About", pack.about, lines=4)
    form.submit("Save", DescribePack(name, about))
