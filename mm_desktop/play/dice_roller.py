"""The app's own dice."""

from random import Random

from mm_desktop.engine.dice import Dice


class DiceRoller:
    """Rolls dice for the app, and records whether the user prefers to roll real ones."""

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or Random()
        self.real_dice = False
        """Whether people roll at the table and type the faces."""

    def throw(self, dice: Dice) -> tuple[int, ...]:
        """A random face for each die."""
        return tuple(self.random.randint(1, sides) for sides in dice.sides)
