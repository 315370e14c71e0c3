"""What the GM can do with handouts and loot."""

from mm_desktop.engine.rules import Command
from mm_desktop.storage.handouts import Share


class ShowHandout(Command, frozen=True, tag="ShowHandout"):
    """Put a handout on the players' display, or with None, take it off."""

    id: str | None


class GiveHandout(Command, frozen=True, tag="GiveHandout"):
    """Send a handout to characters, who keep it."""

    id: str
    to: tuple[str, ...]


class GiveLoot(Command, frozen=True, tag="GiveLoot"):
    """Hand out some or all of what is left of some loot."""

    id: str
    shares: tuple[Share, ...]
    told: bool = False
    """Whether all the players are told who gets what."""


class RestockLoot(Command, frozen=True, tag="RestockLoot"):
    """Forget what has been given of some loot, so that it can be found again."""

    id: str


HandoutCommand = ShowHandout | GiveHandout | GiveLoot | RestockLoot
