from dataclasses import dataclass

import pytest
from hypothesis import settings

from wordtide.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run a wordtide command in this process: cli("drift", "show", word)."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path_factory):
    """A dictionary that the developer has fetched must not stand in for the bundled one."""
    monkeypatch.setenv("WORDTIDE_CACHE", str(tmp_path_factory.mktemp("cache")))
