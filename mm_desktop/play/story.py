"""The changes that a player makes to a character's profile, journal and own chronicle entries."""

from collections.abc import Callable

from mm_desktop.engine.values import Refused, replaced, require_name, with_id, without
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.document import AnyDocument, ChronicleEntry, JournalPage, Profile
from mm_desktop.views.english import one_line
from mm_desktop.views.journal import pages_of, title_of


def type_in_profile(opened: AnyOpenCharacter, edit: Callable[[Profile], Profile]) -> None:
    """Keep what has been typed in one field of the profile."""
    opened.record_typing(lambda document: document.but(profile=edit(document.profile)))


def type_title(opened: AnyOpenCharacter, page_id: str, title: str) -> None:
    """Keep what has been typed as a page's title."""
    _type_on_page(opened, page_id, lambda page: page.but(title=title))


def type_text(opened: AnyOpenCharacter, page_id: str, text: str) -> None:
    """Keep what has been typed on a page."""
    _type_on_page(opened, page_id, lambda page: page.but(text=text))


def _type_on_page(
    opened: AnyOpenCharacter, page_id: str, edit: Callable[[JournalPage], JournalPage]
) -> None:
    present = with_id(pages_of(opened.value), page_id)

    def typed(document: AnyDocument) -> AnyDocument:
        # A version from before the page was added gains it, so that no undo takes the typing.
        page = next((each for each in document.journal if each.id == page_id), present)
        return document.but(journal=replaced(document.journal, edit(page)))

    opened.record_typing(typed)


def add_page(opened: AnyOpenCharacter) -> str:
    """Add a blank page at the end of the journal, and return its id."""
    page = JournalPage(new_id())
    if not opened.value.journal:  # The page on offer becomes a real one, outside the undo step.
        opened.record(opened.value.but(journal=pages_of(opened.value)))
    opened.change("adding a page", opened.value.but(journal=(*opened.value.journal, page)))
    return page.id


def move_page(opened: AnyOpenCharacter, page_id: str, by: int) -> None:
    """Move a page this many places towards the end, or as far as it can go."""
    pages = list(opened.value.journal)
    at = pages.index(with_id(pages, page_id))
    pages.insert(max(0, at + by), pages.pop(at))
    opened.change("moving a page", opened.value.but(journal=tuple(pages)))


def delete_page(opened: AnyOpenCharacter, page_id: str) -> None:
    pages = pages_of(opened.value)
    label = f"deleting “{one_line(title_of(with_id(pages, page_id)), 60)}”"
    # The blank page has an id of its own, or typing on it would replace what undo brings back.
    left = without(pages, page_id) or (JournalPage(new_id()),)
    opened.change(label, opened.value.but(journal=left))


def edit_entry(opened: AnyOpenCharacter, entry_id: str, title: str, note: str) -> None:
    """Rewrite a chronicle entry that the player wrote."""
    entry = _own_entry(opened, entry_id).but(title=require_name(title), note=note)
    chronicle = replaced(opened.value.chronicle, entry)
    opened.change("editing an entry", opened.value.but(chronicle=chronicle))


def delete_entry(opened: AnyOpenCharacter, entry_id: str) -> None:
    """Delete a chronicle entry that the player wrote."""
    label = f"deleting “{one_line(_own_entry(opened, entry_id).title, 60)}”"
    opened.change(label, opened.value.but(chronicle=without(opened.value.chronicle, entry_id)))


def _own_entry(opened: AnyOpenCharacter, entry_id: str) -> ChronicleEntry:
    entry = with_id(opened.value.chronicle, entry_id)
    if not entry.is_own:
        raise Refused("Only an entry that you wrote can be edited or deleted.")
    return entry
