"""Gathers what the player's side of the app needs from Faunae."""

from functools import partial
from typing import Any, assert_never

from msgspec import structs

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Choice, Roll, Rolled
from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.requests import REQUEST
from mm_desktop.engine.stakes import StakesSettled
from mm_desktop.engine.values import with_id
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Hiding, Immunity, Item
from mm_desktop.games.faunae.rules.checks import AlreadyImmune, Attempted, EstimateConfirmed
from mm_desktop.games.faunae.rules.commands import Run
from mm_desktop.games.faunae.rules.contest import SideRolled
from mm_desktop.games.faunae.rules.tables import (
    CHARACTERISTICS,
    Characteristic,
    CommonCheck,
    Counter,
)
from mm_desktop.games.faunae.views import actions, checks, rows
from mm_desktop.games.faunae.views.action_rows import ACTIONS
from mm_desktop.games.faunae.views.effects import EFFECTS, receipt_lines
from mm_desktop.games.faunae.views.gear_actions import GEAR
from mm_desktop.games.faunae.views.house_form import NATURALS
from mm_desktop.games.faunae.views.rejudge_form import rejudge_form
from mm_desktop.games.faunae.views.requests import request_form, request_option
from mm_desktop.games.faunae.views.sheet_forms import check_form
from mm_desktop.games.registry import GAMES
from mm_desktop.storage.party_check import MARGIN
from mm_desktop.views import effect_forms
from mm_desktop.views.dice import working, written
from mm_desktop.views.effects import ending_label
from mm_desktop.views.english import listed, numeral, one_line, signed, so_many
from mm_desktop.views.gear import (
    carry_label,
    dropping_label,
    facts,
    gaining_label,
    gear_summary,
    money_label,
    totals,
    trade_label,
)
from mm_desktop.views.marks import Mark
from mm_desktop.views.passing import giving_label, receiving_label
from mm_desktop.views.presenter import (
    CHECK,
    CONTEST,
    DEED,
    HARM,
    MILESTONE,
    UNSEEN,
    ChronicleFacts,
    GamePresenter,
)
from mm_desktop.views.prompts import Prompt
from mm_desktop.views.results import ReceiptLine
from mm_desktop.views.stakes import FAILED, TAKEN

_BY_HAND = commands.Override | commands.FromPaper


def label(character: Character, command: commands.AnyCommand) -> str:
    """A command's short name. `character` is as they were before it."""
    match command:
        case commands.Attempt():
            return checks.attempt_name(character, command)
        case commands.Challenged():
            return f"Opposed by {command.sender.name}"
        case commands.SettleContest() if command.started_by:
            return f"Against {command.started_by}"
        case commands.SettleContest(attempt):
            return checks.attempt_name(character, attempt)
        case commands.Lose(counter, amount):
            return f"Lost: {written(parse(amount))} {counter.upper()}"
        case commands.Dodge():
            return "Dodging an attack"
        case commands.Regain(counter, amount):
            return f"Regained: {written(parse(amount)) if amount else 'all'} {counter.upper()}"
        case commands.SetSpecies():
            return "Species and vision"
        case commands.ChangeCharacteristic(characteristic, by):
            value = character.own_value(characteristic) + by
            return f"{characteristic.title()} to {numeral(value)}"
        case commands.Override():
            return "Override"
        case commands.FromPaper():
            return "Update from paper"
        case commands.SaveSkill(skill):
            return f"Skill: {skill.name}"
        case commands.RemoveSkill(skill_id):
            return f"Removed: {with_id(character.skills, skill_id).name}"
        case commands.SaveItem(item):
            return f"Gear: {so_many(item.name, item.quantity)}"
        case commands.RemoveItem(item_id):
            return dropping_label(with_id(character.gear, item_id))
        case commands.BuyItem(item, money):
            return gaining_label([item], money)
        case commands.Trade(item_id, by, money):
            return trade_label(with_id(character.gear, item_id), by, money)
        case commands.ChangeQuantity(item_id, by):
            return f"{with_id(character.gear, item_id).name}: {signed(by)}"
        case commands.Give():
            return giving_label(command, character.gear)
        case commands.Receive():
            return receiving_label(command, command.gear)
        case commands.Carry(item_id, place):
            return carry_label(with_id(character.gear, item_id), place)
        case commands.ChangeMoney(money, reason):
            return money_label(money, reason)
        case commands.AddImmunity(immunity):
            return f"Immune to {immunity.name}"
        case commands.ForgetImmunity(immunity):
            return f"Forgot: {immunity.name}"
        case commands.ForgetHiding(name):
            return f"Forgot: {name or 'where they hid'}"
        case commands.ConfirmEstimate():
            return "An exact estimate"
        case commands.ForgetEstimate():
            return "Noted the exact estimate"
        case commands.ArrangeActions():
            return "Arranged the actions"
        case commands.StartEffect(effect):
            return f"Effect: {effect.name}"
        case commands.EndEffect(effect_id):
            return ending_label(character.effects, effect_id)
        case commands.NextTurn():
            return "Next turn"
        case commands.EndEncounter():
            return "End of the encounter"
        case commands.Rest():
            return "Rest"
        case commands.SetHouseRules():
            return "House rule"
        case _:
            assert_never(command)


