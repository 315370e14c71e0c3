"""The GM's page: the board, the turn order, the cues, the notes, the log and the recap."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from mm_desktop.campaign import actions
from mm_desktop.campaign.presenter import HitDefaults
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.free_dice import Faces, FreeDiceField
from mm_desktop.desktop.gm.board import PartyBoard
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.cues import CuesPanel
from mm_desktop.desktop.gm.deciding import DecidingCards
from mm_desktop.desktop.gm.live_table import Knocks, LiveTable, TableButton
from mm_desktop.desktop.gm.questions import PartyQuestions
from mm_desktop.desktop.gm.requests import request_notices
from mm_desktop.desktop.gm.seats import returned_notices
from mm_desktop.desktop.gm.turns import TurnOrderPanel
from mm_desktop.desktop.sheet.notes import NotesTab
from mm_desktop.desktop.widgets.banners import Banners
from mm_desktop.desktop.widgets.buttons import Button, CheckBox, MenuButton, Toggle
from mm_desktop.desktop.widgets.cells import LineCell, line_list
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.layout import Panel, ScrollArea, as_widget, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import LazyRows
from mm_desktop.desktop.widgets.panes import Panes
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon, timer
from mm_desktop.desktop.window import Window
from mm_desktop.engine.dice import LabelledDice
from mm_desktop.games.registry import game_named
from mm_desktop.play.players_view import campaign_log
from mm_desktop.storage.stored import now
from mm_desktop.storage.whispers import unread
from mm_desktop.table.whispers import Conversation
from mm_desktop.views import whispers
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import counted, day, one_line
from mm_desktop.views.marks import Mark, Tone
from mm_desktop.views.results import ReceiptLine

LOG_LINES = 300
_FEWEST_ROWS = 2
_AROUND_ROWS = 44
"""The height of the board's margins and legend."""


