"""Faunae on the GM's board, and the GM's forms for it."""

from functools import partial

from mm_desktop.presentation.faunae import checks, rows
from mm_desktop.presentation.words import listed, one_line, percent, signed
from mm_desktop.rules.dice import parse
from mm_desktop.rules.faunae import commands as do
from mm_desktop.rules.faunae.character import Character
from mm_desktop.rules.faunae.checks import bonus_of
from mm_desktop.rules.faunae.tables import COMMON_CHECKS, SECRET, Action, Characteristic, Counter
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.odds import OddsBar
from mm_desktop.ui.faunae.attempt_fields import AttemptFields
from mm_desktop.ui.faunae.cells import CounterCell, ValueCell
from mm_desktop.ui.gm.parts import Blow, Chair, HitForm, OrderForm, TableParts, simple_order
from mm_desktop.ui.kit.controls import Act, Picker, Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.grid import Cell, Column
from mm_desktop.ui.kit.layout import row
from mm_desktop.ui.kit.text import Label

_COUNTERS, _ROLLED = list(Counter), list(Characteristic)


def cells(character: Character) -> list[Cell]:
    counters = [CounterCell(c, character.left(c), character.maximum(c)) for c in Counter]
    return [*counters, *map(ValueCell, rows.rows_of(character))]


def explain(character: Character, column: int) -> tuple[str, str]:
    if column < len(_COUNTERS):
        return rows.explain_counter(character, _COUNTERS[column]), "characteristics"
    return rows.explain(character, _ROLLED[column - len(_COUNTERS)]), "characteristics"


def glance(character: Character) -> tuple[str, str]:
    skills = listed(f"{each.name} {signed(each.value)}" for each in character.skills)
    return " · ".join(filter(None, (character.species, f"{character.vision} vision"))), skills


def hit(chair: Chair, blow: Blow) -> None:
    form = HitForm(chair, blow, "Hit")
    counter = form.field("Loses", Picker("Loses", rows.COUNTERS.items()))
    form.finish()
    form.ask("Hit", lambda: form.strike(do.Lose(counter.value, str(parse(form.amount.text())))))


class CalledCheck(OrderForm):
    def __init__(self, chair: Chair, action: Action | None = None) -> None:
        super().__init__(
            chair, "Call a check", "With one name ticked, you can add one of their skills."
        )
        self.declared = self.span(AttemptFields())
        self.offer_targets()
        self.secret = self.field("Secret", Tick("Only you see it, and no sheet changes"))
        self.outlook = self.field("Odds", Label(role="small", wrap=True).centre())
        self.declared.edited.connect(self._forecast)
        if action:
            self.declared.action.setCurrentIndex(list(Action).index(action) + 1)
        self.changed()
        self.ask(
            "Roll",
            lambda: self.call(lambda _: self.declared.attempt, self.secret.isChecked()),
            height=580,
        )

    def changed(self) -> None:
        if len(self.targets) == 1:
            self.declared.follow(self.targets[0].character)
        else:
            self.declared.follow_nobody()
        self.declared.know_of(
            [each for member in self.chair.members for each in member.character.hidings]
        )
        self._forecast()

    def _forecast(self) -> None:
        always = self.declared.common in SECRET
        self.secret.setChecked(always or (self.secret.isChecked() and self.secret.isEnabled()))
        self.secret.setEnabled(not always)
        chances = (
            f"{one_line(each.name, 24)} "
            f"{percent(checks.shares(each.character, self.declared.attempt)[0].chance)}"
            for each in self.targets[:8]
        )
        self.outlook.setText(", ".join(chances))


class _Side:
    """One character in an opposed check."""

    def __init__(self, form: "Opposed", label: str) -> None:
        self.members = form.members
        self.who = Picker(
            label, [(key, each.name) for key, each in self.members.items()], form.changed
        )
        self.using = Picker(
            f"{label}: characteristic", [(c, c.title()) for c in Characteristic], form.changed
        )
        self.skill: Picker[str | None] = Picker(
            f"{label}: skill", [(None, "No skill")], form.changed
        )
        form.field(label, row((self.who, 1), (self.using, 1), (self.skill, 1)))

    @property
    def character(self) -> Character:
        character: Character = self.members[self.who.value].character
        return character

    @property
    def attempt(self) -> do.Attempt:
        self.using.offer((c, f"{c.title()} {self.character.value(c)}") for c in Characteristic)
        self.skill.offer(
            [
                (None, "No skill"),
                *((s.id, f"{s.name} {signed(s.value)}") for s in self.character.skills),
            ]
        )
        return do.Attempt((self.using.value,), self.skill.value)


class Opposed(Form):
    def __init__(self, chair: Chair) -> None:
        self.members = {each.id: each for each in chair.members if not each.character.dead}
        if len(self.members) < 2:
            raise Refused(
                "This needs two characters. Against a foe, call a check and choose “Their bonus”."
            )
        super().__init__(chair.host, "Opposed check", "Whoever starts it wins a tie.", 700)
        self.chair = chair
        actions: list[tuple[Action | None, str]] = [(None, "Any check")]
        actions += [
            (each, each.title()) for each, common in COMMON_CHECKS.items() if common.opposed_by
        ]
        self.action = self.field("Check", Picker("Common check", actions, self._preset))
        self.sides = _Side(self, "Starts it"), _Side(self, "Opposes")
        chosen = (
            key for key in dict.fromkeys((*chair.selected, *self.members)) if key in self.members
        )
        for side, key in zip(self.sides, chosen, strict=False):
            side.who.choose(key)
        self.odds = self.field("Odds", OddsBar())
        self.changed()
        self.ask("Roll", self._roll)

    @property
    def attempt(self) -> do.Attempt:
        ours, theirs = self.sides
        name = f"{self.members[theirs.who.value].name[:60]}’s {rows.short(theirs.using.value)}"
        opponent = do.Opponent(bonus_of(theirs.character, theirs.attempt), name)
        return ours.attempt.but(opponent=opponent, action=self.action.value)

    def _preset(self) -> None:
        if action := self.action.value:
            self.sides[0].using.choose(COMMON_CHECKS[action].uses[0])
            self.sides[1].using.choose(COMMON_CHECKS[action].opposed_by[0])
        self.changed()

    def changed(self) -> None:
        self.odds.tell(checks.shares(self.sides[0].character, self.attempt))

    def _roll(self) -> None:
        one, other = (side.who.value for side in self.sides)
        if one == other:
            raise Refused("Choose two different characters.")
        self.chair.send("the opposed check", {one: self.attempt})


GAME = TableParts(
    columns=[
        *(Column(counter.upper(), 76, 2) for counter in Counter),
        *(Column(rows.short(each), 31, 1, centred=True) for each in Characteristic),
    ],
    cells=cells,
    explain=explain,
    glance=glance,
    hit=hit,
    checks=lambda chair: [
        Act("Call a check…", partial(CalledCheck, chair), "Ctrl+K"),
        Act("Estimate, in secret…", partial(CalledCheck, chair, Action.ESTIMATE)),
        Act("Opposed check…", partial(Opposed, chair)),
    ],
    others=lambda chair: [
        Act(
            f"Refill {name.lower()}…",
            partial(simple_order, chair, f"Refilling {name.lower()}", "Refill", do.Regain(counter)),
        )
        for counter, name in rows.COUNTERS.items()
    ],
)
