"""Where a character's owner takes the GM's orders: each once, and in the order of their numbers."""

from collections.abc import Iterable
from time import monotonic
from typing import Any, NamedTuple, Protocol

from mm_desktop.engine.passing import Receiving
from mm_desktop.engine.values import LIST_LENGTH, Refused
from mm_desktop.games.registry import game_named
from mm_desktop.play import handouts
from mm_desktop.play.open_file import UndoStep
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.document import AnyDocument, OrderReceipt, PendingCommand
from mm_desktop.storage.orders import Order
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.storage.post import Handed
from mm_desktop.storage.stored import FORMAT
from mm_desktop.views.english import one_line

_RECEIPTS_KEPT = 200
_NEWS_KEPT = 4
_SAME_TURN_SECONDS = 600
_TOO_NEW = "The player’s MM Desktop cannot read it. Update it to the GM’s release."


class _Character(Protocol):
    """What the desk needs of the open character that it belongs to."""

    done: list[UndoStep]

    @property
    def value(self) -> AnyDocument: ...

    @property
    def question_id(self) -> str: ...

    @property
    def failure_is_open(self) -> bool: ...

    @property
    def pictures(self) -> PictureStore: ...

    def accept_failure(self) -> list[str]: ...

    def begin(self, pending: PendingCommand[Any]) -> None: ...

    def settle_request(self) -> None: ...

    def undo_step(self, key: str) -> None: ...

    def redo_step(self, key: str) -> bool: ...

    def put_quietly(self, value: AnyDocument) -> None: ...

    @property
    def notice(self) -> str: ...

    def set_notice(self, notice: str) -> None: ...

    def announce(self) -> None: ...


class _TurnStart(NamedTuple):
    """A turn that one of the GM and the player has started, and the other has not."""

    command_id: str
    by_gm: bool
    at: float


class _News(NamedTuple):
    """What has come from the other players and from the GM."""

    from_players: tuple[str, ...] = ()
    from_gm: tuple[str, ...] = ()
    other: str = ""
    """Any other notice that was in view, such as of a shared pack."""

    @property
    def text(self) -> str:
        parts = list(self.from_players)
        if self.from_gm:
            parts.append("From the GM: " + "; ".join(self.from_gm))
        news = "; ".join(parts)
        return one_line(f"{news.removesuffix('.')}. {self.other}" if self.other else news)


