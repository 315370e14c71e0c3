"""What each affliction does to this character, and what their state asks of them."""

from functools import lru_cache
from typing import NamedTuple

from mm_desktop.games.machines.rules.character import Character, OwnWords
from mm_desktop.games.machines.rules.derived import current, pool_left, pool_size
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    CHECK_BY_LEVEL,
    LOW_ROLL,
    LOW_ROLLS_NEEDED,
    MILD,
    MODERATE,
    SEPARATION_PENALTY,
    Ability,
    Affliction,
    Pool,
    Track,
)
from mm_desktop.games.machines.views.names import (
    SUCCUMBING_STATES,
    SYMPTOMS,
    affliction_name,
    succumbing_duties,
)
from mm_desktop.views.english import YOU, Person, counted, listed, one_line, signed
from mm_desktop.views.marks import Tone

NO_AFFLICTIONS = "No afflictions yet. Each diamond that a score reaches brings one."


class Card(NamedTuple):
    """One affliction that a character holds, as the sheet shows it."""

    affliction: Affliction
    level: int
    name: str
    """The name of the level held, such as Ritual."""
    family: str
    """The name of the affliction itself, such as Safety."""
    effects: tuple[str, ...]
    """One for each level held, the mildest first."""
    gist: str
    """The effects in one short line, for a small card."""


# A character who succumbs to these attacks or serves, and so still makes checks.
_STILL_ACTING = (Track.INSANITY, Track.DEPRAVITY)
_GISTS = {
    Affliction.DISSOCIATION: (
        "Harm is forgotten; recalling it hurts.",
        "A failed recall lets your other self in.",
        "Any damage may let your other self in.",
    ),
    Affliction.SAFETY: (
        "Stress doubles without the keepsake.",
        "Being hurt costs a Reaction or 2 Stress.",
        "When hurt, and each turn: a Reaction or 2 Stress.",
    ),
    Affliction.AVOIDANT: (
        "New people may give you disadvantage.",
        "New people may cost you Stress.",
        "You may be unable to face new people.",
    ),
    Affliction.DEPERSONALISATION: (
        f"You feel apart from yourself. Influence −{SEPARATION_PENALTY}.",
        "Stress may drive you out of your body.",
        "You would risk your body to escape stress.",
    ),
    Affliction.FLASHBACK: (
        "Reminders of the past terrify you.",
        "Nightmares may halve a long rest’s gains.",
        "A critical failure makes you panic.",
    ),
    Affliction.SENSITISATION: (
        "Sharp senses, paid for in Stress.",
        "Stress doubles if you fail Focus.",
        "Stress triples if you fail Focus −2.",
    ),
}


def effects_of(affliction: Affliction, level: int, words: OwnWords) -> tuple[str, str, str]:
    """The three levels' effects, with the numbers that hold at `level`."""
    modifier = signed(CHECK_BY_LEVEL[level])
    keepsake = f"“{words.keepsake}”" if words.keepsake else "your keepsake"
    persona = f"“{words.persona}”" if words.persona else "your other self"
    ritual = f"your ritual ({words.ritual})" if words.ritual else "your ritual"
    symptom = SYMPTOMS[words.symptom] if words.symptom else "You feel apart from yourself"
    triggers = words.triggers.strip() or "reminders of what hurt you"
    shy = f" Now: {listed(words.strangers)}." if words.strangers else ""
    return {
        Affliction.DISSOCIATION: (
            f"You forget being harmed. Recalling takes Knowledge {modifier}, and costs 1d3 Stress "
            "and 1 Insanity without soak; double on a partial success.",
            f"If a recall fails, {persona} takes control until the GM says.",
            f"After any damage, pass Focus +4 or {persona} takes control.",
        ),
        Affliction.SAFETY: (
            f"Stress is doubled without {keepsake}.",
            f"When you take damage, {ritual} costs a Reaction point, or 2 Stress without soak.",
            "The ritual is also due once each turn.",
        ),
        Affliction.AVOIDANT: (
            f"New people call for Focus {modifier}; fail, and Influence with them has "
            f"disadvantage until it succeeds.{shy}",
            "Failing to face new people also costs 1 Stress without soak.",
            "You cannot approach those you are shy of; failed Influence with them "
            "costs 2d3 Stress, less soak.",
        ),
        Affliction.DEPERSONALISATION: (
            f"{symptom}. Influence −{SEPARATION_PENALTY}.",
            "After Stress, pass Focus +6 or leave your body for 1d3 rounds; returning costs 3d3 "
            "Stress, less soak.",
            "Offered bodily risk as a way out of stress, pass Focus −2 or take it.",
        ),
        Affliction.FLASHBACK: (
            f"You dread {triggers}: Fear (2).",
            "In a long rest, pass Focus +0 or regain only half your spent Knowledge, Power and "
            "Focus.",
            "On any critical failure you succumb to Stress.",
        ),
        Affliction.SENSITISATION: (
            "Observation: advantage for 1d3 Stress without soak. A critical success costs 2d6 "
            "Stress, less soak; a partial one, Stress as well as Fear.",
            "When you take Stress, pass Focus +0 or it is doubled.",
            "When you take Stress, pass Focus −2 or it is tripled. To lift this, rehearse after "
            "a long rest: 1d3 Stress without soak.",
        ),
    }[affliction]


