"""Odds and prices in plain sentences. All come from forecasts, which run the real rules."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from mm_desktop.engine.forecast import Ending, chance_of, forecast
from mm_desktop.engine.values import with_id
from mm_desktop.games.machines.rules import commands, derived, events
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    ADVANCE_CAP,
    PAIRED,
    SEVERE,
    TRACKS,
    Track,
)
from mm_desktop.views.english import (
    YOU,
    Person,
    counted,
    how_often,
    listed,
    percent,
    sentence,
    spelt,
)
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import OddsShare

Endings = Sequence[Ending[Character]]


@lru_cache(maxsize=64)
def endings_of(character: Character, command: AnyCommand) -> Endings:
    return forecast(perform, character, command)


def _span(numbers: Sequence[int]) -> str:
    low, high = min(numbers), max(numbers)
    return str(low) if low == high else f"{low}{' or ' if high == low + 1 else '–'}{high}"


def harm_done(before: Character, endings: Endings, in_full: bool = False) -> str:
    """`Wounds 14, two afflictions`: the scores struck, and the gains. `in_full` adds the rest."""
    struck = [e.track for ending in endings for e in ending.all(events.Succumbed)]
    struck = struck or [e.track for ending in endings for e in ending.all(events.ScoreChanged)]
    parts = []
    for track in dict.fromkeys([*struck, *(TRACKS if in_full else ())]):
        scores = [ending.character.scores[track] for ending in endings]
        if max(scores) > before.scores[track]:
            parts.append(f"{track.title()} {_span(scores)}")
    if in_full:
        for ability in ABILITIES:
            was = derived.current(before, ability)
            falls = [was - derived.current(ending.character, ability) for ending in endings]
            if max(falls) > 0:
                fall = f"up to −{max(falls)}" if len(set(falls)) > 1 else f"−{max(falls)}"
                parts.append(f"{ability.title()} {fall}")
    gains = [len(ending.all(events.Gain)) for ending in endings]
    if max(gains) and min(structs.astuple(before.afflictions)) < SEVERE:
        most = counted(max(gains), "affliction", spell=True)
        least = f"{spelt(min(gains))} to " if min(gains) else "up to "
        parts.append(most if min(gains) == max(gains) else least + most)
    return ", ".join(parts)


def _lead(chance: Fraction, who: Person, verb: str) -> str:
    return f"{who.subject} {verb}" if chance == 1 else f"{how_often(chance)} {who.subject} {verb}"


def price(before: Character, endings: Endings, in_full: bool = False, who: Person = YOU) -> str:
    """What a bargain may cost."""
    lost = chance_of(endings, lambda ending: ending.character.removed)
    alive = [ending for ending in endings if not ending.character.removed]
    fallen = [ending for ending in alive if ending.all(events.Succumbed)]
    scarred = [e for e in alive if e.all(events.ScoreChanged) and not e.all(events.Succumbed)]
    clauses = []
    if fallen:
        chance = chance_of(fallen, lambda ending: True)
        harm = harm_done(before, fallen, in_full)
        clauses.append(_lead(chance, who, "succumb") + (f": {harm}" if harm else ""))
    if scarred:
        chance = chance_of(scarred, lambda ending: True)
        harm = harm_done(before, scarred, in_full)
        clauses.append(f"{_lead(chance, who, 'are left with')} {harm}")
    if lost:
        clauses.append(_lead(lost, who, "are removed from play"))
    if clauses:
        return sentence("; ".join(clauses))
    points = [
        f"{_span([ending.character.points[track] for ending in endings])} of "
        f"{derived.holds(before, track)} {track.title()} points"
        for track in TRACKS
        if any(ending.character.points[track] > before.points[track] for ending in endings)
    ]
    return (
        f"{who.subject.title()} would hold {listed(points)}, and not succumb."
        if points
        else "No harm done."
    )


def is_dangerous(endings: Endings) -> bool:
    return any(
        ending.all(events.Succumbed) or ending.all(events.ScoreChanged) for ending in endings
    )


def first_check(ending: Ending[Character]) -> events.Checked | None:
    checks = ending.all(events.Checked)
    return next((each for each in checks if not each.demanded_by), checks[0] if checks else None)


def pass_chance(endings: Endings) -> Fraction:
    return chance_of(endings, lambda e: (checked := first_check(e)) and checked.outcome.succeeded)


def shares(endings: Endings) -> list[OddsShare]:
    if any(ending.all(events.Opposed) for ending in endings):
        won = chance_of(endings, lambda e: any(o.winner > 0 for o in e.all(events.Opposed)))
        tied = chance_of(endings, lambda e: any(o.winner == 0 for o in e.all(events.Opposed)))
        parts = ((won, "win"), (tied, "tie"), (1 - won - tied, "lose"))
    else:
        passes = pass_chance(endings)
        bought = chance_of(endings, lambda e: (checked := first_check(e)) and checked.buyable)
        parts = ((passes, "pass"), (bought, "at a price"), (1 - passes - bought, "fail"))
    tones = (Tone.GOOD, Tone.WARNING, Tone.QUIET)
    return [
        OddsShare(float(chance), label, tone)
        for (chance, label), tone in zip(parts, tones, strict=True)
    ]


def odds_and_price(character: Character, endings: Endings, who: Person = YOU) -> str:
    odds = ", ".join(f"{percent(share.chance)} {share.label}" for share in shares(endings))
    return f"{odds}. {price(character, endings, who=who)}" if is_dangerous(endings) else f"{odds}."


def as_check(character: Character, command: AnyCommand) -> AnyCommand:
    """An extended roll has the odds of its plain check, which has far fewer endings."""
    if isinstance(command, commands.RollExtended):
        task = with_id(character.extended, command.id)
        return commands.MakeCheck(command.check or task.check.plain())
    return command


def check_hint(character: Character, check: Check) -> str:
    """The risk of this check, or the damage check that would do better."""
    endings, track = endings_of(character, commands.MakeCheck(check)), PAIRED[check.ability]
    if check.damage_check:
        return f"You take the margin of success as {track.title()}. {price(character, endings)}"
    lines = [price(character, endings)] if check.buy_advantage or is_dangerous(endings) else []
    if not check.luck and character.scores[track] > derived.current(character, check.ability):
        instead = endings_of(character, commands.MakeCheck(check.but(damage_check=True)))
        lines.append(
            f"“Use score” would pass {percent(pass_chance(instead))}, with the margin taken as "
            f"{track.title()}. {price(character, instead)}"
        )
    return "\n".join(lines)


class HitPreview(NamedTuple):
    """What a hit would do, for the hit form's sentence and the marks on the tracks."""

    sentence: str
    dangerous: bool
    levels: dict[tuple[Track, int], Fraction]
    """The chance of each level being newly reached."""
    points: dict[Track, int]
    """The most points that each track may come to hold."""


