from pathlib import Path

import pytest

from wordtide import drift
from wordtide.drift.learner.essay import Essay
from wordtide.drift.learner.patterns import parse_rules
from wordtide.drift.learner.table import load_table, read_classes, read_entries
from wordtide.errors import InputError

TABLES = Path(__file__).parents[3] / "tables"


def test_the_package_holds_the_tables():
    classes = read_classes(TABLES / "learner-classes.tsv")
    assert classes.members == load_table().classes.members
    assert read_entries(TABLES / "learner-errors.tsv", classes) == load_table().entries


def test_every_line_marks_its_own_example():
    missed = []
    for entry in load_table().entries:
        example = entry.example or ("" if entry.wrong else f"I like the {entry.name}.")
        advice = [found.row["say_instead"] for found in drift.learner_errors([example])]
        if not entry.loanword or (example and entry.equivalents not in advice):
            missed.append(entry.name)
    assert missed == []


@pytest.mark.parametrize(
    ("rule", "text", "matches"),
    [
        ("buy THE ~", "bought a very nice X", True),
        ("buy THE ~", "bought X", False),
        ("buy THE? ~", "buying X", True),
        ("bought THE ~", "buy a X", False),
        ("CAR ~", "cared X", False),
        ("put ... in ~", "put my old red bag in X", True),
        ("put ... in ~", "put it. Then in X", False),
        ("~ END", "X is", True),
        ("~ END", "X box", False),
        ("~ !of", "X of", False),
        ("~ ./!/?", "X?", True),
        ("MY ~", "Ken's X", True),
        ("MY ~", "it's X", False),
        ("SUBJECT ~", "I don't often X", True),
        ("BEFOREVERB ~", "my sister can also X", True),
        ("BARE ~", "without very good X", True),
        ("BARE ~", "without a good X", False),
        ("~n", "the X of", True),
        ("~n", "we X the", False),
    ],
)
def test_the_pattern_language(rule, text, matches):
    classes = load_table().classes
    essay, (parsed,) = Essay(text, classes), parse_rules(rule, classes.members)
    place = essay.tokens.index("X")
    assert parsed.matches(essay.tags, place, place + 1, "0") is matches


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cooler\tfalse\t\t", "what to say"),
        ("cooler\todd\tAC\t", "no status 'odd'"),
        ("cooler\tfalse\tAC\tturn on", "needs one of ~"),
        ("cooler\tfalse\tAC\tTHING ~", "no word class THING"),
        ("cooler\tfalse\tAC\ta//b ~", "empty choice"),
        ("\tfalse\tAC\t~", "word is missing"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "own.tsv").write_text(f"word\tstatus\tinstead\twrong\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        load_table(tmp_path / "own.tsv")
