import json
from pathlib import Path

import pytest

from tests import cases

FILE = Path(cases.__file__).parent / "data" / "cases.jsonl"
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    assert cases.play(case) == case["expect"]


def test_the_command_prints_a_result_a_line(capsys):
    assert cases.main(FILE) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert printed == [case["expect"] for case in CASES]
