import re
from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, strategies as st

from mm_desktop.engine.dice import Dice, Term, parse, parse_faces, parse_labelled
from mm_desktop.engine.odds import PATIENT, distribution
from mm_desktop.engine.values import Refused


@st.composite
def terms(draw):
    count = draw(st.integers(1, 5))
    keep = draw(st.integers(1, count))
    highest = keep == count or draw(st.booleans())
    return Term(count, draw(st.integers(1, 12)), keep, highest, draw(st.sampled_from((1, -1))))


any_dice = st.builds(Dice, st.lists(terms(), max_size=3).map(tuple), st.integers(-20, 20))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2D3", "2d3"),
        ("d6+12", "1d6+12"),
        ("1d4 - 1", "1d4-1"),
        ("2d6 − 1", "2d6-1"),
        ("2d6\u00a0–\u200b1\n", "2d6-1"),
        ("d%", "1d100"),
        ("4d6kh3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("2d20kl1", "2d20kl1"),
        ("/roll 2 d 6 + -1", "2d6-1"),
        ("“３ｄ６”.", "3d6"),
        ("7", "7"),
        ("1W6", "1d6"),
        ("2T6+1", "2d6+1"),
        ("3k6", "3d6"),
        ("4k6k3", "4d6kh3"),
        ("2Д6", "2d6"),
        ("1к20", "1d20"),
        ("٢d٦", "2d6"),
        ("4d6d1", "4d6kh3"),
        ("4d6dh1", "4d6kl3"),
        ("[[ 2d6 ]] .", "2d6"),
        ("1,000", "1000"),
        ("1 000", "1000"),
    ],
)
def test_dice_as_people_type_them(typed, read):
    assert str(parse(typed)) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d0", "at least one side"),
        ("0d6", "at least one die"),
        ("d", "how many sides"),
        ("", "nothing to roll"),
        ("100000000d20", "too many dice"),
        ("2d6 3", "no \\+ or − before “3”"),
        ("2d6+", "missing"),
        ("2d6kh3", "Keep"),
        ("2d6²", "Cannot read"),
        ("1+" * 500 + "1", "1,000"),
    ],
)
def test_bad_dice_name_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("1d20+5 # attack", "1d20+5", "attack"),
        ("2d6 + 1d4 fire", "2d6+1d4", "fire"),
        ("1d20 keep it", "1d20", "keep it"),
        ("1d20+5 to hit", "1d20+5", "to hit"),
        ("2d6+3 damage", "2d6+3", "damage"),
        ("3 dmg", "3", "dmg"),
        ("1d8 d'Artagnan’s sword", "1d8", "d'Artagnan’s sword"),
        ("1W20 Angriff auf Ghul 2", "1d20", "Angriff auf Ghul 2"),
        ("1d20: half-orc x-ray", "1d20", "half-orc x-ray"),
        ("2d6[fire]", "2d6", "[fire]"),
        ("“2d6 fire”", "2d6", "fire"),
        ("1d6 👩\u200d🚒 İpek — again", "1d6", "👩\u200d🚒 İpek — again"),
        ("1d20 #2d6 x2, with advantage", "1d20", "2d6 x2, with advantage"),
        ("1d20 #", "1d20", ""),
    ],
)
def test_words_after_a_roll_are_its_label(typed, dice, label):
    assert parse_labelled(typed) == (parse(dice), label)


@pytest.mark.parametrize(
    "typed",
    [
        *("3d6!", "3d6 !", "2d6r1", "2d6 r1", "2d6 ro<2", "2d6*2", "2d6 x2", "2d6 x 2", "2d6 ×2"),
        *("2d6/2", "6d10>7", "6d10 t7", "4d6 d1", "4d6d", "4d6+2k3", "4dF", "4 dF", "3#1d20"),
        *("(1d6+1)*2", "2d6 plus 3", "2d6 times 2", "4d6 drop lowest", "2d20 keep the highest"),
        *("1d20 with advantage", "8d6 fire, halved", "2d6 fire + 1d4 cold", "1d20 attack +5"),
        *("1d20 + STR", "1d20 - penalty", "2d6fire", "2d6.5", "2.5", "2,50", "1.000", "2 3"),
    ],
)
def test_an_operator_that_we_lack_is_never_a_label(typed):
    with pytest.raises(Refused):
        parse(typed)


@given(any_dice, st.text(max_size=40))
def test_any_label_after_a_hash_leaves_the_roll_alone(dice, label):
    if dice.terms:
        read = parse_labelled(f"{dice} # {label}")
        assert read.dice == dice
        assert parse_labelled(str(read)) == read


_PIECES = ("2", "10", "d", "W", "6", "k", "kh", "d1", "+", "−", " ", " ", "keep", "Fire", "!", "x")


@given(st.lists(st.sampled_from(_PIECES), max_size=9).map("".join))
def test_a_refusal_quotes_only_whole_words(typed):
    try:
        parse(typed)
    except Refused as refusal:
        for quote in re.findall("“(.*?)”", str(refusal)):
            assert f" {quote} " in f" {' '.join(typed.split())} "


@given(any_dice)
def test_written_dice_read_back(dice):
    assert parse(str(dice)) == dice


@given(st.text(max_size=30) | st.text("0123456789dDkhl%+-− ()", max_size=14))
def test_any_text_gives_dice_or_a_refusal(text):
    with suppress(Refused):
        dice = parse(text)
        assert dice.lowest <= dice.total([1] * len(dice.sides)) <= dice.highest
        assert sum(distribution(dice).chances().values()) == 1


@given(any_dice)
def test_odds_equal_icepools(dice):
    expected = icepool.Die([dice.modifier])
    for term in dice.terms:
        pool = icepool.d(term.sides).pool(term.count)
        expected += term.sign * (pool.highest if term.highest else pool.lowest)(term.keep).sum()
    whole = expected.denominator()
    assert distribution(dice).chances() == {
        n: Fraction(ways, whole) for n, ways in expected.items()
    }


def test_a_hundred_d20_can_be_worked_out_between_keystrokes():
    spread = distribution(parse("100d20"))
    assert (spread.mean, spread.rolls) == (1050, 20**100)


@pytest.mark.parametrize("typed", ["1000d1000", "1000d100kh500", "1d1000000+1d1000000"])
def test_too_many_outcomes_are_refused(typed):
    with pytest.raises(Refused, match="too many outcomes"):
        distribution(parse(typed), PATIENT)


def test_real_faces():
    assert parse_faces(" 2, 3 ", parse("2d3+1")) == (2, 3)
    assert parse_faces("00", parse("d%")) == (100,)
    with pytest.raises(Refused, match="shows 1 to 3"):
        parse_faces("2 4", parse("2d3"))
    with pytest.raises(Refused, match="2 faces"):
        parse_faces("5", parse("2d3"))
