"""Kill a process that is saving, at random moments: `python -m tools.kills [TIMES]`."""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from mm_desktop.storage.document import decode
from tests.making import document, long_chronicle, workspace_at


def keep_saving(home, path):
    opened = workspace_at(Path(home)).library.open(Path(path))
    while True:
        count = int(opened.value.name) + 1
        print(count, flush=True)
        opened.change("count", opened.value.but(name=str(count), notes=f"{count} " * 500))
        opened.save()


def run(folder, times):
    dice, found = random.Random(1), Counter()
    path = (
        workspace_at(folder)
        .library.add(document(name="0", notes="0 " * 500, chronicle=long_chronicle(50)))
        .path
    )
    code = "import sys; from tools.kills import keep_saving; keep_saving(*sys.argv[1:])"
    for _ in range(times):
        command = [sys.executable, "-c", code, str(folder), str(path)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]
        ) as child:
            first = child.stdout.readline()
            time.sleep(dice.uniform(0, 0.05))
            child.kill()
            saving = int((first + child.stdout.read()).split()[-1])
        saved = decode(path.read_bytes())
        age = saving - int(saved.name)
        found["whole"] += age in (0, 1) and saved.notes == f"{saved.name} " * 500
        found["old" if age else "new"] += 1
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(run(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 500)))
