"""Checks in words: their sums, their odds and their nine outcomes."""

from fractions import Fraction
from functools import lru_cache

from mm_desktop.engine.flow import Choice
from mm_desktop.engine.forecast import forecast, tally
from mm_desktop.games.faunae.rules.character import Character, Lost
from mm_desktop.games.faunae.rules.checks import (
    AlreadyImmune,
    Attempted,
    Side,
    averaged,
    bonus_of,
    effects_on,
)
from mm_desktop.games.faunae.rules.commands import Attempt, Challenged, Dodge, Run
from mm_desktop.games.faunae.rules.contest import Resisted
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.rules.tables import OUTCOMES, CommonCheck, Outcome
from mm_desktop.games.faunae.views.rows import short
from mm_desktop.views.english import added, named, numeral, one_line, signed
from mm_desktop.views.marks import Tone
from mm_desktop.views.prompts import Option, Prompt
from mm_desktop.views.results import OddsShare, RollResult

MEANINGS = {
    Outcome.TOTAL_FAILURE: "Nothing worked, and something went badly wrong.",
    Outcome.BITTER_FAILURE: "It failed, and may get in your way.",
    Outcome.EVIDENT_FAILURE: "It plainly did not work.",
    Outcome.SLIGHT_FAILURE: "A near miss, with no great harm.",
    Outcome.NORMAL_SUCCESS: "Just enough.",
    Outcome.SLIGHTLY_BETTER_SUCCESS: "A little better than hoped, with a flaw or two.",
    Outcome.GOOD_SUCCESS: "Well done, with no flaw that matters.",
    Outcome.EXCELLENT_SUCCESS: "So well done that it may bring something extra.",
    Outcome.SHEER_PERFECTION: "Flawless, and more good comes of it.",
}
PURPOSES = {
    CommonCheck.BLUFF: "Pass off a lie",
    CommonCheck.CONSTRUCT: "Build something, a part at a time",
    CommonCheck.DISEASE: "Shrug off a disease; a natural 20 that succeeds makes you immune",
    CommonCheck.ESTIMATE: "Judge a distance or a number; the GM rolls it in secret, and a natural "
    "20 that succeeds is exact",
    CommonCheck.HIDE: "Hide yourself or a thing; your value is what a Search must meet",
    CommonCheck.LISTEN: "Catch a sound",
    CommonCheck.PERSUASION: "Talk someone round",
    CommonCheck.POISON: "Withstand a poison; a natural 20 that succeeds makes you immune",
    CommonCheck.REACTION: "Act in time",
    CommonCheck.SEARCH: "Find what is hidden",
    CommonCheck.SNEAK: "Slip past unheard",
}


def outcome_name(outcome: Outcome) -> str:
    return named(outcome).capitalize()


def attempt_name(character: Character, attempt: Attempt) -> str:
    used = "/".join(map(short, attempt.characteristics))
    used += "".join(f" + {each.name}" for each in character.skills if each.id == attempt.skill)
    name = f"{attempt.action.title()} ({used})" if attempt.action else f"{used} check"
    if attempt.opponent:
        name += f" against {attempt.opponent.name or 'an opponent'}"
    return name + (f", {attempt.subject}" if attempt.subject else "")


def explain_bonus(character: Character, attempt: Attempt) -> str:
    values = [f"{short(each)} {numeral(character.value(each))}" for each in attempt.characteristics]
    parts = values
    if len(values) > 1:
        parts = [f"{numeral(averaged(character, attempt))}, the average of {', '.join(values)}"]
    parts += [f"{signed(s.value)} {s.name}" for s in character.skills if s.id == attempt.skill]
    parts += [f"{signed(by)} {name}" for name, by in effects_on(character, attempt)]
    if attempt.modifier:
        parts.append(f"{signed(attempt.modifier)} modifier")
    return "; ".join(parts)


def odds(character: Character, attempt: Attempt) -> dict[Outcome, Fraction]:
    """The chance of each outcome. Empty if the character is immune, and need not roll."""
    # These change often and count in no check, so a hit or a purchase needs no new forecast.
    return _odds(character.but(lost=Lost(), gear=(), money=0, hidings=()), attempt)


