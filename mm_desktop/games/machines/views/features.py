"""Races, classes, powers, gear and training in a line each."""

from mm_desktop.games.machines.rules.character import Proficiency
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind
from mm_desktop.games.machines.rules.tables import ABILITIES, TRACKS
from mm_desktop.views.english import numeral, signed


def harm(damage: Harm) -> str:
    return f"{damage.amount.strip()} {damage.track.title()}"


def cost(feature: Feature) -> str:
    costs = ((feature.power_cost, "Power"), (feature.fate_cost, "Fate"))
    return " and ".join(f"{points} {pool}" for points, pool in costs if points)


def title(feature: Feature) -> str:
    return feature.name + (f" ×{numeral(feature.quantity)}" if feature.quantity != 1 else "")


def effects(feature: Feature) -> str:
    parts = [f"{a.title()} {signed(n)}" for a in ABILITIES if (n := feature.abilities[a])]
    parts += [f"{t.title()} soak {signed(n)}" for t in TRACKS if (n := feature.soak[t])]
    parts += [f"Fate {signed(feature.fate)}"] * bool(feature.fate)
    parts += [f"{affinity.title()} affinity" for affinity in feature.affinities]
    parts += [f"starts with {harm(damage)}" for damage in feature.starting_damage]
    parts += [f"costs {cost(feature)}"] * bool(cost(feature))
    if weapon := feature.weapon:
        check = weapon.ability.title()
        check = f"{weapon.affinity.title()} ({check})" if weapon.affinity else check
        parts.append(f"{harm(weapon.damage)} on {check}")
        if weapon.proficiency:
            penalty = f", or −{weapon.untrained_penalty}" * bool(weapon.untrained_penalty)
            parts.append(f"needs {weapon.proficiency}{penalty}")
    if feature.knowledge_left:
        parts.append(f"studied {feature.knowledge_spent} of {feature.knowledge_needed}")
    elif feature.knowledge_needed:
        parts.append("identified")
    return " · ".join(parts)


def kind(feature: Feature) -> str:
    return "Equipped" if feature.kind is Kind.GEAR and feature.equipped else feature.kind.title()


def line(feature: Feature) -> str:
    return " · ".join(filter(None, (kind(feature), effects(feature))))


def training(proficiency: Proficiency, bonus: int) -> str:
    state = signed(bonus) if proficiency.trained else "untrained"
    penalty = f" −{proficiency.untrained_penalty}" * bool(proficiency.untrained_penalty)
    if proficiency.trained and penalty:
        penalty = f" (untrained{penalty})"
    return f"{proficiency.ability.title()}, {state}{penalty}"
