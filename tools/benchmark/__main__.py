"""Runs the parts that are named on the command line, or else all."""

import sys
import tempfile
from pathlib import Path

from tools.benchmark.adventures import adventures
from tools.benchmark.measuring import start_qt
from tools.benchmark.phones import phones
from tools.benchmark.rules import forecasts, odds, worked_cases
from tools.benchmark.starts import starts
from tools.benchmark.table import tables
from tools.benchmark.windows import boards, crowds, repaints, slow_disk

if __name__ == "__main__":
    qt = start_qt()
    with tempfile.TemporaryDirectory() as folder:
        parts = {
            "starts": starts,
            "repaints": lambda at: [repaints(at, 2_000, 16), repaints(at, 20_000, 50)],
            "boards": boards,
            "adventures": adventures,
            "crowds": crowds,
            "disk": slow_disk,
            "tables": tables,
            "phones": phones,
            "odds": lambda at: odds(),
            "forecasts": lambda at: forecasts(),
            "cases": worked_cases,
        }
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
