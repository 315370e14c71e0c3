"""Rolls and checks in a few words."""

from mm_desktop.engine.flow import Roll, Rolled
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import Run
from mm_desktop.games.machines.rules.events import (
    Advanced,
    Checked,
    Dealt,
    Opposed,
    Outcome,
    Source,
    Struck,
)
from mm_desktop.games.machines.rules.tables import AFFLICTIONS, LOW_ROLL
from mm_desktop.games.machines.rules.targets import outcome_of
from mm_desktop.games.machines.views.labels import checked_name, standing_of
from mm_desktop.games.machines.views.names import affliction_name
from mm_desktop.views.dice import working, written
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import RollResult

SOURCES = {
    Source.HIT: "Hit",
    Source.PARTIAL_SUCCESS: "Price of success",
    Source.DAMAGE_CHECK: "Price of the damage check",
    Source.RITUAL: "The ritual",
    Source.OVER_REACTION: "Senses on edge",
    Source.REHEARSAL: "Rehearsal",
    Source.RETURN_TO_BODY: "Back in the body",
    Source.RECALL: "Remembering",
    Source.STRANGERS: "Among strangers",
}
_OWN_CHECKS = (
    commands.MakeCheck,
    commands.FateCheck,
    commands.RollExtended,
    commands.Recall,
    commands.Meet,
    commands.ResistRisk,
)


def verdict(outcome: Outcome, roll: int, target: int) -> tuple[str, Tone]:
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
    checks = (event for event in run.progress.events if isinstance(event, Checked))
    return next((checked for checked in checks if is_own(run, checked)), None)


def contest_words(opposed: Opposed) -> str:
    margins = f"margin {numeral(opposed.margin)} against {numeral(opposed.their_margin)}"
    margins += ", so the higher score decides" * (opposed.margin == opposed.their_margin)
    return f"{('Lost', 'Nothing changes', 'Won')[opposed.winner + 1]}: {margins}"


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
    checked = own_check(run)
    if checked is None:
        return _succumbing_result(run)
    said = check_result(run.before, checked)
    for event in run.progress.events:
        if isinstance(event, Opposed):
            tone = (Tone.WARNING, Tone.QUIET, Tone.GOOD)[event.winner + 1]
            headline, _, margins = contest_words(event).partition(": ")
            said = said._replace(headline=headline, detail=f"{said.detail}; {margins}", tone=tone)
        elif isinstance(event, Dealt) and event.weapon:
            said = said._replace(headline=f"{said.headline}: {event.amount} {event.track.title()}")
        elif isinstance(event, Advanced):
            if event.extended.over:
                done = event.extended.passed
                said = said._replace(
                    headline=f"The task {'is done' if done else 'has failed'}",
                    tone=Tone.GOOD if done else Tone.BAD,
                )
            said = said._replace(detail=f"{event.extended.name}, {standing_of(event.extended)}")
    return said


def roll_name(character: Character, roll: Roll | Rolled) -> str:
    about = roll.about
    match roll.purpose:
        case "check":
            return checked_name(character, about)
        case "hit":
            return f"Hit: {written(roll.dice)} {about.title()}"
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
    if isinstance(event, Struck) and event.source is Source.HIT:
        return f"Hit: {event.amount} {event.track.title()}", ""
    if isinstance(event, Opposed):
        return "Opposed check", contest_words(event).partition(":")[0].lower()
    if not isinstance(event, Rolled):
        return None
    said = working(event.dice, event.faces)
    if event.purpose == "check":
        target = event.about.target
        said += f", {verdict(outcome_of(event.total, target), event.total, target)[0].lower()}"
    elif event.purpose in ("affliction", "worsen"):
        among = AFFLICTIONS if event.purpose == "affliction" else event.about
        said += f", {affliction_name(character, among[event.total - 1])}"
    elif event.purpose == "succumbing":
        said += ", low" if event.total <= LOW_ROLL else ", high"
    return roll_name(character, event), said
