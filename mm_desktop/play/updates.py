"""Bringing a file up to date from a copy of it, without losing what only ours has."""

import heapq
from typing import TypeVar

from msgspec import structs

from mm_desktop.engine.values import LIST_LENGTH, NAME_LENGTH, Refused
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage import disk
from mm_desktop.storage.document import (
    MAX_ENTRIES,
    AnyDocument,
    ChronicleEntry,
    JournalPage,
    Profile,
)
from mm_desktop.storage.lineage import Standing, as_imported, own_work, standing_of
from mm_desktop.storage.stored import StoredFile, encode, now
from mm_desktop.views.chronicle import FORGOTTEN

S = TypeVar("S", bound=StoredFile)


def name_with(name: str, remark: str) -> str:
    """A name with a remark in brackets, shortened to fit if need be."""
    suffix = f" ({remark})"
    return name[: NAME_LENGTH - len(suffix)] + suffix


def replace_with(opened: OpenFile[S], copy: S) -> None:
    """Take a copy's content as one undo step. What it replaces stays among the backups for good."""
    ours = opened.value
    try:
        opened.file.backups.set_aside(encode(ours), "before an update")
    except OSError as error:
        raise Refused(f"The present version cannot be kept. {disk.cause_of(error)}") from error
    versions = {
        laptop: max(saves, ours.versions.get(laptop, 0))
        for laptop, saves in (ours.versions | copy.versions).items()
    }
    new = as_imported(copy.but(versions=versions), opened.file.store.laptop)
    opened.restore_version(new, "the update")
    # The counts of saves never go back, so an undo notes which of them the file has lost.
    had = {laptop: ours.versions.get(laptop, 0) for laptop in versions}
    brought = {laptop: had[laptop] + 1 for laptop, saves in versions.items() if saves > had[laptop]}
    step = opened.done[-1]
    step.before["taken_back"], step.after["taken_back"] = brought | ours.taken_back, new.taken_back
    fields, kept = structs.asdict(new), ("game", "versions", "taken_back", *opened.outside_undo)
    opened.record(structs.replace(opened.value, **{name: fields[name] for name in kept}))


def character_standing(copy: AnyDocument, ours: AnyDocument) -> Standing:
    """As `standing_of`, allowing for a copy that leaves out the journal or the chronicle."""
    copy = _with_our_secrets(copy, ours)
    if _merged(ours, copy) == ours:
        return Standing.SAME
    if _same_sheet(ours, copy) and copy.descends_from(own_work(ours)):
        return Standing.LATER  # It only adds text.
    return standing_of(copy, ours)


def update_character(opened: AnyOpenCharacter, copy: AnyDocument) -> None:
    """Take the copy's sheet and profile. The journal and the chronicle are only added to."""
    ours = opened.value
    copy = _with_our_secrets(copy, ours)
    merged = _merged(ours, copy)
    if not _same_sheet(ours, copy) and len(merged.chronicle) < MAX_ENTRIES:
        levels = game_named(copy.game).presenter.levels(copy.character)
        entry = ChronicleEntry(disk.new_id(), now(), "Updated from a copy", figures=levels)
        merged = merged.but(chronicle=(*merged.chronicle, entry))
    # With both sets of receipts, none of the GM's orders is carried out a second time.
    by_age = sorted((*ours.receipts, *copy.receipts), key=lambda receipt: receipt.sequence)
    receipts = tuple({(r.order, r.sequence): r for r in by_age}.values())[-LIST_LENGTH:]
    applied = {
        campaign: max(number, ours.applied.get(campaign, 0))
        for campaign, number in (ours.applied | copy.applied).items()
    }
    owner = copy.owner if copy.term > ours.term else ours.owner
    if not _same_sheet(ours, copy):  # What is on its way has left the sheet that lists it.
        merged = merged.but(outgoing=copy.outgoing)
    merged = merged.but(receipts=receipts, applied=applied, owner=owner)
    replace_with(opened, merged.but(versions=copy.versions, taken_back=copy.taken_back))


def _with_our_secrets(copy: AnyDocument, ours: AnyDocument) -> AnyDocument:
    """A copy from the table's folder lacks some of the sheet's text, which must not be lost."""
    if not copy.excerpt:
        return copy
    restore = game_named(copy.game).presenter.with_secrets_of
    return copy.but(character=restore(copy.character, ours.character))


def _same_sheet(ours: AnyDocument, copy: AnyDocument) -> bool:
    """Whether two versions agree on all but their text. A PDF leaves out a waiting cause."""
    waiting = [each.pending and each.pending.without_causes() for each in (ours, copy)]
    return (ours.name, ours.character, waiting[0]) == (copy.name, copy.character, waiting[1])


def _merged(ours: AnyDocument, copy: AnyDocument) -> AnyDocument:
    sheet = ours if _same_sheet(ours, copy) else copy
    theirs = {entry.id: entry for entry in copy.chronicle}
    kept = [_merged_entry(entry, theirs.pop(entry.id, entry)) for entry in ours.chronicle]
    chronicle = tuple(heapq.merge(kept, theirs.values(), key=lambda entry: entry.when))
    if len(chronicle) > MAX_ENTRIES:
        chronicle = (*kept, *theirs.values())[:MAX_ENTRIES]
    # One that we have a receipt for, and lack, has been taken back.
    known = {each.id for each in ours.handouts} | {each.order for each in ours.receipts}
    return ours.but(
        handouts=(*ours.handouts, *(each for each in copy.handouts if each.id not in known)),
        name=sheet.name,
        character=sheet.character,
        pending=sheet.pending,
        profile=_merged_profile(ours.profile, copy.profile),
        journal=_merged_journal(ours.journal, copy.journal, copy.descends_from(own_work(ours))),
        chronicle=chronicle,
        portrait=copy.portrait or ours.portrait,
    )


def _merged_profile(ours: Profile, theirs: Profile) -> Profile:
    """Their profile, with our text in each field that they have left empty."""
    pairs = zip(structs.astuple(ours), structs.astuple(theirs), strict=True)
    return Profile(*(their_text or our_text for our_text, their_text in pairs))


def _merged_journal(
    ours: tuple[JournalPage, ...], theirs: tuple[JournalPage, ...], theirs_is_later: bool
) -> tuple[JournalPage, ...]:
    """Our pages with the lines that only theirs have, and then the pages that we lack."""
    others = {page.id: page for page in theirs}
    kept = []
    for page in ours:
        other = others.pop(page.id, page)
        title = other.title if other.title and (theirs_is_later or not page.title) else page.title
        kept.append(page.but(title=title, text=_merged_text(page.text, other.text)))
    return (*kept, *others.values())


def _merged_entry(ours: ChronicleEntry, theirs: ChronicleEntry) -> ChronicleEntry:
    if theirs == ours:
        return ours
    cause = ours.cause if theirs.cause in ("", FORGOTTEN) else theirs.cause
    return ours.but(title=theirs.title, cause=cause, note=_merged_text(ours.note, theirs.note))


def _merged_text(ours: str, theirs: str) -> str:
    """Our text, followed by the lines that only theirs has."""
    if ours in theirs:
        return theirs
    known = set(ours.splitlines())
    new = [line for line in theirs.splitlines() if line.strip() and line not in known]
    if theirs in ours or not new:
        return ours
    return "\n".join((ours, "", *new))
