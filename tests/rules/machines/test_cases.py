import json
from pathlib import Path

import pytest

from mm_desktop.games.machines.rules.tables import Ability
from tests import cases

FILE = Path(cases.__file__).parent / "data" / "cases.jsonl"
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]
ONE_WOUND = {"do": "hit", "track": "wounds", "amount": 1}
SLEEP = {"do": "long_rest", "refresh": ["fear"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    assert cases.play(case) == case["expect"]


def test_the_command_prints_a_result_a_line(capsys):
    assert cases.main(FILE) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert printed == [case["expect"] for case in CASES]


@pytest.mark.parametrize(
    ("start", "step", "succumbs", "removed"),
    [
        ({"afflictions": {"dissociation": 3, "flashback": 3}}, ONE_WOUND, "1/20", "0"),
        ({"scores": {"wounds": 19}, "points": {"wounds": 1}}, ONE_WOUND, "1", "1"),
        ({"afflictions": {"sensitisation": 3}, "points": {"stress": 5}}, SLEEP, "0", "0"),
        (
            {"afflictions": {"sensitisation": 3}, "points": {"stress": 5}},
            SLEEP | {"rehearse": True},
            "2/3",
            "0",
        ),
    ],
)
def test_a_forecast_step_is_not_played(start, step, succumbs, removed):
    case = {"start": {"abilities": dict.fromkeys(Ability, 6), **start}, "steps": []}
    result = cases.play(case | {"steps": [{"do": "forecast", "step": step}]})
    assert result.pop("forecasts") == [{"succumbs": succumbs, "removed": removed, "exact": True}]
    assert result == cases.play(case)
