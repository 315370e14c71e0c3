"""Forms for foes and for the turn order."""

from mm_desktop.play import encounter
from mm_desktop.play.character import require_name
from mm_desktop.rules.dice import parse
from mm_desktop.rules.values import Refused
from mm_desktop.storage.campaign import Foe, Place
from mm_desktop.storage.disk import new_id
from mm_desktop.ui.gm.parts import Chair
from mm_desktop.ui.kit.buttons import Tick
from mm_desktop.ui.kit.dialogs import Form
from mm_desktop.ui.kit.fields import Field

_INTRO = "The rules have no foes, so these numbers are your own."


def foe_form(chair: Chair, model: Foe | None = None, editing: bool = False) -> None:
    table, foe = chair.opened, model or Foe(new_id(), "")
    form = Form(chair.host, foe.name if editing else "Add foes", _INTRO)
    name = form.field("Name", Field("Name", foe.name, "such as Ghoul"))
    count = None if editing else form.number("How many", 1, 1, 30)
    rating = form.number("Checks with", foe.rating)
    toughness = form.number("Drops out at", foe.toughness, 1, 999)
    damage = form.number("Damage taken", foe.damage, 0, 999) if editing else None
    soak = form.number("Soak", foe.soak)
    attack = form.field("Its hit", Field("Its hit", foe.attack, "such as 1d6"))
    hidden = form.field("Hidden", Tick("The players do not know of it", foe.hidden))
    keep = form.field("Reuse", Tick("Keep it for other encounters", not model))

    def save() -> None:
        made = foe.but(
            name=require_name(name.text()),
            rating=rating.value(),
            toughness=toughness.value(),
            soak=soak.value(),
            attack=attack.words and str(parse(attack.text())),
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


def order_form(chair: Chair) -> None:
    table, names = chair.opened, chair.opened.names
    intro = "The game has no initiative rule. Type any numbers: the highest goes first."
    form = Form(chair.host, "Turn order", intro, 420)
    fields = {
        place.id: form.field(
            names[place.id][:30],
            Field(names[place.id], "" if place.initiative is None else str(place.initiative)),
        )
        for place in encounter.places(table.value.encounter, names)
    }

    def number(field: Field) -> int | None:
        if not field.words:
            return None
        dice = parse(field.text())
        if dice.terms or abs(dice.modifier) > 999:
            raise Refused(f"{field.accessibleName()[:60]}: type a whole number up to 999.")
        return dice.modifier

    def save() -> None:
        order = encounter.by_initiative(Place(key, number(field)) for key, field in fields.items())
        table.change("the turn order", encounter=table.value.encounter.but(order=order))

    form.ask("Sort", save)
