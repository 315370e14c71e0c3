"""Undoing a deletion at once, and the list of all that has been deleted."""

from contextlib import suppress
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import PortraitCell, TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog, inform
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Callback, Label
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.games.registry import game_named
from mm_desktop.play import bin
from mm_desktop.play.bin import Deleted
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.document import CharacterDocument
from mm_desktop.storage.packs import Pack
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import counted, day_and_time
from mm_desktop.views.marks import Tone


def binned_notice(item: Deleted, undo: Callback, dismiss: Callback) -> Notice[MenuItem]:
    """The banner that follows a deletion."""
    text = f"“{item.label.name[:80]}” is in the bin."
    if item.label.elsewhere:
        text += f" The file at {item.label.elsewhere} has been left alone."
    return Notice("Deleted", text, Tone.ACCENT, [MenuItem("Undo", undo), MenuItem("OK", dismiss)])


class DeletedDialog(Dialog):
    """Lists the deleted characters, campaigns and packs, to bring one back."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        intro = "Characters, campaigns and content packs stay in the bin until you take them out."
        super().__init__(parent, "Deleted", intro, 700)
        self.workspace = workspace
        columns = [Column("", 56), Column("", 180, 1), Column("", 170)]
        self.list = Grid("Deleted", columns, (54, 54), "The bin is empty.")
        self.list.on_enter = lambda *_: self._bring_back()
        self.news = Label(wrap=True)
        self.add((Panel(column(self.list, margin=6)), 1), self.news)
        self.back = Button("Bring back", self._bring_back, "primary")
        self.remove = Button("Delete for good…", self._ask_to_remove)
        fill(self.footer, [self.remove, None, Button("Close", self.reject), self.back])
        self._refresh("")
        self.list.set_current(0)
        self.present(440)

    def _refresh(self, news: str) -> None:
        items = self.items = bin.deleted(self.workspace.folders)
        self.list.show_rows(LazyRows(len(items), cache(lambda at: _cells(items[at]))))
        self.news.display(news, Tone.GOOD)
        self.back.setEnabled(bool(items))
        self.remove.setEnabled(bool(items))

    def _bring_back(self) -> None:
        item = self.items[self.list.current_row or 0]
        bin.bring_back(self.workspace, item)
        self._refresh(f"“{item.label.name[:80]}” is back.")

    def _ask_to_remove(self) -> None:
        item = self.items[self.list.current_row or 0]
        text = (
            f"“{item.label.name[:80]}” could then not be brought back from here. Its automatic "
            f"backups stay in {self.workspace.folders.backups}"
        )
        remove = MenuItem("Delete for good", partial(self._remove, item))
        inform(self, "Delete for good?", text, remove, close="Keep it")

    def _remove(self, item: Deleted) -> None:
        bin.delete_for_good(item)
        self._refresh("")


def _cells(item: Deleted) -> list[Cell]:
    portrait, kind = b"", "Cannot be read"
    with suppress(disk.Unreadable):
        value = item.read()
        if isinstance(value, CharacterDocument):
            presenter = game_named(value.game).presenter
            portrait = value.portrait
            kind = f"{presenter.title} · {presenter.subtitle(value.so_far())}"
        elif isinstance(value, Pack):
            kind = f"Content pack · {counted(len(value.entries), 'item')}"
        else:
            kind = "Campaign"
    return [
        PortraitCell(portrait, item.label.name),
        TextCell(item.label.name, kind, TextStyle(16, bold=True)),
        TextCell(day_and_time(item.label.deleted), "", TextStyle(13, "muted"), RIGHT),
    ]
