"""The dice panel's check: its target and odds before the roll, and what is kept at hand."""

from functools import partial
from typing import Any

from mm_desktop.desktop.dice.odds import HOW_FORECASTS_WORK, OddsBar
from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.buttons import Button, MenuButton
from mm_desktop.desktop.widgets.layout import column, row, tiles
from mm_desktop.desktop.widgets.live import LiveWidget
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Label, explain, run_or_explain
from mm_desktop.desktop.widgets.timers import AFTER_PAINT_MS, timer
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.desktop.check_fields import CheckFields, weapons_of
from mm_desktop.games.machines.desktop.forms import opening
from mm_desktop.games.machines.desktop.requests import Attack, PickAbility
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.rules.targets import difficulty_of, target_of, weapon_check
from mm_desktop.games.machines.views import features, prices
from mm_desktop.games.machines.views.cards import cannot_act
from mm_desktop.games.machines.views.labels import difficulty_name, standing_of
from mm_desktop.games.machines.views.rows import explained
from mm_desktop.views.english import numeral, one_line, percent, sentence
from mm_desktop.views.presenter import Tone

_AT_HAND = 4
_EDGES = {1: ", with advantage", 0: "", -1: ", with disadvantage"}


class CheckForm(LiveWidget[CharacterController]):
    def __init__(self, controller: CharacterController) -> None:
        super().__init__(controller)
        self.fields = CheckFields()
        self.fields.edited.connect(self._forecast)
        self.help: dict[str, Any] = {}
        """What helpers and followers add to the next check."""
        self.opponent: commands.Opponent | None = None
        self.target, self.odds = Label(role="large"), OddsBar()
        self.edge = Label(role="small", tone=Tone.ACCENT)
        self.hint = Label(role="muted", wrap=True)
        explain(self.hint, HOW_FORECASTS_WORK, "bargains")
        self.extras = Button("", self._clear, "link", "Click to roll alone and unopposed.")
        self.roll = Button("Roll", self._roll, "primary")
        self.at_hand = [Button("", role="small") for _ in range(_AT_HAND)]
        self._character: Character | None = None
        rolling = row((self.roll, 1), MenuButton("More", self._more), gap=4)
        parts = (
            self.fields,
            self.extras,
            row(self.target, None, self.edge),
            self.odds,
            rolling,
            self.hint,
        )
        self.setLayout(column(*parts, tiles(self.at_hand, 2, gap=4), gap=5))
        for unweighed in (self.hint, *self.at_hand):
            unweighed.hide()
        self._afterwards = timer(self, AFTER_PAINT_MS, self._weigh)
        controller.pointed.connect(self._asked)

    @property
    def check(self) -> Check:
        return self.fields.check.but(**self.help)

    def refresh(self) -> None:
        character = self.controller.character
        self.roll.setEnabled(not character.removed)
        if character != self._character:
            self._character = character
            self.fields.follow(character)
            self._aim()
        self._afterwards.start()

    def _forecast(self) -> None:
        self._aim()
        self._weigh()

    def _aim(self) -> None:
        character, check = self.controller.character, self.check
        target = target_of(character, check)
        said = (
            f"Roll {numeral(min(19, target.number))} or under"
            if target.number > 1
            else "Only a 1 passes"
        )
        self.target.setText(said)
        self.edge.setText(_EDGES[target.edge].removeprefix(", with "))
        parts = explained(character, target.parts)
        explain(
            self.target, f"Target {numeral(target.number)}: {parts}{_EDGES[target.edge]}.", "checks"
        )
        self.roll.setAccessibleDescription(self.target.accessibleDescription())
        extras = ["helped"] * bool(check.helper_advantage or check.helper_bonus)
        extras += [f"a group makes it {difficulty_name(difficulty_of(check))}"] * bool(
            check.trained_followers or check.untrained_followers
        )
        extras += [f"against target {self.opponent.target}"] if self.opponent else []
        self.extras.name(f"{sentence(', '.join(extras))[:-1]}  ×", 44)
        self.extras.setVisible(bool(extras))
        self.odds.setVisible(not character.removed)
        if not character.removed:
            self.odds.display(
                prices.shares(
                    prices.endings_of(character, commands.MakeCheck(check, self.opponent))
                )
            )

    def _weigh(self) -> None:
        """The other forecasts, which no roll's result should wait for."""
        character, hint = self.controller.character, ""
        # While an offer is open, its answers need the room.
        if not (character.removed or self.controller.asks_in_panel):
            hint = "\n".join(
                filter(None, (cannot_act(character), prices.check_hint(character, self.check)))
            )
        self.hint.display(hint, Tone.WARNING * bool(cannot_act(character)))
        self._fill_hand(character)

    def _attack(self, weapon: Feature) -> commands.MakeCheck:
        check, scene = self.fields.check, ("difficulty", "modifier", "advantage", "disadvantage")
        return commands.MakeCheck(
            weapon_check(weapon).but(**{key: getattr(check, key) for key in scene})
        )

    def _hand(self, character: Character) -> list[tuple[str, commands.AnyCommand, str]]:
        """Each thing that one click rolls or uses, with a word on it."""
        if character.removed:
            return []
        hand: list[tuple[str, commands.AnyCommand, str]] = [
            (task.name, commands.RollExtended(task.id), f"So far: {standing_of(task)}.")
            for task in character.extended
            if not task.over
        ]
        hand += [(each.name, commands.MakeCheck(each.check), "") for each in character.favourites]
        hand += [
            (each.name, self._attack(each), "At the difficulty above.")
            for each in weapons_of(character)
        ]
        return hand + [
            (each.name, commands.UsePower(each.id), f"Costs {features.cost(each)}. {each.text}")
            for each in character.features
            if features.cost(each) and each.active
        ]

    def _fill_hand(self, character: Character) -> None:
        hand = self._hand(character)
        for at, button in enumerate(self.at_hand):
            if at < len(hand):
                name, command, said = hand[at]
                label = f"Use {one_line(name, 16)}"
                try:
                    if not isinstance(command, commands.UsePower):
                        endings = prices.endings_of(character, prices.as_check(character, command))
                        label = f"{one_line(name, 15)} · {percent(prices.pass_chance(endings))}"
                        said = f"{prices.odds_and_price(character, endings)} {said}"
                except Refused as refusal:
                    said = str(refusal)
                button.name(label)
                button.action = self.controller.doing(command)
                explain(button, f"{name}. {said}")
            button.setVisible(at < len(hand))

    def _more(self) -> list[MenuItem | None]:
        controller, character = self.controller, self.controller.character
        luck = percent(prices.pass_chance(prices.endings_of(character, commands.FateCheck())))
        form = partial(opening, controller, "contests")
        beyond = self._hand(character)[_AT_HAND:]
        return [
            MenuItem("Helpers and groups…", form("helped", self.check, self._helped)),
            MenuItem("Oppose someone…", form("opposed", self._opposed)),
            MenuItem("Start an extended check…", form("extended", self.check)),
            None,
            MenuItem(
                f"Fate check, called by the GM · {luck}", controller.doing(commands.FateCheck())
            ),
            MenuItem(
                f"Spend Fate to trust to luck instead · {luck}",
                controller.doing(commands.FateCheck(True)),
            ),
            None,
            MenuItem("Save this check as a favourite…", form("favourite", self.check)),
            MenuItem("Favourites and extended checks…", form("tidy")),
            *[None] * bool(beyond),
            *(MenuItem(name, controller.doing(command)) for name, command, _ in beyond[:30]),
        ]

    def _helped(self, fields: dict[str, Any]) -> None:
        self.help = fields
        self._forecast()

    def _opposed(self, opponent: commands.Opponent) -> None:
        self.opponent = opponent
        self._forecast()

    def _clear(self) -> None:
        self.help, self.opponent = {}, None
        self._forecast()

    def _roll(self) -> None:
        command = commands.MakeCheck(self.check, self.opponent)
        self.controller.require_free()
        self.help, self.opponent = {}, None
        self.fields.end_bargains()
        self._character = None
        self.controller.run(command)

    def _asked(self, request: object) -> None:
        if isinstance(request, Attack):
            run_or_explain(self, self.controller.doing(self._attack(request.weapon)))
        elif isinstance(request, PickAbility):
            if request.ability:
                self.fields.pick(request.ability)
            if request.roll:
                run_or_explain(self, self._roll)
