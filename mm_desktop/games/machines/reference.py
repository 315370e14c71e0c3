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
        ("Ability", "What it is"),
        *((each.title(), names.ABILITY_BLURBS[each]) for each in rules.ABILITIES),
    ]


def pools() -> Rows:
    return [
        ("Points", "One buys", "Refills"),
        *((each.title(), names.POOL_USES[each], refills(each)) for each in rules.Pool),
    ]


def tracks() -> Rows:
    columns = (rules.PRIMARY, rules.SECONDARY, rules.SPILLS_INTO)
    return [
        ("Track", "Primary", "Secondary", "Spills into"),
        *((t.title(), *(column[t].title() for column in columns)) for t in rules.TRACKS),
    ]


def thresholds() -> Rows:
    effects = {
        "primary": "Primary ability −1",
        "secondary": "Secondary ability −1",
        "spill": "The next track’s score +1",
        "gains": "Gain an affliction",
        "removal": "Removed from play",
    }

    def levels(effect: str) -> str:
        amounts = {level: getattr(each, effect) for level, each in rules.THRESHOLDS.items()}
        once = listed(str(at) for at, amount in amounts.items() if amount == 1)
        twice = listed(str(at) for at, amount in amounts.items() if amount == 2)
        return f"{once}; twice at {twice}" if twice else once

    return [("Effect", "At score"), *((label, levels(effect)) for effect, label in effects.items())]


def difficulties() -> Rows:
    edges = {rules.ADVANTAGE_AT: ", advantage", rules.DISADVANTAGE_AT: ", disadvantage"}
    modifiers = rules.DIFFICULTY_MODIFIER.items()
    return [
        ("Difficulty", "Target"),
        *((named(each), signed(modifier) + edges.get(each, "")) for each, modifier in modifiers),
    ]


def ladder() -> Rows:
    """The nine difficulties in three columns, which is what lets the reference fit one page."""
    steps = [" ".join(step) for step in difficulties()[1:]]
    return [("Easier", "Middling", "Harder"), *(steps[row::3] for row in range(3))]


def afflictions() -> Rows:
    rows = [("d6", "Each level’s effect")]
    for face, affliction in enumerate(rules.AFFLICTIONS, 1):
        for level, effect in enumerate(effects_of(affliction, rules.MILD, OwnWords()), 1):
            name = f"{names.printed_name(affliction, level)} ({names.LEVELS[level]})"
            text = f"{name}. {effect}{check_modifier_note(affliction, level)}"
            if level == rules.MILD:
                rows.append((str(face), f"{affliction.upper()}: {text}"))
            else:
                rows.append(("", text))
    return rows


TABLES: ReferenceTables = {
    "abilities": abilities,
    "pools": pools,
    "tracks": tracks,
    "thresholds": thresholds,
    "ladder": ladder,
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
