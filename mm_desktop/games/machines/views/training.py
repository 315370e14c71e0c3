"""A character's experience and training, in words."""

from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Experience
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views.feature_forms import describe
from mm_desktop.views.english import listed, signed

FEATURES = "Origins, traits and powers"
NO_FEATURES = "Nothing yet. Add a race, a talent, a power…"
NO_LINES = "Nothing earned yet"


def ledger_line(line: Experience) -> tuple[str, str]:
    """Its reason and its amount."""
    return line.reason or "Earned", signed(line.amount)


def affinities_line(character: Character) -> str:
    held = listed(each.title() for each in derived.affinities(character))
    return f"{held}: {signed(derived.affinity_bonus(character))}" if held else "None yet"


def learnt(character: Character) -> list[Feature]:
    """The features that are not gear, kind by kind."""
    kinds = list(Kind)
    found = (each for each in character.features if each.kind is not Kind.GEAR)
    return sorted(found, key=lambda each: kinds.index(each.kind))


def about(feature: Feature) -> str:
    """A feature's kind, its effects, and as much of its description as its owner knows."""
    return describe(feature.but(text=feature.known_text))[1]
