"""What a phone downloads for its first sheet, and how soon a tap's result is painted.

The host is the real app in a process of its own, on loopback.
"""

import os
import shutil
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from mm_desktop.play.campaign_library import add_files, new_campaign
from tests.making import hero, workspace_at
from tools.benchmark.measuring import brannoch, high, report

TAPS, SLOWDOWN = 40, 4
_PAUSE_MS = 400
"""Before each timed tap: no player is quicker, and the guard against double taps has gone."""
_TIME_THE_NEXT_TAP = """(selector) => {
    const shown = () => document.querySelector(selector)?.textContent;
    const before = shown();
    let lifted = 0;
    addEventListener("pointerup", (event) => { lifted = event.timeStamp; }, {once: true});
    window.painted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} never changed`)), 20_000);
        const observer = new MutationObserver(() => {
            if (!lifted || !shown() || shown() === before) return;
            observer.disconnect();
            // A message posted from an animation frame arrives once that frame has been painted.
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.now() - lifted);
            requestAnimationFrame(() => channel.port2.postMessage(null));
        });
        observer.observe(document.body, {subtree: true, childList: true, characterData: true});
    });
}"""


@contextmanager
def hosting(home, sheet, program=(sys.executable, "-m", "mm_desktop")):
    """Run the app with this character in its party, and give the invitation."""
    workspace = workspace_at(home)
    campaign = new_campaign(workspace, "The Salt Works")
    add_files(campaign, [workspace.library.add(sheet).path])
    workspace.finish()
    for opened in workspace.files:
        opened.file.close()
    command = [*program, campaign.path, "--open-table", "--listen", "127.0.0.1:0"]
    environment = os.environ | {"MM_DESKTOP_HOME": str(home)}
    if "DISPLAY" not in environment:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    with (
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as app,
        ThreadPoolExecutor() as pool,
    ):
        try:
            yield pool.submit(app.stdout.readline).result(60).strip()
        finally:
            app.kill()


def timed_tap(phone, name, selector):
    """Milliseconds from the finger lifting until new text in `selector` has been painted."""
    control = phone.control(name)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    phone.page.evaluate(_TIME_THE_NEXT_TAP, selector)
    phone.page.wait_for_timeout(_PAUSE_MS)
    # Not `control.tap`, whose own checks would run in the slowed page while it is being timed.
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    taken = phone.page.evaluate("painted")
    phone.settle()
    return taken


def rolls(phone):
    for _ in range(TAPS):
        yield timed_tap(phone, "Focus", "#result")
        phone.tap("Undo")


def hits(phone):
    phone.tap("Damage")
    for _ in range(TAPS):
        phone.tap("Fear")
        phone.fill("Amount", 2)
        phone.settle()
        yield timed_tap(phone, "Take it", "#result")
        phone.tap("Undo")


def tabs(phone):
    titles = ("Gear", "Story", "Table", "Act", "Damage")
    for number in range(TAPS):
        title = titles[number % len(titles)]
        yield timed_tap(phone, title, f"[data-page={title.lower()}]")


def phones(scratch):
    if not shutil.which("chromium"):
        print("Phones are not measured: there is no `chromium` on the PATH.")
        return
    from tests.browser.harness import Phone, chromium

    sheet = brannoch(2_000)
    # Without afflictions, a hit asks no question before its result.
    sheet = sheet.but(character=sheet.character.but(afflictions=hero().afflictions))
    with (
        hosting(scratch / "phones", sheet) as link,
        chromium(beside_qt=False) as browser,
        closing(Phone(browser, link, 390, "dark")) as phone,
    ):
        phone.tap(sheet.name)
        phone.page.wait_for_timeout(2_000)  # The other pages are fetched when it is idle.
        report("A phone's first sheet, with fonts", phone.wifi.bytes_to_phone / 1000, 300, "KB")
        devtools = phone.context.new_cdp_session(phone.page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for what, measure in (("A roll", rolls), ("Damage", hits), ("Another tab", tabs)):
            times = list(measure(phone))
            note = f"median {statistics.median(times):.0f} ms"
            report(f"{what} on a phone {SLOWDOWN} times slower, 95th", high(times), 100, "ms", note)
        assert not phone.faults, phone.faults
