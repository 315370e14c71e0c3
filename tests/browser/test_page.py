"""How the page behaves in a hand: getting in, Back, typing, and what arrives unasked."""

import pytest

from mm_desktop.campaign.commands import AskPlayers
from tests.browser import game_master
from tests.making import BRANNOCH, sample
from tests.web.test_session import FOCUS

expect = pytest.importorskip("playwright.sync_api").expect

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError") } })"""


@pytest.fixture
def table(open_table):
    return open_table(sample(BRANNOCH))


@pytest.fixture
def phone(table):
    phone = table.phone()
    phone.tap("Brannoch")
    phone.sees("Pry bar")
    return phone


def is_on(phone, tab):
    expect(phone.page.locator("[aria-current]")).to_have_text(tab)


def test_the_secret_leaves_the_address_and_the_body_font_loads(phone):
    assert "#" not in phone.page.url
    assert phone.page.evaluate(
        "Promise.all([...document.fonts].map((font) => font.load())).then((all) => all.length)"
    )


def test_a_knock_can_be_turned_away_or_let_in_and_a_device_removed(table):
    phone = table.phone(link=table.host.link.partition("#")[0])
    for answer, words in ((table.host.turn_away, "did not let you"), (table.host.let_in, "Vey")):
        phone.page.reload()
        phone.fill("Your name", "Ann")
        phone.control("Knock").tap()
        phone.sees("Waiting to be let in")
        assert [knock.name for knock in table.host.knocks] == ["Ann"]
        answer(table.host.knocks[0])
        phone.sees(words)
    table.host.remove(table.host.devices[0].id)
    phone.sees("has removed this device")
    phone.page.goto(phone.link + "#" + table.host.link.partition("#")[2])
    phone.does_not_see("has removed this device")
    table.until(lambda: table.host.devices)


def test_with_storage_blocked_a_reload_is_the_same_device(table):
    phone = table.phone(link=table.host.link.partition("#")[0])
    phone.context.add_init_script(BLOCK_STORAGE)
    phone.page.reload()
    phone.page.goto(phone.link + "#" + table.host.link.partition("#")[2])
    phone.tap("Brannoch", "Damage")
    phone.page.reload()
    phone.sees("Pry bar")
    assert len(table.host.devices) == 1


def test_a_second_tab_takes_over_until_the_first_is_chosen(phone):
    second = phone.context.new_page()
    second.goto(phone.page.url)
    phone.sees("another window")
    second.get_by_role("button", name="Dice").tap()
    second.get_by_role("button", name="Close").tap()
    expect(second.locator("body:not([data-busy]) dialog")).to_have_count(0)
    phone.tap("Join from here", "Set up a check")
    phone.sees("or under")
    expect(second.get_by_text("another window").first).to_be_visible()


def test_back_closes_a_dialog_and_then_returns_through_the_tabs(phone):
    phone.tap("Damage", "Gear", "Gain or spend")
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    for tab in ("Gear", "Damage"):
        is_on(phone, tab)
        phone.page.go_back()
    is_on(phone, "Act")


def test_out_of_reach_it_shows_every_tab_keeps_typing_and_queues_no_taps(table, phone):
    money = table.sheet("Brannoch Vey").character.money
    phone.page.wait_for_timeout(4000)  # The other pages come while nothing happens.
    phone.tap("Gear", "Gain or spend")
    amount = phone.page.get_by_role("textbox", name="Amount")
    amount.fill("1")
    phone.lose_wifi()
    phone.sees("Table out of reach")
    amount.fill("10+2")
    phone.control("Gain").tap()
    phone.sees("That was not done")
    phone.control("Close").tap()
    phone.control("Damage").tap()
    phone.sees("Corruption")
    phone.wifi.mend()
    phone.does_not_see("Table out of reach")
    assert table.sheet("Brannoch Vey").character.money == money
    phone.tap("Money", "Gain")
    table.until(lambda: table.sheet("Brannoch Vey").character.money == money + 12)


def test_a_request_leaves_the_keyboard_and_the_caret_alone(table, phone):
    phone.tap("Table")
    phone.fill("Whisper to the GM", "I hide")
    phone.page.keyboard.press("Home")
    table.campaign.run(AskPlayers("a", {next(iter(table.campaign.names)): FOCUS}, "The hymn"))
    phone.sees("The GM asks")
    phone.page.keyboard.type("Now ")
    expect(phone.page.get_by_label("Whisper to the GM")).to_have_value("Now I hide")
    phone.tap("The GM asks")
    phone.sees("The hymn")


def test_a_button_looks_pressed_while_its_answer_is_slow(phone):
    phone.wifi.lose_replies()
    phone.control("Focus").tap()
    expect(phone.control("Focus")).to_have_attribute("data-pressed", "")


def test_a_word_that_is_being_composed_survives_the_host_s_answers(phone):
    phone.tap("Table")
    field = phone.page.get_by_label("Whisper to the GM")
    field.tap()
    keyboard = phone.context.new_cdp_session(phone.page)
    for text in ("に", "にほ", "にほん"):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **ends})
        phone.page.wait_for_selector("body:not([data-busy])")
    keyboard.send("Input.insertText", {"text": "日本"})
    phone.page.wait_for_selector("body:not([data-busy])")
    expect(field).to_have_value("日本")


def test_the_question_under_a_long_receipt_is_in_view(phone):
    phone.resize(320)
    phone.tap("Damage", "Stress")
    phone.page.get_by_role("dialog").wait_for()
    phone.page.keyboard.type("14\n")
    expect(phone.page.locator("dialog [data-key=heading]")).to_be_in_viewport()


def test_the_chosen_colours_outweigh_the_device_s_and_last(phone):
    phone.tap("Colours")
    phone.page.get_by_label("Light").check()
    phone.page.reload()
    expect(phone.page.locator("html")).to_have_css("color-scheme", "light")


def test_the_keyboard_comes_for_an_amount_but_not_over_answers_or_a_list(phone):
    typing = phone.page.locator("input:focus")
    phone.tap("Gear", "Add or buy", "From a pack")
    phone.sees("Boiler coat")
    expect(typing).to_have_count(0)
    phone.tap("Close", "Close", "Damage", "Stress")
    expect(typing).to_have_count(1)
    phone.page.keyboard.type("14\n")
    phone.sees("What each face brings")
    expect(typing).to_have_count(0)


def test_a_passing_message_leaves_the_header_in_view(phone):
    phone.resize(320)
    phone.tap("Next turn", "Undo")
    phone.sees("Undone")
    header = phone.page.locator("#header").bounding_box()
    assert phone.page.locator("#toast p").bounding_box()["y"] >= header["height"]


def test_news_leaves_a_small_phone_its_abilities_and_a_turn_is_no_notice(table, phone):
    phone.resize(320)
    game_master.start_a_fight(table)
    game_master.whisper(table, "You know that tune.")
    game_master.give_handout(table, "The lower works", "Come alone.")
    phone.sees("The lower works")
    phone.sees("Your turn")
    phone.does_not_see("From the GM:")
    assert phone.page.locator("#notices").bounding_box()["height"] < 230
