"""The fonts that are bundled with the app, and which of them draws what.

Our copies have no ligatures or other swapped letters: see tools/plain_letters.py.
"""

import os
import sys
import unicodedata
from collections.abc import Iterable
from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics, QRawFont

from mm_desktop.storage.folders import RESOURCES

BODY_FAMILY = "Atkinson Hyperlegible Next"
"""Our copy has a zero with no slash: see tools/plain_zero.py."""
_WIDE_FAMILY = "Noto Sans"
# The rest of Latin, Greek and Cyrillic, then emoji. Any other script comes from the system.
FALLBACKS = (_WIDE_FAMILY, "Noto Emoji")


def engine_arguments() -> list[str]:
    """Arguments for starting Qt. Its default on Windows draws the text of a PDF as outlines."""
    if sys.platform == "win32" and not os.environ.get("QT_QPA_PLATFORM"):
        return ["-platform", "windows:fontengine=freetype"]
    return []


@cache
def load() -> None:
    """Register the bundled fonts. With no fonts at all, Qt would silently draw black boxes."""
    for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(size: int, bold: bool = False, family: str = BODY_FAMILY, printed: bool = False) -> QFont:
    """A font of this pixel size. A `printed` one is for paper, and has no hinting."""
    made = QFont([family, *FALLBACKS])
    made.setPixelSize(size)
    made.setBold(bold)
    if printed:
        made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def composed(text: str) -> str:
    """The text with each accent joined to its letter, which is how fonts hold them."""
    return unicodedata.normalize("NFC", text)


def family_for(text: str, wanted: str) -> str:
    """The family to set a text in: the wanted one, unless a word would then mix two fonts."""
    if text.isascii():
        return wanted
    for letter in set(text):
        in_word = unicodedata.category(letter)[0] in "LM"
        if in_word and not _has(wanted, letter) and _has(_WIDE_FAMILY, letter):
            return _WIDE_FAMILY
    return wanted


@cache
def _has(family: str, letter: str) -> bool:
    return _face(family).supportsCharacter(ord(letter))


@cache
def _face(family: str) -> QRawFont:
    return QRawFont.fromFont(font(12, family=family))


def undrawable(texts: Iterable[str]) -> list[str]:
    """The letters of these texts that no installed font has, each once, in their order."""
    metrics = QFontMetrics(font(12, printed=True))
    letters = dict.fromkeys("".join(text for text in texts if not text.isascii()))
    return [each for each in letters if _is_drawn(each) and not metrics.inFontUcs4(ord(each))]


def _is_drawn(letter: str) -> bool:
    # A variation selector only chooses the look of the letter before it, as in a red heart.
    return letter.isprintable() and "VARIATION SELECTOR" not in unicodedata.name(letter, "")
