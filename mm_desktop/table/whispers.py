"""Whispers, which work alike on both sides of the table.

A side offers each whisper that it has saved until the other says that it has saved it too. One
that comes again is known by its id. They are not orders, since orders also go through the folder.
"""

from typing import Any, Protocol

from mm_desktop.engine.values import Refused
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.stored import now
from mm_desktop.storage.whispers import MAX_LENGTH, Whisper
from mm_desktop.table.messages import MAX_WHISPERS, Said, Whispers

KEPT = 300
"""Of each conversation. It is far more than can be on their way, so a repeat is always known."""


class Keeper(Protocol):
    """An open character or campaign."""

    @property
    def value(self) -> Any: ...

    @property
    def saved_value(self) -> Any: ...

    def record(self, value: Any) -> None: ...

    def start_saving(self) -> None: ...


class Conversation:
    """All that one file holds of its whispers with one partner."""

    def __init__(self, keeper: Keeper, partner: str) -> None:
        self.keeper, self.partner = keeper, partner
        self._offered: tuple[str, ...] = ()
        """The ids in the partner's last message."""
        self._told = Whispers()

    @property
    def whispers(self) -> list[Whisper]:
        return self._in(self.keeper.value)

    def say(self, typed: str) -> None:
        text = typed.strip()
        if not text:
            raise Refused("Type something to whisper.")
        if len(text) > MAX_LENGTH:
            raise Refused(f"That has {len(text):,} characters; the most is {MAX_LENGTH:,}.")
        if sum(each.ours and each.new for each in self.whispers) >= MAX_WHISPERS:
            raise Refused(f"{MAX_WHISPERS} whispers are waiting already. Let them arrive first.")
        self._keep([*self.whispers, Whisper(new_id(), self.partner, now(), text, True, True)])

    def mark_read(self) -> None:
        self._keep([each if each.ours else each.but(new=False) for each in self.whispers])

    def take(self, message: Whispers) -> None:
        """Keep what the partner has newly said, and note what it has saved of ours."""
        kept = {
            each.id: each.but(new=False) if each.ours and each.id in message.saved else each
            for each in self.whispers
        }
        for said in message.said:
            kept.setdefault(said.id, Whisper(said.id, self.partner, now(), said.text, new=True))
        self._offered = tuple(said.id for said in message.said)
        self._keep(list(kept.values()))

    def news(self) -> Whispers | None:
        """What to tell the partner, if that has changed. Only what is saved counts."""
        on_disk = self.keeper.saved_value
        saved = self._in(on_disk) if on_disk else []
        waiting = [Said(each.id, each.text) for each in saved if each.ours and each.new]
        message = Whispers(
            tuple(waiting[:MAX_WHISPERS]),
            tuple(each.id for each in saved if each.id in self._offered),
        )
        was, self._told = self._told, message
        return None if message == was else message

    def _in(self, file: Any) -> list[Whisper]:
        return [each for each in file.whispers if each.partner == self.partner]

    def _keep(self, whispers: list[Whisper]) -> None:
        if whispers == self.whispers:
            return
        waiting = [each for each in whispers[:-KEPT] if each.ours and each.new]
        value = self.keeper.value
        others = (each for each in value.whispers if each.partner != self.partner)
        self.keeper.record(value.but(whispers=(*others, *waiting, *whispers[-KEPT:])))
        self.keeper.start_saving()
