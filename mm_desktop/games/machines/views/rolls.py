"""Rolls and checks in a few words."""

from mm_desktop.engine.flow import Roll, Rolled
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import Run
from mm_desktop.games.machines.rules.events import (
    Advanced,
    Checked,
    Contested,
    DamageSource,
    Dealt,
    Opposed,
    Outcome,
    Struck,
)
from mm_desktop.games.machines.rules.rolling import standing_of
from mm_desktop.games.machines.rules.tables import AFFLICTIONS, LOW_ROLL
from mm_desktop.games.machines.rules.targets import outcome_of
from mm_desktop.games.machines.views.labels import checked_name, progress_of
from mm_desktop.games.machines.views.names import affliction_name
from mm_desktop.views.dice import working, written
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import RollResult

SOURCES = {
    DamageSource.HIT: "Damage",
    DamageSource.PARTIAL_SUCCESS: "Price of success",
    DamageSource.DAMAGE_CHECK: "Price of the damage check",
    DamageSource.RITUAL: "The ritual",
    DamageSource.OVER_REACTION: "Senses on edge",
    DamageSource.REHEARSAL: "Rehearsal",
    DamageSource.RETURN_TO_BODY: "Back in the body",
    DamageSource.RECALL: "Remembering",
    DamageSource.STRANGERS: "Among strangers",
}
_OWN_CHECKS = (
    commands.MakeCheck,
    commands.Attacked,
    commands.UsePower,
    commands.ContestStep,
    commands.Challenged,
    commands.FateCheck,
    commands.RollExtended,
    commands.Recall,
    commands.Meet,
    commands.ResistRisk,
)


def verdict(outcome: Outcome, roll: int, target: int) -> tuple[str, Tone]:
    """A check's outcome in words, such as `Passed by 3`, and its tone."""
    margin = abs(target - roll)
    return {
        Outcome.CRITICAL_SUCCESS: ("Critical success", Tone.GOOD),
        Outcome.SUCCESS: (f"Passed by {margin}" if margin else "Passed exactly", Tone.GOOD),
        Outcome.PARTIAL: ("Passed at a price", Tone.WARNING),
        Outcome.FAILURE: (f"Failed by {margin}", Tone.WARNING),
        Outcome.CRITICAL_FAILURE: ("Critical failure", Tone.BAD),
    }[outcome]


def check_result(character: Character, checked: Checked) -> RollResult:
    headline, tone = verdict(checked.outcome, checked.roll, checked.target)
    detail = f"{checked_name(character, checked)}, target {numeral(checked.target)}"
    return RollResult(str(checked.roll), headline, detail, tone)


def is_own(run: Run, checked: Checked) -> bool:
    """Whether this is the check that the command is about, not one that its price led to."""
    if isinstance(run.command, commands.Recall | commands.Meet | commands.ResistRisk):
        earlier = (event for event in run.progress.events if isinstance(event, Checked))
        return next(earlier, checked) is checked
    return isinstance(run.command, _OWN_CHECKS) and not checked.demanded_by


def own_check(run: Run) -> Checked | None:
    """The result of the check that the command is about, once it has one."""
    checks = (event for event in run.progress.events if isinstance(event, Checked))
    return next((checked for checked in checks if is_own(run, checked)), None)


def _contest_verdict(opposed: Opposed) -> str:
    return {1: "Won", 0: "Nothing changes", -1: "Lost"}[opposed.winner]


def _contest_margins(opposed: Opposed) -> str:
    margins = f"margin {numeral(opposed.margin)} against {numeral(opposed.their_margin)}"
    if opposed.margin == opposed.their_margin:
        return f"{margins}, so the higher score decides"
    return margins


def contest_words(opposed: Opposed) -> str:
    """An opposed check's result, such as `Won: margin 3 against 1`."""
    return f"{_contest_verdict(opposed)}: {_contest_margins(opposed)}"


