"""The shapes and colours that give a line of text its meaning."""

from enum import StrEnum, auto


class Mark(StrEnum):
    """A shape with a meaning, so that colour is never the only signal."""

    NONE = auto()
    FALL = auto()
    SECONDARY = auto()
    AFFLICTION = auto()
    SPILL = auto()
    OUT = auto()
    HIT = auto()
    GOOD = auto()
    DIE = auto()


class Tone(StrEnum):
    """Each is the name of a theme colour."""

    PLAIN = "text"
    QUIET = "muted"
    ACCENT = "accent"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"
    AFFLICTION = "affliction"
