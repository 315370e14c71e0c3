"""The players' display. It draws a `PlayersView` and can reach nothing else."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QScreen

from mm_desktop.desktop.gm.board import NameCell
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.window import Window, WindowHost
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.registry import game_named
from mm_desktop.play.players_view import PlayersView
from mm_desktop.views.marks import Tone

# It is laid out at this size, and scaled to whatever it is shown on.
_WIDTH, _HEIGHT, _MARGIN, _TURNS, _ROLL = 1280, 720, 28, 290, 27
_HEADING = TextStyle(17, "accent", heading=True)


class _Picture(Canvas):
    view: PlayersView | None = None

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
            f"Round {view.round}" * bool(view.round),
            TextStyle(30, "accent", heading=True),
            RIGHT,
        )
        painter.text(head.adjusted(0, 0, -used - 20, 0), view.title, TextStyle(34, heading=True))
        room.setTop(head.bottom() + 8)
        if view.turns:
            self._turns(painter, QRectF(room.x(), room.y(), _TURNS, room.height()), view)
            room.setLeft(room.x() + _TURNS + 16)
        shown = view.rolls[: 6 if len(view.party) <= 5 else 3]
        rolls = QRectF(
            room.x(), room.bottom() - 44 - _ROLL * len(shown), room.width(), 44 + _ROLL * len(shown)
        )
        if shown:
            painter.box(rolls, "panel", radius=10)
            painter.text(QRectF(rolls.x() + 16, rolls.y() + 6, 200, 28), "Rolls", _HEADING)
            for at, text in enumerate(shown):
                line = QRectF(
                    rolls.x() + 16, rolls.y() + 34 + at * _ROLL, rolls.width() - 32, _ROLL
                )
                painter.text(
                    line, text[:200], TextStyle(21, bold=True) if not at else TextStyle(18, "muted")
                )
            room.setBottom(rolls.y() - 14)
        painter.box(room, "panel", radius=10)
        (self._board if view.shown == "everything" else self._names)(
            painter, room.adjusted(12, 8, -12, -8), view
        )

    def _turns(self, painter: ThemedPainter, rect: QRectF, view: PlayersView) -> None:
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

    def _names(self, painter: ThemedPainter, rect: QRectF, view: PlayersView) -> None:
        presenter, across = (
            game_named(view.game).presenter,
            1 + (len(view.party) > 2) + (len(view.party) > 8),
        )
        width = rect.width() / across
        height = min(150, rect.height() / max(1, -(-len(view.party) // across)))
        size = max(6, round(min(32, height * 0.33)))
        for at, (name, portrait, character) in enumerate(view.party):
            down, along = divmod(at, across)
            card = QRectF(
                rect.x() + along * width, rect.y() + down * height, width, height
            ).adjusted(5, 5, -5, -5)
            painter.box(card, "raised", radius=10)
            side = min(96, card.height() - 14)
            painter.portrait(
                QRectF(card.x() + 12, card.center().y() - side / 2, side, side), portrait, name
            )
            words = card.adjusted(side + 26, 0, -10, 0)
            if character is not None:
                status, tone = presenter.status(character)
                painter.text(
                    words.translated(0, size * 0.7), status, TextStyle(round(size * 0.68), tone)
                )
                words.translate(0, -size * 0.45)
            painter.text(words, name, TextStyle(size, bold=True))

    def _board(self, painter: ThemedPainter, rect: QRectF, view: PlayersView) -> None:
        parts, presenter, names = (
            game_named(view.game).board_parts,
            game_named(view.game).presenter,
            230,
        )
        height = min(96, max(72, (rect.height() - 28) / max(1, len(view.party))))
        scale = min(1, rect.height() / (28 + height * len(view.party)))
        painter.qt.translate(rect.topLeft())
        painter.qt.scale(scale, scale)
        unit = (rect.width() / scale - names) / sum(each.least for each in parts.columns)
        lefts = [
            names + unit * sum(each.least for each in parts.columns[:at])
            for at in range(len(parts.columns))
        ]
        for left, each in zip(lefts, parts.columns, strict=True):
            painter.text(
                QRectF(left + 8, 0, each.least * unit - 8, 26),
                each.title,
                TextStyle(13, "accent", heading=True),
            )
        for at, (name, _, character) in enumerate(view.party):
            y, (status, tone) = 28 + at * height, presenter.status(character)
            NameCell(name, status * (tone is not Tone.QUIET), tone, parts.glance(character)).paint(
                painter, QRectF(0, y, names, height)
            )
            for left, each, cell in zip(lefts, parts.columns, parts.cells(character), strict=True):
                cell.paint(painter, QRectF(left, y, each.least * unit, height))


class PlayerDisplay(Window):
    place, public = "display", True

    def __init__(self, app: WindowHost, away_from: QScreen) -> None:
        super().__init__(app)
        self.setWindowTitle("Player display – F11 for full screen, Esc to close")
        self.setAcceptDrops(False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.picture = _Picture()
        self.page_slot.put(self.picture)
        others = [screen for screen in QGuiApplication.screens() if screen is not away_from]
        if others and (
            self.place not in self.workspace.settings.windows or self.screen() is away_from
        ):
            self.setGeometry(others[0].geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        elif not others:  # Full screen would cover the GM's own window.
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.resize(away_from.availableSize() * 0.6)

    def display(self, view: PlayersView) -> None:
        if view != self.picture.view:
            self.picture.view = view
            self.apply_theme(view.game)
            turns = [turn.name + " (now)" * turn.current for turn in view.turns]
            self.picture.setAccessibleName(". ".join((view.title, *turns, *view.rolls)))
            self.picture.update()

    def show_message(self, text: str) -> None:
        """Messages are the GM's, and may name what is hidden."""

    def come_into_view(self) -> None:
        if len(QGuiApplication.screens()) == 1:
            self.close()  # It would only cover the GM's own window.
        else:
            super().come_into_view()

    def _toggle(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self._toggle()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
