"""A rest in one dialog: Focus, refreshing and study, with what each would cost."""

from mm_desktop.desktop.dice.odds import HOW_FORECASTS_WORK
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button, CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import NumberBox
from mm_desktop.desktop.widgets.layout import LayoutPart, Panel, row, table
from mm_desktop.desktop.widgets.text import Label, explain
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import TRACKS, Pool
from mm_desktop.games.machines.views import resting
from mm_desktop.games.machines.views.rows import rows_of
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import Tone


class RestForm(FormDialog):
    def __init__(self, controller: CharacterController, long: bool) -> None:
        character: Character = controller.character
        if character.removed:
            raise Refused("This character is removed from play.")
        intro = (
            "Each Focus point heals 1d3 points. Refreshing clears the rest, and adds half "
            "to the score."
        )
        super().__init__(controller.host, "Long rest" if long else "Short rest", intro, 900)
        self.setProperty("topic", "rests")
        self.character, self.long = character, long
        self.focus = {t: NumberBox(f"Focus on {t.title()}", 0, 0, 9, self._weigh) for t in TRACKS}
        self.refresh = {track: CheckBox(track.title(), action=self._weigh) for track in TRACKS}
        self.now = {track: Label(role="small", wrap=True) for track in TRACKS}
        self.spent = Label(role="heading")
        heads = ("Refresh", "Points", "", "Refreshing now", "Overflowing later")
        grid: list[list[LayoutPart]] = [
            [Label(head, "heading") if head else self.spent for head in heads]
        ]
        for each in rows_of(character):
            track = each.track
            later = Label(resting.outlook(character, track, 0).later, "muted", wrap=True)
            for label in (self.now[track], later):
                label.centre()
                explain(label, HOW_FORECASTS_WORK, "rests")
            self.refresh[track].setAccessibleName(f"Refresh {track.title()}")
            points = Label(
                f"{each.points} of {each.current}", tone=Tone.WARNING if each.points else Tone.QUIET
            )
            grid.append([self.refresh[track], points, self.focus[track], self.now[track], later])
        layout = table(grid, (0, 0, 0, 2, 3), gap=5)
        layout.setHorizontalSpacing(layout.verticalSpacing() * 4)
        self.advice, self.why = (
            Label(role="small", wrap=True),
            Label(role="small", wrap=True).centre(),
        )
        self.plan = Button("Plan it for me", self._plan)
        self.add(Panel(row(layout, margin=12)), row(self.plan, (self.why, 1), gap=12), self.advice)
        self.study = {
            item.id: NumberBox(f"Knowledge on {item.name}", 0, 0, item.knowledge_left, self._weigh)
            for item in character.features
            if item.knowledge_left
        }
        self.knowledge = Label(role="heading")
        if self.study:
            self.add(self.knowledge)
        for item_id, stepper in self.study.items():
            item = character.feature(item_id)
            said = (
                f"Identify {one_line(item.name, 60)}: {item.knowledge_spent} of "
                f"{item.knowledge_needed} so far"
            )
            self.add(row(stepper, Label(said), None))
        if long and (empty := [track for track in TRACKS if not character.points[track]]):
            self.refresh[empty[0]].setChecked(True)
        self._weigh()
        self.ask("Rest", lambda: controller.run(self.rest), height=560)
        self.plan.setFocus()

    @property
    def rest(self) -> commands.Rest:
        return commands.Rest(
            self.long,
            tuple(track for track in TRACKS for _ in range(self.focus[track].value())),
            tuple(track for track in TRACKS if self.refresh[track].isChecked()),
            tuple(commands.Study(item, n.value()) for item, n in self.study.items() if n.value()),
        )

    def _weigh(self, why: str = "") -> None:
        character, rest = self.character, self.rest
        left = pool_left(character, Pool.FOCUS) - len(rest.focus)
        self.spent.setText(f"Focus: {left} left")
        unstudied = pool_left(character, Pool.KNOWLEDGE) - sum(each.points for each in rest.study)
        self.knowledge.setText(f"Knowledge: {unstudied} left")
        for item_id, stepper in self.study.items():
            stepper.limit(
                min(character.feature(item_id).knowledge_left, stepper.value() + unstudied)
            )
        for track in TRACKS:
            spent = rest.focus.count(track)
            self.focus[track].limit(spent + left)
            outlook = resting.outlook(character, track, spent)
            self.now[track].display(outlook.now, Tone.WARNING if outlook.crosses else Tone.GOOD)
        self.why.setText(
            why or "One click fills this in, to waste no Focus and cross the fewest thresholds."
        )
        self.advice.display(" ".join(resting.warnings(character, rest)), Tone.WARNING)
        self.problem.hide()

    def _plan(self) -> None:
        plan = plan_rest(self.character, self.long)
        for track in TRACKS:
            self.focus[track].limit(len(plan.focus))
            self.focus[track].put(plan.focus.count(track))
            self.refresh[track].setChecked(track in plan.refresh)
        self._weigh(resting.reasons(self.character, plan))
