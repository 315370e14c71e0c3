"""Standard output and error, as both commands want them when they lead into a pipe or a file."""

import atexit
import errno
import io
import os
import sys


def prepare() -> None:
    """Make every letter printable, and the program's end quiet if its reader has gone."""
    # Windows would use an old code page, which lacks even the minus sign.
    use_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if use_utf8 else None, errors="backslashreplace")
    atexit.register(_discard_what_nobody_reads)


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because the program that was reading has gone."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError)


def _discard_what_nobody_reads() -> None:
    """Python flushes both streams as it ends, and would complain of a closed pipe."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError as error:
            if is_closed_pipe(error):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
