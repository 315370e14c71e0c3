"""The GM's forms: hits, checks, rests and rewards for one character or many."""

from collections.abc import Callable, Sequence
from functools import partial

from mm_desktop.campaign import forms, gift_forms
from mm_desktop.campaign.commands import (
    AskPlayers,
    CampaignCommand,
    GiveOrders,
    OpposedCheck,
    SetHouseRules,
)
from mm_desktop.campaign.effect_forms import effect_actions
from mm_desktop.campaign.encounter import foe_of
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.party_check_forms import party_check_action
from mm_desktop.campaign.presenter import GmAction, GmForm, HitDefaults, PartyCheckRule
from mm_desktop.campaign.state import CampaignState, PartyMember
from mm_desktop.engine.flow import NO
from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check, HouseRules
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.company import ADVANTAGE, FOLLOW, LEND, with_company
from mm_desktop.games.machines.rules.contest import first_steps
from mm_desktop.games.machines.rules.events import Joined
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import TRACKS, Pool
from mm_desktop.games.machines.rules.targets import (
    difficulty_of,
    proficiencies_used,
    target_of,
    training_bonus,
)
from mm_desktop.games.machines.views import house_form, prices, resting
from mm_desktop.games.machines.views.check_fields import THEIR_DICE, check_fields, helper_fields
from mm_desktop.games.machines.views.company import ANSWERS
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.growth_forms import experience_fields
from mm_desktop.games.machines.views.labels import difficulty_name
from mm_desktop.games.machines.views.names import TRACK_NAMES
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import refuse_other_kind
from mm_desktop.views.english import THEY, one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.results import HOW_FORECASTS_WORK

Form = GmForm[Character, AnyCommand]
State = CampaignState[Character]
_Section = Section[State, CampaignCommand[AnyCommand]]


def _outlook(
    form: Form, state: State, ids: Sequence[str], line: Callable[[Character], str]
) -> None:
    """A line of forecast for each ticked character."""

    def fill(section: _Section) -> None:
        members = forms.members_among(state, ids)[: forms.MOST_FORECASTS]
        lines = [f"{one_line(each.name, 30)}: {line(each.character)}" for each in members]
        section.note("\n".join(lines), "small", help=HOW_FORECASTS_WORK)

    form.slow("outlook", fill)


def _odds(check: Check, character: Character) -> str:
    return prices.odds_and_price(character, commands.MakeCheck(check), THEY)


def hit_form(defaults: HitDefaults, form: Form, state: State) -> None:
    track = TRACKS[max(0, defaults.column)]
    if isinstance(defaults.command, commands.Hit):
        track, defaults = defaults.command.track, defaults.but(amount=defaults.command.amount)

    def own_fields(amount: str, label: str) -> tuple[AnyCommand, bool]:
        row = form.row("Track")
        hit = commands.Hit(row.choice("Track", TRACK_NAMES, track), amount, row.checkbox("No soak"))
        refuse_other_kind(form, label, TRACK_NAMES[hit.track], TRACK_NAMES.values())
        return hit, hit.ignore_soak

    strike = forms.strike_fields(form, state, defaults, own_fields)
    if strike.amount and isinstance(hit := strike.command, commands.Hit):
        _outlook(form, state, strike.targets, lambda each: prices.preview(each, hit, THEY).sentence)


def _joining(
    member: PartyMember[Character], way: str, check: Check, leader: PartyMember[Character]
) -> tuple[Companion, Joined]:
    """A member's part in the leader's check, with the training that they have for it."""
    names = proficiencies_used(check, leader.character)
    bonus = training_bonus(member.character, check.affinity, names)
    return Companion(member.id, member.name), Joined(way, bonus)


