"""How much the network takes, and how long it waits. Times are in seconds."""

from mm_desktop.engine.values import Refused, Value

MIB = 2**20


class Limits(Value, frozen=True):
    """The limits of one laptop's connections."""

    message_bytes: int = 16 * MIB
    queued_bytes: int = 48 * MIB
    """A device that falls further behind than this is dropped, and connects again."""
    messages_per_second: int = 200
    bytes_per_second: int = 16 * MIB
    """A device that sends faster than either rate is read more slowly. Nothing is lost."""
    undelivered_messages: int = 16
    """Reading stops while this many of a connection's messages wait for the main thread."""
    devices: int = 128
    connections: int = 200
    strangers_per_address: int = 24
    """Connections from one address that have not been let in. A browser makes six."""
    waiting_knocks: int = 12
    knocks_per_minute: int = 6
    """From one address."""
    greeting_wait: float = 5.0
    heartbeat: float = 2.0
    silence: float = 6.0
    """After this the other side is pinged, and has half as long again to answer."""
    first_retry: float = 0.25
    longest_retry: float = 5.0

    def require_size(self, message: bytes) -> None:
        """Refuse to send what the other side would not take."""
        if len(message) > self.message_bytes:
            most = self.message_bytes // MIB
            raise Refused(f"That is too large to send to the table: the most is {most} MiB.")
