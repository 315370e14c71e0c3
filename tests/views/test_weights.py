from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

from mm_desktop.engine.numbers import parse_decimal
from mm_desktop.engine.values import Refused
from mm_desktop.views.open_form import OpenForm
from mm_desktop.views.weights import parse_weight, weight_field, weight_text

TYPED = {
    2.5: ("2.5", "2,5", " 2,50 ", "2 1/2", "5 / 2", "2½", "2 ½", "٢٫٥", "２．５", "2.500"),
    0.5: ("1/2", ".5", ",5", "0,500", "½"),
    1250.5: ("1,250.5", "1.250,5", "1 250,5", "1'250.5", "1250,500"),
    2: ("2", "2.", "02"),
    0: ("", " ", "0"),
}


@pytest.mark.parametrize(("typed", "weight"), [(t, w) for w in TYPED for t in TYPED[w]])
def test_a_weight_is_read_as_people_type_it(typed, weight):
    assert parse_weight(typed) == weight


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,250", "Type 1250 or 1.250"),
        ("1/0", "divides by 0"),
        ("−2", "the least is 0"),
        ("1000000", "the most is 999,999"),
        ("9" * 200, "too long"),
        *((typed, "cannot be read") for typed in ("heavy", "nan", "1e3", ".", "1.2.3", "1.250.5")),
    ],
)
def test_a_weight_that_cannot_be_read_says_why(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_weight(typed)


@given(st.text("0123456789.,/ '½-e", max_size=12))
def test_any_text_is_an_amount_or_is_refused(typed):
    try:
        assert parse_decimal(typed) >= 0
    except Refused as refusal:
        assert str(refusal).endswith(".")


@given(st.integers(0, 999_999))
def test_a_weight_is_shown_as_it_was_typed(thousandths):
    weight = Fraction(thousandths, 1000)
    assert parse_decimal(weight_text(float(weight))) == weight


@given(st.floats(0, 999_999))
def test_a_weight_that_is_left_alone_stays_exact(weight):
    form = OpenForm(
        lambda form, was: form.submit("Save", [weight_field(form, was)]), lambda: weight
    )
    assert form.outcome("Save").command == [weight]
    assert "e" not in form.shown.body.parts[0].value
