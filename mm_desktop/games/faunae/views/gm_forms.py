"""The GM's forms: hits and checks for one character or many."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mm_desktop.campaign import forms, gift_forms
from mm_desktop.campaign.commands import (
    AskPlayers,
    CampaignCommand,
    OpposedCheck,
    SetHouseRules,
)
from mm_desktop.campaign.effect_forms import effect_actions
from mm_desktop.campaign.encounter import foe_of
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.party_check_forms import party_check_action
from mm_desktop.campaign.presenter import GmAction, GmForm, HitDefaults, PartyCheckRule
from mm_desktop.campaign.state import CampaignState
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Characteristics, HouseRules
from mm_desktop.games.faunae.rules.checks import bonus_of, opposing, opposing_bonus
from mm_desktop.games.faunae.rules.commands import AnyCommand, Attempt
from mm_desktop.games.faunae.rules.tables import (
    CHARACTERISTICS,
    COMMON_CHECKS,
    SECRET,
    Characteristic,
    CommonCheck,
    Counter,
)
from mm_desktop.games.faunae.views import checks, house_form, rows
from mm_desktop.games.faunae.views.attempt_fields import (
    COMMON,
    attempt_fields,
    characteristic_options,
    skill_options,
)
from mm_desktop.games.faunae.views.effects import EFFECTS
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import refuse_other_kind
from mm_desktop.views.english import one_line, percent
from mm_desktop.views.form_builder import Section

Form = GmForm[Character, AnyCommand]
State = CampaignState[Character]
_Section = Section[State, CampaignCommand[AnyCommand]]


def stand_in(rating: int) -> tuple[Character, Attempt]:
    """A character with a foe's rating in everything, and a plain check for it."""
    character = Character(characteristics=Characteristics(*[rating] * len(CHARACTERISTICS)))
    return character, Attempt((Characteristic.STRENGTH,))


def under_house_rules(foe: Character, party: Sequence[Character]) -> Character:
    """A foe's stand-in takes the party's house rule, if they all have the same."""
    houses = {each.house for each in party}
    return foe.but(house=houses.pop()) if len(houses) == 1 else foe


def hit_form(defaults: HitDefaults, form: Form, state: State) -> None:
    def own_fields(amount: str, label: str) -> tuple[AnyCommand, bool]:
        counter = form.choice("Loses", rows.COUNTERS)
        refuse_other_kind(form, label, counter.upper(), map(str.upper, Counter))
        return commands.Lose(counter, amount), False

    forms.strike_fields(form, state, defaults, own_fields)


def called_check_form(usual: CommonCheck | None, form: Form, state: State) -> None:
    """The form with which the GM has some characters make a check."""
    intro = "With one name ticked, you can add one of their skills."
    forms.describe_order(form, state, "Call a check", intro, 580)
    fields = form.group("fields")
    ids = forms.target_fields(form, state)
    members = forms.members_among(state, ids)
    hidings = [
        each.but(name=f"{member.name[:12]}: {rows.hiding_name(each)}")
        for member in state.members
        for each in member.character.hidings
    ]
    only = members[0].character if len(members) == 1 else None
    attempt, seeks_hiding = attempt_fields(fields, only, hidings, usual)
    if attempt.action in SECRET:
        name = "Only you see it; a player is told if theirs is exact"
        secret = form.checkbox(name, True, label="Secret", enabled=False)
    else:
        # A failed Search would otherwise write the Hide's value into the searcher's file.
        secret = forms.secret_field(form, forced=seeks_hiding)

    def odds(section: _Section) -> None:
        chances = (
            f"{one_line(each.name, 24)} {percent(checks.shares(each.character, attempt)[0].chance)}"
            for each in members[: forms.MOST_FORECASTS]
        )
        section.note(", ".join(chances), "small")

    form.slow("odds", odds, "Odds")
    command: AnyCommand = attempt
    form.submit("Roll", forms.called_check(form, dict.fromkeys(ids, command), secret))


class _Side(NamedTuple):
    """One character or foe in an opposed check."""

    id: str
    character: Character
    attempt: Attempt


def _side(
    form: Form, state: State, label: str, default: str, preset: Characteristic | None
) -> _Side:
    """Add the fields for one side of an opposed check, and return it as entered."""
    row = form.row(label, shares=(3, 2, 2, 0))
    key = row.choice(label, forms.opposed_sides(state)[0], default)
    foe = foe_of(state.campaign.encounter, key)
    if foe:
        party = [each.character for each in state.in_play]
        character = under_house_rules(stand_in(effective(foe).rating)[0], party)
    else:
        character = state.member(key).character
    reset = preset is not None and form.touched(COMMON)
    options = characteristic_options(character)
    attempt = Attempt(
        (row.choice(f"{label}: characteristic", options, preset, reset=reset),),
        row.choice(f"{label}: skill", skill_options(character, "No skill")),
        row.number(f"{label}: modifier", 0, -99),
    )
    return _Side(key, character, attempt)


