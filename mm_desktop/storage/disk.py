"""Reading and writing bytes so that a file is never left half-written."""

import errno
import os
import re
import stat
import sys
import time
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mm_desktop.engine.values import Refused

MAX_BYTES = 64 * 2**20
NOT_THERE = "The file or its folder is not there."
if sys.platform == "win32":  # It gives the same error for a file that is open, say in a PDF reader.
    _DENIED = "The file is open in another program, or is read-only, or not yours to use."
else:
    _DENIED = "The file or its folder is read-only, or not yours to use."
_TEMPORARY = ".mm-{}.tmp"
_REPLACE_PAUSES = (0.02, 0.05, 0.1, 0.2)


class FileStatus(NamedTuple):
    """What the system records of a file. It changes whenever the file is rewritten or replaced."""

    modified_ns: int
    changed_ns: int
    size: int
    inode: int


Stamp = FileStatus | None


class Unreadable(Refused):
    """A file that cannot be used. The message names the cause, but not the file."""


class ReadFailed(Unreadable):
    """The system would not read a file. That may pass, and says nothing about its content."""


class Missing(ReadFailed):
    """There is no file at the path."""


def new_id() -> str:
    """A random id of 16 hexadecimal digits."""
    return os.urandom(8).hex()


def cause_of(error: Exception) -> str:
    """A sentence that tells the user why a file operation failed."""
    if isinstance(error, OSError):
        return {
            errno.ENOSPC: "The disk is full.",
            errno.ENOENT: NOT_THERE,
            errno.EACCES: _DENIED,
            errno.EBUSY: "Another program is using the file.",
            errno.EROFS: "The disk is read-only.",
        }.get(error.errno or 0, f"{error.strerror or error}.")
    return str(error)


def real(path: Path) -> Path:
    """The file behind any links. Unlike `Path.resolve`, it does not raise for a loop of them."""
    return Path(os.path.realpath(path))


def is_pdf(path: Path) -> bool:
    """Whether the file's content is a PDF, whatever its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(5) == b"%PDF-"
    return False


def require_stamp(path: Path) -> Stamp:
    """A file's status, or None if there is no file. Raises `ReadFailed` if that is not known."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ReadFailed(cause_of(error)) from error
    return FileStatus(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def stamp_of(path: Path) -> Stamp:
    """A file's status, or None if it cannot be had for any reason."""
    try:
        return require_stamp(path)
    except ReadFailed:
        return None


def read(path: Path) -> bytes:
    """A file's content. Raises `Unreadable` with the cause if it cannot be had."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("It is a folder or a device, not a file.")
        if status.st_size > MAX_BYTES:
            raise Unreadable(f"It is larger than the limit of {MAX_BYTES // 2**20} MiB.")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Missing(cause_of(error)) from error
    except OSError as error:
        raise ReadFailed(cause_of(error)) from error


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step, or raise `OSError` and leave it as it was.

    Not QSaveFile: in PySide6 6.8 it reports success on a full disk and leaves an empty file.
    """
    target = real(path)
    mode = None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not stat.S_ISREG(mode):
        raise OSError("That is a folder or a device, not a file")
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "read-only")
    temporary = target.with_name(_TEMPORARY.format(new_id()))
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # FAT sticks and some shares have no permissions.
                    temporary.chmod(stat.S_IMODE(mode))
            file.write(content)
            file.flush()
            _flush_to_disk(file.fileno())
        # On Windows, scanners and sync tools hold a fresh file for a moment.
        for pause in _REPLACE_PAUSES:
            with suppress(PermissionError):
                temporary.replace(target)
                return
            time.sleep(pause)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # A Mac's fsync leaves the data in the drive's cache. It is still the best that a share has.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some shares cannot flush on demand. Any other error means that data was not written.
        if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOSYS):
            raise


def write_own(path: Path, content: bytes) -> None:
    """Write into one of the app's own folders, which is made on demand."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write(path, content)


def remove(path: Path) -> None:
    """Delete a file if it is there, or raise `OSError`."""
    with suppress(FileNotFoundError):
        if sys.platform == "win32":  # It alone will not delete a file that is marked read-only.
            path.chmod(stat.S_IWRITE)
        path.unlink()


def unused(path: Path) -> Path:
    """This path if no file is there, or else a free path with a similar name."""
    while os.path.lexists(path):
        path = path.with_stem(f"{path.stem[:60]}-{new_id()[:4]}")
    return path


def remove_leftovers(folder: Path) -> None:
    """Remove the temporary files that a killed process left."""
    with suppress(OSError):
        for leftover in folder.glob(_TEMPORARY.format("*")):
            if time.time() - leftover.stat().st_mtime > 3600:
                leftover.unlink()


def safe_stem(name: str) -> str:
    """A name as Windows, macOS and Linux all accept it, and short enough for any suffix."""
    kept = ""
    for character in unicodedata.normalize("NFC", name[:200]):
        is_mark = unicodedata.category(character).startswith("M")
        # A combining mark is part of the letter before it, as the vowels of किरण are.
        kept += character if character.isalnum() or (is_mark and kept[-1:].strip()) else " "
    stem = " ".join(kept.split())[:40].strip() or "Unnamed"
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)[\d¹²³]", stem)
    return f"{stem}_" if reserved else stem
