"""The first page: a new character, the library, and samples."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.bin import binned_notice
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import PortraitCell, TextCell
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import (
    Panel,
    ScrollArea,
    as_widget,
    column,
    row,
    start_focus_at,
)
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column, LazyRows
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.games.registry import DEFAULT_GAME, GAMES, game_named
from mm_desktop.play import bin
from mm_desktop.play.library import SAMPLES
from mm_desktop.play.open_character import OpenCharacter
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk, document, drafts, rescue
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import files_in
from mm_desktop.views.english import day_and_time
from mm_desktop.views.marks import Tone
from mm_desktop.views.search import matcher

_COLUMNS = [Column("", 56), Column("", 180, 1), Column("", 200)]


class WelcomeLinks(NamedTuple):
    """What the welcome page calls to leave it: for a new character, a file or the GM screen."""

    new: Callable[[str], object]
    open: Callable[[Path], object]
    browse: Callback
    gm: Callback
    deleted: Callback
    example: Callback


def sample_paths() -> list[Path]:
    return sorted(files_in(SAMPLES, document.SUFFIX))


class WelcomePage(QWidget):
    """The page with no character open: start a new one, or pick from the library or samples."""

    game = DEFAULT_GAME
    controller = None

    def __init__(self, workspace: Workspace, links: WelcomeLinks) -> None:
        super().__init__()
        self.workspace, self.links = workspace, links
        self.paths: list[Path] = []
        self._cells_by_path: dict[Path, list[Cell]] = {}
        self._binned: bin.Deleted | None = None
        self.banners = Banners()
        self.deleted = Button("Deleted…", links.deleted, "small")
        undo = QShortcut(QKeySequence(QKeySequence.StandardKey.Undo), self)
        undo.activated.connect(lambda: run_or_explain(self, self._undo_delete))
        self.query = LineEdit("Search your characters", hint="Search", action=self._filter)
        self.library = Grid(
            "Your characters", _COLUMNS, (54, 54), "Characters that you make or open are kept here."
        )
        self.library.on_enter = self._open
        self.library.on_click = lambda at, *_: self._open(at)
        self.library.menu_for = self._menu
        samples = sample_paths()
        self.samples = Grid("Samples", _COLUMNS, (46, 46))
        self.samples.show_rows(LazyRows(len(samples), lambda at: self._cells(samples[at])))
        self.samples.on_enter = lambda at, _: links.open(samples[at])
        self.samples.on_click = lambda at, *_: links.open(samples[at])
        self.samples.setFixedHeight(self.samples.height_for(len(samples)))
        starts = [self._new_character_panel(game) for game in GAMES]
        left = as_widget(
            column(
                Label("MM Desktop", "banner"),
                Label(
                    "You play. The sheet does the bookkeeping.",
                    tone=Tone.QUIET,
                    wrap=True,
                ),
                *starts,
                row(Button("Open a file…", links.browse), Button("GM screen", links.gm)),
                Button("Run the example adventure", links.example),
                None,
                gap=12,
            )
        )
        left.setFixedWidth(px(330))
        lists = column(
            row(Label("Your characters", "heading"), (None, 2), (self.query, 1), self.deleted),
            self.banners,
            (Panel(column(self.library, margin=6)), 1),
            Label("Or try a sample", "heading"),
            Panel(column(self.samples, margin=6)),
        )
        right = as_widget(lists)
        right.setMaximumWidth(px(760))
        self.setLayout(
            column(ScrollArea(row((None, 0), left, (right, 1), (None, 0), gap=36, margin=(12, 12))))
        )
        self.refresh()
        start_focus_at(self, self.library if self.paths else starts[0])

    def _new_character_panel(self, game: str) -> Panel:
        presenter = game_named(game).presenter
        has_draft = False
        with suppress(disk.Unreadable):
            has_draft = bool(
                self.workspace.files.peek(self.workspace.folders.draft(game), drafts.decode).name
            )
        label = "Go on with your new character" if has_draft else "New character"
        button = Button(
            label, partial(self.links.new, game), "primary" if game == DEFAULT_GAME else ""
        )
        button.setAccessibleName(f"{label}: {presenter.title}")
        title, blurb = Label(presenter.title, "heading"), Label(presenter.blurb, "small", wrap=True)
        panel = Panel(column(title, blurb, button, margin=14))
        start_focus_at(panel, button)
        return panel

    def refresh(self) -> None:
        self._dismiss_undo()
        self._list_library()

    def follow_open_characters(self) -> None:
        """List the library again if a character has changed in another window."""
        if self._open_characters() != self._listed_open:
            self._list_library()

    def _open_characters(self) -> list[AnyDocument]:
        return [each.value for each in self.workspace.files if isinstance(each, OpenCharacter)]

    def _list_library(self) -> None:
        self._listed_open = self._open_characters()
        self._all_paths, self._cells_by_path = self.workspace.library.paths(), {}
        self._namesakes = Counter(map(_name_in, self._all_paths))
        self.query.setVisible(len(self._all_paths) > 5)
        self._filter()

    def _filter(self) -> None:
        """List the characters that match every word of the search."""
        paths = self._all_paths
        if query := self.query.clean_text:
            matches = matcher(query)
            paths = [path for path in paths if matches(self._cells(path)[1].accessible_text())]
        self.paths = paths
        self.library.show_rows(LazyRows(len(paths), lambda at: self._cells(paths[at])))

    def _cells(self, path: Path) -> list[Cell]:
        """The row for a file, which is read the first time that it is needed."""
        if path not in self._cells_by_path:
            try:
                self._cells_by_path[path] = _row_cells(
                    self.workspace.library.read(path),
                    self._place(path),
                    self._trouble(path),
                )
            except disk.Unreadable as error:
                name = TextCell(path.name, str(error), TextStyle(16, bold=True))
                self._cells_by_path[path] = [
                    PortraitCell(b"", "?"),
                    name,
                    TextCell("Cannot be read", "", TextStyle(13, "bad"), RIGHT),
                ]
        return self._cells_by_path[path]

    def _place(self, path: Path) -> str:
        """What tells a row from others like it: a folder elsewhere, or the end of a file's name."""
        if path.parent == SAMPLES:
            return ""
        if path.parent != self.workspace.folders.library:
            return f"In the folder {path.parent.name or path.parent}"
        return f"#{path.stem[-4:]}" if self._namesakes[_name_in(path)] > 1 else ""

    def _trouble(self, path: Path) -> tuple[str, Tone] | None:
        if rescue.find(self.workspace.folders, path):
            return "Not saved: open it to see why", Tone.BAD
        if path.parent != self.workspace.folders.library and not disk.stamp_of(path):
            return "Out of reach: a copy is kept", Tone.WARNING
        return None

    def _open(self, at: int, _: int = 0) -> None:
        self.links.open(self.paths[at])

    def _menu(self, at: int, _: int) -> list[MenuItem | None]:
        path = self.paths[at]
        return [
            MenuItem("Open", partial(self.links.open, path)),
            MenuItem("Duplicate", partial(self._duplicate, path)),
            MenuItem("Move to the bin", partial(self._delete, path)),
        ]

    def _duplicate(self, path: Path) -> None:
        self.workspace.files.release(
            self.workspace.library.duplicate(self.workspace.library.read(path))
        )
        self.refresh()

    def _delete(self, path: Path) -> None:
        self.workspace.files.require_unheld(path)
        item = bin.move_to_bin(self.workspace, path, document.SUFFIX)
        self.refresh()
        self.offer_undo(item)

    def offer_undo(self, item: bin.Deleted) -> None:
        """Say that a character has just gone to the bin, with a way to take that back."""
        self._binned = item
        self.banners.set_notices([binned_notice(item, self._undo_delete, self._dismiss_undo)])

    def _undo_delete(self) -> None:
        if self._binned:
            bin.bring_back(self.workspace, self._binned)
            self.refresh()

    def _dismiss_undo(self) -> None:
        self._binned = None
        self.banners.set_notices([])


def _name_in(path: Path) -> str:
    """The character's name as the library put it in the file's, which needs no reading."""
    return path.stem.partition("-")[0]


def _row_cells(
    character_file: AnyDocument, place: str, trouble: tuple[str, Tone] | None
) -> list[Cell]:
    """A character's portrait, name and status."""
    presenter, character = game_named(character_file.game).presenter, character_file.so_far()
    status, tone = presenter.status(character)
    brief = presenter.brief(character) if tone is Tone.QUIET else status
    if trouble:
        brief, tone = trouble
    return [
        PortraitCell(character_file.portrait, character_file.name),
        TextCell(
            character_file.name,
            " · ".join(filter(None, (place, presenter.title, presenter.subtitle(character)))),
            TextStyle(16, bold=True),
        ),
        TextCell(
            brief,
            day_and_time(character_file.saved) if character_file.saved else "",
            TextStyle(13, tone),
            RIGHT,
        ),
    ]
