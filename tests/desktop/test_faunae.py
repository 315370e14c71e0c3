from mm_desktop.games.faunae.desktop.sheet import LOWER
from mm_desktop.games.faunae.rules.commands import Attempt
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck, Counter
from mm_desktop.games.registry import game_named
from mm_desktop.play.players_view import players_view
from tests.making import BRAMBLE, document, sample, set_next_rolls


def test_from_the_wizard_to_death(user):
    user.start()
    user.click("New character: Faunae")
    user.type("Hazel")
    user.click("Next")
    user.type("Hare")
    user.pick("Vision", "Depth")
    user.click("Next")
    for name, value in {"Dexterity": 7, "Vision": 4, "Constitution": 6, "Size": 5}.items():
        user.fill(name, value)
    user.click("Next")
    user.click("Finish")
    opened = user.window.opened
    assert opened.value.game == "faunae" and "Aim 5, Experienced" in user.reads()
    user.click("Hurt or heal")
    user.type("11")
    user.click("Lose")
    assert opened.character.left(Counter.HP) == 0 and "kills no one" in user.reads()
    for _ in range(2):
        user.click_cell("Characteristics", 0, LOWER)
    assert "Dead: Strength fell below 0" in user.reads()


def test_a_sheet_opened_at_start_wears_its_own_look(user):
    user.start(BRAMBLE)
    roll = user.find("Roll")
    assert roll.grab().toImage().pixelColor(30, 8).name() == game_named("faunae").theme.dark.accent


def test_a_hide_stays_off_the_players_display(user):
    opened = user.start(BRAMBLE).opened
    opened.run(Attempt((Characteristic.INTELLIGENCE,), action=CommonCheck.HIDE, subject="Acorns"))
    user.start(opened.path, gm=True)
    assert not players_view(user.window.campaign).rolls


def test_a_hide_is_kept_for_a_search_and_estimate_is_the_gms(user, workspace):
    user.start(BRAMBLE)
    set_next_rolls(workspace, 12, 13)
    user.pick("Common check", "Hide")
    user.fill("What", "Acorns")
    user.click("Roll")
    user.pick("Common check", "Search")
    user.pick("Against", "Acorns, hidden at 17")
    user.click("Roll")
    assert "Normal success" in user.reads()
    user.pick("Common check", "Estimate")
    user.pause()
    assert not user.find("The GM rolls this in secret").isEnabled()
    user.pick("Common check", "Chase")
    assert "pages, which this sheet lacks" in user.reads()


def test_the_gm_opposes_two_characters_and_estimates_in_secret(user, workspace):
    party = [
        workspace.library.add(document(sample(BRAMBLE).character, name, "faunae"))
        for name in ("Ash", "Birch")
    ]
    user.start(*(each.path for each in party), gm=True)
    user.pause()
    set_next_rolls(workspace, 15, 10, 9, 9)
    user.menu("Opposed check")
    user.pick("Common check", "Sneak")
    user.click("Roll")
    entry = party[0].value.chronicle[-1]
    assert (entry.title, entry.result) == ("Sneak (AGL) against Birch’s HEA", "18, Normal success")
    user.menu("Estimate")
    user.click("Roll")
    assert party[0].value.chronicle[-1] is entry
    assert "Birch (secret) Estimate (INT)" in user.window.campaign.value.log[-1].text
