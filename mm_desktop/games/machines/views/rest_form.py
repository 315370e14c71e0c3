"""A rest in one form: Focus, refreshing and study, with what each would cost."""

from functools import partial

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import holds, pool_left
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import TRACKS, Pool, Track
from mm_desktop.games.machines.views import resting
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK

_PLAN = "Plan it for me"
_INTRO = (
    "Each Focus point heals 1d3 points. Refreshing clears the rest, and adds half to the score."
)


def rest_form(long: bool, form: SheetForm, character: Character) -> None:
    if character.removed:
        raise Refused("This character is removed from play.")
    form.describe("Long rest" if long else "Short rest", _INTRO, topic="rests", size=(900, 560))
    form.focus(_PLAN)
    planned = form.touched(_PLAN)
    if planned:
        usual = plan_rest(character, long)
    else:
        empty = tuple(track for track in TRACKS if not character.points[track])
        usual = commands.Rest(long, refresh=empty[:1] if long else ())
    rest = _track_table(form, character, usual, planned)
    planning = form.row()
    planning.button(_PLAN)
    planning.note(_about_the_plan(character, rest), "small")
    form.note(" ".join(resting.warnings(character, rest)), "small", Tone.WARNING)
    form.slow("price", partial(_whole_price, character, rest), "In all")
    form.submit("Rest", rest.but(study=_study_fields(form, character)))


def _whole_price(character: Character, rest: commands.Rest, section: SheetSection) -> None:
    price, grave = resting.whole_price(character, rest)
    tone = Tone.BAD if grave else Tone.PLAIN
    section.note(price, "small", tone, help=HOW_FORECASTS_WORK, topic="rests")


def _about_the_plan(character: Character, rest: commands.Rest) -> str:
    plan = plan_rest(character, rest.long) if rest.focus or rest.refresh else None
    if plan and (sorted(plan.focus), plan.refresh) == (sorted(rest.focus), rest.refresh):
        return resting.reasons(character, plan)
    return "One click fills this in, to waste no Focus and cross the fewest thresholds."


def _track_table(
    form: SheetForm, character: Character, usual: commands.Rest, reset: bool
) -> commands.Rest:
    table = form.group("table", shares=(0, 0, 0, 2, 3), framed=True)
    table.note("Refresh", "heading", wrap=False)
    table.note("Points", "heading", wrap=False)
    focus_heading = table.group("stack")
    table.note("Refreshing now", "heading", wrap=False)
    table.note("Overflowing later", "heading", wrap=False)
    available = pool_left(character, Pool.FOCUS)
    focus: list[Track] = []
    refresh: list[Track] = []
    for track in TRACKS:
        name, points = track.title(), character.points[track]
        if table.checkbox(f"Refresh {name}", track in usual.refresh, text=name, reset=reset):
            refresh.append(track)
        tone = Tone.WARNING if points else Tone.QUIET
        table.note(f"{points} of {holds(character, track)}", tone=tone, wrap=False)
        spent = table.number(
            f"Focus on {name}", usual.focus.count(track), 0, available, reset=reset
        )
        focus += [track] * spent
        outlook = resting.outlook(character, track, spent)
        tone = Tone.WARNING if outlook.crosses else Tone.GOOD
        table.note(outlook.now, "small", tone, help=HOW_FORECASTS_WORK, topic="rests")
        table.note(outlook.later, "muted", help=HOW_FORECASTS_WORK, topic="rests")
    left = available - len(focus)
    focus_heading.note(f"Focus: {left} left", "heading", wrap=False)
    for track in TRACKS:
        table.limit(f"Focus on {track.title()}", focus.count(track) + left)
    return commands.Rest(usual.long, tuple(focus), tuple(refresh))


def _study_fields(section: SheetSection, character: Character) -> tuple[commands.Study, ...]:
    items = [item for item in character.features if item.knowledge_left]
    if not items:
        return ()
    heading, points = section.group("stack"), {}
    for item in items:
        row = section.row()
        name = f"Knowledge on {item.name}"
        points[item.id] = row.number(name, 0, 0, item.knowledge_left, key=item.id)
        progress = f"{item.knowledge_spent} of {item.knowledge_needed} so far"
        row.note(f"Identify {one_line(item.name, 60)}: {progress}")
    left = pool_left(character, Pool.KNOWLEDGE) - sum(points.values())
    heading.note(f"Knowledge: {left} left", "heading")
    for item_id, spent in points.items():
        section.limit(item_id, spent + left)
    return tuple(commands.Study(item_id, spent) for item_id, spent in points.items() if spent)
