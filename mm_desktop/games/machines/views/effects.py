"""This game's effects in words, and the fields that their modifiers are written in."""

from enum import StrEnum
from functools import partial
from typing import NamedTuple

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.effects import CheckModifier, Effect
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    TRACKS,
    Ability,
    Affinity,
    ByAbility,
    ByTrack,
    Track,
)
from mm_desktop.games.machines.rules.targets import effects_on, target_of
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.consequences import Consequences
from mm_desktop.games.machines.views.names import ABILITY_NAMES, TRACK_NAMES
from mm_desktop.views.effect_forms import KIND, MOST, modifier_rows, summed
from mm_desktop.views.effects import EffectPresenter, ModifierWords
from mm_desktop.views.english import Person, listed, one_line, signed
from mm_desktop.views.form_builder import S, Section, T

_DICE = {0: "Usual dice", 1: "Advantage", -1: "Disadvantage"}
_EDGES = {1: "with advantage", -1: "at a disadvantage"}


def _kind_of_check(modifier: CheckModifier) -> str:
    """Such as `all checks`, `Focus checks` or `Weapon (Physique) attacks`."""
    ability, affinity = modifier.ability, modifier.affinity
    noun = "attacks" if modifier.attacks_only else "checks"
    if ability and affinity:
        return f"{affinity.title()} ({ability.title()}) {noun}"
    if named := ability or affinity:
        return f"{named.title()} {noun}"
    return f"all {noun}"


def modifiers(effect: Effect) -> list[ModifierWords]:
    amounts = [(each.title(), effect.abilities[each]) for each in ABILITIES]
    amounts += [(f"{each.title()} soak", effect.soak[each]) for each in TRACKS]
    amounts += [(_kind_of_check(each), each.modifier) for each in effect.checks]
    found = [ModifierWords(f"{what} {signed(by)}", by > 0) for what, by in amounts if by]
    return found + [
        ModifierWords(f"{_kind_of_check(each)} {_EDGES[each.edge]}", each.edge > 0)
        for each in effect.checks
        if each.edge
    ]


def edge_reasons(character: Character, check: Check) -> str:
    """Sentences on the effects that give a check advantage or disadvantage. Empty if none do."""
    applying = [] if check.luck else effects_on(character, check)
    sentences = []
    for edge, word in ((1, "Advantage"), (-1, "Disadvantage")):
        names = [one_line(effect.name, 40) for effect, each in applying if each.edge == edge]
        if names:
            sentences.append(f"{word} from {listed(dict.fromkeys(names))}.")
    if sentences and not target_of(character, check).edge:
        sentences.append("Advantage and disadvantage cancel out.")
    return " ".join(sentences)


class _Changes(StrEnum):
    """What one row of the form modifies. Each value is its label."""

    NOTHING = "Add a modifier…"
    CHECKS = "Checks"
    ATTACKS = "Attacks"
    ABILITY = "An ability"
    SOAK = "Soak"


class _Row(NamedTuple):
    """What one row of the form holds."""

    changes: _Changes = _Changes.NOTHING
    amount: int = 0
    ability: Ability | None = None
    track: Track = TRACKS[0]
    affinity: Affinity | None = None
    edge: int = 0


def _rows_of(effect: Effect) -> list[_Row]:
    rows = [_Row(_Changes.ABILITY, by, a) for a in ABILITIES if (by := effect.abilities[a])]
    rows += [_Row(_Changes.SOAK, by, track=t) for t in TRACKS if (by := effect.soak[t])]
    for each in effect.checks:
        changes = _Changes.ATTACKS if each.attacks_only else _Changes.CHECKS
        rows.append(
            _Row(changes, each.modifier, each.ability, affinity=each.affinity, edge=each.edge)
        )
    return rows


def _row_fields(reset: bool, line: Section[S, T], was: _Row | None) -> _Row | None:
    row = was or _Row()
    kinds = {each: each.value for each in _Changes}
    if was:
        kinds[_Changes.NOTHING] = "Nothing"
    row = row._replace(changes=line.choice(KIND, kinds, row.changes, reset=reset))
    if row.changes is _Changes.NOTHING:
        return None
    if row.changes is _Changes.ABILITY:
        row = row._replace(ability=line.choice("Ability", ABILITY_NAMES, row.ability, reset=reset))
    elif row.changes is _Changes.SOAK:
        row = row._replace(track=line.choice("Track", TRACK_NAMES, row.track, reset=reset))
    else:
        abilities: dict[Ability | None, str] = {None: "Any ability"}
        abilities |= {each: each.title() for each in Ability}
        affinities: dict[Affinity | None, str] = {None: "Any affinity"}
        affinities |= {each: each.title() for each in Affinity}
        row = row._replace(
            ability=line.choice("With ability", abilities, row.ability, reset=reset),
            affinity=line.choice("With affinity", affinities, row.affinity, reset=reset),
            edge=line.choice("Dice", _DICE, row.edge, reset=reset),
        )
    better = "More than 0 helps, and less than 0 hinders."
    return row._replace(amount=line.number("By", row.amount, -MOST, MOST, help=better, reset=reset))


def _modifier_fields(section: Section[S, T], was: Effect, reset: bool) -> Effect:
    rows = modifier_rows(section, _rows_of(was), partial(_row_fields, reset))
    abilities = [(r.ability, r.amount) for r in rows if r.changes is _Changes.ABILITY and r.ability]
    soak = [(r.track, r.amount) for r in rows if r.changes is _Changes.SOAK]
    return was.but(
        abilities=ByAbility[int]().updated(summed(section, abilities)),
        soak=ByTrack[int]().updated(summed(section, soak)),
        checks=tuple(
            CheckModifier(r.ability, r.affinity, r.changes is _Changes.ATTACKS, r.amount, r.edge)
            for r in rows
            if r.changes in (_Changes.CHECKS, _Changes.ATTACKS) and (r.amount or r.edge)
        ),
    )


def _price(character: Character, command: commands.AnyCommand, who: Person) -> str:
    if character.removed:
        return ""
    return Consequences(character, prices.endings_of(character, command)).price(who=who)


EFFECTS: EffectPresenter[Character, commands.AnyCommand, Effect] = EffectPresenter(
    new=Effect,
    held=lambda character: character.effects,
    recent=lambda character: character.recent_effects,
    modifiers=modifiers,
    modifier_fields=_modifier_fields,
    start=commands.StartEffect,
    end=commands.EndEffect,
    price=_price,
)
