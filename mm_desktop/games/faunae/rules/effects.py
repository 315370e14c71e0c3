"""Effects: passing states, such as a soaked coat or a stirring song, that modify a character."""

from msgspec import field

from mm_desktop.engine.effects import BaseEffect
from mm_desktop.engine.values import EnumCounts, Many, Modifier, Value
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck


class Modifiers(EnumCounts[Characteristic], frozen=True, omit_defaults=True):
    """What is added to each of the eleven characteristics."""

    strength: Modifier = 0
    constitution: Modifier = 0
    agility: Modifier = 0
    dexterity: Modifier = 0
    intelligence: Modifier = 0
    charisma: Modifier = 0
    speed: Modifier = 0
    size: Modifier = 0
    vision: Modifier = 0
    hearing: Modifier = 0
    scent: Modifier = 0


class CheckModifier(Value, frozen=True, omit_defaults=True):
    """What is added to a common check, or with none named, to every check."""

    check: CommonCheck | None = None
    modifier: Modifier = 0


class Effect(BaseEffect, frozen=True):
    """A named state that modifies characteristics or checks until it ends."""

    characteristics: Modifiers = field(default=Modifiers())
    checks: Many[CheckModifier] = ()
