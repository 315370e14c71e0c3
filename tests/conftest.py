import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from mm_desktop.storage.worker import collect_garbage
from tests import driver
from tests.loopback import Room
from tests.making import workspace_at

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

if sys.platform == "win32":  # There, the offscreen platform must be told where the fonts are.
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"], "Fonts"))


@pytest.fixture(scope="session")
def qapp_args():
    return driver.qt_arguments()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the real library."""
    monkeypatch.setenv("MM_DESKTOP_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def garbage_between_tests():
    """As in the app, Qt's objects are never collected on a worker's thread."""
    gc.disable()
    yield
    collect_garbage()


@pytest.fixture(autouse=True)
def no_discovery(monkeypatch):
    """With no address of its own, the app announces nothing and looks for nothing."""
    monkeypatch.setattr("ifaddr.get_adapters", list)


@pytest.fixture
def until(qtbot):
    """Runs Qt's event loop until a condition holds. The limit suits a slow, busy machine."""
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path / "room") as room:
        yield room


@pytest.fixture
def workspace(tmp_path):
    return workspace_at(tmp_path / "home")


@pytest.fixture
def restart(workspace):
    """The same laptop, after the process has ended without warning."""
    return lambda: workspace_at(workspace.folders.home, seed=2)


@pytest.fixture
def user(qtbot, workspace):
    with driver.User(workspace) as user:
        yield user