def _party_helpers(
    section: _Section, state: State, leader: PartyMember[Character], check: Check
) -> Check:
    """The check, with help from those of the party who are trained for it."""
    answers = []
    for member in state.in_play:
        who, answer = _joining(member, NO, check, leader)
        if member.id != leader.id and answer.bonus is not None:
            ways = {way: ANSWERS[way] for way in (NO, ADVANTAGE, LEND)}
            way = section.choice(one_line(who.name, 26), ways, key=f"help of {who.id}")
            answers.append((who, answer.but(way=way)))
    if not answers:
        section.note("Nobody else in the party has the training to help.", "muted")
    return with_company(check, answers)


def called_check_form(secret: bool, form: Form, state: State) -> None:
    """The form with which the GM has some characters make a check."""
    forms.describe_order(form, state, "Secret roll" if secret else "Call a check", height=560)
    fields = form.group("fields")
    helped = form.checkbox("Helpers and groups")
    helpers = form.group("fields")
    ids = forms.target_fields(form, state)
    members = forms.members_among(state, ids)
    declared = check_fields(fields, [each.character for each in members], every_affinity=True)
    if helped and len(members) == 1:
        check = _party_helpers(helpers, state, members[0], declared.check_for(members[0].character))
        options = helper_fields(helpers, declared.options)
        options = options.but(
            helpers=check.helpers,
            helper_advantage=options.helper_advantage or check.helper_advantage,
            helper_bonus=max(options.helper_bonus, check.helper_bonus),
        )
        declared = declared._replace(options=options)
    elif helped:
        declared = declared._replace(options=helper_fields(helpers, declared.options))
    checks: dict[str, AnyCommand] = {
        each.id: commands.MakeCheck(declared.check_for(each.character)) for each in members
    }
    form.submit("Roll", forms.called_check(form, checks, forms.secret_field(form, secret)))
    _outlook(form, state, ids, lambda each: _odds(declared.check_for(each), each))


def group_check_form(form: Form, state: State) -> None:
    intro = (
        "The leader rolls for all. Each trained follower makes it a step easier; each other, "
        "a step harder."
    )
    forms.describe_order(form, state, "Group check", intro, 520)
    if not state.in_play:
        raise Refused("There is nobody to lead.")
    leader = state.member(form.choice("Leader", {each.id: each.name for each in state.in_play}))
    check = check_fields(form, [leader.character], every_affinity=True).check_for(leader.character)
    group = state.selected if len(state.selected) > 1 else [each.id for each in state.in_play]
    ticked = forms.members_among(state, forms.target_fields(form, state, group))
    followers = [each for each in ticked if each.id != leader.id]
    check = with_company(check, [_joining(each, FOLLOW, check, leader) for each in followers])
    text = (
        f"{check.trained_followers} trained and {check.untrained_followers} untrained make it "
        f"{difficulty_name(difficulty_of(check))}: {_odds(check, leader.character)}"
    )
    form.note(text, "small", label="Odds")
    orders: dict[str, AnyCommand] = {leader.id: commands.MakeCheck(check)}
    form.submit("Roll", AskPlayers("the group check", orders, forms.why_field(form)))


def opposed_form(form: Form, state: State) -> None:
    names, likeliest = forms.opposed_sides(state)
    intro = "The higher margin wins; on a tie, the higher score."
    form.describe("Opposed check", intro, topic="contests", size=(760, 0))
    columns = form.group("table", shares=(1, 1))
    left, right = columns.group("fields"), columns.group("fields")
    one = left.choice("Who", {each.id: each.name for each in state.in_play}, likeliest[0])
    other = right.choice("Against", names, likeliest[1])
    character = state.member(one).character
    ours = check_fields(left.group("fields"), [character]).check_for(character)
    checks: dict[str, AnyCommand]
    if foe := foe_of(state.campaign.encounter, other):
        edge = right.choice("Their dice", THEIR_DICE)
        opponent = commands.Opponent(effective(foe).rating, foe.rating, edge)
        checks = {one: commands.MakeCheck(ours, opponent)}
    else:
        rival = state.member(other).character
        theirs = check_fields(right.group("fields", scope="Against"), [rival]).check_for(rival)
        target = target_of(rival, theirs)
        opponent = commands.Opponent(target.number, target.score, target.edge)
        steps = first_steps(
            commands.ContestSide(one, names[one], ours),
            commands.ContestSide(other, names[other], theirs),
        )
        checks = {step.own.id: step for step in steps}

    def odds(section: _Section) -> None:
        section.odds(prices.shares(character, commands.MakeCheck(ours, opponent)))

    form.slow("odds", odds, f"For {one_line(names[one], 20)}")
    form.submit(
        "Roll",
        OpposedCheck(one, other, checks, why=forms.why_field(form, bool(foe and foe.hidden))),
    )


