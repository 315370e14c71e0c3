"""The GM's invitation to an open table, with who is in and who is knocking."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.table.advice import advice_button
from mm_desktop.desktop.table.qr_code import QrCode
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog, inform
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.layout import Panel, Slot, chain_focus, column, fill, row, section
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, Label
from mm_desktop.table.network.addresses import OwnAddress
from mm_desktop.table.network.host import Host, Knock
from mm_desktop.table.network.keys import Device
from mm_desktop.views.marks import Tone


class KnockList(Slot):
    """The devices that wait to be let in. It is hidden while there are none."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        follow_host(self, host, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self.needs_rebuild(knocks := self._host.knocks):
            self.set_content(column(*map(self._line, knocks), gap=6) if knocks else None)

    def _line(self, knock: Knock) -> Panel:
        let_in = Button("Let in", partial(self._host.let_in, knock), "primary")
        turn_away = Button("Turn away", partial(self._host.turn_away, knock))
        let_in.setAccessibleName(f"Let in {knock.name}")
        turn_away.setAccessibleName(f"Turn away {knock.name}")
        wish = "Asks only to show the players’ display," if knock.is_display else "Knocking"
        who = column(
            ElidedLabel(knock.name, "bold"),
            ElidedLabel(f"{wish} from {knock.ip}", "muted"),
            gap=0,
        )
        return Panel(row((who, 1), turn_away, let_in, margin=(12, 8)), tone=Tone.ACCENT)


class InvitationPanel(QWidget):
    """Shows a `Host`, and follows its changes by itself."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.code = QrCode("The invitation as a QR code", 205)
        self.link = LineEdit("Invitation link")
        self.link.setReadOnly(True)
        self._copy = Button("Copy link", self._copy_link)
        renew = Button("Renew", host.renew, tip="The old link stops working. Devices stay in.")
        self._address = Label(role="large")
        self._choice = ComboBox[str]("Address in the invitation", action=self._choose)
        self._warning = Label(wrap=True)
        self._knocks, self._devices = KnockList(host), Slot()
        words = column(
            Label("Whoever has this link comes straight in.", "muted", wrap=True),
            self.link,
            row(self._copy, renew, None),
            None,
            Label(
                "Without it, a laptop can pick this table or type its address, and knock.",
                "muted",
                wrap=True,
            ),
            row(self._address, (self._choice, 1), gap=12),
            gap=6,
        )
        invitation = section("Invitation", [advice_button()], row(self.code, (words, 1), gap=14))
        devices = section("Devices", [], self._devices)
        self.setLayout(column(self._warning, self._knocks, invitation, devices, None))
        self._tab_order = self._knocks, invitation, devices
        follow_host(self, host, self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        host = self._host
        self.setEnabled(host.is_open)
        self._warning.display(warning_for(host), Tone.WARNING)
        if self.link.text() != host.link:
            self.code.display(host.link)
            self.link.setText(host.link)
            self.link.setCursorPosition(0)
            self._copy.set_label("Copy link")
        self._address.setText(str(host.address))
        self._choice.set_options((each.ip, _describe(each)) for each in host.addresses)
        self._choice.select(host.address.ip).setVisible(len(host.addresses) > 1)
        devices = [(device, host.is_connected(device.id)) for device in host.devices]
        if self._devices.needs_rebuild(devices):
            lines = [self._line(device, here) for device, here in devices]
            nobody = "Nobody has joined yet. Those who do will come back by themselves."
            self._devices.set_content(column(*lines, gap=4) if lines else Label(nobody, "muted"))
        chain_focus(*self._tab_order)

    def _line(self, device: Device, here: bool) -> Panel:
        remove = Button("Remove", partial(self._ask_to_remove, device), "small")
        remove.setAccessibleName(f"Remove {device.name}")
        state = Label("Here", "small", Tone.GOOD) if here else Label("Away", "muted")
        name = f"{device.name} · only shows the display" if device.is_display else device.name
        line = row((ElidedLabel(name), 1), state, remove, gap=12, margin=(10, 4))
        return Panel(line, "raised")

    def _ask_to_remove(self, device: Device) -> None:
        inform(
            self,
            f"Remove {device.name}?",
            "That device will have to be let in again. The invitation is renewed too, so that "
            "the old link cannot bring it back. Everyone else stays in.",
            MenuItem("Remove", partial(self._host.remove, device.id)),
            close="Cancel",
        )

    def _choose(self) -> None:
        self._host.choose_address(self._choice.value)

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self._host.link)
        self._copy.set_label("Copied")


class InvitationDialog(Dialog):
    """The panel in a dialog. Closing the dialog leaves the table open."""

    def __init__(self, parent: QWidget, host: Host) -> None:
        super().__init__(parent, "The table is open", host.name, width=720)
        self._host, self.panel = host, InvitationPanel(host)
        self.add(self.panel)
        done = Button("Done", self.accept, "primary")
        fill(self.footer, [Button("Close the table", host.close), None, done])
        follow_host(self, host, self._refresh)
        done.setFocus()
        self.present()

    def _refresh(self) -> None:
        if self._host.is_open:
            self.grow()
        else:
            self.accept()


def follow_host(widget: QWidget, host: Host, refresh: Callback) -> None:
    """Call `refresh` after each of the host's changes, for as long as the widget exists."""
    host.watchers.append(refresh)
    widget.destroyed.connect(lambda: host.watchers.remove(refresh))


def _describe(address: OwnAddress) -> str:
    kind = "VPN or virtual, " if address.is_virtual else ""
    return f"{address.ip} ({kind}{address.adapter})"


def warning_for(host: Host) -> str:
    if not host.is_open:
        return "The table is closed."
    if host.problem:
        return host.problem
    if host.listen.is_loopback:
        return "The table is open to this laptop only, as --listen asked."
    if not host.addresses:
        return "This laptop is on no network. Join a Wi-Fi or a phone's hotspot."
    return ""