def receipt(run: Run) -> list[ReceiptLine]:
    """A line for each thing that a command has done so far."""
    lines, before, after = [], run.before, run.progress.character
    for event in run.progress.events:
        if isinstance(event, Attempted):
            lines.append(ReceiptLine(Mark.DIE, "Attempt value", checks.sum_of(event.ours)))
            lines.append(ReceiptLine(Mark.NONE, "Difficulty value", checks.sum_of(event.theirs)))
            lines += [ReceiptLine(Mark.DIE, flag, "a critical") for flag in checks.criticals(event)]
            if event.overruled:
                lines.append(ReceiptLine(Mark.NONE, "House rule", "the die decides"))
            lines.append(
                ReceiptLine(Mark.NONE, checks.outcome_name(event.outcome), signed(event.margin))
            )
        elif isinstance(event, Immunity | AlreadyImmune):
            lines.append(ReceiptLine(Mark.GOOD, "Immune to", event.name))
        elif isinstance(event, SideRolled):
            lines.append(ReceiptLine(Mark.DIE, "Rolled", checks.sum_of(event.side)))
            lines.append(ReceiptLine(Mark.NONE, "Settled when both sides have rolled"))
        elif isinstance(event, Hiding):
            lines.append(ReceiptLine(Mark.NONE, "A Search must meet", numeral(event.value)))
        elif isinstance(event, EstimateConfirmed):
            lines.append(ReceiptLine(Mark.GOOD, rows.EXACT_ESTIMATE))
    lines += receipt_lines(run)
    if after.house != before.house:
        lines.append(ReceiptLine(Mark.NONE, NATURALS[after.house.naturals]))
    moves = [(c.title(), before.value(c), after.value(c)) for c in Characteristic]
    moves += [(name, before.left(c), after.left(c)) for c, name in rows.COUNTERS.items()]
    lines += [
        ReceiptLine(
            Mark.GOOD if now > was else Mark.FALL, name, f"{numeral(was)} to {numeral(now)}"
        )
        for name, was, now in moves
        if was != now
    ]
    if isinstance(run.command, _BY_HAND) and after.money != before.money:
        change = f"{numeral(before.money)} to {numeral(after.money)}"
        lines.append(ReceiptLine(Mark.NONE, "Money", change))
    if isinstance(run.command, commands.FromPaper):
        from mm_desktop.views.paper_receipt import changed_gear

        lines += changed_gear(before.gear, after.gear)
    if dies(run):
        lines.append(ReceiptLine(Mark.OUT, rows.status(after)[0]))
    return lines


