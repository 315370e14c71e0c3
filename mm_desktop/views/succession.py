"""Succession: choosing what passes from a character who is out of play to the next one."""

from collections.abc import Callable
from typing import Any, Generic

from mm_desktop.engine.flow import C
from mm_desktop.engine.values import Value
from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.drafts import Inheritance
from mm_desktop.views.english import counted, listed, one_line
from mm_desktop.views.form_builder import FormBuilder


class Heirloom(Value, Generic[C], frozen=True):
    """Something on a game's sheet that can pass to a successor."""

    key: str
    """Drafts store it, so it never changes."""
    describe: Callable[[C], str]
    """What a character has of it, such as `Rank 3`. Empty if there is nothing to pass on."""
    hand_down: Callable[[C, C], C]
    """Given the predecessor and the successor, the successor who has it."""
    ticked: bool = False


def succession_form(
    table_folder: str,
    live_table: str | None,
    form: FormBuilder[AnyDocument, Inheritance[Any]],
    document: AnyDocument,
) -> None:
    """Asks what carries over. The character may have a shared folder, and a live table by name."""
    name, character = one_line(document.name, 60), document.so_far()
    intro = f"Agree with your GM what carries over. {name} stays in your library, unchanged."
    form.describe("The next character", intro)
    boxes = form.group("stack", name="What carries over")
    offered = [each for each in game_named(document.game).heirlooms if each.describe(character)]
    chosen = tuple(
        each.key
        for each in offered
        if boxes.checkbox(each.describe(character), each.ticked, key=each.key)
    )
    journal = tuple(page for page in document.journal if page.text.strip())
    has_table = bool(table_folder) or live_table is not None
    if not (offered or journal or has_table):
        boxes.note("There is nothing to carry over but the memory.")
    if journal and not boxes.checkbox(f"Your journal ({counted(len(journal), 'page')})", True):
        journal = ()
    keeps_place = has_table and boxes.checkbox("The place at the table", True)
    if live_table is not None:
        boxes.note(f"The next character joins {one_line(live_table, 60)} by themselves.", "muted")
    if table_folder:
        boxes.note(f"The next character is shared in {table_folder}.", "muted")
    inheritance = Inheritance(
        document.name, character, chosen, journal, player=document.profile.player
    )
    if keeps_place:
        seat_of = "" if live_table is None else document.id
        inheritance = inheritance.but(table_folder=table_folder, seat_of=seat_of)
    form.submit("Begin", inheritance)


def heirlooms_in(game: str, inheritance: Inheritance[Any]) -> list[Heirloom[Any]]:
    """The game's heirlooms that were chosen."""
    return [each for each in game_named(game).heirlooms if each.key in inheritance.heirlooms]


def handed_down(game: str, inheritance: Inheritance[Any], successor: C) -> C:
    """The successor, with all of the predecessor's sheet that was chosen."""
    for heirloom in heirlooms_in(game, inheritance):
        successor = heirloom.hand_down(inheritance.character, successor)
    return successor


def carried_over(game: str, inheritance: Inheritance[Any]) -> str:
    """A sentence that lists all that carries over."""
    parts = [each.describe(inheritance.character) for each in heirlooms_in(game, inheritance)]
    if inheritance.journal:
        parts.append("your journal")
    if inheritance.table_folder or inheritance.seat_of:
        parts.append("the place at the table")
    return f"Carried over: {listed(parts) or 'nothing'}."
