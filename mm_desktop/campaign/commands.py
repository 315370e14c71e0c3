"""Everything that the GM can do to a campaign, as plain data. `K` is a character's command."""

from typing import Generic

from mm_desktop.campaign.fight_commands import FightCommand
from mm_desktop.campaign.handout_commands import HandoutCommand
from mm_desktop.campaign.hazard_commands import HazardCommand
from mm_desktop.campaign.scene_commands import SceneCommand
from mm_desktop.engine.flow import K
from mm_desktop.engine.rules import Command
from mm_desktop.storage.campaign import Shown
from mm_desktop.storage.foes import Attack, Foe


class Rename(Command, frozen=True, tag="Rename"):
    """Give the campaign a name."""

    name: str


class ShowPlayers(Command, frozen=True, tag="ShowPlayers"):
    """Choose how much of the party the players' display shows."""

    shown: Shown


class WatchFolder(Command, frozen=True, tag="WatchFolder"):
    """Use this folder for the table, or with an empty path, none."""

    folder: str


class AddToParty(Command, frozen=True, tag="AddToParty"):
    """Add characters, given as their ids by the paths of their files."""

    characters: dict[str, str]


class RemoveFromParty(Command, frozen=True, tag="RemoveFromParty"):
    """Leave characters out, even if they are in the table's folder."""

    ids: tuple[str, ...]


class BringBackRemoved(Command, frozen=True, tag="BringBackRemoved"):
    """Stop leaving out the characters that were removed from the party."""


class AddFoes(Command, frozen=True, tag="AddFoes"):
    """Add fresh foes like this one, and perhaps keep their kind in the library."""

    foe: Foe
    count: int = 1
    keep: bool = False


class EditFoe(Command, frozen=True, tag="EditFoe"):
    """Change the foe that has this one's id. Its damage changes only if `damage` is given."""

    foe: Foe
    damage: int | None = None
    keep: bool = False


class HideFoe(Command, frozen=True, tag="HideFoe"):
    """Hide a foe from the players, or reveal it."""

    id: str
    hidden: bool = True


class DropOutFoe(Command, frozen=True, tag="DropOutFoe"):
    """Take a foe out of the fight, or bring it back."""

    id: str
    out: bool = True


class RemoveFoe(Command, frozen=True, tag="RemoveFoe"):
    """Take a foe out of the encounter altogether."""

    id: str


class PutFoesInPlay(Command, frozen=True, tag="PutFoesInPlay"):
    """Add copies of a foe of the library. Unless they are `more`, its scene may have none yet."""

    id: str
    count: int = 1
    more: bool = False


class ShowFoe(Command, frozen=True, tag="ShowFoe"):
    """Put the picture of a foe, in play or in the library, on the players' display."""

    id: str


class MakeAttack(Command, frozen=True, tag="MakeAttack"):
    """Have a foe attack some characters, by their ids."""

    foe: str
    attack: Attack
    targets: tuple[str, ...]


class SetInitiative(Command, frozen=True, tag="SetInitiative"):
    """Give characters and foes their numbers, by id, and sort the turn order by them."""

    numbers: dict[str, int | None]


class MoveInOrder(Command, frozen=True, tag="MoveInOrder"):
    """Move a character or a foe to a place in the turn order, counted from 0."""

    id: str
    to: int


class NextTurn(Command, frozen=True, tag="NextTurn"):
    """Give the turn to whoever is next, which starts the encounter if it has not begun."""


class EndEncounter(Command, frozen=True, tag="EndEncounter"):
    """Clear the foes and the rounds, and tell each character that the encounter is over."""


class DismissCue(Command, frozen=True, tag="DismissCue"):
    """Stop showing the cue that arose from a chronicle entry."""

    entry: str


class LogDice(Command, frozen=True, tag="LogDice"):
    """Write down dice that the GM has rolled for no rule."""

    dice: str
    faces: tuple[int, ...]
    public: bool = False


class GiveOrders(Command, Generic[K], frozen=True, tag="GiveOrders"):
    """Send characters a command each, by their ids. `label` names it for undo."""

    label: str
    commands: dict[str, K]
    cause: str = ""


class SetHouseRules(Command, Generic[K], frozen=True, tag="SetHouseRules"):
    """Send every member the command that sets their house rules, and all who join later too."""

    command: K


class SharePacks(Command, frozen=True, tag="SharePacks"):
    """Choose which of the GM's content packs the players are sent, by their ids."""

    ids: tuple[str, ...]


class AskPlayers(Command, Generic[K], frozen=True, tag="AskPlayers"):
    """Call for a check or a rest. Each player makes their own choices before it runs."""

    label: str
    commands: dict[str, K]
    why: str = ""


class RollInSecret(Command, Generic[K], frozen=True, tag="RollInSecret"):
    """Roll checks for characters, by their ids, that only the GM sees and that change no sheet."""

    checks: dict[str, K]


class RollForFoe(Command, frozen=True, tag="RollForFoe"):
    """Roll a plain check for a foe."""

    id: str


class OpposedCheck(Command, Generic[K], frozen=True, tag="OpposedCheck"):
    """Set one character or foe against another. `checks` has the sides that roll, by their ids."""

    one: str
    other: str
    checks: dict[str, K]
    secret: bool = False
    why: str = ""


class Strike(Command, Generic[K], frozen=True, tag="Strike"):
    """Hit characters and foes alike. Characters get `command`, and each foe a roll of `amount`."""

    targets: tuple[str, ...]
    command: K
    amount: str
    ignore_soak: bool = False
    cause: str = ""
    attacker: str = ""
    cue: str = ""
    """The chronicle entry whose cue it answers."""


CampaignCommand = (
    Rename
    | SceneCommand
    | HandoutCommand
    | ShowPlayers
    | WatchFolder
    | AddToParty
    | RemoveFromParty
    | BringBackRemoved
    | AddFoes
    | EditFoe
    | HideFoe
    | DropOutFoe
    | RemoveFoe
    | PutFoesInPlay
    | ShowFoe
    | MakeAttack
    | SetInitiative
    | MoveInOrder
    | NextTurn
    | EndEncounter
    | DismissCue
    | LogDice
    | FightCommand[K]
    | GiveOrders[K]
    | SetHouseRules[K]
    | SharePacks
    | AskPlayers[K]
    | HazardCommand
    | RollInSecret[K]
    | RollForFoe
    | OpposedCheck[K]
    | Strike[K]
)
