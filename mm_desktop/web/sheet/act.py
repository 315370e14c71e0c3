"""The Act page: what a player rolls and uses, and the effects that they are under."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mm_desktop.engine.values import Refused
from mm_desktop.views.action_rows import ALL_HIDDEN, NOT_NOW, ActionRow, Arrangement
from mm_desktop.views.actions import Action, Chip, leaves, row_action
from mm_desktop.views.block_lists import LongList, button_row, line, menu, menu_row
from mm_desktop.views.blocks import Block, Buttons, Panel, Text, Tiles
from mm_desktop.views.english import one_line
from mm_desktop.views.finder import find, words_of_row
from mm_desktop.views.forms import FormInput
from mm_desktop.views.marks import Tone
from mm_desktop.web.sheet.check_options import options_in_force
from mm_desktop.web.sheet.damage import epitaph_blocks
from mm_desktop.web.sheet.source import Sheet

_FIRST_ROWS, _MOST_CHIPS = 16, 8


def act_page(sheet: Sheet) -> list[Block]:
    character, offers, parts = sheet.opened.character, sheet.offers, sheet.parts
    set_up: Action[Any, Any] = Action("Set up a check…", check=FormInput({}))
    return [
        *epitaph_blocks(sheet),
        Tiles(parts.tiles(character, offers), key="abilities"),
        button_row("checks", [set_up, parts.next_turn], offers),
        *options_in_force(sheet),
        _effects(sheet),
        _actions(sheet),
        *parts.under_actions(character, offers),
    ]


def _effects(sheet: Sheet) -> Block:
    offers, presenter = sheet.offers, sheet.opened.presenter
    chips = presenter.chips(sheet.opened.character)
    buttons = [
        offers.dialog(f"effect {chip.key}", chip.short, "Effect", partial(_effect, sheet, chip.key))
        for chip in chips[:_MOST_CHIPS]
    ]
    if len(chips) > _MOST_CHIPS:
        every = LongList("effects", "Effects", presenter.chips, partial(_effect_row, sheet))
        within = partial(every.blocks, offers=offers)
        buttons.append(offers.dialog("effects", f"All {len(chips)}…", "Effects", within))
    buttons.append(offers.action("add effect", presenter.add_effect))
    return Buttons(buttons, "chips", key="effects")


def _effect_row(sheet: Sheet, _: object, chip: Chip[Action[Any, Any]]) -> Block:
    key = f"effect {chip.key}"
    opens = sheet.offers.dialog(key, chip.short, "Effect", partial(_effect, sheet, chip.key))
    return line(key, chip.text).but(mark=chip.mark, opens=opens)


def _effect(sheet: Sheet, key: str, character: object) -> list[Block]:
    for chip in sheet.opened.presenter.chips(character):
        if chip.key == key:
            edit = sheet.offers.action(f"effect {key}: edit", chip.edit, "Edit…")
            end = sheet.offers.action(f"effect {key}: end", chip.end, "End it")
            about = Text(chip.help, tone=chip.tone, mark=chip.mark, key="about")
            return [about, Buttons([edit, end], key="actions")]
    raise Refused("That effect has ended.")


def _actions(sheet: Sheet) -> Block:
    offers, arrangement = sheet.offers, sheet.opened.presenter.action_rows.arrangement

    def shown(character: object) -> list[ActionRow[Any]]:
        return arrangement(character).shown(sheet.check_form.rows())

    def others(character: object) -> list[ActionRow[Any]]:
        hidden = arrangement(character).hidden
        return [row for row in sheet.check_form.rows() if row.key in hidden or not row.on_sheet]

    row, title = partial(_action_row, sheet), "Untrained and hidden"
    own = LongList("actions", "Actions", shown, row, ALL_HIDDEN, lambda each: each.name)
    rest = LongList("other actions", title, others, row, "None", lambda each: each.name)
    hint = "A few letters: “first aid”, “sneak”, “rest”"
    buttons = [sheet.search_button("Do anything", "Find…", hint, partial(_found, sheet))]
    if others(sheet.opened.character):
        blocks = partial(rest.blocks, offers=offers)
        buttons.append(offers.dialog("other actions", "Others…", title, blocks))
    rows = own.blocks(sheet.opened.character, offers, _FIRST_ROWS)
    return Panel([*rows, Buttons(buttons, key="find")], "Actions", key="actions")


def _action_row(sheet: Sheet, character: object, row: ActionRow[Any]) -> Block:
    key, name = f"action {row.key}", one_line(row.name, 80)
    about = partial(_about_action, sheet, row.key)
    shown = line(key, name, row.detail).but(
        opens=sheet.offers.dialog(f"about {key}", f"About {name}", name, about)
    )
    if row.command is None:
        return shown
    presenter, action = sheet.opened.presenter.action_rows, row_action(row).but(help=name)
    chance = sheet.offers.slow(("chance", row.command), partial(_chance, sheet, row.command))
    if chance == NOT_NOW:  # A tap on it says why.
        return shown.but(tone=Tone.QUIET, button=sheet.offers.action(key, action, NOT_NOW))
    target = presenter.target(character, row.command)
    return shown.but(value=chance, button=sheet.offers.action(key, action, target))


def _chance(sheet: Sheet, command: object) -> str:
    try:
        return sheet.opened.presenter.action_rows.chance(sheet.opened.character, command)
    except Refused:
        return NOT_NOW


def _found(sheet: Sheet, query: str) -> list[Callable[[], Block]]:
    """Any action, trained or not, and anything in the Character menu."""
    character = sheet.opened.character
    rows = sorted(sheet.check_form.rows(), key=lambda row: not row.on_sheet)
    lines: list[tuple[tuple[str, str], Callable[[], Block]]] = [
        (words_of_row(row), partial(_action_row, sheet, character, row)) for row in rows
    ]
    lines += [
        ((action.label, ""), partial(menu_row, "menu", action, sheet.offers))
        for action in leaves(sheet.opened.presenter.actions(character))
    ]
    return [make for _, make in find(query, lines, lambda each: each[0])]


def _about_action(sheet: Sheet, key: str, character: object) -> list[Block]:
    rows, presenter = sheet.check_form.rows(), sheet.opened.presenter.action_rows
    row = next((each for each in rows if each.key == key), None)
    if row is None:
        raise Refused("That is no longer offered.")
    texts = presenter.explanation(character, row)
    blocks: list[Block] = [Text(text, key=f"about {at}") for at, text in enumerate(texts)]
    if row.command is not None:
        run = sheet.offers.action(f"action {key}", row_action(row), style="primary")
        blocks.append(Buttons([run], key="run"))
    if row.on_sheet:
        arrangement = presenter.arrangement(character).including(rows)
        blocks.append(menu(f"arrange {key}", _arranging(sheet, key, arrangement), sheet.offers))
    return blocks


def _arranging(sheet: Sheet, key: str, arrangement: Arrangement) -> list[Action[Any, Any]]:
    command_for = sheet.opened.presenter.action_rows.command_for
    switch = command_for(arrangement.switched(key))
    if key in arrangement.hidden:
        return [Action("Show it among the actions", command=switch)]
    first = arrangement.order[0]
    to_the_top = command_for(arrangement.moved(key, first))
    return [
        Action("Move it to the top", enabled=key != first, command=to_the_top),
        Action("Hide it", command=switch),
    ]
