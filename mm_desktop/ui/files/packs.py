"""Making, adding and sharing content packs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.drawing.ink import Type
from mm_desktop.games import DEFAULT_GAME, part_of
from mm_desktop.play import shelf
from mm_desktop.play.character import require_name
from mm_desktop.play.desk import Desk
from mm_desktop.play.open_file import OpenFile
from mm_desktop.presentation.words import counted
from mm_desktop.rules.values import Refused, Value, replaced, without
from mm_desktop.storage import disk, packs
from mm_desktop.storage.packs import AnyPack, Pack
from mm_desktop.ui.files import trouble
from mm_desktop.ui.files.versions import Versions
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.banners import Banners
from mm_desktop.ui.kit.buttons import Button, MenuButton
from mm_desktop.ui.kit.cells import Words
from mm_desktop.ui.kit.dialogs import Dialog, Form, ask_files, ask_text
from mm_desktop.ui.kit.fields import Field
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, column, fill
from mm_desktop.ui.kit.live import Handle
from mm_desktop.ui.kit.model import Column
from mm_desktop.ui.kit.text_box import TextBox

KINDS = f"Content packs (*{packs.SUFFIX});;All files (*)"


class PackParts(Value, frozen=True):
    """What a game with content packs supplies."""

    describe: Callable[[Any], tuple[str, str]]
    edit: Callable[[QWidget, Any, Callable[[Any], object], Callable[[], object] | None], None]
    """Opens a form on an entry, or with None on a new one; then keeps it, or removes it."""


def install(desk: Desk, path: Path) -> AnyPack:
    try:
        pack = packs.decode(disk.read(path))
    except disk.Unreadable as error:
        raise Refused(f"{path.name} was not added. {error}") from None
    desk.release(shelf.shelve(desk, pack))
    return pack


class Shelf(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        intro = (
            "A pack holds your table’s races, classes, powers and gear. The wizard and the sheet "
            "offer what is in them, and a character keeps its own copy of what it takes."
        )
        super().__init__(parent, "Content packs", intro, 680)
        self.desk = desk
        self.list = Grid("Content packs", [Column("", 200, 1)], (50, 50))
        self.list.on_enter = lambda *_: self._open()
        self.add((Panel(column(self.list, margin=6)), 1))
        add = partial(ask_files, self, "Add content packs", KINDS, self._install)
        new = partial(ask_text, self, "New pack", "Name", "", "Create", self._create)
        acts = [
            Button("Add a file…", add),
            Button("New pack…", new),
            Button("Delete", self._delete),
        ]
        fill(
            self.foot,
            [*acts, None, Button("Close", self.reject), Button("Open", self._open, "primary")],
        )
        self._refresh()
        self.list.go_to(0)
        self.present(440)

    def _refresh(self) -> None:
        self.packs = list(shelf.on_the_shelf(self.desk).items())
        self.list.show_rows(
            [
                [Words(path.name, str(pack), Type(15, "bad", True))]
                if isinstance(pack, Exception)
                else [
                    Words(
                        pack.name,
                        f"{counted(len(pack.entries), 'item')} · {pack.about}",
                        Type(15, bold=True),
                    )
                ]
                for path, pack in self.packs
            ]
        )

    def _install(self, paths: list[Path]) -> None:
        self.problem.hide()
        try:
            for path in paths:
                install(self.desk, path)
        finally:
            self._refresh()

    def _create(self, name: str) -> None:
        new: AnyPack = Pack(game=DEFAULT_GAME, name=require_name(name), id=disk.new_id())
        self._edit(shelf.shelve(self.desk, new))

    def _open(self) -> None:
        path, pack = self.packs[self.list.current_row or 0]
        if path.parent == shelf.EXAMPLES and not isinstance(pack, Exception):
            copy = pack.but(id=disk.new_id(), name=f"{pack.name} (copy)")
            self._edit(shelf.shelve(self.desk, copy), on_trial=True)
        else:
            trouble.open_or_recover(
                self,
                self.desk,
                path,
                packs.decode,
                lambda: self._edit(shelf.open_pack(self.desk, path)),
            )

    def _edit(self, opened: OpenFile[AnyPack], on_trial: bool = False) -> None:
        def closed() -> None:
            if on_trial and not opened.done:  # Only a change makes the example worth a copy.
                self.desk.discard(opened.path)
            self._refresh()

        PackEditor(self, self.desk, opened).finished.connect(closed)

    def _delete(self) -> None:
        path, _ = self.packs[self.list.current_row or 0]
        if path.parent == shelf.EXAMPLES:
            raise Refused("The example is part of the app, and cannot be deleted.")
        trouble.move_to_bin(self.desk, path)
        self._refresh()


class PackEditor(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, opened: OpenFile[AnyPack]) -> None:
        super().__init__(parent, opened.value.name, "", 760)
        self.opened, self.handle = opened, Handle(self, desk, opened)
        self.parts: PackParts = part_of(opened.value.game, "ui", "packs")
        self.banners = Banners()
        self.list = Grid("Entries", [Column("", 200, 1)], (46, 46), "Empty so far. Add an entry.")
        self.list.on_enter = lambda at, _: self._edit(opened.value.entries[at])
        self.add(self.banners, (Panel(column(self.list, margin=6)), 1))
        self.undo = Button("Undo", opened.undo)
        more = [
            Act("Name and description…", self._about),
            Act("Earlier versions…", lambda: Versions(self, opened)),
        ]
        fill(
            self.foot,
            [
                Button("Add an entry…", lambda: self._edit(None)),
                Button("Edit…", self._edit_current),
                self.undo,
                MenuButton("More", lambda: more),
                None,
                Button("Share as a file…", lambda: trouble.save_copy(self, opened)),
                Button("Done", self.accept, "primary"),
            ],
        )
        self.handle.changed.connect(self._refresh)
        self.finished.connect(self.handle.close)
        self._refresh()
        self.present(520)

    def _refresh(self) -> None:
        pack = self.opened.value
        self.retitle(pack.name)
        self.intro.tell(pack.about[:600])
        self.banners.post(trouble.notices(self, self.opened))
        self.undo.setEnabled(bool(self.opened.done))
        described = map(self.parts.describe, pack.entries)
        self.list.show_rows([[Words(*words, Type(bold=True))] for words in described])

    def _edit_current(self) -> None:
        if self.list.current_row is None:
            raise Refused("Choose an entry first.")
        self._edit(self.opened.value.entries[self.list.current_row])

    def _edit(self, entry: Any) -> None:
        def keep(edited: Any) -> None:
            self.opened.change("edit", entries=replaced(self.opened.value.entries, edited))

        def remove() -> None:
            self.opened.change("removal", entries=without(self.opened.value.entries, entry))

        self.parts.edit(self, entry, keep, remove if entry else None)

    def _about(self) -> None:
        form = Form(self, "This pack")
        name = form.field("Name", Field("Name", self.opened.value.name))
        about = form.field("About", TextBox("About", self.opened.value.about, lines=4))
        form.ask(
            "Save",
            lambda: self.opened.change("edit", name=require_name(name.text()), about=about.words),
        )
