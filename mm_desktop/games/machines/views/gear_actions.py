"""What a player may do with their training and their belongings."""

from functools import partial
from typing import NamedTuple

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Proficiency
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views import feature_forms, features, growth_forms
from mm_desktop.games.machines.views.check_form import shortcut_key
from mm_desktop.games.machines.views.sheet_types import SheetAction
from mm_desktop.views.actions import Action
from mm_desktop.views.english import numeral
from mm_desktop.views.forms import FormInput


class FeatureActions(NamedTuple):
    """The actions on one feature's row. Those that do not apply to it are None."""

    edit: SheetAction
    use: SheetAction | None
    equip: SheetAction | None
    fewer: SheetAction | None
    more: SheetAction | None


def feature_actions(feature: Feature) -> FeatureActions:
    edit: SheetAction = Action("Edit", form=partial(feature_forms.edit_form, feature.id))
    use: SheetAction | None = None
    if feature.weapon and feature.active:
        verb = "Attack" if feature.weapon.damage else "Use"
        use = Action(verb, check=FormInput({}, shortcut_key(feature.id)))
    elif features.cost(feature) and feature.active:
        use = Action("Use", command=commands.UsePower(feature.id))
    if feature.kind is not Kind.GEAR:
        return FeatureActions(edit, use, None, None, None)
    label = "Equipped" if feature.active else "Equip"
    return FeatureActions(
        edit,
        use,
        Action(label, command=commands.Equip(feature.id, not feature.active)),
        Action("−", help="One fewer", command=commands.ChangeQuantity(feature.id, -1)),
        Action("+", help="One more", command=commands.ChangeQuantity(feature.id, 1)),
    )


def add_actions(offered: feature_forms.PackedFeatures) -> list[SheetAction]:
    """The menu that adds a feature: from a pack, or a new one of each kind."""
    found: list[SheetAction] = [
        Action("From a content pack…", form=partial(feature_forms.from_packs_form, offered))
    ]
    for number, kind in enumerate(Kind):
        form = partial(feature_forms.add_form, kind)
        found.append(Action(f"{kind.title()}…", starts_group=number == 0, form=form))
    return found


def money_action(character: Character) -> SheetAction:
    return Action(f"Money: {numeral(character.money)}", form=growth_forms.money_form)


def affinities_action() -> SheetAction:
    return Action("Change…", form=growth_forms.affinities_form)


def proficiency_action(held: Proficiency | None = None) -> SheetAction:
    form = partial(growth_forms.proficiency_form, held.id if held else None)
    return Action("Edit…" if held else "Add…", form=form)
