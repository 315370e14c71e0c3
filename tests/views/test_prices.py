"""A price names all that follows from a command, however far down the chain."""

from fractions import Fraction

from mm_desktop.engine.forecast import forecast, is_exact, total_chance
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, OwnWords
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import TRACKS, Ability, ByAbility, Track
from mm_desktop.games.machines.views import prices, resting
from mm_desktop.games.machines.views.consequences import NOT_ALL_COUNTED, Consequences
from mm_desktop.games.machines.views.rest_form import rest_form
from mm_desktop.views.english import at_least_how_often
from mm_desktop.views.forms import Note, parts_in
from mm_desktop.views.open_form import OpenForm
from tests.making import ALL_SEVERE, document, hero, set_next_rolls

ONE_WOUND = commands.Hit(Track.WOUNDS, "1")


def options_after(workspace, character, command, *faces):
    opened = workspace.library.add(document(character))
    set_next_rolls(workspace, *faces)
    opened.run(command)
    return {option.value: option.price for option in opened.prompt.options}


def test_a_ritual_that_cannot_be_paid_for_makes_succumbing_certain():
    character = hero(afflictions={"safety": 2}, spent={"reaction": 3}, points={"stress": 5})
    assert prices.preview(character, ONE_WOUND).sentence.startswith("You succumb: Stress 7")


def test_a_price_names_the_reaction_point_that_a_ritual_takes(workspace):
    character = hero(afflictions={"safety": 2})
    assert prices.preview(character, ONE_WOUND).sentence.endswith("Your ritual takes 1 Reaction.")
    assert "ritual takes" not in options_after(workspace, character, ONE_WOUND)["reaction"]


def test_a_hit_while_panicking_counts_the_panic_roll():
    character = hero(scores={"stress": 19}, causes=(Track.STRESS,))
    assert prices.preview(character, ONE_WOUND).sentence == (
        "Half the time you are left with Wounds 1; half the time you are removed from play."
    )


def test_the_check_that_a_hit_demands_can_fail_critically():
    character = hero(afflictions={"dissociation": 3, "flashback": 3})
    assert prices.preview(character, ONE_WOUND).sentence == (
        "5% of the time you succumb: Wounds 1. Otherwise you have 1 Wounds point. "
        "Half the time your other self takes control."
    )


def test_a_bought_recall_counts_its_doubled_stress(workspace):
    character = hero(afflictions={"dissociation": 1}, scores={"insanity": 2}, points={"stress": 5})
    price = options_after(workspace, character, commands.Recall(), 11)["partial"]
    assert "You succumb: Stress 7–12" in price and "not succumb" not in price


def test_failing_with_withdrawal_names_the_stress(workspace):
    character = hero(afflictions={"avoidant": 3}, words=OwnWords(strangers=("Bob",)))
    check = commands.MakeCheck(Check(Ability.INFLUENCE, stranger="Bob"))
    options = options_after(workspace, character, check, 15, 15)
    assert options["accept"] == "You would have 2–6 of 6 Stress points, and not succumb."
    assert "0–6 of 6 Stress points" in options["reroll"]


def test_letting_a_contest_stand_names_the_stress_of_losing_it(workspace):
    character = hero(afflictions={"avoidant": 3}, words=OwnWords(strangers=("Bob",)))
    talk = Check(Ability.INFLUENCE, stranger="Bob")
    own = commands.ContestSide("a", "Wren", talk, target=6, score=6, roll=15, has_fate=True)
    other = commands.ContestSide("b", "Bob", Check(Ability.FOCUS), target=9, score=9, roll=3)
    options = options_after(workspace, character, commands.ContestStep("answer", own, other))
    assert options["accept"] == "You would have 2–6 of 6 Stress points, and not succumb."


def test_failing_with_anxiety_names_the_stress(workspace):
    character = hero(afflictions={"avoidant": 2})
    assert options_after(workspace, character, commands.Meet(("Bob",)), 15)["accept"] == (
        "You are shy of these people. You would have 1 of 6 Stress points, and not succumb."
    )


