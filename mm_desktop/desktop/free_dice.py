"""Rolls that no rule asks for, made by the app or with real dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column
from mm_desktop.desktop.widgets.odds import DistributionChart
from mm_desktop.desktop.widgets.text import Label, run_or_explain, set_help
from mm_desktop.engine.dice import Dice, LabelledDice, parse, parse_labelled
from mm_desktop.engine.odds import Distribution, distribution
from mm_desktop.engine.values import Refused
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.views.dice import faces_form
from mm_desktop.views.marks import Tone

Faces = tuple[int, ...]


def roll_or_ask(
    parent: QWidget, roller: DiceRoller, dice: Dice, title: str, then: Callable[[Faces], object]
) -> None:
    """Roll the dice, or ask what real dice show, and pass the faces to `then`."""
    if not roller.real_dice or not dice.terms:
        then(roller.throw(dice))
        return

    def thrown(faces: tuple[int, ...], _: str) -> None:
        then(faces or roller.throw(dice))

    FormDialog(parent, partial(faces_form, title), lambda: dice, thrown)


class FreeDiceField(QWidget):
    """A field for typing any dice, with a chart of their totals above it."""

    def __init__(self, roller: DiceRoller, rolled: Callable[[LabelledDice, Faces], object]) -> None:
        super().__init__()
        self._roller, self._on_rolled = roller, rolled
        self.field = LineEdit("Any dice", hint="Any dice, such as 2d3+1", action=self._show_odds)
        set_help(
            self.field, "2d3+1, 4d6kh3, 2d20kl1 or d%, then a label if you like. Enter rolls them."
        )
        self.field.on_enter = self._roll
        self.chart, self.problem = DistributionChart(), Label(role="muted", wrap=True)
        self.setLayout(column(self.chart, self.problem, self.field, gap=4))
        self.chart.hide()
        self.problem.hide()

    def roll(self, notation: str) -> None:
        """As if the user had typed the dice here and pressed Enter."""
        self.field.setText(notation)
        self._roll()

    def _show_odds(self, total: int | None = None) -> None:
        spread: Distribution | None = None
        problem = ""
        try:
            if self.field.clean_text and (dice := parse(self.field.text())).terms:
                spread = distribution(dice)
        except Refused as refusal:
            problem = str(refusal)
        self.chart.display(spread, total)
        self.problem.display(problem)

    def _roll(self) -> None:
        try:
            roll = parse_labelled(self.field.text())
        except Refused as refusal:
            self.problem.display(str(refusal), Tone.WARNING)
            return

        def thrown(faces: Faces) -> None:
            run_or_explain(self, lambda: self._on_rolled(roll, faces))
            self._show_odds(roll.dice.total(faces))
            self.field.selectAll()

        roll_or_ask(self, self._roller, roll.dice, roll.label or "Your dice", thrown)
