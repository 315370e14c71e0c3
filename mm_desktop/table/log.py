"""The table's log, which has the party's deeds in the order that the host learnt of them."""

from bisect import insort_left
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import takewhile
from operator import attrgetter

from mm_desktop.storage.campaign import MAX_LOG, Campaign, LogLine
from mm_desktop.storage.document import SHARED_ENTRIES, AnyDocument, ChronicleEntry
from mm_desktop.storage.stored import now
from mm_desktop.table.role_views import free_rolls
from mm_desktop.views.chronicle import FORGOTTEN
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import CHECK, UNSEEN, UNSETTLED

_LINE_LENGTH = 2_000
_DROPPED_AT_ONCE = 500


def extended(log: Sequence[LogLine], lines: Sequence[LogLine]) -> tuple[LogLine, ...]:
    """The log with these lines added. A full one loses many old lines, so that this is rare."""
    whole = (*log, *lines)
    return whole if len(whole) <= MAX_LOG else whole[_DROPPED_AT_ONCE - MAX_LOG :]


def _details(entry: ChronicleEntry) -> list[str]:
    """The first lines of an entry's receipt, without what its result has said."""
    lines = entry.detail.splitlines()[:8]
    roll, _, verdict = entry.result.partition(", ")
    repeats = [each for each in lines if each.casefold().endswith(f": {entry.result}".casefold())]
    if not repeats and CHECK in entry.tags:  # A parry's or a weapon's result has other words.
        repeats = [each for each in lines if f": {roll}, " in each][:1]
    return [each.removeprefix(f"{verdict}: ") for each in lines if each not in repeats]


def line_for(sheet: AnyDocument, entry: ChronicleEntry, when: datetime, known: str = "") -> LogLine:
    """The GM reads an entry's cause and receipt, and the players only the result of a check.

    `known` is the cause as the GM already has it, which stands in for a veiled one.
    """
    cause = known if known and entry.cause == FORGOTTEN else entry.cause
    title = f"{entry.title} ({cause})" if cause else entry.title
    # A detail may begin by repeating the title, as in `Damage: 3 Fatigue, 1 soaked`.
    parts = [entry.result, *(each.removeprefix(f"{entry.title}, ") for each in _details(entry))]
    text = " · ".join((title, *(part for part in parts if part and part != entry.title)))
    public = bool(entry.result) and UNSEEN not in entry.tags
    told = f"{sheet.name}: {entry.title} · {entry.result}" if public else ""
    return LogLine(
        when,
        one_line(f"{sheet.name}: {text}", _LINE_LENGTH),
        public,
        member=sheet.id,
        entry=entry.id,
        public_text=one_line(told, _LINE_LENGTH),
        cause=cause,
        unsettled=UNSETTLED in entry.tags,
        tags=entry.tags,
        highlights=entry.highlights,
    )


def _events(sheet: AnyDocument) -> list[ChronicleEntry]:
    return [entry for entry in sheet.chronicle[-SHARED_ENTRIES:] if not entry.is_own]


