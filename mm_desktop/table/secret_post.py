"""Which orders and hand-overs are secret, and their sealed forms in the table's folder."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from mm_desktop.games.registry import game_named
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.orders import Order, as_data, from_data
from mm_desktop.storage.post import Roster
from mm_desktop.storage.stored import compact, parse
from mm_desktop.table.sealing import KeyPair, seal, unseal


def _without_secrets(game: str, command: dict[str, Any]) -> dict[str, Any] | None:
    """A command without the descriptions of its unidentified gear. None if it has none."""
    with suppress(Unreadable):
        public, secrets = game_named(game).gm_presenter.withhold(from_data(game, command))
        if secrets:
            return as_data(public)
    return None


def is_secret(order: Order) -> bool:
    """Whether an order holds something that the other players must not read."""
    return bool(order.handout or _without_secrets(order.game, order.command))


def sealed_order(order: Order, lock: bytes) -> Order | None:
    """An order of which only the address and the name can be read. None without a lock."""
    if sealed := seal(compact(order), lock):
        return order.but(command={}, cause="", handout=None, picture=b"", sealed=sealed)
    return None


def with_sealed_post(sheet: AnyDocument, rosters: Iterable[Roster]) -> AnyDocument:
    """A sheet whose secret hand-overs only their GM can read. One waits until there is a lock."""
    locks, outgoing = {each.campaign: each.lock for each in rosters}, []
    for entry in sheet.outgoing:
        public = _without_secrets(sheet.game, entry.command) if entry.is_hand_over else None
        if public is None:
            outgoing.append(entry)
        elif sealed := seal(compact(entry.command), locks.get(entry.campaign or "", b"")):
            outgoing.append(entry.but(command=public, sealed=sealed))
    return sheet.but(outgoing=tuple(outgoing))


def with_opened_post(sheet: AnyDocument, keys: KeyPair) -> AnyDocument:
    """A sheet with its sealed hand-overs whole again. One for another lock waits for ours."""
    outgoing = []
    for entry in sheet.outgoing:
        with suppress(Unreadable):
            if entry.sealed:
                entry = entry.but(command=parse(unseal(entry.sealed, keys), dict[str, Any]))
            outgoing.append(entry)
    return sheet.but(outgoing=tuple(outgoing))
