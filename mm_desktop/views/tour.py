"""The steps of the short tour of a sheet."""

from typing import NamedTuple

from mm_desktop.views.keys import control_key


class TourStep(NamedTuple):
    """A few words about one part of the sheet, which is found by its accessible name."""

    part: str
    title: str
    text: str
    columns: range | None = None
    """If the part is a table, the columns to point at."""


SHARED_STEPS = (
    TourStep(
        "Actions",
        "What you can do",
        "One click rolls an action, and its button shows your chance. For anything that is not "
        f"listed, press {control_key()}+K and type a few letters.",
    ),
    TourStep(
        "Dice panel",
        "Checks and results",
        "Set the difficulty here, and see your chance before you roll. The result appears below, "
        "with anything that you can still do about it.",
    ),
    TourStep(
        "Undo",
        "Mistakes are cheap",
        "Everything is saved as you go, and Undo takes any of it back. Point at a number to see "
        "where it comes from, or press F1 for its rule. Help has this tour again.",
    ),
)
"""They follow each game's own steps."""
