"""What a player may do with their training and their belongings."""

from functools import partial

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Proficiency
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views import feature_forms, features, growth_forms, pack_picker
from mm_desktop.games.machines.views.action_rows import shortcut_key
from mm_desktop.games.machines.views.ledger_form import line_form
from mm_desktop.games.machines.views.sheet_types import SheetAction
from mm_desktop.views.actions import Action
from mm_desktop.views.forms import FormInput
from mm_desktop.views.gear import GearRow, row_of
from mm_desktop.views.gear_presenter import GearPresenter, OwnActions


def feature_actions(feature: Feature) -> OwnActions[Character, commands.AnyCommand]:
    """The actions on one feature's row. Those that do not apply to it are None."""
    edit: SheetAction = Action("Edit…", form=partial(feature_forms.edit_form, feature.id))
    use: SheetAction | None = None
    if feature.weapon and feature.at_hand:
        verb = "Attack" if feature.weapon.damage else "Use"
        use = Action(verb, check=FormInput({}, shortcut_key(feature.id)))
    elif feature.usable and feature.at_hand:
        use = Action("Use", command=commands.UsePower(feature.id))
    if feature.kind is not Kind.GEAR:
        return OwnActions(edit, use=use)
    equip: SheetAction = Action(
        "Equipped" if feature.active else "Equip",
        help="Put away" if feature.active else "",
        enabled=feature.quantity > 0,
        command=commands.Equip(feature.id, not feature.active),
    )
    return OwnActions(edit, equip, use)


def add_actions(offered: feature_forms.PackedFeatures) -> list[SheetAction]:
    """The menu that adds an origin, a trait or a power: from a pack, or a new one of each kind."""
    found: list[SheetAction] = [
        Action("From a pack…", form=partial(pack_picker.training_form, offered))
    ]
    for kind in Kind:
        if kind is not Kind.GEAR:
            form = partial(feature_forms.add_form, kind)
            found.append(Action(f"{kind.title()}…", starts_group=kind is Kind.RACE, form=form))
    return found


def ledger_action(character: Character, at: int) -> SheetAction:
    return Action("Correct or refund…", form=partial(line_form, at, character.ledger[at]))


def affinities_action() -> SheetAction:
    return Action("Change…", form=growth_forms.affinities_form)


def proficiency_action(held: Proficiency | None = None) -> SheetAction:
    form = partial(growth_forms.proficiency_form, held.id if held else None)
    return Action("Edit…" if held else "Add…", form=form)


def as_feature(new: GearRow) -> Feature:
    """Plain gear, from the fields that every game's gear has."""
    return Feature(
        new.id,
        Kind.GEAR,
        new.name,
        new.detail,
        quantity=new.quantity,
        price=new.price,
        weight=new.weight,
        carried=new.carried,
    )


def _rows(character: Character) -> list[GearRow]:
    rows, left = [], features.ammunition_left(character)
    for gear in character.gear:
        detail = " · ".join(filter(None, (features.effects(gear), gear.known_text)))
        rows.append(row_of(gear, detail).but(equipped=gear.active, ammunition=left.get(gear.id)))
    return rows


GEAR: GearPresenter[Character, commands.AnyCommand, Feature] = GearPresenter(
    gear=lambda character: character.gear,
    money=lambda character: character.money,
    rows=_rows,
    own_actions=feature_actions,
    equips=True,
    pack_action=lambda offered: Action(
        "From a pack…", form=partial(pack_picker.gear_form, offered)
    ),
    full_form=Action("Weapon or armour…", form=partial(feature_forms.add_form, Kind.GEAR)),
    acquire=lambda new, money: commands.AddFeatures((as_feature(new),), money=money),
    trade=commands.Trade,
    give=commands.Give,
    carry=commands.Carry,
    change_quantity=commands.ChangeQuantity,
    change_money=commands.ChangeMoney,
    drop=commands.RemoveFeature,
)
