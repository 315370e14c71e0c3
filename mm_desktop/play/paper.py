"""A filled PDF's way back: whose its sheets are, and what they make."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import ValidationError, convert

from mm_desktop.engine.flow import resolve
from mm_desktop.engine.values import Id, Refused, require_name
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.play.entries import first_entry
from mm_desktop.storage import disk
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.document import AnyDocument, CharacterDocument
from mm_desktop.storage.filled import FilledSheet, filled_sheets
from mm_desktop.views import paper_form
from mm_desktop.views.forms import NumberField, parts_in
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.paper_form import FromPaper
from mm_desktop.views.paper_reading import Reading, digest, of_new_character, written_in


class ReturnedSheet(NamedTuple):
    """One fillable sheet, with the character as printed if the PDF still carries them."""

    sheet: FilledSheet
    attached: AnyDocument | None

    @property
    def is_blank(self) -> bool:
        return not self.sheet.id

    @property
    def is_written_on(self) -> bool:
        return bool(written_in(self.sheet))

    @property
    def id(self) -> str:
        """The character's. A blank sheet makes the same one whenever it says the same."""
        return self.sheet.id or digest(self.sheet.game, self.sheet.values)

    def as_printed(self) -> AnyDocument:
        """The attachment, or without one, as much of the character as the fields hold."""
        return self.attached or self.new_character(self._unasked(self.sheet.printed))

    def new_character(self, made: FromPaper[Any, Any], bare: bool = False) -> AnyDocument:
        """The character that the screen has made. If `bare`, its command is yet to be run."""
        document: AnyDocument = CharacterDocument(
            game=self.sheet.game, name=require_name(made.name), id=self.id, character=made.character
        )
        if not bare:
            document = document.but(character=_after(self.sheet.game, made))
        return first_entry(document, "The story begins")

    def as_filled(self) -> AnyDocument:
        """The character with what is written, and no threshold fired. Refuses a bad value."""
        if self.is_blank:
            return self.new_character(self._unasked(self.sheet.values))
        document, parts = self.as_printed(), game_named(self.sheet.game).paper_screen
        reading = parts.reading(self.sheet, document.so_far(), document.name)
        if reading.is_empty:
            return document
        define = partial(paper_form.filled_form, parts, document.name, reading, False)
        made = _submitted(OpenForm(define, document.so_far), paper_form.UPDATE)
        return document.but(name=made.name, character=_after(document.game, made), pending=None)

    def _unasked(self, values: dict[str, str]) -> FromPaper[Any, Any]:
        parts, reading = game_named(self.sheet.game).paper_screen, of_new_character(values)
        form: OpenForm[Reading, FromPaper[Any, Any]] = OpenForm(
            partial(paper_form.blank_form, parts, False), lambda: reading
        )
        return _submitted(form, paper_form.CREATE)


def _submitted(form: OpenForm[Any, FromPaper[Any, Any]], button: str) -> FromPaper[Any, Any]:
    """What a form makes as it opens. Each bad number is named as the PDF names its field."""
    problems = [
        f"{box.name} ({box.key}):{box.problem.removeprefix(f'{box.name}:')}"
        for box in parts_in(form.shown.body)
        if isinstance(box, NumberField) and box.problem
    ]
    if problems:
        raise Refused(" ".join(problems))
    made = form.outcome(button).command
    assert made
    return made


def _after(game: str, made: FromPaper[Any, Any]) -> Any:
    return resolve(game_named(game).rules.perform, made.character, made.command).character


def returned_sheets(path: Path) -> list[ReturnedSheet]:
    """The sheets of a PDF that needs its fields read. Raises `Unreadable`.

    There are none if nothing is written in it and its attachments say it all.
    """
    sheets = filled_sheets(disk.read(path))
    if not sheets:
        return []
    try:
        attached = {(each.game, each.id): each for each in read_characters(path)}
    except disk.Unreadable:
        attached = {}
    found = [ReturnedSheet(_checked(each), attached.get((each.game, each.id))) for each in sheets]
    found = [each for each in found if each.is_written_on or not each.is_blank]
    if not found:
        raise disk.Unreadable("This is a blank sheet, and nothing has been filled in yet.")
    return found if any(each.is_written_on or not each.attached for each in found) else []


def _checked(sheet: FilledSheet) -> FilledSheet:
    if sheet.game not in GAMES:
        raise disk.Unreadable(f"Field game: “{sheet.game[:40]}” is no game of MM Desktop.")
    try:
        convert(sheet.id or "blank", Id)
    except ValidationError:
        raise disk.Unreadable("Field id: it is not the id of a character.") from None
    return sheet


def characters_as_filled(path: Path) -> list[AnyDocument]:
    """The characters in a PDF, with whatever has been typed in it. A refusal names the file."""
    try:
        return [each.as_filled() for each in returned_sheets(path)] or read_characters(path)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
