"""What a released wordtide stored still opens whole. Each archive was written by a release."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from wordtide import classical, corpus, loans, neologisms, vectors
from wordtide.classical.model import load
from wordtide.classical.storage import prefixed


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*.zip")), ids=lambda path: path.stem)
def stored(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


def test_a_corpus_is_searched_and_appended_to(stored):
    (stored / "more.txt").write_text("古いマンション。", encoding="utf-8")
    corpus.build(stored / "more.txt", stored / "corpus", append=True)
    for word in (False, True):
        hits = corpus.search(stored / "corpus", "マンション", word=word).rows
        assert [(hit["left"], hit["date"]) for hit in hits] == [
            ("駅前の", "2024-04-01"),
            ("", "1999"),
            ("古い", ""),
        ]
        assert [hit["source"] for hit in hits[:2]] == ["朝刊", "日記"]


def test_vectors_keep_their_neighbours_counts_and_outputs(stored):
    space = vectors.load(stored / "vectors")
    near = vectors.near(space, "ホテル", top=2).rows
    assert [(row["neighbour"], round(row["cosine"], 3)) for row in near] == [("。", 0.95), ("帰る", 0.833)]
    assert (space.counts[space.index["マンション"]], space.outputs.shape) == (2, (15, 4))


def test_reviews_keep_every_decision(stored):
    rows = neologisms.review(stored / "reviews.sqlite").rows
    assert {row["word"]: (row["verdict"], row["reading"], row["gloss"]) for row in rows} == {
        "駅前": ("name", "えきまえ", ""),
        "五年": ("reject", "ごねん", ""),
        "推し活": ("accept", "おしかつ", "supporting an idol"),
    }


def test_a_loan_model_gives_the_same_answers(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("loans-format-1.zip"), tmp_path)
    rows = loans.classify_words(["beresion", "patuki"], model=tmp_path / "loans")
    assert [(row["donor"], row["probability"]) for row in rows] == [
        ("latin", pytest.approx(0.984, abs=1e-3)),
        ("none", pytest.approx(0.977, abs=1e-3)),
    ]


def test_the_papers_networks_give_the_same_answers(tmp_path):
    pytest.importorskip("torch")
    shutil.unpack_archive(Path(__file__).with_name("networks-format-1.zip"), tmp_path)
    rows = loans.tag_text("kami stelos tuna", model=tmp_path / "loans").rows
    assert [(row["word"], row["donor"], row["probability"]) for row in rows] == [("stelos", "don", 1.0)]
    with np.load(tmp_path / "lstm/arrays.npz") as stored:  # the analyser is too large to keep here
        arrays = {**stored, **prefixed("analyser.", load().analyser.arrays())}
    np.savez(tmp_path / "lstm/arrays.npz", **arrays)
    assert classical.translate_text("舟を見ず。", model=tmp_path / "lstm").text() == "ボートを見ない。"
