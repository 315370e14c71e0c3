"""The first page: a new character, the library, and samples."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from mm_desktop.drawing.ink import RIGHT, Type
from mm_desktop.games import DEFAULT_GAME, GAMES
from mm_desktop.play.desk import SAMPLES, Desk
from mm_desktop.presentation.telling import Tone, telling_of
from mm_desktop.presentation.words import day_and_time
from mm_desktop.storage import disk, document, drafts, rescue
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import files_in
from mm_desktop.ui.files import trouble
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Button
from mm_desktop.ui.kit.cells import Face, Words
from mm_desktop.ui.kit.fields import Field
from mm_desktop.ui.kit.grid import Grid
from mm_desktop.ui.kit.layout import Panel, Scroll, column, holding, row
from mm_desktop.ui.kit.model import Cell, Column, LazyRows
from mm_desktop.ui.kit.text import Action, Label, say
from mm_desktop.ui.kit.theme import px

_COLUMNS = [Column("", 56), Column("", 180, 1), Column("", 200)]


class Ways(NamedTuple):
    """Where the page can lead."""

    new: Callable[[str], object]
    open: Callable[[Path], object]
    browse: Action
    gm: Action


def sample_paths() -> list[Path]:
    return sorted(files_in(SAMPLES, document.SUFFIX))


class WelcomePage(QWidget):
    game = DEFAULT_GAME
    handle = None

    def __init__(self, desk: Desk, ways: Ways) -> None:
        super().__init__()
        self.desk, self.ways = desk, ways
        self.paths: list[Path] = []
        self._read: dict[Path, list[Cell]] = {}
        self.query = Field("Search your characters", hint="Search", action=self._list)
        self.library = Grid(
            "Your characters", _COLUMNS, (54, 54), "Characters that you make or open are kept here."
        )
        self.library.on_enter = self._open
        self.library.on_click = lambda at, *_: self._open(at)
        self.library.menu_for = self._menu
        samples = sample_paths()
        self.samples = Grid("Samples", _COLUMNS, (46, 46))
        self.samples.show_rows(LazyRows(len(samples), lambda at: self._cells(samples[at])))
        self.samples.on_enter = lambda at, _: ways.open(samples[at])
        self.samples.on_click = lambda at, *_: ways.open(samples[at])
        self.samples.setFixedHeight(self.samples.height_for(len(samples)))
        starts = [self._start(game) for game in GAMES]
        left = holding(
            column(
                Label("MM Desktop", "banner"),
                Label(
                    "You play. The sheet does the bookkeeping.",
                    tone=Tone.QUIET,
                    wrap=True,
                ),
                *starts,
                row(Button("Open a file…", ways.browse), Button("GM screen", ways.gm)),
                None,
                gap=12,
            )
        )
        left.setFixedWidth(px(330))
        shelves = column(
            row(Label("Your characters", "heading"), (None, 2), (self.query, 1)),
            (Panel(column(self.library, margin=6)), 1),
            Label("Or try a sample", "heading"),
            Panel(column(self.samples, margin=6)),
        )
        right = holding(shelves)
        right.setMaximumWidth(px(760))
        self.setLayout(
            column(Scroll(row((None, 0), left, (right, 1), (None, 0), gap=36, margin=(12, 12))))
        )
        self.refresh()
        self.setFocusProxy(self.library if self.paths else starts[0])

    def _start(self, game: str) -> Panel:
        telling = telling_of(game)
        begun = False
        with suppress(disk.Unreadable):
            begun = bool(self.desk.peek(self.desk.draft_path(game), drafts.decode).name)
        label = "Go on with your new character" if begun else "New character"
        button = Button(label, partial(self.ways.new, game), "primary" * (game == DEFAULT_GAME))
        button.setAccessibleName(f"{label}: {telling.title}")
        title, blurb = Label(telling.title, "heading"), Label(telling.blurb, "small", wrap=True)
        panel = Panel(column(title, blurb, button, margin=14))
        panel.setFocusProxy(button)
        return panel

    def refresh(self) -> None:
        self._all, self._read = self.desk.library(), {}
        self.query.setVisible(len(self._all) > 5)
        self._list()

    def _list(self) -> None:
        paths = self._all
        if words := self.query.text().casefold().split():
            said = ((path, self._cells(path)[1].said().casefold()) for path in paths)
            paths = [path for path, text in said if all(word in text for word in words)]
        self.paths = paths
        self.library.show_rows(LazyRows(len(paths), lambda at: self._cells(paths[at])))

    def _cells(self, path: Path) -> list[Cell]:
        if path not in self._read:
            try:
                self._read[path] = _described(
                    self.desk.peek(path, document.decode),
                    bool(rescue.find(self.desk.folders, path)),
                )
            except disk.Unreadable as error:
                name = Words(path.name, str(error), Type(16, bold=True))
                self._read[path] = [
                    Face(b"", "?"),
                    name,
                    Words("Cannot be read", "", Type(13, "bad"), RIGHT),
                ]
        return self._read[path]

    def _open(self, at: int, _: int = 0) -> None:
        self.ways.open(self.paths[at])

    def _menu(self, at: int, _: int) -> list[Act | None]:
        path = self.paths[at]
        return [
            Act("Open", partial(self.ways.open, path)),
            Act("Duplicate", partial(self._duplicate, path)),
            Act("Move to the bin", partial(self._delete, path)),
        ]

    def _duplicate(self, path: Path) -> None:
        self.desk.release(self.desk.duplicate(self.desk.peek(path, document.decode)))
        self.refresh()

    def _delete(self, path: Path) -> None:
        self.desk.require_unheld(path)
        trouble.move_to_bin(self.desk, path)
        self.refresh()
        say(self, f"{path.name} is in the bin.")


def _described(held: AnyDocument, unsaved: bool) -> list[Cell]:
    telling, character = telling_of(held.game), held.so_far()
    status, tone = telling.status(character)
    brief = telling.brief(character) if tone is Tone.QUIET else status
    if unsaved:
        brief, tone = "Not saved: open it to see why", Tone.BAD
    return [
        Face(held.portrait, held.name),
        Words(held.name, f"{telling.title} · {telling.subtitle(character)}", Type(16, bold=True)),
        Words(brief, day_and_time(held.saved) if held.saved else "", Type(13, tone), RIGHT),
    ]
