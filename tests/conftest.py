import random

import pytest
from hypothesis import settings

from mm_desktop.play.cup import Cup
from mm_desktop.play.desk import Desk
from tests import driver
from tests.making import desk_at

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp_args():
    return driver.qt_arguments()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the real library."""
    monkeypatch.setenv("MM_DESKTOP_HOME", str(tmp_path / "home"))


@pytest.fixture
def desk(tmp_path):
    return desk_at(tmp_path / "home")


@pytest.fixture
def restart(desk):
    """The same laptop, after the process has ended without warning."""
    return lambda: Desk(desk.folders, Cup(random.Random(2)))


@pytest.fixture
def user(qtbot, desk):
    with driver.User(desk) as user:
        yield user
