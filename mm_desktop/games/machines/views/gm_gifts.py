"""The GM's forms that give gear, heal and override, and the secrets of the gear that is given."""

from collections.abc import Mapping

import msgspec

from mm_desktop.campaign import forms, gift_forms
from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.campaign.presenter import GmAction, GmForm, LootPresenter
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.values import first_id
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views import feature_forms, features, override_form, pack_picker
from mm_desktop.games.machines.views.gear_actions import GEAR, as_feature
from mm_desktop.games.machines.views.names import TRACK_NAMES
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.handouts import LootGear
from mm_desktop.storage.orders import as_data
from mm_desktop.storage.stored import parse
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import cause_with, refuse_other_kind, split_amount
from mm_desktop.views.english import one_line

Form = GmForm[Character, AnyCommand]
State = CampaignState[Character]
KNOWLEDGE = "Knowledge to identify"
_MOST_LISTED = 8


def _give(form: Form, state: State, *features: Feature) -> None:
    def gift() -> AnyCommand:
        return commands.AddFeatures(tuple(each.but(id=new_id()) for each in features))

    gift_forms.submit_gift(form, state, gift)


def _item_form(form: Form, state: State) -> None:
    new = as_feature(gift_forms.item_fields(form, state))
    row = form.row(KNOWLEDGE, shares=(0, 1))
    knowledge = row.number(KNOWLEDGE)
    row.note("Above 0, they cannot read About until they study it.", "muted")
    _give(form, state, new.but(knowledge_needed=knowledge))


def _full_form(form: Form, state: State) -> None:
    gift_forms.describe_gift(form, state, "Give")
    blank = feature_forms.blank(Kind.GEAR).but(equipped=False)
    feature = feature_forms.checked_feature_fields(form, blank)
    form.describe("Give a weapon, armour or power", size=(720, 580))
    _give(form, state, feature)


def _pack_form(form: Form, state: State) -> None:
    gift_forms.describe_gift(form, state, "Give")
    form.describe("Give from a pack", pack_picker.TICK_ADVICE, size=(820, 600))
    gear = pack_picker.of_kinds(form.original.packs().entries, {Kind.GEAR})
    chosen = list(pack_picker.picker_fields(form, gear, (), several=True, giving=True))
    ways = {"pack": "As the pack has it", "known": "Identified", "unknown": "Not identified"}
    row = form.row("It comes", shares=(1, 0, 0))
    way = row.choice("It comes", ways)
    row.note(KNOWLEDGE, "muted", wrap=False)
    knowledge = row.number(KNOWLEDGE, 1, 1, enabled=way == "unknown")
    if way != "pack":
        chosen = [each.but(knowledge_needed=0 if way == "known" else knowledge) for each in chosen]
    if not chosen:
        form.refuse("Choose at least one entry.")
    _give(form, state, *chosen)


def _heal_form(form: Form, state: State) -> None:
    intro = "It removes damage points. Dice are rolled apart for each one."
    gift_forms.describe_gift(form, state, "Heal", intro)
    amount, label = split_amount(form.text("Amount", placeholder="4 or 2d3"))
    track = form.choice("Track", TRACK_NAMES)
    refuse_other_kind(form, label, TRACK_NAMES[track], TRACK_NAMES.values())
    cause = cause_with(form.text("Cause", placeholder="if you like"), label)
    ids = forms.target_fields(form, state)
    points = [
        f"{one_line(each.name, 30)} {each.character.points[track]}"
        for each in forms.members_among(state, ids)[:_MOST_LISTED]
    ]
    form.group("stack", "Points now").note(", ".join(points), "small")
    heal: AnyCommand = commands.Heal(track, amount)
    form.submit("Heal", GiveOrders("the healing", dict.fromkeys(ids, heal), cause))


def withhold(command: AnyCommand) -> tuple[AnyCommand, dict[str, str]]:
    """A command without the descriptions of unidentified gear, and those by the gear's ids."""
    if isinstance(command, commands.Receive) and (gear := command.gear) and gear.knowledge_left:
        return command.but(gear=gear.but(text="")), {gear.id: gear.text} if gear.text else {}
    if not isinstance(command, commands.AddFeatures):
        return command, {}
    secrets = {each.id: each.text for each in command.features if each.text != each.known_text}
    known = tuple(each.but(text=each.known_text) for each in command.features)
    return command.but(features=known), secrets


def secrets_on(character: Character) -> dict[str, str]:
    return {each.id: each.text for each in character.features if each.text != each.known_text}


def reveal(character: Character, secrets: Mapping[str, str]) -> dict[str, AnyCommand | None]:
    return {
        each.id: None if each.knowledge_left else commands.DescribeGear(each.id, text)
        for each in character.features
        if (text := secrets.get(each.id) or secrets.get(first_id(each.id)))
    }


GIFT_ACTIONS: list[GmAction[Character, AnyCommand]] = [
    Action("Give an item…", form=_item_form),
    Action("Give from a pack…", form=_pack_form),
    Action("Give a weapon, armour or power…", form=_full_form),
    gift_forms.money_action(GEAR),
    Action("Heal…", form=_heal_form, starts_group=True),
    gift_forms.override_action(override_form.sheet_fields, commands.Override(), (800, 600)),
    gift_forms.paper_action("machines"),
]


def _as_loot(entry: Feature) -> LootGear:
    return LootGear(
        entry.id,
        entry.name,
        entry.quantity or 1,
        entry.text,
        entry.price,
        entry.weight,
        entry.knowledge_needed,
        as_data(entry.unused().but(text="")),
    )


def _as_feature(gear: LootGear) -> Feature:
    plain = Feature(gear.id, Kind.GEAR, gear.name)
    entry = parse(msgspec.json.encode(gear.entry), Feature) if gear.entry else plain
    return entry.but(
        id=gear.id,
        name=gear.name,
        quantity=gear.quantity,
        text=gear.text,
        price=gear.price,
        weight=gear.weight,
        knowledge_needed=gear.knowledge_needed,
        equipped=False,
    )


LOOT = LootPresenter[AnyCommand](
    gain=lambda gear: commands.AddFeatures((_as_feature(gear),)),
    does=lambda gear: features.effects(_as_feature(gear).but(knowledge_needed=0)),
    money=commands.ChangeMoney,
    identifies=True,
    is_gear=lambda entry: entry.kind is Kind.GEAR,
    from_entry=_as_loot,
)
