"""The commands of format 1 that are gone, reworded as the commands that mean the same.

Only two could reach a file: a `SetPool` in an order, and an `Amend` that waited for an answer
because it lowered an ability and a track overflowed. This works on JSON, and describes format 1
with types of its own, so that it holds however today's types change.
"""

from msgspec import Struct, convert

from mm_desktop.engine.rules import JsonObject


class _Sheet(Struct):
    """The parts of a character that can lower an ability."""

    bought: JsonObject
    fate: int
    features: tuple[JsonObject, ...] = ()


class _Amend(Struct):
    """It replaced whole parts of the sheet: those that are not None."""

    price: int = 0
    bought: JsonObject | None = None
    fate: int | None = None
    features: tuple[JsonObject, ...] | None = None


class _Gear(Struct):
    """What one click on a piece of gear could change."""

    equipped: bool = False
    quantity: int = 1


def command_from_format_1(command: JsonObject, character: JsonObject) -> JsonObject:
    """Today's form of a command, given the character as they were before it."""
    if command.get("do") == "SetPool":
        # The app gave a number only to hand back one point.
        tag = "RefillPool" if command.get("left") is None else "RegainPoint"
        return {"do": tag, "pool": command.get("pool")}
    if command.get("do") == "Amend":
        return _meaning_of(convert(command, _Amend), convert(character, _Sheet)) or command
    return command


def _meaning_of(amend: _Amend, sheet: _Sheet) -> JsonObject | None:
    """The one edit that turns the sheet into the amended one, if there is such an edit."""
    if amend.bought is not None:
        fate = sheet.fate if amend.fate is None else amend.fate
        return {"do": "SetAbilities", "bought": amend.bought, "fate": fate}
    if amend.features is None:
        return None
    gone = [feature for feature in sheet.features if feature not in amend.features]
    new = [feature for feature in amend.features if feature not in sheet.features]
    match gone, new:
        case [], [added]:
            return {"do": "AddFeature", "feature": added, "price": amend.price}
        case [removed], []:
            return {"do": "RemoveFeature", "id": removed.get("id")}
        case [before], [after] if before.get("id") == after.get("id"):
            return _edit(before, after, amend.price)
    return None


def _edit(before: JsonObject, after: JsonObject, price: int) -> JsonObject:
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    if after.get("kind") == "gear" and not price:
        was, now = convert(before, _Gear), convert(after, _Gear)
        if changed == {"equipped"}:
            return {"do": "Equip", "id": after.get("id"), "equipped": now.equipped}
        if changed == {"quantity"}:
            by = now.quantity - was.quantity
            return {"do": "ChangeQuantity", "id": after.get("id"), "by": by}
    return {"do": "EditFeature", "feature": after, "price": price}
