"""What each command on the scenes and the library does."""

from typing import assert_never

from mm_desktop.campaign import scene_commands as commands
from mm_desktop.campaign.change import AnyChange
from mm_desktop.campaign.pieces import kind_of
from mm_desktop.engine.values import (
    NAME_LENGTH,
    TEXT_LENGTH,
    Refused,
    replaced,
    require_name,
    without,
)
from mm_desktop.games.registry import GAMES
from mm_desktop.storage.adventure import MOST_IN_A_SCENE, Adventure, Piece, Placed, Scene
from mm_desktop.storage.disk import new_id
from mm_desktop.views.english import counted, listed, one_line


def perform(change: AnyChange, command: commands.SceneCommand) -> None:
    was = change.campaign.adventure
    match command:
        case commands.KeepPiece(piece, scene_id, count):
            kind = kind_of(piece)
            label = f"saving {piece.name.strip()}"
            now = was.with_pieces(replaced(was.pieces, kind.checked(piece)))
            if scene_id:
                now = _placed(now, scene_id, {piece.id: count})
        case commands.RemovePiece(piece_id):
            label = f"removing {piece_in(was, piece_id).name}"
            scenes = tuple(_without_piece(each, piece_id) for each in was.scenes)
            if users := sum(one != other for one, other in zip(scenes, was.scenes, strict=True)):
                change.message = f"Also taken out of {counted(users, 'scene')}. Undo puts it back."
            now = was.with_pieces(without(was.pieces, piece_id)).but(scenes=scenes)
        case commands.PlacePieces(scene_id, counts):
            label, now = "adding to a scene", _placed(was, scene_id, counts)
        case commands.TakeOutOfScene(scene_id, piece_id):
            label = "taking out of a scene"
            now = _with_scene(was, _without_piece(scene_in(was, scene_id), piece_id))
        case commands.MovePiece(scene_id, piece_id, to):
            label = f"moving {piece_in(was, piece_id).name}"
            now = _with_scene(was, _with_piece_at(scene_in(was, scene_id), piece_id, to))
        case commands.AddScene(scene_id, name):
            label, now = "adding a scene", _with_scene(was, Scene(scene_id, require_name(name)))
        case commands.EditScene():
            label, now = "editing a scene", _with_scene(was, _edited(was, command))
        case commands.TickScene(scene_id, done):
            label, now = "ticking a scene", _with_scene(was, scene_in(was, scene_id).but(done=done))
        case commands.MoveScene(scene_id, to):
            label, now = "moving a scene", _inserted(was, scene_in(was, scene_id), to)
        case commands.DuplicateScene(scene_id):
            scene = scene_in(was, scene_id)
            copy = scene.but(id=new_id(), name=f"{scene.name} (copy)"[:NAME_LENGTH], done=False)
            label, now = "duplicating a scene", _inserted(was, copy, was.scenes.index(scene) + 1)
        case commands.RemoveScene(scene_id):
            label = f"removing {scene_in(was, scene_id).name}"
            now = was.but(scenes=without(was.scenes, scene_id))
        case commands.ChooseGame(game):
            label, now = "choosing the game", was
            _choose_game(change, game)
        case commands.TakeFromCampaign():
            label, now = "taking from another campaign", _take(change, command)
        case _:
            assert_never(command)
    change.label, change.campaign = label, change.campaign.but(adventure=now)
    if now.pieces and not change.campaign.game:
        # Its pieces name this game's checks and tracks, so a party of the other must not join.
        change.campaign = change.campaign.but(game=change.state.game)


def scene_in(adventure: Adventure, scene_id: str) -> Scene:
    for scene in adventure.scenes:
        if scene.id == scene_id:
            return scene
    raise Refused("That scene is no longer in the campaign.")


def piece_in(adventure: Adventure, piece_id: str) -> Piece:
    for piece in adventure.pieces:
        if piece.id == piece_id:
            return piece
    raise Refused("That is no longer in the library.")


def _with_scene(adventure: Adventure, scene: Scene) -> Adventure:
    return adventure.but(scenes=replaced(adventure.scenes, scene))