def contest_so_far(character: Character, checked: Checked, opposed: Opposed) -> RollResult:
    """An opposed check in which the character may yet answer."""
    shown = check_result(character, checked)
    detail = f"{shown.detail}; {_contest_margins(opposed)}"
    return RollResult(shown.number, "Losing" if opposed.winner else "Tied", detail, Tone.WARNING)


def _succumbing_result(run: Run) -> RollResult | None:
    rolls = [e for e in run.progress.events if isinstance(e, Rolled) and e.purpose == "succumbing"]
    if not rolls:
        return None
    roll, low = rolls[-1], rolls[-1].total <= LOW_ROLL
    headline = f"Holds out against {roll.about.title()}" if low else f"{roll.about.title()} rises"
    return RollResult(
        str(roll.total), headline, roll_name(run.before, roll), Tone.GOOD if low else Tone.BAD
    )


def result(run: Run) -> RollResult | None:
    """The roll that the dice panel shows for a command, if it has made one."""
    checked = own_check(run)
    if checked is None:
        return _succumbing_result(run)
    shown = check_result(run.before, checked)
    for event in run.progress.events:
        if isinstance(event, Opposed):
            tone = (Tone.WARNING, Tone.QUIET, Tone.GOOD)[event.winner + 1]
            headline, margins = _contest_verdict(event), _contest_margins(event)
            if isinstance(run.command, commands.Attacked):
                headline = "Parried" if event.winner >= 0 else "The parry fails"
            shown = shown._replace(
                headline=headline, detail=f"{shown.detail}; {margins}", tone=tone
            )
        elif isinstance(event, Contested):
            margin = numeral(standing_of(checked).margin)
            shown = shown._replace(headline=f"Margin {margin} so far", tone=Tone.ACCENT)
        elif isinstance(event, Dealt) and event.weapon:
            shown = shown._replace(
                headline=f"{shown.headline}: {event.amount} {event.track.title()}"
            )
        elif isinstance(event, Advanced):
            if event.extended.over:
                done = event.extended.passed
                shown = shown._replace(
                    headline=f"The task {'is done' if done else 'has failed'}",
                    tone=Tone.GOOD if done else Tone.BAD,
                )
            shown = shown._replace(detail=f"{event.extended.name}, {progress_of(event.extended)}")
    return shown


def roll_name(character: Character, roll: Roll | Rolled) -> str:
    """What a roll is for, as the title of its prompt or its line in the log."""
    about = roll.about
    match roll.purpose:
        case "check":
            return checked_name(character, about)
        case "hit":
            return f"Damage: {written(roll.dice)} {about.title()}"
        case "price":
            return f"{SOURCES[about[1]]}: {about[0].title()}"
        case "succumbing":
            return f"Succumbing to {about.title()}"
        case "healing":
            return f"Healing {about.title()}"
        case "starting_damage":
            return f"Starting {about.title()}"
        case "weapon":
            return f"Damage: {about.name}"
    return {
        "affliction": "Affliction",
        "worsen": "Which affliction worsens",
        "aura": "Corruption’s aura",
        "out_of_body": "Rounds out of body",
        "opponent": "The opponent’s roll",
    }[roll.purpose]


def roll_log_line(character: Character, event: object) -> tuple[str, str] | None:
    """The title and result of an event that belongs in the roll log."""
    if isinstance(event, Struck) and event.source is DamageSource.HIT and not event.is_rolled:
        return f"Damage: {event.amount} {event.track.title()}", ""
    if isinstance(event, Opposed):
        return "Opposed check", _contest_verdict(event).lower()
    if not isinstance(event, Rolled):
        return None
    text = working(event.dice, event.faces)
    if event.purpose == "check":
        target = event.about.target
        text += f", {verdict(outcome_of(event.total, target), event.total, target)[0].lower()}"
    elif event.purpose in ("affliction", "worsen"):
        among = AFFLICTIONS if event.purpose == "affliction" else event.about
        text += f", {affliction_name(character, among[event.total - 1])}"
    elif event.purpose == "succumbing":
        text += ", low" if event.total <= LOW_ROLL else ", high"
    return roll_name(character, event), text