def preview(character: Character, hit: commands.Hit, who: Person = YOU) -> HitPreview:
    endings = endings_of(character, hit)
    levels: dict[tuple[Track, int], Fraction] = {}
    for ending in endings:
        for track in TRACKS:
            for level in range(character.scores[track] + 1, ending.character.scores[track] + 1):
                levels[track, level] = levels.get((track, level), Fraction(0)) + ending.chance
    points: dict[Track, int] = {}
    for event in (event for ending in endings for event in ending.all(events.PointsChanged)):
        points[event.track] = max(event.after, points.get(event.track, 0))
    return HitPreview(
        price(character, endings, in_full=True, who=who), is_dangerous(endings), levels, points
    )


def lowering(character: Character, track: Track) -> str:
    """What lowering a score with experience gives back, and what it does not."""
    (ending,) = endings_of(character, commands.Reduce(track))
    after, score = ending.character, character.scores[track]
    back = [f"{e.ability.title()} returns to {e.after}" for e in ending.all(events.AbilityChanged)]
    again = derived.threshold_at(after, track, score)
    risk = ""
    if again and (again.gains or again.spill):
        risk = f"; reaching {score} again {'afflicts you' if again.gains else 'spills'} again"
    left = ADVANCE_CAP - after.reductions[track]
    return (
        f"{track.title()} falls to {score - 1} and {listed(back) or 'no ability returns'}; "
        f"afflictions and spill stay{risk}. It can be lowered {counted(left, 'more time')}."
    )
