"""An open campaign. Every change to one comes through here."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from mm_desktop.campaign import encounter, rules, standing_orders
from mm_desktop.campaign.change import AnyChange, CampaignChange, NewLogLine
from mm_desktop.campaign.commands import AddToParty, CampaignCommand
from mm_desktop.campaign.party_check import PartyProgress, standing_of
from mm_desktop.campaign.presenter import ContestReply
from mm_desktop.campaign.state import CampaignState, GmPacks, PartyMember
from mm_desktop.engine.dice import Dice
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.registry import DEFAULT_GAME, game_named
from mm_desktop.play.dispatch import Dispatch
from mm_desktop.play.member import Member
from mm_desktop.play.new_orders import orders_of, withdrawals
from mm_desktop.play.open_file import OpenFile, UndoStep
from mm_desktop.play.outbox import Replies
from mm_desktop.play.pack_library import offered_entries, own_packs
from mm_desktop.play.party import Party
from mm_desktop.play.party_check_news import log_with_verdict, margins_that_stand
from mm_desktop.play.post_office import PostOffice
from mm_desktop.play.relocating import found_again
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.adventure import Adventure
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.campaign import Campaign, LogLine
from mm_desktop.storage.document import AnyDocument
from mm_desktop.storage.orders import Order
from mm_desktop.storage.post import Roster
from mm_desktop.storage.stored import now
from mm_desktop.table import log, numbering
from mm_desktop.table.remote_sheets import RemoteSheets
from mm_desktop.table.shared_packs import PackSender
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import CONTEST

MAX_SEATS_EACH = 20


class DiceNeeded(Exception):
    """A command needs a roll of the GM's real dice. Run it again with those faces appended."""

    def __init__(self, dice: Dice, rolled_for: str) -> None:
        self.dice, self.rolled_for = dice, rolled_for


