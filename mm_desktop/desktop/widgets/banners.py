"""Notices that stay across the top of a page for as long as they are true."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, Slot, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import Tone


class Notice(NamedTuple):
    title: str
    text: str
    tone: Tone
    acts: Sequence[MenuItem] = ()


class Banners(Slot):
    def __init__(self) -> None:
        super().__init__()
        self.notices: Sequence[Notice] = ()

    def post(self, notices: Sequence[Notice]) -> None:
        self.notices = notices
        if self.stale([(*notice[:3], [act.label for act in notice.acts]) for notice in notices]):
            banners = [self._banner(at, notice) for at, notice in enumerate(notices)]
            self.put(column(*banners, gap=4) if banners else None)

    def _banner(self, at: int, notice: Notice) -> Panel:
        text = Label(one_line(notice.text, 600), "small", wrap=True).centre()
        acts = [
            Button(act.label, partial(self._run, at, number), "small")
            for number, act in enumerate(notice.acts)
        ]
        title = Label(one_line(notice.title, 40), "strong", notice.tone)
        return Panel(
            row(*[title] * bool(notice.title), (text, 1), *acts, gap=10, margin=(12, 4)),
            tone=notice.tone,
        )

    def _run(self, at: int, number: int) -> None:
        # Looked up now: a banner that reads the same is kept, though its actions are new.
        if run := self.notices[at].acts[number].run:
            run()