def opposed_form(form: Form, state: State) -> None:
    _, likeliest = forms.opposed_sides(state)
    form.describe("Opposed check", "Whoever starts it wins a tie.", size=(780, 0))
    options: dict[CommonCheck | None, str] = {None: "Any check"}
    options |= {each: each.title() for each, rule in COMMON_CHECKS.items() if rule.opposed_by}
    common = form.choice(COMMON, options, label="Check")
    rule = COMMON_CHECKS[common] if common else None
    ours = _side(form, state, "Starts it", likeliest[0], rule.uses[0] if rule else None)
    theirs = _side(form, state, "Opposes", likeliest[1], rule.opposed_by[0] if rule else None)
    name = f"{state.names[theirs.id][:60]}’s {rows.short(theirs.attempt.characteristics[0])}"
    opponent = commands.Opponent(opposing_bonus(theirs.character, theirs.attempt, common), name)
    attempt = ours.attempt.but(opponent=opponent, action=common)
    secret = forms.secret_field(form)
    orders: dict[str, AnyCommand] = {ours.id: attempt}
    if not secret and {ours.id, theirs.id} <= {each.id for each in state.members}:
        # For the opponent's odds, the 1 stands for the tie that they would lose.
        starter = commands.Opponent(
            bonus_of(ours.character, attempt) + 1, state.names[ours.id], "starts"
        )
        orders[ours.id] = attempt.but(opponent=opponent.but(part="opposes"))
        orders[theirs.id] = opposing(theirs.attempt, common).but(opponent=starter)
    form.slow("odds", lambda odds: odds.odds(checks.shares(ours.character, attempt)), "Odds")
    why = forms.why_field(form, secret)
    form.submit("Roll", OpposedCheck(ours.id, theirs.id, orders, secret, why))


def rest_form(form: Form, state: State) -> None:
    forms.describe_order(form, state, "Rest", "It ends effects, and heals nothing by itself.")
    orders: dict[str, AnyCommand] = dict.fromkeys(forms.party_fields(form, state), commands.Rest())
    form.submit("Rest", AskPlayers("the rest", orders, forms.why_field(form)))


def house_rule_form(form: Form, state: State) -> None:
    forms.describe_order(
        form, state, "House rule", f"For the party, and all who join it. {house_form.INTRO}"
    )
    house = next((each.character.house for each in state.members), HouseRules())
    if chosen := gift_forms.house_command(state, commands.SetHouseRules):
        house = chosen.house
    command: AnyCommand = commands.SetHouseRules(house_form.house_rule_fields(form, house))
    form.submit("Set for everyone", SetHouseRules(command))


def _refill(counter: Counter) -> GmAction[Character, AnyCommand]:
    name = rows.COUNTERS[counter].lower()
    command: AnyCommand = commands.Regain(counter)
    return Action(
        f"Refill {name}…",
        form=lambda form, state: forms.order_form(
            f"Refilling {name}", "Refill", command, form, state
        ),
    )


def _party_check_fields(
    section: _Section, characters: Sequence[Character]
) -> Callable[[Character], AnyCommand]:
    attempt, _ = attempt_fields(section, None, ())
    if attempt.action in SECRET:
        section.refuse("That check is rolled in secret, so the party cannot work at it.")
    return lambda character: attempt


PARTY_CHECK: PartyCheckRule[Character, AnyCommand] = PartyCheckRule(
    "The game has no rule for this. It is a plain tally: each roll is one success or one failure.",
    _party_check_fields,
    successes_needed=5,
    failures_allowed=3,
)
CHECK_ACTIONS: list[GmAction[Character, AnyCommand]] = [
    Action("Call a check…", "Ctrl+J", form=partial(called_check_form, None)),
    Action("Estimate, in secret…", form=partial(called_check_form, CommonCheck.ESTIMATE)),
    Action("Opposed check…", form=opposed_form),
    party_check_action(PARTY_CHECK),
]
OTHER_ACTIONS: list[GmAction[Character, AnyCommand]] = [
    *map(_refill, Counter),
    *effect_actions(EFFECTS),
    Action("Rest…", "Ctrl+R", form=rest_form),
    Action("House rule…", form=house_rule_form),
]