def _inserted(adventure: Adventure, scene: Scene, at: int) -> Adventure:
    others, at = without(adventure.scenes, scene.id), max(0, at)
    return adventure.but(scenes=(*others[:at], scene, *others[at:]))


def _without_piece(scene: Scene, piece_id: str) -> Scene:
    kept = without(scene.pieces, piece_id)
    return scene if kept == scene.pieces else scene.but(pieces=kept)


def _with_piece_at(scene: Scene, piece_id: str, at: int) -> Scene:
    moved = [each for each in scene.pieces if each.id == piece_id]
    if not moved:
        raise Refused("That is no longer in this scene.")
    others, at = without(scene.pieces, piece_id), max(0, at)
    return scene.but(pieces=(*others[:at], *moved, *others[at:]))


def _placed(adventure: Adventure, scene_id: str, counts: dict[str, int]) -> Adventure:
    scene = scene_in(adventure, scene_id)
    if not counts:
        raise Refused("Tick what the scene needs.")
    for piece_id, count in counts.items():
        if not 1 <= count <= MOST_IN_A_SCENE:
            raise Refused(f"A scene can have 1 to {MOST_IN_A_SCENE} of one foe.")
        place = Placed(piece_in(adventure, piece_id).id, count)
        scene = scene.but(pieces=replaced(scene.pieces, place))
    return _with_scene(adventure, scene)


def _edited(adventure: Adventure, edit: commands.EditScene) -> Scene:
    scene = scene_in(adventure, edit.id)
    for text in (edit.read_aloud, edit.notes):
        if text and len(text) > TEXT_LENGTH:
            raise Refused(f"That has {len(text):,} characters; the most is {TEXT_LENGTH:,}.")
    return scene.but(
        name=scene.name if edit.name is None else require_name(edit.name),
        read_aloud=scene.read_aloud if edit.read_aloud is None else edit.read_aloud,
        notes=scene.notes if edit.notes is None else edit.notes,
    )


def _choose_game(change: AnyChange, game: str) -> None:
    """Set the campaign's game. It can be changed until something depends on it."""
    if game not in GAMES:
        raise Refused(f"There is no game called {game}.")
    campaign, ours = change.campaign, change.state.game
    if ours and ours != game:
        if change.state.members or campaign.files or campaign.folder or campaign.outbox:
            raise Refused(f"The party plays {GAMES[ours]}. Start a new campaign for another game.")
        adventure = campaign.adventure
        bound: list[Piece] = [
            *adventure.hazards,
            *(each for each in adventure.foes if each.attacks),
            *(each for each in adventure.loot if each.gear),
            *campaign.encounter.foes,
        ]
        if bound:
            names = [one_line(each.name, 40) for each in bound[:5]]
            if len(bound) > len(names):
                names.append(f"{len(bound) - len(names)} more")
            raise Refused(f"First remove what is made for {GAMES[ours]}: {listed(names)}.")
    change.campaign = campaign.but(game=game)


def _require_game(change: AnyChange, game: str) -> None:
    """Make the campaign one for this game, unless it is already one for another."""
    if game not in GAMES:
        raise Refused(f"There is no game called {game}.")
    ours = change.state.game
    if ours and ours != game:
        raise Refused(f"That is for {GAMES[game]}, and this campaign is for {GAMES[ours]}.")
    change.campaign = change.campaign.but(game=game)


def _take(change: AnyChange, command: commands.TakeFromCampaign) -> Adventure:
    """Scenes and pieces keep their ids, which is how they are known if they come again."""
    if command.game:
        _require_game(change, command.game)
    ours, taken = change.campaign.adventure, command.taken
    if not (taken.scenes or taken.pieces):
        raise Refused("Tick what you want to take.")
    known = {each.id for each in ours.scenes} | {each.id for each in ours.pieces}
    scenes = [each.but(done=False) for each in taken.scenes if each.id not in known]
    pieces = [each for each in taken.pieces if each.id not in known]
    if not (scenes or pieces):
        raise Refused("This campaign has all of that already.")
    change.message = f"Took {counted(len(scenes), 'scene')} and {counted(len(pieces), 'piece')}."
    return ours.with_pieces([*ours.pieces, *pieces]).but(scenes=(*ours.scenes, *scenes))
