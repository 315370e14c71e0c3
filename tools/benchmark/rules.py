"""How long forecasts, odds and the worked cases take."""

import gc
import random
import statistics
import subprocess
import sys
import time

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Answer, Choice, resolve
from mm_desktop.engine.forecast import is_exact
from mm_desktop.engine.odds import distribution
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.held import gain_results
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import TRACKS, Track
from mm_desktop.games.machines.views import prices
from tests import cases
from tests.making import (
    ALL_SEVERE,
    DATA,
    hero,
)
from tests.random_play import random_answer, random_character, random_command, random_hurt_character
from tools.benchmark.measuring import high, report, timed


def odds():
    worst = hero(afflictions=ALL_SEVERE, scores=dict.fromkeys(TRACKS, 5), points={"fear": 3})

    def afresh(action):
        prices.endings_of.cache_clear()
        gain_results.cache_clear()
        distribution.cache_clear()
        return timed(action)

    for what, action in {
        "Forecast of a 3d6 Stress hit, all afflictions Severe": lambda: prices.preview(
            worst, commands.Hit(Track.STRESS, "3d6")
        ),
        "The distribution of 100d20": lambda: distribution(parse("100d20")),
    }.items():
        report(what, statistics.median(afresh(action) for _ in range(15)), 50, "ms")


def random_forecasts(dice):
    """What the window would forecast in random play: each command, and each option asked."""
    for _ in range(400):
        character = dice.choice((random_character, random_hurt_character))(dice)
        for _ in range(30):
            command = random_command(dice, character)
            if isinstance(command, commands.SheetEdit):
                continue
            try:
                progress = resolve(perform, character, command)
            except Refused:
                continue
            yield character, command, ()
            while question := progress.question:
                for option in question.options if isinstance(question, Choice) else ():
                    yield character, command, (*progress.answers, Answer(question.key, option))
                answer = Answer(question.key, random_answer(dice, question))
                progress = resolve(perform, character, command, (*progress.answers, answer))
            character = progress.character


def forecasts():
    """Each with its sentence, and with nothing cached. Those with one ending are left out."""
    times, inexact = [], 0
    gc.freeze()  # As the app does, once its window is open.
    for character, command, answers in random_forecasts(random.Random(1)):
        prices.endings_of.cache_clear()
        gain_results.cache_clear()
        began = time.process_time()
        endings = prices.endings_of(character, command, answers)
        prices.price(character, endings, in_full=True)
        if len(endings) > 1 or not is_exact(endings):
            times.append((time.process_time() - began) * 1000)
            inexact += not is_exact(endings)
    note = f"of {len(times):,}; median {statistics.median(times):.1f}, 95th {high(times):.1f}"
    report("The slowest forecast in random play", max(times), 50, "ms", note)
    report("Forecasts that say “at least”", 100 * inexact / len(times), 10, "%")


def worked_cases(scratch):
    lines = (DATA / "cases.jsonl").read_bytes().splitlines()
    (scratch / "cases.jsonl").write_bytes(b"\n".join((lines * 19)[:3_000]))
    command = [sys.executable, "-m", cases.__name__, scratch / "cases.jsonl"]
    report(
        "3,000 worked cases",
        timed(lambda: subprocess.run(command, capture_output=True, check=True)) / 1000,
        40,
        "s",
    )
