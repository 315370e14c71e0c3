"""Filled PDFs with every field of a sheet, whatever its pages have room for."""

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from mm_desktop.games.registry import game_named
from mm_desktop.storage.filled import FilledSheet
from mm_desktop.storage.stored import encode


def sheet_of(document, written, printing="first"):
    """A sheet of this character, or for a game's name a blank one, with something written in."""
    if isinstance(document, str):
        game, whose, fields = document, "", game_named(document).paper.fields(None)
    else:
        game, whose = document.game, document.id
        fields = game_named(game).paper.fields(document.character, document.name)
    printed = {name: each.text for name, each in fields.items()}
    assert written.keys() <= printed.keys()
    return FilledSheet(game, whose, printed | written, printed, printing)


def filled_pdf(path, document, written, attached=True):
    sheet, writer = sheet_of(document, written), PdfWriter()
    writer.add_blank_page(100, 100)
    hidden = {"game": sheet.game, "id": sheet.id, "printing": sheet.printing}
    fields = ArrayObject()
    for name, value in (hidden | sheet.values).items():
        texts = {"/T": name, "/V": value, "/DV": sheet.printed.get(name, value)}
        fields.append(
            DictionaryObject({NameObject(key): TextStringObject(v) for key, v in texts.items()})
        )
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): fields})
    if attached and sheet.id:
        writer.add_attachment("sheet.mmchar", encode(document))
    writer.write(path)
    return path
