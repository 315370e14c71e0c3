"""A phone's session: what it is shown, and what its taps do."""

import pytest

from tests.phones import PhoneTable


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


def test_a_browser_takes_a_character_and_rolls(table):
    phone = table.seat("Ann")
    assert phone.screen.header.title == "Ann" and phone.opened.has_player
    phone.tap(phone.new_tap(phone.page[0].tiles[0].button.key))
    assert len(phone.opened.value.rolls) == 1
    assert phone.screen.result and not phone.waiting
