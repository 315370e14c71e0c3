import subprocess
import sys
from pathlib import Path

import pytest

from mm_desktop.games.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_evening_is_played_as_json_with_no_qt_loaded(game, tmp_path):
    command = [sys.executable, "-m", "tests.evenings", game, tmp_path / "home"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert (done.returncode, done.stdout.strip()) == (0, "[]"), done.stderr
