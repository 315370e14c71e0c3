"""A player at the real window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from mm_desktop.games.machines.desktop.tracks import ABILITY, HIT, LEVELS, POOL
from mm_desktop.games.machines.rules.character import Check, Extended
from mm_desktop.games.machines.rules.commands import MakeCheck
from mm_desktop.games.machines.rules.tables import Ability, Affinity, ByAbility, Track
from tests.driver import User
from tests.making import BRANNOCH, document, hero, journal_text, set_next_rolls

TRACKS = "Abilities and damage tracks"


def test_from_the_wizard_through_succumbing_to_a_restart(user, workspace, restart):
    user.start()
    user.click("New character: Machines")
    user.type("Wren")
    user.click("Next")
    assert "14 of 14 points left" in user.reads() and not user.find("Next").isEnabled()
    user.click("Even")
    user.click("Power 7")
    assert "2 points too many" in user.reads() and not user.find("Next").isEnabled()
    user.click("Focus 4")
    user.click("Next")
    user.type("Tunneller")
    user.click("Bonuses of the race")
    user.turn_to("Modifiers")
    user.fill("Physique", 2)
    user.click("Save")
    user.click("Next")
    user.click("Stealth")
    user.click("Next")
    set_next_rolls(workspace, 2, 3, 2, 2, 3)
    for name in (
        "Roll 2d3 for Fate",
        "Fear",
        "Roll 2d3 for damage",
        "Back",
        "Next",
        "Next",
        "Skip to the end",
        "Finish",
    ):
        user.click(name)
    assert "Fear has reached 4" in user.reads()
    user.click("Roll a d6")
    user.click("Done")
    opened = user.window.opened
    made = opened.character
    assert (made.fate, made.scores.fear, made.afflictions.avoidant) == (5, 4, 1)
    assert made.affinities == (Affinity.STEALTH,) and not list(workspace.folders.drafts.iterdir())

    user.click_cell(TRACKS, 0, HIT)
    user.type("9")
    user.pause()
    assert "You succumb: Wounds 9" in user.reads()
    user.click("Take it")
    assert "Wren succumbs to Wounds" in user.reads()
    user.click("Worsen")
    user.click("Roll the rest")
    user.click("Done")
    hurt = opened.character
    assert hurt.causes == (Track.WOUNDS,) and "Unconscious" in user.reads()
    user.menu("Undo Damage: 9 Wounds")
    assert opened.character == made and "Unconscious" not in user.reads()
    user.menu("Redo Damage: 9 Wounds")
    user.quit()
    with User(restart()) as again:
        assert again.start().opened.character == hurt


def test_the_wizard_and_a_whole_hit_without_a_mouse(user, workspace):
    set_next_rolls(workspace, 1, 1, 1, 1, 3, 5)
    user.start()
    user.press("Ctrl+N")
    user.type("Wren")
    user.press(*["Return"] * 13)
    opened = user.window.opened
    assert opened.character.scores.wounds == 2
    user.press("Down", "Down", "7", "Return", "Return", "Return", "Return")
    assert (opened.character.causes, user.dialog) == ((Track.STRESS,), None)
    user.press("Ctrl+Z")
    assert opened.character.scores.stress == 0


def test_a_draft_is_back_after_the_process_ends(user, workspace, restart):
    user.start().show_wizard("machines")
    user.type("Wren")
    user.click("Next")
    user.click("Scout")
    user.pause()
    with User(restart()) as again:
        draft = again.start().opened.value
        assert (draft.name, draft.step, draft.choices.bought.reaction) == ("Wren", 1, 7)


def test_later_leaves_a_banner_and_the_question_outlives_the_process(user, restart):
    opened = user.open(document())
    user.press("7", "Return")
    user.click("Later")
    assert "A question waits" in user.reads() and "Wounds score 7" in user.reads()
    user.menu("Story")
    user.fill("Page text", "Ouch")
    user.click("Next turn")
    assert "Affliction 1 of 2" in user.reads()
    user.pause()
    user.click("Later")
    with User(restart()) as again:
        again.start()
        again.click("Undo all of it")
        assert (again.window.opened.character, journal_text(opened.value)) == (hero(), "Ouch")


def test_a_hit_is_previewed_on_the_tracks(user):
    user.open(document(hero(points={"wounds": 5})))
    user.type("1d3")
    user.pause()
    cells = user.find(TRACKS).cells.rows
    assert [round(cells[0][LEVELS].levels[at].chance * 3) for at in (6, 7, 8)] == [2, 1, 0]
    user.press("Esc")
    assert not any(level.chance for level in user.find(TRACKS).cells.rows[0][LEVELS].levels)


def test_a_pool_is_spent_and_refilled_by_clicks_and_explains_itself(user):
    opened = user.open(document())
    user.click_cell(TRACKS, 2, POOL, at=0.2)
    assert (
        opened.character.spent.reaction == 1 and "2 of 3 Reaction points: half of" in user.reads()
    )
    user.click_cell(TRACKS, 2, POOL, at=0.9)
    assert opened.character.spent.reaction == 0


def test_a_failed_check_offers_its_bargains_in_the_panel(user, workspace):
    opened = user.open(document(hero(scores={"wounds": 2})))
    assert user.find("30% pass, 10% at a price, 60% fail")
    set_next_rolls(workspace, 15, 8, 2)
    user.click_cell(TRACKS, 0, ABILITY)
    assert "Failed by 9" in user.reads() and not user.dialog
    user.click("Reroll with Fate")
    user.click("Succeed for 1d3 Wounds")
    assert "Passed at a price" in user.reads()
    assert (opened.character.spent.fate, opened.character.points.wounds) == (1, 2)


def test_real_dice_are_typed_for_every_roll(user):
    opened = user.open(document())
    user.click("Rolled by")
    user.click("Advantage")
    user.click_cell(TRACKS, 0, ABILITY)
    user.type("4 25")
    user.press("Return")
    assert "A d20 shows 1 to 20" in user.reads()
    user.type("4, 17")
    user.press("Return")
    assert "Passed by 2" in user.reads()
    user.fill("Any dice", "2d6 − 1")
    user.press("Return")
    user.type("3 5")
    user.press("Return")
    assert opened.value.rolls[-1].result == "3 + 5 − 1 = 7"


def test_any_dice_show_their_chart_or_their_fault(user):
    user.open(document())
    user.fill("Any dice", "2d3")
    assert user.find("Chart of the totals. Likeliest: 4, at 33%")
    user.fill("Any dice", "1d0")
    assert "at least one side" in user.reads()


def test_favourite_extended_and_opposed_checks(user, workspace):
    opened = user.open(document(hero(0)))
    user.pick("Difficulty", "Ordinary")
    for item, name, verb in (
        ("Save this check", "Name", "Save"),
        ("Start an extended", "The task", "Start"),
    ):
        user.click("More")
        user.menu(item)
        user.fill(name, verb + "d")
        user.click(verb)
    set_next_rolls(workspace, 3, 5, 4, 19)
    user.do("Saved")
    user.do("Startd")
    assert opened.character.extended[0].successes == 3
    user.click("More")
    user.menu("Oppose")
    user.fill("Their ability", 7)
    user.click_cell(TRACKS, 0, ABILITY)
    assert "Won" in user.reads()


def test_an_extended_check_is_kept_across_a_restart(user):
    task = Extended("t", "The vault", Check(Ability.KNOWLEDGE), 10, 8, successes=4)
    user.open(document(hero(extended=(task,))))
    assert "Success 4 of 10" in user.reads()


def test_the_rest_dialog_plans(user, workspace):
    opened = user.open(document(hero(scores={"wounds": 2}, points={"wounds": 6})))
    user.click("Rest")
    user.menu("Long rest")
    assert "Wounds 5, Physique −1, one affliction" in user.reads()
    user.click("Plan it for me")
    assert "cannot be wasted: 2 on Wounds" in user.reads()
    set_next_rolls(workspace, 3, 1)
    user.click("Rest")
    assert (opened.character.points.wounds, opened.character.scores.wounds) == (2, 2)


def test_affliction_cards_act_and_hold_the_players_words(user, workspace):
    opened = user.open(document(hero(0, afflictions={"safety": 1, "avoidant": 1})))
    user.click("Name the keepsake")
    user.fill("Keepsake", "a tin whistle")
    user.fill("Your name for Fixation", "Attachment")
    user.click("Save")
    assert "without “a tin whistle”" in user.reads() and "Attachment" in user.reads()
    user.click("Keepsake near")
    user.click("Meet people")
    user.fill("Who", "Tam, Isa")
    set_next_rolls(workspace, 19)
    user.click("Roll")
    assert opened.character.keepsake_away and opened.character.words.strangers == ("Tam", "Isa")


def test_a_succumbing_banner_asks_at_the_right_moment(user, workspace):
    opened = user.open(document(hero(0, causes=(Track.FEAR,))))
    assert "use your move and your action to get away" in user.reads()
    user.click("Next turn")
    assert "Are you cornered" in user.reads()
    set_next_rolls(workspace, 4)
    user.click("Yes")
    assert "1 of 3 low rolls" in user.reads()
    user.click("Restore")
    assert opened.character.condition == "standing"


def test_experience_gear_and_a_weapon(user, workspace):
    opened = user.open(document(hero(0)))
    user.menu("Training")
    user.click("Gain experience…")
    user.click("Add to the ledger")
    user.click("Raise an ability")
    user.fill("Price in experience", 11)
    user.click("Raise by 1")
    assert "the ledger has 10" in user.reads()
    user.fill("Price in experience", 4)
    user.click("Raise by 1")
    user.menu("Gear")
    user.click("From a pack")
    user.fill("Search", "pry")
    user.click("Take for free")
    user.menu("Sheet")
    set_next_rolls(workspace, 7, 5)
    user.menu("Sheet")
    user.do("Pry bar")
    assert "5 Wounds" in user.reads() and opened.character.experience == 6


def test_an_override_is_logged_and_a_paper_sheet_fires_nothing(user):
    user.start().show_wizard("machines")
    user.click("Type in a paper sheet")
    user.fill("Name", "Old Tam")
    user.fill("Physique: Base", 9)
    user.turn_to("Damage")
    user.fill("Wounds: Score", 15)
    user.click("Create")
    opened = user.window.opened
    assert opened.character == hero(bought=ByAbility(9, *[5] * 6), scores={"wounds": 15})
    user.menu("Override")
    user.turn_to("Afflictions")
    user.pick("Safety", "Moderate")
    user.click("Override")
    assert opened.value.chronicle[-1].detail == "Afflictions, Safety: not held to Moderate"


def test_the_chronicle_is_searched_annotated_and_veiled(user):
    opened = user.start(BRANNOCH).opened
    user.menu("Chronicle")
    assert "you do not remember" in user.reads() and "gantry" not in user.reads()
    user.pick("Show", "Rests")
    user.fill("Search the chronicle", "short")
    user.click("Annotate")
    user.fill("Note", "By the canal")
    user.click("Save")
    assert [e.title for e in opened.value.chronicle if e.note == "By the canal"] == ["Short rest"]


def test_removal_shows_the_epitaph(user):
    user.open(document())
    user.type("20")
    user.press("Return")
    assert "Here ends\nWren\nLost to Wounds." in user.reads()


def test_f1_opens_the_rules_on_what_has_the_focus(user):
    user.open(document())
    user.press("Right", "Right", "F1")
    page = user.window.findChild(QTextBrowser)
    assert (
        page.toPlainText().startswith("Damage, points and soak") and "Ruling." in page.toPlainText()
    )


def test_users_text_stays_text(user):
    name = "<img src=x> <b>A & B</b>"
    user.open(document(name=name))
    label = user.window.sheet.name
    assert (label.text(), label.textFormat()) == (name, Qt.TextFormat.PlainText)
    assert "<b>" not in label.toolTip() and "&lt;b&gt;" in label.toolTip()


def test_rough_prices_give_way_to_exact_ones_after_the_roll_is_painted(user, workspace):
    afflictions = {"dissociation": 3, "depersonalisation": 2, "sensitisation": 2}
    opened = user.open(document(hero(scores={"stress": 2}, afflictions=afflictions)))
    set_next_rolls(workspace, 8)
    user.window.sheet.controller.run(MakeCheck(Check(Ability.REACTION)))
    assert "Worse is not ruled out" in opened.quick_prompt.options[0].price
    user.pause()
    assert "Half the time your other self takes control" in user.reads()
    assert "Worse is not ruled out" not in user.reads()


def test_damage_is_one_line_of_the_rolls_whether_or_not_it_is_rolled(user, workspace):
    user.open(document())
    set_next_rolls(workspace, 2)
    for amount in ("1d3", "1"):
        user.click_cell(TRACKS, 0, HIT)
        user.type(amount)
        user.click("Take it")
    fixed, rolled = (row[0].accessible_text() for row in user.find("Roll log").cells.rows[:])
    assert fixed.startswith("Damage: 1 Wounds")
    assert "d3 Wounds" in rolled and rolled.endswith("2")


def test_a_question_shows_all_of_a_long_title(user):
    user.open(document(name="Wilhelmina Woodhouse-Montgomery of Wyrmwood"))
    user.click_cell(TRACKS, 0, HIT)
    user.type("9")
    user.click("Take it")
    title = user.dialog.heading
    assert title.fontMetrics().horizontalAdvance(title.text()) > title.width()
    assert title.height() >= title.heightForWidth(title.width()) >= 2 * title.fontMetrics().height()
