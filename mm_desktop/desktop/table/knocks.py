"""The banner of the devices that wait to be let in."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import listed, one_line
from mm_desktop.views.marks import Tone

if TYPE_CHECKING:
    from mm_desktop.table.network.host import Host, Knock

_MOST_NAMED = 3
"""Of those who wait behind the first."""


def knock_notices(window: QWidget, host: "Host") -> list[Notice[MenuItem]]:
    """One banner, for whoever has waited longest. `window` says who has been let in."""
    if not host.knocks:
        return []
    knock, *others = host.knocks
    wish = ", asks only to show the players’ display" if knock.is_display else ""
    text = f"{_who(knock)}{wish}."
    if others:
        names = [one_line(each.name, 16) for each in others[:_MOST_NAMED]]
        if rest := others[_MOST_NAMED:]:
            names.append(f"{len(rest)} more")
        text += f" Next: {listed(names)}."
    name = one_line(knock.name, 16)
    items = [
        MenuItem(f"Turn away {name}", partial(host.turn_away, knock)),
        MenuItem(f"Let in {name}", partial(_let_in, window, host, knock)),
    ]
    return [Notice("Knocking", text, Tone.ACCENT, items)]


def _who(knock: "Knock") -> str:
    return f"{one_line(knock.name, 40)}, from {knock.ip}"


def _let_in(window: QWidget, host: "Host", knock: "Knock") -> None:
    if knock in host.knocks:
        host.let_in(knock)
        show_message(window, f"You let in {_who(knock)}.")
