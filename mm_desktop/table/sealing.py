"""Sealing what passes through the table's folder, so that only one laptop can read it.

Each laptop has a pair of keys. The public one, its `lock`, is put in the folder for others to
seal things with. PyNaCl is imported only when it is needed, since most starts do without it.
"""

from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from mm_desktop.storage import disk
from mm_desktop.storage.folders import Folders

KEY_BYTES = 32
_MAKING = Lock()


class KeyPair(NamedTuple):
    """A laptop's keys. Both are empty if they could not be saved."""

    lock: bytes = b""
    private: bytes = b""


def laptop_keys(folders: Folders) -> KeyPair:
    """This laptop's keys. If they are missing, new ones: what waits is then sealed afresh."""
    path = folders.table_keys / "folder.key"
    with _MAKING:
        try:
            content = disk.read(path)
        except disk.Missing:
            content = b""
        except disk.Unreadable:
            return KeyPair()
        if len(content) != 2 * KEY_BYTES:
            from nacl.public import PrivateKey

            key = PrivateKey.generate()
            content = bytes(key.public_key) + bytes(key)
            try:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                disk.write(path, content)
            except OSError:
                return KeyPair()
    return KeyPair(content[:KEY_BYTES], content[KEY_BYTES:])


@lru_cache(maxsize=8)  # Sealing again would give other bytes, and so rewrite the file.
def seal(content: bytes, lock: bytes) -> bytes:
    """The content, for the owner of this lock alone. Empty if that is no lock."""
    from nacl.exceptions import CryptoError
    from nacl.public import PublicKey, SealedBox

    with suppress(CryptoError):
        return SealedBox(PublicKey(lock)).encrypt(content)
    return b""


def unseal(sealed: bytes, keys: KeyPair) -> bytes:
    """The content. Raises `Unreadable` if it was sealed for another laptop, or is damaged."""
    from nacl.exceptions import CryptoError
    from nacl.public import PrivateKey, SealedBox

    try:
        return SealedBox(PrivateKey(keys.private)).decrypt(sealed)
    except CryptoError:
        raise disk.Unreadable("It is sealed for another laptop.") from None
