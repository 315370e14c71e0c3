"""Delivers the network's events on Qt's thread, as soon as they come."""

from PySide6.QtCore import QObject, Qt, Signal, Slot

from mm_desktop.table.network.network import Network


class NetworkBridge(QObject):
    """Make one for the app's `Network`, before any table is opened or joined."""

    _woken = Signal()

    def __init__(self, network: Network, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.network = network
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        network.inbox.wake = lambda: self._woken.emit()

    @Slot()
    def _deliver(self) -> None:
        self.network.inbox.deliver()
