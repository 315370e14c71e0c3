"""What each role is sent. A view is built from the fields named here, so a new one stays home."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from mm_desktop.campaign import encounter
from mm_desktop.campaign.party_check import PartyProgress
from mm_desktop.games.registry import game_named
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import (
    SHARED_ENTRIES,
    AnyDocument,
    CharacterDocument,
    ChronicleEntry,
    LoggedRoll,
)
from mm_desktop.storage.orders import Order
from mm_desktop.storage.stored import now
from mm_desktop.views.chronicle import FORGOTTEN, CauseVeil

_SHARED_FREE_ROLLS = 20
_ROLLS_SHOWN_FOR = timedelta(hours=12)


def for_the_gm(document: AnyDocument) -> AnyDocument:
    """The sheet and the end of its chronicle, without the player's private writing."""
    entries = [_entry(entry, entry.cause) for _, entry in _latest_events(document)]
    return _sheet(document, entries)


def for_the_folder(document: AnyDocument, own_words: bool = False) -> AnyDocument:
    """As for the GM, without what the player may not read, or keeps from the other players."""
    presenter, veil = game_named(document.game).presenter, CauseVeil(document)
    entries = [_entry(entry, veil.cause(at, entry)) for at, entry in _latest_events(document)]
    character = presenter.for_anyone(document.character)
    if own_words:
        character = presenter.own_words_of(character, document.character)
    elif private := presenter.own_words_in_receipts(document.character):
        entries = [entry.but(detail=_lines_without(private, entry.detail)) for entry in entries]
    pending = document.pending
    if pending and veil.covers(len(document.chronicle)):
        pending = pending.without_causes()
    return _sheet(document, entries).but(character=character, pending=pending)


def free_rolls(document: AnyDocument) -> tuple[LoggedRoll, ...]:
    """The last rolls of any dice, which belong to no command."""
    free = [each for each in document.rolls if each.id][-_SHARED_FREE_ROLLS:]
    return tuple(LoggedRoll(each.title, each.result, id=each.id, dealt=each.dealt) for each in free)


def order_for_the_folder(order: Order, sheet: AnyDocument) -> Order:
    """An order without a cause that its character would not remember. A request's is no secret."""
    if order.cause and not order.request and CauseVeil(sheet).covers(len(sheet.chronicle)):
        return order.but(cause=FORGOTTEN)
    return order


def _lines_without(phrases: Sequence[str], text: str) -> str:
    return "\n".join(
        line for line in text.splitlines() if not any(each in line for each in phrases)
    )


def _latest_events(document: AnyDocument) -> list[tuple[int, ChronicleEntry]]:
    """The last entries that the rules made, with their indexes."""
    entries = document.chronicle
    back = ((at, entries[at]) for at in reversed(range(len(entries))))
    events = ((at, entry) for at, entry in back if not entry.is_own)
    return list(islice(events, SHARED_ENTRIES))[::-1]


def _entry(entry: ChronicleEntry, cause: str) -> ChronicleEntry:
    return ChronicleEntry(
        id=entry.id,
        when=entry.when,
        title=entry.title,
        result=entry.result,
        detail=entry.detail,
        cause=cause,
        tags=entry.tags,
        figures=entry.figures,
        replaces=entry.replaces,
        highlights=entry.highlights,
        dealt=entry.dealt,
    )


def _sheet(document: AnyDocument, entries: list[ChronicleEntry]) -> AnyDocument:
    return CharacterDocument(
        game=document.game,
        name=document.name,
        id=document.id,
        saved=document.saved,
        versions=document.versions,
        excerpt=True,
        character=document.character,
        pending=document.pending,
        profile=document.profile,
        chronicle=tuple(entries),
        rolls=free_rolls(document),
        receipts=document.receipts,
        owner=document.owner,
        applied=document.applied,
        outgoing=document.outgoing,
        portrait=document.portrait,
    )


class SeenPlace(NamedTuple):
    """A character or a foe in the turn order, as the players know it. The id is never sent."""

    id: str
    name: str
    out: bool


def seen_turn_order(campaign: Campaign, names: Mapping[str, str]) -> list[SeenPlace]:
    """The turn order without hidden foes. `names` has the party's, by id."""
    current = campaign.encounter
    if not current.public_round:
        return []
    foes, places = encounter.foes_by_id(current), []
    for place in encounter.turn_order(current, names):
        foe = foes.get(place.id)
        if foe is None:
            places.append(SeenPlace(place.id, names[place.id], False))
        elif not foe.hidden:
            places.append(SeenPlace(place.id, foe.name, foe.out))
    return places


def public_rolls(
    campaign: Campaign, count: int, party_check: PartyProgress | None = None
) -> list[str]:
    """The last public lines of tonight's log, the latest first, below a party check's progress."""
    since = now() - _ROLLS_SHOWN_FOR
    tonight = takewhile(lambda line: line.when > since, reversed(campaign.log))
    public = campaign.seen_by_players(tonight)
    lines = [line.public_text or line.text for line in islice(public, count)]
    if party_check and not party_check.verdict:
        return [party_check.line, *lines][:count]
    return lines
