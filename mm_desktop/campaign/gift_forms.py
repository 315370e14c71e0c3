"""The GM's forms that give gear and money, override numbers, and set what the whole table uses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import msgspec

from mm_desktop.campaign import forms
from mm_desktop.campaign.commands import CampaignCommand, GiveOrders, SharePacks
from mm_desktop.campaign.presenter import GmAction, GmForm
from mm_desktop.campaign.state import NOBODY_YET, CampaignState
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.values import Refused, require_name
from mm_desktop.games.registry import game_named
from mm_desktop.storage.disk import new_id
from mm_desktop.views.actions import Action
from mm_desktop.views.english import counted, numeral, one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.gear import GearRow
from mm_desktop.views.gear_presenter import GearPresenter, new_gear_fields
from mm_desktop.views.paper_action import LABEL as PAPER_LABEL

T = TypeVar("T")
GIVE = "Give"
_MOST_PURSES = 8


def describe_gift(form: GmForm[C, K], state: CampaignState[C], title: str, intro: str = "") -> None:
    """Begin a form that only characters can be sent."""
    if not state.in_play:
        raise Refused(NOBODY_YET)
    form.describe(title, intro, size=(600, 0))


def submit_gift(form: GmForm[C, K], state: CampaignState[C], gift: Callable[[], K]) -> None:
    """End a form by asking who gets it. `gift` is called for each, so that ids can differ."""
    orders = {each: gift() for each in forms.target_fields(form, state)}
    form.submit(GIVE, GiveOrders("the gift", orders))


def even_shares(count: int, ids: Sequence[str]) -> dict[str, int]:
    """The first few get one more each, so that nothing is left over."""
    each, over = divmod(count, len(ids))
    return {key: each + 1 if at < over else each for at, key in enumerate(ids)}


def item_fields(form: GmForm[C, K], state: CampaignState[C]) -> GearRow:
    """Begin the form that gives plain gear."""
    describe_gift(form, state, "Give an item", "Each one who is ticked gets it, for free.")
    new = new_gear_fields(form)
    try:
        require_name(new.name)
    except Refused as refusal:
        form.refuse(str(refusal))
    if not new.quantity:
        form.refuse("Give at least one.")
    return new


def item_form(gear: GearPresenter[C, K, Any], form: GmForm[C, K], state: CampaignState[C]) -> None:
    new = item_fields(form, state)
    submit_gift(form, state, lambda: gear.acquire(new.but(id=new_id()), 0))


def _money_form(
    gear: GearPresenter[C, K, Any], form: GmForm[C, K], state: CampaignState[C]
) -> None:
    describe_gift(form, state, "Give or take money")
    row = form.row("Amount", shares=(1, 2))
    amount = row.number("Amount", 0, 0, MAX_MONEY)
    shared = row.choice("Each or in all", {False: "for each one", True: "in all, shared out"})
    reason = form.text("For", placeholder="if you like")
    members = forms.members_among(state, forms.target_fields(form, state))
    shares = dict.fromkeys((each.id for each in members), amount)
    if shared and members:
        shares = even_shares(amount, list(shares))
    purses = [
        f"{one_line(each.name, 30)} has {numeral(gear.money(each.character))}"
        + (f"; their share is {numeral(shares[each.id])}" if shared else "")
        for each in members[:_MOST_PURSES]
    ]
    form.group("stack", "Purses").note("\n".join(purses), "small")
    if not amount:
        form.refuse("Type an amount.")

    def orders(sign: int) -> dict[str, K]:
        return {key: gear.change_money(sign * each, reason) for key, each in shares.items() if each}

    form.submit(GIVE, GiveOrders("giving money", orders(1)))
    form.alternative("Take", GiveOrders("taking money", orders(-1)))


def money_action(gear: GearPresenter[C, K, Any]) -> GmAction[C, K]:
    return Action("Give or take money…", form=partial(_money_form, gear))


def _override_form(
    fields: Callable[[Section[CampaignState[C], CampaignCommand[K]], C], K],
    unchanged: K,
    size: tuple[int, int],
    form: GmForm[C, K],
    state: CampaignState[C],
) -> None:
    intro = "Only the numbers that you change are sent. The chronicle records each one."
    form.describe("Override", intro, size=size)
    names, selected = forms.member_names(form.original), form.original.selected
    row = form.row("Whose", shares=(1, 2))
    whose = row.choice("Whose", names, next(iter(selected), None))
    reason = row.text("Reason", placeholder="A reason, if you like")
    sheet = form.group("stack", key=whose, scope=forms.sheet_scope(names, whose))
    override = fields(sheet, form.original.member(whose).character)
    if override == unchanged:
        form.refuse("Change a number first.")
    targets = [whose]
    if len(names) > 1:
        ticks = form.tiles(3, "The same for", key="others")
        for key, name in names.items():
            if key != whose and ticks.checkbox(name, key in selected[1:], key=key):
                targets.append(key)
    form.submit("Override", GiveOrders("the override", dict.fromkeys(targets, override), reason))


def override_action(
    fields: Callable[[Section[CampaignState[C], CampaignCommand[K]], C], K],
    unchanged: K,
    size: tuple[int, int],
) -> GmAction[C, K]:
    """`fields` has a sheet's numbers, and returns the command that sets those that have changed."""
    return Action("Override…", form=partial(_override_form, fields, unchanged, size))


def paper_action(game: str) -> GmAction[Any, Any]:
    def define(form: GmForm[Any, Any], state: CampaignState[Any]) -> None:
        from mm_desktop.campaign.paper_forms import update_form

        update_form(game_named(game).paper_screen, form)

    return Action(PAPER_LABEL, form=define)


def house_command(state: CampaignState[C], kind: type[T]) -> T | None:
    """The command that sets the campaign's house rules, if the GM has chosen any."""
    house = state.campaign.house
    try:
        return msgspec.convert(house.command, kind) if house else None
    except msgspec.ValidationError:
        return None  # The file was edited by hand, and the form is the way to mend it.


def share_packs_form(form: GmForm[C, K], state: CampaignState[C]) -> None:
    packs = form.original.packs().own
    if not packs:
        raise Refused("You have no packs of your own. Make or add one under File › Content packs.")
    intro = (
        "Every player’s laptop gets those that you tick, and your later changes to them. Gear "
        "that takes Knowledge to identify stays with you, to give."
    )
    form.describe("Share packs with the table", intro, size=(560, 0))
    ticks, ids = form.group("stack"), []
    for pack in packs:
        name = f"{one_line(pack.name, 44)} ({counted(len(pack.entries), 'item')})"
        if ticks.checkbox(name, pack.id in form.original.campaign.packs, key=pack.id):
            ids.append(pack.id)
    form.submit("Share", SharePacks(tuple(ids)))
