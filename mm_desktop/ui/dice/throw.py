"""Dice that no rule asks for: thrown by the app, or typed in from the table."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mm_desktop.play.cup import Cup
from mm_desktop.presentation.dice import written
from mm_desktop.presentation.telling import Tone
from mm_desktop.rules.dice import Dice, parse, parse_faces
from mm_desktop.rules.odds import Distribution, distribution
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.odds import Spread
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field
from mm_desktop.ui.kit.layout import column
from mm_desktop.ui.kit.text import Label, attempt, explain

Faces = tuple[int, ...]


def throw(
    parent: QWidget, cup: Cup, dice: Dice, title: str, then: Callable[[Faces], object]
) -> None:
    if not cup.real_dice or not dice.terms:
        then(cup.throw(dice))
        return
    form = Form(parent, title, f"Roll {written(dice)}, and type what the dice show.", 420)
    hint = "a space between them" * (len(dice.sides) > 1)
    field = form.field("Faces", Field("Faces", hint=hint))
    form.ask(
        "Enter",
        lambda: then(parse_faces(field.text(), dice)),
        Act("Let the app roll", lambda: then(cup.throw(dice))),
    )


class AnyDice(QWidget):
    """A field for any dice, with their distribution above it."""

    def __init__(self, cup: Cup, rolled: Callable[[Dice, Faces], object]) -> None:
        super().__init__()
        self._cup, self._rolled = cup, rolled
        self.field = Field("Any dice", hint="Any dice, such as 2d3+1", action=self._typed)
        explain(self.field, "2d3+1, 4d6kh3, 2d20kl1 or d%. Enter rolls them.")
        self.field.on_enter = self._roll
        self.chart, self.problem = Spread(), Label(role="muted", wrap=True)
        self.setLayout(column(self.chart, self.problem, self.field, gap=4))
        self.chart.hide()
        self.problem.hide()

    def _typed(self, total: int | None = None) -> None:
        spread: Distribution | None = None
        problem = ""
        try:
            if self.field.words and (dice := parse(self.field.text())).terms:
                spread = distribution(dice)
        except Refused as refusal:
            problem = str(refusal)
        self.chart.tell(spread, total)
        self.problem.tell(problem)

    def _roll(self) -> None:
        try:
            dice = parse(self.field.text())
        except Refused as refusal:
            self.problem.tell(str(refusal), Tone.WARNING)
            return

        def thrown(faces: Faces) -> None:
            attempt(self, lambda: self._rolled(dice, faces))
            self._typed(dice.total(faces))
            self.field.selectAll()

        throw(self, self._cup, dice, "Your dice", thrown)
