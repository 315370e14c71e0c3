"""What a player may do with their gear and money."""

from functools import partial

from mm_desktop.engine.values import with_id
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Item
from mm_desktop.games.faunae.views.sheet_types import SheetForm
from mm_desktop.views.actions import Action
from mm_desktop.views.gear import GearRow, row_of
from mm_desktop.views.gear_presenter import GearPresenter, OwnActions, gear_fields


def as_item(row: GearRow) -> Item:
    return Item(row.id, row.name, row.quantity, row.detail, row.price, row.weight, row.carried)


def _edit_form(item_id: str, form: SheetForm, character: Character) -> None:
    was = with_id(form.original.gear, item_id)
    form.describe("Gear", size=(540, 0))
    form.submit("Save", commands.SaveItem(as_item(gear_fields(form, row_of(was, was.text)))))
    form.alternative("Drop", commands.RemoveItem(item_id), checked=False)


GEAR: GearPresenter[Character, commands.AnyCommand, Item] = GearPresenter(
    gear=lambda character: character.gear,
    money=lambda character: character.money,
    rows=lambda character: [row_of(item, item.text) for item in character.gear],
    own_actions=lambda item: OwnActions(Action("Edit…", form=partial(_edit_form, item.id))),
    acquire=lambda new, money: commands.BuyItem(as_item(new), money),
    trade=commands.Trade,
    give=commands.Give,
    carry=commands.Carry,
    change_quantity=commands.ChangeQuantity,
    change_money=commands.ChangeMoney,
    drop=commands.RemoveItem,
)