def consequences(run: Run) -> list[ReceiptLine]:
    """The receipt without the check itself, which is shown as the result."""
    events = tuple(e for e in run.progress.events if not isinstance(e, Attempted | AlreadyImmune))
    return receipt(run.but(progress=run.progress.but(events=events)))


def dies(run: Run) -> bool:
    """Whether this command has killed the character."""
    return bool(run.progress.character.dead and not run.before.dead)


def roll_name(roll: Roll | Rolled) -> str:
    match roll.purpose:
        case "attempt":
            return "Your die"
        case "opponent":
            return "The opponent’s die"
        case "critical":
            return f"Critical: {'added' if roll.about > 0 else 'subtracted'}"
    return f"{roll.about.upper()} {'lost' if roll.purpose == 'loss' else 'regained'}"


def prompt(run: Run) -> Prompt:
    roll = run.progress.question
    if roll == REQUEST:
        option = request_option(run.before, run.command)
        return Prompt(label(run.before, run.command), options=(option,))
    if isinstance(roll, Choice) and isinstance(run.command, commands.Challenged):
        return checks.opposing_prompt(run.before, run.command, roll)
    assert isinstance(roll, Roll)
    return Prompt(roll_name(roll), f"Roll {written(roll.dice)}.")


def roll_log_line(character: Character, event: object) -> tuple[str, str] | None:
    """The title and result of an event that belongs in the roll log."""
    if isinstance(event, Attempted):
        result = (
            f"{event.ours.total} v {event.theirs.total}, "
            f"{checks.outcome_name(event.outcome).lower()}"
        )
        return checks.attempt_name(character, event.attempt), result
    if isinstance(event, SideRolled):
        return "Opposed check", checks.sum_of(event.side)
    if isinstance(event, Rolled) and event.purpose in ("loss", "gain"):
        return roll_name(event), working(event.dice, event.faces)
    return None


def chronicle_facts(run: Run) -> ChronicleFacts:
    """The tags by which the chronicle filters a command."""
    before, after = run.before, run.progress.character
    fell = any(after.own_value(each) < before.own_value(each) for each in CHARACTERISTICS)
    attempt = (
        run.command.attempt if isinstance(run.command, commands.SettleContest) else run.command
    )
    figures = {}
    for event in run.progress.events:
        if isinstance(event, SideRolled):  # The GM's laptop reads these, to settle the check.
            figures = structs.asdict(event.side)
            figures["naturals_decide"] = int(before.house.naturals == "decide")
    tags = {
        CHECK: isinstance(attempt, commands.Attempt | commands.ConfirmEstimate | commands.Dodge)
        and not figures,
        UNSEEN: isinstance(attempt, commands.Attempt) and attempt.action is CommonCheck.HIDE,
        DEED: isinstance(run.command, commands.Give | commands.Receive),
        HARM: fell or after.lost.hp > before.lost.hp,
        MILESTONE: len(after.immunities) > len(before.immunities),
        CONTEST: bool(figures) or isinstance(run.command, commands.SettleContest),
    }
    lost = sum(after.lost[each] - before.lost[each] for each in Counter)
    if lost and isinstance(run.command, commands.Lose | commands.Dodge):
        figures[TAKEN] = lost
    for event in run.progress.events:
        if isinstance(event, StakesSettled):
            figures[FAILED] = int(event.failed)
            if event.amount:
                figures[TAKEN] = lost
    for event in run.progress.events:
        if isinstance(event, Attempted):  # The game has no extended checks, so each counts as one.
            figures[MARGIN] = 1 if event.succeeded else -1
            figures.setdefault(FAILED, int(not event.succeeded))
    gained = after.immunities[len(before.immunities) :]
    highlights = [Highlight("gain", f"an immunity: {each.name}") for each in gained]
    if dies(run):
        highlights.append(Highlight("fall", "died"))
    applying = tuple(tag for tag, applies in tags.items() if applies)
    return ChronicleFacts(applying, figures, tuple(highlights))


