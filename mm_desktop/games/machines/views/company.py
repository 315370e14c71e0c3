"""Checks with other members of the party: the questions that they get, and their answers."""

from collections.abc import Mapping, Sequence

from mm_desktop.engine.flow import NO, Choice
from mm_desktop.engine.passing import Companion
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import Asking, Challenged, ContestSide, JoinCheck, Run
from mm_desktop.games.machines.rules.company import ADVANTAGE, FOLLOW, LEND, UNTRAINED
from mm_desktop.games.machines.rules.events import Joined
from mm_desktop.games.machines.rules.hits_and_checks import BY_LUCK, BY_SCORE, PLAINLY
from mm_desktop.games.machines.rules.tables import ABILITIES, Affinity
from mm_desktop.games.machines.rules.targets import target_of
from mm_desktop.games.machines.views.cards import cannot_act
from mm_desktop.games.machines.views.labels import check_name, others_check_name
from mm_desktop.views.english import one_line, signed
from mm_desktop.views.form_builder import S, Section, T
from mm_desktop.views.passing import names_of
from mm_desktop.views.prompts import Option, Prompt

HELPS, FOLLOWS = "helps", "follows"
_PARTS = {"": "Takes no part", HELPS: "Helps", FOLLOWS: "Follows"}
ANSWERS = {
    NO: "Stays out of it",
    UNTRAINED: "Lacks the training to help",
    ADVANTAGE: "Gives advantage",
    LEND: "Lends training",
    FOLLOW: "Follows",
}
"""A chronicle's figures number them in this order."""
_WAYS = {
    PLAINLY: ("Roll plainly", ""),
    BY_SCORE: ("Roll against the damage score", " If it passes, you take the margin as damage."),
    BY_LUCK: ("Trust to luck", " It costs a Fate point."),
}


def company_fields(section: Section[S, T], companions: Sequence[Companion]) -> Asking:
    """The part that each companion is asked to take."""
    names = names_of(companions)
    parts = {e: section.choice(names[e.id], _PARTS, key=f"part of {e.id}") for e in companions}
    return Asking(
        tuple(each for each, part in parts.items() if part == HELPS),
        tuple(each for each, part in parts.items() if part == FOLLOWS),
    )


def figures_of(side: ContestSide) -> dict[str, int]:
    """What the chronicle keeps of a side, from which the GM's laptop reads it."""
    return {
        "roll": side.roll,
        "target": side.target,
        "score": side.score,
        "reach": side.reach,
        "edge": side.edge,
        "bought": int(side.bought),
        "has_fate": int(side.has_fate),
        "luck": int(side.check.luck),
        "damage_check": int(side.check.damage_check),
    }


def figures_of_choices(check: Check) -> dict[str, int]:
    """The same for what a challenged character has chosen to oppose with."""
    figures = {"ability": ABILITIES.index(check.ability)}
    if check.affinity:
        figures["affinity"] = list(Affinity).index(check.affinity)
    return figures


def figures_of_answer(answer: Joined) -> dict[str, int]:
    """What the chronicle keeps of an answer, from which the GM's laptop reads it."""
    figures = {"part": list(ANSWERS).index(answer.way)}
    return figures if answer.bonus is None else figures | {"training": answer.bonus}


def answer_in(figures: Mapping[str, int]) -> Joined:
    way = dict(enumerate(ANSWERS)).get(figures.get("part", 0), NO)
    bonus = figures.get("training")
    return Joined(way, None if bonus is None else min(max(bonus, 0), 99))


def prompt(run: Run, choice: Choice) -> Prompt | None:
    """The question in words, if it is one that a companion's check has brought."""
    command, character = run.command, run.progress.character
    if isinstance(command, JoinCheck) and choice.purpose in ("helping", "following"):
        return _with_warning(character, _invitation(command, choice.about))
    if isinstance(command, Challenged) and choice.purpose.startswith("opposing"):
        name = one_line(command.sender.name, 40)
        theirs = others_check_name(command.theirs.check, command.proficiencies)
        question = {
            "opposing": "Which ability do you oppose it with?",
            "opposing_training": "Does any of your training bear on it?",
            "opposing_way": "How do you roll?",
        }[choice.purpose]
        options = tuple(_check_option(character, *each) for each in choice.about.items())
        asked = Prompt(f"{name} opposes you", f"They use {theirs}. {question}", options)
        return _with_warning(character, asked)
    return None


def _with_warning(character: Character, asked: Prompt) -> Prompt:
    """Whoever cannot act is told so, and may still take part: the GM decides."""
    return asked.but(text=f"{asked.text} {cannot_act(character)}".strip())


def _invitation(asked: JoinCheck, bonus: int | None) -> Prompt:
    name = one_line(asked.sender.name, 40)
    text = f"{others_check_name(asked.then.check, asked.proficiencies)}. "
    text += f"{name} rolls, and the outcome is yours too."
    stay_out = Option(NO, "Stay out of it")
    if not asked.helps:
        price = "You are trained, and make it a step easier."
        if bonus is None:
            price = "You are not trained, and make it a step harder."
        return Prompt(f"{name} leads a group", text, (Option(FOLLOW, "Follow", price), stay_out))
    options = (
        Option(ADVANTAGE, "Give advantage", "They roll two d20s, and keep the lower."),
        Option(LEND, "Lend your training", f"Your {signed(bonus or 0)} stands in for their own."),
        stay_out,
    )
    return Prompt(f"{name} asks for your help", text, options)


def _check_option(character: Character, value: str, check: Check) -> Option:
    label, price = _WAYS.get(value, (check_name(character, check), ""))
    if value == UNTRAINED:
        label = "No training"
    return Option(value, label, f"Target {target_of(character, check).number}.{price}")
