import pytest
from hypothesis import given, strategies as st

from mm_desktop.engine.numbers import parse_number
from mm_desktop.engine.values import Refused

numbers = st.integers(-(10**12), 10**12)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10+5", 15),
        (" 10 − 15 ", -5),
        ("+5", 5),
        ("007", 7),
        ("2.00", 2),
        ("1,000.00", 1_000),
        ("1.000.000", 1_000_000),
        ("1,00,000", 100_000),
        ("\u200f-١٬٢٠٠", -1_200),
    ],
)
def test_numbers_as_people_type_them(typed, meant):
    assert parse_number(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2.50", "“2.50” is not a whole number"),
        ("0.5", "not a whole number"),
        ("2,50", "not a whole number"),
        ("0,500", "not a whole number"),
        ("٢٫٥", "not a whole number"),
        ("1 1/2", "not a whole number"),
        ("1.000", "thousands or decimals"),
        ("1,00", "cannot be read"),
        ("1 2", "cannot be read"),
        ("6²", "cannot be read"),
        ("1e3", "cannot be read"),
        ("5 gold", "cannot be read"),
        ("10+", "missing"),
        ("", "type a number"),
        ("9" * 5_000, "too long"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_number(typed)


@given(
    numbers,
    st.sampled_from(["", ",", " ", "\u00a0", "\u202f", "'", "’"]),
    st.sampled_from("-−–"),
    st.sampled_from("0٠۰०০๐０"),
)
def test_any_script_separator_and_minus_sign(number, separator, minus, zero):
    written = {str(digit): chr(ord(zero) + digit) for digit in range(10)}
    written |= {",": separator, "-": minus}
    assert parse_number("".join(written[each] for each in f"{number:,}")) == number


@given(st.lists(numbers, min_size=1, max_size=5))
def test_sums(terms):
    assert parse_number(" ".join(f"{term:+}" for term in terms)) == sum(terms)


@given(st.integers(0, 9_999), st.sampled_from(".,"), st.integers(1, 99))
def test_decimals_never_become_a_whole_number(whole, point, decimals):
    with pytest.raises(Refused):
        parse_number(f"{whole}{point}{decimals}")


@given(st.text(max_size=12) | st.text("0123456789,. +-", max_size=8))
def test_any_text_gives_a_number_or_a_refusal(text):
    try:
        number = parse_number(text)
    except Refused as refusal:
        assert str(refusal).endswith(".")
    else:
        assert parse_number(str(number)) == number
