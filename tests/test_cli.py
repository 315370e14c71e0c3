import json
import subprocess
import sys

import pytest

from mm_desktop.cli import main
from mm_desktop.storage.stored import encode
from tests.making import BRAMBLE, BRANNOCH, document


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("path", "name", "game"),
    [(BRANNOCH, "Brannoch Vey", "machines"), (BRAMBLE, "Bramble Underbank", "faunae")],
)
def test_show(run, path, name, game):
    assert run("show", path)[1].startswith(name)
    assert (
        json.loads(run("show", path, "--json")[1]).items() >= {"name": name, "game": game}.items()
    )


def test_a_name_cannot_steer_the_terminal(run, tmp_path):
    (tmp_path / "a.mmchar").write_bytes(encode(document(name="\x1b[2JWren")))
    assert "\x1b" not in run("show", tmp_path / "a.mmchar")[1]


@pytest.mark.parametrize(
    ("words", "total"),
    [(["2D1", "+", "3"], "5"), (["1d1 − 4"], "-3"), (["3d1", "-1d1"], "2"), (["-1d1"], "-1")],
)
def test_the_total_comes_last(run, words, total):
    assert run("roll", *words)[1].split()[-1] == total


def test_a_roll_shows_its_label(run):
    assert run("roll", "2W1+5 # attack")[1] == "2d1+5 (attack): 1 + 1 + 5 = 7\n"


def test_odds(run):
    assert json.loads(run("odds", "2d3", "--json")[1]) == {
        "2": "1/9",
        "3": "2/9",
        "4": "1/3",
        "5": "2/9",
        "6": "1/9",
    }
    assert "mean 4" in run("odds", "2d3")[1]


@pytest.mark.parametrize(
    "arguments",
    [
        ("roll", "1d0"),
        ("roll",),
        ("odds", "100000000d20"),
        ("odds", "1000d1000"),
        ("show", "no\nsuch"),
        ("show", "."),
    ],
)
def test_an_error_is_one_line_and_a_failure(run, arguments):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)


@pytest.mark.parametrize("module", ["mm_desktop", "mm_desktop.cli"])
def test_a_wrong_option_is_one_line_too(module):
    done = subprocess.run(
        [sys.executable, "-m", module, "--nonsense"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
