"""Where a hit is typed, with its price shown before it is taken."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.dice.odds import HOW_FORECASTS_WORK
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.layout import column, reveal, row
from mm_desktop.desktop.widgets.text import Label, explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.desktop.widgets.timers import soon, timer
from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import TRACKS, Track
from mm_desktop.games.machines.views import prices
from mm_desktop.views.presenter import Tone

_PAUSE_MS = 60


def track_picker(name: str = "Track") -> ComboBox[Track]:
    return ComboBox(name, [(track, track.title()) for track in TRACKS])


class HitBar(QWidget):
    previewed = Signal()
    ended = Signal()

    def __init__(self, controller: CharacterController) -> None:
        super().__init__()
        self.controller = controller
        self.preview: prices.HitPreview | None = None
        # The forecast waits for a pause in the typing, so that no keystroke waits for it.
        self._pause = timer(self, _PAUSE_MS, self.forecast)
        self.track = track_picker()
        self.track.currentIndexChanged.connect(self.forecast)
        self.amount = LineEdit("Amount", hint="4 or 2d3", action=self._pause.start)
        self.amount.setFixedWidth(px(84))
        self.cause = LineEdit("Cause", hint="Cause, if you like")
        self.ignore_soak = CheckBox("No soak", action=self.forecast)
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

    def _hit(self) -> commands.Hit:
        dice = parse(self.amount.text())
        if dice.highest < 0:
            raise Refused(
                "A hit cannot be less than 0. To take points away, type a number and press Heal."
            )
        return commands.Hit(self.track.value, str(dice), self.ignore_soak.isChecked())

    def forecast(self) -> None:
        said, tone, self.preview = "Type a number or dice, and press Enter.", Tone.QUIET, None
        try:
            if self.amount.clean_text:
                self.preview = prices.preview(self.controller.character, self._hit())
                said = self.preview.sentence
                tone = Tone.WARNING if self.preview.dangerous else Tone.PLAIN
        except Refused as refusal:
            said = str(refusal)
        self.price.display(said, tone)
        self.previewed.emit()

    def take(self) -> None:
        self._send(self._hit())

    def _heal(self) -> None:
        self._send(commands.Heal(self.track.value, str(parse(self.amount.text()))))

    def _send(self, command: commands.Hit | commands.Heal) -> None:
        preview, self.preview = self.preview, None
        try:
            self.controller.run(
                command, self.cause.text() if isinstance(command, commands.Hit) else ""
            )
        except Refused:
            self.preview = preview
            raise
        self.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        else:
            super().keyPressEvent(event)
