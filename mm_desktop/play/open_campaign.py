"""An open campaign: the GM's commands to the party, and the one undo that covers them."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.registry import DEFAULT_GAME
from mm_desktop.play import encounter
from mm_desktop.play.open_file import OpenFile, UndoStep
from mm_desktop.play.party import Member, Party
from mm_desktop.play.workspace import ImportRequired, Workspace
from mm_desktop.storage import campaign, disk, document
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.campaign import MAX_LOG, Campaign, Encounter, LogLine
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.folders import files_in
from mm_desktop.storage.orders import Order, as_data
from mm_desktop.storage.stored import encode, now
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import gm_presenter_of, presenter_of

UNSEEN_CAUSE = "something unseen"


def open_campaign(workspace: Workspace, path: Path, new: Campaign | None = None) -> "OpenCampaign":
    return workspace.acquire(path, campaign.decode, lambda file: OpenCampaign(file, workspace), new)


def campaigns(workspace: Workspace) -> dict[Path, Campaign]:
    """Those on this laptop that can be read, the latest changed first."""
    found = {}
    for path in files_in(workspace.folders.campaigns, campaign.SUFFIX):
        with suppress(disk.Unreadable):
            found[path] = workspace.peek(path, campaign.decode)
    return found


def new_campaign(workspace: Workspace, name: str) -> "OpenCampaign":
    new = Campaign(game="", name=name, id=disk.new_id())
    return open_campaign(
        workspace, workspace.folders.campaigns / new.file_name(campaign.SUFFIX), new
    )


class OpenCampaign(OpenFile[Campaign]):
    long_field = "log"
    outside_undo = ("log", "outbox")

    def __init__(self, file: AutosavedFile[Campaign], workspace: Workspace) -> None:
        super().__init__(file)
        self.workspace, self.party = workspace, Party(workspace)
        self.undelivered = ""
        """Why orders cannot be put in the folder."""
        self.results: list[str] = []
        """Of the checks that have just come back, for the window to take."""
        self._orders: dict[str, tuple[Order, ...]] = {}
        self._written: dict[Path, int] = {}
        self._sequence = 0

    @property
    def game(self) -> str:
        return self.party.game or DEFAULT_GAME

    @property
    def names(self) -> dict[str, str]:
        """Of the characters and then the foes, by id."""
        members = {member.id: member.name for member in self.party.members}
        return members | {foe.id: foe.name for foe in self.value.encounter.foes}

    @property
    def in_play(self) -> list[Member]:
        """The members who have not been removed from play."""
        presenter = presenter_of(self.game)
        return [each for each in self.party.members if not presenter.removed(each.character)]

    def rescan(self) -> None:
        """Catch up with the party, and pass on what waits for them."""
        changed = self.party.rescan(self.value)
        if self._deliver() or changed:
            self.announce()

    def add_files(self, paths: Sequence[Path]) -> list[str]:
        """Add characters to the party, and return what there is to say about any of them."""
        files, ids, said = [], [], []
        for path in map(disk.real, paths):
            try:
                opened = self.workspace.open_character(path)
                found = [(opened.value, opened.path)]
                self.workspace.release(opened)
            except ImportRequired as copies:
                found = [(copy, self._keep_copy(copy)) for copy in copies.documents]
            except disk.Unreadable as error:
                said.append(f"{path.name}: {error}")
                continue
            for added, place in found:
                member = self.party.member(added.id)
                later = member and member.document.is_newer_than(added, self.workspace.store.laptop)
                if member and later and member.path != path:
                    said.append(f"{path.name}: The board has a later version of {added.name}.")
                files.append(str(place))
                ids.append(added.id)
        self.change(
            "adding to the party",
            files=tuple(dict.fromkeys((*self.value.files, *files))),
            left_out=tuple(each for each in self.value.left_out if each not in ids),
        )
        self.rescan()
        return said

    def _keep_copy(self, copy: AnyDocument) -> Path:
        """The GM's own copy of a character from a PDF. A later one gets a file of its own."""
        version = sum(copy.versions.values())
        folder = self.workspace.folders.campaigns / self.value.id
        path = folder / copy.file_name(f"-{version}{document.SUFFIX}")
        if not path.exists():
            try:
                disk.write_own(path, encode(copy.but(excerpt=False)))
            except OSError as error:
                raise Refused(f"{copy.name} cannot be copied. {disk.cause_of(error)}") from error
        return path

    def leave_out(self, members: Sequence[Member]) -> None:
        ids, paths = [each.id for each in members], [str(each.path) for each in members]
        self.change(
            "removing from the party",
            files=tuple(file for file in self.value.files if file not in paths),
            left_out=tuple(dict.fromkeys((*self.value.left_out, *ids))),
        )
        self.rescan()

    def watch(self, folder: Path | None) -> None:
        if folder:
            folder = self.workspace.require_table_folder(folder)
            if self.path.is_relative_to(folder):
                raise Refused("This campaign’s file, with your notes, is in that folder.")
        self.change("choosing the folder", folder=str(folder or ""))
        self.rescan()

    def require_safe_for_copy(self, path: Path) -> None:
        super().require_safe_for_copy(path)
        if self.value.folder and path.is_relative_to(self.value.folder):
            raise Refused("The players could read your notes in the table’s folder.")

    def for_players(self, typed: str) -> str:
        """The GM's words, unless they would give a hidden foe away."""
        return (
            UNSEEN_CAUSE
            if encounter.names_hidden_foe(self.value.encounter, typed)
            else " ".join(typed.split())
        )

    def send(
        self,
        label: str,
        commands: Mapping[str, Command],
        cause: str = "",
        *,
        opposed: bool = False,
        **fields: Any,
    ) -> str:
        """Give characters their commands and change the campaign, as one step. Returns its key."""
        cause = self.for_players(cause)
        self.notice = ""
        key, presenter = disk.new_id(), presenter_of(self.game)
        members = [member for each in commands if (member := self.party.member(each))]
        orders = tuple(
            Order(
                game=self.game,
                name=one_line(presenter.label(member.character, commands[member.id]), 200),
                id=disk.new_id(),
                to=member.id,
                sequence=self._next_sequence(),
                command=as_data(commands[member.id]),
                cause=cause,
                contest=key if opposed else "",
            )
            for member in members
        )
        for order in orders:
            order.decoded()
        game = self.game if members else self.value.game
        self._store({"outbox": (*self.value.outbox, *orders), "game": game})
        self._step(label, key, fields, None)
        live = {step.key for step in self.done}
        self._orders = {k: v for k, v in self._orders.items() if k in live} | {key: orders}
        self._deliver()
        self.announce()
        return key

    def next_turn(self) -> None:
        ids = [each.id for each in self.party.members]
        removed = set(ids) - {each.id for each in self.in_play}
        after = encounter.next_turn(self.value.encounter, ids, removed)
        command = gm_presenter_of(self.game).start_turn
        commands = {after.turn: command} if command and after.turn else {}
        self.send("next turn", commands, encounter=after)

    def end_encounter(self) -> None:
        command = gm_presenter_of(self.game).end_encounter
        alive = [each.id for each in self.in_play]
        was = self.value.encounter
        order = tuple(place for place in was.order if not encounter.foe_of(was, place.id))
        step = self.send(
            "ending the encounter",
            dict.fromkeys(alive, command) if command else {},
            encounter=Encounter(order=order),
        )
        self.log("The encounter ends.", public=True, step=step)

    def log(
        self, text: str, public: bool = False, foe: str | None = None, step: str | None = None
    ) -> None:
        hidden = encounter.names_hidden_foe(self.value.encounter, text) or any(
            each.hidden and each.id == foe for each in self.value.encounter.foes
        )
        line = LogLine(now(), one_line(text, 2_000), public and not hidden, foe, step)
        self.record(log=(*self.value.log[1 - MAX_LOG :], line))

    def mark_handled(self, entry: str) -> tuple[str, ...]:
        return (*self.value.handled[1 - LIST_LENGTH :], entry)

    def waiting_for(self, member: Member) -> list[Order]:
        sent = (order for order in self.value.outbox if order.to == member.id)
        return [order for order in sent if not member.document.receipt_for(order)]

    def _move(self, step: UndoStep, forward: bool) -> None:
        super()._move(step, forward)
        self.notice = ""
        if step.key and any(line.step == step.key for line in self.value.log):
            marked = (
                x.but(undone=not forward) if x.step == step.key else x for x in self.value.log
            )
            self._store({"log": tuple(marked)})
        again = {
            order.id: order.but(withdrawn=not forward, sequence=self._next_sequence())
            for order in self._orders.get(step.key, ())
        }
        if again:
            others = (order for order in self.value.outbox if order.id not in again)
            self._store({"outbox": (*others, *again.values())})
        self.party.rescan(self.value)
        self._deliver()

    def _next_sequence(self) -> int:
        latest = (order.sequence for order in self.value.outbox)
        self._sequence = max(self._sequence, time.time_ns() // 1_000, *latest) + 1
        return self._sequence

    def _deliver(self) -> bool:
        """Hand over the orders that wait, and close those that are done. True if any changed."""
        outbox, was_undelivered, self.undelivered = self.value.outbox, self.undelivered, ""
        members = {member.id: member for member in self.party.members}
        for member_id in dict.fromkeys(order.to for order in outbox):
            if member := members.get(member_id):
                if member.opened:
                    member.opened.receive(self.waiting_for(member))
                else:
                    self._post(self.waiting_for(member))

        def finished(order: Order) -> bool:
            held = members[order.to].document if order.to in members else None
            asking = held and held.pending and held.pending.id == order.id
            return bool(held and held.receipt_for(order) and not asking)

        open_contests = {order.contest for order in outbox if not finished(order)} - {""}
        done = [order for order in outbox if finished(order) and order.contest not in open_contests]
        if done:
            self._store({"outbox": tuple(order for order in outbox if order not in done)})
            self._close(done, members)
        return bool(done) or self.undelivered != was_undelivered

    def _post(self, orders: list[Order]) -> None:
        for order in orders:
            path = order.path_in(Path(self.value.folder))
            if self._written.get(path) != order.sequence or not path.exists():
                try:
                    disk.write(path, encode(order))
                    self._written[path] = order.sequence
                except OSError as error:
                    self.undelivered = disk.cause_of(error)

    def _close(self, done: list[Order], members: dict[str, Member]) -> None:
        refusals = []
        contests: dict[str, list[tuple[str, Mapping[str, int]]]] = {}
        for order in done:
            member = members[order.to]
            if not member.opened:
                path = order.path_in(Path(self.value.folder))
                self._written.pop(path, None)
                with suppress(OSError):
                    path.unlink()
            if (receipt := member.document.receipt_for(order)) and receipt.refusal:
                verb = "Not undone" if order.withdrawn else "Not done"
                refusals.append(f"{verb} for {member.name}: {order.name}. {receipt.refusal}")
                continue
            entries = (e for e in reversed(member.document.chronicle[-50:]) if e.id == order.id)
            if entry := next(entries, None):
                if order.contest:
                    contests.setdefault(order.contest, []).append((member.name, entry.figures))
                elif entry.result:
                    self.results.append(f"{member.name}: {entry.title} · {entry.result}")
        for refusal in refusals:
            self.log(refusal)
        verdict = gm_presenter_of(self.game).verdict
        verdicts = {key: verdict(two) for key, two in contests.items() if verdict and len(two) == 2}
        for contest, said in verdicts.items():
            self.log(said, public=True, step=contest)
        if refusals or verdicts:
            self.notice = one_line(" ".join([*verdicts.values(), *refusals]), 1_000)
