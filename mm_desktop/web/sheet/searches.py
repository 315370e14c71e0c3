"""The forms that find an action, or some gear, by a few letters."""

from functools import partial
from typing import Any

from mm_desktop.views.actions import Action, leaves, row_action
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.finder import find, words_of_row
from mm_desktop.views.form_builder import FormBuilder
from mm_desktop.views.gear import Order, arranged, gear_title
from mm_desktop.web.sheet.source import Sheet

_MOST_FOUND = 8


def find_action_form(sheet: Sheet, form: FormBuilder[Any, Any], character: object) -> None:
    form.describe("Do anything", "Any action, trained or not, or anything in the Character menu.")
    query = form.text("Find", placeholder="A few letters: “first aid”, “sneak”, “rest”")
    if not query:
        return
    offered = [
        (f"action {row.key}", row_action(row).but(help=row.detail), words_of_row(row))
        for row in sheet.check_form.rows()
    ]
    offered += [
        (f"menu {action.label}", action, (action.label, ""))
        for action in leaves(sheet.opened.presenter.actions(character))
    ]
    found = find(query, offered, lambda each: each[2])
    _list_found(form, {key: action for key, action, _ in found})


def find_gear_form(sheet: Sheet, form: FormBuilder[Any, Any], character: object) -> None:
    form.describe("Search the gear")
    query = form.text("Find", placeholder="A name, a place, or a word about it")
    if not query:
        return
    found = arranged(sheet.opened.presenter.gear().rows(character), query, Order.NAME)
    _list_found(
        form,
        {row.id: Action(gear_title(row), form=partial(_gear_form, sheet, row.id)) for row in found},
    )


def _gear_form(sheet: Sheet, gear_id: str, form: FormBuilder[Any, Any], character: object) -> None:
    gear, actions = sheet.gear_actions(gear_id)
    form.describe(one_line(gear_title(gear), 80))
    buttons = form.tiles(2)
    for action in actions:
        buttons.offer(action.button(), action)


def _list_found(form: FormBuilder[Any, Any], found: dict[str, Action[Any, Any]]) -> None:
    buttons = form.group("stack", key="found")
    for key, action in list(found.items())[:_MOST_FOUND]:
        buttons.offer(action.button().but(key=key, name=one_line(action.label, 80)), action)
    if not found:
        buttons.note("Nothing matches", "muted")
    elif len(found) > _MOST_FOUND:
        buttons.note(f"And {numeral(len(found) - _MOST_FOUND)} more. Go on typing.", "muted")
