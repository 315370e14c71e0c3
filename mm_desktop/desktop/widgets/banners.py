"""Notices that stay across a page for as long as they are true."""

from collections.abc import Sequence
from functools import partial

from mm_desktop.desktop.widgets.buttons import SingleClickButton
from mm_desktop.desktop.widgets.layout import Panel, Slot, column, row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.shield import shield
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line


class Banners(Slot):
    """A stack of notices, each with a title, some text and its buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: Sequence[Notice[MenuItem]] = ()

    def set_notices(self, notices: Sequence[Notice[MenuItem]]) -> None:
        self.notices = notices
        if self.needs_rebuild([notice.converted(lambda item: item.label) for notice in notices]):
            shield(self.window())  # Banners move what is around them, too.
            banners = [self._banner(at, notice) for at, notice in enumerate(notices)]
            self.set_content(column(*banners, gap=4) if banners else None)

    def _banner(self, at: int, notice: Notice[MenuItem]) -> Panel:
        text = Label(one_line(notice.text, 600), "small", wrap=True).centred_vertically()
        buttons = [
            SingleClickButton(item.label, partial(self._run, at, number), "small")
            for number, item in enumerate(notice.actions)
        ]
        title = [Label(one_line(notice.title, 40), "strong", notice.tone)] if notice.title else []
        return Panel(
            row(*title, (text, 1), *buttons, gap=10, margin=(12, 4)),
            tone=notice.tone,
        )

    def _run(self, at: int, number: int) -> None:
        # Looked up now: a banner that reads the same is kept, though its actions are new.
        if run := self.notices[at].actions[number].run:
            run()
