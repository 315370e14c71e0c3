"""The live table as the GM's window holds it, and the button that opens it and shows its state."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import unzoomed
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import restyle, set_help
from mm_desktop.desktop.widgets.theme import themed_painter
from mm_desktop.engine.values import Refused
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.document import AnyDocument
from mm_desktop.views.marks import Tone

if TYPE_CHECKING:
    from mm_desktop.play.open_table import OpenTable

_OPEN = "Open the table"


class LiveTable(QObject):
    """Opens and closes a campaign's table. No network code is loaded until it first opens."""

    changed = Signal()
    """The table has opened or closed, or a device has knocked, come or gone."""

    def __init__(self, window: QWidget, campaign: OpenCampaign) -> None:
        super().__init__(window)
        self._window, self.campaign = window, campaign
        self._table: OpenTable | None = None

    @property
    def table(self) -> "OpenTable | None":
        return self._table if self._table and self._table.is_open else None

    def require_table(self) -> "OpenTable":
        if table := self.table:
            return table
        raise Refused("The table is closed. Open it first.")

    def open(self) -> "OpenTable":
        """Start to listen, or raise `Refused`. An open table stays as it is."""
        from mm_desktop.play.open_table import OpenTable
        from mm_desktop.web.browsers import Browsers

        if table := self.table:
            return table
        table = self._table = OpenTable(self.campaign)
        Browsers(table, self._make_pdf)
        table.host.watchers.append(self._emit_changed)
        self.changed.emit()
        return table

    def close(self) -> None:
        if table := self.table:
            table.close()

    def invite(self) -> None:
        """Open the table if need be, and show its invitation."""
        from mm_desktop.desktop.table.invitation import InvitationDialog

        InvitationDialog(self._window, self.open().host, self.campaign)

    def invite_display(self) -> None:
        """Open the table if need be, and show the link for a television or a tablet."""
        from mm_desktop.desktop.table.display_link import DisplayLinkDialog

        DisplayLinkDialog(self._window, self.open().host)

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(
                "Invitation and devices…" if self.table else _OPEN,
                self.invite,
                "Ctrl+Shift+T",
            ),
            MenuItem("Close the table", self.close if self.table else None),
        ]

    def _make_pdf(self, sheet: AnyDocument) -> bytes:
        from mm_desktop.pdf import export

        paper = self.campaign.workspace.settings.paper or export.local_paper()
        return export.render(export.compose(export.PrintJob(paper, [sheet], chronicle=True)))

    def _emit_changed(self) -> None:
        self.changed.emit()


class TableButton(Button):
    """Opens the table. From then on it says who is here, and shows the invitation."""

    def __init__(self, live: LiveTable) -> None:
        super().__init__("", live.invite)
        self._live = live

    def refresh(self) -> None:
        label, tip = _OPEN, "It is closed. Open it, and phones and laptops nearby can join."
        if self._live.table:
            campaign = self._live.campaign
            seats = {key: campaign.value.seat(key) for key in campaign.names}
            seated = [key for key, seat in seats.items() if seat.device or seat.phone]
            here = sum(
                key in campaign.sheets.live or seats[key].phone in campaign.devices_here
                for key in seated
            )
            label = f"Table open · {here} of {len(seated)} here"
            if not seated:
                label = "Table open · nobody here yet"
            tip = "Show the invitation and the devices, or close the table."
        if label != self.accessibleName():
            self.set_label(label)
            set_help(self, tip)
            restyle(self, "tone", Tone.GOOD if self._live.table else Tone.ACCENT)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as qt_painter:
            painter, middle = themed_painter(self, qt_painter), unzoomed(self).center().y()
            if self._live.table:
                painter.dot(18, middle, 4.5, Tone.GOOD)
            else:
                painter.dot(18, middle, 4, line=Tone.ACCENT)
