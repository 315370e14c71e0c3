"""The forms for a race, class, trait, talent, feat, power or piece of gear."""

from collections.abc import Sequence
from functools import partial

from mm_desktop.engine.gear import MAX_MONEY, MAX_QUANTITY
from mm_desktop.engine.values import Refused, require_name
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.effects import Effect, Lasts
from mm_desktop.games.machines.rules.features import (
    Feature,
    Harm,
    Kind,
    Weapon,
    validate_features,
)
from mm_desktop.games.machines.rules.tables import ABILITIES, TRACKS, Affinity
from mm_desktop.games.machines.views import features
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.growth_forms import price_field
from mm_desktop.games.machines.views.names import ABILITY_NAMES, TRACK_NAMES
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.packs import AnyPack
from mm_desktop.views import effect_forms
from mm_desktop.views.dice import refuse_other_kind, split_amount
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import FormBuilder, S, Section, T
from mm_desktop.views.packs import PackPresenter, RemoveEntry, SaveEntry
from mm_desktop.views.weights import weight_field

PackedFeatures = Sequence[tuple[Feature, str]]
"""What the content packs offer, each with its pack's name."""


def blank(kind: Kind) -> Feature:
    """A new feature of this kind, with nothing filled in."""
    return Feature(new_id(), kind, "", equipped=kind is Kind.GEAR)


def describe(feature: Feature) -> tuple[str, str]:
    """A feature's title, and one line with its kind, effects and description."""
    details = (feature.kind.title(), features.effects(feature), feature.text)
    return features.title(feature), " · ".join(filter(None, details))


def feature_fields(form: FormBuilder[S, T], was: Feature, priced: bool) -> tuple[Feature, int]:
    """The whole form of a feature, but for its buttons. Also returns its price in experience.

    Only a character pays a price, and from them, unidentified gear keeps its description.
    """
    head = form.row("Name", shares=(3, 1))
    name = head.text("Name", was.name)
    kind = head.choice("Kind", {each: each.title() for each in Kind}, was.kind)
    form.describe(was.name or f"New {kind}", size=(effect_forms.WIDTH, 560))
    tabs, origin = (
        form.group("pages", name="Parts of the entry"),
        was.kind in (Kind.RACE, Kind.CLASS),
    )
    titles: tuple[str, ...] = ("Modifiers", "About") if origin else ("About", "Modifiers")
    if was.usable or not origin:
        titles = (*titles, "Cost and uses", "Check and damage", "Effect")
    pages = {title: tabs.group("fields", title) for title in (*titles, "Affinities")}
    feature, price = _about(pages["About"], was.but(name=name, kind=kind), priced)
    always = "These always apply. For those that a use brings, see Effect."
    pages["Modifiers"].note(always if kind is Kind.POWER else "", "muted")
    feature = _modifiers(pages["Modifiers"].group("table", shares=(0, 0, 0, 0, 1)), feature)
    feature = _affinities(pages["Affinities"], feature)
    if "Effect" in pages:
        feature = _cost(pages["Cost and uses"], feature)
        feature = _check(pages["Check and damage"], feature)
        feature = _effect(pages["Effect"], feature)
        feature = _consumable(pages["Cost and uses"], feature, was)
    form.note(one_line(features.effects(feature), 300), "muted")
    return feature, price


def checked_feature_fields(form: FormBuilder[S, T], was: Feature) -> Feature:
    """A feature's fields, with their validation. Packs and the wizard have no command to do it."""
    feature, _ = feature_fields(form, was, priced=False)
    try:
        require_name(feature.name)
        validate_features([feature])
    except Refused as refusal:
        form.refuse(str(refusal))
    return feature


def _about(page: Section[S, T], was: Feature, priced: bool) -> tuple[Feature, int]:
    prompt = "What it is, and what it does"
    if priced and was.knowledge_left and was.text:
        text = was.text
        page.note("Its description is hidden until it is identified.", "muted")
    else:
        text = page.text("Description", was.text, placeholder=prompt, lines=3, label="")
    feature, details = was.but(text=text), page.group("fields", key="details")
    feature = _gear(details, feature) if was.kind is Kind.GEAR else feature.but(equipped=False)
    return feature, price_field(details) if priced else 0


def _gear(section: Section[S, T], was: Feature) -> Feature:
    gear = was.but(
        quantity=section.number("Quantity", was.quantity, 0, MAX_QUANTITY),
        price=section.number("Price of one", was.price, 0, MAX_MONEY),
        weight=weight_field(section, was.weight),
        carried=section.text("Carried", was.carried, placeholder="where, such as belt or mule"),
        knowledge_needed=section.number("Knowledge to identify", was.knowledge_needed),
    )
    equipped = "Equipped: gear gives its modifiers, and can be used, only then"
    return gear.but(equipped=section.checkbox(equipped, was.equipped))


def _cost(page: Section[S, T], was: Feature) -> Feature:
    page.note("Each use is paid for before any check is rolled.", "muted")
    feature = was.but(
        power_cost=page.number("Power points to use", was.power_cost),
        fate_cost=page.number("Fate points to use", was.fate_cost),
    )
    row = page.row("Uses", shares=(0, 1, 1))
    uses = row.number("Uses", was.uses)
    recharge = row.choice("Uses return", features.RECHARGES, was.recharge)
    row.note("0 for no limit", "muted", wrap=False)
    return feature.but(uses=uses, recharge=recharge)


