"""Tab goes round every control of the player's window."""

import pytest
from PySide6.QtCore import Qt

from tests.making import BRAMBLE, BRANNOCH


def missed_by_tab(user):
    user.pause()
    stops = [
        each
        for each in user.shown()
        if each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    reached = set()
    for _ in stops:
        user.press("Tab")
        reached.add(user.window.focusWidget())
    return [each.accessibleName() for each in stops if (each.focusProxy() or each) not in reached]


@pytest.mark.parametrize("path", [BRANNOCH, BRAMBLE], ids=["machines", "faunae"])
def test_on_every_page_of_a_sheet(user, path):
    user.start(path)
    assert missed_by_tab(user) == []
    for page in ("Gear", "Chronicle", "Story"):
        user.menu(page)
        assert missed_by_tab(user) == []


def test_on_the_welcome_page_and_in_the_wizard(user):
    window = user.start(BRANNOCH)
    window.show_welcome()
    assert missed_by_tab(user) == []
    window.show_wizard("machines")
    window.opened.go_to(3)
    assert missed_by_tab(user) == []
