"""The named uses of each affinity, such as first aid, with the ability that each one rolls."""

from typing import NamedTuple

from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Affinity


class Use(NamedTuple):
    """Something that anyone may try, and that its affinity helps with."""

    key: str
    """Files hold it, so it never changes."""
    name: str
    ability: Ability
    synonyms: str = ""
    """Other words by which a player may look for it."""
    attack: bool = False
    reaction: bool = False
    """Whether it is a reaction, which costs a Reaction point."""


_PHYSIQUE, _FOCUS, _REACTION = Ability.PHYSIQUE, Ability.FOCUS, Ability.REACTION
_OBSERVATION, _INFLUENCE = Ability.OBSERVATION, Ability.INFLUENCE
_KNOWLEDGE, _POWER = Ability.KNOWLEDGE, Ability.POWER

PARRY = Use("parry", "Parry", _REACTION, "block defend deflect", reaction=True)
UNARMED = Use("unarmed", "Unarmed attack", _PHYSIQUE, "punch kick brawl fight", attack=True)

USES_BY_AFFINITY: dict[Affinity | None, tuple[Use, ...]] = {
    Affinity.WEAPON: (
        Use("melee", "Melee attack", _PHYSIQUE, "strike stab swing fight", attack=True),
        PARRY,
    ),
    Affinity.BALLISTIC: (
        Use("shoot", "Shoot", _OBSERVATION, "fire ranged attack gun bow", attack=True),
    ),
    None: (UNARMED,),
    Affinity.ARCANE: (
        Use("innate_magic", "Work innate magic", _POWER, "cast spell manifest"),
        Use("channel", "Channel arcane energy", _FOCUS, "concentrate magic"),
        Use("identify_magic", "Identify magic", _KNOWLEDGE, "spell recognise detect"),
    ),
    Affinity.ATTUNEMENT: (
        Use("planar_lore", "Planar lore", _KNOWLEDGE, "recall planes elementals summoner"),
    ),
    Affinity.COMMERCE: (
        Use("haggle", "Haggle", _INFLUENCE, "buy purchase bargain barter trade shop"),
        Use("appraise", "Appraise", _KNOWLEDGE, "value price worth"),
        Use("labour", "Work as a labourer", _PHYSIQUE, "job earn porter carry"),
        Use("scribe", "Work as a scribe", _KNOWLEDGE, "job earn clerk write"),
    ),
    Affinity.DECEPTION: (
        Use("lie", "Lie", _INFLUENCE, "bluff deceive fib con"),
        Use("feint", "Feint", _PHYSIQUE, "fake melee"),
        Use("misdirect", "Misdirect", _REACTION, "trick distract"),
        Use("false_logic", "Mislead with facts", _KNOWLEDGE, "logic deceive baffle"),
    ),
    Affinity.FAITH: (
        Use("divine_power", "Call on the divine", _FOCUS, "pray miracle manifest cast"),
        Use("religious_lore", "Religious lore", _KNOWLEDGE, "recall gods scripture religion"),
    ),
    Affinity.FINESSE: (
        Use("called_strike", "Called shot, melee", _PHYSIQUE, "aim attack", attack=True),
        Use("called_shot", "Called shot, ranged", _OBSERVATION, "aim snipe attack", attack=True),
        Use("sleight", "Sleight of hand", _REACTION, "pickpocket steal palm"),
        Use("debate_wit", "Debate with wit", _INFLUENCE, "argue"),
        Use("debate_learning", "Debate with learning", _KNOWLEDGE, "argue"),
    ),
    Affinity.INSPECTION: (
        Use("search", "Search", _OBSERVATION, "look find spot notice perception investigate"),
        Use("deduce", "Deduce or decode", _KNOWLEDGE, "logic cipher cypher puzzle"),
        Use("research", "Research", _KNOWLEDGE, "read books library study"),
        Use("read_person", "See through someone", _INFLUENCE, "insight sense motive detect lie"),
        Use("interpret", "Interpret an old text", _KNOWLEDGE, "ancient translate decipher"),
    ),
    Affinity.INTIMIDATION: (
        Use("command", "Browbeat", _INFLUENCE, "intimidate command order bully coerce"),
        Use("frighten", "Frighten", _PHYSIQUE, "intimidate scare menace threaten"),
    ),
    Affinity.MEDICINE: (
        Use("first_aid", "First aid", _FOCUS, "heal bandage treat wounds"),
        Use("surgery", "Surgery", _REACTION, "operate heal"),
        Use("diagnose", "Diagnose", _KNOWLEDGE, "illness disease autopsy cause of death"),
    ),
    Affinity.NATURE: (
        Use("coax_animal", "Coax an animal", _INFLUENCE, "calm tame befriend beast"),
        Use("wrangle", "Wrangle an animal", _REACTION, "ride control handle beast"),
        Use("nature_lore", "Identify wildlife", _KNOWLEDGE, "plant herb animal beast"),
    ),
    Affinity.PERFORMANCE: (
        Use("perform", "Speak, sing or act", _INFLUENCE, "perform speech orate drama music"),
        Use("trick_shot", "Show off your aim", _OBSERVATION, "perform marksmanship trick shot"),
        Use("swordplay", "Show off swordplay", _PHYSIQUE, "perform flourish"),
    ),
    Affinity.PERSUASION: (
        Use("charm", "Charm", _INFLUENCE, "persuade convince talk flatter diplomacy"),
        Use("lean_on", "Lean on someone", _PHYSIQUE, "persuade threaten intimidate"),
        Use("reason", "Reason with someone", _KNOWLEDGE, "persuade convince logic argue"),
    ),
    Affinity.STEALTH: (
        Use("go_unseen", "Go unnoticed", _REACTION, "sneak hide creep unseen quietly"),
        Use("covert_strike", "Strike unnoticed", _PHYSIQUE, "backstab sneak attack", attack=True),
        Use("covert_shot", "Shoot unnoticed", _OBSERVATION, "snipe sneak attack", attack=True),
        Use("signal", "Pass a secret message", _INFLUENCE, "signal whisper hint"),
        Use("encrypt", "Encrypt a message", _KNOWLEDGE, "code cipher cypher"),
        Use("conceal", "Conceal an item", _KNOWLEDGE, "hide stash smuggle"),
    ),
    Affinity.SURVIVAL: (
        Use("march", "Endure a journey", _PHYSIQUE, "travel march hike trek"),
        Use("bad_food", "Stomach bad food", _PHYSIQUE, "resist poison eat"),
        Use("ropes", "Use ropes", _REACTION, "knot tie climb"),
        Use("craft_tool", "Make a simple tool", _REACTION, "craft improvise"),
        Use("navigate", "Navigate", _KNOWLEDGE, "find the way lost map"),
        Use("hazards", "Recognise a hazard", _KNOWLEDGE, "danger spot"),
    ),
    Affinity.TECHNOLOGY: (
        Use("mend", "Mend a machine", _PHYSIQUE, "repair fix maintain"),
        Use("pilot", "Pilot a vehicle", _PHYSIQUE, "drive fly steer"),
        Use("diagnose_machine", "Diagnose a machine", _KNOWLEDGE, "understand insight fault"),
        Use("operate", "Operate a machine", _KNOWLEDGE, "use device complex"),
        Use("rite_focus", "Machine rite, by focus", _FOCUS, "cult ritual"),
        Use("rite_power", "Machine rite, by power", _POWER, "cult ritual"),
        Use("machine_spirit", "Rule a machine spirit", _INFLUENCE, "control command"),
    ),
}
USES = {use.key: use for uses in USES_BY_AFFINITY.values() for use in uses}
USE_CHECKS = {
    use.key: Check(use.ability, affinity, attack=use.attack, use=use.key)
    for affinity, uses in USES_BY_AFFINITY.items()
    for use in uses
}
"""The check that each use is rolled with, by its key."""


def is_reaction(check: Check) -> bool:
    """Whether making this check costs a Reaction point."""
    return check.use in USES and USES[check.use].reaction
