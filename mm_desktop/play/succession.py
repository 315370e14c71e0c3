"""Giving a draft its inheritance, and passing that on to the finished character."""

from pathlib import Path
from typing import Any

from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import game_named
from mm_desktop.play.entries import first_entry
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.play.table_seat import pass_on_seat
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.drafts import AnyDraft, Draft, Inheritance
from mm_desktop.storage.lineage import content_of
from mm_desktop.views.succession import carried_over, handed_down


def table_folder_of(workspace: Workspace, opened: AnyOpenCharacter) -> str:
    """The folder in which a character was last shared. Empty if they are not."""
    links = workspace.sharing.links_of(opened)
    return str(links[-1].folder) if links else ""


def _blank(draft: AnyDraft) -> AnyDraft:
    """The same file, with nothing chosen."""
    choices = game_named(draft.game).rules.choices()
    blank: AnyDraft = Draft(game=draft.game, name="", id=draft.id, choices=choices)
    return blank.but(saved=draft.saved, versions=draft.versions, imported=draft.imported)


def is_half_made(draft: AnyDraft) -> bool:
    """Whether anything has been entered in the wizard."""
    return content_of(draft.but(step=0, inheritance=None)) != content_of(_blank(draft))


def begin(draft: OpenFile[AnyDraft], inheritance: Inheritance[Any], afresh: bool) -> None:
    """Make the draft a successor: a blank one, or the character as far as they are made."""
    successor = _blank(draft.value) if afresh else draft.value
    profile = successor.profile.but(player=successor.profile.player or inheritance.player)
    draft.change("beginning a successor", successor.but(inheritance=inheritance, profile=profile))


def renounce(draft: OpenFile[AnyDraft]) -> None:
    """Go on with the draft as a character who follows nobody."""
    draft.change("giving up the succession", draft.value.but(inheritance=None))


def add_successor(
    workspace: Workspace, document: AnyDocument, inheritance: Inheritance[Any]
) -> AnyOpenCharacter:
    """Add a new character to the library, with all that they inherit."""
    character = handed_down(document.game, inheritance, document.character)
    document = document.but(character=character, journal=inheritance.journal)
    document = first_entry(document, f"The story begins, after {inheritance.predecessor}")
    beginning = document.chronicle[0].but(detail=carried_over(document.game, inheritance))
    opened = workspace.library.add(document.but(chronicle=(beginning,)))
    if inheritance.table_folder:
        try:
            workspace.sharing.share(opened, Path(inheritance.table_folder))
        except Refused as refusal:
            opened.set_notice(f"Not shared with the table. {refusal}")
    if inheritance.seat_of:
        try:
            pass_on_seat(workspace, inheritance.seat_of, opened.value.id)
        except Refused as refusal:
            opened.set_notice(f"Not joined to the live table. {refusal}")
    return opened
