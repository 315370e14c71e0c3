"""The keys that differ between systems. In a shortcut, Qt takes Ctrl to mean a Mac's Command."""

import sys


def control_key() -> str:
    """What the keyboard calls the key that most shortcuts begin with."""
    return "Cmd" if sys.platform == "darwin" else "Ctrl"


def tab_shortcut(number: int) -> str:
    """The shortcut of a sheet's tab, counted from 1."""
    # Option and a digit types a letter on a Mac. Elsewhere Ctrl+Alt does, since it is AltGr.
    return f"Ctrl+Alt+{number}" if sys.platform == "darwin" else f"Alt+{number}"


def full_screen_shortcut() -> str:
    # A Mac keeps F11 for showing the desktop. Meta is its Control key.
    return "Ctrl+Meta+F" if sys.platform == "darwin" else "F11"
