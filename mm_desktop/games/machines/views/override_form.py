"""Every number on the sheet, typed as it should stand: for the GM's word, or a paper sheet."""

from collections.abc import Mapping
from typing import TypeVar

from mm_desktop.engine.gear import MAX_MONEY
from mm_desktop.engine.values import EnumCounts, Key
from mm_desktop.games.machines.rules import derived, tables
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import Override
from mm_desktop.games.machines.rules.override import overridden
from mm_desktop.games.machines.rules.tables import ADVANCE_CAP, REMOVAL, Ability, Pool, Track
from mm_desktop.games.machines.views.growth_forms import MOST_EXPERIENCE
from mm_desktop.games.machines.views.names import LEVELS, affliction_name
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.views.form_builder import S, Section, T
from mm_desktop.views.marks import Tone

V = TypeVar("V")


def override_form(form: SheetForm, character: Character) -> None:
    intro = "The GM has the last word. No threshold fires, and the chronicle records each change."
    form.describe("Override", intro, size=(780, 560))
    reason = form.text("Reason", placeholder="if you like")
    form.submit("Override", sheet_fields(form, form.original), reason)


def sheet_fields(section: Section[S, T], was: Character) -> Override:
    """A field for each number of a character. Returns only those that have been changed."""
    pages = section.group("pages", name="Parts of the sheet")
    abilities = pages.group("table", "Abilities", shares=(0, 0, 0, 0, 0, 1))
    override, totals = _abilities(abilities, was)
    override = _damage(pages.group("table", "Damage", shares=(0, 0, 0, 0, 0, 0, 1)), was, override)
    override = _afflictions(pages.group("fields", "Afflictions"), was, override)
    override = _others(pages.group("fields", "Fate and the rest"), was, override)
    typed = overridden(was, override)
    for ability, cell in totals.items():
        cell.note(str(derived.current(typed, ability)), "strong", Tone.ACCENT)
    return override


def _changed(typed: Mapping[Key, int], was: EnumCounts[Key]) -> dict[Key, int]:
    return {key: number for key, number in typed.items() if number != was[key]}


def _if_changed(typed: V, was: V) -> V | None:
    return None if typed == was else typed


def _abilities(
    table: Section[S, T], was: Character
) -> tuple[Override, dict[Ability, Section[S, T]]]:
    """Add the abilities' fields, and return their changes.

    Also returns an empty cell for each ability's total, to fill once the other pages are read.
    """
    for heading in ("", "Base", "Times raised", "GM’s change", "Points spent", "Now"):
        table.note(heading, "muted", wrap=False)
    bought, advances, adjustments, spent, totals = {}, {}, {}, {}, {}
    for each in tables.ABILITIES:
        name = each.title()
        table.note(name, "strong", wrap=False)
        bought[each] = table.number(f"{name}: Base", was.bought[each])
        advances[each] = table.number(f"{name}: Times raised", was.advances[each], 0, ADVANCE_CAP)
        adjustments[each] = table.number(f"{name}: GM’s change", was.adjustments[each], -99)
        spent[Pool(each)] = table.number(f"{name}: Points spent", was.spent[Pool(each)])
        totals[each] = table.group("stack")
    override = Override(
        bought=_changed(bought, was.bought),
        advances=_changed(advances, was.advances),
        adjustments=_changed(adjustments, was.adjustments),
        spent=_changed(spent, was.spent),
    )
    return override, totals


def _damage(table: Section[S, T], was: Character, override: Override) -> Override:
    headings = ("", "Score", "Points", "Own soak", "Times lowered", "Highest before", "Succumbing")
    for heading in headings:
        table.note(heading, "muted", wrap=False)
    scores, points, soak, lowered, highest = {}, {}, {}, {}, {}
    causes: dict[Track, bool] = {}
    for each in tables.TRACKS:
        name = each.title()
        table.note(name, "strong", wrap=False)
        scores[each] = table.number(f"{name}: Score", was.scores[each], 0, REMOVAL)
        points[each] = table.number(f"{name}: Points", was.points[each])
        soak[each] = table.number(f"{name}: Own soak", was.soak[each])
        lowered[each] = table.number(f"{name}: Times lowered", was.reductions[each], 0, ADVANCE_CAP)
        highest[each] = table.number(f"{name}: Highest before", was.highest[each], 0, REMOVAL)
        succumbing = table.checkbox(f"to {name}", each in was.causes)
        if succumbing != (each in was.causes):
            causes[each] = succumbing
    return override.but(
        scores=_changed(scores, was.scores),
        points=_changed(points, was.points),
        soak=_changed(soak, was.soak),
        reductions=_changed(lowered, was.reductions),
        highest=_changed(highest, was.highest),
        causes=causes,
    )


def _afflictions(page: Section[S, T], was: Character, override: Override) -> Override:
    levels = {}
    for each in tables.AFFLICTIONS:
        options = {0: "Not held"} | {
            level: f"{LEVELS[level]}: {affliction_name(was, each, level)}"
            for level in tables.CHECK_BY_LEVEL
        }
        name = affliction_name(was, each)[:40]
        levels[each] = page.choice(name, options, was.afflictions[each], key=each)
    return override.but(afflictions=_changed(levels, was.afflictions))


def _others(page: Section[S, T], was: Character, override: Override) -> Override:
    numbers, ticks = page.tiles(2), page.tiles(2)

    def number(name: str, value: int, low: int = 0, high: int = 99) -> int | None:
        return _if_changed(numbers.number(name, value, low, high), value)

    def checkbox(name: str, value: bool) -> bool | None:
        return _if_changed(ticks.checkbox(name, value), value)

    fate = number("Fate, before bonuses", was.fate)
    fate_spent = {Pool.FATE: numbers.number("Fate points spent", was.spent.fate)}
    return override.but(
        fate=fate,
        spent=override.spent | _changed(fate_spent, was.spent),
        rank=number("Rank", was.rank, min(tables.RANK_BONUS), max(tables.RANK_BONUS)),
        money=number("Money", was.money, -99_999, MAX_MONEY),
        low_rolls=number("Low rolls so far", was.low_rolls, 0, tables.LOW_ROLLS_NEEDED - 1),
        out_of_body=number("Rounds out of body", was.out_of_body),
        experience=number("Experience", was.experience, 0, MOST_EXPERIENCE),
        stabilised=checkbox("Stabilised", was.stabilised),
        persona_in_control=checkbox("The other self is in control", was.persona_in_control),
        keepsake_away=checkbox("The keepsake is away", was.keepsake_away),
        rehearsed=checkbox("Rehearsed since the last long rest", was.rehearsed),
    )
