"""Random play through an open character, held against what was forecast and what was shown."""

import random
import re
from math import sqrt

import pytest

from mm_desktop.engine.flow import Answer, resolve
from mm_desktop.engine.forecast import is_exact, total_chance
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import events
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import TRACKS
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.consequences import NOT_ALL_COUNTED, Consequences
from tests.making import document, workspace_at
from tests.random_play import random_hurt_character, risky_command

CHARACTERS, COMMANDS = 60, 6
SPAN = r"(\d+)(?:(?:–| or )(\d+))?"


def succumbed(happened):
    return any(isinstance(event, events.Succumbed) for event in happened)


def outcome(character, happened):
    """All that a price speaks of."""
    if character.removed:
        return "removed", succumbed(happened)
    gains = sum(isinstance(event, events.Gain) for event in happened)
    state = (character.causes, character.persona_in_control, bool(character.out_of_body))
    return character.scores, character.points, state, succumbed(happened), gains


def within(number, span):
    return int(span[1]) <= number <= int(span[2] or span[1])


def hold_against_sentence(text, before, after, happened):
    # What is stated with no chance in front of it must happen.
    if re.search(r"(^|\. |\n)You succumb", text):
        assert succumbed(happened)
    if "You are removed" in text:
        assert after.removed
    if "Your other self takes control" in text:
        assert after.persona_in_control
    if NOT_ALL_COUNTED in text:
        return
    # Whatever happens must have been named, with its numbers in range.
    text = text.lower()
    if after.persona_in_control and not before.persona_in_control:
        assert "other self takes control" in text
    if after.out_of_body and not before.out_of_body:
        assert "leave your body" in text
    if after.removed:
        assert "removed from play" in text
    elif succumbed(happened) or after.scores != before.scores:
        verb = "you succumb" if succumbed(happened) else "you are left with"
        clause = re.search(f"{verb}[^.;]*", text)
        assert clause
        for track in TRACKS:
            if span := re.search(f"{track} {SPAN}", clause[0]):
                assert within(after.scores[track], span)
    else:
        for track in TRACKS:
            if after.points[track] > before.points[track]:
                span = re.search(rf"{SPAN}(?: of \d+)? {track} point", text)
                assert span and within(after.points[track], span)


def play_out(opened, command, dice, takes_offers):
    """Run a command to its end. Returns the promises that no later offer has voided.

    Each is the answers and the progress at which it was made, and the sentence that was shown.
    """
    before = opened.character
    shown = prices.price(before, prices.endings_of(before, command), in_full=True)
    promises = [((), before, 0, shown)]
    opened.run(command)
    while question := opened.question:
        progress = opened.waiting.progress
        value = dice.choice(question.options) if takes_offers else question.declined
        if value != question.declined:
            promises = []
        answers = (*progress.answers, Answer(question.key, value))
        for prompt in (opened.quick_prompt, opened.prompt):
            price = next(each.price for each in prompt.options if each.value == value)
            promises.append((answers, progress.character, len(progress.events), price))
        opened.answer(opened.question_id, value)
    return promises


@pytest.mark.parametrize("seed", range(2))
def test_nothing_happens_that_was_called_impossible(seed, tmp_path):
    dice, workspace = random.Random(seed), workspace_at(tmp_path / "home", seed)
    expected = variance = seen = forecasts = inexact = 0
    for _ in range(CHARACTERS):
        opened = workspace.library.add(document(random_hurt_character(dice)))
        for _ in range(COMMANDS):
            start, last = opened.character, opened.last
            command = risky_command(dice, start)
            try:
                resolve(perform, start, command)
            except Refused:
                continue
            takes_offers = dice.random() < 0.4
            promises = play_out(opened, command, dice, takes_offers)
            after = opened.character
            all_events = () if opened.last in (None, last) else opened.last.progress.events
            for answers, before, earlier, text in promises:
                happened = all_events[earlier:]
                hold_against_sentence(text, before, after, happened)
                endings = prices.endings_of(start, command, answers)
                forecasts += 1
                if not is_exact(endings):
                    inexact += 1
                    continue
                assert outcome(after, happened) in {outcome(e.character, e.events) for e in endings}
                if not answers and not takes_offers:
                    chance = total_chance(Consequences(before, endings).succumbing)
                    expected, variance = expected + chance, variance + chance * (1 - chance)
                    seen += succumbed(happened)
    assert seen > 5 and abs(seen - expected) <= 4 * sqrt(variance)
    assert inexact < forecasts / 10
