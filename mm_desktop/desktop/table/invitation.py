"""The GM's invitation to an open table, with who is in and who is knocking."""

from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QWidget

from mm_desktop.desktop.table.advice import advice_button
from mm_desktop.desktop.table.knocks import knock_notices
from mm_desktop.desktop.table.qr_code import QrCode
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog, inform
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.footer import FootBanners
from mm_desktop.desktop.widgets.layout import (
    Panel,
    Slot,
    as_widget,
    chain_focus,
    column,
    fill,
    parent_of,
    row,
    section,
)
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.shield import shield
from mm_desktop.desktop.widgets.text import Callback, ElidedLabel, Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.play import phone_seats
from mm_desktop.play.device_lines import DeviceLine, device_lines
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.storage.stored import now
from mm_desktop.table.network.addresses import OwnAddress
from mm_desktop.table.network.host import Host
from mm_desktop.views.marks import Tone

_AWAY_TIMES_EVERY = 20_000
"""Milliseconds."""


class HostDialog(Dialog):
    """A dialog about an open table, which shows who is knocking and closes with the table."""

    def __init__(self, parent: QWidget, host: Host, title: str, intro: str, width: int) -> None:
        super().__init__(parent, title, intro, width)
        self.host, self._knocks = host, FootBanners()
        frame = self.layout()
        assert isinstance(frame, QBoxLayout)
        frame.insertWidget(frame.indexOf(self.problem), self._knocks)
        self._show_knocks()
        follow_host(self, host, self._host_changed)

    def _show_knocks(self) -> None:
        self._knocks.set_notices(knock_notices(parent_of(self), self.host))

    def _host_changed(self) -> None:
        if not self.host.is_open:
            self.accept()
            return
        self._show_knocks()
        # A knock covers the foot of the body. If the dialog grew, Let in would take Done's place.
        if not self.host.knocks:
            shield(self)
            self.grow()


class InvitationPanel(QWidget):
    """Shows a `Host`, and follows its changes by itself. A `campaign` says who plays whom."""

    def __init__(self, host: Host, campaign: OpenCampaign | None = None) -> None:
        super().__init__()
        self._host, self._campaign = host, campaign
        self.code = QrCode("The invitation as a QR code", 246)
        self.link = LineEdit("Invitation link")
        self.link.setReadOnly(True)
        self._copy = Button("Copy link", self._copy_link)
        renew = Button("Renew", host.renew, tip="The old link stops working. Devices stay in.")
        card = []
        if campaign:
            card = [Button("Print a card…", partial(self._print_card, campaign))]
        self._address = Label(role="large")
        self._choice = ComboBox[str]("Address in the invitation", action=self._choose)
        self._warning = Label(wrap=True)
        self._devices = Slot()
        words = column(
            Label("Phones: scan this", "large"),
            Label("Or send the link. Whoever has it comes straight in.", "muted", wrap=True),
            self.link,
            row(self._copy, renew, *card, None),
            None,
            Label("Laptops: Table › Join a table", "large"),
            Label(
                "Without the link, any device can type this address, and knock.", "muted", wrap=True
            ),
            row(self._address, (self._choice, 1), gap=12),
            gap=6,
        )
        invitation = section("Invitation", [advice_button()], row(self.code, (words, 1), gap=18))
        devices = section("Devices", [], self._devices)
        self.setLayout(column(self._warning, invitation, devices, None))
        self._tab_order = invitation, devices
        follow_host(self, host, self._refresh)
        if campaign:
            _follow(self, campaign.listeners, self._refresh)
        timer(self, _AWAY_TIMES_EVERY, self._refresh, repeat=True).start()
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
        devices = device_lines(host, self._campaign, now())
        if self._devices.needs_rebuild(devices):
            shield(self)
            lines = [self._line(device) for device in devices]
            nobody = "Nobody has joined yet. Those who do will come back by themselves."
            self._devices.set_content(column(*lines, gap=4) if lines else Label(nobody, "muted"))
        chain_focus(*self._tab_order)

    def _line(self, device: DeviceLine) -> Panel:
        remove = Button("Remove", partial(self._ask_to_remove, device), "small")
        remove.setAccessibleName(f"Remove {device.name}")
        buttons = [remove]
        if self._campaign and device.phone_plays:
            free_seat = partial(phone_seats.free, self._campaign, device.phone_plays)
            free = Button("Free the seat", free_seat, "small", tip="Any phone can then take them.")
            free.setAccessibleName(f"Free the seat of {device.name}")
            buttons.insert(0, free)
        state = Label(device.away, "muted") if device.away else Label("Here", "small", Tone.GOOD)
        kind = Label(device.kind, "muted")
        kind.setMinimumWidth(px(90))
        state.setMinimumWidth(px(90))
        names = (ElidedLabel(device.name), 3), (ElidedLabel(device.own_name, "muted"), 2)
        actions = as_widget(row(None, *buttons))
        actions.setMinimumWidth(px(180))
        line = row(*names, kind, state, actions, gap=12, margin=(10, 4))
        return Panel(line, "raised")

    def _ask_to_remove(self, device: DeviceLine) -> None:
        inform(
            self,
            f"Remove {device.name}?",
            "That device will have to be let in again. The invitation is renewed too, so that "
            "the old link cannot bring it back. Everyone else stays in.",
            MenuItem("Remove", partial(self._host.remove, device.id)),
            close="Cancel",
        )

    def _print_card(self, campaign: OpenCampaign) -> None:
        from mm_desktop.desktop.table.card import CardDialog

        dialog = CardDialog(self, self._host, campaign)

        def refresh() -> None:
            dialog.warning.display(warning_for(self._host), Tone.WARNING)
            dialog.refresh()

        follow_host(dialog, self._host, refresh)
        refresh()
        dialog.present(680)

    def _choose(self) -> None:
        self._host.choose_address(self._choice.value)

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self._host.link)
        self._copy.set_label("Copied")


class InvitationDialog(HostDialog):
    """The panel in a dialog. Closing the dialog leaves the table open."""

    def __init__(self, parent: QWidget, host: Host, campaign: OpenCampaign | None = None) -> None:
        super().__init__(parent, host, "The table is open", host.name, width=720)
        self.panel = InvitationPanel(host, campaign)
        self.add(self.panel)
        done = Button("Done", self.accept, "primary")
        fill(self.footer, [Button("Close the table", host.close), None, done])
        done.setFocus()
        self.present()


def follow_host(widget: QWidget, host: Host, refresh: Callback) -> None:
    """Call `refresh` after each of the host's changes, for as long as the widget exists."""
    _follow(widget, host.watchers, refresh)


def _follow(widget: QWidget, listeners: list[Any], refresh: Callback) -> None:
    """Keep `refresh` among these listeners, for as long as the widget exists."""
    listeners.append(refresh)
    widget.destroyed.connect(lambda: listeners.remove(refresh))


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
        return "This laptop is on no network. Join a Wi-Fi or a phone’s hotspot."
    return ""
