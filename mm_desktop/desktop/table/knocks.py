"""The banners of devices that wait to be let in."""

from functools import partial
from typing import TYPE_CHECKING

from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

if TYPE_CHECKING:
    from mm_desktop.table.network.host import Host

_MOST_KNOCKS = 3
"""The others come up as these are answered."""


def knock_notices(host: "Host") -> list[Notice[MenuItem]]:
    """A banner for each of those who have waited longest."""
    found = []
    for knock in host.knocks[:_MOST_KNOCKS]:
        wish = "Asks only to show the players’ display," if knock.is_display else "Knocking"
        name = one_line(knock.name, 16)
        items = [
            MenuItem(f"Turn away {name}", partial(host.turn_away, knock)),
            MenuItem(f"Let in {name}", partial(host.let_in, knock)),
        ]
        found.append(Notice(knock.name, f"{wish} from {knock.ip}", Tone.ACCENT, items))
    return found
