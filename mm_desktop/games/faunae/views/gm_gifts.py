"""The GM's forms that give gear, heal and override."""

from functools import partial

from mm_desktop.campaign import forms, gift_forms
from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.campaign.presenter import GmAction, GmForm, LootPresenter
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Item
from mm_desktop.games.faunae.rules.commands import AnyCommand
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Counter
from mm_desktop.games.faunae.views import rows
from mm_desktop.games.faunae.views.gear_actions import GEAR
from mm_desktop.storage.handouts import LootGear
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import cause_with, refuse_other_kind, split_amount
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import S, Section, T

_MOST_LISTED = 8


def _heal_form(form: GmForm[Character, AnyCommand], state: CampaignState[Character]) -> None:
    gift_forms.describe_gift(form, state, "Heal", "Dice are rolled apart for each one.")
    amount, label = split_amount(form.text("Amount", placeholder="4 or 1d6"))
    counter = form.choice("Regains", rows.COUNTERS)
    refuse_other_kind(form, label, counter.upper(), map(str.upper, Counter))
    cause = cause_with(form.text("Cause", placeholder="if you like"), label)
    ids = forms.target_fields(form, state)
    left = [
        f"{one_line(each.name, 30)} {numeral(each.character.left(counter))} of "
        f"{each.character.maximum(counter)}"
        for each in forms.members_among(state, ids)[:_MOST_LISTED]
    ]
    form.group("stack", "They have").note(", ".join(left), "small")
    regain: AnyCommand = commands.Regain(counter, amount)
    form.submit("Heal", GiveOrders("the healing", dict.fromkeys(ids, regain), cause))


def _sheet_fields(section: Section[S, T], was: Character) -> AnyCommand:
    """A field for each number of a character. Returns only those that have been changed."""
    tiles, characteristics, left = section.tiles(2), {}, {}
    for each in CHARACTERISTICS:
        value = tiles.number(each.title(), was.characteristics[each], -99)
        if value != was.characteristics[each]:
            characteristics[each] = value
    money = tiles.number("Money", was.money, 0, MAX_MONEY)
    for counter, name in rows.COUNTERS.items():
        value = tiles.number(name, was.left(counter), -999 if counter is Counter.HP else 0, 999)
        if value != was.left(counter):
            left[counter] = value
    return commands.Override(characteristics, left, None if money == was.money else money)


GIFT_ACTIONS: list[GmAction[Character, AnyCommand]] = [
    Action("Give an item…", form=partial(gift_forms.item_form, GEAR)),
    gift_forms.money_action(GEAR),
    Action("Heal…", form=_heal_form, starts_group=True),
    gift_forms.override_action(_sheet_fields, commands.Override(), (640, 0)),
    gift_forms.paper_action("faunae"),
]


def _gain(gear: LootGear) -> commands.AnyCommand:
    item = Item(gear.id, gear.name, gear.quantity, gear.text, gear.price, gear.weight)
    return commands.BuyItem(item, 0)


LOOT = LootPresenter[commands.AnyCommand](gain=_gain, money=commands.ChangeMoney)
