"""A rest in one form: Focus, refreshing and study, with what each would cost."""

from functools import partial

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.planning import as_rest_begins, holds_after_rest, plan_rest
from mm_desktop.games.machines.rules.tables import TRACKS, Pool, Track
from mm_desktop.games.machines.views import resting
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK

_PLAN = "Plan it for me"
_INTRO = "Heal damage points with Focus, or refresh a track to clear them at a lasting price."
_HEALING = "Each Focus point heals 1d3 damage points."
_REFRESHING = "Refreshing clears the points that are left, and adds half of them to the score."


def has_choices(character: Character) -> bool:
    """Whether there is anything to heal, refresh or study in a rest."""
    rested = as_rest_begins(character)
    return bool(_hurt_tracks(rested)) or any(item.knowledge_left for item in rested.features)


def rest_form(
    long: bool, form: SheetForm, character: Character, from_the_plan: bool = False
) -> None:
    if character.removed:
        raise Refused("This character is removed from play.")
    form.describe("Long rest" if long else "Short rest", _INTRO, topic="rests", size=(700, 0))
    form.focus(_PLAN)
    rested = as_rest_begins(character)
    planned = form.touched(_PLAN)
    usual = plan_rest(character, long) if planned or from_the_plan else commands.Rest(long)
    hurt = _hurt_tracks(rested)
    if hurt:
        rest = _track_table(form, rested, usual, planned)
    else:
        rest = commands.Rest(long)
        form.note("You have no damage points to heal or refresh.", tone=Tone.GOOD)
    if long and (empty := [track for track in TRACKS if track not in hurt]):
        rest = rest.but(refresh=(*rest.refresh, empty[0]))
        free = f"A long rest must refresh one track. {empty[0].title()} is empty, so it serves."
        form.note(free, "muted")
    if hurt:
        planning = form.row()
        planning.button(_PLAN)
        planning.note(_about_the_plan(character, rest), "muted")
    form.note(" ".join(resting.warnings(character, rest)), "small", Tone.WARNING)
    form.slow("price", partial(_whole_price, character, rest), "In all")
    form.submit("Rest", rest.but(study=_study_fields(form, rested)))


def _hurt_tracks(character: Character) -> list[Track]:
    """The tracks with points, or that will have some once the character is back in their body."""
    return [
        track
        for track in TRACKS
        if character.points[track] or (track is Track.STRESS and character.out_of_body)
    ]


def _whole_price(character: Character, rest: commands.Rest, section: SheetSection) -> None:
    price, grave = resting.whole_price(character, rest)
    tone = Tone.BAD if grave else Tone.PLAIN
    section.note(price, "small", tone, help=HOW_FORECASTS_WORK, topic="rests")


def _about_the_plan(character: Character, rest: commands.Rest) -> str:
    hurt = _hurt_tracks(character)
    chosen = sorted(rest.focus), [track for track in hurt if track in rest.refresh]
    if any(chosen):
        plan = plan_rest(character, rest.long)
        refreshed = [track for track in hurt if track in plan.refresh]
        if (sorted(plan.focus), refreshed) == chosen:
            return resting.reasons(character, plan.but(refresh=tuple(refreshed)))
    return "It wastes no Focus, and crosses the fewest thresholds."


def _track_table(
    form: SheetForm, character: Character, usual: commands.Rest, reset: bool
) -> commands.Rest:
    """A row for each hurt track. The cost of an overflow is shown only if it is asked for."""
    frame = form.group("fields", framed=True)
    table = frame.group("table", shares=(0, 0, 0, 1))
    compares = frame.checkbox("Show what overflowing later would cost")
    table.note("Damage points", "heading", wrap=False)
    focus_heading = table.group("stack")
    table.note("Refresh", "heading", wrap=False, help=_REFRESHING, topic="rests")
    table.note("Price of refreshing", "heading", wrap=False)
    available, hurt = pool_left(character, Pool.FOCUS), _hurt_tracks(character)
    focus: list[Track] = []
    refresh: list[Track] = []
    for track in hurt:
        name, holds = track.title(), holds_after_rest(character, track)
        table.note(f"{name}: {character.points[track]} of {holds}", wrap=False)
        spent = table.number(
            f"Focus on {name}", usual.focus.count(track), 0, available, reset=reset, help=_HEALING
        )
        focus += [track] * spent
        ticked = track in usual.refresh
        if table.checkbox(f"Refresh {name}", ticked, text=name, reset=reset, help=_REFRESHING):
            refresh.append(track)
        outlook, prices = resting.outlook(character, track, spent), table.group("stack")
        tone = Tone.WARNING if outlook.crosses else Tone.GOOD
        prices.note(outlook.now, "small", tone, help=HOW_FORECASTS_WORK, topic="rests")
        later = f"Overflowing later: {outlook.later}" if compares else ""
        prices.note(later, "muted", help=HOW_FORECASTS_WORK, topic="rests")
    left = available - len(focus)
    focus_heading.note(f"Focus: {left} left", "heading", wrap=False, help=_HEALING, topic="rests")
    for track in hurt:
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
