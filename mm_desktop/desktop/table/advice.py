"""What to try when a device cannot reach the table."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.layout import column, fill
from mm_desktop.desktop.widgets.text import Label

_ADVICE = {
    "Use one network": (
        "Every device must be on the same Wi-Fi as the GM’s laptop. It needs no internet."
    ),
    "Type the address": (
        "Many networks hide the list of tables. The link or the address in the GM’s invitation "
        "works without it."
    ),
    "Let MM Desktop through the firewall": (
        "On the GM’s laptop, allow it to accept connections. On Windows, mark the Wi-Fi as a "
        "private network. On a Mac, every laptop must allow it under Privacy & Security, "
        "Local Network."
    ),
    "Switch off any VPN": (
        "If the GM’s laptop has several addresses, the GM can also choose another in the "
        "invitation."
    ),
    "Try a phone’s hotspot": (
        "Wi-Fi for guests, as in cafés, hotels and schools, often keeps devices apart. Put "
        "everyone on one phone’s hotspot instead. The table uses no mobile data."
    ),
}


def advice_button() -> Button:
    """A link that opens the advice."""
    button = Button("Can’t connect?", role="link")
    button.action = lambda: show_advice(button)
    return button


def show_advice(parent: QWidget) -> Dialog:
    dialog = Dialog(parent, "Can’t connect?", "Try these in turn.", width=560)
    for heading, text in _ADVICE.items():
        dialog.add(column(Label(heading, "bold"), Label(text, wrap=True), gap=1))
    dialog.add(None)
    fill(dialog.footer, [None, Button("Close", dialog.reject, "primary")])
    dialog.present()
    return dialog
