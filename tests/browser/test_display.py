"""The players' display, and a phone's Table page, in Chromium."""

import pytest

from mm_desktop.campaign.commands import AddFoes, NextTurn, ShowPlayers
from mm_desktop.campaign.handout_commands import ShowHandout
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout
from mm_desktop.table.whispers import Conversation
from tests.making import BRAMBLE, ILSE, ODO, sample
from tests.tour_of_handouts import a_map

ALL_IN_VIEW = """() => [...document.querySelectorAll("html, main > section, #stage > section")]
    .every((e) => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1)"""


def fits_everywhere(table, tv):
    for width, height in ((1920, 1080), (1180, 820), (820, 1180)):
        tv.page.set_viewport_size({"width": width, "height": height})
        tv.page.wait_for_timeout(100)
        table.until(lambda: tv.page.evaluate(ALL_IN_VIEW))


@pytest.mark.parametrize("path", [ILSE, BRAMBLE], ids=["machines", "faunae"])
def test_a_television_knocks_shows_a_crowded_table_whole_and_comes_back(open_table, path):
    table = open_table(*(sample(path).but(id=f"c{n}", name=f"Hero {n}") for n in range(8)))
    campaign, tv = table.campaign, table.phone(link=f"http://{table.host.display_address}")
    tv.sees("Waiting to be let in")
    table.gm.click("Let in", table.window)
    campaign.run(AddFoes(Foe("f", "<b>Hound</b>"), 12))
    campaign.run(NextTurn())
    tv.sees("<b>Hound</b> 12")
    fits_everywhere(table, tv)
    tv.lose_wifi()
    tv.sees("Table out of reach")
    campaign.run(ShowPlayers("everything"))
    tv.wifi.mend()
    tv.page.locator(".meter").first.wait_for()
    fits_everywhere(table, tv)
    picture = table.gm.workspace.pictures.add(a_map())
    campaign.run(KeepPiece(Handout("letter", "A letter", "Count the men. " * 150, picture)))
    campaign.run(ShowHandout("letter"))
    tv.sees("Count the men.")
    fits_everywhere(table, tv)
    assert not table.window.display and not tv.page.get_by_role("button").count()
    table.host.remove(table.host.devices[0].id)
    tv.does_not_see("Count the men.")


def test_a_whisper_leaves_the_keyboard_alone_and_a_form_leads_to_its_rules(open_table):
    table = open_table(sample(ODO))
    phone, gm = table.phone(), Conversation(table.campaign, next(iter(table.campaign.names)))
    phone.tap("Odo Pell", "Table")
    phone.fill("Whisper to the GM", "I go ")
    gm.say("The well knows you")
    phone.sees("The GM whispers")
    phone.page.keyboard.type("closer\n")
    table.until(lambda: [each.text for each in gm.whispers][1:] == ["I go closer"])
    table.until(lambda: not phone.page.get_by_label("Whisper to the GM").input_value())
    phone.tap("Damage", "Wounds", "Read the rules")
    phone.sees("Soak comes off first")


def test_the_gm_reads_and_answers_a_phones_whisper_in_the_window(open_table):
    table = open_table(sample(ODO))
    phone = table.phone()
    phone.tap("Odo Pell", "Table")
    phone.fill("Whisper to the GM", "I take the key")
    phone.tap("Send")
    table.until(lambda: table.campaign.value.whispers)
    table.gm.pause()
    table.gm.click("Reply", table.window)
    table.gm.fill("Your whisper", "It is warm")
    table.gm.click("Whisper")
    phone.sees("“It is warm”")


def test_an_unread_whisper_is_on_the_table_page_out_of_reach_and_stays_unread(open_table):
    table = open_table(sample(BRAMBLE))
    phone, frames = table.seat("Bramble Underbank"), []
    Conversation(table.campaign, next(iter(table.campaign.names))).say("Mind the owl")
    phone.sees("The GM whispers")
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    phone.page.reload()
    for _ in range(100):
        if any("Whispers with the GM" in str(frame) for frame in frames):
            break
        phone.page.wait_for_timeout(200)
    phone.lose_wifi()
    phone.sees("Table out of reach")
    phone.control("Table").tap()
    phone.sees("Whispers with the GM")
    phone.sees("The GM whispers")


def test_a_table_of_rules_has_columns_on_a_tablet_and_none_on_a_phone(open_table):
    phone = open_table(sample(BRAMBLE)).seat("Bramble Underbank", width=820)
    phone.tap("Table", "Look up a rule", "The nine outcomes")
    headings = phone.front.locator(".headings h3").first
    assert headings.is_visible()
    phone.resize(320)
    assert not headings.is_visible()
    phone.sees("Sheer perfection")


def test_the_keyboard_alone_takes_a_character_rolls_and_takes_damage(open_table):
    table = open_table(sample(BRAMBLE))
    phone = table.phone()
    keys = phone.page.keyboard

    def press(name):
        control = phone.control(name)
        for _ in range(100):
            if control.evaluate("(control) => control === document.activeElement"):
                break
            keys.press("Tab")
        else:
            pytest.fail(f"Tab never reaches {name}.")
        keys.press("Enter")
        phone.settle()

    press("Bramble Underbank")
    press("Strength")
    phone.sees("STR check")
    press("Damage")
    press("Hurt or heal")
    keys.type("3\n")
    phone.sees("6 of 11 hit points")
    press("Hurt or heal")
    keys.press("Escape")
    phone.settle()
    assert phone.page.locator(":focus").inner_text() == "Hurt or heal…"
