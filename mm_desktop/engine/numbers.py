"""Whole numbers, as people type and paste them."""

import re
import unicodedata

from mm_desktop.engine.values import Refused

_MAX_LENGTH = 100
_MAX_QUOTED = 40
# Characters that stand for plain ones. Unicode's NFKC would also read "6²" as 62.
_LOOKALIKES = (
    dict.fromkeys("−–—‒‐‑﹣－", "-")
    | dict.fromkeys("，٬", ",")
    | dict.fromkeys("．٫", ".")
    | dict(zip("＋％＃’ｄｋｈｌ", "+%#'dkhl", strict=True))
)
_WHOLE = re.compile(
    r"""
    (?P<digits>
        \d+
      | [1-9]\d{0,2} (?P<separator>[,'\ ]) \d{3} (?: (?P=separator) \d{3} )*  # 1,000 or 1 000
      | [1-9]\d? (?: ,\d\d )+ ,\d{3}  # 1,00,000
      | [1-9]\d{0,2} (?: \.\d{3} ){2,}  # 1.000.000
    )
    (?: \.0* )?
    """,
    re.VERBOSE,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_FRACTION = re.compile(r"[\d,.' ]*[.,]\d*[1-9]\d*|(\d+ )?\d+ ?/ ?\d+|\d* ?[¼½¾]")


def plain_character(character: str) -> str:
    """A typed character in lower case, with any digit or sign as ASCII. Empty if invisible."""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":
        return ""
    lower = character.lower()[0]
    return _LOOKALIKES.get(lower, lower)


def plain_text(typed: str) -> str:
    """Text made of plain characters, with its spaces tidied."""
    return " ".join("".join(map(plain_character, typed)).split())


def quoted(text: str) -> str:
    """Text in quotation marks for a message, or "that" if it is too long to quote whole."""
    return f"“{text}”" if len(text) <= _MAX_QUOTED else "that"


def is_blank(typed: str) -> bool:
    """Whether no number has been typed yet: there is nothing, or only a sign."""
    return plain_text(typed) in ("", "+", "-")


def parse_number(typed: str) -> int:
    """Read a whole number such as `-5` or `1,000`, or a sum such as `10+5`.

    The message of a refusal is worded to follow a field's name and a colon.
    """
    if is_blank(typed):
        raise Refused("type a number.")
    text, shown = plain_text(typed), quoted(" ".join(typed.split()))
    if len(text) > _MAX_LENGTH:
        raise Refused("that is too long for a number.")
    if not text.startswith(("+", "-")):
        text = f"+{text}"
    total = 0
    for sign, term in re.findall(r"([-+])([^-+]*)", text):
        number = _unsigned(term.strip(), shown)
        total += number if sign == "+" else -number
    return total


def _unsigned(term: str, shown: str) -> int:
    """One term of a sum. `shown` is the whole sum, as a refusal quotes it."""
    if not term:
        raise Refused("a number is missing after a + or −.")
    if _THOUSANDS_OR_DECIMALS.fullmatch(term):
        raise Refused(f"the point in {shown} could mark thousands or decimals. Type only digits.")
    if whole := _WHOLE.fullmatch(term):
        return int(re.sub(r"\D", "", whole["digits"]))
    if _FRACTION.fullmatch(term):
        raise Refused(f"{shown} is not a whole number.")
    raise Refused(f"{shown} cannot be read as a number.")
