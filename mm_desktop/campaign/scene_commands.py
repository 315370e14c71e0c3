"""What the GM can do to the scenes and the library of an adventure."""

from mm_desktop.engine.rules import Command
from mm_desktop.storage.adventure import Adventure, Piece


class KeepPiece(Command, frozen=True, tag="KeepPiece"):
    """Put a piece in the library, in place of any with its id. A `scene` gets `count` of it."""

    piece: Piece
    scene: str = ""
    count: int = 1


class RemovePiece(Command, frozen=True, tag="RemovePiece"):
    """Take a piece out of the library, and out of every scene."""

    id: str


class PlacePieces(Command, frozen=True, tag="PlacePieces"):
    """Put pieces of the library in a scene, or change how many it has. The counts are by id."""

    scene: str
    counts: dict[str, int]


class TakeOutOfScene(Command, frozen=True, tag="TakeOutOfScene"):
    """Take a piece out of one scene. The library keeps it."""

    scene: str
    id: str


class MovePiece(Command, frozen=True, tag="MovePiece"):
    """Move a piece to a place in its scene's list, counted from 0."""

    scene: str
    id: str
    to: int


class AddScene(Command, frozen=True, tag="AddScene"):
    """Add an empty scene at the end."""

    id: str
    name: str


class EditScene(Command, frozen=True, tag="EditScene"):
    """Change those of a scene's texts that are given."""

    id: str
    name: str | None = None
    read_aloud: str | None = None
    notes: str | None = None


class TickScene(Command, frozen=True, tag="TickScene"):
    """Mark a scene as played, or as still to come."""

    id: str
    done: bool = True


class MoveScene(Command, frozen=True, tag="MoveScene"):
    """Move a scene to a place in the list, counted from 0."""

    id: str
    to: int


class DuplicateScene(Command, frozen=True, tag="DuplicateScene"):
    """Add a copy of a scene after it. The two share their pieces."""

    id: str


class RemoveScene(Command, frozen=True, tag="RemoveScene"):
    """Remove a scene. The library keeps its pieces."""

    id: str


class ChooseGame(Command, frozen=True, tag="ChooseGame"):
    """Say which game a campaign is for, or correct that, before it has a party."""

    game: str


class TakeFromCampaign(Command, frozen=True, tag="TakeFromCampaign"):
    """Add scenes and pieces of a campaign for `game`, except those that this one has already."""

    game: str
    taken: Adventure


SceneCommand = (
    KeepPiece
    | RemovePiece
    | PlacePieces
    | TakeOutOfScene
    | MovePiece
    | AddScene
    | EditScene
    | TickScene
    | MoveScene
    | DuplicateScene
    | RemoveScene
    | ChooseGame
    | TakeFromCampaign
)
