"""A race, class, trait, talent, feat, power or piece of gear as a row of a spreadsheet."""

import re
from collections.abc import Sequence

import msgspec

from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.gear import MAX_MONEY, MAX_QUANTITY
from mm_desktop.engine.numbers import plain_text, quoted
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.machines.rules.effects import CheckModifier, Lasts
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Recharge
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Track
from mm_desktop.views.english import numeral
from mm_desktop.views.sheet_columns import (
    BadCell,
    EntryColumns,
    Fields,
    SheetColumn,
    flattened,
    identifier,
    long_text,
    name_text,
    nested,
    one_of,
    short_text,
    spaced,
    whole_number,
    without_exponent,
    word_in,
    yes_or_no,
)
from mm_desktop.views.weights import parse_weight, weight_text

_COUNT, _MODIFIER = whole_number(0, 999), whole_number(-99, 99)
_EDGES = {"advantage": 1, "disadvantage": -1}
_AMOUNT, _TRACK = "weapon.damage.amount", "weapon.damage.track"


def _price(typed: str) -> int:
    """A cell that is formatted as money brings its sign into a CSV file."""
    return whole_number(0, MAX_MONEY)(typed.strip("$€£¥").strip())


def _weight(typed: str) -> float:
    return parse_weight(without_exponent(typed))


def _dice(typed: str) -> str:
    parse_labelled(typed)
    return typed


def _track_named_in(amount: str) -> Track | None:
    """The track of an amount such as `1d6 fear`."""
    return word_in(Track, parse_labelled(amount).label.partition(" ")[0])


def _affinity(typed: str) -> Affinity | None:
    return None if typed.casefold() == "none" else one_of(Affinity)(typed)


def _items(typed: str, between: str) -> list[str]:
    items = [each.strip() for each in re.split(between, typed, flags=re.I) if each.strip()]
    if len(items) > LIST_LENGTH:
        raise Refused(f"it may list at most {LIST_LENGTH:,}.")
    return items


def _affinities(typed: str) -> list[Affinity]:
    return [one_of(Affinity)(each) for each in _items(typed, r"[,;\s]+")]


def _harms(typed: str) -> list[Harm]:
    """Read `fear: 1d3; stress: 1`, or `1d3 fear; 1 stress`."""
    tracks = "|".join(Track)
    if re.match(rf"({tracks}):", typed, re.I):
        pairs = (each.split(":", 1) for each in _items(typed, rf"[;,\n] *(?=(?:{tracks}):)"))
        return [Harm(Track(track), _dice(amount.strip())) for track, amount in pairs]
    harms = []
    for each in _items(typed, r"[;,\n]"):
        if not (track := _track_named_in(each)):
            raise Refused(f"{quoted(each)} names no track. Write it as “fear: 1d3”.")
        harms.append(Harm(track, str(parse_labelled(each).dice)))
    return harms


def _harms_text(harms: Sequence[Fields]) -> str:
    return "; ".join(f"{harm['track']}: {harm['amount']}" for harm in harms)


def _check(typed: str) -> CheckModifier:
    """Read `stealth disadvantage`, `physique attacks +1` or `all -2`."""
    check = CheckModifier()
    for word in plain_text(typed).split():
        if (ability := word_in(Ability, word)) and not check.ability:
            check = check.but(ability=ability)
        elif (affinity := word_in(Affinity, word)) and not check.affinity:
            check = check.but(affinity=affinity)
        elif word in ("attack", "attacks"):
            check = check.but(attacks_only=True)
        elif word in _EDGES and not check.edge:
            check = check.but(edge=_EDGES[word])
        elif re.fullmatch(r"[-+]?\d+", word) and not check.modifier:
            check = check.but(modifier=_MODIFIER(word))
        elif word not in ("all", "checks"):
            raise Refused(f"{quoted(typed)} is not like “stealth advantage; reaction +2”.")
    return check


def _checks(typed: str) -> list[CheckModifier]:
    return [_check(each) for each in _items(typed, r"[;,\n]")]


def _check_text(check: Fields) -> str:
    words = [check[key] for key in ("ability", "affinity") if key in check]
    if check.get("attacks_only"):
        words.append("attacks")
    words = words or ["all"]
    if "modifier" in check:
        words.append(f"{check['modifier']:+}")
    words += [word for word, edge in _EDGES.items() if edge == check.get("edge")]
    return " ".join(words)


def _modifier_columns(heading: str, field: str) -> list[SheetColumn]:
    names = {f"{each} bonus": f"abilities.{each}" for each in Ability}
    names |= {f"{each} soak": f"soak.{each}" for each in Track}
    return [
        SheetColumn((heading + name).capitalize(), field + inner, _MODIFIER)
        for name, inner in names.items()
    ]


