from pathlib import Path
from typing import Annotated

import pytest

from wordtide.cli import COMMANDS
from wordtide.cli.signatures import Argument, Option, command

DEFAULTS = {"words": ["a"], "later": None, "known": None, "size": 5, "wide": False, "demote": None}


@pytest.mark.parametrize(
    ("arguments", "changed"),
    [
        ("x a", {"words": ["a"]}),
        ("x a --top 2 b", {"words": ["a", "b"], "size": 2}),
        ("x a --known k --known=l --all", {"known": [Path("k"), Path("l")], "wide": True}),
        ("x a --no-demote --later -1", {"demote": False, "later": "-1"}),
        ("x - --demote", {"words": ["-"], "demote": True}),
    ],
)
def test_arguments_reach_the_function_in_their_annotated_types(arguments, changed):
    received = {}

    def action(
        first: str,
        words: Annotated[list[str], Argument()],
        later: str | None = None,
        known: list[Path] | None = None,
        size: Annotated[int, Option("--top", min=1)] = 5,
        wide: Annotated[bool, Option("--all")] = False,
        demote: bool | None = None,
    ):
        received.update(words=words, later=later, known=known, size=size, wide=wide, demote=demote)

    command(action).main(arguments.split(), standalone_mode=False)
    assert received == DEFAULTS | changed


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    run = cli(name, "--help")
    assert (run.status, run.out.split()[:3]) == (0, ["Usage:", "wordtide", name])


@pytest.mark.parametrize("arguments", ["drift rank --top 0", "drift show", "drift nothing", "nothing"])
def test_a_wrong_command_line_exits_with_2(cli, arguments):
    run = cli(*arguments.split())
    assert (run.status, run.out) == (2, "")
    assert "Usage" in run.err
