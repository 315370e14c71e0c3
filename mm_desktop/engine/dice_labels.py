"""Telling a roll's label from dice notation that we do not have.

Taking `2d6 x2` for 2d6 with the label "x2" would give a wrong total, so words that may be meant to
change the roll are never a label. After a #, anything is.
"""

import re
import unicodedata

_OPENING_MARKS = "([\"'“‘"
_OPERATOR = re.compile(
    r"""
    # Other rollers' abbreviations: x2, ro<3, kh, cs 15.
      ^ [a-z]{1,3} [<>=!]* \d
    | ^ (?: [defkrstx] | [dk][hl] | r[aor] | c[fs] | s[ad] | df | ie ) \b (?! ['-]?\ ?[^\W\d] )
    # Arithmetic, in signs or in words.
    | (?: [+*/×÷^<>=] | (?<! [^\W\d] ) - ) \ ? \(? \d
    | \+ \ ? \w
    | \b (?: plus | minus | times | x | min | max | and | less | divided\ by ) \ ? \d
    | ^ (?: plus | minus | times | half | double ) (?: $ | \  )
    | \b (?: halved | doubled | twice | re-?roll\w* | explod(?:e|es|ing) ) \b
    # Choosing among dice.
    | \b (?: keep | drop ) \ (?: the\ )? (?: \d | (?: high | low | best | worst | top | one ) )
    | ^ (?: highest | lowest | adv | dis | disadv ) \b
    | \b (?: dis )? advantage \b
    """,
    re.VERBOSE,
)


def starts_label(text: str) -> bool:
    """Whether text begins as a label does: with a letter or an emoji, perhaps in brackets."""
    first = text.lstrip(_OPENING_MARKS)[:1]
    return bool(first) and (first.isalpha() or unicodedata.category(first) == "So")


def operator_in(text: str) -> range | None:
    """Where some lower-case words seem to ask for a change to the roll, if they do."""
    words = text.lstrip(_OPENING_MARKS)
    if found := _OPERATOR.search(words):
        skipped = len(text) - len(words)
        return range(skipped + found.start(), skipped + found.end())
    return None
