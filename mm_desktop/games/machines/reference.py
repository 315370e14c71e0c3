"""The tables of the rules reference, made from the same data that the rules use."""

from mm_desktop.games.machines.rules import tables as rules
from mm_desktop.games.machines.rules.character import OwnWords
from mm_desktop.games.machines.rules.creation import COSTS
from mm_desktop.games.machines.views import names
from mm_desktop.games.machines.views.cards import check_modifier_note, effects_of
from mm_desktop.games.machines.views.rows import refills
from mm_desktop.views.english import listed, named, signed
from mm_desktop.views.reference import ReferenceTables, Rows


def abilities() -> Rows:
    return [
        ("Ability", "What it is", "A point buys", "Refills"),
        *(
            (a.title(), names.ABILITY_BLURBS[a], names.POOL_USES[pool], refills(pool))
            for a in rules.ABILITIES
            for pool in [rules.Pool(a)]
        ),
    ]


def tracks() -> Rows:
    columns = (rules.PRIMARY, rules.SECONDARY, rules.SPILLS_INTO)
    return [
        ("Track", "Primary", "Secondary", "Spills into"),
        *((t.title(), *(column[t].title() for column in columns)) for t in rules.TRACKS),
    ]


def thresholds() -> Rows:
    effects = {
        "primary": "Primary ability falls",
        "secondary": "Secondary ability falls",
        "spill": "The next track’s score rises",
        "gains": "Gain an affliction",
        "removal": "Removed from play",
    }

    def levels(effect: str) -> str:
        amounts = {level: getattr(each, effect) for level, each in rules.THRESHOLDS.items()}
        return listed(f"{at} (×{n})" if n > 1 else str(at) for at, n in amounts.items() if n)

    return [("Effect", "At score"), *((label, levels(effect)) for effect, label in effects.items())]


def difficulties() -> Rows:
    edges = {rules.ADVANTAGE_AT: ", advantage", rules.DISADVANTAGE_AT: ", disadvantage"}
    modifiers = rules.DIFFICULTY_MODIFIER.items()
    return [
        ("Difficulty", "Target"),
        *((named(each), signed(modifier) + edges.get(each, "")) for each, modifier in modifiers),
    ]


def afflictions() -> Rows:
    return [
        ("d6", "Each level’s effect"),
        *(
            (
                f"{face}\N{NO-BREAK SPACE}{each.title()}" if level == rules.MILD else "",
                f"{names.printed_name(each, level)} ({names.LEVELS[level]}). "
                f"{effects_of(each, rules.MILD, OwnWords())[level - 1]}"
                f"{check_modifier_note(each, level)}",
            )
            for face, each in enumerate(rules.AFFLICTIONS, 1)
            for level in rules.CHECK_BY_LEVEL
        ),
    ]


TABLES: ReferenceTables = {
    "abilities": abilities,
    "tracks": tracks,
    "thresholds": thresholds,
    "difficulties": difficulties,
    "afflictions": afflictions,
    "costs": lambda: [("Score", "Total cost"), *((str(s), str(c)) for s, c in COSTS.items())],
    "ranks": lambda: [
        ("Rank", "Bonus"),
        *((str(r), signed(b)) for r, b in rules.RANK_BONUS.items()),
    ],
    "affinities": lambda: [
        ("Affinity", "Good for"),
        *((each.title(), blurb) for each, blurb in names.AFFINITY_BLURBS.items()),
    ],
    "succumbing": lambda: [
        ("Cause", "State", "Roll"),
        *(
            (track.title(), f"{state}. {duty}", when)
            for track, state in names.SUCCUMBING_STATES.items()
            for duty, when in [names.succumbing_duties(track)]
        ),
    ],
}
