"""Numbers, as people type and paste them."""

import re
import unicodedata
from fractions import Fraction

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
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_MIXED = re.compile(r"(?:(?P<whole>\d+) )?(?P<above>\d+) ?/ ?(?P<below>\d+)")
_THOUSANDS_OR_DECIMAL_COMMA = re.compile(r"[1-9]\d{0,2},\d{3}")
_DECIMAL = re.compile(
    r"""
    (?= .*\d )
    (?P<whole> \d* | [1-9]\d{0,2} (?P<separator>[,.'\ ]) \d{3} (?: (?P=separator) \d{3} )* )
    (?: (?!(?P=separator)) [.,] (?P<part>\d*) )?
    """,
    re.VERBOSE,
)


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


def parse_decimal(typed: str) -> Fraction:
    """Read an amount of 0 or more that need not be whole: `2.5`, `2,5`, `1/2` or `1½`.

    The message of a refusal is worded to follow a field's name and a colon.
    """
    text, shown = plain_text(typed), quoted(" ".join(typed.split()))
    if len(text) > _MAX_LENGTH:
        raise Refused("that is too long for a number.")
    if text.startswith("-"):
        raise Refused("the least is 0.")
    text = _VULGAR.sub(lambda found: f" {unicodedata.normalize('NFKC', found[0])}", text)
    text = " ".join(text.replace("⁄", "/").split())
    if mixed := _MIXED.fullmatch(text):
        if not int(mixed["below"]):
            raise Refused(f"{shown} divides by 0.")
        return int(mixed["whole"] or 0) + Fraction(int(mixed["above"]), int(mixed["below"]))
    if _THOUSANDS_OR_DECIMAL_COMMA.fullmatch(text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise Refused(f"the comma in {shown} could mark thousands or decimals. Type {either}.")
    if decimal := _DECIMAL.fullmatch(text):
        whole = re.sub(r"\D", "", decimal["whole"]) or "0"
        return Fraction(f"{whole}.{decimal['part'] or 0}")
    raise Refused(f"{shown} cannot be read as a number.")
