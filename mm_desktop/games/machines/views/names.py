"""The game's names for things, and a line of our own on each."""

from mm_desktop.games.machines.rules.character import (
    AffinityBonus,
    Character,
    Halves,
    HouseRules,
    Recrossing,
    SuccumbingRefreshes,
    Symptom,
)
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Affliction, Pool, Track
from mm_desktop.views.english import YOU, Person

LEVELS = ("not held", "Mild", "Moderate", "Severe")
ABILITY_NAMES = {ability: ability.title() for ability in Ability}
TRACK_NAMES = {track: track.title() for track in Track}

AFFLICTION_NAMES = {
    Affliction.DISSOCIATION: ("Selective Amnesia", "Dissociative Identity", "Hostile Persona"),
    Affliction.SAFETY: ("Fixation", "Ritual", "Compulsion"),
    Affliction.AVOIDANT: ("Shyness", "Anxiety", "Withdrawal"),
    Affliction.DEPERSONALISATION: ("Separation", "Out of Body", "Self Non-recognition"),
    Affliction.FLASHBACK: ("Trigger Fear", "Recurring Nightmare", "Severe Flashbacks"),
    Affliction.SENSITISATION: ("Over-reactive", "Anticipative", "Simulation"),
}

SYMPTOMS = {
    Symptom.PAST: "Your past feels like someone else’s",
    Symptom.REFLECTION: "The face in the mirror is a stranger’s",
    Symptom.THOUGHTS: "Some of your thoughts come from elsewhere",
}

ABILITY_BLURBS = {
    Ability.PHYSIQUE: "Strength, toughness and pace",
    Ability.FOCUS: "Willpower and calm",
    Ability.REACTION: "Reflexes and nimbleness",
    Ability.OBSERVATION: "Alertness and aim",
    Ability.INFLUENCE: "Getting your way with people",
    Ability.KNOWLEDGE: "Learning, memory and logic",
    Ability.POWER: "Magic, and strength of soul",
}

TRACK_BLURBS = {
    Track.WOUNDS: "Harm to the body",
    Track.FATIGUE: "Vigour worn away",
    Track.STRESS: "Events slipping out of your hands",
    Track.FEAR: "Instinct overruling reason",
    Track.DEPRAVITY: "Ceasing to care about others",
    Track.INSANITY: "Losing hold of what is real",
    Track.CORRUPTION: "A soul stained by dark powers",
}

POOL_USES = {
    Pool.PHYSIQUE: "an extra move or action",
    Pool.FOCUS: "healing 1d3 damage points in a rest",
    Pool.REACTION: "a reaction",
    Pool.OBSERVATION: "an hour alert",
    Pool.INFLUENCE: "a command to two underlings",
    Pool.KNOWLEDGE: "identifying an item in a rest",
    Pool.POWER: "a power",
    Pool.FATE: "a reroll, or luck in place of a check",
}

AFFINITY_BLURBS = {
    Affinity.ARCANE: "Working magic, and knowing it when you see it",
    Affinity.ATTUNEMENT: "Sensing other planes; the summoner’s art",
    Affinity.BALLISTIC: "Shooting straight",
    Affinity.COMMERCE: "Earning, haggling and appraising",
    Affinity.DECEPTION: "Lies, feints and misdirection",
    Affinity.FAITH: "Calling on the gods, and their lore",
    Affinity.FINESSE: "Called shots, sleight of hand and debate",
    Affinity.INSPECTION: "Searching, decoding and reading people",
    Affinity.INTIMIDATION: "Bending others by threat or authority",
    Affinity.MEDICINE: "First aid, surgery and diagnosis",
    Affinity.NATURE: "Handling animals; knowing plants and beasts",
    Affinity.PERFORMANCE: "Showing off any skill before a crowd",
    Affinity.PERSUASION: "Winning people over by charm, force or logic",
    Affinity.STEALTH: "Going unnoticed, and hiding things",
    Affinity.SURVIVAL: "Hard travel, ropes and finding the way",
    Affinity.TECHNOLOGY: "Mending, piloting and commanding machines",
    Affinity.WEAPON: "Attacking and parrying hand to hand",
}

SUCCUMBING_STATES = {
    Track.WOUNDS: "Unconscious",
    Track.FATIGUE: "Collapsed",
    Track.STRESS: "Panicking",
    Track.FEAR: "Fleeing",
    Track.DEPRAVITY: "In thrall",
    Track.INSANITY: "Berserk",
    Track.CORRUPTION: "Overcome",
}


def succumbing_duties(track: Track, who: Person = YOU) -> tuple[str, str]:
    """What a character who succumbs to a track must do, and when their roll falls due."""
    you, your = who
    return {
        Track.WOUNDS: (f"{you.title()} can do nothing.", "each turn"),
        Track.FATIGUE: (
            f"{you.title()} lie spent.",
            f"each round, unless {you} spend a Focus point",
        ),
        Track.STRESS: (
            f"{you.title()} can take no action.",
            "on taking damage, and on starting a turn with an enemy in melee range",
        ),
        Track.FEAR: (
            f"{you.title()} must use {your} move and {your} action to get away.",
            f"when cornered by a threat that {you} can perceive",
        ),
        Track.DEPRAVITY: (f"{you.title()} must serve whatever caused this.", "each round served"),
        Track.INSANITY: (
            f"{you.title()} attack someone in melee range at random, with disadvantage.",
            f"each turn in which {you} hit nothing",
        ),
        Track.CORRUPTION: (
            f"{you.title()} can take no action, and a high roll corrupts all in melee range.",
            "each turn",
        ),
    }[track]


# Each house rule's name, and the words for its readings.
HALVES: tuple[str, dict[Halves, str]] = ("Halves round", {"down": "Down", "up": "Up"})
AFFINITY_BONUS: tuple[str, dict[AffinityBonus, str]] = (
    "An affinity adds",
    {"table": "+2, +4 or +6, by rank", "rank": "The rank itself"},
)
SUCCUMBING_REFRESHES: tuple[str, dict[SuccumbingRefreshes, str]] = (
    "Succumbing refreshes",
    {"all": "All tracks", "own": "Only those that overflow"},
)
RECROSSING: tuple[str, dict[Recrossing, str]] = (
    "A level reached again",
    {"once": "Does not spill or afflict again", "again": "Spills and afflicts again"},
)


def house_readings(house: HouseRules) -> dict[str, str]:
    """Each house rule's name, with the reading that is in force."""
    return {
        HALVES[0]: HALVES[1][house.halves],
        AFFINITY_BONUS[0]: AFFINITY_BONUS[1][house.affinity],
        SUCCUMBING_REFRESHES[0]: SUCCUMBING_REFRESHES[1][house.succumb],
        RECROSSING[0]: RECROSSING[1][house.recross],
    }


def printed_name(affliction: Affliction, level: int) -> str:
    """The game's own name for a level of an affliction, or at level 0, for the affliction."""
    return AFFLICTION_NAMES[affliction][level - 1] if level else affliction.title()


def affliction_name(character: Character, affliction: Affliction, level: int = 0) -> str:
    """The name of an affliction or one of its levels, after any renaming by the player."""
    for renaming in character.words.renamings:
        if (renaming.affliction, renaming.level) == (affliction, level) and renaming.name:
            return renaming.name
    return printed_name(affliction, level)
