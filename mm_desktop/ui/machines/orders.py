"""The GM's forms: hits, checks, rests and rewards for one character or many."""

from collections.abc import Callable

from mm_desktop.play.party import Member
from mm_desktop.presentation.machines import prices, resting
from mm_desktop.presentation.machines.labels import difficulty_name
from mm_desktop.presentation.words import of_them, one_line
from mm_desktop.rules.dice import parse
from mm_desktop.rules.game import Command
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Character, Check, HouseRules
from mm_desktop.rules.machines.planning import plan_rest
from mm_desktop.rules.machines.tables import TRACKS
from mm_desktop.rules.machines.targets import difficulty_of, is_trained
from mm_desktop.rules.values import Refused
from mm_desktop.ui.dice.odds import HOW_FORECASTS_WORK, OddsBar
from mm_desktop.ui.gm.forms import HitForm, OrderForm
from mm_desktop.ui.gm.parts import Blow, Chair, foe_label
from mm_desktop.ui.kit.buttons import Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Picker
from mm_desktop.ui.kit.layout import column, row
from mm_desktop.ui.kit.text import Label, explain
from mm_desktop.ui.kit.timers import timer
from mm_desktop.ui.machines import growth, house
from mm_desktop.ui.machines.check_fields import CheckFields
from mm_desktop.ui.machines.hit_bar import track_picker

_MOST_FORECASTS = 8


class _Outlook(Label):
    """A line for each ticked character, worked out once the typing pauses."""

    def __init__(self, form: OrderForm, said: Callable[[Member], str]) -> None:
        super().__init__(role="small", wrap=True)
        self._form, self._said = form, said
        self.renew = timer(self, 80, self._work_out).start
        explain(self, HOW_FORECASTS_WORK)
        form.add(self)
        self.renew()

    def _work_out(self) -> None:
        lines = []
        for member in self._form.targets[:_MOST_FORECASTS]:
            try:
                lines += [
                    f"{one_line(member.name, 30)}: {of_them(said)}"
                    for said in [self._said(member)]
                    if said
                ]
            except Refused as refusal:
                lines = [str(refusal)]
        self.setText("\n".join(lines))


class Hitting(HitForm):
    def __init__(self, chair: Chair, blow: Blow) -> None:
        offered = blow.command if isinstance(blow.command, do.Hit) else None
        super().__init__(chair, blow.but(amount=offered.amount) if offered else blow)
        self.track = track_picker().choose(
            offered.track if offered else TRACKS[max(0, blow.column)]
        )
        self.track.currentIndexChanged.connect(self.changed)
        self.ignore_soak = Tick("No soak", action=self.changed)
        self.field("Track", row((self.track, 1), self.ignore_soak))
        self.finish()
        self.outlook = _Outlook(self, self._price)
        self.ask("Hit", lambda: self.strike(self._hit(), self.ignore_soak.isChecked()), height=500)

    def _hit(self) -> do.Hit:
        return do.Hit(
            self.track.value, str(parse(self.amount.text())), self.ignore_soak.isChecked()
        )

    def _price(self, member: Member) -> str:
        return prices.preview(member.character, self._hit()).sentence if self.amount.words else ""

    def changed(self) -> None:
        self.outlook.renew()


def _odds(character: Character, check: Check) -> str:
    return prices.odds_and_price(character, prices.endings_of(character, do.MakeCheck(check)))


class CalledCheck(OrderForm):
    def __init__(self, chair: Chair, secret: bool = False) -> None:
        super().__init__(chair, "Secret roll" if secret else "Call a check")
        self.declared = self.span(CheckFields())
        self.declared.edited.connect(self.changed)
        self.offer_targets()
        self.secret = self.field("Secret", Tick("Only you see it, and no sheet changes", secret))
        self.outlook = _Outlook(self, lambda member: _odds(member.character, self.declared.check))
        self.ask(
            "Roll",
            lambda: self.call(lambda _: do.MakeCheck(self.declared.check), self.secret.isChecked()),
            height=560,
        )

    def changed(self) -> None:
        self.outlook.renew()


