"""Fill a real filesystem under an open character: `python -m tools.full_disk FOLDER`.

FOLDER must be an empty, small filesystem of its own, such as a 1 MiB tmpfs.
"""

import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from mm_desktop.storage.document import decode
from tests.making import BRANNOCH, workspace_at


def run(small, home):
    assert shutil.disk_usage(small).total < 64 * 2**20, "that filesystem is not small"
    path = Path(shutil.copy(BRANNOCH, small))
    opened = workspace_at(home).library.open(path)
    with suppress(OSError), (small / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    opened.rename("Saved at last")
    opened.save()
    assert opened.file.failure == "The disk is full." and path.read_bytes() == BRANNOCH.read_bytes()
    reopened = workspace_at(home).library.open(path)
    assert reopened.value.name == "Saved at last"
    (small / "filler").unlink()
    reopened.sync()
    assert decode(path.read_bytes()).name == "Saved at last"
    print("The old file stayed whole, and the change outlived a restart and was saved later.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(sys.argv[1]).resolve(), Path(scratch) / "home")
