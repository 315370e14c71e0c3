"""How to bring the players' display up in the browser of a television or a tablet."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.table.advice import advice_button
from mm_desktop.desktop.table.invitation import HostDialog, follow_host, warning_for
from mm_desktop.desktop.table.qr_code import QrCode
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column, fill, row
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.table.network.host import Host
from mm_desktop.views.english import counted
from mm_desktop.views.marks import Tone


class DisplayLinkDialog(HostDialog):
    """The display's own link as a QR code, the short address, and any knocks."""

    def __init__(self, parent: QWidget, host: Host) -> None:
        intro = "It shows what the player display shows, and can do nothing else."
        super().__init__(parent, host, "The display on a TV or tablet", intro, width=680)
        self.code = QrCode("The display’s link as a QR code", 205)
        self.link = LineEdit("The display’s link")
        self.link.setReadOnly(True)
        self._address = Label(role="large")
        self._warning, self._state = Label(wrap=True), Label()
        words = column(
            Label("On a tablet, scan the code or open this link.", "muted", wrap=True),
            row((self.link, 1), Button("Copy link", self._copy_link)),
            None,
            Label("In a television’s browser, type this. Then let it in here.", "muted", wrap=True),
            self._address,
            None,
            self._state,
            gap=6,
        )
        self.add(column(self._warning, row(self.code, (words, 1), gap=14)))
        done = Button("Done", self.accept, "primary")
        fill(self.footer, [advice_button(), None, done])
        follow_host(self, host, self._refresh)
        self._refresh()
        done.setFocus()
        self.present()

    def _refresh(self) -> None:
        host = self.host
        self._warning.display(warning_for(host), Tone.WARNING)
        if self.link.text() != host.display_link:
            self.code.display(host.display_link)
            self.link.setText(host.display_link)
            self.link.setCursorPosition(0)
        self._address.setText(host.display_address)
        if count := len(host.connected_displays):
            self._state.display(f"Showing on {counted(count, 'screen')}.", Tone.GOOD)
        else:
            self._state.display("No screen is showing it yet.", Tone.QUIET)

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self.host.display_link)
