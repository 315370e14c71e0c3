"""Each question that the rules ask, with the price of each answer."""

from mm_desktop.engine.flow import NO, YES, Answer, Choice, Roll
from mm_desktop.engine.forecast import Ending, chance_of, forecast, tally
from mm_desktop.games.machines.rules import commands, derived, events
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import Run
from mm_desktop.games.machines.rules.gains import ROLL, WORSEN
from mm_desktop.games.machines.rules.hits_and_checks import (
    BY_LUCK,
    BY_SCORE,
    HELPED,
    PLAINLY,
    REACTION,
    RITUAL_STRESS,
    STRESS,
)
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.rolling import PARTIAL, Aim, Demand, compare, lead_chance
from mm_desktop.games.machines.rules.succumbing import ACCEPT, FOCUS, REROLL
from mm_desktop.games.machines.rules.tables import (
    AFFLICTIONS,
    MILD,
    MODERATE,
    PAIRED,
    SEVERE,
    Affliction,
    Pool,
    Track,
)
from mm_desktop.games.machines.rules.targets import Standing
from mm_desktop.games.machines.views import prices, rolls
from mm_desktop.games.machines.views.cards import succumbing_advice
from mm_desktop.games.machines.views.names import LEVELS, SUCCUMBING_STATES, affliction_name
from mm_desktop.views.dice import written
from mm_desktop.views.english import counted, how_often, percent, sentence, signed, spelt
from mm_desktop.views.prompts import DieFace, Option, Prompt

_SITUATIONS = {
    Track.STRESS: "Is an enemy in melee range?",
    Track.FEAR: "Are you cornered by a threat that you can perceive?",
    Track.DEPRAVITY: "Did you serve this round?",
    Track.INSANITY: "Did your last turn pass without your hitting anything?",
}
_STAKES = {
    (Affliction.DISSOCIATION, MILD): "The memory stays lost.",
    (Affliction.DISSOCIATION, SEVERE): "Your other self takes control.",
    (Affliction.AVOIDANT, MILD): "You are shy of these people.",
    (Affliction.DEPERSONALISATION, MODERATE): "You leave your body for 1d3 rounds.",
    (Affliction.DEPERSONALISATION, SEVERE): "You take the bodily risk.",
    (Affliction.FLASHBACK, MODERATE): "Only half your Knowledge, Power and Focus returns.",
    (Affliction.SENSITISATION, MODERATE): "The Stress is doubled.",
    (Affliction.SENSITISATION, SEVERE): "The Stress is tripled.",
}


