"""The GM's forms: hits, checks, rests and rewards for one character or many."""

from collections.abc import Callable

from mm_desktop.desktop.dice.odds import HOW_FORECASTS_WORK, OddsBar
from mm_desktop.desktop.gm.controller import CampaignController, HitDefaults, foe_label
from mm_desktop.desktop.gm.forms import HitForm, OrderForm
from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox
from mm_desktop.desktop.widgets.layout import column, row
from mm_desktop.desktop.widgets.text import Label, explain
from mm_desktop.desktop.widgets.timers import timer
from mm_desktop.engine.dice import parse
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.desktop import growth, house
from mm_desktop.games.machines.desktop.check_fields import CheckFields
from mm_desktop.games.machines.desktop.hit_bar import track_picker
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check, HouseRules
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import TRACKS
from mm_desktop.games.machines.rules.targets import difficulty_of, is_trained
from mm_desktop.games.machines.views import prices, resting
from mm_desktop.games.machines.views.labels import difficulty_name
from mm_desktop.play.party import Member
from mm_desktop.views.english import of_them, one_line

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
    def __init__(self, controller: CampaignController, defaults: HitDefaults) -> None:
        offered = defaults.command if isinstance(defaults.command, commands.Hit) else None
        super().__init__(controller, defaults.but(amount=offered.amount) if offered else defaults)
        self.track = track_picker().choose(
            offered.track if offered else TRACKS[max(0, defaults.column)]
        )
        self.track.currentIndexChanged.connect(self.changed)
        self.ignore_soak = CheckBox("No soak", action=self.changed)
        self.field("Track", row((self.track, 1), self.ignore_soak))
        self.finish()
        self.outlook = _Outlook(self, self._price)
        self.ask("Hit", lambda: self.strike(self._hit(), self.ignore_soak.isChecked()), height=500)

    def _hit(self) -> commands.Hit:
        return commands.Hit(
            self.track.value, str(parse(self.amount.text())), self.ignore_soak.isChecked()
        )

    def _price(self, member: Member) -> str:
        return (
            prices.preview(member.character, self._hit()).sentence if self.amount.clean_text else ""
        )

    def changed(self) -> None:
        self.outlook.renew()


def _odds(character: Character, check: Check) -> str:
    return prices.odds_and_price(character, prices.endings_of(character, commands.MakeCheck(check)))


class CalledCheck(OrderForm):
    def __init__(self, controller: CampaignController, secret: bool = False) -> None:
        super().__init__(controller, "Secret roll" if secret else "Call a check")
        self.declared = self.span(CheckFields())
        self.declared.edited.connect(self.changed)
        self.offer_targets()
        self.secret = self.field(
            "Secret", CheckBox("Only you see it, and no sheet changes", secret)
        )
        self.outlook = _Outlook(self, lambda member: _odds(member.character, self.declared.check))
        self.ask(
            "Roll",
            lambda: self.call(
                lambda _: commands.MakeCheck(self.declared.check), self.secret.isChecked()
            ),
            height=560,
        )

    def changed(self) -> None:
        self.outlook.renew()


class GroupCheck(OrderForm):
    def __init__(self, controller: CampaignController) -> None:
        intro = (
            "The leader rolls for all. Each trained follower makes it a step easier; each other, "
            "a step harder."
        )
        super().__init__(controller, "Group check", intro)
        if not self.able:
            raise Refused("There is nobody to lead.")
        self.leader = self.field(
            "Leader", ComboBox("Leader", [(m.id, m.name) for m in self.able], self._lead)
        )
        self.declared = self.span(CheckFields())
        self.declared.edited.connect(self.changed)
        self.offer_targets()
        for tick in self.ticks.values():
            tick.setChecked(tick.isChecked() or len(controller.selected) < 2)
        self.outlook = self.field("Odds", Label(role="small", wrap=True).centre())
        self._lead()
        self.ask(
            "Roll",
            lambda: controller.send(
                "the group check", {self.leader.value: commands.MakeCheck(self._check())}
            ),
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


def opposed(controller: CampaignController) -> None:
    members = {each.id: each for each in controller.opened.in_play}
    foes = {foe.id: foe for foe in controller.opened.value.encounter.foes if not foe.out}
    if not members or len(members) + len(foes) < 2:
        raise Refused("An opposed check needs a character, and another character or a foe.")
    form = FormDialog(
        controller.host, "Opposed check", "The higher margin wins; on a tie, the higher score.", 760
    )
    names = [(key, each.name) for key, each in members.items()]
    fields = CheckFields(), CheckFields()

    bars = OddsBar(), OddsBar()

    def follow() -> None:
        for picker, declared, bar in zip(pickers, fields, bars, strict=True):
            member = members.get(picker.value)
            declared.setVisible(bool(member))
            bar.display([])
            if member:
                declared.follow(member.character)
                bar.display(prices.shares(prices.endings_of(member.character, command(declared))))

    def command(declared: CheckFields) -> commands.MakeCheck:
        foe = foes.get(pickers[1].value)
        return commands.MakeCheck(
            declared.check, commands.Opponent(foe.rating, foe.rating) if foe else None
        )

    rivals = names + [(key, foe_label(foe)) for key, foe in foes.items()]
    pickers = ComboBox("Who", names, follow), ComboBox("Against", rivals, follow)
    for picker, key in zip(
        pickers, dict.fromkeys((*controller.selected, *members, *foes)), strict=False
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
            controller.opened.log(f"{members[one].name} opposes {foe.name}")
            controller.roll_in_secret([(members[one], command(fields[0]))])
            return
        if foe:
            controller.opened.log(
                f"{members[one].name} opposes {foe.name}", public=True, foe=foe.id
            )
        sides = zip((one, other), fields, strict=True)
        commands: dict[str, Command] = {key: command(each) for key, each in sides if key in members}
        controller.send("the opposed check", commands, opposed=other in members)

    form.ask("Roll", roll)


class Resting(OrderForm):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(
            controller,
            "Rest",
            "A player who wants to choose can rest from their own sheet instead.",
        )
        lengths = [(False, "Short"), (True, "Long")]
        self.long = self.field("Length", ComboBox("Length", lengths, self.changed))
        self.offer_targets()
        self.outlook = _Outlook(
            self, lambda each: resting.in_brief(each.character, self._rest(each))
        )
        self.ask("Rest", lambda: self.send("the rest", self._rest), height=560)

    def _rest(self, member: Member) -> commands.Rest:
        return plan_rest(member.character, self.long.value)

    def changed(self) -> None:
        self.outlook.renew()


def experience(controller: CampaignController) -> None:
    form = OrderForm(controller, "Experience")
    command = growth.ask_experience(form)
    form.offer_targets()

    def award(_: Member) -> commands.GainExperience:
        return command().but(reason=controller.opened.for_players(command().reason))

    form.ask("Give", lambda: form.send("the experience", award))


def house_rules(controller: CampaignController) -> None:
    form = OrderForm(controller, "House rules", f"For the whole party. {house.INTRO}")
    command = house.ask_house_rules(
        form, next((m.character.house for m in controller.members), HouseRules())
    )
    form.ask(
        "Set for everyone",
        lambda: controller.send(
            "the house rules", {each.id: command() for each in controller.members}
        ),
    )
