"""One device's browser: its taps, each acted on once, and what it has yet to be shown."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from zlib import crc32

import msgspec

from mm_desktop.engine.values import Refused
from mm_desktop.storage.taps import MAX_VISITS, LastTap
from mm_desktop.views.blocks import Block
from mm_desktop.web import messages
from mm_desktop.web.company.reference import offer_topics
from mm_desktop.web.controls import Do
from mm_desktop.web.messages import Look, Screen, Tap, Turn
from mm_desktop.web.role import Role

DOUBLE_TAP_MS = 300


class Browser:
    """Lasts while the table is open, through any number of connections."""

    def __init__(
        self,
        role: Callable[[], Role],
        game: Callable[[], str],
        send: Callable[[bytes], None],
        soon: Callable[[Do], None],
    ) -> None:
        """`role` gives the device's role as it is now. `soon` lets the windows repaint first."""
        self._role, self._game, self._send, self._soon = role, game, send, soon
        self.visit = ""
        """Empty unless it is connected and has said `Look`."""
        self._page = ""
        self._last_taps: dict[str, LastTap] = {}
        self._doubled: LastTap | None = None
        self._drawn = self._sent = Screen(0)
        self._sent_pages: dict[str, Sequence[Block]] = {}
        self._is_stale = True
        self._is_due = False

    def disconnected(self) -> None:
        self.visit = ""

    def received(self, content: bytes) -> None:
        try:
            match message := messages.from_browser(content):
                case Look():
                    self.visit, self._page, self._is_stale = message.visit, message.page, True
                    self._sent, self._sent_pages = Screen(0), {}
                case _ if not self.visit:
                    raise Refused("A browser must say Look first.")
                case Turn():
                    self._page, self._is_stale = message.page, True
                case Tap():
                    self._take(message)
        except Refused as refusal:
            if not self.visit:
                self._send(msgspec.json.encode(Screen(0, message=str(refusal))))
                return
            self._role().controls.message = str(refusal)
        self._show(even_if_same=True)

    def changed(self) -> None:
        """Draw the screen again, once the change at hand is complete."""
        self._is_stale = True
        self.saved()

    def saved(self) -> None:
        """Say so if more taps are done."""
        if self.visit and not self._is_due:
            self._is_due = True
            self._soon(self._catch_up)

    def _last_tap(self) -> LastTap:
        known = self._last_taps.get(self.visit), self._role().last_tap(self.visit)
        return max(filter(None, known), key=lambda e: e.number, default=LastTap(self.visit, 0))

    def _take(self, tap: Tap) -> None:
        role, last = self._role(), self._last_tap()
        if tap.number <= last.number:
            return
        record = LastTap(self.visit, tap.number, tap.at, crc32((tap.form + tap.press).encode()))
        self._last_taps.pop(self.visit, None)
        self._last_taps = dict([*self._last_taps.items(), (self.visit, record)][-MAX_VISITS:])
        if self._is_stale:
            self._draw(self._page)
        self._is_stale = True
        # A button that changes only a form, such as a stepper, may well be tapped that quickly.
        has_acted = last in (role.last_tap(self.visit), self._doubled)
        if tap.press and _is_double(last, record) and (has_acted or not role.controls.offers(tap)):
            self._doubled = record
            return
        # It may have waited for a connection while its player turned the page.
        for tab in role.tabs():
            if not role.controls.offers(tap) and tab.key != self._page:
                self._draw(tab.key)
                self._is_stale = True
        role.take(tap, record)

    def _draw(self, page: str) -> None:
        role = self._role()
        self._is_stale = False
        role.controls.start_drawing()
        offer_topics(role.controls, self._game())
        keys = [tab.key for tab in role.tabs()]
        if page not in keys:
            page = keys[0]
        blocks = role.page(page)
        self._drawn = Screen(
            done=0,
            game=self._game(),
            header=role.header(),
            notices=role.notices(),
            tabs=role.tabs(),
            pages={page: blocks},
            result=role.result(),
            dialogs=role.dialogs(),
        )

    def _show(self, even_if_same: bool = False) -> None:
        """Send the parts of the screen that differ from what the browser has."""
        role = self._role()
        if self._is_stale:
            self._draw(self._page)
        unsaved = role.first_unsaved(self.visit)
        done = self._last_tap().number if unsaved is None else unsaved - 1
        new, old = self._drawn.but(done=done), self._sent
        keys = {tab.key for tab in new.tabs or ()}
        pages = {key: blocks for key, blocks in self._sent_pages.items() if key in keys}
        news = Screen(
            done=done,
            game=None if new.game == old.game else new.game,
            header=None if new.header == old.header else new.header,
            notices=None if new.notices == old.notices else new.notices,
            tabs=None if new.tabs == old.tabs else new.tabs,
            pages={key: blocks for key, blocks in new.pages.items() if pages.get(key) != blocks},
            result=None if new.result == old.result else new.result,
            dialogs=None if new.dialogs == old.dialogs else new.dialogs,
            message=role.controls.message,
        )
        self._sent, self._sent_pages, role.controls.message = new, pages | new.pages, ""
        if even_if_same or news != Screen(old.done):
            self._send(msgspec.json.encode(news))
        if role.controls.slow_work:
            self.saved()

    def _catch_up(self) -> None:
        """Show what has changed, or else do one piece of slow work, so that no tap waits long."""
        self._is_due = False
        if not self.visit:
            return
        work = self._role().controls.slow_work
        if work and not self._is_stale:
            with suppress(Refused):
                work.pop(0)()
            self._is_stale = not work
        self._show()


def _is_double(first: LastTap, second: LastTap) -> bool:
    is_timed = first.at > 0
    return is_timed and first.button == second.button and 0 <= second.at - first.at < DOUBLE_TAP_MS
