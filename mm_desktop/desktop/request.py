"""What a command line asks of the app, and what it is told in reply."""

import sys
from pathlib import Path

from mm_desktop import __version__
from mm_desktop.engine.values import Refused, Value


class Request(Value, frozen=True, forbid_unknown_fields=False):
    """The options of `mm-desktop`, in a form that can be handed to a running app."""

    paths: tuple[str, ...] = ()
    gm: bool = False
    folder: str | None = None
    open_table: bool = False
    listen: str = ""
    join: str = ""
    id: str = ""
    """Names the files of a request that is handed over, and of its reply."""

    @property
    def is_for_a_table(self) -> bool:
        return bool(self.open_table or self.listen or self.join)


class Reply(Value, frozen=True):
    """What the command prints: an invitation, an error or nothing."""

    link: str = ""
    error: str = ""


def parse_request() -> Request:
    """Read the command line, or exit with a one-line error."""
    if not sys.argv[1:]:  # The usual start need not wait for a parser to load.
        return Request()
    from mm_desktop.arguments import Parser

    parser = Parser(prog="mm-desktop", description="A character sheet and GM screen.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="a character, pack, campaign or library"
    )
    parser.add_argument(
        "--gm", nargs="?", const="", metavar="FOLDER", help="open the GM screen, watching FOLDER"
    )
    side = parser.add_mutually_exclusive_group()
    side.add_argument(
        "--open-table", action="store_true", help="open the campaign's table, and print its link"
    )
    side.add_argument("--join", metavar="LINK", help="join a table, by its link or its address")
    parser.add_argument("--listen", metavar="ADDRESS[:PORT]", help="where a table listens")
    options = parser.parse_intermixed_args()
    files, folder = options.files, options.gm
    if folder and folder.lower().endswith(".mmcampaign") and Path(folder).is_file():
        files, folder = [folder, *files], ""
    if folder and not Path(folder).is_dir():
        parser.error(f"there is no folder at {folder}")
    if options.join is not None and folder is not None:
        parser.error("argument --join: not allowed with argument --gm")
    try:
        _check_addresses(options.listen, options.join)
    except Refused as refusal:
        parser.error(str(refusal))
    return Request(
        tuple(str(Path(name).absolute()) for name in files),
        folder is not None,
        folder and str(Path(folder).absolute()),
        options.open_table,
        options.listen or "",
        options.join or "",
    )


def _check_addresses(listen: str | None, link: str | None) -> None:
    if listen is None and link is None:
        return
    from mm_desktop.table.network.addresses import parse_destination, parse_listen

    for option, typed, parse in (
        ("--listen", listen, parse_listen),
        ("--join", link, parse_destination),
    ):
        try:
            if typed is not None:
                parse(typed)
        except Refused as refusal:
            raise Refused(f"argument {option}: {refusal}") from None
