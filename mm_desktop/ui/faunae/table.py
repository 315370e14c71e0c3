"""Faunae on the GM's board, and the GM's forms for it."""

from functools import partial

from mm_desktop.presentation.faunae import checks, rows
from mm_desktop.presentation.faunae.running import stand_in
from mm_desktop.presentation.words import listed, one_line, percent, signed
from mm_desktop.rules.dice import parse
from mm_desktop.rules.faunae import commands as do
from mm_desktop.rules.faunae.character import Character, Hiding
from mm_desktop.rules.faunae.checks import bonus_of
from mm_desktop.rules.faunae.tables import COMMON_CHECKS, SECRET, Action, Characteristic, Counter
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.odds import OddsBar
from mm_desktop.ui.faunae.attempt_fields import AttemptFields
from mm_desktop.ui.faunae.cells import CounterCell, ValueCell
from mm_desktop.ui.gm.forms import HitForm, OrderForm, simple_order
from mm_desktop.ui.gm.parts import Blow, Chair, TableParts, foe_label
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.buttons import Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Picker, Stepper
from mm_desktop.ui.kit.layout import row
from mm_desktop.ui.kit.model import Cell, Column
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
    form = HitForm(chair, blow)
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
            [
                each.but(name=f"{member.name[:12]}: {rows.hiding_name(each)}")
                for member in self.chair.members
                for each in member.character.hidings
            ]
        )
        self._forecast()

    def _forecast(self) -> None:
        # A failed Search would otherwise write the Hide's value into the searcher's file.
        always = self.declared.common in SECRET or isinstance(self.declared.against.value, Hiding)
        self.secret.setChecked(always or (self.secret.isChecked() and self.secret.isEnabled()))
        self.secret.setEnabled(not always)
        chances = (
            f"{one_line(each.name, 24)} "
            f"{percent(checks.shares(each.character, self.declared.attempt)[0].chance)}"
            for each in self.targets[:8]
        )
        self.outlook.setText(", ".join(chances))


class _Side:
    """One character or foe in an opposed check."""

    def __init__(self, form: "Opposed", label: str, names: dict[str, str]) -> None:
        self.characters, changed = form.characters, form.changed
        self.who = Picker(label, names.items(), changed)
        self.using = Picker(
            f"{label}: characteristic", [(c, c.title()) for c in Characteristic], changed
        )
        self.skill: Picker[str | None] = Picker(f"{label}: skill", [(None, "No skill")], changed)
        self.modifier = Stepper(f"{label}: modifier", 0, -99, 99, changed)
        form.field(label, row((self.who, 3), (self.using, 2), (self.skill, 2), self.modifier))

    @property
    def character(self) -> Character:
        return self.characters[self.who.value]

    def follow(self) -> None:
        self.using.offer((c, f"{c.title()} {self.character.value(c)}") for c in Characteristic)
        skills = ((s.id, f"{s.name} {signed(s.value)}") for s in self.character.skills)
        self.skill.offer([(None, "No skill"), *skills])

    @property
    def attempt(self) -> do.Attempt:
        return do.Attempt((self.using.value,), self.skill.value, self.modifier.value())


class Opposed(Form):
    def __init__(self, chair: Chair) -> None:
        self.members = {each.id: each for each in chair.members if not each.character.dead}
        self.foes = {foe.id: foe for foe in chair.opened.value.encounter.foes if not foe.out}
        if not self.members or len(self.members) + len(self.foes) < 2:
            raise Refused("An opposed check needs a character, and another character or a foe.")
        super().__init__(chair.host, "Opposed check", "Whoever starts it wins a tie.", 780)
        self.chair = chair
        self.characters: dict[str, Character] = {k: m.character for k, m in self.members.items()}
        self.characters |= {key: stand_in(foe.rating)[0] for key, foe in self.foes.items()}
        actions: list[tuple[Action | None, str]] = [(None, "Any check")]
        actions += [(a, a.title()) for a, common in COMMON_CHECKS.items() if common.opposed_by]
        self.action = self.field("Check", Picker("Common check", actions, self._preset))
        names = {key: each.name for key, each in self.members.items()}
        rivals = names | {key: foe_label(foe) for key, foe in self.foes.items()}
        self.sides = _Side(self, "Starts it", rivals), _Side(self, "Opposes", rivals)
        chosen = (key for key in dict.fromkeys((*chair.selected, *rivals)) if key in rivals)
        for side, key in zip(self.sides, chosen, strict=False):
            side.who.choose(key)
        self.secret = self.field("Secret", Tick("Only you see it, and no sheet changes"))
        self.odds = self.field("Odds", OddsBar())
        self.changed()
        self.ask("Roll", self._roll)

    @property
    def attempt(self) -> do.Attempt:
        ours, theirs = self.sides
        rival = self.members.get(theirs.who.value) or self.foes[theirs.who.value]
        name = f"{rival.name[:60]}’s {rows.short(theirs.using.value)}"
        opponent = do.Opponent(bonus_of(theirs.character, theirs.attempt), name)
        return ours.attempt.but(opponent=opponent, action=self.action.value)

    def _preset(self) -> None:
        if action := self.action.value:
            self.sides[0].using.choose(COMMON_CHECKS[action].uses[0])
            self.sides[1].using.choose(COMMON_CHECKS[action].opposed_by[0])
        self.changed()

    def changed(self) -> None:
        for side in self.sides:
            side.follow()
        self.odds.tell(checks.shares(self.sides[0].character, self.attempt))

    def _roll(self) -> None:
        one, other = (side.who.value for side in self.sides)
        if one == other:
            raise Refused("Choose two different sides.")
        hidden = any(self.foes[key].hidden for key in (one, other) if key in self.foes)
        secret = self.secret.isChecked() or hidden
        if one in self.foes:
            self.chair.roll_for_foe(self.foes[one], self.attempt, public=not secret)
        elif secret:
            self.chair.roll_in_secret([(self.members[one], self.attempt)])
        else:
            self.chair.send("the opposed check", {one: self.attempt})


GAME = TableParts(
    columns=[
        *(Column(counter.upper(), 76, 2) for counter in Counter),
        *(Column(rows.short(each), 31, 1, centred=True) for each in Characteristic),
    ],
    cells=cells,
    explain=explain,
    glance=glance,
    legend="Select characters, then type a number to hurt them.",
    hit=hit,
    checks=lambda chair: [
        Act("Call a check…", partial(CalledCheck, chair), "Ctrl+J"),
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
