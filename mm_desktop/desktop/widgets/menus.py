"""Menu items as values, and the Qt menus made from them."""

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

from mm_desktop.desktop.widgets.layout import parent_of
from mm_desktop.desktop.widgets.text import Callback, run_or_explain
from mm_desktop.views.actions import Action
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import S, T


def literal(text: str, limit: int = 60) -> str:
    """Text for a button or a menu: one short line, with no ampersand taken for a shortcut."""
    return one_line(text, limit).replace("&", "&&")


class MenuItem(NamedTuple):
    """A menu item or a button. With no `run`, it is shown but cannot be chosen."""

    label: str
    run: Callback | None
    keys: "str | QKeySequence.StandardKey" = ""
    checked: bool | None = None
    within: "Sequence[MenuItem | None]" = ()
    """The items of its submenu, if it is one."""


def item_for(action: Action[S, T], perform: Callable[[Action[S, T]], object]) -> MenuItem:
    """The menu item that passes an action to `perform`."""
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


def add_items(menu: QMenu, items: Iterable[MenuItem | None]) -> list[QAction]:
    """Add items to a menu, with `None` as a separator. Returns their Qt actions."""
    actions = []
    for item in items:
        if item and item.within:
            inner = QMenu(literal(item.label), menu)
            menu.addMenu(inner)
            actions += add_items(inner, item.within)
            continue
        # Made here, since PySide never frees its wrapper of an action that Qt has made.
        action = QAction(literal(item.label) if item else "", menu)
        menu.addAction(action)
        if item is None:
            action.setSeparator(True)
            continue
        action.setEnabled(item.run is not None)
        if isinstance(item.keys, str):
            action.setShortcuts([QKeySequence(keys) for keys in item.keys.split()])
        else:
            action.setShortcuts(item.keys)
        if item.checked is not None:
            action.setCheckable(True)
            action.setChecked(item.checked)
        action.triggered.connect(lambda _=False, run=item.run: run_or_explain(parent_of(menu), run))
        actions.append(action)
    return actions


def pop_up(parent: QWidget, at: QPoint, items: Iterable[MenuItem | None]) -> QMenu:
    """Open a context menu at a global position."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    add_items(menu, items)
    menu.popup(at)
    return menu