def check_modifier_note(affliction: Affliction, level: int) -> str:
    """A sentence giving a later level's own modifier, for the afflictions whose check gets harder.

    It is for lists of all three levels, where the Mild effect names only the Mild modifier.
    """
    checks = {Affliction.DISSOCIATION: "Recalls", Affliction.AVOIDANT: "Meetings"}
    if affliction not in checks or level <= MILD:
        return ""
    return f" {checks[affliction]} are at {signed(CHECK_BY_LEVEL[level])}."


def at_a_glance(character: Character) -> str:
    """The two figures that the GM needs most: passive Observation and Fate points."""
    fate = f"{pool_left(character, Pool.FATE)} of {pool_size(character, Pool.FATE)}"
    return f"Passive Obs. {current(character, Ability.OBSERVATION)} · Fate {fate}"


@lru_cache(maxsize=256)
def summary_lines(character: Character) -> tuple[str, str]:
    """What goes under a name on the GM's board and the players' display."""
    return at_a_glance(character), ", ".join(card.name for card in cards_of(character))


def _gist(character: Character, affliction: Affliction, level: int) -> str:
    if affliction is Affliction.AVOIDANT and character.words.strangers:
        return f"Shy of {listed(character.words.strangers)}."
    return gist_of(affliction, level)


def gist_of(affliction: Affliction, level: int) -> str:
    """A level's effect in one short line."""
    return _GISTS[affliction][level - 1]


def cards_of(character: Character) -> list[Card]:
    return [
        Card(
            affliction,
            level,
            affliction_name(character, affliction, level),
            affliction_name(character, affliction),
            effects_of(affliction, level, character.words)[:level],
            _gist(character, affliction, level),
        )
        for affliction in AFFLICTIONS
        if (level := character.afflictions[affliction])
    ]


def low_rolls(character: Character) -> str:
    """Progress towards stabilising, such as `1 of 3 low rolls`."""
    return f"{character.low_rolls} of {LOW_ROLLS_NEEDED} low rolls"


def succumbing_advice(track: Track, who: Person = YOU) -> str:
    """What succumbing to a track makes a character do, and when they roll."""
    duty, when = succumbing_duties(track, who)
    return f"{duty} Roll a d20 {when}: over {LOW_ROLL}, {track.title()} rises."


def persona_name(character: Character) -> str:
    return one_line(character.words.persona, 60) or "The other self"


def out_of_body(character: Character) -> str:
    """The name of being out of body, with the rounds that are left."""
    name = affliction_name(character, Affliction.DEPERSONALISATION, MODERATE)
    return f"{name}, {counted(character.out_of_body, 'round')} left"


def lost_to(character: Character) -> str:
    """The tracks whose scores have removed the character from play."""
    return listed(track.title() for track in character.lost_to)


def status(character: Character) -> tuple[str, Tone]:
    """The character's state in a few words, and its tone."""
    if character.removed:
        return f"Lost to {lost_to(character)}", Tone.BAD
    states = [SUCCUMBING_STATES[track] for track in character.causes]
    if character.causes:
        states.append(low_rolls(character))
    if character.stabilised:
        states.append("Stabilised")
    if character.persona_in_control:
        states.append(f"{persona_name(character)} is in control")
    if character.out_of_body:
        states.append(out_of_body(character))
    return (" · ".join(states), Tone.WARNING) if states else ("Standing", Tone.QUIET)


def cannot_act(character: Character) -> str:
    """A warning if the character is in no state to make a check, or else nothing."""
    states = [SUCCUMBING_STATES[track] for track in character.causes if track not in _STILL_ACTING]
    if character.stabilised:
        states.append("Stabilised")
    if character.out_of_body:
        states.append("Out of body")
    if character.persona_in_control:
        states.append("Not in control")
    return f"{listed(states)}: act only if the GM allows it." if states else ""
