"""The live sheet of a character who is played on another device. It can only be read."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.portrait import Portrait
from mm_desktop.desktop.gm.deciding import SETTLE
from mm_desktop.desktop.gm.live_table import LiveTable
from mm_desktop.desktop.gm.watching import WatchingController, settle_question
from mm_desktop.desktop.sheet.chips import ChipBar
from mm_desktop.desktop.sheet.controller import AnyCharacterController
from mm_desktop.desktop.sheet.page import chronicle_tab
from mm_desktop.desktop.widgets.dialogs import window_title
from mm_desktop.desktop.widgets.footer import FootBanners, SteadyArea
from mm_desktop.desktop.widgets.layout import ScrollArea, Slot, column, row, section, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.tabs import Tabs
from mm_desktop.desktop.widgets.text import ElidedLabel, Label
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.desktop.window import Keys, Window, WindowHost
from mm_desktop.games.registry import game_named
from mm_desktop.play.member import Member
from mm_desktop.views import profile
from mm_desktop.views.actions import Notice
from mm_desktop.views.keys import tab_shortcut
from mm_desktop.views.marks import Tone


class _ProfilePage(LiveWidget[AnyCharacterController]):
    """What the player has written for the table to read."""

    def __init__(self, controller: AnyCharacterController) -> None:
        super().__init__(controller)
        self._fields = Slot()
        self.setLayout(column(self._fields, None))

    def refresh(self) -> None:
        written = self.controller.opened.value.profile
        if self._fields.needs_rebuild(written):
            panels = [self._panel(field.label, field.read(written)) for field in profile.FIELDS]
            self._fields.set_content(tiles(panels, 2))

    def _panel(self, title: str, text: str) -> QWidget:
        words = Label(text or "Nothing written.", "" if text else "muted", wrap=True)
        return section(title, [], words, None)


class MemberWindow(Window):
    """Follows one member's sheet, and closes when they are no longer played elsewhere."""

    geometry_key = "member"

    def __init__(self, app: WindowHost, live: LiveTable, member: Member) -> None:
        super().__init__(app)
        self._live = live
        self.apply_theme(member.document.game)
        controller = self.controller = WatchingController(self, live, member)
        parts = game_named(self.game).sheet_parts
        pages = [*parts.tabs, ("Profile", _ProfilePage), ("Chronicle", chronicle_tab)]
        self.tabs = Tabs(
            "Pages of the sheet", [(title, partial(build, controller)) for title, build in pages]
        )
        self._portrait, self._banners = Portrait(52), FootBanners()
        self._name, self._subtitle = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self._state = Label(role="bold")
        names = column(self._name, self._subtitle, gap=0)
        whose = column(
            None, self._state, Label("Only their player changes it", "muted"), None, gap=0
        )
        head = row(self._portrait, (names, 1), parts.controls(controller), whose, gap=14)
        bar = row(self.tabs.bar, (ChipBar(controller), 1), gap=4)
        body = column(column(head, bar, gap=2), (ScrollArea(self.tabs), 1), gap=6)
        self.page_slot.set_content(column((SteadyArea(ScrollArea(body)), 1), self._banners, gap=6))
        self.tabs.show_page(0).setFocus()
        controller.followed.connect(self._refresh)
        self.build_menus()
        self._refresh()

    def build_menus(self) -> None:
        views = [
            MenuItem(title, partial(self.tabs.show_page, at), tab_shortcut(at + 1))
            for at, title in enumerate(self.tabs.titles)
        ]
        items = [MenuItem("Print or save as PDF…", self._print, Keys.Print), *self.closing_items()]
        self.set_menus({"&File": items}, views)

    def _print(self) -> None:
        from mm_desktop.desktop.files.export import PrintPreview
        from mm_desktop.pdf import export

        sheet = self.controller.opened.value
        dialog = PrintPreview(
            self,
            self.workspace,
            sheet.name,
            lambda paper: export.compose(export.PrintJob(paper, [sheet])),
        )
        dialog.refresh()
        dialog.present(900)

    def release(self) -> None:
        self.controller.detach()

    def _refresh(self) -> None:
        if not (member := self.controller.member):
            soon(self, self.close)
            return
        sheet = member.document
        self.setWindowTitle(window_title(f"{sheet.name} – their sheet"))
        self._portrait.display(sheet.portrait, sheet.name)
        self._name.setText(sheet.name)
        self._subtitle.setText(profile.line_under_the_name(sheet, member.character))
        if member.connected:
            self._state.display("Here: their sheet, live", Tone.GOOD)
        elif member.in_folder:
            self._state.display("As the folder has it")
        else:
            self._state.display("Away: as it was last seen", Tone.QUIET)
        self._banners.set_notices(self._notices(member))

    def _notices(self, member: Member) -> list[Notice[MenuItem]]:
        presenter = self.controller.opened.presenter
        found: list[Notice[MenuItem]] = [
            Notice(each.title, each.text, each.tone) for each in presenter.notices(member.character)
        ]
        if presenter.removed(member.character):
            found = [Notice("Out of play", "", Tone.BAD)]
        if member.question:
            settle = partial(settle_question, self, self._live, member.id)
            items = [MenuItem(SETTLE, settle)] if member.connected else []
            found.insert(0, Notice("Deciding", member.question, Tone.ACCENT, items))
        return found
