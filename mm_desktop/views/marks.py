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
    """The meaning of a text's colour. Each value is the name of a colour in the theme."""

    PLAIN = "text"
    QUIET = "muted"
    ACCENT = "accent"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"
    AFFLICTION = "affliction"
