import pytest

from tests.players import Players


@pytest.fixture
def gm(user):
    return user.start(gm=True)


@pytest.fixture
def players(user, gm, tmp_path):
    with Players(user, tmp_path) as players:
        yield players