class OrderDesk:
    """Runs orders from any number of campaigns and transports on one open character."""

    def __init__(self, character: _Character) -> None:
        self._character = character
        self.tells_of_turns = True
        """Whether the start of a turn is news. It is not where the player sees the turn order."""
        self._turn: _TurnStart | None = None
        self._held: set[str] = set()
        """The orders that have had to wait. They accept no failure that comes up meanwhile."""
        self._news, self._has_played_on = _News(), False
        """The last news, and whether the player has done something of their own since."""

    def receive(self, orders: Iterable[Order]) -> None:
        """Carry out the orders whose turn has come. The transport offers the others again.

        An order accepts a failure that was open when it came, but not one that comes up later.
        """
        character = self._character
        news, before, open_at_first = [], character.value, character.question_id
        from_players: list[str] = []
        orders = sorted(orders, key=lambda each: (each.campaign or "", each.sequence))
        for order in orders:
            if order.to != character.value.id or character.value.has_dealt_with(order):
                continue
            news += self._settle(orders)
            is_next, is_new = self._is_next(order), order.id not in self._held
            may_accept = is_next and is_new and character.question_id == open_at_first
            may_accept = may_accept and not order.is_from_a_player
            if may_accept and self._must_wait(order) and character.failure_is_open:
                news += character.accept_failure()
            if self._must_wait(order):
                self._held.add(order.id)
                continue
            if not is_next:
                continue
            self._held.discard(order.id)
            what, refusal = f"undo of {order.name}" if order.withdrawn else order.name, ""
            told = news if _is_the_gms(order) else from_players
            try:
                if self._carry_out(order) and self._is_news(order):
                    told.append(what)
            except Refused as error:
                refusal = str(error)
                told.append(f"{what} (not done: {refusal})")
            self._character.put_quietly(
                _with_receipt(_held_for_owner(self._character.value, order), order, refusal)
            )
        if news or from_players:
            self._tell(from_players, news)
        elif self._character.value is not before:
            self._character.announce()

    def _tell(self, from_players: list[str], from_gm: list[str]) -> None:
        """Show news, after any that the player has neither dismissed nor played past."""
        earlier = self._news
        if self._character.notice != earlier.text:
            earlier = _News(other=self._character.notice)
        elif self._has_played_on:
            earlier = _News()
        self._news = earlier._replace(
            from_players=(*earlier.from_players[-_NEWS_KEPT:], *from_players),
            from_gm=(*earlier.from_gm[-_NEWS_KEPT:], *from_gm),
        )
        self._has_played_on = False
        self._character.set_notice(self._news.text)

    def begin(self, pending: PendingCommand[Any], by_gm: bool = False) -> bool:
        """Start a command, unless it starts a turn that the other side has just started."""
        value, turn = self._character.value, self._turn
        starts_turn = game_named(value.game).presenter.starts_turn(pending.command)
        if starts_turn and turn and turn.by_gm != by_gm and not value.pending:
            self._turn = None
            if monotonic() - turn.at < _SAME_TURN_SECONDS and value.has_run(turn.command_id):
                if by_gm:
                    return False
                raise Refused("The GM has started this turn already.")
        self._character.begin(pending)
        if not by_gm:
            self._has_played_on = True
        if starts_turn:
            self._turn = _TurnStart(pending.id, by_gm, monotonic())
        return True

    def _is_news(self, order: Order) -> bool:
        if order.request and self._character.value.pending:
            return False  # The sheet shows the request itself.
        if not order.withdrawn:
            if order.continues:
                return False  # The dice panel shows how the check goes on.
            if order.is_from_a_player and self._character.value.pending:
                return False  # The sheet shows their question.
        started_turn = self._turn is not None and self._turn.command_id == order.id
        return self.tells_of_turns or order.withdrawn or not started_turn

    def _settle(self, orders: Iterable[Order]) -> list[str]:
        """Settle the open request if an order says so, even one that has to wait its turn."""
        value = self._character.value
        if not (value.pending and value.pending.request):
            return []
        for order in orders:
            names_it = (order.to, order.settles) == (value.id, value.pending.id)
            if names_it and not (order.withdrawn or value.has_dealt_with(order)):
                self._character.settle_request()
                return [f"{order.name}, settled for you"]
        return []

    def _is_next(self, order: Order) -> bool:
        if order.first or not order.campaign:
            return True
        return order.sequence == self._character.value.applied.get(order.campaign, 0) + 1

    def _must_wait(self, order: Order) -> bool:
        """Whether a question about another command stands in its way. An undo goes past one."""
        pending = self._character.value.pending
        if order.settles or order.handout:
            return False
        return pending is not None and pending.id != order.id and not order.withdrawn

    def _carry_out(self, order: Order) -> bool:
        """Run, undo or redo one order, or raise `Refused`. False if there was nothing to do."""
        character, value = self._character, self._character.value
        if order.format > FORMAT:
            raise Refused(_TOO_NEW)
        if order.game != value.game:
            raise Refused("It is for another game.")
        if order.settles:
            return False
        if order.handout:
            after = handouts.after_order(value, order, character.pictures)
            character.put_quietly(after)
            return order.withdrawn and after != value  # A new one has a notice of its own.
        has_run = value.has_run(order.id)
        if order.withdrawn:
            stands = has_run or any(step.key == order.id for step in character.done)
            if stands:
                character.undo_step(order.id)
            return stands
        gm_has_answered = value.pending is not None and order.played is not None
        if has_run and (order.request or not gm_has_answered):
            return False
        if order.played is None and character.redo_step(order.id):
            return True
        try:
            pending = PendingCommand(order.id, order.decoded(), order.played or (), order.cause)
        except Unreadable:
            raise Refused(_TOO_NEW) from None
        pending = pending.but(request=order.request)
        if order.played is None:
            return self.begin(pending, by_gm=True)
        character.begin(pending)
        return True


def _held_for_owner(value: AnyDocument, order: Order) -> AnyDocument:
    """A stand-in keeps a hand-over that it has not taken, since its owner may have taken it."""
    if value.played is None or not order.is_from_a_player:
        return value
    command = order.decoded()
    if not isinstance(command, Receiving) or any(each.id == order.id for each in value.handed):
        return value
    return value.but(handed=(*value.handed, Handed(order.id, command))[-LIST_LENGTH:])


def _is_the_gms(order: Order) -> bool:
    """Whether the GM has decided on an order, and not only carried it."""
    return not order.is_from_a_player and (order.withdrawn or not order.continues)


def _with_receipt(value: AnyDocument, order: Order, refusal: str) -> AnyDocument:
    """Old receipts are dropped, since the number says as much, unless they have more to tell."""
    receipts = [
        each.but(undone=False) if each.order == order.id else each for each in value.receipts
    ]
    old, recent = receipts[:-_RECEIPTS_KEPT], receipts[-_RECEIPTS_KEPT:]
    kept = [each for each in old if each.refusal or not each.campaign]
    receipt = OrderReceipt(order.id, order.sequence, refusal[:1_000], order.campaign, order.name)
    value = value.but(receipts=(*kept, *recent, receipt)[-LIST_LENGTH:])
    if order.campaign:
        return value.but(applied=value.applied | {order.campaign: order.sequence})
    return value
