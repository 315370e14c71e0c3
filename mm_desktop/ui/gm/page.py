"""The GM's page: the board, the turn order, the cues, the log and the notes."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from mm_desktop.play.desk import Desk
from mm_desktop.play.table import Table
from mm_desktop.play.views import table_log
from mm_desktop.presentation.dice import working, written
from mm_desktop.presentation.telling import Line, Mark, Tone
from mm_desktop.presentation.words import counted, day, one_line
from mm_desktop.rules.dice import Dice
from mm_desktop.storage.stored import now
from mm_desktop.ui.dice.throw import AnyDice, Faces
from mm_desktop.ui.files import trouble
from mm_desktop.ui.gm.board import Board
from mm_desktop.ui.gm.cues import Cues
from mm_desktop.ui.gm.parts import Blow, Chair, parts_of
from mm_desktop.ui.gm.questions import Questions
from mm_desktop.ui.gm.turns import Turns
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.banners import Banners, Notice
from mm_desktop.ui.kit.buttons import Button, MenuButton, Tick, Toggle
from mm_desktop.ui.kit.cells import Marked, line_list
from mm_desktop.ui.kit.dialogs import inform
from mm_desktop.ui.kit.layout import Panel, Scroll, column, holding, row
from mm_desktop.ui.kit.model import LazyRows
from mm_desktop.ui.kit.tabs import Tabs
from mm_desktop.ui.kit.text import Action, Elided, say
from mm_desktop.ui.kit.theme import px
from mm_desktop.ui.kit.timers import AFTER_PAINT_MS, soon, timer
from mm_desktop.ui.sheet.notes import Notes

LOG_LINES = 300


class TablePage(QWidget):
    def __init__(self, desk: Desk, table: Table, display: Action, gather: list[Act]) -> None:
        super().__init__()
        self.table, self.game, self.parts = table, table.game, parts_of(table.game)
        chair = self.handle = Chair(self, desk, table)
        self.gather = gather
        self._known: set[str] = set()
        """Problems with files that the GM has acknowledged."""
        self.questions = Questions(chair)
        self.title, self.round = Elided(role="title"), Elided(role="muted")
        self.banners, self.board = Banners(), Board(chair, self.parts)
        self.board.on_key = self._key
        self.turns, self.cues = Turns(chair), Cues(chair)
        self.log = line_list("Table log", 22, "Rolls, hits and turns appear here.")
        self.turn = Button("", self.next_turn, "primary")
        self.end = Button("End encounter", self.end_encounter)
        self.display = Toggle("Player display", display, role="")
        self.undo = Button("Undo", table.undo, "small")
        self.openly = Tick("Roll in the open")
        hint = "Yours alone. They never reach the players."
        self.tabs = Tabs(
            "Log and notes",
            [("Table log", lambda: self.log), ("GM notes", partial(Notes, chair, hint))],
        )
        self.tabs.bar.currentChanged.connect(self._refresh_aside)
        head = row(
            (column(self.title, self.round, gap=0), 1),
            Button("Hit…", self.hit),
            MenuButton("Check", lambda: self.parts.checks(chair)),
            MenuButton("More", lambda: self.parts.others(chair)),
            self.turn,
            self.end,
            self.display,
            gap=5,
        )
        dice = holding(column(None, AnyDice(desk.cup, self._rolled), self.openly, gap=2))
        dice.setFixedWidth(px(200))
        told = column(row(self.tabs.bar, None, self.undo), (self.tabs, 1), gap=3)
        foot = Panel(row((told, 1), dice, gap=12, margin=(10, 5)))
        foot.setMinimumHeight(px(120))
        side = holding(column((self.turns, 1), (self.cues, 1)))
        side.setFixedWidth(px(284))
        legend = row(Elided(self.parts.legend, "muted"), margin=(10, 0))
        board = Panel(column((self.board, 1), legend, gap=0, margin=6))
        main = column((board, 4), (foot, 1))
        self.setLayout(column(Scroll(column(head, self.banners, (row((main, 1), side), 1), gap=6))))
        self.setFocusProxy(self.board)
        # The board is what the GM is watching; the rest follows once it is painted.
        self._soon = timer(self, 0, self.refresh)
        self._later = timer(self, AFTER_PAINT_MS, self._refresh_aside)
        chair.changed.connect(self._soon.start)
        chair.sent.connect(self._ask_soon)
        self.refresh()
        self._refresh_aside()

    def refresh(self) -> None:
        table, scene = self.table, self.table.value.encounter
        if table.game != self.game:
            return  # The window is about to make a page for that game.
        self.questions.follow()
        self.board.refresh()
        self.title.setText(table.value.name)
        where = f"watching {table.value.folder}" if table.value.folder else ""
        state = (
            f"Encounter, round {scene.round}"
            if scene.round
            else counted(len(self.handle.members), "character")
        )
        self.round.setText(" · ".join(filter(None, (state, where))))
        self.turn.name("Next turn" if scene.round else "Start encounter")
        self.end.setEnabled(bool(scene.round or scene.foes))
        self.undo.name(f"Undo {table.done[-1].label}" if table.done else "Undo", 30)
        self.undo.setEnabled(bool(table.done))
        self.banners.post(self._notices())
        if not self._later.isActive():
            self._later.start()

    def _refresh_aside(self) -> None:
        if self.table.game != self.game:
            return
        self.turns.refresh()
        self.cues.refresh()
        told = table_log(self.table, LOG_LINES)
        today = now().date()

        def line(at: int) -> list[Marked]:
            when = told[at].when
            stamp = f"{when:%H:%M}" if when.date() == today else day(when)
            return [Marked(Line(Mark.NONE, told[at].text, stamp), 13)]

        self.log.show_rows(LazyRows(len(told), line))

    def _notices(self) -> list[Notice]:
        table, found = self.table, trouble.notices(self, self.table) + self.questions.notices()
        for member in self.handle.members:
            if member.opened:
                troubles = trouble.file_notices(self, member.opened)
                found += [
                    each._replace(text=f"{member.name[:40]}: {each.text}") for each in troubles
                ]
        if table.undelivered:
            text = (
                f"Commands cannot be put in the table’s folder. {table.undelivered} The app "
                "keeps trying."
            )
            found.append(Notice("Not sent", text, Tone.BAD))
        if (problems := table.party.problems) and not set(problems) <= self._known:
            show = Act(
                "See all",
                partial(inform, self, "Files that are not used", "\n\n".join(problems[:100])),
            )
            found.append(
                Notice(
                    f"{counted(len(problems), 'file')} not used",
                    problems[0],
                    Tone.WARNING,
                    [*[show] * (len(problems) > 1), Act("OK", self._note_problems)],
                )
            )
        if not self.handle.members:
            found.append(
                Notice(
                    "No party yet", "Bring the characters to the table.", Tone.ACCENT, self.gather
                )
            )
        return found[:4]

    def _note_problems(self) -> None:
        self._known = set(self.table.party.problems)
        self.refresh()

    def _ask_soon(self) -> None:
        soon(self, self.catch_up)

    def catch_up(self) -> None:
        self.table.look()
        self.questions.follow()
        self.questions.ask_next()
        self.cues.offer_news()
        if self.table.results and not QApplication.activeModalWidget():
            say(self, "\n".join(one_line(each, 100) for each in self.table.results[-8:]))
            self.table.results.clear()

    def hit(self, amount: str = "") -> None:
        self.parts.hit(self.handle, Blow(amount))

    def _key(self, down: int, across: int, text: str) -> None:
        if text.isdecimal() or text in "dD":
            self.parts.hit(self.handle, Blow(text, column=across - 1))

    def next_turn(self) -> None:
        self.table.next_turn()
        self.handle.sent.emit()
        self.turns.refresh()
        self.turns.go_to_turn()

    def end_encounter(self) -> None:
        self.table.end_encounter()
        self.handle.sent.emit()

    def _rolled(self, dice: Dice, faces: Faces) -> None:
        public = self.openly.isChecked()
        self.table.log(
            f"GM{' (secret)' * (not public)}: {written(dice)} · {working(dice, faces)}"[-300:],
            public,
        )
        self.tabs.turn_to(0)

    def let_go(self) -> None:
        self._soon.stop()
        self._later.stop()
        self.questions.close()
        self.handle.close()
