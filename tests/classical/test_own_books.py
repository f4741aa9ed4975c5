"""align, train and eval."""

import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtide import InputError, classical
from wordtide.classical.model import load
from wordtide.classical.sentence_alignment import align_texts
from wordtide.classical.smt.features import FEATURES

BEADS = [
    ("昔、山里に翁ありけり。", "昔、山里に老人がいた。"),
    ("朝ごとに川へ下りて水を汲み、夕べには薪を拾ひけり。", "毎朝川へ下りて水を汲んだ。夕方には薪を拾った。"),
    ("ある年、都より使ひ来たり。帝の文を持てり。", "ある年、都から使いが帝の手紙を持って来た。"),
    ("翁、笛を吹きて答へず。", "老人は笛を吹いて答えない。"),
]


@pytest.mark.parametrize("marks", ["、。", "，．"])
def test_align_finds_split_and_joined_sentences(tmp_path, marks):
    beads = [tuple(side.translate(str.maketrans("、。", marks)) for side in bead) for bead in BEADS]
    for name, side in zip("ab", zip(*beads, strict=True), strict=True):
        (tmp_path / name).write_text("".join(side), encoding="utf-8")
    rows = classical.align(tmp_path / "a", tmp_path / "b").rows
    assert [(row["source"], row["target"]) for row in rows] == beads


def test_align_reads_a_table_of_passages(tmp_path):
    source, target = ("¶".join(side) for side in zip(*BEADS, strict=True))
    (tmp_path / "book.tsv").write_text(f"work\tsource\ttarget\ntale\t{source}\t{target}\n", encoding="utf-8")
    rows = classical.align(tmp_path / "book.tsv", period="kamakura").rows
    assert [(row["work"], row["period"], row["source"]) for row in rows] == [
        ("tale", "kamakura", s) for s, _ in BEADS
    ]


def test_align_keeps_a_passage_that_has_no_translation(tmp_path):
    (tmp_path / "book.tsv").write_text(
        "source\ttarget\n春なり。\t春だ。\n夏は夜。秋は夕暮れ。\t\n", encoding="utf-8"
    )
    rows = classical.align(tmp_path / "book.tsv").rows
    assert [(row["source"], row["target"]) for row in rows[1:]] == [("夏は夜。", ""), ("秋は夕暮れ。", "")]


def test_align_names_the_file_that_has_no_text(tmp_path):
    (tmp_path / "old.txt").write_text("春なり。", encoding="utf-8")
    (tmp_path / "new.txt").write_text("It is spring.", encoding="utf-8")
    with pytest.raises(InputError, match=r"new\.txt has no Japanese"):
        classical.align(tmp_path / "old.txt", tmp_path / "new.txt")


def test_align_scores_decomposed_kana_as_it_does_composed():
    def scores(form):
        texts = [unicodedata.normalize(form, "".join(side)) for side in zip(*BEADS, strict=True)]
        return [score for _, _, score in align_texts(*texts, load().analyser)]

    assert scores("NFD") == scores("NFC")


@settings(max_examples=25)
@given(
    *[
        st.lists(st.sampled_from(side), min_size=1, max_size=150).map("".join)
        for side in zip(*BEADS, strict=True)
    ]
)
def test_align_never_loses_or_reorders_text(source, target):
    sources, targets, _ = zip(*align_texts(source, target, load().analyser), strict=True)
    assert ("".join(sources), "".join(targets)) == (source, target)


def test_a_trained_model_uses_its_own_translations(pairs_file, tmp_path):
    assert classical.train(pairs_file, tmp_path / "model", epochs=10)[0]["dev_pairs"] == 4
    assert (
        classical.translate_text("僧、舟を待たず。", model=tmp_path / "model").text()
        == "お坊さんはボートを待たない。"
    )
    overall = classical.eval(pairs_file, model=tmp_path / "model")[-1]
    assert overall["bleu"] > 95
    assert overall["copy_bleu"] < 30


def test_the_pairs_held_out_for_tuning_are_learnt_too(toy_pairs, tmp_path):
    pairs = [*toy_pairs[:9], ("翁、笛を待たず。", "老人はフルートを待たない。"), *toy_pairs[9:]]
    rows = "".join(f"{source}\t{target}\n" for source, target in pairs)
    (tmp_path / "pairs.tsv").write_text(f"source\ttarget\n{rows}", encoding="utf-8")
    classical.train(tmp_path / "pairs.tsv", tmp_path / "model")
    assert "フルート" in load(tmp_path / "model").decoder("main").system.table.words


def test_dev_pairs_tune_a_model_of_one_period_whatever_their_own(pairs_file, tmp_path):
    rows = "".join(f"{source}\t{target}\tedo\n" for source, target in BEADS)
    (dev := tmp_path / "dev.tsv").write_text(f"source\ttarget\tperiod\n{rows}", encoding="utf-8")
    classical.train(pairs_file, tmp_path / "model", dev=dev, epochs=1)
    tuned = load(tmp_path / "model").styles["default"].weights
    assert any(tuned[name] != start for name, start in FEATURES.items())


def test_eval_scores_a_file_of_translations_by_work(cli, tmp_path):
    rows = "".join(f"tale\tHeian\t{source}\t{target}\n" for source, target in BEADS)
    (tmp_path / "test.tsv").write_text(f"work\tperiod\tsource\ttarget\n{rows}", encoding="utf-8")
    (tmp_path / "out.txt").write_text("\n".join(target for _, target in BEADS), encoding="utf-8")
    run = cli(
        "classical", "eval", tmp_path / "test.tsv", "--translations", tmp_path / "out.txt", "--format", "json"
    )
    result = json.loads(run.out)
    assert [(row["name"], row["bleu"]) for row in result["rows"]] == [
        ("tale", 100),
        ("heian", 100),
        ("", 100),
    ]
    assert "ja-mecab" in result["settings"]["bleu"]
    (tmp_path / "out.txt").write_text("一行だけ", encoding="utf-8")
    with pytest.raises(InputError, match="1 lines for 4 pairs"):
        classical.eval(tmp_path / "test.tsv", translations=tmp_path / "out.txt")


def test_train_refuses_what_it_cannot_use(pairs_file, tmp_path):
    (tmp_path / "few.tsv").write_text("source\ttarget\n春なり\t春だ\n", encoding="utf-8")
    with pytest.raises(InputError, match="at least 20"):
        classical.train(tmp_path / "few.tsv", tmp_path / "model")
    with pytest.raises(InputError, match="--method lstm"):
        classical.train(pairs_file, tmp_path / "model", preset="tiny")
    assert not (tmp_path / "model").exists()
