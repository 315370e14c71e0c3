"""Notices that stay across the top of a page for as long as they are true."""

from collections.abc import Sequence
from functools import partial

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import Panel, Slot, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line


class Banners(Slot):
    def __init__(self) -> None:
        super().__init__()
        self.notices: Sequence[Notice[MenuItem]] = ()

    def post(self, notices: Sequence[Notice[MenuItem]]) -> None:
        self.notices = notices
        if self.stale([notice.converted(lambda item: item.label) for notice in notices]):
            banners = [self._banner(at, notice) for at, notice in enumerate(notices)]
            self.put(column(*banners, gap=4) if banners else None)

    def _banner(self, at: int, notice: Notice[MenuItem]) -> Panel:
        text = Label(one_line(notice.text, 600), "small", wrap=True).centre()
        acts = [
            Button(act.label, partial(self._run, at, number), "small")
            for number, act in enumerate(notice.actions)
        ]
        title = Label(one_line(notice.title, 40), "strong", notice.tone)
        return Panel(
            row(*[title] * bool(notice.title), (text, 1), *acts, gap=10, margin=(12, 4)),
            tone=notice.tone,
        )

    def _run(self, at: int, number: int) -> None:
        # Looked up now: a banner that reads the same is kept, though its actions are new.
        if run := self.notices[at].actions[number].run:
            run()
