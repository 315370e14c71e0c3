"""The player's "Join a table" dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.table.advice import advice_button
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.fields import LineEdit
from mm_desktop.desktop.widgets.layout import Panel, Slot, chain_focus, column, fill, row, section
from mm_desktop.desktop.widgets.text import ElidedLabel, Label
from mm_desktop.table.network.addresses import Destination, parse_destination
from mm_desktop.table.network.guest import Guest, State
from mm_desktop.table.network.network import Network
from mm_desktop.views.marks import Tone


class JoinDialog(Dialog):
    """Opens at once, and closes when the table lets the player in. Cancel gives up the attempt.

    `join` starts an attempt, with `Network.join`.
    """

    given_up = Signal()
    """The dialog has been cancelled after an attempt, which has ended."""

    def __init__(
        self, parent: QWidget, network: Network, join: Callable[[Destination], Guest]
    ) -> None:
        intro = "Be on the same Wi-Fi as the GM. No internet is needed."
        super().__init__(parent, "Join a table", intro, width=540)
        self._join = join
        self._guest: Guest | None = None
        self._tables, self._status = Slot(), Slot()
        self.field = LineEdit("Link or address", hint="Paste the GM’s link, or type the address")
        self.on_enter = self._join_typed
        self.add(
            section("Tables nearby", [], self._tables),
            section("Link or address", [], row((self.field, 1), Button("Join", self._join_typed))),
            self._status,
            None,
        )
        self._play_on = Button("Play while I wait", self._keep_waiting, "primary")
        fill(self.footer, [advice_button(), None, Button("Cancel", self.reject), self._play_on])
        self._play_on.hide()
        self._status.hide()
        self.show_tables(())
        self._stop_searching = network.search(self.show_tables)
        self.finished.connect(self._closed)
        self.destroyed.connect(lambda: self._finish())  # Its window may close first.
        self.field.setFocus()
        self.present()

    def show_tables(self, tables: tuple[Destination, ...]) -> None:
        if self._tables.needs_rebuild(tables):
            none = Label("None yet. A table appears here when its GM opens it.", "muted", wrap=True)
            self._tables.set_content(column(*map(self._line, tables), gap=4) if tables else none)
            chain_focus(self)
            self.grow()

    def join(self, destination: Destination) -> None:
        """Try a table, in place of any that is being tried."""
        self._give_up()
        self.problem.hide()
        self._guest = self._join(destination)
        self._guest.watchers.append(self._refresh)
        self._refresh()

    def _line(self, table: Destination) -> Panel:
        button = Button("Join", partial(self.join, table), "primary")
        button.setAccessibleName(f"Join {table.name}")
        address = ElidedLabel(str(table.addresses[0]), "muted")
        words = column(ElidedLabel(table.name, "bold"), address, gap=0)
        return Panel(row((words, 1), button, margin=(10, 6)), "raised")

    def _join_typed(self) -> None:
        self.join(parse_destination(self.field.text()))

    def _refresh(self) -> None:
        guest = self._guest
        if not guest:
            return
        self._play_on.setVisible(guest.state is State.KNOCKING)
        match guest.state:
            case State.CONNECTED:
                self.accept()
            case State.CONNECTING:
                self._show_status("Connecting…", guest.table_name, Tone.ACCENT)
            case State.KNOCKING:
                self._show_status("Waiting for the GM to let you in", guest.table_name, Tone.ACCENT)
            case State.RETRYING:
                self._show_status("Still trying…", guest.reason, Tone.WARNING)
            case State.ENDED:
                self._show_status("Not joined", guest.reason, Tone.BAD)

    def _show_status(self, heading: str, detail: str, tone: Tone) -> None:
        words = column(Label(heading, "bold", tone), Label(detail, wrap=True), gap=2, margin=12)
        self._status.set_content(Panel(words, tone=tone))
        self.grow()

    def _keep_waiting(self) -> None:
        """Close the dialog, and leave the knock with whoever started it."""
        if self._guest:
            self._guest.watchers.remove(self._refresh)
        self._guest = None
        self.accept()

    def _closed(self) -> None:
        unfinished = self._guest and self._guest.state is not State.CONNECTED
        self._finish()
        if unfinished:
            self.given_up.emit()

    def _finish(self) -> None:
        self._stop_searching()
        self._stop_searching = lambda: None
        self._give_up()

    def _give_up(self) -> None:
        """Stop following the attempt, and end it unless it has succeeded."""
        guest, self._guest = self._guest, None
        if guest:
            guest.watchers.remove(self._refresh)
            if guest.state is not State.CONNECTED:
                guest.close()
