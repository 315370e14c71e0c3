"""Carries out a command line, in the app that it started or in one that was running already."""

from pathlib import Path

from mm_desktop.desktop.app import Application
from mm_desktop.desktop.player import PlayerWindow
from mm_desktop.desktop.request import Reply, Request
from mm_desktop.engine.values import Refused
from mm_desktop.storage import disk
from mm_desktop.storage.kinds import FileKind, kind_of


def carry_out(app: Application, request: Request) -> Reply:
    """Returns what the command should print."""
    paths = [Path(name) for name in request.paths]
    folder = Path(request.folder) if request.folder else None
    try:
        if request.listen:
            from mm_desktop.table.network.addresses import parse_listen

            app.workspace.listen_at(parse_listen(request.listen))
        if request.open_table:
            return Reply(link=_open_table(app, paths, request.gm, folder))
        if request.join:
            _join(app, paths, request.join)
        else:
            app.start(paths, request.gm, folder)
    except Refused as refusal:
        return Reply(error=" ".join(str(refusal).split()))
    return Reply()


def _open_table(app: Application, paths: list[Path], gm: bool, folder: Path | None) -> str:
    """Open the table of the campaign named, or else of the last one. Returns the invitation."""
    named = [path for path in paths if kind_of(path) is FileKind.CAMPAIGN]
    if len(named) > 1:
        raise Refused("A table is for one campaign. Name only one.")
    _require_found(paths)
    if named and folder:
        raise Refused("Name a campaign or a folder, but not both.")
    if gm or paths:
        app.start(paths, gm, folder)
    window = app.open_gm()
    if not window.opened or (named and window.opened.path != disk.real(named[0])):
        raise Refused(f"{named[0].name if named else 'The campaign'} cannot be opened.")
    return window.open_table().host.link


def _join(app: Application, paths: list[Path], link: str) -> None:
    """Join a table with the character named, or else with the last one."""
    from mm_desktop.table.network.addresses import parse_destination

    destination, last = parse_destination(link), app.workspace.settings.last
    named = [path for path in paths if kind_of(path) is FileKind.CHARACTER]
    if len(named) > 1:
        raise Refused("One character joins at a time. Name only one.")
    if not named and last and kind_of(Path(last)) is FileKind.CHARACTER:
        named = [Path(last)]
    if not named:
        raise Refused("There is no character to join with. Name its file.")
    _require_found(paths)
    app.open_paths([path for path in paths if path not in named])
    window = app.open_character(named[0])
    if not (isinstance(window, PlayerWindow) and window.sheet):
        raise Refused(f"{named[0].name} cannot be opened without a choice. Open it first.")
    window.join_table(destination)


def _require_found(paths: list[Path]) -> None:
    """A mistyped name must not bring another campaign or character to the table."""
    for path in paths:
        if not disk.stamp_of(path):
            raise Refused(f"There is no file at {path}.")
