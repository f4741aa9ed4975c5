import json
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from wordtide import drift
from wordtide.drift.verdicts import MISLEADING
from wordtide.files import read_table
from wordtide.models import BUNDLED

LABELS = Path(__file__).parents[2] / "benchmarks" / "labels"


@pytest.mark.parametrize(
    ("word", "expected", "instead"),
    [
        ("クレーム", {"source": "claim", "verdict": "shifted"}, "complaint"),
        ("プレゼント", {"verdict": "stable"}, None),
        ("ﾏﾝｼｮﾝ", {"loanword": "マンション", "verdict": "false friend"}, "apartment"),
        ("mansion", {"loanword": "マンション"}, "condominium"),
        ("コンセント", {"formation": "wasei", "verdict": "false friend"}, "electrical outlet"),
        ("リップクリーム", {"basis": "dictionary", "drift": None, "verdict": "false friend"}, "lip balm"),
        ("アルバイト", {"donor": "German", "source": "Arbeit", "verdict": "not English"}, "part-time job"),
        ("パン", {"donor": "Portuguese", "verdict": "not English"}, "bread"),
        ("パソコン", {"formation": "clipping"}, "personal computer"),
        ("コンピュータ", {"loanword": "コンピューター", "verdict": "stable"}, None),
        ("クラウド", {"source": "cloud", "other_sources": ["crowd"]}, None),
        ("バス", {"source": "bus", "verdict": "stable"}, None),
        ("ヌヌヌヌヌ", {"verdict": "too little evidence", "note": "unknown word"}, None),
    ],
)
def test_textbook_cases_without_the_table(word, expected, instead):
    row = drift.show(word, model=BUNDLED / "drift")[0]
    assert {name: row[name] for name in expected} == expected
    assert instead in row["say_instead"] if instead else not row["say_instead"]


@pytest.mark.parametrize(
    ("name", "floor"),
    [("false-friends", 0.94), ("false-friends-everyday", 0.95), ("false-friends-later", 0.9)],
)
def test_drift_separates_false_friends_from_stable_loans(name, floor):
    table = read_table(LABELS / f"{name}.tsv", ["loanword", "source", "label"])
    misleads = {(row["loanword"], row["source"]): row["label"] != "stable" for row in table}
    rows = [row for row in drift.rank(list(misleads)).rows if row["drift"] is not None]
    assert len(rows) >= 0.7 * len(misleads)
    labels = [misleads[row["loanword"], row["source"]] for row in rows]
    assert roc_auc_score(labels, [row["drift"] for row in rows]) >= floor


def test_the_classifier_marks_unseen_false_friends_and_no_stable_loan():
    table = read_table(LABELS / "false-friends-later.tsv", ["loanword", "source", "label"])
    labels = {(row["loanword"], row["source"]): row["label"] for row in table}
    rows = drift.rank(list(labels), verdict=MISLEADING, model=BUNDLED / "drift").rows
    assert {labels[row["loanword"], row["source"]] for row in rows} == {"false friend"}
    assert len(rows) >= 15


def test_no_equivalent_is_cut_short():
    records = drift.load().loanwords.arrays["records"].tobytes().decode()
    assert "…" not in records


def test_flagged_words_are_one_option_away(default_ranking):
    everything = drift.rank(flagged=True).rows
    assert not any(row["flags"] for row in default_ranking)
    assert {"ライター", "ロンドン"} <= {row["loanword"] for row in everything if row["flags"]}
    assert all(row["say_instead"] for row in everything if row["verdict"] in MISLEADING)


def test_examples_and_glosses_come_from_the_users_files(cli, tmp_path):
    (tmp_path / "text.txt").write_text("古いマンションに住む。", encoding="utf-8")
    (tmp_path / "edict").write_text("マンション /(n) block of flats/\n", encoding="utf-8")
    files = "--corpus", tmp_path / "text.txt", "--lexicon", tmp_path / "edict"
    (row,) = json.loads(cli("drift", "show", "マンション", *files, "--format", "json").out)["rows"]
    assert (row["examples"], row["glosses"]) == (["古い【マンション】に住む。"], ["block of flats"])


def test_a_look_up_loads_no_heavy_library():
    script = (
        "import sys; from wordtide.cli import main; main(['drift', 'show', 'ピアノ']);"
        "sys.exit(bool({'numba', 'sklearn', 'scipy', 'fugashi', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
