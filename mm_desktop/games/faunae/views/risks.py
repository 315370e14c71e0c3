"""A command's chances of making a character fail, lose points, or run out of them."""

from collections.abc import Sequence
from functools import lru_cache

from mm_desktop.engine.forecast import Ending, forecast
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import Attempted
from mm_desktop.games.faunae.rules.perform import perform
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.views.english import how_often, sentence
from mm_desktop.views.marks import Tone
from mm_desktop.views.stakes import Risk, risk_of, stakes_text


def _counter(command: commands.AnyCommand) -> Counter:
    if isinstance(command, commands.Attempt) and command.stakes:
        return command.stakes.track
    return command.counter if isinstance(command, commands.Lose) else Counter.HP


def _has_failed(ending: Ending[Character]) -> bool:
    return any(not each.succeeded for each in ending.all(Attempted))


@lru_cache(maxsize=64)
def risks(character: Character, command: commands.AnyCommand) -> Sequence[Risk]:
    """Always exact. The pages that we have do not say what follows at 0, so that is the worst."""
    endings, counter = forecast(perform, character, command), _counter(command)
    name, left = counter.upper(), character.left(counter)
    loses = risk_of(
        f"Loses {name}", endings, lambda e: e.character.left(counter) < left, Tone.PLAIN
    )
    spent = risk_of(
        f"Down to 0 {name}", endings, lambda e: e.character.left(counter) <= 0, Tone.BAD
    )
    found = [loses, spent._replace(already=left <= 0)]
    if isinstance(command, commands.Attempt):
        return [risk_of("Fails", endings, _has_failed, Tone.PLAIN), *found]
    return found


def price(character: Character, attempt: commands.Attempt) -> str:
    """What hangs on a check, in sentences for its player. Empty if nothing does."""
    stakes = attempt.stakes
    if not (stakes and (text := stakes_text(stakes, stakes.track.upper()))):
        return ""
    spent, name = risks(character, attempt)[-1], stakes.track.upper()
    if spent.already or not spent.least:
        return f"You lose {text}."
    worst = f"you are down to 0 {name}"
    if spent.least < 1:
        worst = f"{how_often(spent.least)} {worst}"
    return f"You lose {text}. {sentence(worst)}"
