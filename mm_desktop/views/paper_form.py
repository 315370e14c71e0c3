"""“Update from paper”: the parts of the screen that every game shares."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from mm_desktop.engine.effects import BaseEffect
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.gear import MAX_QUANTITY, Gear
from mm_desktop.engine.paper import Found, Jottings, PaperRecord
from mm_desktop.engine.values import NAME_LENGTH, Refused, Value, same_name
from mm_desktop.storage.filled import FilledSheet
from mm_desktop.views import paper
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import FormBuilder, Section
from mm_desktop.views.marks import Tone
from mm_desktop.views.paper import FieldKind, PaperField, PaperParts
from mm_desktop.views.paper_reading import Reading, compare, read_loot, read_number

TITLE, UPDATE, CREATE = "Update from paper", "Update", "Make the character"
SIZE = (980, 680)
_MOST_GEAR_SHOWN = 12
AnySection = Section[Any, Any]
V = TypeVar("V")


class PaperScreen:
    """Puts a sheet's fields on a form. Each call returns a value only if it has been changed."""

    def __init__(
        self, form: AnySection, fields: Mapping[str, PaperField], reading: Reading, is_new: bool
    ) -> None:
        self.form, self.fields, self.reading, self.is_new = form, dict(fields), reading, is_new
        self._corrected: dict[str, str] = {}

    def is_written(self, prefix: str) -> bool:
        """Whether a filled sheet has something for a field whose name starts like this."""
        return any(name.startswith(prefix) for name in self.reading.texts)

    def number(self, section: AnySection, name: str, label: str = "") -> int | None:
        """A box, with what it was beside it once it differs."""
        box, cell = self.fields[name], section.row(label, key=name)
        value = cell.written_number(
            one_line(box.label, 80),
            self.reading.texts.get(name, box.text),
            partial(read_number, box),
            (box.least, box.most),
            key=name,
        )
        was = int(box.text or 0)
        if value is not None and name in self.reading.unreadable:
            self._corrected[self.reading.unreadable[name]] = str(value)
        if self.is_new:
            return value
        differs = value is not None and value != was
        mark = f"was {numeral(was)}" if box.text else "new"
        cell.note(mark if differs else "", "strong", Tone.ACCENT, wrap=False)
        return value if differs else None

    def tick(self, section: AnySection, name: str, text: str) -> bool | None:
        box, cell = self.fields[name], section.row(key=name)
        start = bool(self.reading.texts.get(name, box.text))
        ticked = cell.checkbox(box.label, start, text=text, key=name)
        differs = ticked != bool(box.text)
        if not self.is_new:
            mark = "new" if ticked else "over"
            cell.note(mark if differs else "", "strong", Tone.ACCENT, wrap=False)
        return ticked if differs else None

    def text(self, section: AnySection, name: str, hint: str = "", start: str | None = None) -> str:
        """A line, as it now reads."""
        box = self.fields[name]
        if start is None:
            start = self.reading.texts.get(name, box.text)
        cell = section.row(key=name)
        text = cell.text(box.label, start, placeholder=hint, key=name)
        if len(text) > NAME_LENGTH:
            self.refuse(f"{box.label}: the most is {NAME_LENGTH} characters.", section)
        if not self.is_new:
            mark = f"was {one_line(box.text, 14)}" if box.text else "new"
            differs = text != " ".join(box.text.split())
            cell.note(mark if differs else "", "strong", Tone.ACCENT, wrap=False)
        return text

    def labelled(self, section: AnySection, name: str) -> str:
        """A line with its label before it, for one that no heading explains."""
        row = section.row(shares=(0, 1), key=f"labelled {name}")
        row.note(self.fields[name].label, "strong", wrap=False)
        return self.text(row, name)

    def word(self, section: AnySection, name: str, words: Mapping[V, str], default: V) -> V:
        """One of the rules' words, which on paper may be cut short or misspelt."""
        box, typed = self.fields[name], self.reading.texts.get(name, "")
        start = typed.casefold().rstrip(".")
        fitting = [key for key, word in words.items() if word.casefold().startswith(start)]
        if not typed or len(fitting) == 1:
            return section.choice(box.label, words, fitting[0] if typed else default, key=name)
        options: dict[V | None, str] = {None: f"“{one_line(typed, 20)}”?"}
        options.update(words.items())
        chosen = section.choice(box.label, options, key=name)
        if chosen is None:
            self.refuse(f"{box.label}: “{one_line(typed, 40)}” is not one of the choices.")
            return default
        return chosen

    def refuse(self, problem: str, section: AnySection | None = None) -> None:
        self.form.refuse(problem)
        if section:
            section.group("stack", key=problem).note(problem, "small", Tone.BAD)

    def lines_used(self, prefix: str) -> int:
        """How many lines of a list to show: those that are written on, and one more."""
        found = (re.match(rf"{prefix}\.(\d{{1,3}})\.", name) for name in self.reading.texts)
        return max((int(each[1]) + 1 for each in found if each), default=0) + 1

    def jottings(
        self, money: int | None, gear: Sequence[Gear], effects: Sequence[BaseEffect]
    ) -> Jottings:
        """The lines for effects, loot and gear. `money` is what its box now holds."""
        columns = self.form.tiles(3, key="lines")
        ended, started = self._effects(_titled(columns, "Effects"), effects)
        held = [each.name for each in gear]
        lines = self._growing(_titled(columns, "Loot"), "Loot", self.reading.loot, "Torch ×3")
        loot = [read_loot(line, held) for line in lines]
        jottings = Jottings(ended=ended, started=started, loot=tuple(loot))
        if self.is_new:
            bought = self._new_gear(_titled(columns, "Gear"))
            jottings = jottings.but(loot=(*bought, *loot))
        elif gear:
            jottings = self._gear(_titled(columns, "Gear"), gear, jottings)
        if money is not None:
            jottings = jottings.but(money=money - int(self.fields["money"].text or 0))
        if record := self.reading.record:
            corrected = (*record.corrected, *self._corrected.items())
            jottings = jottings.but(record=record.but(corrected=corrected))
        return jottings

    def _growing(
        self, section: AnySection, label: str, written: Sequence[str], hint: str
    ) -> list[str]:
        """Lines that always end with an empty one."""
        texts: list[str] = []
        while not texts or texts[-1] or len(texts) < len(written) or self._is_shown(label, texts):
            at = len(texts)
            name = f"{label} {at + 1}"
            self.fields[name] = paper.line(name, name)
            texts.append(self.text(section, name, hint, written[at] if at < len(written) else ""))
        return [text for text in texts if text]

    def _is_shown(self, label: str, above: Sequence[str]) -> bool:
        return self.form.has_shown(f"{label} {len(above) + 1}")

    def _effects(
        self, section: AnySection, effects: Sequence[BaseEffect]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        names = [self.text(section, f"effects.{at}.name", "Ended") for at in range(len(effects))]
        names += self._growing(section, "New effect", self.reading.started, "A new effect")
        ended = [each.id for each in effects if not any(same_name(each.name, n) for n in names)]
        new = [n for n in names if n and not any(same_name(each.name, n) for each in effects)]
        return tuple(ended), tuple(new)

    def _gear(self, section: AnySection, gear: Sequence[Gear], jottings: Jottings) -> Jottings:
        """The first few stacks that have a count to keep, and any that the paper has changed."""
        table = section.group("table", shares=(1, 0), key="gear")
        shown = sorted(gear, key=lambda each: each.quantity == 1)[:_MOST_GEAR_SHOWN]
        quantities, renamed = {}, {}
        for at, each in enumerate(gear):
            if each not in shown and not self.is_written(f"gear.{at}."):
                continue
            if not self.is_written(f"gear.{at}.name"):
                table.note(one_line(each.name, 24), wrap=False)
            elif (name := self.text(table, f"gear.{at}.name", "Dropped")) != each.name:
                renamed[each.id] = name
            if (quantity := self.number(table, f"gear.{at}.quantity")) is not None:
                quantities[each.id] = quantity - each.quantity
        return jottings.but(quantities=quantities, renamed=renamed)

    def _new_gear(self, section: AnySection) -> list[Found]:
        table, found = section.group("table", shares=(1, 0), key="gear"), []
        for at in range(self.lines_used("gear")):
            name, count, label = f"gear.{at}.name", f"gear.{at}.quantity", f"Gear {at + 1}"
            self.fields[name] = paper.line(name, label)
            self.fields[count] = paper.number(count, f"{label}, quantity", None, MAX_QUANTITY)
            text, quantity = self.text(table, name, "Name"), self.number(table, count)
            if text:
                found.append(read_loot(text) if quantity is None else Found(text, quantity))
        return found


def _titled(section: AnySection, title: str) -> AnySection:
    return section.group("stack", name=title, framed=True)


@dataclass(frozen=True)
class ScreenParts(Generic[C, K]):
    """One game's “Update from paper”."""

    paper: PaperParts[C]
    records: Callable[[C], Sequence[PaperRecord]]
    update: Callable[[PaperScreen, C, bool], K]
    """Lays out page one, and returns its command. Unless told to ask, it fires nothing."""
    create: Callable[[PaperScreen, bool], tuple[C, K]]
    """The same for a blank sheet: a bare character, and the command that gives them the rest."""
    as_written: Callable[[C, K], C]

    def reading(self, sheet: FilledSheet, character: C, name: str) -> Reading:
        return compare(sheet, self.paper.fields(character, name), self.records(character))


class FromPaper(Value, Generic[C, K], frozen=True):
    """What the screen makes: a command, the name on the sheet, and whom it is run on."""

    name: str
    character: C
    command: K


def sheet_fields(
    form: AnySection, parts: ScreenParts[C, K], character: C, reading: Reading, ask: bool = True
) -> K:
    """Page one for a character. What the rules would refuse is said at once."""
    fields = parts.paper.fields(character)
    if changes := _in_brief(reading, fields):
        form.group("stack", key="changes").note(changes, "", Tone.ACCENT)
    if reading.remarks:
        form.group("stack", key="remarks").note("\n".join(reading.remarks), "small", Tone.WARNING)
    screen = PaperScreen(form, fields, reading, is_new=False)
    problems = form.group("stack", key="problems")
    command = parts.update(screen, character, ask)
    try:
        if parts.as_written(character, command) == character and not reading.texts:
            form.refuse("Nothing differs from the character yet.")
    except Refused as refusal:
        screen.refuse(str(refusal), problems)
    return command


def _in_brief(reading: Reading, fields: Mapping[str, PaperField]) -> str:
    """All that a filled sheet changes, as some of it may be out of view."""
    changes = []
    for name, text in reading.texts.items():
        box = fields[name]
        if box.kind is FieldKind.TICK:
            changes.append(box.label if text else f"{box.label}: no longer")
        elif text:
            changes.append(f"{box.label} {text}")
        elif box.text:
            changes.append(f"{box.text} is gone")
    changes += [f"Loot: {line}" for line in reading.loot]
    changes += [f"Effect: {line}" for line in reading.started]
    return one_line(" · ".join(one_line(each, 60) for each in changes), 600)


def intro_for(reading: Reading) -> str:
    if reading.record:
        return "What the filled sheet changes is marked. Correct anything, then update."
    return "Type what the paper says wherever it differs. One Undo takes it all back."


def command_form(parts: ScreenParts[C, K], form: FormBuilder[C, K]) -> None:
    """The player's own update, typed from a printed sheet."""
    form.describe(TITLE, intro_for(Reading()), size=SIZE)
    form.submit(UPDATE, sheet_fields(form, parts, form.original, Reading()))


def filled_form(
    parts: ScreenParts[C, K],
    name: str,
    reading: Reading,
    ask: bool,
    form: FormBuilder[C, FromPaper[C, K]],
    character: C,
) -> None:
    """The update that a filled PDF opens."""
    form.describe(f"{TITLE}: {one_line(name, 40)}", intro_for(reading), size=SIZE)
    if reading.texts.get("name"):
        screen = PaperScreen(form, {"name": paper.line("name", "Name", name)}, reading, False)
        name = screen.labelled(form, "name") or name
    command = sheet_fields(form, parts, form.original, reading, ask)
    form.submit(UPDATE, FromPaper(name, form.original, command))


def blank_form(
    parts: ScreenParts[C, K], ask: bool, form: FormBuilder[Reading, FromPaper[C, K]], _: Reading
) -> None:
    """The new character that a filled blank sheet makes."""
    intro = "This is what the sheet says. Correct anything, and fill in what it lacks."
    form.describe("A new character from paper", intro, size=SIZE)
    screen = PaperScreen(form, parts.paper.fields(None), form.original, is_new=True)
    name = screen.labelled(form, "name") or "Unnamed"
    problems = form.group("stack", key="problems")
    character, command = parts.create(screen, ask)
    try:
        parts.as_written(character, command)
    except Refused as refusal:
        screen.refuse(str(refusal), problems)
    form.submit(CREATE, FromPaper(name, character, command))
