"""Each question that the rules ask, with the price of each answer."""

from collections import defaultdict
from fractions import Fraction

from msgspec import structs

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import NO, YES, Answer, Choice, Roll, Rolled
from mm_desktop.engine.forecast import chance_of, forecast
from mm_desktop.engine.requests import REQUEST
from mm_desktop.games.machines.rules import commands, derived, events
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import Run
from mm_desktop.games.machines.rules.gains import ROLL, WORSEN
from mm_desktop.games.machines.rules.held import gain_results
from mm_desktop.games.machines.rules.hits_and_checks import (
    BY_LUCK,
    BY_SCORE,
    HELPED,
    PLAINLY,
    REACTION,
    RITUAL_STRESS,
    STRESS,
)
from mm_desktop.games.machines.rules.parry import DEFENCE
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.rolling import PARTIAL, Aim, Demand, compare, lead_chance
from mm_desktop.games.machines.rules.succumbing import ACCEPT, FOCUS, REROLL
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    LOW_ROLL,
    MILD,
    MODERATE,
    PAIRED,
    SEVERE,
    Affliction,
    Pool,
    Track,
)
from mm_desktop.games.machines.rules.targets import SideResult, highest_pass
from mm_desktop.games.machines.views import company, prices, rolls
from mm_desktop.games.machines.views.cards import succumbing_advice
from mm_desktop.games.machines.views.consequences import Consequences
from mm_desktop.games.machines.views.labels import is_extended
from mm_desktop.games.machines.views.names import LEVELS, SUCCUMBING_STATES, affliction_name
from mm_desktop.games.machines.views.parry import parry_prompt
from mm_desktop.games.machines.views.requests import request_prompt
from mm_desktop.views.dice import written
from mm_desktop.views.english import counted, how_often, percent, sentence, signed, spelt
from mm_desktop.views.prompts import DieFace, Option, Prompt

_SITUATIONS = {
    Track.STRESS: "Is an enemy in melee range?",
    Track.FEAR: "Are you cornered by a threat that you can perceive?",
    Track.DEPRAVITY: "Did you serve this round?",
    Track.INSANITY: "Did your last turn pass without your hitting anything?",
}
# What failing an affliction's check means, where a forecast does not say it.
_STAKES = {
    (Affliction.DISSOCIATION, MILD): "The memory stays lost.",
    (Affliction.AVOIDANT, MILD): "You are shy of these people.",
    (Affliction.DEPERSONALISATION, SEVERE): "You take the bodily risk.",
    (Affliction.FLASHBACK, MODERATE): "Only half your Knowledge, Power and Focus returns.",
    (Affliction.SENSITISATION, MODERATE): "The Stress is doubled.",
    (Affliction.SENSITISATION, SEVERE): "The Stress is tripled.",
}


def quick_prompt(run: Run) -> Prompt:
    """The prompt without delay. Its prices may be only lower bounds."""
    return prompt(run, prices.QUICK_EFFORT)


def prompt(run: Run, effort: int = prices.EFFORT) -> Prompt:
    """The open question in words. `effort` limits the forecast of each option."""
    question = run.progress.question
    assert question
    if isinstance(run.command, commands.Attacked) and question.key in (REQUEST.key, DEFENCE):
        return parry_prompt(run.before, run.command, effort)
    if question == REQUEST:
        return request_prompt(run.before, run.command, effort)
    if isinstance(question, Roll):
        return _roll(run.progress.character, question)
    return company.prompt(run, question) or _ChoiceWording(run, question, effort).prompt()


def _faces(character: Character, afflictions: tuple[Affliction, ...]) -> tuple[DieFace, ...]:
    return tuple(
        DieFace(
            face,
            affliction_name(character, affliction),
            affliction_name(character, affliction, level) if level else LEVELS[0],
            level,
        )
        for face, affliction in enumerate(afflictions, 1)
        for level in [character.afflictions[affliction]]
    )


def _gain_heading(gain: events.Gain) -> str:
    return f"Affliction {gain.number} of {gain.number + gain.waiting}"


def goal(target: int) -> str:
    """What a d20 must show."""
    highest = highest_pass(target)
    return f"You need {highest} or under." if highest > 1 else "Only a 1 passes."


