"""The GM's window: its campaign, its party, and its menus."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mm_desktop.play.character import require_name
from mm_desktop.play.table import Table, campaigns, new_table, open_table
from mm_desktop.play.views import players_view
from mm_desktop.presentation.telling import running_of
from mm_desktop.rules.values import Refused
from mm_desktop.storage import campaign, disk
from mm_desktop.storage.campaign import Shown
from mm_desktop.storage.document import AnyDocument
from mm_desktop.ui.files import trouble
from mm_desktop.ui.gm import foes
from mm_desktop.ui.gm.display import Display
from mm_desktop.ui.gm.page import TablePage
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.dialogs import ask_files, ask_folder, ask_text, inform, window_title
from mm_desktop.ui.kit.timers import soon
from mm_desktop.ui.window import Keys, Window

if TYPE_CHECKING:
    from mm_desktop.ui.app import Application

_CHARACTERS = "Characters (*.mmchar *.pdf)"
_SHOWN: dict[Shown, str] = {
    "names": "Names only",
    "condition": "Names and condition",
    "everything": "The whole board",
}


class GmWindow(Window):
    place = "gm"

    def __init__(self, app: "Application") -> None:
        super().__init__(app)
        self.page: TablePage | None = None
        self._menus_for: object = None
        self.wear(self.game)

    @property
    def opened(self) -> Table | None:
        return self.page.table if self.page else None

    @property
    def table(self) -> Table:
        assert self.page
        return self.page.table

    @property
    def display(self) -> Display | None:
        return next((each for each in self.app.windows if isinstance(each, Display)), None)

    def begin(self, path: Path | None, folder: Path | None, party: Sequence[Path]) -> None:
        """Open the campaign asked for; or the one that watches `folder`; or the last."""
        known = campaigns(self.desk)
        if folder:
            folder = disk.real(folder)
            path = next((at for at, each in known.items() if each.folder == str(folder)), None)
        elif not path and not self.page and self.desk.settings.campaign:
            path = Path(self.desk.settings.campaign)
        if path:
            self.open_campaign(path)
        if not self.page or (folder and not path):
            self._turn_to(
                new_table(self.desk, folder.name if folder and folder.name else "Our campaign")
            )
            if folder:
                self.table.watch(folder)
        if party:
            self.dropped(list(party))

    def open_campaign(self, path: Path) -> None:
        trouble.open_or_recover(
            self,
            self.desk,
            path,
            campaign.decode,
            lambda: self._turn_to(open_table(self.desk, path)),
        )

    def _turn_to(self, table: Table) -> None:
        table.look()
        self._leave(keep=table)
        self.wear(table.game)
        page = self.page = TablePage(self.desk, table, self.switch_display, self._gathering())
        self.page_slot.put(page)
        page.board.on_enter = lambda down, _: self._open_sheet(down)
        page.board.menu_for = self._member_acts
        page.handle.changed.connect(self._changed)
        self.desk.prefer(campaign=str(table.path))
        self.build_menus()
        self._changed()
        page.setFocus()
        self.app.later(table.file.back_up)

    def _leave(self, keep: Table | None = None) -> None:
        if page := self.page:
            self.page = None
            self.page_slot.put(None)
            page.let_go()
            if page.table is not keep:
                page.table.party.close()

    def let_go(self) -> None:
        self._leave()
        if self.display:
            self.display.close()

    def rebuild(self) -> None:
        if self.page:
            self._turn_to(open_table(self.desk, self.table.path))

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
            display.tell(players_view(self.table))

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
        display = self.display or Display(self.app, self.screen())
        display.tell(players_view(self.table))
        display.show()
        display.raise_()
        self.activateWindow()

    def dropped(self, paths: list[Path]) -> None:
        files = []
        for path in paths:
            if path.is_dir():
                self.table.watch(path)
            elif path.suffix.lower() == campaign.SUFFIX:
                self.open_campaign(path)
            else:
                files.append(path)
        if files and (said := self.table.add_files(files)):
            inform(self, "Not every file was used", "\n\n".join(said))

    def _gathering(self) -> list[Act]:
        library = self.desk.folders.library
        return [
            Act(
                "Add from my library…",
                partial(
                    ask_files, self, "Add characters", _CHARACTERS, self.dropped, folder=library
                ),
            ),
            Act(
                "Add files or PDFs…",
                partial(ask_files, self, "Add characters", _CHARACTERS, self.dropped),
            ),
            Act(
                "Watch a folder…",
                partial(
                    ask_folder, self, "Choose the table’s folder", lambda at: self.table.watch(at)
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

    def _member_acts(self, down: int, _: int) -> list[Act | None]:
        assert self.page
        member = self.page.board.shown[down]
        return [
            Act(
                "Open the sheet" if member.opened else "Read the sheet",
                partial(self._open_sheet, down),
            ),
            Act("Hit…", self.page.hit),
            None,
            Act("Remove from the party", self._leave_out),
        ]

    def _leave_out(self) -> None:
        assert self.page
        chosen = [each for each in self.table.party.members if each.id in self.page.handle.selected]
        if not chosen:
            raise Refused("Select characters on the board first.")
        self.table.leave_out(chosen)

    def build_menus(self) -> None:
        if not (page := self.page):
            return
        table, held, chair = self.table, self.table.value, page.handle
        self._menus_for = held.name, held.folder, held.shown
        known = [
            Act(each.name, partial(self.open_campaign, at), checked=at == table.path)
            for at, each in campaigns(self.desk).items()
        ]
        browse = partial(
            ask_files, self, "Open a campaign", f"*{campaign.SUFFIX}", self.dropped, False
        )
        shown = [
            Act(
                label,
                partial(table.change, "what players see", shown=key),
                checked=held.shown == key,
            )
            for key, label in _SHOWN.items()
        ]
        self.set_menus(
            {
                "&File": [
                    Act(
                        "New campaign…",
                        partial(ask_text, self, "New campaign", "Name", "", "Create", self._new),
                        Keys.New,
                    ),
                    Act(
                        "Campaigns", None, within=[*known, Act("Another file…", browse, Keys.Open)]
                    ),
                    Act("Characters and library", self.app.open_library, "Ctrl+L"),
                    None,
                    self.save_act(),
                    Act("Save a copy…", partial(trouble.save_copy, self, table)),
                    Act("Rename…", self._rename, "F2"),
                    Act("Earlier versions…", self._versions),
                    Act("Move to the bin", self._delete),
                    None,
                    Act("Party PDF…", self._party_pdf, "Ctrl+P Ctrl+Shift+E"),
                    *self.closing_acts(),
                ],
                "&Party": [
                    *self._gathering(),
                    Act(
                        "Stop watching the folder",
                        partial(table.watch, None) if held.folder else None,
                    ),
                    Act("Remove those selected", self._leave_out),
                    Act("Bring back those removed", self._bring_back),
                    None,
                    Act("Hit…", page.hit, "Ctrl+I"),
                    *page.parts.checks(chair),
                    None,
                    *page.parts.others(chair),
                ],
                "&Table": [
                    Act("Next turn", page.next_turn, "Ctrl+T"),
                    Act("Add foes…", partial(foes.foe_form, chair), "Ctrl+F"),
                    Act("End the encounter", page.end_encounter),
                    None,
                    Act("Player display", self.switch_display, "Ctrl+Shift+P"),
                    Act("The players see", None, within=shown),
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
        self._turn_to(new_table(self.desk, require_name(name)))

    def _rename(self) -> None:
        table = self.table
        ask_text(
            self,
            "Rename",
            "Name",
            table.value.name,
            "Rename",
            lambda name: table.change("rename", name=require_name(name)),
        )

    def _bring_back(self) -> None:
        self.table.change("bringing characters back", left_out=())
        self.table.look()

    def _delete(self) -> None:
        name = self.table.value.name
        trouble.move_to_bin(self.desk, self.table.path)
        self._leave()
        self.desk.prefer(campaign="")
        self.begin(next(iter(campaigns(self.desk)), None), None, ())
        self.say(f"{name[:80]} is in the bin. Its characters are untouched.")

    def _versions(self) -> None:
        from mm_desktop.ui.files.versions import Versions

        Versions(self, self.table)

    def _party_pdf(self) -> None:
        self._print("Party PDF", [])

    def _print(self, title: str, sheets: list[AnyDocument]) -> None:
        """These sheets, or with none, the party on one page."""
        from mm_desktop.pdf import export
        from mm_desktop.ui.files.export import Printing

        table, party = self.table, [each.document for each in self.table.party.members]
        dialog = Printing(
            self,
            self.desk,
            title,
            lambda paper: (
                export.compose(export.Job(paper, sheets))
                if sheets
                else export.compose_party(
                    paper,
                    table.value.name,
                    table.game,
                    party,
                    running_of(table.game).cues(table.party.members),
                )
            ),
        )
        dialog.refresh()
        dialog.present(900)
