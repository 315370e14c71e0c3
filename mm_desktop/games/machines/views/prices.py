"""Odds and prices in plain sentences. All come from forecasts, which run the real rules."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mm_desktop.engine.flow import Answer
from mm_desktop.engine.forecast import chance_of, forecast, tally
from mm_desktop.games.machines.rules import commands, contest, derived, events
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.company import check_of
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.pools import CharacterFlow
from mm_desktop.games.machines.rules.tables import (
    ADVANCE_CAP,
    PAIRED,
    TRACKS,
    Track,
)
from mm_desktop.games.machines.views.consequences import NO_HARM, Consequences, Endings
from mm_desktop.views.english import (
    YOU,
    Person,
    counted,
    listed,
    percent,
    sentence,
)
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import OddsShare

EFFORT = 25_000
"""The work that one forecast may do. With its wording, that takes under 50 ms."""
QUICK_EFFORT = 1_500
"""For a forecast that a repaint waits for."""
# Each step of the rules looks through a character's features. This many double its cost.
_FEATURES_PER_DOUBLING = 30


@lru_cache(maxsize=64)
def endings_of(
    character: Character,
    command: AnyCommand,
    answers: tuple[Answer, ...] = (),
    effort: int = EFFORT,
) -> Endings:
    """The forecast behind every price: a command to its end, from the given answers on."""
    cost = 1 + len(character.features) / _FEATURES_PER_DOUBLING
    return forecast(_perform_to_the_end, character, command, answers, effort=effort / cost)


def _perform_to_the_end(flow: CharacterFlow, command: AnyCommand) -> None:
    """A contest's finish is an order of its own, but belongs to the price of an answer."""
    perform(flow, command)
    if isinstance(command, commands.ContestStep) and command.stage == "answer":
        contest.finish_as_it_stands(flow, command)


def price(before: Character, endings: Endings, in_full: bool = False, who: Person = YOU) -> str:
    """What a command may cost, in sentences."""
    return Consequences(before, endings).price(in_full, who) or NO_HARM


@lru_cache(maxsize=64)
def _results(character: Character, command: AnyCommand, answers: tuple[Answer, ...]) -> Endings:
    """A forecast that stops at the next check's result, and so is always quick and exact."""
    opposed = isinstance(command, commands.MakeCheck) and command.opponent and not answers
    last = events.Opposed if opposed else events.Checked
    return forecast(perform, character, command, answers, until=lambda event: type(event) is last)


def pass_chance(
    character: Character, command: AnyCommand, answers: tuple[Answer, ...] = ()
) -> Fraction:
    """The chance of passing a command's next check, or if it is opposed, of winning."""
    return _chances(_results(character, command, answers))[0][0]


def fail_chance(character: Character, command: AnyCommand) -> Fraction:
    """The chance of failing a command's check with nothing bought, or of losing an opposed one."""
    chances = _chances(_results(character, command, ()))
    return sum((chance for chance, name in chances[1:] if name != "tie"), Fraction(0))


def _chances(results: Endings) -> tuple[tuple[Fraction, str], ...]:
    if any(ending.all(events.Opposed) for ending in results):
        won = chance_of(results, lambda e: any(o.winner > 0 for o in e.all(events.Opposed)))
        tied = chance_of(results, lambda e: any(o.winner == 0 for o in e.all(events.Opposed)))
        return (won, "win"), (tied, "tie"), (1 - won - tied, "lose")
    passes = chance_of(results, lambda e: any(c.outcome.succeeded for c in e.all(events.Checked)))
    bought = chance_of(results, lambda e: any(c.buyable for c in e.all(events.Checked)))
    return (passes, "pass"), (bought, "at a price"), (1 - passes - bought, "fail")


def shares(
    character: Character, command: AnyCommand, answers: tuple[Answer, ...] = ()
) -> list[OddsShare]:
    """The three parts of a check's bar of odds."""
    chances = _chances(_results(character, command, answers))
    tones = (Tone.GOOD, Tone.WARNING, Tone.QUIET)
    return [
        OddsShare(float(chance), label, tone)
        for (chance, label), tone in zip(chances, tones, strict=True)
    ]


def odds(character: Character, command: AnyCommand, answers: tuple[Answer, ...] = ()) -> str:
    """A check's bar of odds as a sentence."""
    parts = shares(character, command, answers)
    return sentence(", ".join(f"{percent(share.chance)} {share.label}" for share in parts))


def odds_and_price(character: Character, command: AnyCommand, who: Person = YOU) -> str:
    """A check's odds, and anything that may follow from it."""
    follows = Consequences(character, endings_of(character, command)).price(who=who)
    return f"{odds(character, command)} {follows}" if follows else odds(character, command)


def as_check(character: Character, command: AnyCommand) -> AnyCommand:
    """An extended roll has the odds of its plain check, which has far fewer endings."""
    if isinstance(command, commands.RollExtended):
        return commands.MakeCheck(check_of(character, command))
    return command


def check_hint(
    character: Character, check: Check, opponent: commands.Opponent | None = None
) -> str:
    """The risk of this check, or the damage check that would do better."""
    endings = endings_of(character, commands.MakeCheck(check, opponent))
    track = PAIRED[check.ability]
    if check.damage_check:
        return f"You take the margin of success as {track.title()}. {price(character, endings)}"
    follows = Consequences(character, endings).price()
    lines = [follows] if follows else []
    if not check.luck and character.scores[track] > derived.current(character, check.ability):
        instead = commands.MakeCheck(check.but(damage_check=True), opponent)
        verb = "win" if opponent else "pass"
        passes = percent(pass_chance(character, instead))
        lines.append(
            f"Against the damage score you {verb} {passes}, and take the margin as "
            f"{track.title()}. Tick it to see the risk."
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
    by_scores = tally(endings, lambda ending: ending.character.scores)
    for track in TRACKS:
        reached = Fraction(0)
        for level in range(max(each[track] for each in by_scores), character.scores[track], -1):
            reached += sum(chance for each, chance in by_scores.items() if each[track] == level)
            levels[track, level] = reached
    points: dict[Track, int] = {}
    for event in (event for ending in endings for event in ending.all(events.PointsChanged)):
        points[event.track] = max(event.after, points.get(event.track, 0))
    follows = Consequences(character, endings)
    return HitPreview(follows.price(True, who) or NO_HARM, follows.dangerous, levels, points)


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
