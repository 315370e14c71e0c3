"""A filled PDF in the GM's window: it updates a member by an order, wherever they are played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mm_desktop.campaign.paper_forms import update_order
from mm_desktop.desktop.gm.adding import add_to_party
from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.paper import Made, PaperReturn
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.desktop.window import Window
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import GAMES
from mm_desktop.play.campaign_library import add_copy
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.paper import ReturnedSheet, returned_sheets
from mm_desktop.storage import disk


class GmsPaper(PaperReturn):
    """Brings a sheet back to a member of the party, who is added first if need be."""

    def __init__(self, window: Window, controller: Callable[[], CampaignController]) -> None:
        """The controller is asked for each time, as a first member can rebuild the page."""
        super().__init__(window)
        self._controller = controller

    @property
    def _campaign(self) -> OpenCampaign:
        return self._controller().opened

    def take_filled(self, files: list[Path], add: Callable[[list[Path]], None]) -> list[Path]:
        """Start on the filled PDFs among these files. Returns the others, which only need `add`."""
        others, sheets = [], []
        for path in files:
            try:
                found = returned_sheets(path) if disk.is_pdf(path) else []
            except disk.Unreadable as error:
                self.explain(path, error, partial(add, [path]))
                continue
            sheets += found
            if not found:
                others.append(path)
        self.take_each(sheets)
        return others

    def take(self, returned: ReturnedSheet, then: Callback) -> None:
        party, game = self._campaign.party, returned.sheet.game
        if party.game and party.game != game:
            raise Refused(f"This sheet is for {GAMES[game]}, and the party plays another game.")
        if not party.member(returned.id):
            if path := self.in_library(returned):
                self._add(path)
            elif returned.is_blank:
                self.ask_to_create(returned, self._add_new, then)
                return
            else:
                add_copy(self._campaign, returned.as_printed())
        member = party.member(returned.id)
        if member is None or returned.is_blank:
            then()
            return

        def apply(made: Made) -> None:
            self._controller().run(update_order(member.id, made.command))

        self.ask_to_update(self.window, returned, member.document, apply, then, renames=False)

    def _add(self, path: Path) -> None:
        add_to_party(self.window, self._campaign, [path])

    def _add_new(self, opened: AnyOpenCharacter) -> None:
        self._add(opened.path)
        self.window.workspace.files.release(opened)
        self._controller().sent.emit()
