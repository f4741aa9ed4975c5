import csv

import pytest

from wordtide import InputError
from wordtide.drift import teaching

WORDS = ["マンション", "ピアノ", "アルバイト", "ホテル", "クレーム"]


def test_a_handout_has_each_word_once_and_names_those_left_out():
    made = teaching.handout(["マンション", "ﾏﾝｼｮﾝ", "ピアノ", "<i>ヌゾヌ"], report_lang="ja")
    assert [row["loanword"] for row in made.rows] == ["マンション", "ピアノ"]
    page = made.html()
    assert "apartment" in page and "省いた語: &lt;i&gt;ヌゾヌ" in page


def test_a_quiz_is_shuffled_by_its_seed_and_keeps_the_answers_for_the_key():
    def order(seed):
        return tuple(row["loanword"] for row in teaching.quiz(WORDS, seed=seed).rows)

    assert order(1) == order(1) and len({order(seed) for seed in range(5)}) > 1
    questions, key = teaching.quiz(WORDS, seed=1).html().split('class="key"')
    assert tuple(sorted(WORDS, key=questions.index)) == tuple(sorted(WORDS, key=key.index)) == order(1)
    assert "complaint" in key and "complaint" not in questions


def test_a_clipping_is_not_marked_as_english():
    marks = {row["loanword"]: row["mark"] for row in teaching.quiz(["パソコン", "ホテル", "アルバイト"]).rows}
    assert marks == {"パソコン": "✕", "ホテル": "○", "アルバイト": "✕"}


def test_cards_are_saved_in_ankis_text_format(tmp_path):
    teaching.cards(["アルバイト", "ホテル"]).save(tmp_path / "cards.txt")
    lines = (tmp_path / "cards.txt").read_text("utf-8").splitlines()
    assert lines[:3] == ["#separator:Tab", "#html:true", "#tags column:3"]
    (front, back, tags), (_, stable, _) = csv.reader(lines[3:], delimiter="\t")
    assert (front, tags) == ('<span lang="ja">アルバイト</span>', "wordtide not-English")
    assert "part-time job" in back and "German" in back
    assert stable.startswith('<b lang="en">hotel</b>')


def test_nothing_to_teach_is_refused():
    with pytest.raises(InputError, match="too little evidence for ヌゾヌ"):
        teaching.quiz("ヌゾヌ")
