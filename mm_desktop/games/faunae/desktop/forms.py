"""Forms for the parts of a sheet that are typed in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.controller import CharacterController
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import ComboBox, LineEdit
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.desktop.widgets.text_box import TextBox
from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused, replaced, without
from mm_desktop.games.faunae.rules import commands
from mm_desktop.games.faunae.rules.character import Character, Immunity, Item, Skill, Vision
from mm_desktop.games.faunae.rules.tables import RESISTED, Counter
from mm_desktop.games.faunae.views import rows
from mm_desktop.play.open_character import require_name
from mm_desktop.storage.disk import new_id


def amend(controller: CharacterController, what: str, **fields: Any) -> None:
    controller.run(commands.Amend(what[:200], controller.character.but(**fields)))


def vision_picker(action: Callback | None = None) -> ComboBox[Vision]:
    return ComboBox("Vision", rows.VISIONS.items(), action)


def species(controller: CharacterController) -> None:
    form = FormDialog(controller.host, "Species and vision", width=580)
    name = form.field("Species", LineEdit("Species", controller.character.species))
    vision = form.field("Vision", vision_picker().choose(controller.character.vision))
    form.ask(
        "Save",
        lambda: amend(
            controller, "Species and vision", species=name.clean_text, vision=vision.value
        ),
    )


def counter(controller: CharacterController, which: Counter, typed: str = "") -> None:
    form = FormDialog(
        controller.host, rows.COUNTERS[which], rows.explain_counter(controller.character, which)
    )
    amount = form.field("Amount", LineEdit("Amount", typed, "4 or 1d6"))
    amount.end(False)
    cause = form.field("Cause", LineEdit("Cause", hint="if you like"))

    def dice() -> str:
        if (parsed := parse(amount.text())).highest < 0:
            raise Refused("Type an amount of 0 or more, then Lose or Regain.")
        return str(parsed)

    form.ask(
        "Lose",
        lambda: controller.run(commands.Lose(which, dice()), cause.text()),
        MenuItem("Regain", lambda: controller.run(commands.Regain(which, dice()), cause.text())),
        MenuItem("Regain all", lambda: controller.run(commands.Regain(which), cause.text())),
    )


def skill_form(
    parent: QWidget,
    held: Callable[[], Character],
    keep: Callable[[str, tuple[Skill, ...]], object],
    skill: Skill | None,
) -> None:
    form, was = (
        FormDialog(parent, "Special skill", "One skill may be added to a check."),
        skill or Skill(new_id(), ""),
    )
    name, value = (
        form.field("Name", LineEdit("Name", was.name)),
        form.number("Value", was.value, -99),
    )

    def save() -> None:
        now = Skill(was.id, require_name(name.text()), value.value())
        keep(f"Skill: {now.name}", replaced(held().skills, now))

    remove = MenuItem(
        "Remove",
        (lambda: keep(f"Removed: {was.name}", without(held().skills, was))) if skill else None,
    )
    form.ask("Save", save, remove)


def skill(controller: CharacterController, held: Skill | None = None) -> None:
    skill_form(
        controller.host,
        lambda: controller.character,
        lambda what, skills: amend(controller, what, skills=skills),
        held,
    )


def item(controller: CharacterController, held: Item | None = None) -> None:
    form, was = FormDialog(controller.host, "Gear"), held or Item(new_id(), "")
    name = form.field("Name", LineEdit("Name", was.name))
    quantity = form.number("Quantity", was.quantity, 0, 999_999)
    text = form.field("About", TextBox("About", was.text, lines=3))

    def save() -> None:
        now = Item(was.id, require_name(name.text()), quantity.value(), text.clean_text)
        amend(controller, f"Gear: {now.name}", gear=replaced(controller.character.gear, now))

    def remove() -> None:
        amend(controller, f"Removed: {was.name}", gear=without(controller.character.gear, was))

    form.ask("Save", save, MenuItem("Remove", remove if held else None))


def immunity(controller: CharacterController) -> None:
    form = FormDialog(
        controller.host,
        "Immunity",
        "A natural 20 that resists a disease or a poison records one by itself.",
    )
    to = form.field("Kind", ComboBox("Kind", [(each, each.title()) for each in RESISTED]))
    name = form.field("Name", LineEdit("Name"))

    def save() -> None:
        new = Immunity(to.value, require_name(name.text()))
        amend(
            controller, f"Immune to {new.name}", immunities=(*controller.character.immunities, new)
        )

    form.ask("Add", save)
