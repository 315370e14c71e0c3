"""Dice that no rule asks for: thrown by the app, or typed in from the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.forms.view import FormDialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column
from mm_desktop.desktop.widgets.odds import DistributionChart
from mm_desktop.desktop.widgets.text import Label, explain, run_or_explain
from mm_desktop.engine.dice import Dice, parse
from mm_desktop.engine.odds import Distribution, distribution
from mm_desktop.engine.values import Refused
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.views.dice import faces_form
from mm_desktop.views.marks import Tone

Faces = tuple[int, ...]


def throw(
    parent: QWidget, roller: DiceRoller, dice: Dice, title: str, then: Callable[[Faces], object]
) -> None:
    if not roller.real_dice or not dice.terms:
        then(roller.throw(dice))
        return

    def thrown(faces: tuple[int, ...], _: str) -> None:
        then(faces or roller.throw(dice))

    FormDialog(parent, partial(faces_form, title), lambda: dice, thrown)


class FreeDiceField(QWidget):
    """A field for any dice, with their distribution above it."""

    def __init__(self, roller: DiceRoller, rolled: Callable[[Dice, Faces], object]) -> None:
        super().__init__()
        self._cup, self._rolled = roller, rolled
        self.field = LineEdit("Any dice", hint="Any dice, such as 2d3+1", action=self._typed)
        explain(self.field, "2d3+1, 4d6kh3, 2d20kl1 or d%. Enter rolls them.")
        self.field.on_enter = self._roll
        self.chart, self.problem = DistributionChart(), Label(role="muted", wrap=True)
        self.setLayout(column(self.chart, self.problem, self.field, gap=4))
        self.chart.hide()
        self.problem.hide()

    def _typed(self, total: int | None = None) -> None:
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
            dice = parse(self.field.text())
        except Refused as refusal:
            self.problem.display(str(refusal), Tone.WARNING)
            return

        def thrown(faces: Faces) -> None:
            run_or_explain(self, lambda: self._rolled(dice, faces))
            self._typed(dice.total(faces))
            self.field.selectAll()

        throw(self, self._cup, dice, "Your dice", thrown)
