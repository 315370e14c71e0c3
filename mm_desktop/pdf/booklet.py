"""The adventure as a booklet, from which the GM can run it with no laptop."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from mm_desktop.campaign.pieces import KINDS
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.pdf.booklet_pieces import PADDING, TEXT, PieceCards
from mm_desktop.pdf.formatted import beside, formatted_lines, indented
from mm_desktop.pdf.pages import (
    MARGIN,
    SMALL,
    Block,
    PageLayout,
    Printout,
    height_of,
    space,
    stacked,
)
from mm_desktop.storage.adventure import Adventure, Piece, Scene
from mm_desktop.storage.settings import Paper
from mm_desktop.storage.stored import now
from mm_desktop.views.english import counted, day, one_line
from mm_desktop.views.marks import Mark

GM_ONLY = "For the GM only"
IN_NO_SCENE = "In no scene"
_SCENE_TITLE, _READ_ALOUD = TextStyle(21, heading=True), TextStyle(14)
_LEAST_FOR_A_SCENE = 300
"""A scene starts on a new page unless there is this much room."""


def compose_booklet(
    paper: Paper, game: str, name: str, adventure: Adventure, pictures: Mapping[str, bytes]
) -> Printout:
    """Lay out the title and contents, each scene, and then the pieces that are in none."""
    printout = Printout(paper, f"{one_line(name)} (GM only)")
    page = PageLayout(printout, game, f"{GM_ONLY} · {one_line(name)}")
    cards = PieceCards(page, game_named(game).gm_presenter, pictures)
    placed = {each.id for scene in adventure.scenes for each in scene.pieces}
    spare = [(each, 1) for each in adventure.pieces if each.id not in placed]
    titles = [f"{at}. {one_line(each.name)}" for at, each in enumerate(adventure.scenes, 1)]
    if spare:
        titles.append(IN_NO_SCENE)
    starts: dict[str, int] = {}
    _title(page, name, adventure)
    _contents(page, titles, starts)
    for title, scene in zip(titles, adventure.scenes, strict=False):
        starts[title] = _start_section(page, title, scene.done)
        _scene_text(page, scene)
        _pieces(page, cards, title, adventure.pieces_of(scene))
    if spare:
        starts[IN_NO_SCENE] = _start_section(page, IN_NO_SCENE, None)
        _pieces(page, cards, IN_NO_SCENE, spare)
    return printout


def _title(page: PageLayout, name: str, adventure: Adventure) -> None:
    page.row((0, [space(30)]))
    page.text(one_line(name), TextStyle(36 if len(name) < 60 else 18, heading=True), CENTRE, 8)
    printed = f"printed {day(now())}"
    about = f"{GAMES[page.game]} · {counted(len(adventure.scenes), 'scene')} · {printed}"
    page.text(about, TextStyle(13, "muted"), CENTRE, 14)

    def stamp(painter: ThemedPainter, rect: QRectF) -> None:
        box = QRectF(rect.center().x() - 90, rect.y(), 180, 30)
        painter.box(box, line="text", radius=4, weight=1.5)
        painter.text(box, GM_ONLY, TextStyle(15, bold=True), CENTRE)

    page.drawing(46, stamp)
    key = "Read the shaded text aloud. All else is yours, and handouts are printed apart."
    if adventure.foes:
        key += (
            " A foe makes its checks with its score. "
            f"{game_named(page.game).gm_presenter.attacks.by_hand} Take its soak off each hit, and "
            "cross a box for each point that gets through. With all crossed, it is defeated."
        )
    page.row((70, page.lines(key, TextStyle(12, "muted"), page.width - 140, CENTRE)), after=14)


def _contents(page: PageLayout, titles: Sequence[str], starts: Mapping[str, int]) -> None:
    """The page numbers are read from `starts` when they are drawn, by which time it is filled."""
    width = page.width

    def number(title: str, painter: ThemedPainter, x: float, y: float) -> None:
        painter.text(QRectF(x, y, width, 16), str(starts[title]), TextStyle(13, bold=True), RIGHT)

    page.heading("Contents", TextStyle(16, heading=True))
    page.row((0, [space(4)]))
    for title in titles:
        lines = page.lines(title, TEXT, width - 50)
        page.row((0, lines), (0, [Block(16, partial(number, title))]), after=7, ruled=True)


def _start_section(page: PageLayout, title: str, done: bool | None) -> int:
    """Place a title, with a box to tick unless `done` is None. Returns its page's number."""
    if page.room < _LEAST_FOR_A_SCENE:
        page.new_page()
    elif page.y > MARGIN:
        page.row((0, [space(24)]))

    def tick_box(painter: ThemedPainter, x: float, y: float) -> None:
        painter.text(QRectF(x, y + 6, 32, 14), "Done", SMALL)
        painter.box(QRectF(x + 32, y + 6, 14, 14), line="edge", radius=2)
        if done:
            painter.mark(Mark.GOOD, x + 39, y + 13)

    style = _SCENE_TITLE if len(title) < 90 else _SCENE_TITLE._replace(size=14)
    heading = stacked(page.lines(title, style, page.width - 60))
    if done is not None:
        heading = beside(heading, Block(22, tick_box), page.width - 46)
    page.row((0, [heading, page.rule("text", 10)]))
    return page.count


def _scene_text(page: PageLayout, scene: Scene) -> None:
    inset, width = PADDING + 6, page.width
    if lines := formatted_lines(page, scene.read_aloud, _READ_ALOUD, width - 2 * inset):
        label = page.lines("Read aloud", TextStyle(10, "muted", bold=True))
        lines[0] = stacked([space(8), *label, space(2), lines[0]])
        lines[-1] = stacked([lines[-1], space(10)])
        page.row((0, _shaded(indented(lines, inset), width)), after=10)
    page.row((0, formatted_lines(page, scene.notes, TEXT, width)), after=10)


def _shaded(blocks: Sequence[Block], width: float) -> list[Block]:
    """Each block paints its own strip of the shading, so that it can run over a page."""

    def strip(block: Block, painter: ThemedPainter, x: float, y: float) -> None:
        # Strips overlap a little, or a reader would show seams between them.
        painter.box(QRectF(x, y, width, block.height + 1), "raised", radius=0)
        painter.box(QRectF(x, y, 3, block.height + 1), "edge", radius=0)
        block.draw(painter, x, y)

    return [Block(each.height, partial(strip, each)) for each in blocks]


def _pieces(
    page: PageLayout, cards: PieceCards, title: str, pieces: Sequence[tuple[Piece, int]]
) -> None:
    """The cards, kind by kind. One that fits on a page is never split."""
    continued = page.lines(f"{one_line(title, 80)}, continued", TextStyle(12, "muted", bold=True))
    for kind in KINDS:
        for piece, count in pieces:
            if isinstance(piece, kind):
                blocks = cards.card(piece, count)
                if page.room < height_of(blocks) < page.bottom - MARGIN - height_of(continued) - 6:
                    page.new_page()
                    page.row((0, continued), after=6)
                page.row((0, blocks), after=8)
