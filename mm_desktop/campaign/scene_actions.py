"""What the GM may do with scenes and pieces."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mm_desktop.campaign import scene_commands as commands, scene_forms
from mm_desktop.campaign.library_search import LibrarySearch
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.pieces import KINDS, kind_of
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter
from mm_desktop.campaign.scene_rules import scene_in
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.values import NAME_LENGTH, Refused
from mm_desktop.games.registry import GAMES
from mm_desktop.storage.adventure import Piece, Scene
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.disk import new_id
from mm_desktop.views.actions import Action
from mm_desktop.views.english import one_line

CHANGE_GAME: AnyGmAction = Action("Change the game…", form=scene_forms.game_form)


def game_actions() -> list[AnyGmAction]:
    return [Action(title, command=commands.ChooseGame(key)) for key, title in GAMES.items()]


def add_scene_action(campaign: Campaign) -> AnyGmAction:
    name = f"Scene {len(campaign.adventure.scenes) + 1}"
    return Action("Add a scene", command=commands.AddScene(new_id(), name))


def edit_scene_action(
    scene_id: str, name: str | None = None, read_aloud: str | None = None, notes: str | None = None
) -> AnyGmAction:
    return Action("Edit", command=commands.EditScene(scene_id, name, read_aloud, notes))


def move_scene_action(scene: Scene, to: int) -> AnyGmAction:
    return Action("Move", command=commands.MoveScene(scene.id, to))


def tick_action(scene: Scene) -> AnyGmAction:
    return Action(
        "Played", checked=scene.done, command=commands.TickScene(scene.id, not scene.done)
    )


def remove_scene_action(scene: Scene) -> AnyGmAction:
    return Action("Remove", command=commands.RemoveScene(scene.id))


def scene_actions(campaign: Campaign, scene: Scene) -> list[AnyGmAction]:
    """A scene's menu."""
    scenes = campaign.adventure.scenes
    at = scenes.index(scene)
    return [
        tick_action(scene),
        move_scene_action(scene, at - 1).but(label="Move up", enabled=at > 0),
        move_scene_action(scene, at + 1).but(label="Move down", enabled=at < len(scenes) - 1),
        Action("Duplicate", starts_group=True, command=commands.DuplicateScene(scene.id)),
        remove_scene_action(scene),
    ]


def new_piece_action(
    presenter: AnyGmPresenter, kind: PieceKind[Any], scene_id: str = ""
) -> AnyGmAction:
    form = partial(scene_forms.piece_form, presenter, kind, "", scene_id)
    return Action(f"New {kind.one.lower()}…", form=form)


def adding_actions(presenter: AnyGmPresenter, scene: Scene) -> list[AnyGmAction]:
    """The ways to give a scene a piece."""
    form = partial(scene_forms.placing_form, scene.id, LibrarySearch())
    return [
        *(new_piece_action(presenter, kind, scene.id) for kind in KINDS.values()),
        Action("From the library…", starts_group=True, form=form),
    ]


def edit_piece_action(presenter: AnyGmPresenter, piece: Piece, scene_id: str = "") -> AnyGmAction:
    form = partial(scene_forms.piece_form, presenter, kind_of(piece), piece.id, scene_id)
    return Action("Edit…", starts_group=True, form=form)


def move_piece_action(scene: Scene, piece: Piece, step: int) -> AnyGmAction:
    """Move a piece of a scene up by one place with a `step` of −1, or down with 1."""
    to = [each.id for each in scene.pieces].index(piece.id) + step
    return Action(
        "Move up" if step < 0 else "Move down",
        enabled=0 <= to < len(scene.pieces),
        command=commands.MovePiece(scene.id, piece.id, to),
    )


def play_actions(
    presenter: AnyGmPresenter, piece: Piece, count: int, scene_id: str, state: CampaignState[Any]
) -> Sequence[AnyGmAction]:
    """The ways to put a piece in play. The first is its row's button."""
    kind = kind_of(piece)
    if kind.play_unpriced and not scene_id:
        return kind.play_unpriced(presenter, piece)
    return kind.play(presenter, piece, count, state)


def piece_actions(
    presenter: AnyGmPresenter, piece: Piece, count: int, scene_id: str, state: CampaignState[Any]
) -> list[AnyGmAction]:
    """A piece's menu: in a scene, or with no `scene_id`, in the library."""
    found = [
        *play_actions(presenter, piece, count, scene_id, state),
        edit_piece_action(presenter, piece, scene_id),
    ]
    if scene_id:
        take_out = commands.TakeOutOfScene(scene_id, piece.id)
        own = scene_in(state.campaign.adventure, scene_id)
        moves = [move_piece_action(own, piece, step) for step in (-1, 1)]
        return [*found, *moves, Action("Take out of this scene", command=take_out)]
    if scene := state.campaign.scene:
        is_there = any(each.id == piece.id for each in scene.pieces)
        place = commands.PlacePieces(scene.id, {piece.id: 1})
        label = f"Add to {one_line(scene.name, 40)}"
        found.append(Action(label, enabled=not is_there, command=place))
    copy = piece.but(id=new_id(), name=f"{piece.name} (copy)"[:NAME_LENGTH])
    return [
        *found,
        Action("Duplicate", command=commands.KeepPiece(copy)),
        Action("Remove", command=commands.RemovePiece(piece.id)),
    ]


def taking_action(others: Sequence[Campaign]) -> AnyGmAction:
    prepared = [each for each in others if each.adventure.scenes or each.adventure.pieces]
    if not prepared:
        raise Refused("No other campaign on this laptop has scenes or a library.")
    return Action("Take…", form=partial(scene_forms.taking_form, prepared, LibrarySearch()))
