"""A GM's real window with its table open on loopback, and phones in Chromium.

    with chromium() as browser, Table(browser, folder, [sample(ODO)]) as table:
        phone = table.phone(width=320)
        phone.tap("Odo Pell")
        phone.page.screenshot(path="sheet.png")

Everything runs on one thread. Qt's events are handled whenever Playwright waits, so a test can
click in the GM's window on one line, and wait for a phone on the next.
"""

import asyncio
import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright
from PySide6.QtWidgets import QApplication

from mm_desktop.table.network.addresses import LOOPBACK, Listen
from tests.browser.relay import Relay
from tests.driver import User, qt_arguments, settle
from tests.making import workspace_at

PATIENCE = 20
"""Seconds. Only a test that fails waits so long."""
HEIGHTS = {320: 568, 390: 844, 820: 1180}
"""Of a small phone, a usual one and a tablet, by their widths."""
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`The policy's ${event.violatedDirective} blocked ${event.blockedURI}`))"""
_SET_VISIBILITY = """(state) => {
    Object.defineProperty(document, "visibilityState", {value: state, configurable: true});
    Object.defineProperty(document, "hidden", {value: state === "hidden", configurable: true});
    document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
}"""
_LOST_CONNECTION = re.compile(r"WebSocket connection to .* failed|net::ERR_")


@contextmanager
def chromium(beside_qt=True):
    """The system's Chromium, with Qt kept running beside it unless the host is another process."""
    qt = QApplication.instance() or QApplication(qt_arguments())
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        loop = asyncio.get_running_loop()

        def run_qt():
            loop.call_later(0.003, run_qt)
            qt.processEvents()

        if beside_qt:
            run_qt()
        path = shutil.which("chromium")
        with playwright.chromium.launch(executable_path=path, args=_FLAGS) as browser:
            yield browser


class Phone:
    """A browser with its own storage and its own Wi-Fi, which notes whatever goes wrong in it."""

    def __init__(self, browser, link, width, scheme):
        address = urlsplit(link)
        self.wifi = Relay(address.port)
        self._origin = f"{LOOPBACK}:{self.wifi.port}"
        self.link = address._replace(netloc=self._origin).geturl()
        self.faults, self.may_lose_connection = [], False
        self.context = browser.new_context(
            viewport={"width": width, "height": HEIGHTS.get(width, 720)},
            color_scheme=scheme,
            has_touch=True,
            is_mobile=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.context.on("request", lambda request: self._asked(request.url))
        self.page = self.context.new_page()
        self.page.on("websocket", lambda socket: self._asked(socket.url))
        self.page.goto(self.link)

    def _logged(self, message):
        is_excused = self.may_lose_connection and _LOST_CONNECTION.search(message.text)
        if message.type == "error" and not is_excused:
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _asked(self, url):
        if urlsplit(url).netloc not in (self._origin, ""):
            self.faults.append(f"It asked for {url}")

    @property
    def front(self):
        """The dialog on top, or else the page."""
        return self.page.locator("body:not(:has(dialog:modal)), dialog:modal").last

    def control(self, name):
        """A button, tab or link in front, by the start of its accessible name."""
        start = re.compile(f"^{re.escape(name)}".replace("/", r"\/"))
        button, tab, link = (
            self.front.get_by_role(r, name=start) for r in ("button", "tab", "link")
        )
        return button.or_(tab).or_(link).first

    def tap(self, *names):
        for name in names:
            self.control(name).tap()
            self.settle()

    def double_tap(self, name):
        """Twice in one place. The page's clock stands still, however busy the machine is."""
        control = self.control(name)
        control.tap(trial=True)
        box = control.bounding_box()
        self.page.clock.install()
        self.page.clock.pause_at(time.time() + 1)
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.settle()
        self.page.clock.resume()

    def settle(self):
        """Wait until it is at the table, and the host has answered every tap."""
        self.page.locator("body[data-state=in]:not([data-busy])").wait_for(state="attached")

    def fill(self, label, text):
        self.front.get_by_role("textbox", name=label).first.fill(str(text))

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def does_not_see(self, text):
        expect(self.page.get_by_text(text).filter(visible=True)).to_have_count(0)

    def resize(self, width):
        self.page.set_viewport_size({"width": width, "height": HEIGHTS[width]})

    def lose_wifi(self):
        """Until `wifi.mend()`."""
        self.may_lose_connection = True
        self.wifi.cut()

    def lock(self):
        """As on iOS, where the socket dies and still looks open."""
        self.may_lose_connection = True
        self.page.evaluate(_SET_VISIBILITY, "hidden")
        self.wifi.go_dead()

    def unlock(self):
        """A minute later, in which the page's timers did not run."""
        self.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000; }")
        self.page.evaluate(_SET_VISIBILITY, "visible")

    def close(self):
        self.context.close()
        self.wifi.close()


class Table:
    """A context manager that closes the GM's app and the phones, and fails if any had a fault.

    `gm` is the `User` at the GM's window, and `party` are the characters on that laptop.
    """

    def __init__(self, browser, folder, party=(), name="The Salt Works"):
        self._browser, self.folder, self.phones = browser, folder, []
        self.gm = User(workspace_at(folder / "gm"))
        self.window = self.gm.start(gm=True)
        self.window._new(name)
        self.add(*party)
        self.host = self.window.open_table().host

    def __enter__(self):
        return self

    def __exit__(self, *_):
        faults = [fault for phone in self.phones for fault in phone.faults]
        for phone in self.phones:
            phone.close()
        self.gm.quit()
        assert not faults, "\n".join(faults)

    @property
    def campaign(self):
        return self.window.campaign

    def add(self, *documents):
        """Put characters in the GM's library, and in the party."""
        workspace = self.gm.workspace
        for document in documents:
            opened = workspace.library.add(document)
            self.window.dropped([opened.path])
            workspace.files.release(opened)
        self.gm.pause()

    def sheet(self, name):
        """A member's character, as the GM's laptop has it now."""
        key = next(key for key, each in self.campaign.names.items() if each == name)
        return self.campaign.party.member(key).document

    def phone(self, width=390, scheme="dark", link=None):
        """A new phone that has scanned the invitation, or another link of this table."""
        self.phones.append(Phone(self._browser, link or self.host.link, width, scheme))
        return self.phones[-1]

    def seat(self, name, **options):
        """A new phone that has taken this character."""
        phone = self.phone(**options)
        phone.tap(name)
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(name)
        return phone

    def until(self, condition):
        """Wait for something on the GM's laptop."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            settle()
            time.sleep(0.002)

    def quit(self):
        """Quit the GM's app, until `start_again`."""
        for phone in self.phones:
            phone.may_lose_connection = True
        self._campaign_path = self.campaign.path
        self.gm.quit()

    def start_again(self):
        workspace = workspace_at(self.folder / "gm", seed=2)
        workspace.listen = Listen(LOOPBACK, self.host.port)
        self.gm = User(workspace)
        self.window = self.gm.start(self._campaign_path, gm=True)
        self.host = self.window.open_table().host
