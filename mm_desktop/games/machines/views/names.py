"""The game's names for things, and a line of our own on each."""

from mm_desktop.games.machines.rules.character import Character, Symptom
from mm_desktop.games.machines.rules.tables import Ability, Affinity, Affliction, Pool, Track

LEVELS = ("not held", "Mild", "Moderate", "Severe")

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

# The state, what the character must do, and when the roll falls due.
SUCCUMBING = {
    Track.WOUNDS: ("Unconscious", "You can do nothing.", "each turn"),
    Track.FATIGUE: ("Collapsed", "You lie spent.", "each round, unless you spend a Focus point"),
    Track.STRESS: (
        "Panicking",
        "You can take no action.",
        "on each hit, and on starting a turn with an enemy in melee range",
    ),
    Track.FEAR: (
        "Fleeing",
        "Use your move and your action to get away.",
        "when cornered by a threat that you can perceive",
    ),
    Track.DEPRAVITY: ("In thrall", "Serve whatever brought you to this.", "each round served"),
    Track.INSANITY: (
        "Berserk",
        "Attack someone in melee range at random, with disadvantage.",
        "each turn in which you hit nothing",
    ),
    Track.CORRUPTION: (
        "Overcome",
        "You can take no action, and a high roll corrupts all in melee range.",
        "each turn",
    ),
}


HOUSE_RULES = {
    "halves": ("Halves round", {"down": "Down", "up": "Up"}),
    "affinity": ("An affinity adds", {"table": "+2, +4 or +6, by rank", "rank": "The rank itself"}),
    "succumb": ("Succumbing refreshes", {"all": "All tracks", "own": "Only those that overflow"}),
    "recross": (
        "A level reached again",
        {"once": "Does not spill or afflict again", "again": "Spills and afflicts again"},
    ),
}


def printed_name(affliction: Affliction, level: int) -> str:
    """Level 0 is the affliction itself."""
    return AFFLICTION_NAMES[affliction][level - 1] if level else affliction.title()


def affliction_name(character: Character, affliction: Affliction, level: int = 0) -> str:
    """As this table calls it."""
    for renaming in character.words.renamings:
        if (renaming.affliction, renaming.level) == (affliction, level) and renaming.name:
            return renaming.name
    return printed_name(affliction, level)