class ChronicleFollower:
    """Copies each new chronicle entry into the log, and marks those that are undone."""

    def __init__(self) -> None:
        self._began = now()
        self._followed: dict[str, AnyDocument] = {}
        self._histories: dict[str, tuple[AnyDocument, list[LogLine]]] = {}
        self._verdicts: dict[str, str] = {}

    def take_new_verdicts(self) -> dict[str, str]:
        """A line for each called check that has been judged again since this was last asked."""
        verdicts, self._verdicts = self._verdicts, {}
        return verdicts

    def follow(self, campaign: Campaign, sheets: Sequence[AnyDocument]) -> tuple[LogLine, ...]:
        """The campaign's log, brought up to date with these sheets."""
        changed = [sheet for sheet in sheets if self._has_news(sheet)]
        if not changed:
            return campaign.log
        log, added = list(campaign.log), []
        places: dict[str | None, dict[str, int]] = {sheet.id: {} for sheet in changed}
        for at, line in enumerate(log):
            if line.entry and line.member in places:
                places[line.member][line.entry] = at
        on_the_way = {order.id for order in campaign.outbox if not order.withdrawn}
        causes = {order.id: order.cause for order in campaign.outbox}
        for sheet in changed:
            logged = places[sheet.id]
            new = self._new_entries(sheet, logged)
            added += [line_for(sheet, entry, now(), causes.get(entry.id, "")) for entry in new]
            added += self._new_free_rolls(sheet, campaign.log)
            self._verdicts |= _new_verdicts(sheet, self._just_finished(sheet, new), campaign.id)
            for entry in self._judged_again(sheet):
                if entry.id in logged:
                    was = log[logged[entry.id]]
                    log[logged[entry.id]] = line_for(sheet, entry, was.when, was.cause)
            _reword_latest(log, sheet, logged)
            added += _undone_unseen(sheet, campaign.id, logged)
            for entry_id, undone_by in self._standings(sheet, logged, on_the_way):
                line = log[logged[entry_id]]
                if line.undone != bool(undone_by):
                    log[logged[entry_id]] = line.but(undone=bool(undone_by), undone_by=undone_by)
            self._followed[sheet.id] = sheet
        return extended(log, added)

    def with_history(
        self, campaign: Campaign, sheets: Sequence[AnyDocument], limit: int
    ) -> list[LogLine]:
        """The log's last lines, the latest first, with what the party did before joining."""
        past = [line for sheet in sheets for line in self._history(campaign, sheet)[-limit // 4 :]]
        past.sort(key=attrgetter("when"))
        lines = list(campaign.log[-limit:])
        for line in reversed(past[-limit:]):
            insort_left(lines, line, key=attrgetter("when"))
        return lines[::-1][:limit]

    def _history(self, campaign: Campaign, sheet: AnyDocument) -> list[LogLine]:
        """Lines for a sheet's entries from before the log has any. They are kept for next time."""
        was, lines = self._histories.get(sheet.id, (None, []))
        if was is sheet:
            return lines
        own = [line for line in campaign.log if line.member == sheet.id]
        logged, known = {line.entry for line in own}, {line.entry: line for line in lines}
        if was and was.name != sheet.name:
            known = {}
        # A fast clock must not put the past above what has happened since.
        latest = own[0].when if own else self._began
        before = takewhile(lambda entry: entry.id not in logged, _events(sheet))
        # This table's players never saw them.
        lines = [
            known.get(e.id) or line_for(sheet, e, min(e.when, latest)).but(public=False)
            for e in before
        ]
        self._histories[sheet.id] = sheet, lines
        return lines

    def _just_finished(
        self, sheet: AnyDocument, new: Sequence[ChronicleEntry]
    ) -> list[ChronicleEntry]:
        """A roll has an entry while its offers are still open, but no final result."""
        was = self._followed.get(sheet.id)
        ids = {entry.id for entry in new}
        if was and was.pending:
            ids.add(was.pending.id)
        if sheet.pending:
            ids.discard(sheet.pending.id)
        return [entry for entry in _events(sheet) if entry.id in ids]

    def _judged_again(self, sheet: AnyDocument) -> list[ChronicleEntry]:
        """The entries whose words have changed by being judged again, or by the undo of that."""
        was, events = self._followed.get(sheet.id), _events(sheet)
        before = {entry.replaces for entry in _events(was)} if was else set()
        changed = before ^ {entry.replaces for entry in events}
        return [entry for entry in events if entry.id in changed]

    def _has_news(self, sheet: AnyDocument) -> bool:
        was = self._followed.get(sheet.id)
        if was is None or was.rolls is not sheet.rolls:
            return True
        return was.chronicle is not sheet.chronicle or was.receipts is not sheet.receipts

    def _new_free_rolls(self, sheet: AnyDocument, log: Sequence[LogLine]) -> list[LogLine]:
        """A public line for each. Those that a character brings to the table are history."""
        had = {roll.id for roll in self._followed.get(sheet.id, sheet).rolls}
        new = [roll for roll in free_rolls(sheet) if roll.id not in had]
        logged = {line.roll for line in log} if new else set()
        return [
            LogLine(
                now(),
                f"{sheet.name}: {one_line(roll.title, 300)} · {roll.result[-300:]}",
                public=True,
                member=sheet.id,
                roll=roll.id,
            )
            for roll in new
            if roll.id not in logged
        ]

    def _known(self, sheet: AnyDocument, logged: Collection[str]) -> set[str]:
        was = self._followed.get(sheet.id)
        return {*logged, *(entry.id for entry in (_events(was) if was else ()))}

    def _new_entries(self, sheet: AnyDocument, logged: Collection[str]) -> list[ChronicleEntry]:
        known, events = self._known(sheet, logged), _events(sheet)
        first = next((at for at, entry in enumerate(events) if entry.id in known), None)
        if first is None and sheet.id not in self._followed:
            return []  # What a character brings to the table is history.
        return [entry for entry in events[first or 0 :] if entry.id not in known]

    def _standings(
        self, sheet: AnyDocument, logged: dict[str, int], on_the_way: Collection[str]
    ) -> Iterator[tuple[str, str]]:
        """Each recent line's entry, with the name of whoever has undone it, if anyone has."""
        standing = {entry.id for entry in sheet.chronicle[-SHARED_ENTRIES:]}
        was = self._followed.get(sheet.id)
        history = (entry.id for entry in (_events(was) if was else ()) if entry.id not in logged)
        # A copy has only the end of a long chronicle. What precedes all that it has is not undone.
        in_view = 0 < len(sheet.chronicle) < SHARED_ENTRIES or not standing.isdisjoint(history)
        receipts = {receipt.order: receipt for receipt in sheet.receipts}
        for entry_id in list(logged)[-SHARED_ENTRIES:]:
            if entry_id in standing:
                in_view = True
                yield entry_id, ""
            elif in_view and entry_id not in on_the_way:
                by_gm = entry_id in receipts and not receipts[entry_id].undone
                yield entry_id, "the GM" if by_gm else sheet.name


def _new_verdicts(
    sheet: AnyDocument, new: Sequence[ChronicleEntry], campaign_id: str
) -> dict[str, str]:
    """Lines for the new entries that judge one of this campaign's checks again, by order id."""
    if not any(entry.replaces for entry in new):
        return {}
    called: dict[str | None, str] = {
        e.order: e.order for e in sheet.receipts if e.campaign == campaign_id
    }
    for entry in _events(sheet):
        if entry.replaces in called:
            called[entry.id] = called[entry.replaces]
    return {
        called[e.id]: f"{sheet.name}: {e.title} · {e.result}" for e in new if e.replaces in called
    }


def _reword_latest(log: list[LogLine], sheet: AnyDocument, logged: dict[str, int]) -> None:
    """A roll is logged when it is made. Its line then follows what the player makes of it."""
    latest = next((each for each in reversed(_events(sheet)) if each.id in logged), None)
    if latest:
        at = logged[latest.id]
        now_reads = line_for(sheet, latest, log[at].when, log[at].cause)
        if log[at].text != now_reads.text:
            log[at] = now_reads


def _undone_unseen(sheet: AnyDocument, campaign_id: str, logged: Collection[str]) -> list[LogLine]:
    """Lines for the orders that a player undid before the GM saw them carried out."""
    undone = {r.order: r.name for r in sheet.receipts if r.undone and r.campaign == campaign_id}
    return [
        LogLine(
            now(),
            f"{sheet.name}: {name}",
            undone=True,
            member=sheet.id,
            entry=order_id,
            undone_by=sheet.name,
        )
        for order_id, name in undone.items()
        if order_id not in logged
    ]
