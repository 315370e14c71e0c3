"""Dice that no rule asks for: thrown by the app, or typed in from the table."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.dice.odds import DistributionChart
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import column
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label, explain, run_or_explain
from mm_desktop.engine.dice import Dice, parse, parse_faces
from mm_desktop.engine.odds import Distribution, distribution
from mm_desktop.engine.values import Refused
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.views.dice import written
from mm_desktop.views.presenter import Tone

Faces = tuple[int, ...]


def throw(
    parent: QWidget, roller: DiceRoller, dice: Dice, title: str, then: Callable[[Faces], object]
) -> None:
    if not roller.real_dice or not dice.terms:
        then(roller.throw(dice))
        return
    form = FormDialog(parent, title, f"Roll {written(dice)}, and type what the dice show.", 420)
    hint = "a space between them" * (len(dice.sides) > 1)
    field = form.field("Faces", LineEdit("Faces", hint=hint))
    form.ask(
        "Enter",
        lambda: then(parse_faces(field.text(), dice)),
        MenuItem("Let the app roll", lambda: then(roller.throw(dice))),
    )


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
