"""The GM's screen: the sidebar, the page in view, the turn order and the cues."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from mm_desktop.campaign import actions, scene_actions
from mm_desktop.campaign.pieces import KINDS
from mm_desktop.campaign.presenter import HitDefaults
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.gm.board import PartyBoard
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.gm.cues import CuesPanel
from mm_desktop.desktop.gm.live_table import LiveTable, TableButton
from mm_desktop.desktop.gm.party_page import PartyPage
from mm_desktop.desktop.gm.questions import PartyQuestions
from mm_desktop.desktop.gm.requests import request_notices
from mm_desktop.desktop.gm.seats import returned_notices
from mm_desktop.desktop.gm.sidebar import LOG, NARROWEST, PARTY, RECAP, SceneList, Sidebar
from mm_desktop.desktop.gm.turns import TurnOrderPanel
from mm_desktop.desktop.sheet.whisper_notice import whisper_notice
from mm_desktop.desktop.table.knocks import knock_notices
from mm_desktop.desktop.widgets.buttons import Button, MenuButton, Toggle
from mm_desktop.desktop.widgets.dialogs import inform
from mm_desktop.desktop.widgets.footer import FootBanners, SteadyArea
from mm_desktop.desktop.widgets.layout import (
    ScrollArea,
    as_widget,
    chain_focus,
    column,
    row,
    start_focus_at,
)
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.panes import Panes
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, show_message
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, soon, timer
from mm_desktop.desktop.window import Window
from mm_desktop.games.registry import game_named
from mm_desktop.play.call_results import orders_on_cards
from mm_desktop.storage.whispers import unread
from mm_desktop.table.whispers import Conversation
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import counted, one_line
from mm_desktop.views.marks import Tone

if TYPE_CHECKING:
    from mm_desktop.desktop.gm.library_page import LibraryPage

_MOST_WHISPERERS = 2
_SIDE_WIDTH = 284
_GAPS = 30
"""The width of the dividers, and of the board's margins."""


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
        self.campaign, self.game = campaign, campaign.game
        self.parts = game_named(campaign.game).board_parts
        controller = self.controller = CampaignController(self, workspace, campaign)
        self.add_party_items = add_party_items
        self._acknowledged: set[str] = set()
        """Problems with files that the GM has acknowledged."""
        self.questions = PartyQuestions(controller)
        self.title, self.round = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.banners, self.board = FootBanners(), PartyBoard(controller, self.parts)
        self.board.on_key = self._key
        self.turns, self.cues = TurnOrderPanel(controller), CuesPanel(controller, live)
        self.live, self.table_button = live, TableButton(live)
        self.turn_button = Button("", partial(controller.perform, actions.NEXT_TURN), "primary")
        self.end_button = Button(
            "End encounter", partial(controller.perform, actions.END_ENCOUNTER)
        )
        self.display_button = Toggle("Player display", switch_display, role="")
        tip = "Show the players’ display in the browser of a television or a tablet."
        television = Button("TV…", live.invite_display, tip=tip)
        self.party_page = PartyPage(self.board)
        self.title_shown = PARTY
        self._pages: dict[str, QWidget] = {PARTY: self.party_page}
        self._middle = column(self.party_page)
        self._prepared: object = None
        self._in_play = campaign.value.encounter, campaign.value.seats
        """The seats count the orders that each character has been given."""
        scenes = SceneList(controller, self.open_scene)
        self.sidebar = Sidebar(scenes, self.turn_to, self.add_scene, self.search)
        tip = "Show the scenes and the library in place of the turn order."
        self._sidebar_button = Toggle("Scenes", self._arrange, tip, role="")
        self._sidebar_button.setAccessibleName("Show the sidebar")
        panes = partial(Panes, workspace)
        down, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        lists = panes(
            "gm-turns", "Height of the turn order", down, [(self.turns, 1000), (self.cues, 1000)]
        )
        devices = row((self.table_button, 1), television, gap=5)
        self._side = as_widget(column(devices, (lists, 1), gap=6))
        self._side.setMinimumWidth(px(_SIDE_WIDTH))
        middle = as_widget(self._middle)
        table = panes("gm-side", "Width of the board", across, [(middle, 840), (self._side, 310)])
        table.setStretchFactor(0, 1)
        body = panes(
            "gm-sidebar", "Width of the sidebar", across, [(self.sidebar, 190), (table, 1150)]
        )
        body.setStretchFactor(1, 1)
        head = row(
            self._sidebar_button,
            (column(self.title, self.round, gap=0), 1),
            Button("Damage…", self.hit),
            MenuButton(
                "Check", lambda: controller.menu_items(actions.check_actions(controller.presenter))
            ),
            MenuButton("Give", lambda: controller.menu_items(controller.presenter.gift_actions)),
            MenuButton("More", lambda: controller.menu_items(controller.presenter.other_actions)),
            self.turn_button,
            self.end_button,
            self.display_button,
            gap=5,
        )
        screen = SteadyArea(ScrollArea(column(head, (body, 1), gap=6)))
        self.setLayout(column((screen, 1), self.banners, gap=6))
        chain_focus(self)
        start_focus_at(self, self.party_page)
        # The board is what the GM is watching; the rest follows once it is painted.
        self._board_timer = timer(self, 0, self.refresh)
        self._log_timer = timer(self, 0, self._refresh_log)
        self._panels_timer = timer(self, AFTER_PAINT_MS, self._refresh_panels)
        controller.changed.connect(self._board_timer.start)
        live.changed.connect(controller.changed)
        controller.sent.connect(self.turns.follow_turn)
        controller.sent.connect(self._ask_soon)
        controller.sent.connect(self._make_way_for_play)
        self.sidebar.mark_page(PARTY)
        self.refresh()
        self._refresh_log()
        self._refresh_panels()

    @cached_property
    def library(self) -> "LibraryPage":
        from mm_desktop.desktop.gm.library_page import LibraryPage

        return LibraryPage(self.controller, self.open_scene)

    def _build_page(self, title: str) -> QWidget:
        if title == LOG:
            from mm_desktop.desktop.gm.log_page import LogPage

            return LogPage(self.controller)
        if title == RECAP:
            from mm_desktop.desktop.gm.recap_page import RecapPage

            return RecapPage(self.controller)
        return self.library

    def turn_to(self, title: str) -> None:
        """Show the page that has this title in the sidebar."""
        if title not in self._pages:
            self._pages[title] = self._build_page(title)
            self._middle.addWidget(self._pages[title])
        was, page = self._pages[self.title_shown], self._pages[title]
        had_focus = was.isAncestorOf(self.window().focusWidget())
        self.title_shown = title
        for piece_type, kind in KINDS.items():
            if kind.many == title:
                self.library.show_kind(piece_type)
        if page is not was:
            was.hide()
            page.show()
            chain_focus(self)
            if had_focus:
                page.setFocus()
            # It comes from a sidebar that was in view, which must not go from under the pointer.
            self._sidebar_button.setChecked(self.sidebar.isAncestorOf(self.focusWidget()))
        self.sidebar.mark_page(title)
        self._arrange()
        self._log_timer.start()

    def open_scene(self, scene_id: str) -> None:
        self.controller.go_to_scene(scene_id)
        self.party_page.reveal_scene()
        self.turn_to(PARTY)

    def add_scene(self) -> None:
        """Add a scene at the end, and start to write it."""
        self.controller.perform(scene_actions.add_scene_action(self.campaign.value))
        self.open_scene(self.campaign.value.adventure.scenes[-1].id)
        self.refresh()
        self.party_page.scene_panel.edit(rename=True)

    def search(self) -> None:
        if self.title_shown in (PARTY, LOG, RECAP):
            self.turn_to(next(iter(KINDS.values())).many)
        self.library.query.setFocus()
        self.library.query.selectAll()

    def page_items(self) -> list[MenuItem]:
        """The View menu's items for the pages."""
        titles = [PARTY, LOG, RECAP, *(kind.many for kind in KINDS.values())]
        pages = [
            MenuItem(title, partial(self.turn_to, title), f"Ctrl+{number}")
            for number, title in enumerate(titles, 1)
        ]
        return [*pages, MenuItem("Search the adventure", self.search, "Ctrl+K")]

    def _arrange(self) -> None:
        """A narrow window has room for the sidebar or the turn order, but not for both."""
        needed = self.board.minimumSizeHint().width() + px(NARROWEST + _SIDE_WIDTH + _GAPS)
        is_narrow, is_playing = self.width() < needed, self.title_shown == PARTY
        wants_sidebar = self._sidebar_button.isChecked() or not is_playing
        self._sidebar_button.setVisible(is_narrow)
        self._sidebar_button.setEnabled(is_playing)
        self.sidebar.setVisible(wants_sidebar or not is_narrow)
        self._side.setVisible(not (is_narrow and wants_sidebar))

    def _make_way_for_play(self) -> None:
        """In a narrow window, bring back the turn order and cues once there is news in them."""
        campaign = self.campaign.value
        was, self._in_play = self._in_play, (campaign.encounter, campaign.seats)
        if was != self._in_play and self._sidebar_button.isChecked():
            self._sidebar_button.setChecked(False)
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def refresh(self) -> None:
        campaign, encounter = self.campaign, self.campaign.value.encounter
        if campaign.game != self.game:
            return  # The window is about to make a page for that game.
        self.questions.sync_controllers()
        self.board.refresh()
        prepared = campaign.value.adventure, campaign.value.current_scene
        if prepared != self._prepared:
            self._prepared = prepared
            self.sidebar.scenes.refresh()
            self.party_page.refresh_scene()
        self.party_page.arrange()
        self.table_button.refresh()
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
        self.banners.set_notices(self._notices())
        self._log_timer.start()  # A roll may show nowhere else, so it does not wait with the rest.
        if not self._panels_timer.isActive():
            self._panels_timer.start()

    def _refresh_panels(self) -> None:
        """Update the turn order, the cues, and the buttons of the scene's pieces."""
        if self.campaign.game != self.game:
            return
        self.turns.refresh()
        self.cues.refresh()
        self.party_page.refresh_scene()

    def _refresh_log(self) -> None:
        if self.title_shown == PARTY:  # Otherwise it catches up when its page is shown.
            self.party_page.refresh_log()

    def set_passing_notice(self, notice: Notice[MenuItem] | None) -> None:
        """Show a banner that is not about this campaign, or with None, take it away."""
        self._passing_notice = notice
        self.banners.set_notices(self._notices())

    def _notices(self) -> list[Notice[MenuItem]]:
        found = self._campaign_notices() + self.questions.notices()
        found += request_notices(self, self.campaign) + self._whisper_notices()
        if table := self.live.table:
            found += knock_notices(self, table.host)
        return found

    def _campaign_notices(self) -> list[Notice[MenuItem]]:
        """The first few about the campaign's files and its party."""
        campaign = self.campaign
        found = file_problems.notices(self, campaign.workspace, campaign)
        found += returned_notices(self._window, self.live)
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
        """A banner for each of the first to have whispered. The others are marked on their rows."""
        names, found = self.campaign.names, []
        new = [each for each in unread(self.campaign.value.whispers) if each.partner in names]
        for member_id in list(dict.fromkeys(each.partner for each in new))[:_MOST_WHISPERERS]:
            reply = partial(self.whisper, member_id)
            mark_read = Conversation(self.campaign, member_id).mark_read
            title = f"{one_line(names[member_id], 28)} whispers"
            found.append(whisper_notice(title, unread(new, member_id), reply, mark_read))
        return found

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
            self._tell_results()

    def _tell_results(self) -> None:
        """Say in passing those that no card in view has."""
        results = self.campaign.results
        on_cards = orders_on_cards(self.campaign) if self.cues.isVisible() else set()
        if lines := [one_line(text, 100) for key, text in results.items() if key not in on_cards]:
            show_message(self, "\n".join(lines[-8:]))
        results.clear()

    def hit(self, defaults: HitDefaults | None = None) -> None:
        self.controller.perform(actions.hit_action(self.controller.presenter, defaults))

    def _key(self, row_index: int, column_index: int, text: str) -> None:
        if text.isdecimal() or text in "dD":
            self.hit(HitDefaults(text, column=column_index - 1))
        elif text in "mM":
            self.board.open_row_menu(row_index)

    def release(self) -> None:
        """Stop updating, and release the campaign's file."""
        self.live.changed.disconnect(self.controller.changed)
        self._board_timer.stop()
        self._log_timer.stop()
        self._panels_timer.stop()
        self.questions.close()
        self.controller.close()