def fate_check_form(form: Form, state: State) -> None:
    forms.request_form("A Fate check", "Roll", commands.FateCheck(), form, state)


def rest_form(form: Form, state: State) -> None:
    intro = "Each player is offered their plan, and may change it."
    forms.describe_order(form, state, "Rest", intro, 560)
    long = form.choice("Length", {False: "Short", True: "Long"})
    ids = forms.party_fields(form, state)
    _outlook(form, state, ids, lambda each: resting.in_brief(each, plan_rest(each, long)))
    orders: dict[str, AnyCommand] = dict.fromkeys(ids, commands.PlannedRest(long))
    form.submit("Rest", AskPlayers("the rest", orders, forms.why_field(form)))


def experience_form(form: Form, state: State) -> None:
    forms.describe_order(form, state, "Experience")
    award = experience_fields(form)
    ids = forms.party_fields(form, state)
    form.submit("Give", GiveOrders("the experience", dict.fromkeys(ids, award)))


def house_rules_form(form: Form, state: State) -> None:
    forms.describe_order(
        form, state, "House rules", f"For the party, and all who join it. {house_form.INTRO}"
    )
    house = next((each.character.house for each in state.members), HouseRules())
    if chosen := gift_forms.house_command(state, commands.SetHouseRules):
        house = chosen.house
    command: AnyCommand = commands.SetHouseRules(house_form.house_rule_fields(form, house))
    form.submit("Set for everyone", SetHouseRules(command))


def _order(
    label: str, title: str, verb: str, command: AnyCommand
) -> GmAction[Character, AnyCommand]:
    """An action whose form asks only which characters get the command."""
    return Action(
        label, form=lambda form, state: forms.order_form(title, verb, command, form, state)
    )


def _party_check_fields(
    section: _Section, characters: Sequence[Character]
) -> Callable[[Character], AnyCommand]:
    declared = check_fields(section, characters, every_affinity=True)
    return lambda character: commands.MakeCheck(declared.check_for(character), for_party=True)


PARTY_CHECK: PartyCheckRule[Character, AnyCommand] = PartyCheckRule(
    "Each roll adds its margin to the party’s success or failure. A critical counts double.",
    _party_check_fields,
    successes_needed=20,
    failures_allowed=20,
)
CHECK_ACTIONS: list[GmAction[Character, AnyCommand]] = [
    Action("Call a check…", "Ctrl+J", form=partial(called_check_form, False)),
    Action("Secret roll…", form=partial(called_check_form, True)),
    Action("Group check…", form=group_check_form),
    Action("Opposed check…", form=opposed_form),
    party_check_action(PARTY_CHECK),
    Action("Fate check…", form=fate_check_form),
]
OTHER_ACTIONS: list[GmAction[Character, AnyCommand]] = [
    Action("Rest…", "Ctrl+R", form=rest_form),
    Action("Experience…", form=experience_form),
    _order("Refill Fate…", "Refilling Fate", "Refill", commands.RefillPool(Pool.FATE)),
    _order("Restore…", "Restoring", "Restore", commands.Restore()),
    *effect_actions(EFFECTS),
    Action("House rules…", form=house_rules_form),
    Action("Share packs…", form=gift_forms.share_packs_form),
]
