"""This game's effects in words, and the fields that their modifiers are written in."""

from functools import partial
from typing import NamedTuple

from mm_desktop.engine.flow import resolve
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.effects import CheckModifier, Effect, Modifiers
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.rules.tables import (
    CHARACTERISTICS,
    Characteristic,
    CommonCheck,
    Counter,
)
from mm_desktop.views.effect_forms import KIND, MOST, modifier_rows, summed
from mm_desktop.views.effects import EffectPresenter, ModifierWords, ended_line
from mm_desktop.views.english import Person, numeral, signed
from mm_desktop.views.form_builder import S, Section, T
from mm_desktop.views.results import ReceiptLine

_NOTHING, _ALL_CHECKS = "nothing", "all"


def _kind_of_check(check: CommonCheck | None) -> str:
    return f"{check.title()} checks" if check else "all checks"


def modifiers(effect: Effect) -> list[ModifierWords]:
    amounts = [(each.title(), effect.characteristics[each]) for each in CHARACTERISTICS]
    amounts += [(_kind_of_check(each.check), each.modifier) for each in effect.checks]
    return [ModifierWords(f"{what} {signed(by)}", by > 0) for what, by in amounts if by]


class _Row(NamedTuple):
    """What one row of the form holds."""

    changes: Characteristic | CommonCheck | str
    amount: int


def _row_fields(reset: bool, line: Section[S, T], was: _Row | None) -> _Row | None:
    kinds: dict[Characteristic | CommonCheck | str, str] = {
        _NOTHING: "Nothing" if was else "Add a modifier…",
        _ALL_CHECKS: "All checks",
    }
    kinds |= {each: each.title() for each in CHARACTERISTICS}
    kinds |= {each: _kind_of_check(each) for each in CommonCheck}
    row = was or _Row(_NOTHING, 0)
    changes = line.choice(KIND, kinds, row.changes, reset=reset)
    if changes == _NOTHING:
        return None
    return _Row(changes, line.number("By", row.amount, -MOST, MOST, reset=reset))


def _modifier_fields(section: Section[S, T], was: Effect, reset: bool) -> Effect:
    held = [_Row(each, by) for each in CHARACTERISTICS if (by := was.characteristics[each])]
    held += [_Row(each.check or _ALL_CHECKS, each.modifier) for each in was.checks]
    amounts, checks = [], []
    for changes, by in modifier_rows(section, held, partial(_row_fields, reset)):
        if isinstance(changes, Characteristic):
            amounts.append((changes, by))
        elif by:
            checks.append(CheckModifier(changes if isinstance(changes, CommonCheck) else None, by))
    characteristics = Modifiers().updated(summed(section, amounts))
    return was.but(characteristics=characteristics, checks=tuple(checks))


def _price(character: Character, command: commands.AnyCommand, who: Person) -> str:
    left = resolve(perform, character, command).character.left(Counter.HP)
    if left <= 0 < character.left(Counter.HP):
        return f"{who.subject.title()} would be at {numeral(left)} hit points."
    return ""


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


def receipt_lines(run: commands.Run) -> list[ReceiptLine]:
    """A line for the effect that a command has started, or for each that it has ended."""
    after = {each.id: each for each in run.progress.character.effects}
    if isinstance(run.command, commands.StartEffect):
        return [EFFECTS.started_line(after[run.command.effect.id])]
    return [ended_line(each) for each in run.before.effects if each.id not in after]
