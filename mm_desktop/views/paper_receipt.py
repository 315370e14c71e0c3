"""The lines of a receipt for what came back from paper."""

from collections.abc import Sequence

from mm_desktop.engine.gear import Gear
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Mark
from mm_desktop.views.paper import FieldKind, PaperField
from mm_desktop.views.results import ReceiptLine


def changed_boxes(before: Sequence[PaperField], after: Sequence[PaperField]) -> list[ReceiptLine]:
    """Each number and tick that differs, apart from those of gear."""
    texts, lines = {each.name: each.text for each in before}, []
    for box in after:
        was = texts.get(box.name)
        if was is None or was == box.text or box.name.startswith("gear."):
            continue
        if box.kind is FieldKind.NUMBER:
            moved = f"{numeral(int(was))} to {numeral(int(box.text))}"
            lines.append(ReceiptLine(Mark.NONE, box.label, moved))
        elif box.kind is FieldKind.TICK:
            lines.append(ReceiptLine(Mark.NONE, box.label, "yes" if box.text else "no"))
    return lines


def changed_gear(before: Sequence[Gear], after: Sequence[Gear]) -> list[ReceiptLine]:
    old, new = ({each.id: each for each in gear} for gear in (before, after))
    lines = []
    for key, each in (old | new).items():
        was, now = (side[key].quantity if key in side else 0 for side in (old, new))
        if was != now:
            lines.append(ReceiptLine(Mark.NONE, each.name, f"{numeral(was)} to {numeral(now)}"))
    return lines
