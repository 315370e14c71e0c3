from mm_desktop.campaign.commands import AddFoes, RollForFoe
from mm_desktop.games.faunae.desktop.sheet import LOWER
from mm_desktop.games.faunae.rules.commands import Attempt, Lose
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck, Counter
from mm_desktop.games.registry import game_named
from mm_desktop.play.players_view import players_view
from mm_desktop.storage.foes import Foe
from tests.making import BRAMBLE, document, sample, set_next_rolls


def party_of_two(user, workspace):
    party = [
        workspace.library.add(document(sample(BRAMBLE).character, name, "faunae"))
        for name in ("Ash", "Birch")
    ]
    user.start(*(each.path for each in party), gm=True)
    user.pause()
    return party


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
    user.click("Skip to the end")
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
    party = party_of_two(user, workspace)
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


def test_only_an_exact_estimate_is_told_to_its_player(user, workspace):
    ash, birch = party_of_two(user, workspace)
    untold, rolls = birch.value, ash.value.rolls
    set_next_rolls(workspace, 20, 7, 19)
    user.menu("Estimate")
    user.click("Roll")
    entry = ash.value.chronicle[-1]
    assert (entry.title, entry.result, entry.figures) == ("An exact estimate", "", {})
    assert entry.detail == "Your estimate is exact"
    assert birch.value == untold and ash.value.rolls == rolls
    assert not players_view(user.window.campaign).rolls
    user.dialog.reject()
    user.window.close()
    user.start(ash.path)
    assert "rely on the figure" in user.reads()
    user.click("Noted")
    assert "rely on the figure" not in user.reads()


def test_the_gm_sets_the_house_rule_for_the_party_and_its_foes(user, workspace):
    party = party_of_two(user, workspace)
    user.menu("House rule")
    user.pick("Criticals", "A natural 20 always")
    user.click("Set for everyone")
    assert [each.character.house.naturals for each in party] == ["decide", "decide"]
    campaign = user.window.campaign
    campaign.run(AddFoes(Foe("stoat", "Stoat", rating=30)))
    set_next_rolls(workspace, 1, 1)
    change = campaign.run(RollForFoe(campaign.value.encounter.foes[0].id))
    assert change.message.endswith("30, Slight failure")


def test_a_player_sets_the_house_rule_and_falls_below_0(user, workspace):
    opened = user.start(BRAMBLE).opened
    user.menu("House rule")
    user.pick("Criticals", "A natural 20 always")
    user.click("Save")
    set_next_rolls(workspace, 20, 1)
    user.pick("Against", "Miraculous")
    user.click("Roll")
    assert "Normal success" in user.reads() and "By the house rule" in user.reads()
    opened.run(Lose(Counter.HP, str(opened.character.left(Counter.HP) + 3)))
    user.pause()
    assert "Regain 3 to be back at 0" in user.reads()
