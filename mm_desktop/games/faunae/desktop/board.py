"""Faunae on the GM's board, and the GM's forms for it."""

from functools import partial

from mm_desktop.desktop.dice.odds import OddsBar
from mm_desktop.desktop.gm.controller import BoardParts, CampaignController, HitDefaults, foe_label
from mm_desktop.desktop.gm.forms import HitForm, OrderForm, simple_order
from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, NumberBox
from mm_desktop.desktop.widgets.layout import row
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import Label
from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.desktop.attempt_fields import AttemptFields
from mm_desktop.games.faunae.desktop.cells import CounterCell, ValueCell
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Hiding
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.tables import (
    COMMON_CHECKS,
    SECRET,
    Characteristic,
    CommonCheck,
    Counter,
)
from mm_desktop.games.faunae.views import checks, rows
from mm_desktop.games.faunae.views.gm_presenter import stand_in
from mm_desktop.views.english import listed, one_line, percent, signed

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


def hit(controller: CampaignController, defaults: HitDefaults) -> None:
    form = HitForm(controller, defaults)
    counter = form.field("Loses", ComboBox("Loses", rows.COUNTERS.items()))
    form.finish()
    form.ask(
        "Hit", lambda: form.strike(commands.Lose(counter.value, str(parse(form.amount.text()))))
    )


class CalledCheck(OrderForm):
    def __init__(self, controller: CampaignController, action: CommonCheck | None = None) -> None:
        super().__init__(
            controller, "Call a check", "With one name ticked, you can add one of their skills."
        )
        self.declared = self.span(AttemptFields())
        self.offer_targets()
        self.secret = self.field("Secret", CheckBox("Only you see it, and no sheet changes"))
        self.outlook = self.field("Odds", Label(role="small", wrap=True).centre())
        self.declared.edited.connect(self._forecast)
        if action:
            self.declared.action.setCurrentIndex(list(CommonCheck).index(action) + 1)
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
                for member in self.controller.members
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
        self.who = ComboBox(label, names.items(), changed)
        self.using = ComboBox(
            f"{label}: characteristic", [(c, c.title()) for c in Characteristic], changed
        )
        self.skill: ComboBox[str | None] = ComboBox(
            f"{label}: skill", [(None, "No skill")], changed
        )
        self.modifier = NumberBox(f"{label}: modifier", 0, -99, 99, changed)
        form.field(label, row((self.who, 3), (self.using, 2), (self.skill, 2), self.modifier))

    @property
    def character(self) -> Character:
        return self.characters[self.who.value]

    def follow(self) -> None:
        self.using.offer((c, f"{c.title()} {self.character.value(c)}") for c in Characteristic)
        skills = ((s.id, f"{s.name} {signed(s.value)}") for s in self.character.skills)
        self.skill.offer([(None, "No skill"), *skills])

    @property
    def attempt(self) -> commands.Attempt:
        return commands.Attempt((self.using.value,), self.skill.value, self.modifier.value())


class Opposed(FormDialog):
    def __init__(self, controller: CampaignController) -> None:
        self.members = {each.id: each for each in controller.members if not each.character.dead}
        self.foes = {foe.id: foe for foe in controller.opened.value.encounter.foes if not foe.out}
        if not self.members or len(self.members) + len(self.foes) < 2:
            raise Refused("An opposed check needs a character, and another character or a foe.")
        super().__init__(controller.host, "Opposed check", "Whoever starts it wins a tie.", 780)
        self.controller = controller
        self.characters: dict[str, Character] = {k: m.character for k, m in self.members.items()}
        self.characters |= {key: stand_in(foe.rating)[0] for key, foe in self.foes.items()}
        actions: list[tuple[CommonCheck | None, str]] = [(None, "Any check")]
        actions += [(a, a.title()) for a, common in COMMON_CHECKS.items() if common.opposed_by]
        self.action = self.field("Check", ComboBox("Common check", actions, self._preset))
        names = {key: each.name for key, each in self.members.items()}
        rivals = names | {key: foe_label(foe) for key, foe in self.foes.items()}
        self.sides = _Side(self, "Starts it", rivals), _Side(self, "Opposes", rivals)
        chosen = (key for key in dict.fromkeys((*controller.selected, *rivals)) if key in rivals)
        for side, key in zip(self.sides, chosen, strict=False):
            side.who.choose(key)
        self.secret = self.field("Secret", CheckBox("Only you see it, and no sheet changes"))
        self.odds = self.field("Odds", OddsBar())
        self.changed()
        self.ask("Roll", self._roll)

    @property
    def attempt(self) -> commands.Attempt:
        ours, theirs = self.sides
        rival = self.members.get(theirs.who.value) or self.foes[theirs.who.value]
        name = f"{rival.name[:60]}’s {rows.short(theirs.using.value)}"
        opponent = commands.Opponent(bonus_of(theirs.character, theirs.attempt), name)
        return ours.attempt.but(opponent=opponent, action=self.action.value)

    def _preset(self) -> None:
        if action := self.action.value:
            self.sides[0].using.choose(COMMON_CHECKS[action].uses[0])
            self.sides[1].using.choose(COMMON_CHECKS[action].opposed_by[0])
        self.changed()

    def changed(self) -> None:
        for side in self.sides:
            side.follow()
        self.odds.display(checks.shares(self.sides[0].character, self.attempt))

    def _roll(self) -> None:
        one, other = (side.who.value for side in self.sides)
        if one == other:
            raise Refused("Choose two different sides.")
        hidden = any(self.foes[key].hidden for key in (one, other) if key in self.foes)
        secret = self.secret.isChecked() or hidden
        if one in self.foes:
            self.controller.roll_for_foe(self.foes[one], self.attempt, public=not secret)
        elif secret:
            self.controller.roll_in_secret([(self.members[one], self.attempt)])
        else:
            self.controller.send("the opposed check", {one: self.attempt})


GAME = BoardParts(
    columns=[
        *(Column(counter.upper(), 76, 2) for counter in Counter),
        *(Column(rows.short(each), 31, 1, centred=True) for each in Characteristic),
    ],
    cells=cells,
    explain=explain,
    glance=glance,
    legend="Select characters, then type a number to hurt them.",
    hit=hit,
    checks=lambda controller: [
        MenuItem("Call a check…", partial(CalledCheck, controller), "Ctrl+J"),
        MenuItem("Estimate, in secret…", partial(CalledCheck, controller, CommonCheck.ESTIMATE)),
        MenuItem("Opposed check…", partial(Opposed, controller)),
    ],
    others=lambda controller: [
        MenuItem(
            f"Refill {name.lower()}…",
            partial(
                simple_order,
                controller,
                f"Refilling {name.lower()}",
                "Refill",
                commands.Regain(counter),
            ),
        )
        for counter, name in rows.COUNTERS.items()
    ],
)
