"""The Gear page: money, weight, and what is carried."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mm_desktop.engine.gear import total_weight
from mm_desktop.engine.values import with_id
from mm_desktop.views.actions import Action
from mm_desktop.views.block_lists import PAGE, LongList, button_row, line, menu, menu_buttons
from mm_desktop.views.blocks import Block, Buttons, Panel, Text
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.gear import (
    NO_GEAR,
    GearRow,
    Order,
    arranged,
    count_line,
    facts,
    gear_title,
    on_its_way_line,
    weight_by_place,
)
from mm_desktop.views.marks import Tone
from mm_desktop.views.weights import weight_text
from mm_desktop.web.sheet.source import Sheet


def gear_page(sheet: Sheet) -> list[Block]:
    rows = sheet.opened.presenter.gear().rows(sheet.opened.character)
    return [_totals(sheet, rows), _carried(sheet, rows)]


def _totals(sheet: Sheet, rows: list[GearRow]) -> Block:
    presenter, post = sheet.opened.presenter.gear(), sheet.opened.post
    money = numeral(presenter.money(sheet.opened.character))
    actions = [presenter.money_action()]
    if post.companions:
        actions.append(presenter.give_action(post.companions))
    blocks: list[Block] = [
        line("money", "Money", value=money),
        line("weight", "Weight", weight_by_place(rows), weight_text(total_weight(rows))),
    ]
    if post.on_its_way:
        blocks.append(Text(on_its_way_line(post.on_its_way), style="muted", key="on its way"))
    return Panel([*blocks, button_row("money actions", actions, sheet.offers)], key="totals")


def _carried(sheet: Sheet, rows: list[GearRow]) -> Block:
    presenter, offers = sheet.opened.presenter.gear(), sheet.offers
    tools = [offers.action("add gear", presenter.add_action())]
    if presenter.full_form or presenter.pack_action:
        tools = [offers.dialog("add gear", "Add or buy…", "Add gear", partial(_adding, sheet))]
    if len(rows) > PAGE:
        hint, found = "A name, a place, or a word about it", partial(_found, sheet)
        tools.append(sheet.search_button("Search the gear", "Search…", hint, found))
    carried = LongList(
        "gear",
        "Gear",
        lambda character: arranged(presenter.rows(character), "", Order.EQUIPPED),
        partial(_gear_row, sheet),
        NO_GEAR,
        lambda row: row.name,
    )
    blocks = [
        Buttons(tools, key="tools"),
        *carried.blocks(sheet.opened.character, offers),
    ]
    if rows:
        blocks.append(Text(count_line(rows, rows), style="muted", key="count"))
    return Panel(blocks, "Gear", key="gear")


def _found(sheet: Sheet, query: str) -> list[Callable[[], Block]]:
    rows = sheet.opened.presenter.gear().rows(sheet.opened.character)
    return [partial(_gear_row, sheet, None, row) for row in arranged(rows, query, Order.NAME)]


def _adding(sheet: Sheet, _: object) -> list[Block]:
    presenter = sheet.opened.presenter.gear()
    ways = [presenter.add_action().but(label="Plain gear…"), presenter.full_form]
    if presenter.pack_action:
        ways.append(presenter.pack_action(sheet.pack_entries()))
    return [menu("add gear", filter(None, ways), sheet.offers)]


def _about(row: GearRow) -> list[str]:
    ammunition = row.ammunition.text if row.ammunition else ""
    return list(filter(None, (ammunition, row.detail, facts(row))))


def _gear_row(sheet: Sheet, _: object, row: GearRow) -> Block:
    key, name = f"gear {row.id}", one_line(row.name, 80)
    opens = sheet.offers.dialog(key, name, name, partial(_about_gear, sheet, row.id))
    about = row.ammunition.text if row.ammunition else row.detail
    detail = " · ".join(filter(None, ("Equipped" if row.equipped else "", row.carried, about)))
    presenter = sheet.opened.presenter.gear()
    use = presenter.own_actions(with_id(presenter.gear(sheet.opened.character), row.id)).use
    return line(key, gear_title(row), detail).but(
        tone=Tone.PLAIN if row.quantity else Tone.QUIET,
        opens=opens,
        button=sheet.offers.action(f"{key}: {use.label}", use.but(help=name)) if use else None,
    )


def _about_gear(sheet: Sheet, gear_id: str, character: Any) -> list[Block]:
    actions = _actions(sheet, gear_id)
    row = with_id(sheet.opened.presenter.gear().rows(character), gear_id)
    key = f"gear {gear_id}"
    return [
        Text("Number", numeral(row.quantity), "strong", key="number"),
        *(Text(text, key=f"about {at}") for at, text in enumerate(_about(row))),
        *(
            Buttons(menu_buttons(key, actions[at : at + 2], sheet.offers), key=f"actions {at}")
            for at in range(0, len(actions), 2)
        ),
    ]


def _actions(sheet: Sheet, gear_id: str) -> list[Action[Any, Any]]:
    """All that may be done with some gear. Each label says what a tap will do."""
    presenter = sheet.opened.presenter.gear()
    gear = with_id(presenter.gear(sheet.opened.character), gear_id)
    offered = presenter.actions(gear)
    on_its_row = filter(None, (offered.fewer, offered.more, offered.own.equip))
    actions = [each.but(label=each.help or each.label, help="") for each in on_its_row]
    actions += offered.menu()
    if companions := sheet.opened.post.companions:
        actions.insert(-1, presenter.give_action(companions, gear))
    return actions