def prompt(run: Run) -> Prompt:
    question = run.progress.question
    assert question
    if isinstance(question, Roll):
        return _roll(run.progress.character, question)
    return _ChoiceWording(run, question).prompt()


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
    """What a d20 must show. A 1 always passes, and a 20 never does."""
    return f"You need {min(19, target)} or under." if target > 1 else "Only a 1 passes."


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

    def __init__(self, run: Run, choice: Choice) -> None:
        self.run, self.choice = run, choice
        self.character: Character = run.progress.character

    def endings(self, option: str) -> prices.Endings:
        answers = (*self.run.progress.answers, Answer(self.choice.key, option))
        return forecast(perform, self.run.before, self.run.command, answers)

    def price(self, option: str) -> str:
        return prices.price(self.character, self.endings(option))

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
                low = 1 - chance_of(self.endings(REROLL), lambda e: e.all(events.ScoreChanged))
                reroll = f"It {self.leaves(Pool.FATE)}, and rolls low {how_often(low)}."
                return Prompt(
                    f"Succumbing to {track.title()}",
                    f"You rolled {roll}, which is high.",
                    (
                        Option(REROLL, "Reroll with Fate", reroll),
                        Option(ACCEPT, "Let it stand", self.price(ACCEPT)),
                    ),
                )
            case "ritual":
                ritual = character.words.ritual
                spend = sentence(f"it {self.leaves(Pool.REACTION)}")
                return Prompt(
                    affliction_name(character, Affliction.SAFETY, MODERATE),
                    f"Your ritual ({ritual}) is due." if ritual else "Your ritual is due.",
                    (
                        Option(REACTION, "Spend a Reaction point", spend),
                        Option(STRESS, f"Take {RITUAL_STRESS} Stress", self.price(STRESS)),
                    ),
                )
            case "collapsed":
                spend = sentence(f"it {self.leaves(Pool.FOCUS)}, and counts as no low roll")
                return Prompt(
                    SUCCUMBING_STATES[Track.FATIGUE],
                    "Hold on by will, or leave it to the dice?",
                    (
                        Option(FOCUS, "Spend a Focus point", spend),
                        Option(ROLL, "Roll the d20", self.price(ROLL)),
                    ),
                )
            case "situation":
                return Prompt(
                    SUCCUMBING_STATES[about],
                    _SITUATIONS[about],
                    (Option(YES, "Yes: roll", self.price(YES)), Option(NO, "No")),
                )
        name = affliction_name(character, Affliction.SENSITISATION, SEVERE)
        return Prompt(
            name,
            "Rehearse what frightens you? Until the next long rest, Stress would be doubled on a "
            "failed Focus +0 check, not tripled on a failed −2.",
            (Option(YES, "Rehearse: 1d3 Stress", self.price(YES)), Option(NO, "Do not rehearse")),
        )

    def affliction(self, gain: events.Gain) -> Prompt:
        labels = {ROLL: "Roll a d6", WORSEN: "Worsen one I have"}
        options = tuple(Option(o, labels[o], self.changes(o)) for o in self.choice.options)
        text = f"{gain.track.title()} has reached {gain.level}."
        faces = _faces(self.character, AFFLICTIONS)
        return Prompt(_gain_heading(gain), text, options, faces, rolling_option=ROLL)

    def changes(self, option: str) -> str:
        def kind(ending: Ending[Character]) -> str:
            changes = [e for e in ending.all(events.Afflicted) if e.after > e.before]
            if len(changes) != 1:
                return f"{spelt(len(changes))} changes"
            return "one you have gets worse" if changes[0].before else "one new Mild affliction"

        kinds = sorted(tally(self.endings(option), kind).items())
        if len(kinds) == 1:
            change = kinds[0][0]
            return sentence(f"{change}, picked at random" if option == WORSEN else change)
        return "\n".join(f"{percent(chance)}: {text}." for text, chance in kinds)

    def failure(self, checked: events.Checked) -> Prompt:
        options = []
        if PARTIAL in self.choice.options and checked.check:
            track = PAIRED[checked.check.ability].title()
            gain = "Succeed anyway"
            if isinstance(self.run.command, commands.RollExtended) and not checked.demanded_by:
                gain = f"Add no success, but avoid {checked.roll - checked.target} failure,"
            text = f"{gain} for 1d3 {track}. {self.price(PARTIAL)}"
            options.append(Option(PARTIAL, "Pay the price", text))
        if REROLL in self.choice.options:
            endings = self.endings(REROLL)
            passes = percent(prices.pass_chance(endings))
            text = f"A reroll passes {passes}, and {self.leaves(Pool.FATE)}."
            if prices.is_dangerous(endings):
                text += f" {prices.price(self.character, endings)}"
            options.append(Option(REROLL, "Reroll with Fate", text))
        accepted = self.endings(ACCEPT)
        stakes = [_STAKES[checked.demanded_by]] if checked.demanded_by else []
        if prices.is_dangerous(accepted):
            stakes.append(prices.price(self.character, accepted))
        options.append(Option(ACCEPT, "Accept failure", " ".join(stakes)))
        result = rolls.check_result(self.character, checked)
        return Prompt(
            result.headline,
            f"{result.detail}: you rolled {result.number}.",
            tuple(options),
            result=result if rolls.is_own(self.run, checked) else None,
        )

    def odds(self, option: str) -> str:
        return prices.odds_and_price(self.character, self.endings(option))

    def behind(self, aim: Aim, checked: events.Checked, theirs: Standing) -> Prompt:
        options, opposed = [], compare(checked, theirs)
        if PARTIAL in self.choice.options and checked.check:
            track = PAIRED[checked.check.ability].title()
            leads = compare(checked.but(outcome=events.Outcome.PARTIAL), theirs).winner > 0
            verb = "Take the lead" if leads else "Tie"
            text = f"{verb} with a margin of 0, for 1d3 {track}. {self.price(PARTIAL)}"
            options.append(Option(PARTIAL, "Pay the price", text))
        if REROLL in self.choice.options:
            endings = self.endings(REROLL)
            ahead = percent(lead_chance(aim, theirs))
            text = f"A reroll takes the lead {ahead}, and {self.leaves(Pool.FATE)}."
            if prices.is_dangerous(endings):
                text += f" {prices.price(self.character, endings)}"
            options.append(Option(REROLL, "Reroll with Fate", text))
        costly = prices.is_dangerous(self.endings(ACCEPT))
        options.append(Option(ACCEPT, "Let it stand", self.price(ACCEPT) if costly else ""))
        result = rolls.contest_so_far(self.character, checked, opposed)
        text = f"{result.detail}: you rolled {result.number}."
        return Prompt(result.headline, text, tuple(options), result=result)

    def approach(self, demand: Demand, check: Check) -> Prompt:
        labels = {
            PLAINLY: "Roll plainly",
            HELPED: "With help or advantage",
            BY_SCORE: f"Use the {PAIRED[check.ability].title()} score",
            BY_LUCK: "Spend Fate on luck",
        }
        options = tuple(Option(way, labels[way], self.odds(way)) for way in self.choice.options)
        text = f"It calls for {check.ability.title()} {signed(check.modifier)}. How will you roll?"
        return Prompt(affliction_name(self.character, *demand), text, options)
