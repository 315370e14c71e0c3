"""Joining and making a character in Chromium, and what the GM's window shows of it."""

from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.document import decode
from tests.making import ILSE, ODO, sample


def test_a_character_is_made_with_a_thumb_across_a_reload_and_taken_home(open_table, tmp_path):
    table = open_table(sample(ODO))
    phone = table.phone(width=320)
    phone.tap("Make a new character")
    phone.fill("Name", "Tamsin")
    phone.page.keyboard.press("Enter")
    phone.page.get_by_label("Even", exact=True).tap()
    phone.page.get_by_label("Power 4, costs 0").tap()
    phone.sees("Spend 2 more points")
    scores = [phone.page.get_by_label(f"Power {n}, costs").bounding_box() for n in (4, 5, 6, 7)]
    assert len({box["y"] for box in scores}) == 1 and min(box["width"] for box in scores) >= 60
    phone.page.reload()
    phone.page.get_by_label("Focus 7, costs 4").tap()
    for step in (3, 4, 5):
        phone.tap("Next")
        phone.sees(f"{step} of 9")
    phone.page.get_by_label("Fatigue", exact=True).tap()
    phone.tap("Roll 2d3 for Fate", "Roll 2d3 for damage", "Next", "Skip to the end", "Finish")
    table.until(lambda: "Tamsin" in table.campaign.names.values())
    made = table.sheet("Tamsin")
    assert (made.character.bought.focus, made.character.bought.power) == (7, 4)
    phone.tap("Table")
    for name, file in (("file", "Tamsin.mmchar"), ("PDF", "Tamsin.pdf")):
        with phone.page.expect_download() as download:
            phone.tap(f"Take home as a {name}")
        assert download.value.suggested_filename == file
        download.value.save_as(tmp_path / file)
    assert decode((tmp_path / "Tamsin.mmchar").read_bytes()).character == made.character
    assert [each.id for each in read_characters(tmp_path / "Tamsin.pdf")] == [made.id]


def test_the_gm_sees_who_is_on_a_phone_and_frees_the_seat(open_table):
    table = open_table(sample(ILSE), sample(ODO))
    gm, phone = table.gm, table.phone()
    phone.tap("Ilse Marrow")
    table.until(lambda: "Ilse Marrow\nHere" in gm.reads())
    assert "1 of 1 here" in gm.reads()
    phone.lose_wifi()
    table.until(lambda: "Phone away" in gm.reads())
    phone.wifi.mend()
    table.until(lambda: "Ilse Marrow\nHere" in gm.reads())
    gm.click("Table open")
    gm.click("Free the seat of Ilse Marrow")
    gm.click("Done")
    phone.tap("Ilse Marrow")
    table.until(lambda: "Ilse Marrow\nHere" in gm.reads())
    gm.click_cell("The party", 0, 0, at=0.97)
    gm.menu("Remove their device")
    gm.click("Remove the device")
    phone.sees("The GM has removed this device")
    assert "nobody here yet" in gm.reads()
    table.phone().sees("Ilse Marrow")
