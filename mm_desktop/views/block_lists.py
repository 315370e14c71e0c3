"""Blocks that many of a phone's pages make alike: menus, and lists that may be long."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from mm_desktop.views.actions import Action
from mm_desktop.views.blocks import Block, Buttons, Offers, Row, Text
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import S, T
from mm_desktop.views.forms import Button

PAGE = 25
"""The most lines that a dialog lists."""
MOST_TITLE, MOST_DETAIL = 80, 140
Item = TypeVar("Item")


def menu_name(action: Action[S, T]) -> str:
    """An action's label, with what a menu would show by a tick or an arrow."""
    if action.checked is not None:
        return f"{action.label}: {'yes' if action.checked else 'no'}"
    return f"{action.label}…" if action.within else action.label


def menu_buttons(key: str, actions: Iterable[Action[S, T]], offers: Offers[S, T]) -> list[Button]:
    return [offers.action(f"{key}: {each.label}", each, menu_name(each)) for each in actions]


def menu_row(key: str, action: Action[S, T], offers: Offers[S, T]) -> Row:
    """An action as a line of a list."""
    [button] = menu_buttons(key, [action], offers)
    return Row(button.name, button.help, opens=button, key=f"{key}: {action.label}")


def menu(key: str, actions: Iterable[Action[S, T]], offers: Offers[S, T]) -> Buttons:
    """Actions one under another."""
    return Buttons(menu_buttons(key, actions, offers), "stack", key=key)


def button_row(key: str, actions: Iterable[Action[S, T]], offers: Offers[S, T]) -> Buttons:
    """Actions side by side."""
    return Buttons(menu_buttons(key, actions, offers), key=key)


def line(key: str, title: str, detail: str = "", value: str = "") -> Row:
    """A row whose words, which may be a player's own, are cut to a few lines of a phone."""
    return Row(one_line(title, MOST_TITLE), one_line(detail, MOST_DETAIL), value, key=key)


@dataclass(frozen=True)
class LongList(Generic[S, Item]):
    """A list that shows its first lines. The rest are a tap away, a dialog's worth at a time."""

    key: str
    title: str
    items: Callable[[S], Sequence[Item]]
    row: Callable[[S, Item], Block]
    empty: str = "None yet"
    name: Callable[[Item], str] | None = None
    """What names a stretch of the list, by its first and last items."""

    def blocks(self, subject: S, offers: Offers[S, T], first: int = PAGE) -> list[Block]:
        items = self.items(subject)
        if not items:
            return [Text(self.empty, style="muted", key=f"{self.key}: none")]
        if len(items) <= first + 1:  # A button for one more would take as much room as that one.
            return [self.row(subject, item) for item in items]
        key, name = f"{self.key}: more", f"{numeral(len(items) - first)} more…"
        rest = partial(self._stretch, first, None, offers)
        more = Buttons([offers.dialog(key, name, self.title, rest)], key=key)
        return [*(self.row(subject, item) for item in items[:first]), more]

    def _stretch(
        self, start: int, stop: int | None, offers: Offers[S, T], subject: S
    ) -> list[Block]:
        """These items, or if there are too many, a line for each shorter stretch of them."""
        items = self.items(subject)
        places = range(len(items))[start:stop]
        if len(places) <= PAGE:
            return [self.row(subject, items[at]) for at in places]
        length = PAGE
        while length * PAGE < len(places):
            length *= PAGE
        rows: list[Block] = []
        for at in places[::length]:
            end = min(at + length, places.stop)
            title, detail = f"{numeral(at + 1)} to {numeral(end)}", ""
            if self.name:
                detail = " to ".join(one_line(self.name(items[i]), 40) for i in (at, end - 1))
            key, within = f"{self.key}: {title}", partial(self._stretch, at, end, offers)
            opens = offers.dialog(key, title, f"{self.title}, {title}", within)
            rows.append(Row(title, detail, opens=opens, key=key))
        return rows
