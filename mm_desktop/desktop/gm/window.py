"""The GM's window: its campaign, its party, and its menus."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mm_desktop.campaign import actions, scene_actions
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.files.bin import binned_notice
from mm_desktop.desktop.files.copies import ask_backup
from mm_desktop.desktop.files.report import ReportDialog
from mm_desktop.desktop.files.versions import VersionsDialog
from mm_desktop.desktop.forms.view import ask_text
from mm_desktop.desktop.gm.adding import add_party_items, add_to_party
from mm_desktop.desktop.gm.display import PlayerDisplay
from mm_desktop.desktop.gm.live_table import LiveTable
from mm_desktop.desktop.gm.page import CampaignPage
from mm_desktop.desktop.gm.printing import print_items
from mm_desktop.desktop.gm.requests import request_items
from mm_desktop.desktop.gm.seats import seat_items
from mm_desktop.desktop.widgets.dialogs import ask_files, window_title
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.timers import soon, timer
from mm_desktop.desktop.window import Keys, Window, WindowHost
from mm_desktop.engine.values import require_name
from mm_desktop.play import bin
from mm_desktop.play.campaign_library import (
    campaigns,
    new_campaign,
    open_campaign,
    watch_folder,
)
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.phone_seats import has_seat
from mm_desktop.play.players_view import players_view
from mm_desktop.storage import campaign as campaign_file, disk
from mm_desktop.storage.kinds import ARCHIVE_SUFFIX, FileKind, kind_of

if TYPE_CHECKING:
    from mm_desktop.desktop.gm.controller import CampaignController
    from mm_desktop.play.open_table import OpenTable


class GmWindow(Window):
    """The GM's main window. It shows one campaign, and controls the players' display."""

    geometry_key = "gm"

    def __init__(self, app: WindowHost) -> None:
        super().__init__(app)
        self.page: CampaignPage | None = None
        self._sheets: dict[str, Window] = {}
        """The windows that have been opened on members who are played on other devices."""
        self._menus_for: object = None
        self._on_display: str | None = None
        # One command can change every member. The display is worked out once, after them all.
        self._display_timer = timer(self, 0, self._update_display)
        self.apply_theme(self.game)

    @property
    def opened(self) -> OpenCampaign | None:
        return self.page.campaign if self.page else None

    @property
    def campaign(self) -> OpenCampaign:
        assert self.page
        return self.page.campaign

    @property
    def display(self) -> PlayerDisplay | None:
        return next((each for each in self.app.windows if isinstance(each, PlayerDisplay)), None)

    @property
    def table(self) -> "OpenTable | None":
        """The campaign's live table, while it is open."""
        return self.page.live.table if self.page else None

    def open_table(self) -> "OpenTable":
        """Let other devices join this campaign, or raise `Refused`. An open table stays open."""
        assert self.page
        return self.page.live.open()

    def close_table(self) -> None:
        if table := self.table:
            table.close()

    def begin(self, path: Path | None, folder: Path | None, party: Sequence[Path]) -> None:
        """Open the campaign asked for; or the one that watches `folder`; or the last."""
        if folder:
            folder = disk.real(folder)
            path = self._find_campaign(folder)
        elif not path and not self.page and self.workspace.settings.campaign:
            path = Path(self.workspace.settings.campaign)
        if path:
            self.open_campaign(path)
        if archives := [each for each in party if kind_of(each) is FileKind.ARCHIVE]:
            self.app.open_paths(archives, self)
            # An archive may bring the campaign, and then no empty one is needed.
            if not self.page or (folder and not path):
                for child in self.children():
                    if isinstance(child, ReportDialog):
                        child.finish_work()
                if path := self._find_campaign(folder):
                    self.open_campaign(path)
        if not self.page or (folder and not path):
            self._set_campaign(
                new_campaign(
                    self.workspace, folder.name if folder and folder.name else "Our campaign"
                )
            )
            if folder:
                watch_folder(self.campaign, folder)
        if others := [each for each in party if each not in archives]:
            self.dropped(others)

    def _find_campaign(self, folder: Path | None = None) -> Path | None:
        """The campaign that watches `folder`, or with none, the one that changed last."""
        known = campaigns(self.workspace).items()
        return next((at for at, each in known if not folder or each.folder == str(folder)), None)

    def open_campaign(self, path: Path) -> None:
        file_problems.open_or_recover(
            self,
            self.workspace,
            path,
            campaign_file.decode,
            lambda: self._set_campaign(open_campaign(self.workspace, path)),
        )

    def _set_campaign(self, campaign: OpenCampaign) -> None:
        campaign.rescan()
        was = self.page
        live = was.live if was and was.campaign is campaign else LiveTable(self, campaign)
        self._close_page(keep=campaign)
        self.apply_theme(campaign.game)
        self._on_display = campaign.value.on_display
        page = self.page = CampaignPage(
            self, live, self.switch_display, add_party_items(self, campaign)
        )
        self.page_slot.set_content(page)
        if was and was.campaign is campaign:
            page.turn_to(was.title_shown)
        page.board.on_enter = lambda row_index, _: self.open_sheet(page.board.shown[row_index].id)
        page.board.menu_for = self._member_menu
        page.controller.changed.connect(self._changed)
        self.workspace.save_settings(self.workspace.settings.but(campaign=str(campaign.path)))
        self.build_menus()
        self._changed()
        page.setFocus()
        self.app.later(campaign.file.back_up)

    def _close_page(self, keep: OpenCampaign | None = None) -> None:
        """Close the page, and its party's files unless its campaign is the one to `keep`."""
        if page := self.page:
            if page.campaign is not keep:
                self.close_table()
                self._close_sheets()
                page.live.deleteLater()
            self.page = None
            self.page_slot.set_content(None)
            page.release()
            if page.campaign is not keep:
                page.campaign.party.close()

    def _close_sheets(self) -> None:
        sheets, self._sheets = self._sheets, {}
        for sheet in sheets.values():
            if sheet in self.app.windows:
                sheet.close()

    def release(self) -> None:
        self._close_page()
        if self.display:
            self.display.close()

    def _rebuild(self) -> None:
        if self.page:
            self._set_campaign(open_campaign(self.workspace, self.campaign.path))

    def after_sync(self) -> None:
        if self.page:
            self.page.display_button.setChecked(bool(self.display))
            self.page.catch_up()

    def _changed(self) -> None:
        if not self.page:
            return
        saved = self.campaign.value
        self.setWindowTitle(window_title(f"{saved.name} – GM screen"))
        if self.campaign.game != self.page.game:
            soon(self, self._follow_game)
        elif (saved.name, saved.folder, saved.shown, self.table) != self._menus_for:
            self.build_menus()
        self.update_undo_actions()
        self.page.display_button.setChecked(bool(self.display))
        self._display_timer.start()

    def _update_display(self) -> None:
        if not self.page:
            return
        was, self._on_display = self._on_display, self.campaign.value.on_display
        is_on_a_television = self.table and self.table.host.connected_displays
        if display := self.display:
            display.set_view(players_view(self.campaign))
        elif self._on_display not in (None, was) and not is_on_a_television:
            self.switch_display()  # Showing a handout is one click.

    def _follow_game(self) -> None:
        """Rebuild the page if the campaign's game has changed, as when its first member joins."""
        if self.page and self.campaign.game != self.page.game:
            self._rebuild()

    def switch_display(self) -> None:
        if display := self.display:
            display.close()
        else:
            self.show_display()
        self._changed()

    def show_display(self) -> None:
        display = self.display or PlayerDisplay(self.app, self.screen())
        display.set_view(players_view(self.campaign))
        display.show()
        display.raise_()
        self.activateWindow()

    def dropped(self, paths: list[Path]) -> None:
        """Watch a folder, open a campaign, or add characters to the party."""
        files, for_library = [], []
        for path in paths:
            if kind_of(path) in (FileKind.PACK, FileKind.ARCHIVE):
                for_library.append(path)
            elif disk.stamp_of(path) and path.is_dir():
                watch_folder(self.campaign, path)
            elif path.suffix.lower() == campaign_file.SUFFIX:
                self.open_campaign(path)
            else:
                files.append(path)
        if any(map(disk.is_pdf, files)):
            from mm_desktop.desktop.gm.paper import GmsPaper

            files = GmsPaper(self, self._controller).take_filled(files, self._add_files)
        self._add_files(files)
        self.app.open_paths(for_library, self)

    def _add_files(self, files: list[Path]) -> None:
        add_to_party(self, self.campaign, files)

    def _controller(self) -> "CampaignController":
        assert self.page
        return self.page.controller

    def open_sheet(self, member_id: str) -> None:
        """Show a member's sheet. One that is played on another device can only be read."""
        from mm_desktop.desktop.gm.member_window import MemberWindow

        if not (self.page and (member := self.campaign.party.member(member_id))):
            return
        if member.opened:
            self.app.open_paths([member.path])
            return
        if self._sheets.get(member_id) not in self.app.windows:
            self._sheets[member_id] = MemberWindow(self.app, self.page.live, member)
        self._sheets[member_id].bring_forward()

    def _member_menu(self, row_index: int, _: int) -> list[MenuItem | None]:
        assert self.page
        member, controller = self.page.board.shown[row_index], self.page.controller
        whisper = partial(self.page.whisper, member.id)
        return [
            MenuItem("Open the sheet", partial(self.open_sheet, member.id)),
            MenuItem("Deal damage…", self.page.hit),
            *controller.menu_items([actions.gifts_action(controller.presenter)]),
            MenuItem("Whisper…", whisper if has_seat(self.campaign, member) else None),
            None,
            *request_items(self, self.campaign, member.id),
            *seat_items(self, self.page.live, member),
            MenuItem("Remove from the party", self._remove_selected),
        ]

    def _remove_selected(self) -> None:
        assert self.page
        controller = self.page.controller
        controller.perform(actions.removal_action(controller.selected))

    def build_menus(self) -> None:
        if not (page := self.page):
            return
        campaign, saved, controller = self.campaign, self.campaign.value, page.controller
        self._menus_for = saved.name, saved.folder, saved.shown, self.table
        known = [
            MenuItem(each.name, partial(self.open_campaign, at), checked=at == campaign.path)
            for at, each in campaigns(self.workspace).items()
        ]
        browse = partial(
            ask_files,
            self,
            "Open a campaign",
            f"*{campaign_file.SUFFIX} *{ARCHIVE_SUFFIX}",
            self.dropped,
            False,
        )
        self.set_menus(
            {
                "&File": [
                    MenuItem(
                        "New campaign…",
                        partial(ask_text, self, "New campaign", "Name", "", "Create", self._new),
                        Keys.New,
                    ),
                    MenuItem(
                        "Campaigns",
                        None,
                        within=[*known, MenuItem("Another file…", browse, Keys.Open)],
                    ),
                    MenuItem("Characters and library", self.app.open_library, "Ctrl+L"),
                    None,
                    self.save_item(),
                    MenuItem("Save a backup…", partial(ask_backup, self, self.workspace, campaign)),
                    MenuItem("Save for another laptop…", self._save_to_move),
                    controller.menu_item(actions.RENAME),
                    controller.menu_item(scene_actions.CHANGE_GAME),
                    MenuItem("Earlier versions…", self._show_versions),
                    MenuItem("Move to the bin", self._delete),
                    None,
                    *print_items(self, campaign),
                    MenuItem("Content packs…", self.show_packs),
                    *self.library_items(),
                    *self.closing_items(),
                ],
                "&Party": [
                    *page.add_party_items,
                    MenuItem(
                        "Stop watching the folder",
                        partial(watch_folder, campaign, None) if saved.folder else None,
                    ),
                    MenuItem("Remove those selected", self._remove_selected),
                    controller.menu_item(actions.BRING_BACK),
                    *controller.menu_items(actions.party_actions(controller.presenter)),
                ],
                "&Table": [
                    *page.live.menu_items(),
                    None,
                    *controller.menu_items(
                        [
                            actions.NEXT_TURN,
                            actions.add_foes_action(controller.presenter),
                            actions.END_ENCOUNTER,
                        ]
                    ),
                    MenuItem("New scene", page.add_scene, "Ctrl+Shift+N"),
                    None,
                    MenuItem("Whispers…", page.whisper, "Ctrl+Shift+H"),
                    MenuItem("Player display", self.switch_display, "Ctrl+Shift+P"),
                    MenuItem("Player display on a TV or tablet…", page.live.invite_display),
                    controller.menu_item(actions.display_action(saved)),
                    self.real_dice_item(),
                ],
            },
            page.page_items(),
        )

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("a number, or d", "On the board: deal damage to those selected"),
            ("Enter", "On the board: open the sheet"),
            ("m", "On the board: the row’s menu"),
            ("− and +", "In the turn order, the scenes or a scene’s pieces: move up or down"),
            ("x, m and Delete", "In the scenes: tick one, open its menu, remove it"),
        ]

    def _new(self, name: str) -> None:
        self._set_campaign(new_campaign(self.workspace, require_name(name)))

    def _delete(self) -> None:
        item = bin.move_to_bin(self.workspace, self.campaign.path, campaign_file.SUFFIX)
        self._close_page()
        self.workspace.save_settings(self.workspace.settings.but(campaign=""))
        self.begin(self._find_campaign(), None, ())
        if page := self.page:
            page.set_passing_notice(
                binned_notice(
                    item,
                    lambda: self.open_campaign(bin.bring_back(self.workspace, item)),
                    partial(page.set_passing_notice, None),
                )
            )

    def _save_to_move(self) -> None:
        from mm_desktop.desktop.files.archive import ask_move  # Loads the ZIP code.

        ask_move(self, self.campaign)

    def _show_versions(self) -> None:
        VersionsDialog(self, self.campaign)