class GroupCheck(OrderForm):
    def __init__(self, chair: Chair) -> None:
        intro = (
            "The leader rolls for all. Each trained follower makes it a step easier; each other, "
            "a step harder."
        )
        super().__init__(chair, "Group check", intro)
        if not self.able:
            raise Refused("There is nobody to lead.")
        self.leader = self.field(
            "Leader", Picker("Leader", [(m.id, m.name) for m in self.able], self._lead)
        )
        self.declared = self.span(CheckFields())
        self.declared.edited.connect(self.changed)
        self.offer_targets()
        for tick in self.ticks.values():
            tick.setChecked(tick.isChecked() or len(chair.selected) < 2)
        self.outlook = self.field("Odds", Label(role="small", wrap=True).centre())
        self._lead()
        self.ask(
            "Roll",
            lambda: chair.send("the group check", {self.leader.value: do.MakeCheck(self._check())}),
            height=520,
        )

    @property
    def _character(self) -> Character:
        character: Character = next(m for m in self.able if m.id == self.leader.value).character
        return character

    def _lead(self) -> None:
        self.declared.follow(self._character, every_affinity=True)
        self.changed()

    def _check(self) -> Check:
        check = self.declared.check
        followers = [each.character for each in self.targets if each.id != self.leader.value]
        trained = sum(is_trained(each, check, self._character) for each in followers)
        return check.but(trained_followers=trained, untrained_followers=len(followers) - trained)

    def changed(self) -> None:
        check = self._check()
        self.outlook.setText(
            f"{check.trained_followers} trained and {check.untrained_followers} untrained make it "
            f"{difficulty_name(difficulty_of(check))}: {_odds(self._character, check)}"
        )


def opposed(chair: Chair) -> None:
    members = {each.id: each for each in chair.opened.in_play}
    foes = {foe.id: foe for foe in chair.opened.value.encounter.foes if not foe.out}
    if not members or len(members) + len(foes) < 2:
        raise Refused("An opposed check needs a character, and another character or a foe.")
    form = Form(
        chair.host, "Opposed check", "The higher margin wins; on a tie, the higher score.", 760
    )
    names = [(key, each.name) for key, each in members.items()]
    fields = CheckFields(), CheckFields()

    bars = OddsBar(), OddsBar()

    def follow() -> None:
        for picker, declared, bar in zip(pickers, fields, bars, strict=True):
            member = members.get(picker.value)
            declared.setVisible(bool(member))
            bar.tell([])
            if member:
                declared.follow(member.character)
                bar.tell(prices.shares(prices.endings_of(member.character, command(declared))))

    def command(declared: CheckFields) -> do.MakeCheck:
        foe = foes.get(pickers[1].value)
        return do.MakeCheck(declared.check, do.Opponent(foe.rating, foe.rating) if foe else None)

    rivals = names + [(key, foe_label(foe)) for key, foe in foes.items()]
    pickers = Picker("Who", names, follow), Picker("Against", rivals, follow)
    for picker, key in zip(
        pickers, dict.fromkeys((*chair.selected, *members, *foes)), strict=False
    ):
        picker.choose(key)
    sides = zip(pickers, fields, bars, strict=True)
    form.add(row(*((column(*side, None), 1) for side in sides), gap=24))
    for declared in fields:
        declared.edited.connect(follow)
    follow()

    def roll() -> None:
        one, other = (picker.value for picker in pickers)
        if one == other:
            raise Refused("Choose two different sides.")
        if (foe := foes.get(other)) and foe.hidden:
            chair.opened.log(f"{members[one].name} opposes {foe.name}")
            chair.roll_in_secret([(members[one], command(fields[0]))])
            return
        if foe:
            chair.opened.log(f"{members[one].name} opposes {foe.name}", public=True, foe=foe.id)
        sides = zip((one, other), fields, strict=True)
        commands: dict[str, Command] = {key: command(each) for key, each in sides if key in members}
        chair.send("the opposed check", commands, opposed=other in members)

    form.ask("Roll", roll)


class Resting(OrderForm):
    def __init__(self, chair: Chair) -> None:
        super().__init__(
            chair, "Rest", "A player who wants to choose can rest from their own sheet instead."
        )
        lengths = [(False, "Short"), (True, "Long")]
        self.long = self.field("Length", Picker("Length", lengths, self.changed))
        self.offer_targets()
        self.outlook = _Outlook(
            self, lambda each: resting.in_brief(each.character, self._rest(each))
        )
        self.ask("Rest", lambda: self.send("the rest", self._rest), height=560)

    def _rest(self, member: Member) -> do.Rest:
        return plan_rest(member.character, self.long.value)

    def changed(self) -> None:
        self.outlook.renew()


def experience(chair: Chair) -> None:
    form = OrderForm(chair, "Experience")
    command = growth.ask_experience(form)
    form.offer_targets()

    def award(_: Member) -> do.GainExperience:
        return command().but(reason=chair.opened.for_players(command().reason))

    form.ask("Give", lambda: form.send("the experience", award))


def house_rules(chair: Chair) -> None:
    form = OrderForm(chair, "House rules", f"For the whole party. {house.INTRO}")
    command = house.ask_house_rules(
        form, next((m.character.house for m in chair.members), HouseRules())
    )
    form.ask(
        "Set for everyone",
        lambda: chair.send("the house rules", {each.id: command() for each in chair.members}),
    )
