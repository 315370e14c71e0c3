"""Reading what is written on a sheet, and comparing it three ways.

A field counts only if it differs from what was printed, or from what was last taken from the same
sheet. So one that was left alone never undoes what has happened in the app since.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mm_desktop.engine.gear import MAX_QUANTITY
from mm_desktop.engine.numbers import is_blank, parse_number, plain_text
from mm_desktop.engine.paper import Found, PaperRecord
from mm_desktop.engine.values import NAME_LENGTH, Refused, same_name
from mm_desktop.storage.filled import FilledSheet
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.paper import Clash, FieldKind, PaperField

_OUT_OF = re.compile(r"(?P<left>[^/]+?) ?(?:/|of) ?\d+")
_TIMES_FIRST = re.compile(r"(?P<count>\d{1,6}) ?(?:×|[xX*] ) ?(?P<name>.+)")
_TIMES_LAST = re.compile(r"(?P<name>.+?)(?: ?×| [xX*]) ?(?P<count>\d{1,6})")
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,6}) (?P<name>.+)")
_WITH_UNIT = re.compile(r"(?P<amount>.*\d) ?(?:coins?|gold|gp|xp|exp)\.?")
_LISTS = ("gear.", "loot.", "effects.")


def read_number(box: PaperField, typed: str) -> int | None:
    """The number in a box, or None if an empty box says nothing. `4/6` is 4.

    In a running total such as money, `+5` and `-5` are changes to what is printed. Where a
    debt is printed, `-5` is the new debt.
    """
    text = plain_text(typed)
    if is_blank(text):
        return 0 if box.empty_is_zero else None
    if text in box.words:
        return box.words.index(text)
    if out_of := _OUT_OF.fullmatch(text):
        typed = out_of["left"]
    if box.clash is Clash.ADD:
        if with_unit := _WITH_UNIT.fullmatch(text):
            typed = with_unit["amount"]
        signs = ("+", "-") if box.text.isdecimal() else ("+",)
        if text.startswith(signs) and box.text.removeprefix("-").isdecimal():
            return int(box.text) + parse_number(typed)
    return parse_number(typed)


def read_loot(line: str, held: Iterable[str] = ()) -> Found:
    """`Torch ×3` or `3 x torch`. A bare number counts only gear that is held: `10 foot pole`."""
    line = " ".join(line.split())
    match = _TIMES_FIRST.fullmatch(line) or _TIMES_LAST.fullmatch(line)
    bare = _COUNT_FIRST.fullmatch(line)
    if not match and bare and any(same_name(bare["name"], name) for name in held):
        match = bare
    return Found(match["name"], int(match["count"])) if match else Found(line)


def loot_line(found: Found) -> str:
    return found.name if found.quantity == 1 else f"{found.name} ×{found.quantity}"


def digest(*parts: object) -> str:
    """An id that is the same whenever these are."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def tidy(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: " ".join(text.split()) for name, text in texts.items()}


def written_in(sheet: FilledSheet) -> dict[str, str]:
    """The fields that are not as they were printed."""
    printed = tidy(sheet.printed)
    return {name: text for name, text in tidy(sheet.values).items() if text != printed.get(name)}


def lines_of(texts: Mapping[str, str], pattern: str) -> list[str]:
    """What is written on the lines whose names match."""
    return [text for name, text in texts.items() if text and re.fullmatch(pattern, name)]


@dataclass
class Reading:
    """What a filled sheet puts on the screen, in place of the character's own values."""

    texts: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """Where the app and the paper have both changed a field, what was made of that."""
    loot: list[str] = field(default_factory=list)
    started: list[str] = field(default_factory=list)
    record: PaperRecord | None = None
    unreadable: dict[str, str] = field(default_factory=dict)
    """For each number that could not be read, its name on the paper by its name on the screen."""

    @property
    def is_empty(self) -> bool:
        return not (self.texts or self.remarks or self.loot or self.started)


def of_new_character(values: Mapping[str, str]) -> Reading:
    """The reading of a sheet that has no character to be compared with."""
    texts = {name: text for name, text in tidy(values).items() if text}
    loot, started = lines_of(texts, r"loot\.\d+"), lines_of(texts, r"effects\.\d+\.name")
    own = {name: text for name, text in texts.items() if not name.startswith(("loot.", "effects."))}
    return Reading(own, loot=loot, started=started)


