"""What the sessions need from a network, and what they offer to it.

A network knows nothing of the messages. It admits devices, keeps each connection's bytes in
order, may drop a connection at any moment, and makes all its calls on the main thread.
"""

from collections.abc import Callable
from typing import Protocol

SendToDevice = Callable[[str, bytes], None]
SendToHost = Callable[[bytes], None]


class HostSide(Protocol):
    """Hears from the network on the GM's laptop."""

    def connected(self, device_id: str) -> None: ...

    def received(self, device_id: str, content: bytes) -> None: ...

    def disconnected(self, device_id: str) -> None: ...


class PlayerSide(Protocol):
    """Hears from the network on a player's laptop."""

    def connected(self) -> None: ...

    def received(self, content: bytes) -> None: ...

    def disconnected(self) -> None: ...
