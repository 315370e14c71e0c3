"""A command's chances of making a character fail, succumb, gain an affliction or be removed."""

from msgspec import structs

from mm_desktop.games.machines.rules import commands, events
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import SEVERE
from mm_desktop.games.machines.views import prices
from mm_desktop.views.marks import Tone
from mm_desktop.views.stakes import Risk, risk_of


def risks(
    character: Character, command: commands.AnyCommand, effort: int = prices.EFFORT
) -> list[Risk]:
    """From the very forecast that words the player's price."""
    endings = prices.endings_of(character, command, effort=effort)
    can_worsen = min(structs.astuple(character.afflictions)) < SEVERE
    succumbs = risk_of("Succumbs", endings, lambda e: e.all(events.Succumbed), Tone.WARNING)
    found = [
        succumbs._replace(already=bool(character.causes)),
        risk_of(
            "Affliction", endings, lambda e: can_worsen and e.all(events.Gain), Tone.AFFLICTION
        ),
        risk_of("Removed", endings, lambda e: e.character.removed, Tone.BAD),
    ]
    if isinstance(command, commands.MakeCheck):
        return [_fails(character, command), *found]
    return found


def _fails(character: Character, command: commands.MakeCheck) -> Risk:
    """Always exact. A tie in an opposed check is no failure."""
    chance = prices.fail_chance(character, command)
    return Risk("Fails", chance, chance)
