"""Imports PySide without two of its tools for developers, which cost a sixth of a start."""

import builtins
import sys
from types import ModuleType

_STUB_WRITER = "shibokensupport.signature.lib.pyi_generator"


def import_quickly() -> None:
    # Every import loads the module that writes .pyi files. Only the version that is pinned
    # before Python 3.14 is known to do without it.
    if sys.version_info < (3, 14):
        sys.modules.setdefault(_STUB_WRITER, ModuleType(_STUB_WRITER))
    import PySide6.QtWidgets  # noqa: F401

    # It then reads the source of every later import, to look for `__feature__`. We have none.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
