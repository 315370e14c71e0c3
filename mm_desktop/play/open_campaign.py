"""An open campaign. Every change to one comes through here."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mm_desktop.campaign import encounter, rules
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.commands import CampaignCommand
from mm_desktop.campaign.presenter import ContestReply
from mm_desktop.campaign.state import CampaignState, PartyMember
from mm_desktop.engine.dice import Dice
from mm_desktop.engine.values import Refused
from mm_desktop.games.registry import DEFAULT_GAME, game_named
from mm_desktop.play.open_file import OpenFile, UndoStep
from mm_desktop.play.outbox import OrderSender, Replies, unanswered
from mm_desktop.play.party import Member, Party
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.campaign import MAX_LOG, Campaign, LogLine
from mm_desktop.storage.orders import Order, as_data
from mm_desktop.storage.stored import now
from mm_desktop.views.english import one_line

AnyChange = CampaignChange[Any, Any]


class DiceNeeded(Exception):
    """A command needs a roll of the GM's real dice. Run it again with those faces appended."""

    def __init__(self, dice: Dice, rolled_for: str) -> None:
        self.dice, self.rolled_for = dice, rolled_for


class OpenCampaign(OpenFile[Campaign]):
    """A campaign's file and its party. One undo takes back a command, and its orders too."""

    growing_field = "log"
    outside_undo = ("log", "outbox")

    def __init__(self, file: AutosavedFile[Campaign], workspace: Workspace) -> None:
        super().__init__(file)
        self.workspace, self.party = workspace, Party(workspace, self._catch_up)
        self.order_sender = OrderSender(workspace.worker, self.announce)
        self.results: list[str] = []
        """The results of checks that players have just made. The window shows and clears them."""
        self._orders: dict[str, tuple[Order, ...]] = {}
        """The orders that each undo step sent, by the step's key."""

    @property
    def game(self) -> str:
        return self.party.game or DEFAULT_GAME

    def state(self, selected: Sequence[str] = ()) -> CampaignState[Any]:
        """The campaign and its party as plain values, for the rules and the forms."""
        removed = game_named(self.game).presenter.removed
        members = [
            PartyMember(
                each.id,
                each.name,
                each.character,
                removed(each.character),
                each.document.chronicle,
                str(each.path),
            )
            for each in self.party.members
        ]
        return CampaignState(self.value, members, selected)

    def run(
        self, command: CampaignCommand[Any], faces: Sequence[tuple[int, ...]] = (), key: str = ""
    ) -> AnyChange:
        """Carry out a command. Successive ones with the same `key` are one undo step."""
        given, roller = list(faces), self.workspace.roller

        def throw(dice: Dice, rolled_for: str) -> tuple[int, ...]:
            if not (roller.real_dice and dice.terms):
                return roller.throw(dice)
            if not given:
                raise DiceNeeded(dice, rolled_for)
            return given.pop(0)

        change = CampaignChange(game_named(self.game), self.state(), throw)
        rules.perform(change, command)
        self._apply(change, key or disk.new_id())
        return change

    def start_rescan(self) -> None:
        """Pass on the orders that wait, and start to look for changes in the party's files."""
        self._catch_up()
        self.party.start_scan(self.value)

    def rescan(self) -> None:
        """As `start_rescan`, but what a quick disk finds is taken in before this returns."""
        self.party.start_scan(self.value)
        self.party.lane.wait_briefly()
        self._catch_up()
        self.order_sender.lane.wait_briefly()

    def _catch_up(self) -> None:
        """Take in what the last scan found, without reading the table's folder."""
        moved = self.party.moved_files()
        if moved.keys() & self.value.files:
            files = tuple(moved.get(path, path) for path in self.value.files)
            self.record(self.value.but(files=files))
        changed = self.party.update(self.value)
        if self._deliver() or changed:
            self.announce()

    def _rescan_party(self) -> None:
        self.party.start_scan(self.value)
        self.party.lane.wait_briefly()
        self.party.update(self.value)

    def waiting_for(self, member: Member) -> list[Order]:
        """The orders that this member has not yet dealt with."""
        return unanswered(self.value.outbox, member)

    def require_safe_for_copy(self, path: Path) -> None:
        super().require_safe_for_copy(path)
        if self.value.folder and path.is_relative_to(self.value.folder):
            raise Refused("The players could read your notes in the table’s folder.")

    def _apply(self, change: AnyChange, key: str) -> None:
        """Store a command's changes as one undo step, log it, and send its orders."""
        fields, orders = self._differences(change.campaign), self._orders_of(change, key)
        if orders:
            self._validate_and_put({"outbox": (*self.value.outbox, *orders), "game": self.game})
        if fields or orders or (change.label and change.log):
            merge_into = self.done[-1] if self.done and self.done[-1].key == key else None
            self._add_undo_step(change.label, key, fields, merge_into)
            live = {step.key for step in self.done}
            self._orders = {k: v for k, v in self._orders.items() if k in live} | {key: orders}
            self.notice = ""
        self._write_log(change.log, key if change.label else None)
        if fields.keys() & {"files", "folder", "left_out"}:
            self._rescan_party()
        self._deliver()
        self.order_sender.lane.wait_briefly()
        self.announce()

    def _orders_of(self, change: AnyChange, key: str) -> tuple[Order, ...]:
        """An order for each command that the change gives to a character."""
        orders = []
        for member_id, command in change.orders.items():
            label = change.game.presenter.label(change.state.member(member_id).character, command)
            order = Order(
                game=self.game,
                name=one_line(label, 200),
                id=disk.new_id(),
                to=member_id,
                sequence=self.order_sender.next_sequence(self.value.outbox),
                command=as_data(command),
                cause=change.cause,
                contest=key if change.opposed else "",
            )
            order.decoded()  # Refused now, not on the other laptop, if it could not be read there.
            orders.append(order)
        return tuple(orders)

    def _write_log(self, lines: Sequence[NewLogLine], step: str | None = None) -> None:
        """Append to the log. A line that would reveal a hidden foe is never public."""
        current, written = self.value.encounter, []
        foes, names_hidden_foe = encounter.foes_by_id(current), encounter.hidden_foe_test(current)
        for text, public, foe_id in lines:
            foe = foes.get(foe_id)
            hidden = (foe and foe.hidden) or names_hidden_foe(text)
            written.append(
                LogLine(now(), one_line(text, 2_000), public and not hidden, foe_id, step)
            )
        if written:
            self._validate_and_put({"log": (*self.value.log, *written)[-MAX_LOG:]})

    def _undo_or_redo(self, step: UndoStep, forward: bool) -> None:
        """Undo or redo also marks the step's lines in the log, and sends its orders again."""
        super()._undo_or_redo(step, forward)
        self.notice = ""
        if step.key and any(line.step == step.key for line in self.value.log):
            marked = (
                line.but(undone=not forward) if line.step == step.key else line
                for line in self.value.log
            )
            self._validate_and_put({"log": tuple(marked)})
        outbox = self.value.outbox
        sent = self._orders.get(step.key, ())
        resent = {
            order.id: order.but(
                withdrawn=not forward, sequence=self.order_sender.next_sequence(outbox)
            )
            for order in (sent if forward else reversed(sent))
        }
        if resent:
            others = (order for order in outbox if order.id not in resent)
            self._validate_and_put({"outbox": (*others, *resent.values())})
        self._rescan_party()
        self._deliver()
        self.order_sender.lane.wait_briefly()

    def _deliver(self) -> bool:
        """Hand over the orders that wait, and drop those that are done. True if any was done."""
        changed = False
        # A reply may lead to more orders, which characters on this laptop answer at once.
        while (replies := self.order_sender.deliver(self.value, self.party.members)).done:
            waiting = tuple(order for order in self.value.outbox if order not in replies.done)
            self._validate_and_put({"outbox": waiting})
            self._report(replies)
            changed = True
        return changed

    def _report(self, replies: Replies) -> None:
        """Show the GM the results, refusals and contests' winners that have come back."""
        self.results += replies.results
        self._write_log([NewLogLine(refusal) for refusal in replies.refusals])
        followed = (self._follow_contest(key, each) for key, each in replies.contests.items())
        verdicts = [verdict for verdict in followed if verdict]
        if verdicts or replies.refusals:
            self.notice = one_line(" ".join([*verdicts, *replies.refusals]), 1_000)

    def _follow_contest(self, key: str, replies: list[ContestReply[Any]]) -> str:
        """Send an opposed check's next orders, under its undo step. Returns any verdict."""
        game = game_named(self.game)
        if not game.gm_presenter.follow_contest:
            return ""
        orders, verdict = game.gm_presenter.follow_contest(replies)
        change = CampaignChange(game, self.state(), lambda dice, _: ())
        change.orders = {to: command for to, command in orders.items() if self.party.member(to)}
        change.opposed = not verdict
        sent = self._orders_of(change, key)
        self._validate_and_put({"outbox": (*self.value.outbox, *sent)})
        if key in self._orders:
            # A redo sends them all again, and must not lead to these a second time.
            self._orders[key] = (*(each.but(contest="") for each in self._orders[key]), *sent)
        if verdict:
            self._write_log([NewLogLine(verdict, public=True)], key)
        return verdict
