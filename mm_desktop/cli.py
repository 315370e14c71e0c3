"""`mm-sheet`: characters, dice, PDFs and packs from a terminal."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mm_desktop import __version__, streams
from mm_desktop.arguments import Parser
from mm_desktop.drawing.qt import load_qt
from mm_desktop.engine.dice import parse, parse_labelled
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import DEFAULT_GAME, GAMES
from mm_desktop.views.dice import working, written
from mm_desktop.views.english import one_line, percent

if TYPE_CHECKING:
    from mm_desktop.storage.document import AnyDocument

# Each command imports what it needs, so that none waits for Qt or for a game it does not use.

_BAR_WIDTH = 40


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="mm-sheet", description="Characters, dice, PDFs and packs from a terminal."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    show = commands.add_parser("show", help="print a character from a .mmchar file or our PDF")
    show.add_argument("file", type=Path, metavar="FILE")
    show.add_argument("--json", action="store_true", help="one line of JSON for each character")
    show.set_defaults(run=_show)

    roll = commands.add_parser("roll", help="roll dice such as 2d3+1; the total comes last")
    roll.add_argument("dice", nargs="*", metavar="EXPR")
    roll.set_defaults(run=_roll)

    odds = commands.add_parser("odds", help="print the exact chance of each total")
    odds.add_argument("dice", nargs="*", metavar="EXPR")
    odds.add_argument("--json", action="store_true", help="an object from total to fraction")
    odds.set_defaults(run=_odds)

    pdf = commands.add_parser("pdf", help="print characters to one PDF")
    pdf.add_argument("files", nargs="*", type=Path, metavar="FILE")
    pdf.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    pdf.add_argument("--paper", choices=("a4", "letter"), type=str.lower)
    pdf.add_argument("--notes", action="store_true", help="include the journal and handouts")
    pdf.add_argument("--chronicle", action="store_true", help="include the chronicle")
    pdf.add_argument("--blank", action="store_true", help="add a blank sheet")
    pdf.add_argument("--fillable", action="store_true", help="make sheets that can be typed in")
    pdf.add_argument("--reference", action="store_true", help="add the one-page rules reference")
    pdf.add_argument(
        "--game",
        choices=list(GAMES),
        default=DEFAULT_GAME,
        help="the game of --blank and --reference",
    )
    pdf.set_defaults(run=_pdf)

    pack = commands.add_parser(
        "pack", help="make a content pack from a spreadsheet, or the reverse"
    )
    pack.add_argument("file", type=Path, metavar="FILE", help="CSV, XLSX, ODS or .mmpack")
    pack.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="OUT",
        help=".mmpack, .xlsx, .ods or .csv",
    )
    pack.set_defaults(run=_pack)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Returns the exit status."""
    streams.prepare()
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if rest and ("dice" not in options or any(word.startswith("--") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:  # To argparse, the "-1d4" of "2d6 -1d4" looks like an option.
        typed = list(sys.argv[1:] if arguments is None else arguments)[1:]
        options.dice = [word for word in typed if not word.startswith("--")]
    try:
        options.run(options)
        sys.stdout.flush()
    except Refused as refusal:
        print(f"mm-sheet: {_printable(one_line(str(refusal), 2_000))}", file=sys.stderr)
        return 1
    except OSError as error:
        if not streams.is_closed_pipe(error):
            raise
        return 1
    return 0


def _printable(line: str) -> str:
    """Replace control characters, so that text in a file cannot send codes to the terminal."""
    return line.translate(dict.fromkeys((*range(32), *range(127, 160)), " ")).rstrip()


def _characters_in(path: Path) -> "list[AnyDocument]":
    """The character in a file, or those in a PDF as they have been filled in."""
    from mm_desktop.storage import attachment, disk

    if not disk.is_pdf(path):
        return attachment.characters_in(path)
    from mm_desktop.play.paper import characters_as_filled

    return characters_as_filled(path)


def _show(options: argparse.Namespace) -> None:
    from msgspec import structs

    from mm_desktop.games.registry import game_named
    from mm_desktop.views.profile import written

    for number, document in enumerate(_characters_in(options.file)):
        presenter, character = game_named(document.game).presenter, document.so_far()
        if options.json:
            head = {"name": document.name, "game": document.game, "id": document.id}
            tail = {"waiting": bool(document.pending), "profile": structs.asdict(document.profile)}
            print(json.dumps(head | presenter.summary(character) | tail))
            continue
        if number > 0:
            print()
        lines = [
            document.name,
            f"{presenter.title} · {presenter.subtitle(character)}",
            presenter.status(character)[0],
        ]
        if document.pending:
            lines.append("A question is waiting for an answer.")
        lines += ["", *presenter.text(character)]
        if profile := written(document.profile):
            lines.append("")
        for label, text in profile.items():
            first, *rest = text.splitlines()
            lines += [f"{label}: {first}", *(f"  {line}" for line in rest)]
        print("\n".join(map(_printable, lines)))


def _roll(options: argparse.Namespace) -> None:
    from mm_desktop.play.dice_roller import DiceRoller

    dice, label = parse_labelled(" ".join(options.dice))
    title = f"{dice} ({_printable(label)})" if label else str(dice)
    print(f"{title}:", working(dice, DiceRoller().throw(dice)).replace("−", "-"))


def _odds(options: argparse.Namespace) -> None:
    from mm_desktop.engine.odds import PATIENT, distribution

    dice = parse(" ".join(options.dice))
    spread = distribution(dice, PATIENT)
    chances = spread.chances()
    if options.json:
        print(json.dumps({str(total): str(chance) for total, chance in chances.items()}))
        return
    print(f"{written(dice)}: {dice.lowest} to {dice.highest}, mean {float(spread.mean):g}")
    width, most = max(len(str(dice.lowest)), len(str(dice.highest))), max(spread.ways)
    for (total, chance), ways in zip(chances.items(), spread.ways, strict=True):
        bar = "#" * (_BAR_WIDTH * ways // most)
        print(f"{total:>{width}} {percent(chance):>4} {bar:<{_BAR_WIDTH}} {chance}")


def _pdf(options: argparse.Namespace) -> None:
    from mm_desktop.play.handouts import with_pictures
    from mm_desktop.storage import disk, folders, settings
    from mm_desktop.storage.pictures import PictureStore

    documents = [document for path in options.files for document in _characters_in(path)]
    if not (documents or options.blank or options.reference):
        raise Refused("Name a character’s file, or ask for --blank or --reference.")
    if any(disk.real(path) == disk.real(options.output) for path in options.files):
        raise Refused(f"{options.output} is one of the files to print. Choose another for -o.")
    try:
        load_qt()
        from mm_desktop.pdf import export
    except ImportError as error:
        raise Refused(f"Qt cannot be loaded: {error}") from None

    export.start_without_a_screen()
    chosen = options.paper or settings.load(folders.user_folders().settings).paper
    store = PictureStore(folders.user_folders().pictures)
    job = export.PrintJob(
        chosen or export.local_paper(),
        tuple(with_pictures(each, store) for each in documents),
        options.notes,
        options.chronicle,
        options.game if options.blank else "",
        options.game if options.reference else "",
        fillable=options.fillable,
    )
    printout = export.compose(job)
    export.save(printout, options.output)
    if warning := export.font_warning(printout):
        print(f"mm-sheet: {warning}", file=sys.stderr)


def _pack(options: argparse.Namespace) -> None:
    from mm_desktop.play import pack_sheets
    from mm_desktop.storage import disk, packs
    from mm_desktop.views.english import counted, listed

    if disk.real(options.file) == disk.real(options.output):
        raise Refused(f"{options.output} is the file to read. Choose another for -o.")
    left_out: list[str] = []
    try:
        if options.file.suffix.lower() == packs.SUFFIX:
            pack = packs.decode(disk.read(options.file))
        else:
            pack, left_out = pack_sheets.read_sheet(options.file)
    except Refused as refusal:
        raise Refused(f"{options.file}: {refusal}") from None
    pack_sheets.save(pack, options.output)
    print(_printable(f"{options.output}: {counted(len(pack.entries), 'item')}."))
    if left_out:
        print(_printable(f"Left out: {one_line(listed(left_out), 2_000)}."))


if __name__ == "__main__":
    sys.exit(main())