class OpenCampaign(OpenFile[Campaign]):
    """A campaign's file and its party. One undo takes back a command, and its orders too."""

    growing_field = "log"
    outside_undo = ("log", "outbox", "carried_out", "seats", "secrets", "whispers", "margins")

    def __init__(self, file: AutosavedFile[Campaign], workspace: Workspace) -> None:
        super().__init__(file)
        self.workspace = workspace
        self.sheets = RemoteSheets(workspace.folders.remote_sheets(self.value.id), workspace.worker)
        self.party = Party(workspace, self.sheets, self.catch_up, self._follow_play)
        self.dispatch = Dispatch(self, self.party, self._report)
        self.chronicles = log.ChronicleFollower()
        self.packs = PackSender(workspace.store, self.announce)
        self.post = PostOffice(self, self.party, self._log_privately)
        self.devices_here: frozenset[str] = frozenset()
        """The ids of the devices that are connected to its table."""
        self._is_delivering = False
        self.results: dict[str, str] = {}
        """Of checks that players have just made, by order id. The window shows and clears them."""
        self._orders: dict[str, tuple[Order, ...]] = {}
        """The orders that each undo step sent, by the step's key."""
        self.put_quietly(found_again(self.value, self.path, workspace.folders))

    def _part_to_validate(self, fields: dict[str, Any]) -> Campaign:
        changes = Adventure()
        if "adventure" in fields:
            changes = fields["adventure"].changed_since(self.value.adventure)
        return super()._part_to_validate(fields).but(adventure=changes)

    @property
    def game(self) -> str:
        return self.party.game or DEFAULT_GAME

    @property
    def names(self) -> Mapping[str, str]:
        """Of the party, by id."""
        return {member.id: member.name for member in self.party.members}

    @property
    def roster(self) -> Roster:
        return self.post.roster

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
                each.document.rolls,
                each.document.pending.replaces if each.document.pending else None,
                not each.document.excerpt,
            )
            for each in self.party.members
        ]
        game = self.value.game or self.party.game
        return CampaignState(self.value, members, selected, cache(self._read_packs), game)

    @property
    def party_check(self) -> PartyProgress | None:
        return standing_of(self.state()) if self.value.party_check else None

    def _read_packs(self) -> GmPacks:
        own = {
            each.id: each for each in own_packs(self.workspace).values() if each.game == self.game
        }
        return GmPacks(list(own.values()), offered_entries(self.workspace, self.game))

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
        self._apply(command, change, key or disk.new_id())
        return change

    def start_rescan(self) -> None:
        """Pass on the orders that wait, and start to look for changes in the party's files."""
        self.party.start_scan(self.value)
        self.packs.follow(self.value)
        self.catch_up()

    def rescan(self) -> None:
        """As `start_rescan`, but what a quick disk finds is taken in before this returns."""
        self.party.start_scan(self.value)
        self.packs.follow(self.value)
        self.party.lane.wait_briefly()
        self.packs.lane.wait_briefly()
        self.catch_up()
        self.dispatch.wait_briefly()
        self.post.lane.wait_briefly()

    def catch_up(self) -> None:
        """Take in what the last scan and the network have brought, without reading the folder."""
        if self.party.closed or self._is_delivering:
            return
        before, moved = self.value, self.party.moved_files()
        if moved.keys() & self.value.files:
            files = tuple(moved.get(path, path) for path in self.value.files)
            self.put_quietly(self.value.but(files=files))
        changed = self._update_party()
        self._deliver()
        if changed or self.value is not before:
            self.announce()

    def waiting_for(self, member: Member) -> list[Order]:
        """The orders that this member has not yet dealt with."""
        orders = (order for order in self.value.outbox if order.to == member.id)
        return numbering.unanswered(orders, member.document)

    def orders_to_send(self) -> Mapping[str, list[Order]]:
        """What may now go to each character on another device."""
        return self.dispatch.orders_to_send()

    def give_seat(self, device_id: str, sheet: AnyDocument) -> None:
        """Record that a device plays this character, or raise `Refused` if it may not."""
        seat, member = self.value.seat(sheet.id), self.party.everyone.get(sheet.id)
        if sheet.game != (self.party.game or sheet.game):
            raise Refused("This table plays another game.")
        others = (each for key, each in self.value.seats.items() if key != sheet.id)
        if sum(each.device == device_id for each in others) >= MAX_SEATS_EACH:
            raise Refused(f"One device may bring at most {MAX_SEATS_EACH} characters.")
        if seat.is_free and sheet.owner:
            self.sheets.forget(sheet.id)
        else:
            self.sheets.require_current(sheet)
            if seat.device == device_id:
                return
            if seat.device or not sheet.owner or (member and member.document.term > sheet.term):
                raise Refused(f"{sheet.name[:80]} is played on another device. Ask the GM.")
            if seat.was_on_phone and member and sheet.is_behind(member.with_open_roll):
                raise Refused(
                    f"The table has played {sheet.name[:80]} since this copy was taken home. "
                    "Take a new copy from the table’s page in a browser, and open it here."
                )
        seat = seat.but(device=device_id, phone="", was_on_phone=False, is_free=False)
        self.put_quietly(self.value.with_seat(sheet.id, seat).but(game=sheet.game))

    def free_seat(self, member_id: str) -> None:
        """Take the next copy of a character that comes, from any device and however old."""
        seat, member = self.value.seat(member_id), self.party.member(member_id)
        if member and not member.in_folder:
            seat = seat.but(is_free=True)  # The board keeps its sheet until the new one comes.
        else:
            self.sheets.forget(member_id)
            seat = seat.but(device="")
        self.change_seats(self.value.with_seat(member_id, seat))

    def change_seats(self, campaign: Campaign, news: str = "") -> None:
        """Change who plays a character. It is no undo step, since other devices act on it."""
        self.dispatch.put(campaign)
        self._write_log([NewLogLine(news)] if news else [])
        self._update_party()
        self._deliver()
        self.dispatch.wait_briefly()
        self.announce()

    def _rescan_party(self) -> None:
        self.party.start_scan(self.value)
        self.party.lane.wait_briefly()
        self._update_party()

    def _update_party(self) -> bool:
        """Work out the party, and let go of the characters that players have taken over."""
        changed = self.party.update(self.value)
        for ours in self.party.handed_over:
            theirs, was = self.party.everyone[ours.id].document, self.value
            # Orders follow the character, unless its player has been playing it by themselves.
            follow = ours.document.has_story_of(theirs)
            carried_out = tuple(order for order in was.carried_out if follow or order.to != ours.id)
            files = tuple(file for file in was.files if file != str(ours.first_path))
            secrets = standing_orders.with_secrets_of(was, game_named(self.game), ours.character)
            self.put_quietly(was.but(files=files, carried_out=carried_out, secrets=secrets))
            news = f"{ours.name} is now played on another laptop. Your copy stays at {ours.path}"
            self._write_log([NewLogLine(news)])
        if self.party.handed_over:
            self.party.update(self.value)
        return changed

    def require_safe_for_copy(self, path: Path) -> None:
        super().require_safe_for_copy(path)
        if self.value.folder and path.is_relative_to(self.value.folder):
            raise Refused("The players could read your notes in the table’s folder.")

    def _apply(self, command: CampaignCommand[Any], change: AnyChange, key: str) -> None:
        """Store a command's changes as one undo step, log it, and send its orders."""
        # Their orders may pass through the folder, which everyone can read.
        remote = [each.id for each in self.party.members if each.is_stand_in or not each.opened]
        secrets = standing_orders.withhold_secrets(change, remote if self.value.folder else ())
        secrets += change.secrets
        fields, orders = self._differences(change.campaign), orders_of(change, self.game, key)
        left_out = set(change.campaign.left_out) - set(self.value.left_out)
        leaving = (each for each in self.party.members if each.id in left_out)
        orders += withdrawals([order for each in leaving for order in self.waiting_for(each)])
        unwanted = {each.id: each for each in self.value.outbox if each.id in change.withdrawn}
        orders += tuple(each.but(withdrawn=True, first=False) for each in unwanted.values())
        self._follow_chronicles()
        if orders:
            self._validate(fields)  # A command that is refused must leave no orders behind.
            all_secrets = (*self.value.secrets, *secrets)[-LIST_LENGTH:]
            numbered = numbering.with_orders(self.value, orders)
            self.put_quietly(numbered.but(game=self.game, secrets=all_secrets))
        if isinstance(command, AddToParty):
            # A file that the GM chooses is taken as it is, without the orders of the last one.
            ids = command.characters.values()
            kept = tuple(order for order in self.value.carried_out if order.to not in ids)
            self.put_quietly(self.value.but(carried_out=kept))
        if fields or orders or (change.label and change.log):
            merge_into = self.done[-1] if self.done and self.done[-1].key == key else None
            self._add_undo_step(change.label, key, fields, merge_into)
            live = {step.key for step in self.done}
            self._orders = {k: v for k, v in self._orders.items() if k in live} | {key: orders}
            self.notice = ""
        self._write_log(change.log, key if change.label else None)
        self._deliver()
        if fields.keys() & {"files", "folder", "left_out", "game"}:
            self._rescan_party()
            self._deliver()
        self.dispatch.wait_briefly()
        self.announce()

    def _write_log(self, lines: Sequence[NewLogLine], step: str | None = None) -> None:
        """Append to the log. A line about a hidden foe is never public."""
        foes, written = encounter.foes_by_id(self.value.encounter), []
        for text, public, foe_id, highlights, tags in lines:
            hidden = foe_id in foes and foes[foe_id].hidden
            line = LogLine(now(), one_line(text, 2_000), public and not hidden, foe_id, step)
            written.append(line.but(highlights=highlights, tags=tags))
        if written:
            self._validate_and_put({"log": log.extended(self.value.log, written)})

    def _log_privately(self, lines: Sequence[str]) -> None:
        self._write_log([NewLogLine(line) for line in lines])

    def _follow_chronicles(self) -> None:
        sheets = [member.with_open_roll for member in self.party.members]
        self.put_quietly(self.value.but(log=self.chronicles.follow(self.value, sheets)))
        self.results |= self.chronicles.take_new_verdicts()
        self.put_quietly(self.value.but(margins=margins_that_stand(self.value, sheets)))
        if standing := self.party_check:
            told = log_with_verdict(self.value.log, standing, self._orders)
            margins = self.value.margins if standing.lacks_sheets else standing.margins
            self.put_quietly(self.value.but(log=told, margins=margins))

    def _follow_play(self) -> None:
        """Log at once what a character on this laptop has done."""
        if not self._is_delivering:
            before = self.value
            self._follow_chronicles()
            if self.value is not before:
                self.announce()

    def _undo_or_redo(self, step: UndoStep, forward: bool) -> None:
        """Undo or redo also marks the step's lines in the log, and sends its orders again."""
        # What a player sent, and this step withdrew, has gone back to them.
        sent = [each for each in self._orders.get(step.key, ()) if not each.is_from_a_player]
        again = sent if forward else [each.but(withdrawn=not each.withdrawn) for each in sent[::-1]]
        self.put_quietly(numbering.with_orders(self.value, again))  # First, as it may be refused.
        super()._undo_or_redo(step, forward)
        self.notice = ""
        if step.key and any(line.step == step.key for line in self.value.log):
            marked = (
                line.but(undone=not forward) if line.step == step.key else line
                for line in self.value.log
            )
            self._validate_and_put({"log": tuple(marked)})
        self._rescan_party()
        self._deliver()
        self.dispatch.wait_briefly()

    def _deliver(self) -> None:
        """Hand over the orders that wait, take in the replies, and log what has happened."""
        was_delivering, self._is_delivering = self._is_delivering, True
        try:
            self._follow_chronicles()
            self.post.collect()
            self._give_standing_orders()
            self.dispatch.deliver()
            self.post.tell_party()
            self._follow_chronicles()
        finally:
            self._is_delivering = was_delivering

    def _give_standing_orders(self) -> None:
        orders = self._send_unasked(standing_orders.give_house_rules) if self.value.house else ()
        # Undoing the house rules takes them back from those who joined later too.
        if orders and (step := next((e for e in self.done[::-1] if "house" in e.after), None)):
            step.after["house"] = self.value.house
            self._orders[step.key] = (*self._orders.get(step.key, ()), *orders)
        for _ in self.value.secrets:  # A member gets one in each round.
            if not self._send_unasked(standing_orders.reveal_secrets):
                break

    def _send_unasked(self, rule: Callable[[AnyChange], None]) -> tuple[Order, ...]:
        """Make a change that is no undo step, and return its orders."""
        change = CampaignChange(game_named(self.game), self.state(), lambda dice, _: ())
        try:
            rule(change)
            orders = orders_of(change, self.game, "")
            self.put_quietly(numbering.with_orders(change.campaign, orders))
        except Refused as refusal:
            self.notice = f"Something could not be sent to the party. {refusal}"
            return ()
        return orders

    def _report(self, replies: Replies) -> None:
        """Show the GM the results, refusals and contests' winners that have come back."""
        self._follow_chronicles()
        self.post.send_back(replies.done)
        self.results |= replies.results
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
        sent = tuple(each.but(continues=True) for each in orders_of(change, self.game, key))
        self.put_quietly(numbering.with_orders(self.value, sent))
        if key in self._orders:
            # A redo sends them all again, and must not lead to these a second time.
            self._orders[key] = (*(each.but(contest="") for each in self._orders[key]), *sent)
        if verdict:
            self._write_log([NewLogLine(verdict, public=True, tags=(CONTEST,))], key)
        return verdict
