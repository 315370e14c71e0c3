"""Dice in words."""

from collections import Counter
from collections.abc import Sequence

from mm_desktop.engine.dice import Dice, parse_faces
from mm_desktop.engine.values import Refused
from mm_desktop.views.english import added, numeral
from mm_desktop.views.form_builder import FormBuilder


def written(dice: Dice) -> str:
    """Dice notation for display, with real minus signs."""
    return str(dice).replace("-", "−")


def working(dice: Dice, faces: Sequence[int]) -> str:
    """The arithmetic of a roll, such as `(not 1) 2 + 3 + 1 = 6`. The total comes last."""
    terms: list[int] = []
    dropped = []
    for term, own in dice.by_term(faces):
        kept = Counter(term.kept(own))
        for face in own:
            kept[face] -= 1
            if kept[face] < 0:
                dropped.append(str(face))
            else:
                terms.append(term.sign * face)
    if dice.modifier:
        terms.append(dice.modifier)
    words = [f"(not {', '.join(dropped)})"] if dropped else []
    if len(terms) > 1:
        first, *others = terms
        words += [str(first) if first > 0 else added(first), *map(added, others), "="]
    return " ".join((*words, numeral(dice.total(faces))))


def faces_form(title: str, form: FormBuilder[Dice, tuple[int, ...]], dice: Dice) -> None:
    """Asks what real dice show. No faces at all means that the app should roll them."""
    form.describe(title, f"Roll {written(dice)}, and type what the dice show.", size=(420, 0))
    typed = form.text("Faces", placeholder="a space between them" if len(dice.sides) > 1 else "")
    faces: tuple[int, ...] = ()
    try:
        faces = parse_faces(typed, dice)
    except Refused as refusal:
        form.refuse(str(refusal))
    form.submit("Enter", faces)
    form.alternative("Let the app roll", (), checked=False)
