"""The theme of Machines and Magic: soot, brass and red, with headings in capitals.

On paper-white, brass dark enough to read is the same brown as a warning, so the light theme's
accent is blued steel.
"""

from mm_desktop.views.theme import HIGH_CONTRAST, Colours, GameTheme

THEME: GameTheme = GameTheme(
    dark=Colours(
        ground="#151418",
        panel="#1e1d23",
        raised="#2a2831",
        sunken="#121115",
        border="#383542",
        edge="#75718a",
        text="#eee8db",
        muted="#a8a4b3",
        accent="#d9ab55",
        on_accent="#1a1405",
        good="#74bb8c",
        warning="#f08d4d",
        bad="#f27b73",
        affliction="#b79ef4",
        fill="#c2403b",
        on_fill="#ffffff",
    ),
    light=Colours(
        ground="#e9e5dc",
        panel="#fcfaf6",
        raised="#efece5",
        sunken="#ffffff",
        border="#ccc7bd",
        edge="#7b7987",
        text="#221f28",
        muted="#5b5666",
        accent="#1c5590",
        on_accent="#ffffff",
        good="#1f6b3d",
        warning="#a64a00",
        bad="#b0153c",
        affliction="#7238b5",
        fill="#a51f35",
        on_fill="#ffffff",
    ),
    contrast=HIGH_CONTRAST,
    heading_font="Cinzel",
    radius=6,
)
