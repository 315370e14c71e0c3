"""The effects of afflictions that the player or the GM starts."""

from collections.abc import Sequence

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.events import DamageSource, Happened, Incident, Outcome
from mm_desktop.games.machines.rules.hits_and_checks import (
    affliction_check,
    affliction_hit,
    hit,
    resist,
    yield_to_persona,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    CHECK_BY_LEVEL,
    MILD,
    MODERATE,
    SEVERE,
    Ability,
    Affliction,
    Track,
)


def _level(flow: CharacterFlow, affliction: Affliction, at_least: int = MILD) -> int:
    """The level at which an affliction is held. Refuses if that is below `at_least`."""
    level = flow.character.afflictions[affliction]
    if level < at_least:
        raise Refused("The character does not have that affliction.")
    return level


def recall(flow: CharacterFlow, ask: bool) -> None:
    """Try to remember, under Dissociation. Success costs Stress and Insanity."""
    level = _level(flow, Affliction.DISSOCIATION)
    check = Check(Ability.KNOWLEDGE, modifier=CHECK_BY_LEVEL[level])
    outcome = affliction_check(flow, check, (Affliction.DISSOCIATION, MILD), ask).outcome
    if outcome.succeeded:
        flow.note(Happened(Incident.RECALLED))
        factor = 2 if outcome is Outcome.PARTIAL else 1
        stress = flow.roll("price", "d3", (Track.STRESS, DamageSource.RECALL))
        for track, amount in ((Track.STRESS, stress), (Track.INSANITY, 1)):
            hit(
                flow,
                track,
                amount * factor,
                DamageSource.RECALL,
                ignore_soak=True,
                by_affliction=True,
            )
    elif level >= MODERATE:
        yield_to_persona(flow)


def meet(flow: CharacterFlow, names: Sequence[str], ask: bool) -> None:
    """Face new people, under Avoidant. Failure makes the character shy of them."""
    level = _level(flow, Affliction.AVOIDANT)
    if not names:
        raise Refused("Type at least one name.")
    if resist(flow, (Affliction.AVOIDANT, MILD), CHECK_BY_LEVEL[level], ask):
        return
    words = flow.character.words
    flow.character = flow.character.but(
        words=words.but(strangers=tuple(dict.fromkeys((*words.strangers, *names))))
    )
    flow.note(Happened(Incident.SHY, ", ".join(names)))
    if level >= MODERATE:
        affliction_hit(flow, "1", DamageSource.STRANGERS)


def resist_risk(flow: CharacterFlow, ask: bool) -> None:
    """Make the check that the GM calls for under Self Non-recognition."""
    _level(flow, Affliction.DEPERSONALISATION, SEVERE)
    if not resist(flow, (Affliction.DEPERSONALISATION, SEVERE), -2, ask):
        flow.note(Happened(Incident.TAKES_THE_RISK))


def regain_control(flow: CharacterFlow) -> None:
    """End the persona's time in control."""
    if not flow.character.persona_in_control:
        raise Refused("The persona is not in control.")
    flow.character = flow.character.but(persona_in_control=False)
    flow.note(Happened(Incident.PERSONA_YIELDS))
