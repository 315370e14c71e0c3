"""The form that corrects or refunds a line of the experience ledger."""

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.advancement import refunded
from mm_desktop.games.machines.rules.character import Character, Experience
from mm_desktop.games.machines.rules.tables import ABILITIES, TRACKS
from mm_desktop.games.machines.views.growth_forms import MOST_EXPERIENCE
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Tone


def line_form(at: int, line: Experience, form: SheetForm, character: Character) -> None:
    form.describe("A line of the ledger", topic="advancement", size=(540, 0))
    if line.is_purchase:
        amount = -form.number("Experience paid", -line.amount, -MOST_EXPERIENCE, MOST_EXPERIENCE)
    else:
        amount = form.number("Experience earned", line.amount, -MOST_EXPERIENCE, MOST_EXPERIENCE)
    reason = form.text("Reason", line.reason, placeholder="if you like", label="For")
    verb = "Refund" if line.is_purchase else "Strike out"
    panel = form.group("stack", name=f"If you {verb.lower()} this line", framed=True)
    try:
        panel.note("\n".join(what_is_taken_back(character, at, line)))
    except Refused as refusal:
        panel.note(str(refusal), tone=Tone.WARNING)
    form.submit("Correct", commands.CorrectExperience(at, line, amount, reason))
    form.alternative(verb, commands.RefundExperience(at, line), checked=False)


def what_is_taken_back(was: Character, at: int, line: Experience) -> list[str]:
    """What a refund would change, a sentence for each thing."""
    now = refunded(was, at, line)
    moves = [("Experience", was.experience, now.experience)]
    moves += [(f"The {t.title()} score", was.scores[t], now.scores[t]) for t in TRACKS]
    moves += [(a.title(), derived.current(was, a), derived.current(now, a)) for a in ABILITIES]
    lines = [
        f"{name} goes from {numeral(before)} to {numeral(after)}."
        for name, before, after in moves
        if before != after
    ]
    lines += [
        f"Your {each.title()} points no longer fit, and that does damage."
        for each in TRACKS
        if now.points[each] > derived.holds(now, each) < derived.holds(was, each)
    ]
    if line.is_purchase and (now.advances, now.reductions) == (was.advances, was.reductions):
        lines.append("What it bought stays on the sheet, until you remove or change that yourself.")
    return lines
