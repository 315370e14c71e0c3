"""A character's side of what passes between players: its companions, and what it has sent them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mm_desktop.engine.flow import CommandRun, resolve
from mm_desktop.engine.passing import Companion, Giving, Receiving, Sent
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.registry import game_named
from mm_desktop.play.open_file import OpenFile
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.document import MAX_ENTRIES, AnyDocument, PendingCommand
from mm_desktop.storage.orders import as_data
from mm_desktop.storage.post import Handed, Outgoing, Roster

_MOST_ROSTERS = 8
_HAND_OVERS_KEPT = 100


class Post:
    """Keeps an open character's `outgoing`, `handed` and `rosters`, which no undo changes."""

    def __init__(self, character: OpenFile[AnyDocument]) -> None:
        self._character = character
        self._local: dict[str, Roster] = {}
        """Of the campaigns that are open on this laptop. These are not stored."""
        self._sent: dict[str, list[Outgoing]] = {}
        """What each command has sent, for as long as its undo could withdraw that."""
        self._final: dict[str, str] = {}
        """Why each hand-over cannot be undone, by its command's id."""
        self._withdrawn: set[str] = set()

    @property
    def companions(self) -> list[Companion]:
        """The others in the party, as last heard. The GM's stand-in for a character has none."""
        value = self._character.value
        if value.played is not None:
            return []
        known = {each.id: each for roster in self._rosters() for each in roster.members}
        return [each for each in known.values() if each.id != value.id]

    @property
    def on_its_way(self) -> list[str]:
        """The names of the hand-overs that are not known to have arrived."""
        return [each.name for each in self._character.value.outgoing if each.is_hand_over]

    def hear(self, roster: Roster, local: bool = False) -> None:
        """Take in who is in a party, and forget what has arrived."""
        character, before = self._character, self.companions
        was = value = character.value
        is_member = any(each.id == value.id for each in roster.members)
        kept = Roster(roster.campaign, roster.members if is_member else ())
        if local:
            self._local[roster.campaign] = kept
        elif kept not in value.rosters:
            rosters = [each for each in value.rosters if each.campaign != roster.campaign]
            if len(kept.members) > 1:
                rosters.append(kept)
            value = value.but(rosters=tuple(rosters[-_MOST_ROSTERS:]))
        waiting = tuple(each for each in value.outgoing if each.id not in roster.arrived)
        character.put_quietly(value.but(outgoing=waiting))
        if character.value is not was or self.companions != before:
            character.announce()

    def leave(self) -> None:
        """Forget the parties of other laptops. One that is still in reach is heard again."""
        self._character.record(self._character.value.but(rosters=()))

    def outgoing_for(
        self, command_id: str, label: str, run: CommandRun[Any, Any]
    ) -> list[Outgoing]:
        """What a finished command sends. Refused if a hand-over has no way to go."""
        entries = []
        sent = (event for event in run.progress.events if isinstance(event, Sent))
        for number, event in enumerate(sent):
            to, command, campaign = event.to, event.command, self._campaign_of(event.to)
            if isinstance(command, Receiving) and (campaign is None or not self.companions):
                raise Refused(f"{to.name[:80]} is not at a table with this character.")
            # An owner who repeats a stand-in's command makes the same ids: none goes twice.
            order = f"{command_id[:56]}-{number}"
            entry_id = new_id() if command_id in self._withdrawn else order
            contest = command_id if event.wants_reply else None
            entries.append(
                Outgoing(entry_id, order, to, label, as_data(command), campaign, contest)
            )
        return entries

    def fields_after(
        self, pending: PendingCommand[Any], sent: Sequence[Outgoing]
    ) -> dict[str, Any]:
        """What the file must keep of a finished command, in the same save as its result."""
        value = self._character.value
        fields: dict[str, Any] = {"outgoing": (*value.outgoing, *sent)}
        if isinstance(pending.command, Giving | Receiving):
            record = Handed(pending.id, pending.command)
            kept = _HAND_OVERS_KEPT if value.played is None else LIST_LENGTH
            fields["handed"] = (*value.handed, record)[-kept:]
        return fields

    def with_later_hand_overs(self, earlier: AnyDocument) -> AnyDocument:
        """An earlier version, less what has been given away since and with what has been taken."""
        value = self._character.value
        perform = game_named(value.game).rules.perform
        for each in value.handed:
            if not earlier.has_run(each.id):
                with suppress(Refused):  # It did not have the thing yet.
                    character = resolve(perform, earlier.character, each.command).character
                    entries = (entry for entry in value.chronicle if entry.id == each.id)
                    chronicle = (*earlier.chronicle, *entries)[:MAX_ENTRIES]
                    earlier = earlier.but(character=character, chronicle=chronicle)
        return earlier

    def finished(self, command_id: str, command: object, sent: Sequence[Outgoing]) -> None:
        """Note what an undo of this command would have to reckon with."""
        if isinstance(command, Giving):
            self._final[command_id] = (
                f"That has left your hands, and cannot be undone. Ask {command.to.name[:80]} "
                "to give it back."
            )
        elif isinstance(command, Receiving):
            self._final[command_id] = (
                "Undoing that would lose what was handed over. Give it away, or drop it, instead."
            )
        elif sent:
            self._sent[command_id] = list(sent)
        if sent:
            self._character.file.start_now()

    def withdraw(self, command_id: str) -> bool:
        """Take back what a command sent, or raise `Refused`. True if there was anything."""
        if command_id in self._final:
            raise Refused(self._final[command_id])
        sent, value = self._sent.pop(command_id, []), self._character.value
        if sent:
            self._withdrawn.add(command_id)
            undoing = (each.but(id=new_id(), withdrawn=True, contest=None) for each in sent)
            self._character.put_quietly(value.but(outgoing=(*value.outgoing, *undoing)))
        return bool(sent)

    def _rosters(self) -> list[Roster]:
        """The one that was last heard to change comes last."""
        return [*self._character.value.rosters, *self._local.values()]

    def _campaign_of(self, companion: Companion) -> str | None:
        for roster in reversed(self._rosters()):
            if any(each.id == companion.id for each in roster.members):
                return roster.campaign
        return None
