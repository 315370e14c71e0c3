"""The example adventure, which each user plays in a copy of their own."""

from pathlib import Path

import msgspec

from mm_desktop.engine.values import Refused
from mm_desktop.play.campaign_library import campaigns
from mm_desktop.play.library import SAMPLES
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import campaign, disk, document
from mm_desktop.storage.adventure import Adventure, Piece
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.folders import RESOURCES, files_in
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.stored import encode

EXAMPLE = RESOURCES / "example"
NAME = "One Short (example)"
GAME = "machines"


def own_copy(workspace: Workspace) -> Path:
    """The user's copy, which is made unless a campaign has its name already."""
    for path, each in campaigns(workspace).items():
        if each.name == NAME:
            return path
    new = Campaign(game=GAME, name=NAME, id=disk.new_id(), adventure=_adventure(workspace))
    folder = workspace.folders.campaigns
    path = folder / new.file_name(campaign.SUFFIX)
    try:
        disk.write_own(path, encode(new.but(files=_copy_party(folder / new.id))))
    except OSError as error:
        raise Refused(f"The example cannot be copied. {disk.cause_of(error)}") from error
    return path


def _adventure(workspace: Workspace) -> Adventure:
    def with_picture(piece: Piece) -> Piece:
        path = EXAMPLE / f"{piece.id}.png"
        if isinstance(piece, Foe | Handout) and path.exists():
            return piece.but(picture=workspace.pictures.keep(path.read_bytes()))
        return piece

    written = msgspec.toml.decode((EXAMPLE / "adventure.toml").read_bytes(), type=Adventure)
    return written.with_pieces([with_picture(each) for each in written.pieces])


def _copy_party(folder: Path) -> tuple[str, ...]:
    """The samples become new characters beside the campaign, so the library stays the user's."""
    files = []
    for path in sorted(files_in(SAMPLES, document.SUFFIX)):
        sample = document.decode(disk.read(path))
        if sample.game == GAME:
            copy = document.as_new(sample, sample.name)
            place = folder / copy.file_name(document.SUFFIX)
            disk.write_own(place, encode(copy))
            files.append(str(place))
    return tuple(files)
