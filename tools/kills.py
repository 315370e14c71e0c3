"""Kill a process that is saving, at random moments: `python -m tools.kills [TIMES]`."""

import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from mm_desktop.storage.document import decode
from tests.making import document, journal, journal_text, long_chronicle, workspace_at

MAX_SAVES = 10_000


def keep_saving(home, path, started, saving):
    """Open the character as the app does, and save ever higher numbers in its name and notes."""
    opened = workspace_at(home).library.open(path)
    if opened.file.conflict or opened.file.unsaved:
        return  # The last kill left the file at odds with its backups.
    for _ in range(MAX_SAVES):
        count = saving.value = int(opened.value.name) + 1
        opened.change(
            "count", opened.value.but(name=str(count), journal=journal(f"{count} " * 500))
        )
        opened.save()
        started.value = 1  # After the first save, so that the kill finds it saving.


def run(folder, times, start_method="spawn"):
    """Count the kills that left the file whole, and those that left the old state or the new."""
    chance, found = random.Random(1), Counter()
    first = document(name="0", journal=journal("0 " * 500), chronicle=long_chronicle(50))
    path = workspace_at(folder).library.add(first).path
    processes = multiprocessing.get_context(start_method)
    started, saving = processes.RawValue("i"), processes.RawValue("q")
    for _ in range(times):
        started.value, deadline = 0, time.monotonic() + 60
        child = processes.Process(target=keep_saving, args=(folder, path, started, saving))
        child.start()
        while not started.value and child.is_alive() and time.monotonic() < deadline:
            time.sleep(0.001)
        time.sleep(chance.uniform(0, 0.015))
        child.kill()
        child.join()
        child.close()
        assert started.value, "the file did not open cleanly"
        saved = decode(path.read_bytes())
        age = saving.value - int(saved.name)
        if age in (0, 1) and journal_text(saved) == f"{saved.name} " * 500:
            found["whole"] += 1
        found["old" if age else "new"] += 1
        # Left to pile up, these would make later rounds spend their time on listing them.
        for temporary in folder.rglob(".mm-*.tmp"):
            found["during a write"] += 1
            temporary.unlink()
    return found


if __name__ == "__main__":
    # A fork needs no imports, so a round takes little longer than its saves.
    method = "fork" if sys.platform == "linux" else "spawn"
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(run(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 500, method)))
