"""Importing Qt without slowing every import that follows."""

import builtins


def load_qt() -> None:
    """Import Qt, or raise `ImportError`. Call it before any other module does.

    PySide puts in an `__import__` of its own, which reads the source of each module that is
    imported, for a feature that we do not use.
    """
    plain_import = builtins.__import__
    import PySide6.QtGui  # noqa: F401

    builtins.__import__ = plain_import