_COLUMNS = (
    SheetColumn("Name", "name", name_text, also=("Item name",), always=True),
    SheetColumn("Kind", "kind", one_of(Kind), always=True),
    SheetColumn("Description", "text", long_text, also=("Text", "Desc"), always=True),
    SheetColumn("Price", "price", _price, also=("Cost",), always=True),
    SheetColumn("Weight", "weight", _weight, also=("Wt",), always=True),
    SheetColumn("Damage", _AMOUNT, _dice, also=("Dmg",), always=True),
    SheetColumn("Track", _TRACK, one_of(Track), also=("Damage track",), always=True),
    SheetColumn("Quantity", "quantity", whole_number(0, MAX_QUANTITY), also=("Qty",)),
    SheetColumn("Equipped", "equipped", yes_or_no),
    SheetColumn("Used up", "consumable", yes_or_no, also=("Consumable",)),
    SheetColumn("Carried", "carried", short_text),
    SheetColumn("Ability", "weapon.ability", one_of(Ability)),
    SheetColumn("Affinity", "weapon.affinity", _affinity),
    SheetColumn("Proficiency", "weapon.proficiency", short_text),
    SheetColumn("Penalty if untrained", "weapon.untrained_penalty", whole_number(0, 99)),
    SheetColumn("Ammunition", "weapon.ammunition", short_text),
    *_modifier_columns("", ""),
    SheetColumn("Fate bonus", "fate", _MODIFIER, also=("Fate",)),
    SheetColumn("Affinities", "affinities", _affinities, ", ".join),
    SheetColumn("Starting damage", "starting_damage", _harms, _harms_text),
    SheetColumn("Power cost", "power_cost", _COUNT),
    SheetColumn("Fate cost", "fate_cost", _COUNT),
    SheetColumn("Uses", "uses", _COUNT),
    SheetColumn("Recharge", "recharge", one_of(Recharge), spaced, also=("Uses return",)),
    SheetColumn("Uses spent", "uses_spent", _COUNT),
    SheetColumn("Knowledge needed", "knowledge_needed", _COUNT, also=("Knowledge to identify",)),
    SheetColumn("Knowledge spent", "knowledge_spent", _COUNT),
    SheetColumn("Effect name", "effect.name", name_text),
    SheetColumn("Effect description", "effect.text", long_text),
    SheetColumn("Effect lasts", "effect.lasts", one_of(Lasts)),
    SheetColumn("Effect turns", "effect.turns", _COUNT),
    SheetColumn("Effect counting", "effect.counting", yes_or_no),
    SheetColumn(
        "Effect checks", "effect.checks", _checks, lambda each: "; ".join(map(_check_text, each))
    ),
    *_modifier_columns("Effect ", "effect."),
    SheetColumn("Effect id", "effect.id", identifier),
    SheetColumn("Id", "id", identifier),
)


def _entry(row: Fields) -> Feature:
    fields: Fields = {"kind": Kind.GEAR} | row
    is_gear = fields["kind"] is Kind.GEAR
    fields.setdefault("equipped", is_gear)  # As in the form for new gear.
    if fields.get("consumable") and not is_gear:
        raise BadCell("consumable", "only gear can be used up.")
    if _AMOUNT in fields:
        named = _track_named_in(fields[_AMOUNT])
        dice, label = parse_labelled(fields[_AMOUNT])
        if _TRACK not in fields and word_in(Track, label):
            fields[_AMOUNT] = str(dice)
        track = fields.setdefault(_TRACK, named or Track.WOUNDS)
        if named and named is not track:
            raise BadCell(_TRACK, f"it is {track.title()}, but the damage says {named.title()}.")
    else:
        fields.pop(_TRACK, None)
    if any(value for field, value in fields.items() if field.startswith("effect.")):
        usual = Lasts.TURNS if fields.get("effect.turns") else Lasts.ENCOUNTER
        fields = {"effect.id": "effect", "effect.name": row["name"], "effect.lasts": usual} | fields
        if fields["effect.lasts"] is Lasts.TURNS and not fields.get("effect.turns"):
            raise BadCell("effect.turns", "an effect that lasts some turns needs at least one.")
    else:
        fields = {key: value for key, value in fields.items() if not key.startswith("effect.")}
    return msgspec.convert(msgspec.to_builtins(nested(fields)), Feature)


def _fields(feature: Feature) -> Fields:
    fields = {key: value for key, value in flattened(msgspec.to_builtins(feature)).items() if value}
    # What an empty cell would not give back.
    if feature.kind is Kind.GEAR:
        fields["equipped"] = feature.equipped
    if not feature.quantity:
        fields["quantity"] = 0
    if feature.weapon and not feature.weapon.affinity:
        fields["weapon.affinity"] = "none"
    if feature.effect:
        fields["effect.lasts"] = feature.effect.lasts.value
    return fields


def _figures(feature: Feature) -> tuple[str, str]:
    return (
        f"Price {numeral(feature.price)}" if feature.price else "",
        f"Weight {weight_text(feature.weight)}" if feature.weight else "",
    )


PACK_COLUMNS: EntryColumns[Feature] = EntryColumns(_COLUMNS, _entry, _fields, _figures)