def summary(character: Character) -> dict[str, Any]:
    """The character as data, for `mm-sheet show --json`."""
    return {
        "species": character.species,
        "dead": character.dead,
        "characteristics": {each: character.value(each) for each in CHARACTERISTICS},
        "vision": character.vision,
        "aim": character.value(Characteristic.AIM),
        **{c: {"left": character.left(c), "maximum": character.maximum(c)} for c in Counter},
        "skills": {skill.name: skill.value for skill in character.skills},
        "special_skills": [{"name": each.name, "value": each.value} for each in character.skills],
        "immunities": [immunity.name for immunity in character.immunities],
        "house": {"naturals": character.house.naturals},
        "exact_estimate": character.exact_estimate,
        **gear_summary(character.gear, character.money),
        "effects": EFFECTS.summary(character),
    }


def text(character: Character) -> list[str]:
    """The character as lines of plain text, for `mm-sheet show`."""
    lines = [
        f"{row.short} {row.characteristic.title():<13}{row.value:>3}  {row.grade.title()}"
        for row in rows.rows_of(character)
    ]
    lines += ["", *(rows.explain_counter(character, counter) for counter in Counter)]
    if character.house.naturals == "decide":
        lines.append(f"House rule: {NATURALS['decide']}.")
    if character.exact_estimate:
        lines.append(f"{rows.EXACT_ESTIMATE}.")
    lines += EFFECTS.text(character)
    lists = {
        "Special skills": [f"{each.name} {signed(each.value)}" for each in character.skills],
        "Gear": [_item_text(each) for each in character.gear],
        "Immune to": [each.name for each in character.immunities],
    }
    lines += [f"{title}: {listed(items)}" for title, items in lists.items() if items]
    return lines + [f"{title}: {total}" for title, total in totals(character.gear, character.money)]


def _item_text(item: Item) -> str:
    title = f"{item.name} ×{item.quantity}"
    return f"{title} ({facts(item)})" if facts(item) else title


PRESENTER: GamePresenter[Character, commands.AnyCommand] = GamePresenter(
    title=GAMES["faunae"],
    blurb="A game of fable animals: eleven characteristics, one d20. Roll high.",
    subtitle=lambda c: " · ".join(filter(None, (c.species, f"{c.vision.title()} vision"))),
    explain_subtitle=lambda c: (f"{rows.VISIONS[c.vision]}.", "characteristics"),
    actions=actions.character_actions,
    notices=actions.notices,
    chips=partial(effect_forms.chips, EFFECTS),
    add_effect=effect_forms.add_action(EFFECTS),
    check_form=check_form,
    action_rows=ACTIONS,
    rejudge_form=rejudge_form,
    request_form=request_form,
    hit_action=actions.hit_action,
    starts_turn=lambda command: isinstance(command, commands.NextTurn),
    gear=lambda: GEAR,
    status=rows.status,
    brief=lambda c: f"{numeral(c.left(Counter.HP))} of {c.maximum(Counter.HP)} hit points",
    removed=lambda character: character.dead,
    summary=summary,
    text=text,
    label=label,
    headline=lambda name, run: f"{one_line(name, 40)} · {label(run.before, run.command)}",
    receipt=receipt,
    consequences=consequences,
    needs_receipt=dies,
    result=checks.result,
    prompt=prompt,
    quick_prompt=prompt,
    roll_log_line=roll_log_line,
    chronicle_facts=chronicle_facts,
    filters={HARM: "Harm", CHECK: "Checks", MILESTONE: "Immunities"},
    tallies={
        MILESTONE: ("immunity", "immunities"),
        HARM: ("hurt", "hurts"),
        CHECK: ("check", "checks"),
    },
    series=dict(rows.COUNTERS.items()),
    levels=lambda character: {counter.value: character.left(counter) for counter in Counter},
)
