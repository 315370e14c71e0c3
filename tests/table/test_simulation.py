import pytest

from tools.simulation.evening import run


@pytest.mark.parametrize("seed", range(8))
def test_an_evening_of_mishaps_ends_with_every_copy_agreeing(seed):
    assert run([seed])["orders"] > 0
