"""The GM's window: its campaign, its party, and its menus."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from mm_desktop.campaign import actions
from mm_desktop.desktop.files import file_problems
from mm_desktop.desktop.forms.view import ask_text
from mm_desktop.desktop.gm.display import PlayerDisplay
from mm_desktop.desktop.gm.page import CampaignPage
from mm_desktop.desktop.widgets.dialogs import ask_files, ask_folder, inform, window_title
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.desktop.window import Keys, Window, WindowHost
from mm_desktop.engine.values import require_name
from mm_desktop.games.registry import game_named
from mm_desktop.play.campaign_library import (
    add_files,
    campaigns,
    new_campaign,
    open_campaign,
    watch_folder,
)
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.players_view import players_view
from mm_desktop.storage import campaign, disk
from mm_desktop.storage.document import AnyDocument

_CHARACTERS = "Characters (*.mmchar *.pdf)"


class GmWindow(Window):
    place = "gm"

    def __init__(self, app: WindowHost) -> None:
        super().__init__(app)
        self.page: CampaignPage | None = None
        self._menus_for: object = None
        self.apply_theme(self.game)

    @property
    def opened(self) -> OpenCampaign | None:
        return self.page.table if self.page else None

    @property
    def table(self) -> OpenCampaign:
        assert self.page
        return self.page.table

    @property
    def display(self) -> PlayerDisplay | None:
        return next((each for each in self.app.windows if isinstance(each, PlayerDisplay)), None)

    def begin(self, path: Path | None, folder: Path | None, party: Sequence[Path]) -> None:
        """Open the campaign asked for; or the one that watches `folder`; or the last."""
        known = campaigns(self.workspace)
        if folder:
            folder = disk.real(folder)
            path = next((at for at, each in known.items() if each.folder == str(folder)), None)
        elif not path and not self.page and self.workspace.settings.campaign:
            path = Path(self.workspace.settings.campaign)
        if path:
            self.open_campaign(path)
        if not self.page or (folder and not path):
            self._turn_to(
                new_campaign(
                    self.workspace, folder.name if folder and folder.name else "Our campaign"
                )
            )
            if folder:
                watch_folder(self.table, folder)
        if party:
            self.dropped(list(party))

    def open_campaign(self, path: Path) -> None:
        file_problems.open_or_recover(
            self,
            self.workspace,
            path,
            campaign.decode,
            lambda: self._turn_to(open_campaign(self.workspace, path)),
        )

    def _turn_to(self, table: OpenCampaign) -> None:
        table.rescan()
        self._leave(keep=table)
        self.apply_theme(table.game)
        page = self.page = CampaignPage(
            self.workspace, table, self.switch_display, self._gathering()
        )
        self.page_slot.put(page)
        page.board.on_enter = lambda down, _: self._open_sheet(down)
        page.board.menu_for = self._member_acts
        page.controller.changed.connect(self._changed)
        self.workspace.save_settings(self.workspace.settings.but(campaign=str(table.path)))
        self.build_menus()
        self._changed()
        page.setFocus()
        self.app.later(table.file.back_up)

    def _leave(self, keep: OpenCampaign | None = None) -> None:
        if page := self.page:
            self.page = None
            self.page_slot.put(None)
            page.release()
            if page.table is not keep:
                page.table.party.close()

    def release(self) -> None:
        self._leave()
        if self.display:
            self.display.close()

    def rebuild(self) -> None:
        if self.page:
            self._turn_to(open_campaign(self.workspace, self.table.path))

    def tick(self) -> None:
        if self.page:
            self.page.display.setChecked(bool(self.display))
            self.page.catch_up()

    def _changed(self) -> None:
        if not self.page:
            return
        held = self.table.value
        self.setWindowTitle(window_title(f"{held.name} – GM screen"))
        if self.table.game != self.page.game:
            soon(self, self._follow_game)
        elif (held.name, held.folder, held.shown) != self._menus_for:
            self.build_menus()
        self.name_history()
        self.page.display.setChecked(bool(self.display))
        if display := self.display:
            display.display(players_view(self.table))

    def _follow_game(self) -> None:
        if self.page and self.table.game != self.page.game:
            self.rebuild()

    def switch_display(self) -> None:
        if display := self.display:
            display.close()
        else:
            self.show_display()
        self._changed()

    def show_display(self) -> None:
        display = self.display or PlayerDisplay(self.app, self.screen())
        display.display(players_view(self.table))
        display.show()
        display.raise_()
        self.activateWindow()

    def dropped(self, paths: list[Path]) -> None:
        files = []
        for path in paths:
            if path.is_dir():
                watch_folder(self.table, path)
            elif path.suffix.lower() == campaign.SUFFIX:
                self.open_campaign(path)
            else:
                files.append(path)
        if files and (said := add_files(self.table, files)):
            inform(self, "Not every file was used", "\n\n".join(said))

    def _gathering(self) -> list[MenuItem]:
        library = self.workspace.folders.library
        return [
            MenuItem(
                "Add from my library…",
                partial(
                    ask_files, self, "Add characters", _CHARACTERS, self.dropped, folder=library
                ),
            ),
            MenuItem(
                "Add files or PDFs…",
                partial(ask_files, self, "Add characters", _CHARACTERS, self.dropped),
            ),
            MenuItem(
                "Watch a folder…",
                partial(
                    ask_folder,
                    self,
                    "Choose the table’s folder",
                    lambda at: watch_folder(self.table, at),
                ),
            ),
        ]

    def _open_sheet(self, down: int) -> None:
        assert self.page
        member = self.page.board.shown[down]
        if member.opened:
            self.app.open_paths([member.path])
        else:
            self._print(member.name, [member.document])

    def _member_acts(self, down: int, _: int) -> list[MenuItem | None]:
        assert self.page
        member = self.page.board.shown[down]
        return [
            MenuItem(
                "Open the sheet" if member.opened else "Read the sheet",
                partial(self._open_sheet, down),
            ),
            MenuItem("Hit…", self.page.hit),
            None,
            MenuItem("Remove from the party", self._leave_out),
        ]

    def _leave_out(self) -> None:
        assert self.page
        controller = self.page.controller
        controller.perform(actions.removal_action(controller.selected))

    def build_menus(self) -> None:
        if not (page := self.page):
            return
        table, held, controller = self.table, self.table.value, page.controller
        self._menus_for = held.name, held.folder, held.shown
        known = [
            MenuItem(each.name, partial(self.open_campaign, at), checked=at == table.path)
            for at, each in campaigns(self.workspace).items()
        ]
        browse = partial(
            ask_files, self, "Open a campaign", f"*{campaign.SUFFIX}", self.dropped, False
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
                    self.save_act(),
                    MenuItem("Save a copy…", partial(file_problems.save_copy, self, table)),
                    controller.menu_item(actions.RENAME),
                    MenuItem("Earlier versions…", self._versions),
                    MenuItem("Move to the bin", self._delete),
                    None,
                    MenuItem("Party PDF…", self._party_pdf, "Ctrl+P Ctrl+Shift+E"),
                    *self.closing_acts(),
                ],
                "&Party": [
                    *self._gathering(),
                    MenuItem(
                        "Stop watching the folder",
                        partial(watch_folder, table, None) if held.folder else None,
                    ),
                    MenuItem("Remove those selected", self._leave_out),
                    controller.menu_item(actions.BRING_BACK),
                    *controller.menu_items(actions.party_actions(controller.presenter)),
                ],
                "&Table": [
                    *controller.menu_items(
                        [actions.NEXT_TURN, actions.ADD_FOES, actions.END_ENCOUNTER]
                    ),
                    None,
                    MenuItem("Player display", self.switch_display, "Ctrl+Shift+P"),
                    controller.menu_item(actions.display_action(held)),
                    self.dice_act(),
                ],
            }
        )

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("a number, or d", "On the board: hit those selected"),
            ("Enter", "On the board: open the sheet"),
            ("− and +", "In the turn order: move up or down"),
        ]

    def _new(self, name: str) -> None:
        self._turn_to(new_campaign(self.workspace, require_name(name)))

    def _delete(self) -> None:
        name = self.table.value.name
        file_problems.move_to_bin(self.workspace, self.table.path)
        self._leave()
        self.workspace.save_settings(self.workspace.settings.but(campaign=""))
        self.begin(next(iter(campaigns(self.workspace)), None), None, ())
        self.show_message(f"{name[:80]} is in the bin. Its characters are untouched.")

    def _versions(self) -> None:
        from mm_desktop.desktop.files.versions import VersionsDialog

        VersionsDialog(self, self.table)

    def _party_pdf(self) -> None:
        self._print("Party PDF", [])

    def _print(self, title: str, sheets: list[AnyDocument]) -> None:
        """These sheets, or with none, the party on one page."""
        from mm_desktop.desktop.files.export import PrintPreview
        from mm_desktop.pdf import export

        table, party = self.table, [each.document for each in self.table.party.members]
        dialog = PrintPreview(
            self,
            self.workspace,
            title,
            lambda paper: (
                export.compose(export.PrintJob(paper, sheets))
                if sheets
                else export.compose_party(
                    paper,
                    table.value.name,
                    table.game,
                    party,
                    actions.open_cues(game_named(table.game).gm_presenter, table.state()),
                )
            ),
        )
        dialog.refresh()
        dialog.present(900)
