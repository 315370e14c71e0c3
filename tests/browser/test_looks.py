"""Every kind of screen, in light and dark, on a small phone, a usual one and a tablet."""

import pytest

from tests.browser import looks
from tests.browser.tour import TOURS
from tests.making import ODO, sample

pytestmark = pytest.mark.skipif(
    not looks.AXE.exists(), reason="These browser tests need axe-core: `npm install` in tools/web."
)


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_accessible_and_fits(open_table, tour):
    faults = {}
    for name, phone in tour(open_table()):
        found = looks.barriers(phone.page)
        phone.page.emulate_media(color_scheme="light")
        found += looks.barriers(phone.page, only=["color-contrast"])
        phone.page.emulate_media(color_scheme="dark")
        for width in (320, 820, 390):
            phone.resize(width)
            found += [f"at {width}, {fault}" for fault in looks.misfits(phone.page)]
        for fault in found:
            faults.setdefault(fault, name)
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())


def test_a_bad_screen_is_noticed(open_table):
    page = open_table(sample(ODO)).seat("Odo Pell").page
    page.evaluate("""() => {
        const button = document.createElement("button");
        button.style.cssText = "all: unset; display: block; width: 900px; height: 30px";
        document.querySelector("main").prepend(button);
    }""")
    found = "\n".join(looks.barriers(page, only=["button-name"]) + looks.misfits(page))
    assert "button-name" in found and "900 by 30 px" in found and "too wide" in found
