"""What is set in the check form. A phone hides that form, yet every roll on Act obeys it."""

from mm_desktop.views.blocks import Block, Panel, Row
from mm_desktop.views.english import numeral
from mm_desktop.views.forms import CheckboxField, ChoiceField, Field, Form, NumberField, parts_in
from mm_desktop.views.marks import Tone
from mm_desktop.views.open_form import OpenForm
from mm_desktop.web.sheet.source import Sheet


def options_in_force(sheet: Sheet) -> list[Block]:
    """A line with each option that differs from the usual, and a way to clear them."""
    opened, check = sheet.opened, sheet.offers.check
    fields, tile_field = _fields(check.form.shown), sheet.parts.tile_field
    fresh = OpenForm(
        opened.presenter.check_form,
        lambda: opened.character,
        quick=True,
        companions=lambda: opened.post.companions,
    )
    if tile_field in fields:
        fresh.enter({tile_field: str(fields[tile_field].value)}, quick=True)
    usual = _fields(fresh.shown)
    changed = [now for key, now in fields.items() if key in usual and now.value != usual[key].value]
    if not changed:
        return []

    def clear() -> None:
        check.form.forget_entries()
        check.enter({})

    button = sheet.offers.controls.button("clear the check", "Clear", clear)
    row = Row("Set for your next roll", " · ".join(map(_words, changed)), button=button, key="set")
    return [Panel([row], tone=Tone.ACCENT, key="options")]


def _fields(form: Form) -> dict[str, Field]:
    return {part.key: part for part in parts_in(form.body) if isinstance(part, Field)}


def _words(field: Field) -> str:
    match field:
        case ChoiceField():
            return next(each.label for each in field.options if each.key == field.value)
        case CheckboxField():
            return field.text if field.value else f"{field.text}: no"
        case NumberField(value=int(number)):
            return f"{field.name} {numeral(number)}"
        case NumberField():
            return f"{field.name} {field.text}"
    return f"{field.name}: {field.value}"
