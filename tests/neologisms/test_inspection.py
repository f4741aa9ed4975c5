import numpy as np
import pytest

from wordtide import neologisms
from wordtide.neologisms.candidates.extraction import extract
from wordtide.neologisms.candidates.kinds import SHAPES
from wordtide.neologisms.candidates.patterns import affix_of
from wordtide.neologisms.counting.text import open_text
from wordtide.neologisms.scoring.inspection import inspect

DOUBTS = {
    "一概": ("一概には", "fragment", "一概に"),
    "過器": ("ろ過器", "fragment", "ろ過器"),
    "色鮮": ("色鮮やかさ", "fragment", ""),
    "附帯決議": ("附帯決議", "variant", "付帯決議"),
    "ネコ耳": ("ネコ耳", "variant", "猫耳"),
    "私個人": ("私個人", "phrase", ""),
}


def test_examples_show_pieces_variants_and_phrases(write, sentences, edict):
    written = [longer for longer, _, _ in DOUBTS.values()] + ["発災", "脱炭素", "スペパ", "推し活"]
    with open_text(write([line for word in written for line in sentences(word, 7)])) as text:
        found = extract(text, edict, SHAPES)
        doubts = inspect(found, np.ones(len(found.words), np.bool_))
    assert {word: doubts[word].label for word in DOUBTS} == {word: each[1] for word, each in DOUBTS.items()}
    assert all(doubts[word].entry == entry for word, (_, _, entry) in DOUBTS.items() if entry)
    assert not doubts.keys() & {"発災", "脱炭素", "スペパ", "推し活"}


@pytest.mark.parametrize(("word", "is_plain"), [("再エネ", False), ("再確認", True), ("再テスト", True)])
def test_a_prefix_on_a_clipping_is_no_plain_affixation(edict, word, is_plain):
    assert affix_of(word, edict).is_plain == is_plain


def test_readings_and_full_forms_rest_on_the_text(write, sentences):
    lines = sentences("海業", 7) + sentences("公取", 7) + sentences("海外企業", 30)
    lines += ["漁村の「海業」(うみぎょう)を支える話だ。", "公正取引委員会、いわゆる公取が調べた。"]
    found = {row["word"]: row for row in neologisms.find(write(lines)).rows}
    cells = [
        tuple(found[word][name] for name in ("reading", "reading_basis", "full_form"))
        for word in ("海業", "公取")
    ]
    assert cells == [("うみぎょう", "text", ""), ("こうとり", "full form", "公正取引委員会")]


@pytest.mark.parametrize(("other", "full_form"), [("メンテナー", ""), ("エンジニア", "メンテナンス")])
def test_a_spelling_without_its_last_bar_is_no_clipping(write, sentences, other, full_form):
    lines = [line for word in ("メンテナ", "メンテナンス", other) for line in sentences(word, 7)]
    found = {row["word"]: row for row in neologisms.find(write(lines)).rows}
    assert found["メンテナ"]["full_form"] == full_form


def test_a_reading_of_a_words_end_is_not_taken_for_the_whole(write, sentences):
    lines = [*sentences("慢性蕁麻疹", 7), "これは慢性蕁麻疹(じんましん)の話だ。"]
    (row,) = [row for row in neologisms.find(write(lines)).rows if row["word"] == "慢性蕁麻疹"]
    assert row["reading"] == "まんせいじんましん"
