"""The window that faces the players. It is given only a `PlayersView`, so it has no secrets."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence, QMouseEvent, QScreen

from mm_desktop.desktop.gm.board import MemberCell
from mm_desktop.desktop.gm.display_handout import draw_handout
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.window import Window, WindowHost
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.drawing.pictures import decoded
from mm_desktop.games.registry import game_named
from mm_desktop.play.players_view import PlayersView
from mm_desktop.views.formatted import plain
from mm_desktop.views.keys import full_screen_shortcut
from mm_desktop.views.marks import Tone

# It is laid out at this size, and scaled to whatever it is shown on.
_WIDTH, _HEIGHT, _MARGIN, _TURNS_WIDTH, _ROLL_HEIGHT = 1280, 720, 28, 290, 27
_HEADING = TextStyle(17, "accent", heading=True)


class _DisplayCanvas(Canvas):
    """Paints the title, the turn order, the party and the latest rolls."""

    view: PlayersView | None = None
    image = QImage()
    """The picture of the handout that is shown."""

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        if not (view := self.view):
            return
        scale = min(rect.width() / _WIDTH, rect.height() / _HEIGHT)
        painter.qt.scale(scale, scale)
        room = QRectF(0, 0, rect.width() / scale, rect.height() / scale).adjusted(
            _MARGIN, 16, -_MARGIN, -20
        )
        head = QRectF(room.x(), room.y(), room.width(), 52)
        used = painter.text(
            head,
            f"Round {view.round}" if view.round else "",
            TextStyle(30, "accent", heading=True),
            RIGHT,
        )
        painter.text(head.adjusted(0, 0, -used - 20, 0), view.title, TextStyle(34, heading=True))
        room.setTop(head.bottom() + 8)
        if view.turns:
            self._draw_turns(painter, QRectF(room.x(), room.y(), _TURNS_WIDTH, room.height()), view)
            room.setLeft(room.x() + _TURNS_WIDTH + 16)
        if view.handout:
            draw_handout(painter, room, view.handout, self.image)
            return
        shown = view.rolls[: 6 if len(view.party) <= 5 else 3]
        rolls = QRectF(
            room.x(),
            room.bottom() - 44 - _ROLL_HEIGHT * len(shown),
            room.width(),
            44 + _ROLL_HEIGHT * len(shown),
        )
        if shown:
            painter.box(rolls, "panel", radius=10)
            painter.text(QRectF(rolls.x() + 16, rolls.y() + 6, 200, 28), "Rolls", _HEADING)
            for at, text in enumerate(shown):
                line = QRectF(
                    rolls.x() + 16,
                    rolls.y() + 34 + at * _ROLL_HEIGHT,
                    rolls.width() - 32,
                    _ROLL_HEIGHT,
                )
                painter.text(
                    line, text[:200], TextStyle(21, bold=True) if not at else TextStyle(18, "muted")
                )
            room.setBottom(rolls.y() - 14)
        painter.box(room, "panel", radius=10)
        party = room.adjusted(12, 8, -12, -8)
        if view.shown == "everything":
            self._draw_board(painter, party, view)
        else:
            self._draw_name_cards(painter, party, view)

    def _draw_turns(self, painter: ThemedPainter, rect: QRectF, view: PlayersView) -> None:
        painter.box(rect, "panel", radius=10)
        painter.text(QRectF(rect.x() + 16, rect.y() + 6, 200, 28), "Turn order", _HEADING)
        height = min(52, (rect.height() - 48) / len(view.turns))
        for at, turn in enumerate(view.turns):
            place = QRectF(rect.x() + 8, rect.y() + 40 + at * height, rect.width() - 16, height - 2)
            if turn.current:
                painter.box(place, "accent", radius=8)
            colour = "on_accent" if turn.current else "muted" if turn.out else "text"
            place.adjust(12, 0, -8, 0)
            width = painter.text(
                place, turn.name, TextStyle(max(6, round(height * 0.46)), colour, turn.current)
            )
            if turn.out:
                y = place.center().y()
                painter.line((place.x(), y), (place.x() + width, y), colour=colour, weight=2)

    def _draw_name_cards(self, painter: ThemedPainter, rect: QRectF, view: PlayersView) -> None:
        presenter = game_named(view.game).presenter
        if len(view.party) > 8:
            columns = 3
        elif len(view.party) > 2:
            columns = 2
        else:
            columns = 1
        width = rect.width() / columns
        height = min(150, rect.height() / max(1, ceil(len(view.party) / columns)))
        size = max(6, round(min(32, height * 0.33)))
        for at, (name, portrait, character) in enumerate(view.party):
            row, column = divmod(at, columns)
            card = QRectF(
                rect.x() + column * width, rect.y() + row * height, width, height
            ).adjusted(5, 5, -5, -5)
            painter.box(card, "raised", radius=10)
            side = max(8, min(96, card.height() - 14))
            painter.portrait(
                QRectF(card.x() + 12, card.center().y() - side / 2, side, side), portrait, name
            )
            text_rect = card.adjusted(side + 26, 0, -10, 0)
            if character is not None:
                status, tone = presenter.status(character)
                painter.text(
                    text_rect.translated(0, size * 0.7), status, TextStyle(round(size * 0.68), tone)
                )
                text_rect.translate(0, -size * 0.45)
            painter.text(text_rect, name, TextStyle(size, bold=True))

    def _draw_board(self, painter: ThemedPainter, rect: QRectF, view: PlayersView) -> None:
        game = game_named(view.game)
        parts, presenter = game.board_parts, game.presenter
        names = 230  # The width of the first column.
        height = min(96, max(72, (rect.height() - 28) / max(1, len(view.party))))
        scale = min(1, rect.height() / (28 + height * len(view.party)))
        painter.qt.translate(rect.topLeft())
        painter.qt.scale(scale, scale)
        unit = (rect.width() / scale - names) / sum(each.min_width for each in parts.columns)
        lefts = [
            names + unit * sum(each.min_width for each in parts.columns[:at])
            for at in range(len(parts.columns))
        ]
        for left, each in zip(lefts, parts.columns, strict=True):
            painter.text(
                QRectF(left + 8, 0, each.min_width * unit - 8, 26),
                each.title,
                TextStyle(13, "accent", heading=True),
            )
        for at, (name, _, character) in enumerate(view.party):
            y, (status, tone) = 28 + at * height, presenter.status(character)
            if tone is Tone.QUIET:
                status = ""
            MemberCell(name, status, tone, parts.summary_lines(character)).paint(
                painter, QRectF(0, y, names, height)
            )
            for left, each, cell in zip(lefts, parts.columns, parts.cells(character), strict=True):
                cell.paint(painter, QRectF(left, y, each.min_width * unit, height))


class PlayerDisplay(Window):
    """The window for a second screen, where it opens full screen."""

    geometry_key, faces_players = "display", True

    def __init__(self, app: WindowHost, away_from: QScreen) -> None:
        super().__init__(app)
        self._full_screen_keys = QKeySequence(full_screen_shortcut())
        keys = self._full_screen_keys.toString(QKeySequence.SequenceFormat.NativeText)
        self.setWindowTitle(f"Player display – {keys} for full screen, Esc to close")
        self.setAcceptDrops(False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.picture = _DisplayCanvas()
        self.page_slot.set_content(self.picture)
        others = [screen for screen in QGuiApplication.screens() if screen is not away_from]
        if others and (
            self.geometry_key not in self.workspace.settings.windows or self.screen() is away_from
        ):
            self.setGeometry(others[0].geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        elif not others:  # Full screen would cover the GM's own window.
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.resize(away_from.availableSize() * 0.6)

    def set_view(self, view: PlayersView) -> None:
        if view != self.picture.view:
            handout, was = view.handout, self.picture.view
            if not was or was.handout != handout:
                content = self.workspace.pictures.read(handout.picture) if handout else None
                self.picture.image = decoded(content)
            self.picture.view = view
            self.apply_theme(view.game)
            turns = [f"{turn.name} (now)" if turn.current else turn.name for turn in view.turns]
            rest = [handout.name, plain(handout.text)] if handout else view.rolls
            self.picture.setAccessibleName(". ".join((view.title, *turns, *rest)))
            self.picture.update()

    def show_message(self, text: str) -> None:
        """Show nothing: messages are for the GM, and may name what is hidden."""

    def come_into_view(self) -> None:
        if len(QGuiApplication.screens()) == 1:
            self.close()  # It would only cover the GM's own window.
        else:
            super().come_into_view()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if QKeySequence(event.keyCombination()) == self._full_screen_keys:
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
