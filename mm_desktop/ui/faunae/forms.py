"""Forms for the parts of a sheet that are typed in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.play.character import require_name
from mm_desktop.presentation.faunae import rows
from mm_desktop.rules.dice import parse
from mm_desktop.rules.faunae import commands as do
from mm_desktop.rules.faunae.character import Character, Immunity, Item, Skill, Vision
from mm_desktop.rules.faunae.tables import RESISTED, Counter
from mm_desktop.rules.values import Refused, replaced, without
from mm_desktop.storage.disk import new_id
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field, Picker
from mm_desktop.ui.kit.text import Action
from mm_desktop.ui.kit.text_box import TextBox


def amend(seat: Seat, what: str, **fields: Any) -> None:
    seat.do(do.Amend(what[:200], seat.character.but(**fields)))


def vision_picker(action: Action | None = None) -> Picker[Vision]:
    return Picker("Vision", rows.VISIONS.items(), action)


def species(seat: Seat) -> None:
    form = Form(seat.host, "Species and vision", width=580)
    name = form.field("Species", Field("Species", seat.character.species))
    vision = form.field("Vision", vision_picker().choose(seat.character.vision))
    form.ask(
        "Save", lambda: amend(seat, "Species and vision", species=name.words, vision=vision.value)
    )


def counter(seat: Seat, which: Counter, typed: str = "") -> None:
    form = Form(seat.host, rows.COUNTERS[which], rows.explain_counter(seat.character, which))
    amount = form.field("Amount", Field("Amount", typed, "4 or 1d6"))
    amount.end(False)
    cause = form.field("Cause", Field("Cause", hint="if you like"))

    def dice() -> str:
        if (parsed := parse(amount.text())).highest < 0:
            raise Refused("Type an amount of 0 or more, then Lose or Regain.")
        return str(parsed)

    form.ask(
        "Lose",
        lambda: seat.do(do.Lose(which, dice()), cause.text()),
        Act("Regain", lambda: seat.do(do.Regain(which, dice()), cause.text())),
        Act("Regain all", lambda: seat.do(do.Regain(which), cause.text())),
    )


def skill_form(
    parent: QWidget,
    held: Callable[[], Character],
    keep: Callable[[str, tuple[Skill, ...]], object],
    skill: Skill | None,
) -> None:
    form, was = (
        Form(parent, "Special skill", "One skill may be added to a check."),
        skill or Skill(new_id(), ""),
    )
    name, value = form.field("Name", Field("Name", was.name)), form.number("Value", was.value, -99)

    def save() -> None:
        now = Skill(was.id, require_name(name.text()), value.value())
        keep(f"Skill: {now.name}", replaced(held().skills, now))

    remove = Act(
        "Remove",
        (lambda: keep(f"Removed: {was.name}", without(held().skills, was))) if skill else None,
    )
    form.ask("Save", save, remove)


def skill(seat: Seat, held: Skill | None = None) -> None:
    skill_form(
        seat.host,
        lambda: seat.character,
        lambda what, skills: amend(seat, what, skills=skills),
        held,
    )


def item(seat: Seat, held: Item | None = None) -> None:
    form, was = Form(seat.host, "Gear"), held or Item(new_id(), "")
    name = form.field("Name", Field("Name", was.name))
    quantity = form.number("Quantity", was.quantity, 0, 999_999)
    text = form.field("About", TextBox("About", was.text, lines=3))

    def save() -> None:
        now = Item(was.id, require_name(name.text()), quantity.value(), text.words)
        amend(seat, f"Gear: {now.name}", gear=replaced(seat.character.gear, now))

    def remove() -> None:
        amend(seat, f"Removed: {was.name}", gear=without(seat.character.gear, was))

    form.ask("Save", save, Act("Remove", remove if held else None))


def immunity(seat: Seat) -> None:
    form = Form(
        seat.host,
        "Immunity",
        "A natural 20 that resists a disease or a poison records one by itself.",
    )
    to = form.field("Kind", Picker("Kind", [(each, each.title()) for each in RESISTED]))
    name = form.field("Name", Field("Name"))

    def save() -> None:
        new = Immunity(to.value, require_name(name.text()))
        amend(seat, f"Immune to {new.name}", immunities=(*seat.character.immunities, new))

    form.ask("Add", save)
