"""Two made-up languages that say the same things, but for one loanword that changed its topic."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from wordtide import InputError, drift, vectors
from wordtide.drift import classifier
from wordtide.drift.fitting import reading
from wordtide.drift.fitting.alignment import METHODS
from wordtide.drift.fitting.cognates import lookalikes
from wordtide.drift.loanwords import Etymon

TOPICS, WORDS = 12, 25
LETTERS = "abcdefghijklmnopqrstuvwxyz"
ENDINGS = {"j": "qwv", "e": "x"}  # so that no two words look alike by chance
SMALL = {"lang": "pretokenized", "source_lang": "pretokenized", "dim": 16, "epochs": 25, "seeds": 2}


def word(prefix, topic, number):
    return f"{prefix}{LETTERS[topic]}{LETTERS[number]}{ENDINGS[prefix]}"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("languages"), np.random.default_rng(0)
    for prefix, extras in (("j", {0: "kept", 1: "moved"}), ("e", {0: "keep", 2: "move"})):
        topics = [
            [word(prefix, t, n) for n in range(WORDS)] + [extras[t]] * 2
            if t in extras
            else [word(prefix, t, n) for n in range(WORDS)]
            for t in range(TOPICS)
        ]
        lines = (" ".join(random.choice(topics[n % TOPICS], 20)) + "\n" for n in range(3000))
        (folder / f"{prefix}.txt").write_text("".join(lines))
    seeds = (f"{word('j', t, n)},{word('e', t, n)}\n" for t in range(TOPICS) for n in range(WORDS))
    (folder / "dictionary.csv").write_text("word,translation\n" + "".join(seeds))
    (folder / "pairs.tsv").write_text("loanword\tsource\nkept\tkeep\nmoved\tmove\nunseen\tkeep\n")
    return folder


def fit(files, output=None, **options):
    texts = files / "j.txt", files / "e.txt", files / "dictionary.csv"
    return drift.fit(*texts, output, pairs=files / "pairs.tsv", **SMALL | options)


@pytest.fixture(scope="module")
def model(files):
    fit(files, files / "model", threads=2)
    return files / "model"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tells_the_moved_word_from_the_kept_one(files, method):
    moved, kept = drift.rank(model=fit(files, method=method, source_dim=12, seeds=1), flagged=True).rows
    assert (moved["loanword"], moved["verdict"], kept["loanword"]) == ("moved", "false friend", "kept")
    assert kept["cosine"] > 0.8 > moved["cosine"]


def test_the_model_is_the_same_on_any_number_of_cores(files, model):
    fit(files, files / "again", threads=1)
    assert (files / "again" / "arrays.npz").read_bytes() == (model / "arrays.npz").read_bytes()


def test_show_says_where_the_meaning_went(model):
    (row,) = drift.show("moved", model=model, pivot=["ebax"]).rows
    assert row["low"] < row["drift"] < row["high"]
    assert {near[:2] for near in row["loanword_neighbours"] + row["moved_toward"] + row["say_instead"]} == {
        "eb"
    }
    assert {near[:2] for near in row["source_neighbours"] + row["moved_from"]} == {"ec"}
    assert row["pivots"][0]["loanword"] > row["pivots"][0]["source"]


def test_given_pairs_are_all_kept(cli, files, model):
    run = cli("drift", "rank", "--pairs", files / "pairs.tsv", "--model", model, "--format", "tsv")
    assert [line.split("\t")[0] for line in run.out.splitlines()] == ["loanword", "moved", "kept", "unseen"]
    assert "too little evidence" in run.out.splitlines()[-1]


def test_vector_files_serve_as_well_as_texts(cli, files, tmp_path):
    for prefix in "je":
        vectors.train(
            files / f"{prefix}.txt", tmp_path / f"{prefix}.vec", pretokenized=True, dim=16, epochs=25
        )
    inputs = tmp_path / "j.vec", tmp_path / "e.vec", "--dictionary", files / "dictionary.csv"
    run = cli("drift", "fit", *inputs, "--pairs", files / "pairs.tsv", "-o", tmp_path / "model")
    assert (run.status, "held-out words have their translation" in run.err) == (0, True)
    rows = drift.rank(files / "pairs.tsv", model=tmp_path / "model").rows
    assert (rows[0]["loanword"], rows[0]["count"]) == ("moved", None)


def test_too_few_seeds_are_named_as_the_cause(files, tmp_path):
    (tmp_path / "few.csv").write_text("word,translation\njaax,eaax\n")
    with pytest.raises(InputError, match="Too few usable seeds"):
        drift.fit(files / "j.txt", files / "e.txt", tmp_path / "few.csv", pairs=files / "pairs.tsv")
    with pytest.raises(InputError, match="borrowing language comes first"):
        drift.fit(
            files / "e.txt",
            files / "j.txt",
            files / "dictionary.csv",
            pairs=files / "pairs.tsv",
            **SMALL | {"epochs": 1},
        )


def test_an_interval_belongs_to_its_pair(model):
    rows = drift.rank([("moved", "move"), ("moved", "ebax"), ("kept", "keep")], model=model).rows
    margins = {(row["loanword"], row["source"]): row["high"] - row["drift"] for row in rows}
    assert margins["moved", "move"] > margins["moved", "ebax"] > 0  # noise moves a high cosine least


def test_a_poor_fit_gives_no_verdict_and_says_what_would_help(files, tmp_path, caplog):
    random = np.random.default_rng(0)
    words = (files / "j.txt").read_text().split()
    (tmp_path / "j.txt").write_text("\n".join(map(" ".join, random.permutation(words).reshape(-1, 20))))
    texts = tmp_path / "j.txt", files / "e.txt", files / "dictionary.csv"
    poor = drift.fit(*texts, pairs=files / "pairs.tsv", **SMALL | {"seeds": 1})
    assert "more borrower text (60,000 tokens now" in caplog.text
    rows = drift.show(["moved", "kept"], model=poor).rows
    assert [(row["verdict"], row["say_instead"]) for row in rows] == [("too little evidence", [])] * 2
    assert "too poor" in rows[0]["note"]


def test_without_pairs_loanwords_are_found_by_spelling(files, tmp_path):
    for name, kept, moved in (("j", "hotel", "librería"), ("e", "hotel", "library")):
        text = (files / f"{name}.txt").read_text()
        for old, new in (("kept", kept), ("keep", kept), ("moved", moved), ("move", moved)):
            text = text.replace(old, new)
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "d.csv").write_text(
        (files / "dictionary.csv").read_text() + "hotel,hotel\nlibrería,ebax\n", encoding="utf-8"
    )
    model = drift.fit(tmp_path / "j.txt", tmp_path / "e.txt", tmp_path / "d.csv", **SMALL | {"seeds": 1})
    found = [
        (row["loanword"], row["source"], row["say_instead"])
        for row in drift.rank(model=model, flagged=True).rows
    ]
    assert found == [("librería", "library", ["ebax"]), ("hotel", "hotel", [])]
    card = str(drift.show("hotel", model=model))
    assert "near hotel (loanword)" in card and "near hotel (source)" in card


def test_a_translation_that_looks_alike_comes_before_a_closer_spelling():
    donor = ["the", "exit", "family", "familial", "piano", "mess"]
    found = lookalikes(
        ["éxito", "familia", "ピアノ", "mes", "perro"], donor, {"familia": ["household", "family"]}
    )
    assert found == {"éxito": "exit", "familia": "family", "ピアノ": "piano"}


def test_languages_that_are_spelt_unalike_need_pairs_before_any_training(files, tmp_path):
    with pytest.raises(InputError, match="--pairs"):
        drift.fit(tmp_path / "never read", tmp_path / "never read", files / "dictionary.csv")


def test_a_model_of_format_1_keeps_its_figures(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored" / "drift-format-1.zip", tmp_path)
    rows = drift.rank(model=tmp_path).rows
    found = [(row["loanword"], row["verdict"], round(row["drift"], 3), round(row["high"], 3)) for row in rows]
    assert found == [("moved", "false friend", 1.144, 2.34), ("kept", "stable", 0.001, 0.015)]
    assert drift.show("moved", source="ebax", model=tmp_path)[0]["high"] is None


@pytest.mark.parametrize(
    ("source", "is_marked"),
    [
        (Etymon("claim", gloss_rank="minor", common=True, equivalents=("complaint",), gain=0.3), True),
        (Etymon("present", gloss_rank="only", common=True), False),
    ],
)
def test_a_distant_source_is_marked_only_if_another_gloss_is_nearer(source, is_marked):
    assert (classifier.probability(source, 80) >= classifier.thresholds(source, 80).shifted) == is_marked


@pytest.mark.parametrize("workers", [1, 2])
def test_of_a_large_dictionary_only_what_has_vectors_is_parsed(tmp_path, monkeypatch, workers):
    lines = [
        "鯖 [さば] /(n) mackerel (Scomber japonicus)/",
        "サバ /(n) {comp} server/",
        "麺麭(ateji);麪包 [パン(P)] /(n) (por: pao) bread/(P)/",
        "サーバ /(n) server/",
        "サーバー /(n) jug/server/(P)/",
        "ダブる /(v5r) to overlap/",
        "ダブル /(n) double/",
        "或いは [あるいは] /(conj) (uk) or/(P)/",
        *(f"語{number} /(n) word{number}/" for number in range(120)),
    ]
    (path := tmp_path / "edict").write_text("\n".join(lines), "utf-8")
    words = ["サバ", "ダブル", "麺麭", "あるいは", "語7"]
    whole = reading.read_dictionary(path, words)
    monkeypatch.setattr(reading, "_MANY_LOANWORDS", 0)
    monkeypatch.setattr(reading, "_PART", 1)
    with reading.opened_dictionary(path, None, None, workers) as dictionary_for:
        found = dictionary_for(words)
    assert list(found.origins) == ["サバ", "パン", "サーバー", "ダブル"] and found.origins == whole.origins
    assert found.natives == whole.natives == {"サバ": ["mackerel"], "ダブル": ["overlap"]}
    assert found.gloss_words == {"mackerel", "server", "jug", "bread", "to", "overlap", "double", "or"}
    assert [pair for pair in found.seeds if pair[0] in words] == [("あるいは", "or"), ("語7", "word7")]
    assert len(found.seeds) < 10 < len(whole.seeds)
