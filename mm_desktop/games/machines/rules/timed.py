"""Starting and ending effects, and giving powers their uses back, as time passes."""

from collections.abc import Callable

from mm_desktop.engine.values import Refused, require_name, same_name
from mm_desktop.games.machines.rules.advancement import settle_abilities
from mm_desktop.games.machines.rules.effects import Effect, Lasts
from mm_desktop.games.machines.rules.events import EffectEnded, EffectStarted
from mm_desktop.games.machines.rules.features import Recharge
from mm_desktop.games.machines.rules.pools import CharacterFlow


def start_effect(flow: CharacterFlow, effect: Effect) -> None:
    """It takes the place of one with its id or its name, so the same effect never stacks."""
    effect, was = effect.but(name=require_name(effect.name)), flow.character
    if effect.lasts is Lasts.TURNS and not effect.turns:
        raise Refused("An effect that lasts some turns needs at least one.")
    others = (e for e in was.effects if e.id != effect.id and not same_name(e.name, effect.name))
    flow.character = was.but(effects=(*others, effect))
    flow.note(EffectStarted(effect))
    settle_abilities(flow, was)


def end_effects(flow: CharacterFlow, ends: Callable[[Effect], bool]) -> None:
    was = flow.character
    ended = [effect for effect in was.effects if ends(effect)]
    if ended:
        flow.character = was.but(effects=tuple(e for e in was.effects if e not in ended))
        for effect in ended:
            flow.note(EffectEnded(effect))
        settle_abilities(flow, was)


def count_off_turn(flow: CharacterFlow) -> None:
    end_effects(flow, lambda effect: effect.lasts is Lasts.TURNS and effect.turns <= 1)
    effects = tuple(
        each.but(turns=each.turns - 1) if each.lasts is Lasts.TURNS else each
        for each in flow.character.effects
    )
    flow.character = flow.character.but(effects=effects)


def recharge(flow: CharacterFlow, when: Recharge) -> None:
    """Give back the uses of every feature that regains them now."""
    if any(each.uses_spent and each.recharge is when for each in flow.character.features):
        features = tuple(
            each.but(uses_spent=0) if each.recharge is when else each
            for each in flow.character.features
        )
        flow.character = flow.character.but(features=features)
