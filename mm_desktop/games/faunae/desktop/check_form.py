"""The dice panel's check, with the odds of each of the nine outcomes."""

from fractions import Fraction

from PySide6.QtCore import QRectF

from mm_desktop.desktop.dice.odds import OddsBar
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.layout import column
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.text import Label, explain, run_or_explain
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.drawing.painter import RIGHT, TextStyle, ThemedPainter
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.desktop.attempt_fields import AttemptFields
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.tables import (
    OUTCOMES,
    SECRET,
    Characteristic,
    Outcome,
    outcome_of,
)
from mm_desktop.games.faunae.views import checks
from mm_desktop.views.english import numeral, percent, signed


class _Outcomes(Canvas):
    def __init__(self) -> None:
        super().__init__(height=44)
        self.chances: dict[Outcome, Fraction] = {}

    def display(self, chances: dict[Outcome, Fraction]) -> None:
        self.chances = chances
        lines = [
            f"{percent(chances[o])} {checks.outcome_name(o)}" for o in OUTCOMES if o in chances
        ]
        explain(self, "\n".join(lines), "outcomes")
        self.setAccessibleName("The odds of each outcome")
        self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        most, width, floor = max(self.chances.values(), default=1), rect.width() / len(OUTCOMES), 28
        for at, outcome in enumerate(OUTCOMES):
            height = max(2, floor * float(self.chances.get(outcome, 0) / most))
            colour = "good" if at >= OUTCOMES.index(outcome_of(0)) else "edge"
            painter.box(QRectF(at * width, floor - height, width - 3, height), colour, radius=4)
        labels, face = QRectF(0, floor + 1, rect.width() - 3, 15), TextStyle(12, "muted")
        painter.text(labels, checks.outcome_name(OUTCOMES[0]), face)
        painter.text(labels, checks.outcome_name(OUTCOMES[-1]), face, RIGHT)


class CheckForm(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        self.fields = AttemptFields()
        self.target, self.odds, self.outcomes = Label(role="large"), OddsBar(), _Outcomes()
        self.roll = Button("Roll", self._roll, "primary")
        self.setLayout(column(self.fields, self.target, self.outcomes, self.odds, self.roll, gap=5))
        # An opposed check has hundreds of endings, which no keystroke should wait for.
        self._pause = timer(self, 40, self._forecast)
        self.fields.edited.connect(self._pause.start)
        self.fields.subject.on_enter = self._roll
        controller.pointed.connect(self._asked)

    def refresh(self) -> None:
        self.fields.follow(self.controller.character)
        if self.target.text():
            self._pause.start()
        else:
            self._forecast()

    def _forecast(self) -> None:
        character, declared = self.controller.character, self.fields.attempt
        secret = declared.action in SECRET
        self.roll.setEnabled(not character.dead and not secret)
        self.roll.name("The GM rolls this in secret" if secret else "Roll")
        against = (
            f"d20 {signed(declared.difficulty)}"
            if declared.opponent
            else numeral(declared.difficulty)
        )
        self.target.setText(
            f"d{declared.die} {signed(bonus_of(character, declared))} to meet {against}"
        )
        explain(self.target, f"{checks.explain_bonus(character, declared)}.", "checks")
        self.roll.setAccessibleDescription(self.target.accessibleDescription())
        if not character.dead:
            self.odds.display(checks.shares(character, declared))
            self.outcomes.display(checks.odds(character, declared))

    def _roll(self) -> None:
        if self.fields.common in SECRET:
            raise Refused("The GM rolls an Estimate in secret, from the GM screen.")
        self.controller.run(self.fields.attempt)

    def _asked(self, request: tuple[Characteristic | None, bool]) -> None:
        characteristic, roll = request
        if characteristic:
            self.fields.pick(Characteristic(characteristic))
        if roll:
            run_or_explain(self, self._roll)
