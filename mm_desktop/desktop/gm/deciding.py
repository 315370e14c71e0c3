"""Cards for the questions that players have open on their own devices."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.gm.live_table import LiveTable
from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, column, row
from mm_desktop.desktop.widgets.text import ElidedLabel, Label
from mm_desktop.play.member import Member
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone

MAX_CARDS = 8
"""The board marks everyone who is deciding, and a row's menu settles any of them."""
SETTLE = "Settle it for them…"


def settle(host: QWidget, live: LiveTable, member_id: str) -> None:
    from mm_desktop.desktop.gm.watching import settle_question

    settle_question(host, live, member_id)


class DecidingCard(Panel):
    """A player's open question, with a button to answer it for them."""

    def __init__(self, live: LiveTable) -> None:
        super().__init__(role="raised")
        self._live = live
        self._title = ElidedLabel(role="bold", tone=Tone.ACCENT)
        self._text, self._settle = (
            Label(role="muted", wrap=True),
            SingleClickButton(SETTLE, role="small"),
        )
        self.setLayout(
            column(self._title, self._text, row(self._settle, None), gap=2, margin=(10, 6))
        )

    def display(self, member: Member) -> None:
        self._title.setText(f"{one_line(member.name, 40)} is deciding")
        self._text.setText(one_line(member.question, 200))
        self._settle.action = partial(settle, self.window(), self._live, member.id)
        self._settle.setAccessibleName(f"Settle it for {member.name}")
        self._settle.setVisible(member.connected)


def deciding_members(members: list[Member]) -> list[Member]:
    """Those who get a card."""
    remote = (each for each in members if not each.opened)
    # What the GM has asked for has a banner, until the player takes it up.
    unasked = (each for each in remote if not each.has_request)
    return [each for each in unasked if each.presence == "deciding"][:MAX_CARDS]