class CampaignPage(QWidget):
    """The GM's screen for one campaign, with its buttons and banners."""

    def __init__(
        self,
        window: Window,
        live: LiveTable,
        switch_display: Callback,
        add_party_items: list[MenuItem],
    ) -> None:
        super().__init__()
        self._window, workspace, campaign = window, window.workspace, live.campaign
        self._passing_notice: Notice[MenuItem] | None = None
        self.campaign, self.game, self.parts = (
            campaign,
            campaign.game,
            game_named(campaign.game).board_parts,
        )
        controller = self.controller = CampaignController(self, workspace, campaign)
        self.add_party_items = add_party_items
        self._acknowledged: set[str] = set()
        """Problems with files that the GM has acknowledged."""
        self.questions = PartyQuestions(controller)
        self.title, self.round = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.banners, self.board = Banners(), PartyBoard(controller, self.parts)
        self.board.on_key = self._key
        self.turns, self.cues = (
            TurnOrderPanel(controller),
            CuesPanel(controller, DecidingCards(live)),
        )
        self.live, self.table_button, self._knocks = live, TableButton(live), Knocks(live)
        self.log = line_list("Table log", 22, "Rolls, damage and turns appear here.")
        self.turn_button = Button("", partial(controller.perform, actions.NEXT_TURN), "primary")
        self.end_button = Button(
            "End encounter", partial(controller.perform, actions.END_ENCOUNTER)
        )
        self.display_button = Toggle("Player display", switch_display, role="")
        self.undo = Button("Undo", campaign.undo, "small")
        self.public_roll = CheckBox("Roll in the open")
        hint = "Yours alone. They never reach the players."
        self.tabs = Tabs(
            "Log and notes",
            [("Table log", lambda: self.log), ("GM notes", partial(NotesTab, controller, hint))],
        )
        self.tabs.bar.currentChanged.connect(self._refresh_panels)
        dice = as_widget(
            column(None, FreeDiceField(workspace.roller, self._rolled), self.public_roll, gap=2)
        )
        dice.setFixedWidth(px(200))
        log = column(row(self.tabs.bar, None, self.undo), (self.tabs, 1), gap=3)
        footer = Panel(row((log, 1), dice, gap=12, margin=(10, 5)))
        footer.setMinimumHeight(px(120))
        panes, down = partial(Panes, workspace), Qt.Orientation.Vertical
        lists = panes(
            "gm-turns", "Height of the turn order", down, [(self.turns, 1000), (self.cues, 1000)]
        )
        side = as_widget(column(self.table_button, (lists, 1), gap=6))
        side.setMinimumWidth(px(284))
        legend = row(ElidedLabel(self.parts.legend, "muted"), margin=(10, 0))
        self._board_panel = Panel(column((self.board, 1), legend, gap=0, margin=6))
        stack = panes(
            "gm-board", "Height of the board", down, [(self._board_panel, 4000), (footer, 1000)]
        )
        table = panes(
            "gm-side", "Width of the board", Qt.Orientation.Horizontal, [(stack, 1000), (side, 284)]
        )
        table.setStretchFactor(0, 1)
        self.pages = Tabs(
            "Pages",
            [("Party", lambda: table), ("Log", self._log_page), ("Recap", self._recap_page)],
        )
        self.pages.bar.currentChanged.connect(self._page_turned)
        head = row(
            (column(self.title, row(self.pages.bar, (self.round, 1)), gap=0), 1),
            Button("Damage…", self.hit),
            MenuButton("Check", lambda: controller.menu_items(controller.presenter.check_actions)),
            MenuButton("Give", lambda: controller.menu_items(controller.presenter.gift_actions)),
            MenuButton("More", lambda: controller.menu_items(controller.presenter.other_actions)),
            self.turn_button,
            self.end_button,
            self.display_button,
            gap=5,
        )
        whole = column(head, self.banners, self._knocks, (self.pages, 1), gap=6)
        self.setLayout(column(ScrollArea(whole)))
        self.setFocusProxy(self.board)
        # The board is what the GM is watching; the rest follows once it is painted.
        self._board_timer = timer(self, 0, self.refresh)
        self._log_timer = timer(self, 0, self._refresh_log)
        self._panels_timer = timer(self, AFTER_PAINT_MS, self._refresh_panels)
        controller.changed.connect(self._board_timer.start)
        live.changed.connect(controller.changed)
        controller.sent.connect(self.turns.follow_turn)
        controller.sent.connect(self._ask_soon)
        self.refresh()
        self._refresh_log()
        self._refresh_panels()

    def _log_page(self) -> QWidget:
        from mm_desktop.desktop.gm.log_page import LogPage

        return LogPage(self.controller)

    def _recap_page(self) -> QWidget:
        from mm_desktop.desktop.gm.recap_page import RecapPage

        return RecapPage(self.controller)

    def _page_turned(self) -> None:
        self._log_timer.start()

    def page_items(self) -> list[MenuItem]:
        """The View menu's items for the pages."""
        return [
            MenuItem(title, partial(self.pages.show_page, at), f"Ctrl+{at + 1}")
            for at, title in enumerate(self.pages.titles)
        ]

    def refresh(self) -> None:
        campaign, encounter = self.campaign, self.campaign.value.encounter
        if campaign.game != self.game:
            return  # The window is about to make a page for that game.
        self.questions.sync_controllers()
        self.board.refresh()
        self._fit_board()
        self.table_button.refresh()
        self._knocks.refresh()
        self.title.setText(campaign.value.name)
        where = f"watching {campaign.value.folder}" if campaign.value.folder else ""
        state = (
            f"Encounter, round {encounter.round}"
            if encounter.round
            else counted(len(self.controller.members), "character")
        )
        self.round.setText(" · ".join(filter(None, (state, where))))
        self.turn_button.set_label("Next turn" if encounter.round else "Start encounter")
        self.end_button.setEnabled(bool(encounter.round or encounter.foes))
        self.undo.set_label(f"Undo {campaign.done[-1].label}" if campaign.done else "Undo", 30)
        self.undo.setEnabled(bool(campaign.done))
        self.banners.set_notices(self._notices())
        self._log_timer.start()  # A roll may show nowhere else, so it does not wait with the rest.
        if not self._panels_timer.isActive():
            self._panels_timer.start()

    def _fit_board(self) -> None:
        """The log gets the height that a small party has no use for."""
        rows = max(_FEWEST_ROWS, len(self.board.shown))
        self._board_panel.setMaximumHeight(
            self.board.height_for(rows, tall=True) + px(_AROUND_ROWS)
        )

    def _refresh_panels(self) -> None:
        """Update the turn order and the cues."""
        if self.campaign.game != self.game:
            return
        self.turns.refresh()
        self.cues.refresh()

    def _refresh_log(self) -> None:
        if self.pages.bar.currentIndex():
            return  # It is out of view, and catches up when its page is shown.
        log_lines = campaign_log(self.campaign, LOG_LINES)
        today = now().date()

        def line(at: int) -> list[LineCell]:
            when = log_lines[at].when
            stamp = f"{when:%H:%M}" if when.date() == today else day(when)
            return [LineCell(ReceiptLine(Mark.NONE, log_lines[at].text, stamp), 13)]

        self.log.show_rows(LazyRows(len(log_lines), line))

    def set_passing_notice(self, notice: Notice[MenuItem] | None) -> None:
        """Show a banner that is not about this campaign, or with None, take it away."""
        self._passing_notice = notice
        self.banners.set_notices(self._notices())

    def _notices(self) -> list[Notice[MenuItem]]:
        campaign = self.campaign
        found = file_problems.notices(self, campaign.workspace, campaign) + self.questions.notices()
        found += request_notices(self, campaign)
        found += returned_notices(self._window, self.live)
        found += self._whisper_notices()
        if self._passing_notice:
            found.append(self._passing_notice)
        for member in self.controller.members:
            if member.opened:
                file_notices = file_problems.file_notices(self, campaign.workspace, member.opened)
                found += [
                    each.but(text=f"{member.name[:40]}: {each.text}") for each in file_notices
                ]
        if failure := campaign.dispatch.folder.failure:
            text = f"Commands cannot be put in the table’s folder. {failure} The app keeps trying."
            found.append(Notice("Not sent", text, Tone.BAD))
        found += [Notice("Not shared", each, Tone.BAD) for each in campaign.packs.problems[:1]]
        if (problems := campaign.party.problems) and not set(problems) <= self._acknowledged:
            items = [MenuItem("OK", self._acknowledge_problems)]
            if len(problems) > 1:
                listing = "\n\n".join(problems[:100])
                see_all = partial(inform, self, "Files that are not used", listing)
                items.insert(0, MenuItem("See all", see_all))
            title = f"{counted(len(problems), 'file')} not used"
            found.append(Notice(title, problems[0], Tone.WARNING, items))
        if not self.controller.members:
            text = "Players join the open table from their own laptops, or you add their files."
            found.append(Notice("No party yet", text, Tone.ACCENT, self.add_party_items))
        return found[:4]

    def _whisper_notices(self) -> list[Notice[MenuItem]]:
        """One banner, for the latest. The others are marked on their rows."""
        names = self.campaign.names
        new = [each for each in unread(self.campaign.value.whispers) if each.partner in names]
        if not new:
            return []
        member_id = new[-1].partner
        items = [
            MenuItem("Reply", partial(self.whisper, member_id)),
            MenuItem("OK", Conversation(self.campaign, member_id).mark_read),
        ]
        text = whispers.news([each for each in new if each.partner == member_id])
        return [Notice(f"{one_line(names[member_id], 28)} whispers", text, Tone.ACCENT, items)]

    def whisper(self, member_id: str = "") -> None:
        from mm_desktop.desktop.gm.whispers import WhispersDialog

        WhispersDialog(self.controller, member_id)

    def _acknowledge_problems(self) -> None:
        self._acknowledged = set(self.campaign.party.problems)
        self.refresh()

    def _ask_soon(self) -> None:
        soon(self, self.catch_up)

    def catch_up(self) -> None:
        """Pick up changes to the party, then show any question, offer or result that is waiting."""
        self.campaign.start_rescan()
        self.questions.sync_controllers()
        # What comes from the players waits in its banner or cue while the GM is typing.
        if not isinstance(self.window().focusWidget(), QLineEdit | QPlainTextEdit):
            self.questions.ask_next()
            self.cues.open_new_offers()
        if self.campaign.results and not QApplication.activeModalWidget():
            show_message(
                self, "\n".join(one_line(each, 100) for each in self.campaign.results[-8:])
            )
            self.campaign.results.clear()

    def hit(self, defaults: HitDefaults | None = None) -> None:
        self.controller.perform(actions.hit_action(self.controller.presenter, defaults))

    def _key(self, row_index: int, column_index: int, text: str) -> None:
        if text.isdecimal() or text in "dD":
            self.hit(HitDefaults(text, column=column_index - 1))
        elif text in "mM":
            self.board.open_row_menu(row_index)

    def _rolled(self, roll: LabelledDice, faces: Faces) -> None:
        self.controller.perform(actions.dice_action(roll, faces, self.public_roll.isChecked()))
        self.tabs.show_page(0)

    def release(self) -> None:
        """Stop updating, and release the campaign's file."""
        self.live.changed.disconnect(self.controller.changed)
        self._board_timer.stop()
        self._log_timer.stop()
        self._panels_timer.stop()
        self.questions.close()
        self.controller.close()
