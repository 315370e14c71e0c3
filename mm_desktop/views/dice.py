"""Dice in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from mm_desktop.engine.dice import Dice, LabelledDice, parse_faces, parse_labelled
from mm_desktop.engine.values import Refused
from mm_desktop.storage.fight import DamageDealt
from mm_desktop.views.english import added, numeral
from mm_desktop.views.form_builder import FormBuilder, S, Section, T
from mm_desktop.views.search import fold


def written(dice: Dice) -> str:
    """Dice notation for display, with real minus signs."""
    return str(dice).replace("-", "−")


def roll_title(roll: LabelledDice) -> str:
    """Dice with their label, as a log names them: `1d20+5 (attack)`."""
    return f"{written(roll.dice)} ({roll.label})" if roll.label else written(roll.dice)


def as_damage(roll: LabelledDice, faces: Sequence[int]) -> DamageDealt | None:
    """What a free roll would deal. One with a d20 or a d100 is a check, unless labelled damage."""
    is_check = not {20, 100}.isdisjoint(roll.dice.sides)
    if is_check and {"damage", "dmg"}.isdisjoint(fold(roll.label).split()):
        return None
    return DamageDealt(roll_title(roll)[:100], max(0, roll.dice.total(faces)))


def split_amount(typed: str) -> tuple[str, str]:
    """An amount of damage without its label, and the label."""
    try:
        dice, label = parse_labelled(typed)
    except Refused:
        return typed, ""  # The rules will refuse it.
    return str(dice) if label else typed, label


def cause_with(cause: str, label: str) -> str:
    """A hit's cause, with any label that followed its dice."""
    return ", ".join(filter(None, (cause, label)))


def refuse_other_kind(form: Section[S, T], label: str, chosen: str, kinds: Iterable[str]) -> None:
    """Refuse damage such as `3 stress` while some other kind, such as Wounds, is chosen."""
    for word in fold(label).split()[:1]:
        for kind in kinds:
            if kind != chosen and word.removesuffix("s") == fold(kind).removesuffix("s"):
                form.refuse(f"The amount says “{kind}”, but it would go to {chosen}.")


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
