"""A phone's Wi-Fi: a relay on loopback that can fail in the ways that a real one does."""

import socket
import threading
from contextlib import suppress

from mm_desktop.table.network.addresses import LOOPBACK


class Relay:
    """Passes each connection on to the host's port."""

    def __init__(self, host_port):
        self._host_port, self._listener = host_port, socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.bytes_to_phone = 0
        self._is_up, self._sockets, self._deaf, self._lock = True, [], set(), threading.Lock()
        self._is_closed = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """End every connection, and take no new one until `mend`."""
        with self._lock:
            self._is_up = False
            for each in self._sockets:
                _hang_up(each)
            self._sockets.clear()

    def mend(self):
        self._is_up = True

    def lose_replies(self):
        """On the connections that are open, the host still hears, but the phone does not."""
        self._deaf.update(self._sockets[::2])

    def go_dead(self):
        """The connections that are open carry nothing more, and still look open."""
        self._deaf.update(self._sockets)

    def close(self):
        self._is_closed = True
        self.cut()
        socket.create_connection((LOOPBACK, self.port)).close()  # Wakes the thread that accepts.

    def _accept(self):
        with self._listener:
            while not self._is_closed:
                phone, _ = self._listener.accept()
                with self._lock:
                    host = self._dial() if self._is_up else None
                    if not host:
                        phone.close()
                        continue
                    self._sockets += [phone, host]
                threading.Thread(target=self._join, args=(phone, host), daemon=True).start()

    def _dial(self):
        with suppress(OSError):
            return socket.create_connection((LOOPBACK, self._host_port))

    def _join(self, phone, host):
        with phone, host:
            asking = threading.Thread(target=self._carry, args=(phone, host), daemon=True)
            asking.start()
            self._carry(host, phone, to_phone=True)
            asking.join()

    def _carry(self, source, target, to_phone=False):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65_536):
                if target in self._deaf:
                    continue
                if to_phone:
                    self.bytes_to_phone += len(data)
                target.sendall(data)
        if target not in self._deaf:
            _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
