"""The previews of the adventure's booklet and of its handouts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.export import PrintPreview
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.layout import ScrollArea, column, fill, row
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.engine.values import Refused
from mm_desktop.pdf import common
from mm_desktop.pdf.booklet import compose_booklet
from mm_desktop.pdf.handouts import compose_handouts
from mm_desktop.pdf.pages import Printout
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.settings import Paper


class BookletDialog(PrintPreview):
    """The whole adventure, with the rules after it if they are ticked."""

    def __init__(self, parent: QWidget, campaign: OpenCampaign) -> None:
        adventure = campaign.value.adventure
        if not (adventure.scenes or adventure.pieces):
            raise Refused("There is no adventure to print yet. Start with Table › New scene.")
        super().__init__(parent, campaign.workspace, "Print the adventure", self._compose)
        self._name, self._game, self._adventure = campaign.value.name, campaign.game, adventure
        self._pictures = campaign.workspace.pictures.gather(adventure)
        self._reference = CheckBox("The rules in brief, at the end", True, self.refresh)
        about = "For your eyes only: it has your notes and every secret. Handouts print apart."
        fill(self.options, [self._reference, Label(about, "muted", wrap=True)])
        self.refresh()
        self.present(680)

    def _compose(self, paper: Paper) -> Printout:
        printout = compose_booklet(paper, self._game, self._name, self._adventure, self._pictures)
        if self._reference.isChecked():
            common.reference(printout, self._game)
        return printout


class HandoutsDialog(PrintPreview):
    """A page for each handout that is ticked."""

    def __init__(self, parent: QWidget, campaign: OpenCampaign) -> None:
        handouts = campaign.value.adventure.handouts
        if not handouts:
            raise Refused("This adventure has no handouts. Add one to a scene, or to the library.")
        super().__init__(parent, campaign.workspace, "Print handouts", self._compose)
        self._game = campaign.game
        self._pictures = campaign.workspace.pictures.gather(campaign.value.adventure.but(foes=()))
        self._boxes = {each: CheckBox(each.name, True, self.refresh) for each in handouts}
        every = Button("All", partial(self._tick_all, True), "small")
        none = Button("None", partial(self._tick_all, False), "small")
        boxes = ScrollArea(column(*self._boxes.values(), None))
        boxes.setMinimumHeight(px(240))
        about = "Each page has only what the players may read."
        heading = row(Label("Handouts", "heading"), None, every, none)
        fill(self.options, [heading, boxes, Label(about, "muted", wrap=True)])
        self.refresh()
        self.present(680)

    def is_for_everyone(self) -> bool:
        return True

    def _tick_all(self, ticked: bool) -> None:
        for box in self._boxes.values():
            box.setChecked(ticked)
        self.refresh()

    def _compose(self, paper: Paper) -> Printout:
        chosen = [handout for handout, box in self._boxes.items() if box.isChecked()]
        return compose_handouts(paper, self._game, chosen, self._pictures)
