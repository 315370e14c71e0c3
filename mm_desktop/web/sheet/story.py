"""The Story page: training, the profile, the chronicle, and the Character menu."""

from collections.abc import Callable
from functools import partial

from mm_desktop.engine.values import with_id
from mm_desktop.views import evenings, profile
from mm_desktop.views.block_lists import LongList, line, menu_row
from mm_desktop.views.blocks import Block, Buttons, Panel, Row, Text
from mm_desktop.views.chronicle import CauseVeil, gist, roll_outcome, search, title_with_cause
from mm_desktop.views.english import day_and_time, one_line
from mm_desktop.views.form_builder import FormBuilder
from mm_desktop.views.marks import Tone
from mm_desktop.views.presenter import MILESTONE
from mm_desktop.web.sheet.source import Sheet

_NOTHING_PRIVATE = (
    "A phone has no private journal or notes. This character is kept on the GM’s laptop, and "
    "all that you type crosses the network unencrypted."
)


def story_page(sheet: Sheet) -> list[Block]:
    return [
        *sheet.parts.training(sheet.opened.character, sheet.offers, sheet.pack_entries),
        _profile(sheet),
        _chronicle(sheet),
        _rolls(sheet),
        _character_menu(sheet),
    ]


def _profile(sheet: Sheet) -> Block:
    rows = [_name_row(sheet), *(_profile_row(sheet, field) for field in profile.FIELDS)]
    readers = Text(f"{profile.READERS}. {_NOTHING_PRIVATE}", "", "small", Tone.QUIET, key="readers")
    return Panel([*rows, readers], "Profile", key="profile")


def _name_row(sheet: Sheet) -> Block:
    opened, controls = sheet.opened, sheet.offers.controls

    def rename(name: str, _cause: str) -> None:
        opened.rename(name)

    edit = partial(controls.open_form, _name_form, lambda: opened.value.name, rename)
    opens = controls.button("rename", "Rename", edit)
    return line("name", "Name", opened.value.name).but(opens=opens)


def _name_form(form: FormBuilder[str, str], _: str) -> None:
    form.describe("Rename")
    form.submit("Rename", form.text("Name", form.original))


def _profile_row(sheet: Sheet, field: profile.ProfileField) -> Block:
    opened, controls = sheet.opened, sheet.offers.controls

    def save(text: str, _cause: str) -> None:
        edited = opened.value.but(profile=field.write(opened.value.profile, text))
        opened.change(f"editing “{field.label}”", edited)

    form = partial(profile.field_form, field)
    edit = partial(controls.open_form, form, lambda: opened.value.profile, save)
    key = f"profile {field.label}"
    return line(key, field.label, field.read(opened.value.profile) or field.hint).but(
        opens=controls.button(key, f"Edit {field.label}", edit)
    )


def _chronicle(sheet: Sheet) -> Block:
    played = LongList(
        "evenings",
        "Chronicle",
        lambda _: evenings.evenings(sheet.opened.value.chronicle)[::-1],
        partial(_evening_row, sheet),
        "Nothing has happened yet",
        lambda evening: evenings.heading(sheet.opened.value.chronicle, evening),
    )
    blocks = played.blocks(sheet.opened.character, sheet.offers, first=3)
    found = partial(_found, sheet)
    find = sheet.search_button("Search the chronicle", "Search…", "A word or a date", found)
    return Panel([*blocks, Buttons([find], key="search")], "Chronicle", key="chronicle")


def _found(sheet: Sheet, query: str) -> list[Callable[[], Block]]:
    """No private note is searched, or a match would tell what it says."""
    document = sheet.opened.value
    entries = tuple(each.but(note="") if each.note else each for each in document.chronicle)
    found = search(document.but(chronicle=entries), query)
    return [partial(_entry_row, sheet, None, at) for at in found if not entries[at].is_own]


def _evening_row(sheet: Sheet, _: object, evening: evenings.Evening) -> Block:
    document = sheet.opened.value
    first = document.chronicle[evening.start].id
    key, title = f"evening {first}", evenings.heading(document.chronicle, evening)
    opens = sheet.offers.dialog(key, title, title, partial(_evening, sheet, evening.start))
    return Row(title, " · ".join(evenings.brought(document, evening)), opens=opens, key=key)


def _evening(sheet: Sheet, start: int, character: object) -> list[Block]:
    """An evening's entries, the latest first, but for those that a player wrote in private."""

    def indexes(_: object) -> list[int]:
        entries = sheet.opened.value.chronicle
        evening = next((each for each in evenings.evenings(entries) if start in each), range(0))
        return [at for at in reversed(evening) if not entries[at].is_own]

    entries = LongList(f"entries {start}", "Entries", indexes, partial(_entry_row, sheet))
    return entries.blocks(character, sheet.offers)


def _entry_row(sheet: Sheet, _: object, at: int) -> Block:
    entry = sheet.opened.value.chronicle[at].but(note="")
    key, title = f"entry {entry.id}", one_line(entry.title, 80)
    tone = Tone.AFFLICTION if MILESTONE in entry.tags else Tone.PLAIN
    with_cause = title_with_cause(entry, CauseVeil(sheet.opened.value).cause(at, entry))
    return line(key, with_cause, gist(entry), f"{entry.when:%H:%M}").but(
        tone=Tone.QUIET if evenings.is_bookkeeping(entry) else tone,
        opens=sheet.offers.dialog(key, title, title, partial(_entry, sheet, entry.id)),
    )


def _entry(sheet: Sheet, entry_id: str, _: object) -> list[Block]:
    document = sheet.opened.value
    entry = with_id(document.chronicle, entry_id)
    blocks: list[Block] = [Text(day_and_time(entry.when), style="muted", key="when")]
    if cause := CauseVeil(document).cause(document.chronicle.index(entry), entry):
        blocks.append(Text(f"Cause: {cause}", key="cause"))
    lines = entry.detail.splitlines()
    return [*blocks, *(Text(text, key=f"line {at}") for at, text in enumerate(lines))]


def _rolls(sheet: Sheet) -> Block:
    def row(_: object, at: int) -> Block:
        document = sheet.opened.value
        roll = document.rolls[at]
        return line(f"roll {at}", roll.title, roll_outcome(document, CauseVeil(document), roll))

    def latest_first(_: object) -> range:
        return range(len(sheet.opened.value.rolls))[::-1]

    rolls = LongList("rolls", "Rolls", latest_first, row, "Nothing rolled yet")
    blocks = rolls.blocks(sheet.opened.character, sheet.offers, first=5)
    return Panel(blocks, "Rolls", folded=True, key="rolls")


def _character_menu(sheet: Sheet) -> Block:
    actions = sheet.opened.presenter.actions(sheet.opened.character)
    rows = [menu_row("menu", action, sheet.offers) for action in actions]
    return Panel(rows, "Character menu", folded=True, key="menu")
