"""The bundled fonts. With no fonts at all, Qt draws black boxes and says nothing."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from mm_desktop.storage.folders import RESOURCES

BODY = "Atkinson Hyperlegible Next"
# Greek and Cyrillic, then emoji. Any other script comes from the system.
FALLBACKS = ("Noto Sans", "Noto Emoji")


@cache
def load() -> None:
    for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(size: int, bold: bool = False, family: str = BODY, printed: bool = False) -> QFont:
    made = QFont([family, *FALLBACKS])
    made.setPixelSize(size)
    made.setBold(bold)
    if printed:
        made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Any spacing stops ligatures, which would break searching and copying in a PDF.
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.02)
    return made
