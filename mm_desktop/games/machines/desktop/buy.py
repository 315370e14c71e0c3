"""The 14-point buy, with its costs and the points left always in view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Toggle
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.layout import LayoutPart, Panel, column, row, table
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.creation import BUDGET, COSTS, points_left
from mm_desktop.games.machines.rules.tables import ABILITIES, PAIRED, Ability, ByAbility
from mm_desktop.games.machines.views.names import ABILITY_BLURBS
from mm_desktop.views.english import counted
from mm_desktop.views.presenter import Tone

# Our own suggestions, in the order of the rows.
PRESETS: dict[str, ByAbility[int]] = {
    "Even": ByAbility(6, 6, 6, 6, 6, 6, 6),
    "Fighter": ByAbility(7, 6, 7, 6, 5, 5, 4),
    "Scout": ByAbility(5, 6, 7, 7, 5, 6, 4),
    "Talker": ByAbility(4, 6, 5, 6, 7, 7, 5),
    "Caster": ByAbility(4, 7, 5, 5, 6, 6, 7),
}


def buy_problem(bought: ByAbility[int]) -> str:
    left = points_left(bought)
    if left > 0:
        return f"Spend {counted(left, 'more point')}, or take a preset."
    return f"That is {counted(-left, 'point')} too many." if left else ""


class Buy(QWidget):
    def __init__(self, changed: Callable[[ByAbility[int]], object]) -> None:
        super().__init__()
        self.changed = changed
        self.bought: ByAbility[int] = ByAbility()
        self.left = Label(role="large")
        self.scores = {
            (ability, score): Toggle(str(score), partial(self._set, ability, score), role="")
            for ability in ABILITIES
            for score in COSTS
        }
        rows: list[list[LayoutPart]] = [
            [None, None, *(Label(f"costs {c}", "muted") for c in COSTS.values())]
        ]
        for ability in ABILITIES:
            about = f"{ABILITY_BLURBS[ability]}. Holds {PAIRED[ability].title()}."
            toggles = [self.scores[ability, score] for score in COSTS]
            for toggle, (score, cost) in zip(toggles, COSTS.items(), strict=True):
                toggle.setAccessibleName(f"{ability.title()} {score}, costs {cost}")
                toggle.setFixedWidth(px(54))
            rows.append(
                [
                    Label(ability.title(), "strong"),
                    Label(about, "muted", wrap=True).centre(),
                    *toggles,
                ]
            )
        self.presets = [Toggle(name, partial(self._take, buy)) for name, buy in PRESETS.items()]
        grid = table(rows, (0, 1), gap=10)
        grid.setColumnMinimumWidth(0, px(105))
        head = row(self.left, None, Label("Presets", "muted"), *self.presets, gap=5)
        self.setLayout(column(head, Panel(column(grid, margin=14))))
        self.setFocusProxy(self.presets[0])

    def show_buy(self, bought: ByAbility[int]) -> None:
        self.bought = bought
        for (ability, score), toggle in self.scores.items():
            toggle.setChecked(bought[ability] == score)
        for toggle, preset in zip(self.presets, PRESETS.values(), strict=True):
            toggle.setChecked(bought == preset)
        if any(bought[ability] not in COSTS for ability in ABILITIES):
            self.left.display("Typed from paper")
            return
        left = points_left(bought)
        said = (
            f"{left} of {BUDGET} points left"
            if left >= 0
            else f"{BUDGET - left} spent, of {BUDGET}"
        )
        self.left.display(said, Tone.BAD if left < 0 else Tone.ACCENT if left else Tone.GOOD)

    def _set(self, ability: Ability, score: int) -> None:
        self._take(self.bought.set(ability, score))

    def _take(self, bought: ByAbility[int]) -> None:
        self.show_buy(bought)
        self.changed(bought)


def edit_buy(controller: CharacterController) -> None:
    form = FormDialog(
        controller.host,
        "Abilities and Fate",
        "Race, class and affinities are under Training & gear.",
        800,
    )
    buy: Buy = Buy(lambda bought: buy.show_buy(bought))
    buy.show_buy(controller.character.bought)
    fate = form.number("Fate, as rolled", controller.character.fate)
    form.add(buy)
    form.ask(
        "Save",
        lambda: controller.run(
            commands.Amend("Changed abilities or Fate", bought=buy.bought, fate=fate.value())
        ),
    )
