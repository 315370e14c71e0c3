"""What the GM has prepared to give the players: things to look at, and things to carry."""

from mm_desktop.engine.values import Id, Name, Text, Value


class Handout(Value, frozen=True):
    """Something for the players to read or look at."""

    id: Id
    name: Name
    text: Text = ""


class Loot(Value, frozen=True):
    """Gear and money that are found together."""

    id: Id
    name: Name
