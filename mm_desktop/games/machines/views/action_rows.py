"""The sheet's actions: weapons, powers, saved checks and the named uses of affinities."""

from collections.abc import Iterator

from mm_desktop.engine.flow import resolve
from mm_desktop.games.machines.rules import commands, derived, uses
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import Affinity
from mm_desktop.games.machines.rules.targets import (
    Target,
    fate_target,
    highest_pass,
    is_parry,
    target_of,
    weapon_check,
    with_options,
)
from mm_desktop.games.machines.rules.using import ammunition_for
from mm_desktop.games.machines.views import features, prices
from mm_desktop.games.machines.views.effects import edge_reasons
from mm_desktop.games.machines.views.labels import check_name, difficulty_name, progress_of
from mm_desktop.games.machines.views.rows import explained
from mm_desktop.views.action_rows import ActionRow, ActionsPresenter, Arrangement
from mm_desktop.views.english import numeral, percent, sentence

Row = ActionRow[AnyCommand]
EDGES = {1: "advantage", 0: "", -1: "disadvantage"}
FATE_CHECK = "fate"
"""The key of the row that rolls against Fate."""
_ROLLS = "roll "


def shortcut_key(entry_id: str) -> str:
    """The key of the row that rolls a weapon, a power, a proficiency or a saved check."""
    return f"{_ROLLS}entry {entry_id}"


def is_rolled(key: str) -> bool:
    """Whether this is the key of a row that rolls with the check form's options."""
    return key.startswith(_ROLLS)


def action_rows(character: Character, declared: commands.MakeCheck) -> list[Row]:
    """Every action, trained or not, with the options and the opponent of the declared check."""
    return [
        *_extended_rows(character, declared),
        *_feature_rows(character, declared),
        *_saved_rows(character, declared),
        *_use_rows(character, declared),
        ActionRow(
            FATE_CHECK,
            "Fate check",
            "Called by the GM",
            commands.FateCheck(),
            synonyms="luck",
            on_sheet=False,
        ),
    ]


def _rolled(check: Check, declared: commands.MakeCheck) -> commands.MakeCheck:
    return declared.but(check=with_options(check, declared.check))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _training(check: Check) -> str:
    ability = check.ability.title()
    return f"{check.affinity.title()} ({ability})" if check.affinity else ability


def _extended_rows(character: Character, declared: commands.MakeCheck) -> Iterator[Row]:
    options, asking = declared.check, declared.asking
    if asking:  # An extended check has no opponent.
        asking = asking.but(rival=None) if asking.helpers or asking.followers else None
    for task in character.extended:
        if not task.over:
            roll = commands.RollExtended(task.id, with_options(task.check.plain(), options), asking)
            detail = _joined(progress_of(task).capitalize(), check_name(character, task.check))
            yield ActionRow(shortcut_key(task.id), task.name, detail, roll, synonyms="extended")


def _effect_and_cost(character: Character, feature: Feature) -> str:
    """What using a feature does and takes, and how much of that is left."""
    parts, weapon = [], feature.weapon
    if weapon and weapon.damage:
        parts.append(features.harm(weapon.damage))
    if feature.effect:
        parts.append(feature.effect.name)
    if cost := features.cost(feature):
        parts.append(f"costs {cost}")
    if feature.uses:
        parts.append(f"{feature.uses_left} of {feature.uses} uses left")
    if feature.consumable:
        parts.append(f"{numeral(feature.quantity)} left")
    if weapon and weapon.ammunition:
        left = sum(stack.quantity for stack in ammunition_for(character, feature))
        parts.append(f"{weapon.ammunition}: {numeral(left)} left")
    return _joined(*parts)


def _feature_rows(character: Character, declared: commands.MakeCheck) -> Iterator[Row]:
    for each in character.features:
        command: AnyCommand
        if each.weapon:
            check = weapon_check(each)
            key, how, command = shortcut_key(each.id), _training(check), _rolled(check, declared)
        elif each.usable:
            key, how, command = f"use {each.id}", "", commands.UsePower(each.id)
        else:
            continue
        detail = _joined(how, _effect_and_cost(character, each)) or each.kind.title()
        kind = "attack" if each.weapon and each.weapon.damage else each.kind
        yield ActionRow(
            key, each.name, detail, command, each.known_text, kind, on_sheet=each.at_hand
        )


def _saved_rows(character: Character, declared: commands.MakeCheck) -> Iterator[Row]:
    weapons = {each.id: each for each in character.features if each.weapon}
    for saved in character.favourites:
        check, command = saved.check, _rolled(saved.check, declared)
        parts = [check_name(character, check), difficulty_name(command.check.difficulty)]
        if check.weapon in weapons and not is_parry(character, check):
            parts.append(_effect_and_cost(character, weapons[check.weapon]))
        yield ActionRow(
            shortcut_key(saved.id), saved.name, _joined(*parts), command, synonyms="favourite"
        )
    for each in character.proficiencies:
        command = _rolled(Check(each.ability, proficiency=each.id), declared)
        detail = f"Proficiency ({each.ability.title()})"
        yield ActionRow(shortcut_key(each.id), each.name, detail, command, on_sheet=False)


def _use_rows(character: Character, declared: commands.MakeCheck) -> Iterator[Row]:
    held = derived.affinities(character)
    armed = any(
        each.active and each.weapon and each.weapon.affinity is Affinity.WEAPON
        for each in character.features
    )
    for key, use in uses.USES.items():
        check = uses.USE_CHECKS[key]
        untrained = check.affinity is not None and check.affinity not in held
        parts = [_training(check)]
        if use.reaction:
            parts.append("costs 1 Reaction")
        if untrained:
            parts.append("untrained")
        yield ActionRow(
            _ROLLS + key,
            use.name,
            _joined(*parts),
            _rolled(check, declared),
            synonyms=use.synonyms,
            on_sheet=not untrained or (use is uses.PARRY and armed),
        )


def explain_target(character: Character, target: Target) -> str:
    """How a target adds up, and whether it has advantage or disadvantage."""
    text = f"Target {numeral(target.number)}: {explained(character, target.parts)}"
    return sentence(f"{text}, with {EDGES[target.edge]}" if target.edge else text)


def target_for(character: Character, command: AnyCommand) -> Target | None:
    """What an action must roll, if it rolls at all."""
    match prices.as_check(character, command):
        case commands.MakeCheck(check):
            return target_of(character, check)
        case commands.FateCheck():
            return fate_target(character)
    return None


def _target_text(character: Character, command: AnyCommand) -> str:
    target = target_for(character, command)
    return f"≤ {highest_pass(target.number)}" if target else "Use"


def _chance(character: Character, command: AnyCommand) -> str:
    if isinstance(command, commands.UsePower):
        resolve(perform, character, command)  # Refuses what cannot be paid for.
        return ""
    return percent(prices.pass_chance(character, prices.as_check(character, command)))


def _explain(character: Character, command: AnyCommand) -> str:
    if target := target_for(character, command):
        rolled = prices.as_check(character, command)
        sentences = [explain_target(character, target)]
        if isinstance(rolled, commands.MakeCheck):
            sentences.append(edge_reasons(character, rolled.check))
        return " ".join(filter(None, (*sentences, prices.odds_and_price(character, rolled))))
    return _chance(character, command)


ACTIONS: ActionsPresenter[Character, AnyCommand] = ActionsPresenter(
    target=_target_text,
    chance=_chance,
    explain=_explain,
    arrangement=lambda character: Arrangement(character.action_order, character.hidden_actions),
    arrange=commands.ArrangeActions,
)
