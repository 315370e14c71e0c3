"""`python -m tests.cases FILE`: play worked cases through the product's commands and questions.

Prints one line of JSON a case. It holds no rules: it only translates keys and answers questions.
"""

import json
import sys
from pathlib import Path

from mm_desktop.engine.flow import NO, YES, Answer, Roll, resolve
from mm_desktop.engine.forecast import forecast, is_exact, total_chance
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Character, Check, HouseRules, Proficiency
from mm_desktop.games.machines.rules.creation import STARTING_DAMAGE_DICE
from mm_desktop.games.machines.rules.events import Checked, Dealt
from mm_desktop.games.machines.rules.features import Harm
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import (
    Ability,
    Affinity,
    Affliction,
    ByAbility,
    ByAffliction,
    ByPool,
    ByTrack,
    Difficulty,
    Pool,
    Track,
)
from mm_desktop.games.machines.views.consequences import Consequences

CHECK_SWITCHES = ("modifier", "advantage", "disadvantage", "damage_check", "buy_advantage")


def character_of(case):
    start = case["start"]
    return Character(
        bought=ByAbility(**start["abilities"]),
        fate=start.get("fate", 4),
        rank=start.get("rank", 1),
        scores=ByTrack(**start.get("scores", {})),
        points=ByTrack(**start.get("points", {})),
        soak=ByTrack(**start.get("soak", {})),
        afflictions=ByAffliction(**start.get("afflictions", {})),
        spent=ByPool(**start.get("spent", {})),
        keepsake_away=start.get("keepsake_away", False),
        house=HouseRules(**case.get("house", {})),
        affinities=(Affinity.WEAPON,),
        proficiencies=(Proficiency("tool", "Tool", Ability.PHYSIQUE),),
    )


def command_of(step):
    track = Track(step["track"]) if "track" in step else None
    match step["do"]:
        case "starting_damage":
            return commands.StartingDamage((Harm(track, STARTING_DAMAGE_DICE),))
        case "hit":
            return commands.Hit(track, str(step["amount"]), step.get("ignore_soak", False))
        case "check":
            trained = step.get("trained")
            return commands.MakeCheck(
                Check(
                    Ability(step["ability"]),
                    Affinity.WEAPON if trained == "affinity" else None,
                    "tool" if trained == "proficiency" else None,
                    Difficulty(step.get("difficulty", "challenging")),
                    **{key: step[key] for key in CHECK_SWITCHES if key in step},
                )
            )
        case "succumbing_roll":
            return commands.SuccumbingRoll(track)
        case "restore":
            return commands.Restore()
        case "recall":
            return commands.Recall()
        case "turn":
            return commands.NextTurn(succumbing_rolls=False)
        case "short_rest" | "long_rest":
            return commands.Rest(
                step["do"] == "long_rest",
                tuple(map(Track, step.get("focus", ()))),
                tuple(map(Track, step.get("refresh", ()))),
            )
        case "improve":
            return commands.Improve(Ability(step["ability"]))
        case "reduce":
            return commands.Reduce(track)
    raise ValueError(f"unknown step {step['do']!r}")


def answer(question, habits, step, dice):
    if isinstance(question, Roll):
        faces = []
        for sides in question.dice.sides:
            die, _, face = (dice.pop(0) if dice else "no die").partition("=")
            if die != f"d{sides}" or not 1 <= int(face) <= sides:
                raise ValueError(f"{question.key} wants a d{sides}, and the case has {die} {face}")
            faces.append(int(face))
        return tuple(faces)
    wishes = {
        "affliction": [habits.get("affliction", "roll")],
        "ritual": [habits.get("ritual", "reaction")],
        "rehearse": [YES if step.get("rehearse") else NO],
    }.get(question.purpose, [offer for offer in ("reroll", "partial") if habits.get(offer)])
    return next((wish for wish in wishes if wish in question.options), question.declined)


def forecast_of(character, step):
    """As the window forecasts it, but with no limit on the work. A refused step does nothing."""
    choices = {"rehearse": YES} if step.get("rehearse") else {}
    try:
        endings = forecast(perform, character, command_of(step), choices=choices)
    except Refused:
        endings = []
    follows = Consequences(character, endings)
    return {
        "succumbs": str(total_chance(follows.succumbing)),
        "removed": str(total_chance(follows.removed)),
        "exact": is_exact(endings),
    }


def play(case):
    character, dice = character_of(case), list(case.get("dice", ()))
    checks, auras, refused, forecasts = [], [], [], []
    for index, step in enumerate(case["steps"]):
        if step["do"] == "forecast":
            forecasts.append(forecast_of(character, step["step"]))
            continue
        command = command_of(step)
        try:
            progress = resolve(perform, character, command)
            while question := progress.question:
                given = Answer(question.key, answer(question, case.get("answers", {}), step, dice))
                progress = resolve(perform, character, command, (*progress.answers, given))
        except Refused:
            refused.append(index)
            continue
        character = progress.character
        for event in progress.events:
            if isinstance(event, Checked) and not event.demanded_by:
                checks.append(event.outcome)
            elif isinstance(event, Dealt):
                auras.append(event.amount)
    if dice:
        raise ValueError(f"{len(dice)} dice were not used")
    result = {"condition": character.condition, "scores": {t: character.scores[t] for t in Track}}
    if forecasts:
        result["forecasts"] = forecasts
    if character.removed:
        return result
    return result | {
        "abilities": {each: derived.current(character, each) for each in Ability},
        "points": {each: character.points[each] for each in Track},
        "afflictions": {each: character.afflictions[each] for each in Affliction},
        "pools": {each: derived.pool_left(character, each) for each in Pool},
        "causes": sorted(character.causes),
        "persona": character.persona_in_control,
        "out_of_body": character.out_of_body,
        "checks": checks,
        "auras": auras,
        "refused": refused,
    }


def main(path):
    failed = False
    for line in filter(bytes.strip, Path(path).read_bytes().splitlines()):
        try:
            result = play(json.loads(line))
        except (ValueError, KeyError) as error:
            # Still one line, so that the results stay in step with the cases.
            result, failed = {"error": str(error)}, True
        print(json.dumps(result))
    return int(failed)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tests.cases FILE")
    sys.exit(main(sys.argv[1]))
