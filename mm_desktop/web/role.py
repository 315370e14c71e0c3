"""What a browser is at the table: a player, someone who has no character yet, or a display."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from mm_desktop.storage.taps import LastTap
from mm_desktop.views.blocks import Block
from mm_desktop.web.controls import Controls
from mm_desktop.web.messages import Dialog, Header, Tab, Tap


class Role(ABC):
    """Draws one device's screen, part by part, with buttons and forms from `controls`.

    It is drawn again after each tap and each change of the campaign. It outlives a connection,
    so that a reload finds its dialogs open.
    """

    def __init__(self) -> None:
        self.controls = Controls()

    @abstractmethod
    def header(self) -> Header: ...

    @abstractmethod
    def tabs(self) -> Sequence[Tab]:
        """At least one."""

    @abstractmethod
    def page(self, key: str) -> Sequence[Block]:
        """The blocks of the page that is in view."""

    def notices(self) -> Sequence[Block]:
        return ()

    def result(self) -> Sequence[Block]:
        return ()

    def dialogs(self) -> Sequence[Dialog]:
        return self.controls.dialogs()

    def take(self, tap: Tap, record: LastTap) -> None:
        """Act on a tap. A role that changes a character keeps `record` in the same save."""
        self.controls.take(tap)

    def last_tap(self, visit: str) -> LastTap | None:
        """The last record that `take` has kept of a visit."""
        return None

    def first_unsaved(self, visit: str) -> int | None:
        """The number of the earliest tap whose change a crash would still lose."""
        return None

    def close(self) -> None:
        """Stop following anything, since the device has another role or the table has closed."""
        self.controls.close_all()
