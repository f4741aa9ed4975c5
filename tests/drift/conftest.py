import pytest

from wordtide import drift


@pytest.fixture(scope="session")
def default_ranking():
    return drift.rank().rows