def test_failing_a_moderate_recall_names_the_persona(workspace):
    options = options_after(workspace, hero(afflictions={"dissociation": 2}), commands.Recall(), 15)
    assert options["accept"] == "The memory stays lost. Your other self takes control."
    assert "Three times in five your other self takes control." in options["reroll"]


def test_a_stress_hit_names_leaving_the_body():
    character = hero(afflictions={"depersonalisation": 2})
    text = prices.preview(character, commands.Hit(Track.STRESS, "1")).sentence
    assert text.endswith("Two times in five you leave your body.")


def test_a_refresh_that_makes_another_track_overflow_says_so():
    character = hero(scores={"wounds": 7}, points={"wounds": 1, "corruption": 6})
    form = OpenForm(lambda form, subject: rest_form(False, form, subject), lambda: character)
    shown = form.enter({"Refresh Wounds": True})
    notes = [part.text for part in parts_in(shown.body) if isinstance(part, Note)]
    assert any(text.startswith("you succumb; Corruption 6") for text in notes)
    assert any(text.startswith("You succumb: Corruption 6") for text in notes)


def test_a_rest_is_priced_as_a_whole():
    character = hero(scores={"wounds": 7}, points={"wounds": 3, "corruption": 6})
    healed = commands.Rest(False, (Track.CORRUPTION,), (Track.WOUNDS,))
    assert resting.whole_price(character, healed.but(focus=()))[1]
    assert "succumb" not in resting.whole_price(character, healed)[0]


def test_the_gm_is_shown_what_a_planned_rest_risks():
    character = hero(afflictions={"flashback": 3})
    assert "5% of the time they succumb" in resting.in_brief(character, plan_rest(character, True))


def test_an_affliction_gain_can_change_the_ending():
    # Depersonalisation lowers Influence, and with it the Depravity points that can be held.
    character = hero(scores={"fear": 3}, points={"fear": 1, "depravity": 5})
    price = prices.price(character, prices.endings_of(character, commands.Refresh((Track.FEAR,))))
    assert price.startswith("One time in six you succumb: Depravity 5")


def test_a_forecast_that_is_cut_short_gives_true_lower_bounds():
    character = hero(afflictions=ALL_SEVERE, scores=dict.fromkeys(TRACKS, 5))
    hit = commands.Hit(Track.STRESS, "2d4")
    whole = Consequences(character, forecast(perform, character, hit))
    for effort in (0, 300, 1_000, 3_000):
        endings = prices.endings_of(character, hit, effort=effort)
        part = Consequences(character, endings)
        assert total_chance(endings) == 1 and not is_exact(endings)
        assert total_chance(part.succumbing) <= total_chance(whole.succumbing)
        assert total_chance(part.removed) <= total_chance(whole.removed)
        assert part.price().endswith(NOT_ALL_COUNTED) and "not succumb" not in part.price()
    assert part.price().startswith("At least ")


def test_a_lower_bound_is_rounded_down():
    assert at_least_how_often(Fraction(2, 3)) == "at least 66% of the time"
    assert at_least_how_often(Fraction(1, 400)) == "sometimes"


def test_the_bar_of_a_check_is_exact_when_its_price_is_not():
    character = hero(
        bought=ByAbility(*[9] * 7),
        afflictions={"dissociation": 3, "safety": 2, "sensitisation": 2, "depersonalisation": 2},
        scores={"stress": 12},
    )
    command = commands.MakeCheck(Check(Ability.REACTION, damage_check=True))
    assert not is_exact(prices.endings_of(character, command, effort=prices.QUICK_EFFORT))
    assert [share.chance for share in prices.shares(character, command)] == [0.6, 0, 0.4]


def test_each_way_to_roll_an_afflictions_check_has_its_own_odds_and_price(workspace):
    character = hero(afflictions={"dissociation": 3}, scores={"fatigue": 2}, asks_first=True)
    assert options_after(workspace, character, ONE_WOUND)["plainly"] == (
        "50% pass, 10% at a price, 40% fail. Half the time your other self takes control."
    )
