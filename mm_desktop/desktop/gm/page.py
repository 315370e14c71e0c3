"""The GM's page: the board, the turn order, the cues, the log and the notes."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from mm_desktop.campaign import actions
from mm_desktop.campaign.presenter import HitDefaults
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.free_dice import Faces, FreeDiceField
from mm_desktop.desktop.gm.board import PartyBoard
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.cues import CuesPanel
from mm_desktop.desktop.gm.questions import PartyQuestions
from mm_desktop.desktop.gm.turns import TurnOrderPanel
from mm_desktop.desktop.sheet.notes import NotesTab
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button, CheckBox, MenuButton, Toggle
from mm_desktop.desktop.widgets.cells import LineCell, line_list
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, as_widget, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import LazyRows
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon, timer
from mm_desktop.engine.dice import Dice
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.players_view import campaign_log
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage.stored import now
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import counted, day, one_line
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.results import ReceiptLine

LOG_LINES = 300


class CampaignPage(QWidget):
    def __init__(
        self, workspace: Workspace, table: OpenCampaign, display: Callback, gather: list[MenuItem]
    ) -> None:
        super().__init__()
        self.table, self.game, self.parts = table, table.game, game_named(table.game).board_parts
        controller = self.controller = CampaignController(self, workspace, table)
        self.gather = gather
        self._known: set[str] = set()
        """Problems with files that the GM has acknowledged."""
        self.questions = PartyQuestions(controller)
        self.title, self.round = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.banners, self.board = Banners(), PartyBoard(controller, self.parts)
        self.board.on_key = self._key
        self.turns, self.cues = TurnOrderPanel(controller), CuesPanel(controller)
        self.log = line_list("Table log", 22, "Rolls, hits and turns appear here.")
        self.turn = Button("", partial(controller.perform, actions.NEXT_TURN), "primary")
        self.end = Button("End encounter", partial(controller.perform, actions.END_ENCOUNTER))
        self.display = Toggle("Player display", display, role="")
        self.undo = Button("Undo", table.undo, "small")
        self.openly = CheckBox("Roll in the open")
        hint = "Yours alone. They never reach the players."
        self.tabs = Tabs(
            "Log and notes",
            [("Table log", lambda: self.log), ("GM notes", partial(NotesTab, controller, hint))],
        )
        self.tabs.bar.currentChanged.connect(self._refresh_aside)
        head = row(
            (column(self.title, self.round, gap=0), 1),
            Button("Hit…", self.hit),
            MenuButton("Check", lambda: controller.menu_items(controller.presenter.check_actions)),
            MenuButton("More", lambda: controller.menu_items(controller.presenter.other_actions)),
            self.turn,
            self.end,
            self.display,
            gap=5,
        )
        dice = as_widget(
            column(None, FreeDiceField(workspace.roller, self._rolled), self.openly, gap=2)
        )
        dice.setFixedWidth(px(200))
        told = column(row(self.tabs.bar, None, self.undo), (self.tabs, 1), gap=3)
        foot = Panel(row((told, 1), dice, gap=12, margin=(10, 5)))
        foot.setMinimumHeight(px(120))
        side = as_widget(column((self.turns, 1), (self.cues, 1)))
        side.setFixedWidth(px(284))
        legend = row(ElidedLabel(self.parts.legend, "muted"), margin=(10, 0))
        board = Panel(column((self.board, 1), legend, gap=0, margin=6))
        main = column((board, 4), (foot, 1))
        self.setLayout(
            column(ScrollArea(column(head, self.banners, (row((main, 1), side), 1), gap=6)))
        )
        self.setFocusProxy(self.board)
        # The board is what the GM is watching; the rest follows once it is painted.
        self._soon = timer(self, 0, self.refresh)
        self._later = timer(self, AFTER_PAINT_MS, self._refresh_aside)
        controller.changed.connect(self._soon.start)
        controller.sent.connect(self.turns.follow_turn)
        controller.sent.connect(self._ask_soon)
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
            else counted(len(self.controller.members), "character")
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
        told = campaign_log(self.table, LOG_LINES)
        today = now().date()

        def line(at: int) -> list[LineCell]:
            when = told[at].when
            stamp = f"{when:%H:%M}" if when.date() == today else day(when)
            return [LineCell(ReceiptLine(Mark.NONE, told[at].text, stamp), 13)]

        self.log.show_rows(LazyRows(len(told), line))

    def _notices(self) -> list[Notice[MenuItem]]:
        table, found = (
            self.table,
            file_problems.notices(self, self.table) + self.questions.notices(),
        )
        for member in self.controller.members:
            if member.opened:
                troubles = file_problems.file_notices(self, member.opened)
                found += [each.but(text=f"{member.name[:40]}: {each.text}") for each in troubles]
        if table.order_sender.failure:
            text = (
                f"Commands cannot be put in the table’s folder. {table.order_sender.failure} "
                "The app keeps trying."
            )
            found.append(Notice("Not sent", text, Tone.BAD))
        if (problems := table.party.problems) and not set(problems) <= self._known:
            show = MenuItem(
                "See all",
                partial(inform, self, "Files that are not used", "\n\n".join(problems[:100])),
            )
            found.append(
                Notice(
                    f"{counted(len(problems), 'file')} not used",
                    problems[0],
                    Tone.WARNING,
                    [*[show] * (len(problems) > 1), MenuItem("OK", self._note_problems)],
                )
            )
        if not self.controller.members:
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
        self.table.rescan()
        self.questions.follow()
        self.questions.ask_next()
        self.cues.offer_news()
        if self.table.results and not QApplication.activeModalWidget():
            show_message(self, "\n".join(one_line(each, 100) for each in self.table.results[-8:]))
            self.table.results.clear()

    def hit(self, defaults: HitDefaults | None = None) -> None:
        self.controller.perform(actions.hit_action(self.controller.presenter, defaults))

    def _key(self, down: int, across: int, text: str) -> None:
        if text.isdecimal() or text in "dD":
            self.hit(HitDefaults(text, column=across - 1))

    def _rolled(self, dice: Dice, faces: Faces) -> None:
        self.controller.perform(actions.dice_action(dice, faces, self.openly.isChecked()))
        self.tabs.turn_to(0)

    def release(self) -> None:
        self._soon.stop()
        self._later.stop()
        self.questions.close()
        self.controller.close()
