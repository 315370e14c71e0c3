"""Forms for foes and for the turn order."""

from mm_desktop.desktop.gm.controller import CampaignController
from mm_desktop.desktop.widgets.buttons import CheckBox
from mm_desktop.desktop.widgets.dialogs import FormDialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.play import encounter
from mm_desktop.play.open_character import require_name
from mm_desktop.storage.campaign import Foe, TurnPlace
from mm_desktop.storage.disk import new_id

_INTRO = "The rules have no foes, so these numbers are your own."


def foe_form(
    controller: CampaignController, model: Foe | None = None, editing: bool = False
) -> None:
    table, foe = controller.opened, model or Foe(new_id(), "")
    form = FormDialog(controller.host, foe.name if editing else "Add foes", _INTRO)
    name = form.field("Name", LineEdit("Name", foe.name, "such as Ghoul"))
    count = None if editing else form.number("How many", 1, 1, 30)
    rating = form.number("Checks with", foe.rating)
    toughness = form.number("Drops out at", foe.toughness, 1, 999)
    damage = form.number("Damage taken", foe.damage, 0, 999) if editing else None
    soak = form.number("Soak", foe.soak)
    attack = form.field("Its hit", LineEdit("Its hit", foe.attack, "such as 1d6"))
    hidden = form.field("Hidden", CheckBox("The players do not know of it", foe.hidden))
    keep = form.field("Reuse", CheckBox("Keep it for other encounters", not model))

    def save() -> None:
        made = foe.but(
            name=require_name(name.text()),
            rating=rating.value(),
            toughness=toughness.value(),
            soak=soak.value(),
            attack=attack.clean_text and str(parse(attack.text())),
            hidden=hidden.isChecked(),
        )
        scene, bestiary = table.value.encounter, table.value.bestiary
        if damage and damage.value() != foe.damage:
            made = made.but(damage=damage.value(), out=damage.value() >= made.toughness)
        scene = (
            encounter.add_foes(scene, made, count.value())
            if count
            else encounter.with_foe(scene, made)
        )
        if keep.isChecked():
            kind = made.but(id=new_id(), name=encounter.kind_of(made.name), damage=0, out=False)
            bestiary = (*(each for each in bestiary if each.name != kind.name), kind)
        table.change(
            "editing a foe" if editing else "adding foes", encounter=scene, bestiary=bestiary
        )

    form.ask("Save" if editing else "Add", save)


def order_form(controller: CampaignController) -> None:
    table, names = controller.opened, controller.opened.names
    intro = "The game has no initiative rule. Type any numbers: the highest goes first."
    form = FormDialog(controller.host, "Turn order", intro, 420)
    fields = {
        place.id: form.field(
            names[place.id][:30],
            LineEdit(names[place.id], "" if place.initiative is None else str(place.initiative)),
        )
        for place in encounter.places(table.value.encounter, names)
    }

    def number(field: LineEdit) -> int | None:
        if not field.clean_text:
            return None
        dice = parse(field.text())
        if dice.terms or abs(dice.modifier) > 999:
            raise Refused(f"{field.accessibleName()[:60]}: type a whole number up to 999.")
        return dice.modifier

    def save() -> None:
        order = encounter.by_initiative(
            TurnPlace(key, number(field)) for key, field in fields.items()
        )
        table.change("the turn order", encounter=table.value.encounter.but(order=order))

    form.ask("Sort", save)
