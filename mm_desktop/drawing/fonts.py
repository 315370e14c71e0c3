"""The fonts that are bundled with the app."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from mm_desktop.storage.folders import RESOURCES

BODY_FAMILY = "Atkinson Hyperlegible Next"
"""Our copy has a zero with no slash: see tools/plain_zero.py."""
# Greek and Cyrillic, then emoji. Any other script comes from the system.
FALLBACKS = ("Noto Sans", "Noto Emoji")


@cache
def load() -> None:
    """Register the bundled fonts. With no fonts at all, Qt would silently draw black boxes."""
    for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(size: int, bold: bool = False, family: str = BODY_FAMILY, printed: bool = False) -> QFont:
    """A font of this pixel size. A `printed` one is for paper, and has no hinting or ligatures."""
    made = QFont([family, *FALLBACKS])
    made.setPixelSize(size)
    made.setBold(bold)
    if printed:
        made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Any spacing stops ligatures, which would break searching and copying in a PDF.
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.02)
    return made