@lru_cache(maxsize=64)
def _odds(character: Character, attempt: Attempt) -> dict[Outcome, Fraction]:
    endings = [each for each in forecast(perform, character, attempt) if each.all(Attempted)]
    return tally(endings, lambda ending: ending.all(Attempted)[0].outcome)


def success_chance(character: Character, attempt: Attempt) -> Fraction:
    """It is 1 if the character is immune."""
    chances = odds(character, attempt)
    return 1 - sum((chances[each] for each in chances if not each.succeeded), Fraction(0))


def shares(character: Character, attempt: Attempt) -> list[OddsShare]:
    """The chances of success and of failure, for the bar of odds."""
    chance = success_chance(character, attempt)
    return [
        OddsShare(float(chance), "succeed", Tone.GOOD),
        OddsShare(float(1 - chance), "fail", Tone.QUIET),
    ]


def outcome_shares(character: Character, attempt: Attempt) -> list[OddsShare]:
    """The chance of each of the nine outcomes, the worst first."""
    chances = odds(character, attempt)
    return [
        OddsShare(
            float(chances.get(each, 0)),
            outcome_name(each),
            Tone.GOOD if each.succeeded else Tone.QUIET,
        )
        for each in OUTCOMES
    ]


def opposing_prompt(character: Character, challenge: Challenged, choice: Choice) -> Prompt:
    """What a challenged character is asked: a characteristic, and then a skill."""
    theirs = attempt_name(Character(), challenge.attempt.but(opponent=None, subject=""))
    question = (
        "What do you oppose it with?" if choice.purpose == "opposing" else "Does a skill help?"
    )
    options = []
    for value, attempt in choice.about.items():
        names = [each.name for each in character.skills if each.id == attempt.skill]
        label = names[0] if names else value.capitalize()
        options.append(Option(value, label, f"d20 {signed(bonus_of(character, attempt))}"))
    heading = f"{one_line(challenge.sender.name, 40)} opposes you"
    return Prompt(heading, f"{theirs}. They win a tie. {question}", tuple(options))


def sum_of(side: Side) -> str:
    """One side's arithmetic, such as `8 + 20 + 4 = 32`."""
    if not side.die:
        return numeral(side.total)
    terms = [numeral(side.bonus), added(side.die)]
    if side.extra:
        terms.append(added(side.extra))
    return f"{' '.join(terms)} = {numeral(side.total)}"


def criticals(attempted: Attempted) -> list[str]:
    """A phrase for each natural 1 or 20 in a check."""
    sides = (("Natural", attempted.ours), ("The opponent’s natural", attempted.theirs))
    return [f"{whose} {side.die}" for whose, side in sides if side.extra]


def result(run: Run) -> RollResult | None:
    """The roll that the dice panel shows for a command, if it has made one."""
    for event in run.progress.events:
        if isinstance(event, AlreadyImmune):
            return RollResult("–", "Immune", f"{event.name} cannot touch you.", Tone.GOOD)
        if isinstance(event, Resisted):
            theirs, won = event.attempted, not event.attempted.succeeded
            detail = f"{sum_of(theirs.theirs)} against their {sum_of(theirs.ours)}."
            tone = Tone.GOOD if won else Tone.BAD
            headline = "Won" if won else "Lost"
            if isinstance(run.command, Dodge):
                headline = "Dodged" if won else "The dodge fails"
            return RollResult(numeral(theirs.theirs.total), headline, detail, tone)
        if isinstance(event, Attempted):
            flags = "".join(f" {flag}!" for flag in criticals(event))
            if event.overruled:
                flags += " By the house rule, the die decides."
            if event.exact_estimate:
                flags += " The estimate is exact, and the player is told so."
            return RollResult(
                numeral(event.ours.total),
                outcome_name(event.outcome),
                f"{attempt_name(run.before, event.attempt)[:80]}. "
                f"{sum_of(event.ours)} against {sum_of(event.theirs)}: {signed(event.margin)}."
                f"{flags} {MEANINGS[event.outcome]}",
                Tone.GOOD if event.succeeded else Tone.BAD,
            )
    return None
