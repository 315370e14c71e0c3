from fractions import Fraction

import pytest

from mm_desktop.campaign.state import PartyMember
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check, HouseRules, OwnWords, Renaming
from mm_desktop.games.machines.rules.tables import Ability, Affliction, ByAbility, Track
from mm_desktop.games.machines.views import prices, resting, rows
from mm_desktop.games.machines.views.cards import cards_of
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.storage.stored import encode
from mm_desktop.views import chronicle
from mm_desktop.views.english import how_often, percent
from mm_desktop.views.reference import reference_of
from tests.making import decline_all, document, hero, set_next_rolls

HURT = hero(bought=ByAbility(7, *[6] * 6), scores={"wounds": 7}, points={"wounds": 4})


def options(opened):
    return {
        option.value: option.price for option in opened.presenter.prompt(opened.waiting).options
    }


def test_a_number_explains_itself():
    assert "Physique 6: 7 bought, −1 Wounds 7" in rows.explain_ability(HURT, Ability.PHYSIQUE)
    assert rows.rows_of(HURT)[0].next == "8: Power −1"


def test_a_threshold_that_has_fired_is_not_named_again():
    lowered = hero(scores={"wounds": 3}, highest={"wounds": 7})
    assert rows.rows_of(lowered)[0].next == "8: Power −1"
    assert rows.rows_of(lowered.but(house=HouseRules(recross="again")))[0].next == "4: affliction"


def test_a_failure_says_what_each_bargain_costs(workspace):
    opened = workspace.library.add(document(HURT))
    set_next_rolls(workspace, 9)
    opened.run(commands.MakeCheck(Check(Ability.PHYSIQUE)))
    assert options(opened)["partial"] == (
        "One time in three you succumb: Wounds 14, two afflictions. "
        "Otherwise you have 5 or 6 Wounds points."
    )
    assert options(opened)["reroll"] == "Passes 30%, and leaves one Fate point."


def test_roll_or_worsen_says_what_each_may_do(workspace):
    held = {"dissociation": 1, "safety": 2, "flashback": 1}
    opened = workspace.library.add(
        document(hero(afflictions=held, scores={"fear": 3}, points={"fear": 1}))
    )
    opened.run(commands.Refresh((Track.FEAR,)))
    assert options(opened) == {
        "roll": "50%: one new Mild affliction.\n50%: two changes.",
        "worsen": "One you have gets worse, picked at random.",
    }


def test_the_ritual_says_what_it_costs(workspace):
    opened = workspace.library.add(document(hero(afflictions={"safety": 2}, points={"stress": 5})))
    opened.run(commands.Hit(Track.WOUNDS, "1"))
    assert options(opened)["stress"] == "You succumb: Stress 7, two afflictions."


def test_a_check_shows_three_shares_and_points_out_a_better_damage_check():
    check = Check(Ability.PHYSIQUE, modifier=4)
    shares = prices.shares(HURT, commands.MakeCheck(check))
    assert [percent(share.chance) for share in shares] == ["50%", "35%", "15%"]
    assert prices.check_hint(HURT, check).startswith("Against the damage score you pass 55%")
    assert not prices.check_hint(hero(), check)


def test_a_hit_is_previewed_with_its_spill_and_its_chance_of_removal():
    preview = prices.preview(HURT, commands.Hit(Track.WOUNDS, "1d10"))
    assert preview.levels[Track.FATIGUE, 1] == Fraction(8, 10)
    assert "; one time in five you are removed from play." in preview.sentence


def test_a_price_names_every_risk():
    shy = hero(
        0,
        causes=(Track.FEAR,),
        afflictions={"avoidant": 3, "flashback": 3},
        words=OwnWords(strangers=("Bob",)),
    )
    said = prices.check_hint(shy, Check(Ability.INFLUENCE, stranger="Bob"))
    assert "you succumb" in said and "you are left with Stress 2–6" in said


def test_a_rest_warns_of_the_return_to_the_body():
    (warning,) = resting.warnings(hero(out_of_body=2), commands.Rest())
    price, grave = resting.whole_price(hero(out_of_body=2), commands.Rest())
    assert "for 3d3 Stress" in warning and "you succumb" in price and grave


def test_lowering_a_score_says_what_comes_back():
    assert "Observation returns to 6" in prices.lowering(hero(scores={"fear": 3}), Track.FEAR)


def test_a_rest_points_out_wasted_focus_and_the_free_track():
    said = " ".join(
        resting.warnings(hero(points={"wounds": 2}), commands.Rest(True, (Track.WOUNDS,) * 2))
    )
    assert "wasted two times in three" in said and "Fatigue is empty, so it is free" in said


def test_rounding_never_claims_certainty():
    assert [percent(Fraction(n, 400)) for n in (0, 1, 399, 400)] == ["0%", "<1%", ">99%", "100%"]
    assert how_often(Fraction(1, 400)) == "less than 1% of the time"


def test_a_table_can_rename_an_affliction():
    words = OwnWords(renamings=(Renaming(Affliction.SAFETY, 2, "The counting"),))
    assert cards_of(hero(afflictions={"safety": 2}, words=words))[0].name == "The counting"


def test_amnesia_veils_causes_until_a_recall_succeeds(workspace):
    opened = workspace.library.add(document(hero(afflictions={"dissociation": 1})))
    opened.run(commands.Hit(Track.WOUNDS, "2"), "steam vent")

    def seen():
        value = opened.value
        printed = encode(chronicle.for_print(value, notes=True, chronicle=True)).decode()
        rolls = [chronicle.CauseVeil(value).roll_cause(roll) for roll in value.rolls]
        return [bool(chronicle.search(value, "steam")), "steam" in printed, "steam vent" in rolls]

    assert seen() == [False] * 3 and b"steam vent" in encode(opened.value)
    assert chronicle.search(opened.value, "2 wounds")
    set_next_rolls(workspace, 19)
    opened.run(commands.Recall())
    decline_all(opened)
    assert seen() == [False] * 3
    set_next_rolls(workspace, 2)
    opened.run(commands.Recall())
    assert seen() == [True] * 3
    opened.run(commands.Hit(Track.WOUNDS, "1"), "a brass hound")
    assert not chronicle.search(opened.value, "hound")


def test_removal_ends_in_an_epitaph(workspace):
    opened = workspace.library.add(document())
    opened.run(commands.Hit(Track.FEAR, "20"), "the thing in the well")
    said = chronicle.epitaph(opened.value)
    assert (said[0], said[-1]) == ("Lost to Fear.", "At the last: the thing in the well")


def test_cues_name_who_is_near_succumbing_and_what_they_fear():
    character = hero(
        points={"fear": 6}, afflictions={"flashback": 1}, words=OwnWords(triggers="bells")
    )
    member = PartyMember("i", "Ilse", character, removed=False)

    said = [(cue.title, cue.text) for cue in game_named("machines").gm_presenter.cues([member])]
    assert said == [
        (
            "Ilse is one point from succumbing to Fear",
            "Then they succumb: Fear 7, two afflictions.",
        ),
        ("What Ilse fears", "Bells: Fear (2)."),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_the_reference_fills_its_tables_and_can_be_searched(game):
    reference = reference_of(game)
    assert all(len(topic.rows) > 1 for topic in reference.topics if topic.table)
    assert reference.search("CHECK d20") and not reference.search("zeppelin")
