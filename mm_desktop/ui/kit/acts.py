"""What a menu or a banner offers, and the menus made from it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QAction,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from mm_desktop.presentation.words import one_line
from mm_desktop.ui.kit.text import Action, attempt


def literal(text: str, limit: int = 60) -> str:
    """For a button or a menu, where an ampersand would become a shortcut."""
    return one_line(text, limit).replace("&", "&&")


class Act(NamedTuple):
    """A menu item or a button. With no `run`, it is shown but cannot be chosen."""

    label: str
    run: Action | None
    keys: "str | QKeySequence.StandardKey" = ""
    checked: bool | None = None
    within: "Sequence[Act]" = ()
    """Makes it a submenu."""


def add_acts(menu: QMenu, acts: Iterable[Act | None]) -> list[QAction]:
    """`None` is a separator."""
    actions = []
    for act in acts:
        if act and act.within:
            inner = QMenu(literal(act.label), menu)
            menu.addMenu(inner)
            actions += add_acts(inner, act.within)
            continue
        # Made here, since PySide never frees its wrapper of an action that Qt has made.
        action = QAction(literal(act.label) if act else "", menu)
        menu.addAction(action)
        if act is None:
            action.setSeparator(True)
            continue
        action.setEnabled(act.run is not None)
        if isinstance(act.keys, str):
            action.setShortcuts([QKeySequence(keys) for keys in act.keys.split()])
        else:
            action.setShortcuts(act.keys)
        if act.checked is not None:
            action.setCheckable(True)
            action.setChecked(act.checked)
        action.triggered.connect(lambda _=False, run=act.run: attempt(menu.parentWidget(), run))
        actions.append(action)
    return actions


def pop_up(parent: QWidget, at: QPoint, acts: Iterable[Act | None]) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    add_acts(menu, acts)
    menu.popup(at)
    return menu
