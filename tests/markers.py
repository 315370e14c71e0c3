"""Who may read each stored text, and markers to plant in them and to search for.

Every field that can hold text must be listed in `READERS`, so a new one fails until it is.
"""

import re

import msgspec
from msgspec import inspect

from mm_desktop.campaign.commands import LogDice, NextTurn, RollForFoe, RollInSecret, Strike
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck, Counter
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.storage.stored import now

# Who may read each stored text, besides the laptop that keeps it. A name covers all below it.
# Of `sheet.rolls`, only the free ones travel: see test_log.py.
READERS = {
    "nobody": """
        sheet.journal sheet.chronicle.note sheet.rolls sheet.imported sheet.played sheet.rosters
        sheet.handed campaign.calls
        campaign.notes campaign.files campaign.folder campaign.adventure campaign.seats
        sheet.taken_back campaign.taken_back
        campaign.imported campaign.log campaign.encounter.foes campaign.carried_out
        sheet.whispers campaign.whispers campaign.secrets campaign.recaps
        sheet.handouts sheet.pictures campaign.current_scene
        campaign.initiative campaign.recent_foe_effects
    """,
    "gm": """
        sheet.character.words.keepsake sheet.character.words.ritual sheet.character.words.persona
        sheet.character.words.triggers sheet.chronicle.cause
    """,
    "folder": """
        sheet.game sheet.name sheet.profile sheet.portrait sheet.pending sheet.receipts
        sheet.chronicle.title sheet.chronicle.result sheet.chronicle.detail sheet.chronicle.tags
        sheet.chronicle.figures sheet.chronicle.highlights sheet.chronicle.dealt sheet.outgoing
        sheet.lock
        sheet.character.words.strangers sheet.character.words.renamings sheet.character.features
        sheet.character.proficiencies sheet.character.ledger sheet.character.favourites
        sheet.character.extended sheet.character.effects sheet.character.action_order
        sheet.character.hidden_actions sheet.character.species sheet.character.skills
        sheet.character.recent_effects sheet.character.gear sheet.character.immunities
        sheet.character.hidings sheet.character.papers
    """,
    "players": "campaign.game campaign.name campaign.outbox campaign.house campaign.party_check",
}
PRIVATE = {path: who for who in ("nobody", "gm") for path in READERS[who].split()}


def holds_text(kind):
    """Ids, which have a pattern, are not text that anyone types."""
    is_text = isinstance(kind, inspect.StrType) and not kind.pattern
    return is_text or isinstance(kind, inspect.BytesType | inspect.AnyType)


def parts_of(kind):
    """The types inside a type, each with its field's name if it has one."""
    if isinstance(kind, inspect.StructType):
        return [(f".{field.name}", field.type) for field in kind.fields]
    if isinstance(kind, inspect.UnionType):
        return [("", each) for each in kind.types]
    if isinstance(kind, inspect.DictType):
        return [("", kind.key_type), ("", kind.value_type)]
    return [("", kind.item_type)] if isinstance(kind, inspect.CollectionType) else []


def text_fields(kind, path):
    found = {path} if holds_text(kind) else set()
    return found.union(*(text_fields(part, path + name) for name, part in parts_of(kind)))


def listed_as(path):
    names = " ".join(READERS.values()).split()
    return next((name for name in names if f"{path}.".startswith(f"{name}.")), None)


def marker(path):
    return f"MARK<{path}>"


def planted(kind, value, path):
    """The value with a marker in each private text, and an item in each empty list that has one."""
    if not any(listed_as(each) in PRIVATE for each in text_fields(kind, path)):
        return value if value is not msgspec.NODEFAULT else any_value(kind)
    if isinstance(kind, inspect.StructType):
        return kind.cls(
            **{
                field.name: planted(field.type, value_of(value, field), f"{path}.{field.name}")
                for field in kind.fields
            }
        )
    if isinstance(kind, inspect.VarTupleType):
        items = value if value and value is not msgspec.NODEFAULT else [msgspec.NODEFAULT]
        return tuple(planted(kind.item_type, item, path) for item in items)
    if isinstance(kind, inspect.StrType) and not kind.pattern:
        return marker(listed_as(path))
    return value


def value_of(struct, field):
    if struct is not msgspec.NODEFAULT:
        return getattr(struct, field.name)
    has_factory = field.default_factory is not msgspec.NODEFAULT
    return field.default_factory() if has_factory else field.default


def any_value(kind):
    if isinstance(kind, inspect.LiteralType):
        return kind.values[0]
    return {inspect.StrType: "x", inspect.IntType: 1, inspect.DateTimeType: now()}[type(kind)]


def found_in(*contents):
    return {each.decode() for each in re.findall(rb"MARK<(.*?)>", b"".join(contents))}


def a_check(game):
    hide = faunae.Attempt((Characteristic.AGILITY,), action=CommonCheck.HIDE)
    return commands.MakeCheck(Check(Ability.FOCUS)) if game == "machines" else hide


def secret_moves(game, rolled_for, struck, cause):
    """The GM's turns and secret rolls, and a hit by the hidden foe whose id is "lurker"."""
    hit = commands.Hit(Track.WOUNDS, "1") if game == "machines" else faunae.Lose(Counter.HP, "1")
    return (
        *[NextTurn()] * 4,
        LogDice(f"d6 {marker('secret roll')}", (1,)),
        RollForFoe("lurker"),
        RollInSecret({rolled_for: a_check(game)}),
        Strike(struck, hit, "1", cause=cause, attacker="lurker"),
    )
