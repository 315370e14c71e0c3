"""The manual's picture of phones: `python -m tools.phone_screenshots`. It needs Chromium.

With a FOLDER, it saves every screen there instead, at three widths, in light and dark.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.harness import HEIGHTS, Table, chromium
from tests.browser.tour import TOURS

IN_THE_MANUAL = {"offers": "dark", "damage": "dark", "request": "light", "faunae-act": "light"}
_WIDTH, _GAP = 390, 16


def screens():
    with chromium() as browser:
        for tour in TOURS:
            with tempfile.TemporaryDirectory() as home, Table(browser, Path(home)) as table:
                yield from tour(table)


def picture(phone, width, scheme):
    phone.resize(width)
    phone.page.emulate_media(color_scheme=scheme)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def save_every_screen(folder):
    for name, phone in screens():
        for scheme in ("light", "dark"):
            for width in HEIGHTS:
                picture(phone, width, scheme).save(folder / f"phone-{scheme}-{width}-{name}.png")
        phone.resize(_WIDTH)


def save_for_the_manual(folder):
    shown = [
        picture(phone, _WIDTH, IN_THE_MANUAL[name])
        for name, phone in screens()
        if name in IN_THE_MANUAL
    ]
    whole = Image.new("RGBA", (len(shown) * (_WIDTH + _GAP) - _GAP, HEIGHTS[_WIDTH]))
    for at, each in enumerate(shown):
        whole.paste(each, (at * (_WIDTH + _GAP), 0))
    whole.save(folder / "phones.png", optimize=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
        save_every_screen(Path(sys.argv[1]))
    else:
        save_for_the_manual(Path(__file__).parents[1] / "docs" / "images")
