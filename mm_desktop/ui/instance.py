"""One running app for each library, so that no file has two writers on one laptop."""

import json
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject

_PATIENCE = 5.0


class Instance(QObject):
    def __init__(self, home: Path) -> None:
        super().__init__()
        with suppress(OSError):
            home.mkdir(parents=True, exist_ok=True)
        self._name = f"mm-desktop-{zlib.crc32(os.fsencode(home)):08x}"
        self._lock = QLockFile(str(home / "running.lock"))
        self._lock.setStaleLockTime(0)  # Stale only when its process has gone.

    def hand_over(self, request: Any) -> bool:
        """Give the request to an app that is running already. False if this one is the first."""
        deadline = time.monotonic() + _PATIENCE
        while (
            not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError
        ):
            from PySide6.QtNetwork import QLocalSocket  # A first start does without.

            socket = QLocalSocket()
            socket.connectToServer(self._name)
            if socket.waitForConnected(500):
                socket.write(json.dumps(request).encode() + b"\n")
                socket.waitForBytesWritten(1_000)
                socket.disconnectFromServer()
                return True
            if time.monotonic() > deadline:
                break
            time.sleep(0.1)  # It may be starting too.
        return False

    def listen(self, heard: Callable[[Any], object]) -> None:
        from PySide6.QtNetwork import QLocalServer

        if not self._lock.isLocked():
            return
        server = QLocalServer(self)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        QLocalServer.removeServer(self._name)
        server.listen(self._name)

        def accept() -> None:
            socket = server.nextPendingConnection()

            def read() -> None:
                while socket.canReadLine():
                    heard(json.loads(bytes(socket.readLine().data())))

            socket.readyRead.connect(read)
            socket.disconnected.connect(socket.deleteLater)
            read()

        server.newConnection.connect(accept)

    def close(self) -> None:
        self._lock.unlock()