def _roll(character: Character, roll: Roll) -> Prompt:
    heading, text = rolls.roll_name(character, roll), f"Roll {written(roll.dice)}."
    match roll.purpose:
        case "affliction":
            return Prompt(_gain_heading(roll.about), text, faces=_faces(character, AFFLICTIONS))
        case "worsen":
            return Prompt(heading, text, faces=_faces(character, roll.about))
        case "check":
            term = roll.dice.terms[0]
            dice = f"two d20s, and the {'higher' if term.highest else 'lower'} counts"
            text = f"Roll {dice if term.count > 1 else 'a d20'}. "
            text += goal(roll.about.target)
        case "succumbing":
            text = succumbing_advice(roll.about)
    return Prompt(heading, text)


class _ChoiceWording:
    """Words a choice that the rules ask for, forecasting what each of its options leads to."""

    def __init__(self, run: Run, choice: Choice, effort: int) -> None:
        self.run, self.choice, self.effort = run, choice, effort
        self.character: Character = run.progress.character

    def answers(self, value: str) -> tuple[Answer, ...]:
        """The answers so far, with this one to the open question."""
        return (*self.run.progress.answers, Answer(self.choice.key, value))

    def option(self, value: str, label: str, text: str = "", separator: str = " ") -> Option:
        """An option, with what it does at once and then all that may follow from it."""
        endings = prices.endings_of(
            self.run.before, self.run.command, self.answers(value), self.effort
        )
        follows = Consequences(self.character, endings).price()
        return Option(value, label, separator.join(filter(None, (text, follows))))

    def low_roll_chance(self) -> Fraction:
        """The chance that a succumbing roll is low when it is rerolled."""
        rerolls = forecast(
            perform,
            self.run.before,
            self.run.command,
            self.answers(REROLL),
            until=lambda event: isinstance(event, Rolled),
        )
        return chance_of(rerolls, lambda ending: ending.all(Rolled)[0].total <= LOW_ROLL)

    def leaves(self, pool: Pool) -> str:
        left = derived.pool_left(self.character, pool) - 1
        return f"leaves {counted(left, pool.title() + ' point', spell=True)}"

    def prompt(self) -> Prompt:
        about, character = self.choice.about, self.character
        match self.choice.purpose:
            case "affliction":
                return self.affliction(about)
            case "behind":
                return self.behind(*about)
            case "approach":
                return self.approach(*about)
            case "failure":
                return self.failure(about)
            case "high_roll":
                track, roll = about
                low = self.low_roll_chance()
                reroll = f"It {self.leaves(Pool.FATE)}, and rolls low {how_often(low)}."
                return Prompt(
                    f"Succumbing to {track.title()}",
                    f"You rolled {roll}, which is high.",
                    (
                        self.option(REROLL, "Reroll with Fate", reroll),
                        self.option(ACCEPT, "Let it stand"),
                    ),
                )
            case "ritual":
                ritual = character.words.ritual
                spend = sentence(f"it {self.leaves(Pool.REACTION)}")
                return Prompt(
                    affliction_name(character, Affliction.SAFETY, MODERATE),
                    f"Your ritual ({ritual}) is due." if ritual else "Your ritual is due.",
                    (
                        self.option(REACTION, "Spend a Reaction point", spend),
                        self.option(STRESS, f"Take {RITUAL_STRESS} Stress"),
                    ),
                )
            case "collapsed":
                spend = sentence(f"it {self.leaves(Pool.FOCUS)}, and counts as no low roll")
                return Prompt(
                    SUCCUMBING_STATES[Track.FATIGUE],
                    "Hold on by will, or leave it to the dice?",
                    (
                        self.option(FOCUS, "Spend a Focus point", spend),
                        self.option(ROLL, "Roll the d20"),
                    ),
                )
            case "situation":
                return Prompt(
                    SUCCUMBING_STATES[about],
                    _SITUATIONS[about],
                    (self.option(YES, "Yes: roll"), self.option(NO, "No")),
                )
        name = affliction_name(character, Affliction.SENSITISATION, SEVERE)
        return Prompt(
            name,
            "Rehearse what frightens you? Until the next long rest, Stress would be doubled on a "
            "failed Focus +0 check, not tripled on a failed −2.",
            (self.option(YES, "Rehearse: 1d3 Stress"), self.option(NO, "Do not rehearse")),
        )

    def affliction(self, gain: events.Gain) -> Prompt:
        labels = {ROLL: "Roll a d6", WORSEN: "Worsen one I have"}
        options = tuple(
            self.option(o, labels[o], self.changes(o), "\n") for o in self.choice.options
        )
        text = f"{gain.track.title()} has reached {gain.level}."
        faces = _faces(self.character, AFFLICTIONS)
        return Prompt(_gain_heading(gain), text, options, faces, rolling_option=ROLL)

    def changes(self, option: str) -> str:
        """How this one gain may change the character's afflictions."""
        levels = structs.astuple(self.character.afflictions)
        kinds: defaultdict[str, Fraction] = defaultdict(Fraction)
        for after, chance in gain_results(tuple(sorted(levels)), option).items():
            if (rises := sum(after) - sum(levels)) != 1:
                kinds[f"{spelt(rises)} changes"] += chance
            elif after.count(0) < levels.count(0):
                kinds["one new Mild affliction"] += chance
            else:
                kinds["one you have gets worse"] += chance
        if len(kinds) == 1:
            (change,) = kinds
            return sentence(f"{change}, picked at random" if option == WORSEN else change)
        return "\n".join(f"{percent(chance)}: {text}." for text, chance in sorted(kinds.items()))

    def failure(self, checked: events.Checked) -> Prompt:
        options = []
        if PARTIAL in self.choice.options and checked.check:
            track = PAIRED[checked.check.ability].title()
            label, text = f"Succeed for 1d3 {track}", ""
            if is_extended(self.run.command) and not checked.demanded_by:
                label = f"Avoid {checked.roll - checked.target} failure for 1d3 {track}"
                text = "It adds no success."
            options.append(self.option(PARTIAL, label, text))
        if REROLL in self.choice.options:
            chance = prices.pass_chance(self.run.before, self.run.command, self.answers(REROLL))
            passes = percent(chance)
            text = f"Passes {passes}, and {self.leaves(Pool.FATE)}."
            options.append(self.option(REROLL, "Reroll with Fate", text))
        if checked.demanded_by:
            stakes = _STAKES.get(checked.demanded_by, "")
        else:
            stakes = self.cost_of_failing(checked)
        options.append(self.option(ACCEPT, "Accept failure", stakes))
        result = rolls.check_result(self.character, checked)
        return Prompt(
            result.headline,
            f"{result.detail}: you rolled {result.number}.",
            tuple(options),
            result=result if rolls.is_own(self.run, checked) else None,
        )

    def cost_of_failing(self, checked: events.Checked) -> str:
        """The damage that hangs on the command's own check, if any does."""
        command = self.run.command
        if not (isinstance(command, commands.MakeCheck) and command.stakes):
            return ""
        amount = command.stakes.amount(True, checked.outcome is events.Outcome.CRITICAL_FAILURE)
        if not amount:
            return ""
        return f"You take {written(parse(amount))} {command.stakes.track.title()}."

    def odds(self, option: str) -> str:
        return prices.odds(self.run.before, self.run.command, self.answers(option))

    def behind(self, aim: Aim, checked: events.Checked, theirs: SideResult) -> Prompt:
        options, opposed = [], compare(checked, theirs)
        if PARTIAL in self.choice.options and checked.check:
            track = PAIRED[checked.check.ability].title()
            leads = compare(checked.but(outcome=events.Outcome.PARTIAL), theirs).winner > 0
            verb = "Take the lead" if leads else "Tie"
            label = f"{verb} for 1d3 {track}"
            options.append(self.option(PARTIAL, label, "Your margin becomes 0."))
        if REROLL in self.choice.options:
            ahead = percent(lead_chance(aim, theirs))
            text = f"Takes the lead {ahead}, and {self.leaves(Pool.FATE)}."
            options.append(self.option(REROLL, "Reroll with Fate", text))
        options.append(self.option(ACCEPT, "Let it stand"))
        result = rolls.contest_so_far(self.character, checked, opposed)
        text = f"{result.detail}: you rolled {result.number}."
        if isinstance(step := self.run.command, commands.ContestStep):
            text += f" The prices are as things stand: {step.other.name} may yet answer."
        return Prompt(result.headline, text, tuple(options), result=result)

    def approach(self, demand: Demand, check: Check) -> Prompt:
        labels = {
            PLAINLY: "Roll plainly",
            HELPED: "With help or advantage",
            BY_SCORE: f"Roll against the {PAIRED[check.ability].title()} score",
            BY_LUCK: "Spend Fate on luck",
        }
        options = tuple(
            self.option(way, labels[way], self.odds(way)) for way in self.choice.options
        )
        text = f"It calls for {check.ability.title()} {signed(check.modifier)}. How will you roll?"
        return Prompt(affliction_name(self.character, *demand), text, options)
