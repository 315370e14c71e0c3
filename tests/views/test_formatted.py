"""Simple formatting: what it reads, and what it leaves as it was typed."""

import pytest
from hypothesis import given, strategies as st

from mm_desktop.views.formatted import Block, Span, parse, plain


def test_bold_italic_headings_and_lists_are_read():
    assert parse("# Hall\nA **wet *cold*** floor\nBeware\n\n- one\n  - two\n\n3. three") == (
        Block((Span("Hall"),), "heading"),
        Block(
            (Span("A "), Span("wet ", True), Span("cold", True, True), Span(" floor\nBeware")),
        ),
        Block((Span("one"),), "item", "•", 1),
        Block((Span("two"),), "item", "•", 2),
        Block((Span("three"),), "item", "3.", 1),
    )


@pytest.mark.parametrize(
    "text",
    [
        "<b>loud</b> &amp; <img src='x.png'>",
        "[a door](file:///door) ![a map](map.png) <file:///door>",
        "2 * 3 * 4, snake_case_name, `ticks`, #3, -2 to Focus",
        "> quoted\n---",
    ],
)
def test_all_else_stays_as_it_was_typed(text):
    assert parse(text) == (Block((Span(text),)),)


@given(
    st.lists(st.sampled_from(["a", "é", "*", "**", "_", "- ", "# ", "\n", " ", "\\", "<", "\t"]))
)
def test_no_letter_is_lost(parts):
    text = "".join(parts)
    assert list(filter(str.isalpha, plain(text))) == list(filter(str.isalpha, text))


def test_lists_too_deep_to_follow_keep_their_words():
    assert "bottom" in plain("- " * 500 + "bottom")
