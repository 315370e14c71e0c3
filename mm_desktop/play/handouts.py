"""A character's handouts: taking them from orders, and carrying their pictures in copies."""

from contextlib import suppress

from mm_desktop.engine.values import Refused, without
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.handouts import KeptHandout
from mm_desktop.storage.orders import Order
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.storage.stored import now


def after_order(sheet: AnyDocument, order: Order, store: PictureStore) -> AnyDocument:
    """The character with an order's handout, or without it if the order is withdrawn."""
    if order.withdrawn or order.handout is None:
        return sheet.but(handouts=without(sheet.handouts, order.id))
    if order.picture:
        store.keep(order.picture)
    if any(each.handout == order.handout for each in sheet.handouts):
        return sheet
    return sheet.but(handouts=(*sheet.handouts, KeptHandout(order.id, now(), order.handout, True)))


def mark_seen(opened: OpenFile[AnyDocument], *ids: str) -> None:
    """Stop announcing these handouts."""
    kept = tuple(each.but(new=False) if each.id in ids else each for each in opened.value.handouts)
    opened.record(opened.value.but(handouts=kept))


def with_pictures(sheet: AnyDocument, store: PictureStore) -> AnyDocument:
    """A character that holds its handouts' pictures itself, to go to another laptop."""
    return sheet.but(pictures=sheet.pictures | store.gather(sheet)) if sheet.handouts else sheet


def store_pictures(copy: AnyDocument, store: PictureStore) -> AnyDocument:
    """Put a copy's pictures in the store. Returns it without them, unless that has failed."""
    with suppress(Refused):
        for content in copy.pictures.values():
            store.keep(content)
        return copy.but(pictures={})
    return copy
