"""Carrying a check's dice over to a changed command, so that the same faces are judged again."""

import re
from collections import Counter
from collections.abc import Sequence

from mm_desktop.engine.flow import Answer, Question, Roll


def _purpose(key: str) -> str:
    return key.partition(": ")[0]


def _kinds_of_dice(key: str) -> set[str]:
    return set(re.findall(r"d\d+", key.partition(": ")[2]))


def earlier_faces(
    roll: Roll, so_far: Sequence[Answer], earlier: Sequence[Answer]
) -> tuple[int, ...]:
    """The faces that this roll has shown before, in the order in which they were rolled.

    The second roll for a purpose takes the faces of the earlier second roll for it, and so on.
    They are too few if the roll has gained a die, as it does with advantage.
    """

    def alike(answers: Sequence[Answer]) -> list[Answer]:
        rolls = (each for each in answers if isinstance(each.value, tuple))
        return [each for each in rolls if _purpose(each.question) == roll.purpose]

    for answer in alike(earlier)[len(alike(so_far)) :][:1]:
        same_dice = _kinds_of_dice(answer.question) == _kinds_of_dice(roll.key)
        if same_dice and isinstance(answer.value, tuple):
            return answer.value[: len(roll.dice.sides)]
    return ()


def earlier_answer(
    question: Question, so_far: Sequence[Answer], earlier: Sequence[Answer]
) -> Answer | None:
    """The earlier answer that still holds for this question, if there is one.

    An offer that was taken up is taken again, if the same questions have led to it. One that was
    declined is asked again, since its price may have changed.
    """
    if isinstance(question, Roll):
        answer = Answer(question.key, earlier_faces(question, so_far, earlier))
        return answer if answer.fits(question) else None
    if len(earlier) <= len(so_far):
        return None
    answer = earlier[len(so_far)]
    pairs = zip(so_far, earlier, strict=False)
    same_way = all(_purpose(new.question) == _purpose(old.question) for new, old in pairs)
    taken_up = answer.fits(question) and answer.value != question.declined
    return answer if same_way and taken_up else None


def with_unused_dice(answers: Sequence[Answer], earlier: Sequence[Answer]) -> tuple[Answer, ...]:
    """A command's answers, then the earlier rolls that it had no use for but the next may have."""
    used = Counter(_purpose(each.question) for each in answers if isinstance(each.value, tuple))
    kept = list(answers)
    for answer in earlier:
        if isinstance(answer.value, tuple):
            used[_purpose(answer.question)] -= 1
            if used[_purpose(answer.question)] < 0:
                kept.append(answer)
    return tuple(kept)
