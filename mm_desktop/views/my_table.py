"""What a player sees of their table: where they stand, the turn order and the public rolls."""

from enum import Enum, StrEnum, auto
from typing import assert_never

from mm_desktop.engine.values import Value
from mm_desktop.views.actions import Notice
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone


class Connection(Enum):
    """How far a character is from the live table."""

    NO_TABLE = auto()
    CONNECTING = auto()
    KNOCKING = auto()
    SEATED = auto()
    OUT_OF_REACH = auto()
    REFUSED = auto()


class TableAction(StrEnum):
    """What a player can do about their seat. Each value is its label."""

    JOIN = "Join a table…"
    TRY_AGAIN = "Try again"
    PLAY_FROM_HERE = "Play from here"
    STOP_WAITING = "Stop waiting"
    LEAVE = "Leave the table"
    DISMISS = "OK"


class TurnRow(Value, frozen=True):
    """A place in the turn order."""

    name: str
    is_current: bool = False
    is_mine: bool = False
    is_out: bool = False

    @property
    def remark(self) -> str:
        if self.is_current:
            return "your turn" if self.is_mine else "now"
        if self.is_out:
            return "out"
        return "you" if self.is_mine else ""


class TableStatus(Value, frozen=True):
    """Where a player stands: two short lines that stay in view, and the whole of it."""

    title: str
    detail: str
    notice: Notice[TableAction]
    is_urgent: bool = False
    """Whether the whole notice belongs on every page."""


class MyTable(Value, frozen=True, kw_only=True):
    """A character's live table, as their device knows it."""

    connection: Connection = Connection.NO_TABLE
    name: str = ""
    reason: str = ""
    """Why the table is out of reach or has refused, or what has gone wrong while seated."""
    comes_back: bool = False
    """Whether the character has a table to which they return unasked."""
    played_elsewhere: bool = False
    """Whether another laptop or window has the character, so that this one keeps out."""
    played_by_gm: bool = False
    round: int = 0
    turn_order: tuple[TurnRow, ...] = ()
    rolls: tuple[str, ...] = ()
    """The latest first."""

    @property
    def is_my_turn(self) -> bool:
        mine = any(place.is_current and place.is_mine for place in self.turn_order)
        return mine and not self.played_by_gm

    @property
    def whose_turn(self) -> str:
        """The round and who acts in it. Empty outside an encounter."""
        if not self.round:
            return ""
        order = self.turn_order
        at = next((at for at, place in enumerate(order) if place.is_current), None)
        if at is None:
            return f"Round {self.round}"
        after = next((place for place in order[at + 1 :] + order[:at] if not place.is_out), None)
        if after and after.is_mine:
            return f"Round {self.round} · you are next"
        return f"Round {self.round} · {one_line(order[at].name, 40)}"


def standing(table: MyTable) -> TableStatus:
    name = one_line(table.name, 60) or "The table"
    leave = TableAction.LEAVE if table.comes_back else TableAction.STOP_WAITING
    match table.connection:
        case Connection.NO_TABLE:
            text = (
                "Join the GM’s table on the same Wi-Fi to see the turn order and everyone’s "
                "rolls. No internet is needed, and your journal never leaves this laptop."
            )
            notice = Notice("Playing alone", text, Tone.PLAIN, [TableAction.JOIN])
            return TableStatus("Join a table", "", notice)
        case Connection.CONNECTING:
            notice = Notice(name, "Connecting. You can play meanwhile.", Tone.QUIET, [leave])
            return TableStatus(name, "Connecting…", notice)
        case Connection.KNOCKING:
            text = "Waiting for the GM to let you in. You can play meanwhile."
            notice = Notice(name, text, Tone.ACCENT, [TableAction.STOP_WAITING])
            return TableStatus(name, "Waiting to be let in", notice)
        case Connection.SEATED:
            return _seated(table, name)
        case Connection.OUT_OF_REACH:
            text = f"{table.reason} The app keeps trying. You can play on; it will catch up."
            notice = Notice(
                f"{name} is out of reach", text, Tone.WARNING, [TableAction.JOIN, leave]
            )
            return TableStatus("Table out of reach", "Play on; it will catch up", notice)
        case Connection.REFUSED:
            return _refused(table)
        case _:
            assert_never(table.connection)


def _seated(table: MyTable, name: str) -> TableStatus:
    if table.played_by_gm:
        text = "What the GM has played will arrive here when they hand the character back."
        notice: Notice[TableAction] = Notice("The GM is playing you", text, Tone.WARNING)
        return TableStatus(name, "The GM is playing you", notice, is_urgent=True)
    text = "Connected. The GM sees your sheet, but not your journal. You come back by yourself."
    notice = Notice(f"At {name}", f"{text} {table.reason}".strip(), Tone.GOOD, [TableAction.LEAVE])
    if table.is_my_turn:
        return TableStatus("Your turn", f"Round {table.round} · {name}", notice)
    return TableStatus(name, table.whose_turn or "Connected", notice)


def _refused(table: MyTable) -> TableStatus:
    actions = [TableAction.JOIN, TableAction.DISMISS]
    if table.comes_back:
        again = TableAction.PLAY_FROM_HERE if table.played_elsewhere else TableAction.TRY_AGAIN
        actions = [again, TableAction.LEAVE]
    notice = Notice("Not at the table", table.reason, Tone.BAD, actions)
    return TableStatus(notice.title, table.reason, notice, is_urgent=True)


def roll_and_result(line: str) -> tuple[str, str]:
    """A public roll's line in two: who rolled what, and the result if that is set apart."""
    roll, _, result = line.rpartition(" · ")
    return (roll, result) if roll else (line, "")


def folder_text(folders: list[str]) -> str:
    """What a character's shared folders do, or would do."""
    if not folders:
        return (
            "Between evenings, a folder that your group syncs can carry your sheet and what the "
            "GM sends."
        )
    return f"A copy without your journal stays current in {', and in '.join(folders)}."