def compare(
    sheet: FilledSheet, now: Mapping[str, PaperField], records: Sequence[PaperRecord]
) -> Reading:
    """What a filled sheet has to add to a character, whose fields are `now`."""
    sheet_id = digest(sheet.id, sheet.printing, sheet.printed)
    last = next((each for each in records if each.id == sheet_id), PaperRecord(sheet_id))
    written = {name[:NAME_LENGTH]: text[:NAME_LENGTH] for name, text in written_in(sheet).items()}
    if written == dict(last.written):
        return Reading()
    printed, filled = tidy(sheet.printed), tidy(sheet.values)
    before = printed | dict(last.written)
    changed = [name for name in filled if filled[name][:NAME_LENGTH] != before.get(name)]
    corrected = tuple((name, text) for name, text in last.corrected if name not in changed)
    reading = Reading(record=PaperRecord(sheet_id, tuple(sorted(written.items())), corrected))
    before |= dict(last.corrected)
    places = _places_of_gear(printed, before, now)
    for name in changed:
        place = places.get(name) if name.startswith(_LISTS) else name
        if box := now.get(place or ""):
            _merge(reading, box, name, printed.get(name, ""), before.get(name, ""), filled[name])
        elif name.startswith("gear."):
            gone = printed.get(f"{name.rpartition('.')[0]}.name") or "Some gear"
            reading.remarks.append(f"{one_line(gone, 60)} is no longer held, so it is left out.")
    _compare_loot(reading, before, filled, lines_of(_texts(now), r"gear\.\d+\.name"))
    _compare_effects(reading, before, filled, now)
    return reading


def _texts(fields: Mapping[str, PaperField]) -> dict[str, str]:
    return {name: each.text for name, each in fields.items()}


def _places_of_gear(
    printed: Mapping[str, str], before: Mapping[str, str], now: Mapping[str, PaperField]
) -> dict[str, str]:
    """Where each printed field of gear is now. Gear is known by its name, as lines may move."""
    free = {name: box.text for name, box in now.items() if re.fullmatch(r"gear\.\d+\.name", name)}
    places: dict[str, str] = {}
    for name in printed:
        if re.fullmatch(r"gear\.\d+\.name", name):
            known_as = printed[name], before[name]
            found = (at for at, text in free.items() if any(same_name(text, n) for n in known_as))
            if place := next(found, None):
                del free[place]
                old, new = name.removesuffix("name"), place.removesuffix("name")
                places |= {name: place, f"{old}quantity": f"{new}quantity"}
    return places


def _merge(
    reading: Reading, box: PaperField, name: str, printed: str, before: str, filled: str
) -> None:
    """Put one changed field on the screen, given what the character has there now."""
    if box.kind is not FieldKind.NUMBER:
        if bool(filled) != bool(box.text) or (box.kind is FieldKind.TEXT and filled != box.text):
            reading.texts[box.name] = filled
        return
    as_printed = box.but(text=printed)
    try:
        new = read_number(as_printed, filled)
    except Refused:
        reading.texts[box.name], reading.unreadable[box.name] = filled, name
        return
    now = int(box.text or 0)
    try:
        old = read_number(as_printed, before)
        if old is None:
            old = read_number(as_printed, printed) or 0
    except Refused:
        old = now
    if new is None or new in (old, now):
        return
    if old != now and new >= box.least:
        said = f"{box.label}: {numeral(old)} became {numeral(new)} on paper"
        if box.text:
            said += f", and {numeral(now)} in the app"
        if box.clash is Clash.ADD:
            new = max(box.least, now + new - old)
            reading.remarks.append(f"{said}. Only the paper’s change is added.")
        elif box.clash is Clash.APP:
            reading.remarks.append(f"{said}. The app’s is kept.")
            return
        else:
            reading.remarks.append(f"{said}. The paper’s is taken.")
    reading.texts[box.name] = str(new)


def _compare_loot(
    reading: Reading, before: Mapping[str, str], filled: Mapping[str, str], held: Sequence[str]
) -> None:
    """Loot counts as far as there is more of it than was taken, whichever line it is on."""
    taken = [read_loot(line, held) for line in lines_of(before, r"loot\.\d+")]
    for line in lines_of(filled, r"loot\.\d+"):
        if (whole := read_loot(line[:NAME_LENGTH], held)) in taken:
            taken.remove(whole)
            continue
        found = read_loot(line, held)
        if earlier := next((each for each in taken if same_name(each.name, found.name)), None):
            taken.remove(earlier)
            found = found.but(quantity=min(MAX_QUANTITY, found.quantity - earlier.quantity))
        if found.quantity > 0:
            reading.loot.append(loot_line(found))


def _compare_effects(
    reading: Reading,
    before: Mapping[str, str],
    filled: Mapping[str, str],
    now: Mapping[str, PaperField],
) -> None:
    def among(name: str, names: Iterable[str]) -> bool:
        return any(same_name(name, each) for each in names)

    pattern = r"effects\.\d+\.name"
    old, new, held = (lines_of(each, pattern) for each in (before, filled, _texts(now)))
    reading.started = [name for name in new if not among(name, [*old, *held])]
    for name, box in now.items():
        if re.fullmatch(pattern, name) and among(box.text, old) and not among(box.text, new):
            reading.texts[name] = ""
