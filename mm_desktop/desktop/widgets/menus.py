"""What a menu or a banner offers, and the menus made from it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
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

from mm_desktop.desktop.widgets.text import Callback, run_or_explain
from mm_desktop.views.actions import Action
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import S, T


def literal(text: str, limit: int = 60) -> str:
    """For a button or a menu, where an ampersand would become a shortcut."""
    return one_line(text, limit).replace("&", "&&")


class MenuItem(NamedTuple):
    """A menu item or a button. With no `run`, it is shown but cannot be chosen."""

    label: str
    run: Callback | None
    keys: "str | QKeySequence.StandardKey" = ""
    checked: bool | None = None
    within: "Sequence[MenuItem | None]" = ()
    """Makes it a submenu."""


def item_for(action: Action[S, T], perform: Callable[[Action[S, T]], object]) -> MenuItem:
    run = partial(perform, action) if action.enabled else None
    inner = items_for(action.within, perform)
    return MenuItem(action.label, run, action.shortcut, action.checked, inner)


def items_for(
    actions: Iterable[Action[S, T]], perform: Callable[[Action[S, T]], object]
) -> list[MenuItem | None]:
    """A menu of actions, with its separators."""
    items: list[MenuItem | None] = []
    for action in actions:
        if action.starts_group:
            items.append(None)
        items.append(item_for(action, perform))
    return items


def add_items(menu: QMenu, acts: Iterable[MenuItem | None]) -> list[QAction]:
    """`None` is a separator."""
    actions = []
    for act in acts:
        if act and act.within:
            inner = QMenu(literal(act.label), menu)
            menu.addMenu(inner)
            actions += add_items(inner, act.within)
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
        action.triggered.connect(
            lambda _=False, run=act.run: run_or_explain(menu.parentWidget(), run)
        )
        actions.append(action)
    return actions


def pop_up(parent: QWidget, at: QPoint, acts: Iterable[MenuItem | None]) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    add_items(menu, acts)
    menu.popup(at)
    return menu
