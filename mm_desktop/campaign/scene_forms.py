"""The forms that fill the library and the scenes."""

from collections.abc import Sequence
from typing import Any

from mm_desktop.campaign import scene_commands as commands
from mm_desktop.campaign.library_search import Entry, LibrarySearch, kind_title
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.presenter import AnyGmForm, AnyGmPresenter
from mm_desktop.campaign.scene_rules import piece_in, scene_in
from mm_desktop.campaign.state import AnyState
from mm_desktop.games.registry import GAMES
from mm_desktop.storage.adventure import MOST_IN_A_SCENE, Adventure, Scene
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.foes import Foe
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone


def piece_form(
    presenter: AnyGmPresenter,
    kind: PieceKind[Any],
    piece_id: str,
    scene_id: str,
    form: AnyGmForm,
    state: AnyState,
) -> None:
    """Edit a piece, or with no id, make one. With a scene, the piece is put in that too."""
    adventure = state.campaign.adventure
    was = piece_in(adventure, piece_id) if piece_id else None
    users = [each for each in adventure.scenes if any(p.id == piece_id for p in each.pieces)]
    intro = f"It is in {len(users)} scenes, and changes in them all." if len(users) > 1 else ""
    form.describe(f"{'Edit' if was else 'New'} {kind.one.lower()}", intro, size=(640, 0))
    piece, count = kind.fields(presenter, was, form, state), 1
    if scene_id and isinstance(piece, Foe):
        counts = {each.id: each.count for each in scene_in(adventure, scene_id).pieces}
        count = form.number("How many", counts.get(piece_id, 1), 1, MOST_IN_A_SCENE)
    form.submit("Save", commands.KeepPiece(piece, scene_id, count))


def game_form(form: AnyGmForm, state: AnyState) -> None:
    """Correct the game of a campaign that has no party yet."""
    form.describe("Change the game", "Scenes, people and handouts stay as they are.")
    other = next(key for key in GAMES if key != form.original.game)
    form.submit("Change", commands.ChooseGame(form.choice("Game", GAMES, other)))


def _ticked(form: AnyGmForm, search: LibrarySearch, entries: Sequence[Entry]) -> list[Entry]:
    """A list to search and tick. Returns what is ticked, even if the search now hides it."""
    found = search.find(entries, form.text("Search", placeholder="Names and text"))
    ids = set(form.ticked("Library", [each.id for each in entries]))
    if found:
        names = {each.id: one_line(each.name, 80) for each in found}
        kinds = {each.id: kind_title(each) for each in found}
        form.choice("Library", names, details=kinds, style="list", label="", ticked=ids)
    else:
        form.note("Nothing has those words." if entries else "There is nothing to add.", "muted")
    return [each for each in entries if each.id in ids]


def placing_form(scene_id: str, search: LibrarySearch, form: AnyGmForm, state: AnyState) -> None:
    """Put pieces of the library in a scene."""
    adventure = state.campaign.adventure
    scene = scene_in(adventure, scene_id)
    form.describe("Add from the library", f"Tick what {scene.name} needs.", size=(560, 560))
    placed, counts = {each.id for each in scene.pieces}, {}
    for each in _ticked(form, search, [p for p in adventure.pieces if p.id not in placed]):
        counts[each.id] = 1
        if isinstance(each, Foe):
            name = f"How many: {one_line(each.name, 24)}"
            counts[each.id] = form.number(name, 1, 1, MOST_IN_A_SCENE, key=each.id)
    form.submit("Add", commands.PlacePieces(scene_id, counts))


def taking_form(
    others: Sequence[Campaign], search: LibrarySearch, form: AnyGmForm, state: AnyState
) -> None:
    """Copy scenes and pieces from another campaign."""
    intro = "A scene brings its pieces. What you have already is left as it is."
    form.describe("Take from another campaign", intro, size=(600, 600))
    others = sorted(others, key=lambda each: each.game not in ("", state.game))
    titles = {
        at: f"{each.name} ({GAMES[each.game]})" if each.game else each.name
        for at, each in enumerate(others)
    }
    source = others[form.choice("Campaign", titles)]
    theirs, ours = source.adventure, state.campaign.adventure
    if state.game and source.game not in ("", state.game):
        problem = f"That is for {GAMES[source.game]}, and this campaign is for {GAMES[state.game]}."
        form.note(problem, tone=Tone.BAD)
        form.submit("Take", None)
        return
    known = {each.id for each in ours.scenes} | {each.id for each in ours.pieces}
    entries: list[Entry] = [*theirs.scenes, *theirs.pieces]
    ticked = _ticked(form, search, [each for each in entries if each.id not in known])
    scenes = tuple(each for each in ticked if isinstance(each, Scene))
    ids = {each.id for each in ticked} | {each.id for scene in scenes for each in scene.pieces}
    taken = Adventure(scenes).with_pieces([each for each in theirs.pieces if each.id in ids])
    form.alternative("Take everything", commands.TakeFromCampaign(source.game, theirs))
    form.submit("Take", commands.TakeFromCampaign(source.game, taken))
