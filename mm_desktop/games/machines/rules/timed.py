"""Starting and ending effects, and giving powers their uses back, as time passes."""

from collections.abc import Callable

from mm_desktop.engine.effects import after_a_turn, remembering, tidied, with_effect
from mm_desktop.engine.values import replaced
from mm_desktop.games.machines.rules.advancement import settle_abilities
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.events import EffectEnded, EffectStarted, Recharged
from mm_desktop.games.machines.rules.features import Feature, Recharge
from mm_desktop.games.machines.rules.pools import CharacterFlow


def start_effect(flow: CharacterFlow, effect: Effect) -> None:
    """It takes the place of one with its id or its name, so the same effect never stacks."""
    effect, was = tidied(effect), flow.character
    flow.character = was.but(effects=with_effect(was.effects, effect))
    flow.note(EffectStarted(effect))
    settle_abilities(flow, was)


def start_written_effect(flow: CharacterFlow, effect: Effect) -> None:
    """Start an effect that someone has written, and keep it to be offered again."""
    was = flow.character
    recent = remembering(was.recent_effects, was.effects, tidied(effect))
    flow.character = was.but(recent_effects=recent)
    start_effect(flow, effect)


def start_effect_of(flow: CharacterFlow, feature: Feature) -> None:
    """Start the effect that using a feature brings, if it has one."""
    if feature.effect:
        # Under the feature's id, since the effects of two packs may have the same one.
        start_effect(flow, feature.effect.but(id=feature.id))


def end_effects(flow: CharacterFlow, ends: Callable[[Effect], bool]) -> None:
    _keep_only(flow, tuple(each for each in flow.character.effects if not ends(each)))


def count_off_turn(flow: CharacterFlow) -> None:
    _keep_only(flow, after_a_turn(flow.character.effects))


def _keep_only(flow: CharacterFlow, effects: tuple[Effect, ...]) -> None:
    was, kept = flow.character, {each.id for each in effects}
    if effects == was.effects:
        return
    flow.character = was.but(effects=effects)
    for effect in was.effects:
        if effect.id not in kept:
            flow.note(EffectEnded(effect))
    settle_abilities(flow, was)


def without_effects(character: Character, ends: Callable[[Effect], bool]) -> Character:
    """The character as if some effects had never been. Nothing is settled."""
    return character.but(effects=tuple(each for each in character.effects if not ends(each)))


def recharge(flow: CharacterFlow, when: Recharge) -> None:
    """Give back the uses of every feature that regains them now."""
    for feature in flow.character.features:
        if feature.uses_spent and feature.recharge is when:
            full = feature.but(uses_spent=0)
            flow.character = flow.character.but(features=replaced(flow.character.features, full))
            if full.uses:
                flow.note(Recharged(full))
