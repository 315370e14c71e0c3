"""Where a hit is typed, with its price shown before it is taken."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.presentation.machines import prices
from mm_desktop.presentation.telling import Tone
from mm_desktop.rules.dice import parse
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.tables import TRACKS, Track
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.odds import HOW_FORECASTS_WORK
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.buttons import Button, Tick
from mm_desktop.ui.kit.fields import Field, Picker
from mm_desktop.ui.kit.layout import column, reveal, row
from mm_desktop.ui.kit.text import Label, explain
from mm_desktop.ui.kit.theme import px
from mm_desktop.ui.kit.timers import soon, timer

_PAUSE_MS = 60


def track_picker(name: str = "Track") -> Picker[Track]:
    return Picker(name, [(track, track.title()) for track in TRACKS])


class HitBar(QWidget):
    previewed = Signal()
    ended = Signal()

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        self.preview: prices.HitPreview | None = None
        # The forecast waits for a pause in the typing, so that no keystroke waits for it.
        self._pause = timer(self, _PAUSE_MS, self.forecast)
        self.track = track_picker()
        self.track.currentIndexChanged.connect(self.forecast)
        self.amount = Field("Amount", hint="4 or 2d3", action=self._pause.start)
        self.amount.setFixedWidth(px(84))
        self.cause = Field("Cause", hint="Cause, if you like")
        self.ignore_soak = Tick("No soak", action=self.forecast)
        self.amount.on_enter = self.cause.on_enter = self.take
        self.price = Label(role="small", wrap=True)
        explain(self.price, HOW_FORECASTS_WORK, "damage")
        heal = Button("Heal", self._heal, "small", "Removes this many damage points instead.")
        acts = (Button("Take it", self.take, "primary"), heal, Button("Cancel", self.end, "small"))
        fields = row(self.track, self.amount, (self.cause, 1), self.ignore_soak, *acts, gap=6)
        self.setLayout(column(fields, self.price, gap=4, margin=(6, 3)))

    def begin(self, track: Track, amount: str) -> None:
        self.track.choose(track)
        self.amount.setText(amount)
        self.cause.clear()
        self.ignore_soak.setChecked(False)
        self.show()
        self.amount.setFocus()
        self.forecast()
        soon(self, partial(reveal, self))

    def end(self) -> None:
        self._pause.stop()
        self.preview = None
        self.ended.emit()

    def _hit(self) -> do.Hit:
        dice = parse(self.amount.text())
        if dice.highest < 0:
            raise Refused(
                "A hit cannot be less than 0. To take points away, type a number and press Heal."
            )
        return do.Hit(self.track.value, str(dice), self.ignore_soak.isChecked())

    def forecast(self) -> None:
        said, tone, self.preview = "Type a number or dice, and press Enter.", Tone.QUIET, None
        try:
            if self.amount.words:
                self.preview = prices.preview(self.seat.character, self._hit())
                said = self.preview.sentence
                tone = Tone.WARNING if self.preview.dangerous else Tone.PLAIN
        except Refused as refusal:
            said = str(refusal)
        self.price.tell(said, tone)
        self.previewed.emit()

    def take(self) -> None:
        self._send(self._hit())

    def _heal(self) -> None:
        self._send(do.Heal(self.track.value, str(parse(self.amount.text()))))

    def _send(self, command: do.Hit | do.Heal) -> None:
        preview, self.preview = self.preview, None
        try:
            self.seat.do(command, self.cause.text() if isinstance(command, do.Hit) else "")
        except Refused:
            self.preview = preview
            raise
        self.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        else:
            super().keyPressEvent(event)
