"""An evening on two phones beside a player's laptop, on a Wi-Fi that keeps failing."""

from typing import NamedTuple

import pytest

from mm_desktop.storage.document import decode
from tests.browser import game_master
from tests.making import BRAMBLE, BRANNOCH, sample, set_next_rolls
from tests.players import Players


class Game(NamedTuple):
    """What differs between the games' evenings."""

    path: object
    ability: str
    good_face: int
    success: str
    track: str
    take: tuple[str, ...]
    """The taps that take the damage, and answer what it asks."""
    harm: object
    """Gives a character's figure that damage changes by one for each point."""


GAMES = {
    "machines": Game(
        BRANNOCH,
        "Focus",
        2,
        "Passed",
        "Fear",
        ("Take it", "Spend a Reaction"),
        lambda c: c.points.fear,
    ),
    "faunae": Game(BRAMBLE, "Strength", 9, "success", "Hurt or", ("Lose",), lambda c: c.lost.hp),
}


def named(path, name):
    return sample(path).but(name=name, id=name.lower())


def offer_to_gain(phone, amount):
    phone.tap("Gear", "Gain or spend")
    phone.fill("Amount", amount)
    phone.settle()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_evening(open_table, game):
    table = open_table(named(game.path, "Ann"), named(game.path, "Bo"))
    ann, bo = table.seat("Ann"), table.seat("Bo", width=320, scheme="light")
    start = table.sheet("Ann").character

    def gained(name):
        return table.sheet(name).character.money - start.money

    def harmed(name):
        return game.harm(table.sheet(name).character) - game.harm(start)

    with Players(table.gm, table.folder) as laptops:
        cy = laptops.join(named(game.path, "Cy"))
        game_master.start_a_fight(table)
        ann.sees("Your turn")
        bo.does_not_see("Your turn")

        # A phone's roll reaches the GM, the other phone and the laptop.
        set_next_rolls(table.gm.workspace, game.good_face)
        ann.tap(game.ability)
        ann.sees(game.success)
        bo.tap("Table")
        bo.sees(game.success)
        laptops.until(lambda: cy.seat.session.rolls)
        assert game.success in table.gm.reads()

        # The GM asks everyone. A reload does not lose the request.
        game_master.call_a_check(table, "The floor gives way")
        bo.sees("The floor gives way")
        bo.page.reload()
        for phone in (ann, bo):
            set_next_rolls(table.gm.workspace, game.good_face)
            phone.tap("Roll as asked")
            phone.sees(game.success)
        laptops.until(lambda: cy.opened.waiting)
        assert not table.sheet("Ann").pending and not table.sheet("Bo").pending

    # Damage that is half typed outlasts a reload, and can be undone.
    bo.tap("Damage", game.track)
    bo.fill("Amount", 2)
    bo.settle()
    bo.page.reload()
    bo.tap(*game.take)
    assert (harmed("Ann"), harmed("Bo")) == (0, 2)
    bo.tap("Undo")
    assert harmed("Bo") == 0

    # The host acts on a tap, and the Wi-Fi fails before the phone hears so.
    offer_to_gain(ann, 5)
    ann.wifi.lose_replies()
    ann.control("Gain").tap()
    table.until(lambda: gained("Ann") == 5)
    ann.lose_wifi()
    ann.sees("Table out of reach")
    ann.sees("Money")
    ann.wifi.mend()
    ann.settle()
    assert gained("Ann") == 5

    # A tap goes into a dead socket, the screen is locked, and the GM whispers meanwhile.
    offer_to_gain(ann, 10)
    ann.wifi.go_dead()
    ann.control("Gain").tap()
    ann.lock()
    game_master.whisper(table, "Behind you.")
    assert gained("Ann") == 5
    ann.unlock()
    ann.settle()
    ann.sees("Behind you.")
    bo.does_not_see("Behind you.")
    assert gained("Ann") == 15

    # The GM's app restarts. One phone has a tap that was acted on, and never acknowledged.
    offer_to_gain(bo, 7)
    bo.wifi.lose_replies()
    bo.control("Gain").tap()
    table.until(lambda: gained("Bo") == 7)
    table.quit()
    bo.lose_wifi()
    ann.sees("Table out of reach")
    table.start_again()
    bo.wifi.mend()
    ann.settle()
    bo.settle()
    assert (gained("Ann"), gained("Bo")) == (15, 7)

    # Play goes on, and Ann takes her character home.
    offer_to_gain(ann, 1)
    ann.tap("Gain", "Table")
    with ann.page.expect_download() as download:
        ann.tap("Take home as a file")
    assert decode(download.value.path().read_bytes()).character.money == start.money + 16


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_double_tap_rolls_once(open_table, game):
    table = open_table(named(game.path, "Ann"))
    ann, before = table.seat("Ann"), len(table.sheet("Ann").chronicle)
    set_next_rolls(table.gm.workspace, game.good_face, game.good_face)
    ann.double_tap(game.ability)
    ann.sees(game.success)
    assert len(table.sheet("Ann").chronicle) == before + 1


def test_peoples_text_is_only_ever_text(open_table):
    hostile = "<img src=x onerror=alert(1)><b id=made>"
    table = open_table(sample(BRANNOCH).but(name=hostile), name=hostile)
    phone, display = table.seat(hostile), table.phone(link=table.host.display_link)

    def is_text_on(browser, prefix=""):
        browser.sees(prefix + hostile)
        assert browser.page.locator("#made, img[src=x], a[href^=javascript]").count() == 0

    is_text_on(display)
    game_master.call_a_check(table, f"Why {hostile}")
    is_text_on(phone, "Why ")
    set_next_rolls(table.gm.workspace, 2)
    phone.tap("Roll as asked", "Put away", "Table")
    game_master.whisper(table, f"Psst {hostile}")
    is_text_on(phone, "Psst ")
    phone.fill("Whisper to the GM", f"Aye {hostile}")
    phone.tap("Send")
    is_text_on(phone, "Aye ")
    text = f"Read {hostile} [here](javascript:alert(1))"
    game_master.give_handout(table, f"Map {hostile}", text)
    phone.tap("Look at it")
    is_text_on(phone, "Read ")
