from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordtide import neologisms
from wordtide.neologisms.scoring.classifier import Classifier
from wordtide.neologisms.scoring.currency import Figures
from wordtide.neologisms.scoring.trees import DEPTH, SPLITS, Trees


@given(st.dictionaries(st.sampled_from(["発災", "スペパ", "推し活", "的"]), st.integers(1, 255), min_size=1))
def test_figures_survive_packing_and_an_absent_string_has_none(given_figures):
    table = Figures.unpack(Figures.of({word: [7, value] for word, value in given_figures.items()}).packed())
    rows = table.look_up([*given_figures, "混焼"]).tolist()
    assert rows == [*([7, value] for value in given_figures.values()), [0, 0]]


def test_each_row_goes_down_the_trees_of_its_fold():
    """Level n asks about feature n, so a row's features spell its leaf in binary."""
    levels = np.repeat(np.arange(DEPTH, dtype=np.uint16), 2 ** np.arange(DEPTH))
    leaves = np.arange(2 * (SPLITS + 1), dtype=np.float16).reshape(2, 1, 1, -1)
    trees = Trees(np.tile(levels, (2, 1, 1, 1)), np.full((2, 1, 1, SPLITS), 0.5, np.float32), leaves)
    rows = np.array([[0, 1, 0, 1], [1, 1, 1, 0], [0, 1, 0, 1]], np.float32)
    assert trees.log_odds(rows, np.array([0, 0, 3])).tolist() == [[5], [14], [16 + 5]]


def test_brands_and_plain_compounds_go_behind_words_used_alike(write, everyday, sentences, tmp_path):
    """By the trees alone, without the verdicts that the model remembers."""
    model = Classifier.load()
    replace(model, acceptance=replace(model.acceptance, verdicts=None)).save(tmp_path / "model")
    words, brands = ["発災", "肌感", "脱炭素", "リスキリング"], ["モバゲー", "ニトリ", "ファミマ"]
    compounds = ["採用情報", "利用状況", "会議内容"]
    text = write(everyday + [line for word in words + brands + compounds for line in sentences(word, 14)])
    rows = {row["word"]: row for row in neologisms.find(text, model=tmp_path / "model").rows}
    assert {rows[word]["label"] for word in words} == {"word"}
    assert max(rows[word]["score"] for word in compounds) < min(rows[word]["score"] for word in words)
    assert {rows[word]["label"] for word in brands if word in rows} == {"name"}


def test_a_remembered_verdict_counts(write, everyday, sentences, tmp_path):
    model = Classifier.load()
    verdicts = Figures.of({"発災": [4]})
    replace(model, acceptance=replace(model.acceptance, verdicts=verdicts)).save(tmp_path / "model")
    text = write(everyday + sentences("発災", 14) + sentences("混焼", 14))
    labels = {row["word"]: row["label"] for row in neologisms.find(text, model=tmp_path / "model").rows}
    assert labels["混焼"] == "word" != labels["発災"]


def test_listed_words_may_hold_spaces_and_control_characters(write, everyday, sentences):
    words = ["発 災", "混\v焼", "A\x7f"]
    text = write(everyday + [f"{line}\t備考" for word in words for line in sentences(word, 14)])
    rows = neologisms.find(text, candidates=write(words, "list.txt")).rows
    assert next(row["count"] for row in rows if row["word"] == "発 災") == 14
