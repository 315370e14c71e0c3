"""The effects of afflictions that the player or the GM starts."""

from collections.abc import Sequence

from mm_desktop.rules.machines.action import (
    affliction_hit,
    hit,
    make_check,
    resist,
    yield_to_persona,
)
from mm_desktop.rules.machines.character import Check
from mm_desktop.rules.machines.events import Fact, Happened, Outcome, Source
from mm_desktop.rules.machines.pools import Play, change
from mm_desktop.rules.machines.tables import (
    CHECK_BY_LEVEL,
    MILD,
    MODERATE,
    SEVERE,
    Ability,
    Affliction,
    Track,
)
from mm_desktop.rules.values import Refused


def _level(play: Play, affliction: Affliction, at_least: int = MILD) -> int:
    level = play.character.afflictions[affliction]
    if level < at_least:
        raise Refused("The character does not have that affliction.")
    return level


def recall(play: Play) -> None:
    level = _level(play, Affliction.DISSOCIATION)
    check = Check(Ability.KNOWLEDGE, modifier=CHECK_BY_LEVEL[level])
    outcome = make_check(play, check, (Affliction.DISSOCIATION, MILD)).outcome
    if outcome.succeeded:
        play.note(Happened(Fact.RECALLED))
        factor = 2 if outcome is Outcome.PARTIAL else 1
        stress = play.roll("price", "d3", (Track.STRESS, Source.RECALL))
        for track, amount in ((Track.STRESS, stress), (Track.INSANITY, 1)):
            hit(play, track, amount * factor, Source.RECALL, ignore_soak=True, by_affliction=True)
    elif level >= MODERATE:
        yield_to_persona(play)


def meet(play: Play, names: Sequence[str]) -> None:
    level = _level(play, Affliction.AVOIDANT)
    if resist(play, (Affliction.AVOIDANT, MILD), CHECK_BY_LEVEL[level]):
        return
    words = play.character.words
    change(play, words=words.but(strangers=tuple(dict.fromkeys((*words.strangers, *names)))))
    play.note(Happened(Fact.SHY, ", ".join(names)))
    if level >= MODERATE:
        affliction_hit(play, "1", Source.STRANGERS)


def resist_risk(play: Play) -> None:
    _level(play, Affliction.DEPERSONALISATION, SEVERE)
    if not resist(play, (Affliction.DEPERSONALISATION, SEVERE), -2):
        play.note(Happened(Fact.TAKES_THE_RISK))


def regain_control(play: Play) -> None:
    if not play.character.persona_in_control:
        raise Refused("The persona is not in control.")
    change(play, persona_in_control=False)
    play.note(Happened(Fact.PERSONA_YIELDS))
