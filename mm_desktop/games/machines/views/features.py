"""Races, classes, powers, gear and training in a line each."""

from mm_desktop.games.machines.rules.character import Character, Proficiency
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Recharge
from mm_desktop.games.machines.rules.tables import ABILITIES, TRACKS
from mm_desktop.games.machines.rules.using import ammunition_for
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.views.dice import split_amount
from mm_desktop.views.english import counted, numeral, signed
from mm_desktop.views.gear import Ammunition, facts

RECHARGES = {
    Recharge.ENCOUNTER: "per encounter",
    Recharge.REST: "per rest",
    Recharge.LONG_REST: "per long rest",
}


def harm(damage: Harm) -> str:
    """Damage in words, such as `1d6 Wounds`."""
    amount, label = split_amount(damage.amount.strip())
    words = f"{amount} {damage.track.title()}"
    return f"{words} ({label})" if label else words


def cost(feature: Feature) -> str:
    """What using a feature costs, such as `1 Power and 1 Fate`. Empty if it is free."""
    costs = ((feature.power_cost, "Power"), (feature.fate_cost, "Fate"))
    return " and ".join(f"{points} {pool}" for points, pool in costs if points)


def uses_left(feature: Feature) -> str:
    """Such as `1 of 2 uses left per rest`. Empty if there is no limit."""
    if not feature.uses:
        return ""
    return (
        f"{feature.uses_left} of {counted(feature.uses, 'use')} left {RECHARGES[feature.recharge]}"
    )


def uses_key(feature: Feature) -> str:
    """A feature's id with no dots, since they separate the parts of a PDF field's name."""
    return feature.id.replace(".", "~")


def title(feature: Feature) -> str:
    """A feature's name, with its quantity if that is not 1."""
    return feature.name + (f" ×{numeral(feature.quantity)}" if feature.quantity != 1 else "")


def effects(feature: Feature) -> str:
    """All that a feature gives, costs and needs, on one line."""
    parts = [f"{a.title()} {signed(n)}" for a in ABILITIES if (n := feature.abilities[a])]
    parts += [f"{t.title()} soak {signed(n)}" for t in TRACKS if (n := feature.soak[t])]
    if feature.fate:
        parts.append(f"Fate {signed(feature.fate)}")
    parts += [f"{affinity.title()} affinity" for affinity in feature.affinities]
    parts += [f"starts with {harm(damage)}" for damage in feature.starting_damage]
    if cost(feature):
        parts.append(f"costs {cost(feature)}")
    if feature.uses_spent and feature.uses:
        parts.append(uses_left(feature))
    elif feature.uses:
        parts.append(f"{counted(feature.uses, 'use')} {RECHARGES[feature.recharge]}")
    if feature.consumable:
        parts.append("each use takes one")
    if weapon := feature.weapon:
        check = weapon.ability.title()
        check = f"{weapon.affinity.title()} ({check})" if weapon.affinity else check
        parts.append(f"{harm(weapon.damage)} on {check}" if weapon.damage else f"rolls {check}")
        if weapon.proficiency and weapon.untrained_penalty:
            parts.append(f"needs {weapon.proficiency}, or −{weapon.untrained_penalty}")
        elif weapon.proficiency:
            parts.append(f"needs {weapon.proficiency}")
        if weapon.ammunition:
            parts.append(f"uses up {weapon.ammunition}")
    if effect := feature.effect:
        parts.append(f"starts {effect.name} ({EFFECTS.about(effect)})")
    if feature.knowledge_left:
        parts.append(f"studied {feature.knowledge_spent} of {feature.knowledge_needed}")
    elif feature.knowledge_needed:
        parts.append("identified")
    return " · ".join(parts)


def kind(feature: Feature) -> str:
    """A feature's kind, or `Equipped` for gear that is in use."""
    return "Equipped" if feature.kind is Kind.GEAR and feature.active else feature.kind.title()


def line(feature: Feature) -> str:
    """A feature's kind and effects, on one line."""
    return " · ".join(filter(None, (kind(feature), effects(feature))))


def ammunition_left(character: Character) -> dict[str, Ammunition]:
    """What is left for each weapon that uses ammunition, by the weapon's id."""
    by_name: dict[str, Ammunition] = {}
    found = {}
    for each in character.features:
        if each.weapon and (name := each.weapon.ammunition):
            if name not in by_name:
                stacks = ammunition_for(character, each)
                by_name[name] = Ammunition(name, sum(stack.quantity for stack in stacks))
            found[each.id] = by_name[name]
    return found


def gear_facts(feature: Feature, left: Ammunition | None) -> list[str]:
    """For a written list: any ammunition that is left, and the price, weight and place."""
    return list(filter(None, (left.text if left else "", facts(feature))))


def training(proficiency: Proficiency, bonus: int) -> str:
    """A proficiency's ability, with its bonus or its penalty."""
    ability, penalty = proficiency.ability.title(), proficiency.untrained_penalty
    if not proficiency.trained:
        return f"{ability}, untrained −{penalty}" if penalty else f"{ability}, untrained"
    if penalty:
        return f"{ability}, {signed(bonus)} (untrained −{penalty})"
    return f"{ability}, {signed(bonus)}"
