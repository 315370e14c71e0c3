"""Effects on the real sheet, and on paper."""

from mm_desktop.desktop.sheet.chips import ChipBar, ChipButton
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.tables import ByTrack, Pool
from mm_desktop.storage.attachment import read_characters
from tests.making import document, hero
from tests.pdf.test_pdf import pages, pdf, squeezed

WARD = Effect("ward", "Ward", "Of light.", soak=ByTrack(wounds=2))


def test_a_chip_is_edited_with_a_click_and_ended_with_delete(user):
    opened = user.open(document(hero(effects=(WARD,))))
    user.window.resize(1366, 740)
    user.click("Ward: Wounds soak +2 · until cleared")
    user.fill("Modifier 1: By", 3)
    user.click("Save")
    user.find("Ward: Wounds soak +3").setFocus()
    user.press("Delete")
    assert not opened.character.effects
    opened.run(commands.UsePool(Pool.OBSERVATION))
    user.click("Alert · until a rest")
    user.click("End it")
    assert not user.shown(ChipButton)


def test_many_chips_fold_into_a_menu_and_never_overlap(user):
    effects = tuple(WARD.but(id=f"w{at}", name=f"Ward {at}") for at in range(12))
    opened = user.open(document(hero(effects=effects)))
    for width in (1920, 1024):
        user.window.resize(width, 600)
        user.pause()
        (bar,), chips = user.shown(ChipBar), user.shown(ChipButton)
        assert user.window.width() == width
        assert bar.layout().sizeHint().width() <= bar.width()
    user.click(f"{12 - len(chips)} {'more' if chips else 'effects'}")
    user.menu("Ward 11")
    user.click("End it")
    assert opened.character.effects == effects[:-1]


def test_using_a_power_shows_its_text_and_uses(user):
    power = Feature("glow", Kind.POWER, "Glow", "A light like <b>day</b>.", uses=2)
    opened = user.open(document(hero(features=(power,))))
    opened.run(commands.UsePower("glow"))
    assert power.text in user.reads()
    assert "1 of 2 uses left per encounter" in user.reads()


def test_effects_are_printed_and_past_ones_are_not_carried(qapp, tmp_path):
    character = hero(effects=(WARD,), recent_effects=(Effect("old", "A secret"),))
    (tmp_path / "out.pdf").write_bytes(content := pdf(document(character)))
    printed = squeezed("".join(pages(content)))
    assert squeezed("Wounds soak +2") in printed
    assert squeezed("Of light.") in printed
    assert read_characters(tmp_path / "out.pdf")[0].character == character.but(recent_effects=())
