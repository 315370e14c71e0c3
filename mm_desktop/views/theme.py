"""A game's look: one set of colour roles, filled in for each theme."""

from mm_desktop.engine.values import Value


class Colours(Value, frozen=True, kw_only=True):
    """A colour for each role in the interface, as `#rrggbb`."""

    # Surfaces, from the back to the front, and the well of a field.
    ground: str
    panel: str
    raised: str
    sunken: str
    border: str
    edge: str
    """The outline of something that can be filled in or typed in."""
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    warning: str
    bad: str
    affliction: str
    fill: str
    on_fill: str

    def __getitem__(self, role: str) -> str:
        colour: str = getattr(self, role)
        return colour


class GameTheme(Value, frozen=True):
    """A game's look: its colours in each theme, its heading font and its corner radius."""

    dark: Colours
    light: Colours
    contrast: Colours
    heading_font: str
    radius: int


HIGH_CONTRAST = Colours(
    ground="#000000",
    panel="#000000",
    raised="#1a1a1a",
    sunken="#000000",
    border="#8c8c8c",
    edge="#a6a6a6",
    text="#ffffff",
    muted="#e0e0e0",
    accent="#ffdd33",
    on_accent="#000000",
    good="#66ff99",
    warning="#ffb066",
    bad="#ff9994",
    affliction="#dcc4ff",
    fill="#ffffff",
    on_fill="#000000",
)

# Black and greys only, whatever the screen's theme.
PAPER = Colours(
    **dict.fromkeys(("ground", "panel", "sunken", "on_accent"), "#ffffff"),
    **dict.fromkeys(("text", "accent", "good", "warning", "bad", "affliction"), "#000000"),
    raised="#f0f0f0",
    border="#b4b4b4",
    edge="#555555",
    muted="#4a4a4a",
    fill="#c8c8c8",
    on_fill="#000000",
)