def _consumable(page: Section[S, T], feature: Feature, was: Feature) -> Feature:
    """New gear that starts an effect, with no check, cost or limit, is taken for a potion."""
    if feature.kind is not Kind.GEAR:
        return feature.but(consumable=False)
    limited = feature.weapon or feature.uses or feature.power_cost or feature.fate_cost
    usual = was.consumable or bool(feature.effect and not was.effect and not limited)
    # The key follows the guess, so that the box does too, and otherwise stays as it was left.
    ticked = page.checkbox("Used up: each use takes one of them", usual, key=f"used up {usual}")
    return feature.but(consumable=ticked)


def _effect(page: Section[S, T], was: Feature) -> Feature:
    """The effect that using it starts. Filling in any of it turns it on."""
    switch, fields = page.group("stack"), page.group("fields", key="effect", scope="Effect")
    effect = was.effect or Effect("effect", "", lasts=Lasts.ENCOUNTER)
    name = fields.text("Name", effect.name, placeholder="the same as the entry’s, if left empty")
    entered = effect_forms.effect_fields(EFFECTS, fields, effect.but(name=name))
    filled_in = entered != effect and fields.any_touched()
    starts = switch.checkbox(
        "Using it starts an effect on you, if any check is passed",
        bool(was.effect) or filled_in,
        reset=filled_in,
    )
    return was.but(effect=entered.but(name=name or was.name) if starts else None)


def _modifiers(table: Section[S, T], was: Feature) -> Feature:
    for heading in ("Bonus", "", "Track", "Soak", "Starting damage"):
        table.note(heading, "heading", wrap=False)
    abilities, soak, damage = {}, {}, []
    for ability, track in zip(ABILITIES, TRACKS, strict=True):
        table.note(ability.title(), wrap=False)
        abilities[ability] = table.number(ability.title(), was.abilities[ability], -99)
        table.note(track.title(), wrap=False)
        soak[track] = table.number(f"{track.title()} soak", was.soak[track], -99)
        harms = [harm.amount for harm in was.starting_damage if harm.track is track]
        # In a sum, a label would hide the dice that follow it.
        amounts = harms[0] if len(harms) == 1 else "+".join(split_amount(each)[0] for each in harms)
        if amount := table.text(f"Starting {track.title()}", amounts, placeholder="none"):
            damage.append(Harm(track, amount))
    table.note("Fate", wrap=False)
    return was.but(
        abilities=was.abilities.updated(abilities),
        soak=was.soak.updated(soak),
        starting_damage=tuple(damage),
        fate=table.number("Fate", was.fate, -99),
    )


def _affinities(page: Section[S, T], was: Feature) -> Feature:
    page.note("The affinities that it gives.", "muted")
    ticks = page.tiles(3)
    return was.but(
        affinities=tuple(
            each for each in Affinity if ticks.checkbox(each.title(), each in was.affinities)
        )
    )


def _check(page: Section[S, T], was: Feature) -> Feature:
    """The check that a weapon or a power is used with. Filling in any of it turns it on."""
    switch, weapon = page.group("stack"), was.weapon or Weapon()
    damage = weapon.damage or Harm(TRACKS[0], "")
    affinities: dict[Affinity | None, str] = {None: "None"}
    affinities |= {each: each.title() for each in Affinity}
    ability = page.choice("Ability", ABILITY_NAMES, weapon.ability)
    affinity = page.choice("Affinity", affinities, weapon.affinity)
    amount = page.text("Damage", damage.amount, placeholder="such as 1d6+1; empty if it deals none")
    damage = Harm(page.choice("Damage track", TRACK_NAMES, damage.track), amount)
    label = split_amount(amount)[1]
    refuse_other_kind(page, label, TRACK_NAMES[damage.track], TRACK_NAMES.values())
    weapon = Weapon(
        damage if amount else None,
        ability,
        affinity,
        page.text("Proficiency", weapon.proficiency, placeholder="its name, if it needs one"),
        page.number("Penalty if untrained", weapon.untrained_penalty),
        page.text(
            "Ammunition", weapon.ammunition, placeholder="the gear that each use takes one of"
        ),
    )
    telling = ("Ability", "Affinity", "Damage", "Proficiency", "Ammunition")
    filled_in = any(map(page.touched, telling))
    rolled = switch.checkbox(
        "Using it takes a check", bool(was.weapon) or filled_in, reset=filled_in
    )
    return was.but(weapon=weapon if rolled else None)


def add_form(kind: Kind, form: SheetForm, character: Character) -> None:
    form.submit("Save", commands.AddFeature(*feature_fields(form, blank(kind), priced=True)))


def edit_form(feature_id: str, form: SheetForm, character: Character) -> None:
    feature, price = feature_fields(form, form.original.feature(feature_id), priced=True)
    form.submit("Save", commands.EditFeature(feature, price))
    form.alternative("Remove", commands.RemoveFeature(feature_id), checked=False)


def _pack_entry_form(
    entry: Feature | None,
    form: FormBuilder[AnyPack, SaveEntry[Feature] | RemoveEntry],
    pack: AnyPack,
) -> None:
    feature = checked_feature_fields(form, entry or blank(Kind.GEAR))
    form.submit("Save", SaveEntry(feature))
    form.alternative("Save and add another", SaveEntry(feature, then_another=True))
    if entry:
        form.alternative("Remove", RemoveEntry(entry.id), checked=False)


PACK_PRESENTER: PackPresenter[Feature] = PackPresenter(
    describe,
    lambda entry: partial(_pack_entry_form, entry),
    Feature.unused,
    Feature.is_version_of,
    lambda entry: entry.knowledge_left > 0,
)
