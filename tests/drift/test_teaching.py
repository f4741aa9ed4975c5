import csv
import html
import re

import pytest

from wordtide import InputError
from wordtide.drift import teaching
from wordtide.drift.senses.offensive import is_offensive
from wordtide.scan import scan_text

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


def test_a_quiz_key_agrees_with_the_handout():
    words = ["テレビ", "パソコン", "スーパー", "ホテル", "アルバイト"]
    marks = {row["loanword"]: row["mark"] for row in teaching.quiz(words).rows}
    assert [marks[word] for word in words] == ["○", "○", "✕", "○", "✕"]
    assert [row["verdict"] == "stable" for row in teaching.handout(words).rows] == [
        True,
        True,
        False,
        True,
        False,
    ]


def test_a_word_can_be_taught_in_a_chosen_sense():
    rows = teaching.handout(["バイト", ("バイト", "byte"), ("ハンドル", "handlebars")]).rows
    assert [row["sense"] for row in rows] == ["part-time job", "byte", "handlebars"]


def test_a_rare_sense_does_not_hide_what_the_word_usually_means():
    for make in (teaching.handout, teaching.quiz):
        assert "running; in another sense: tank top" in make(["ランニング"]).html()
    assert "running、別の意味では tank top" in teaching.cards(["ランニング"], report_lang="ja")[0]["back"]
    words = [("ランニング", "tank top"), ("アイス", "iced"), "マンション", "ピアノ"]
    assert [row["usually"] for row in teaching.handout(words).rows] == [""] * 4


def test_own_senses_with_one_label_are_each_taught_as_itself(tmp_path):
    own = tmp_path / "own.tsv"
    own.write_text(
        "word\tsource\tstatus\tenglish\tcues\nピアノ\tpiano\tfalse\torgan\t\nピアノ\torgan\t\t\t教会\n",
        "utf-8",
    )
    chosen = [(row["word"], row["sense"]) for row in scan_text("教会のピアノ。", senses=[own]).rows]
    assert [(row["sense"], row["verdict"]) for row in teaching.handout(chosen, senses=own).rows] == [
        ("organ 2", "stable")
    ]


def test_a_sense_that_is_named_like_its_source_is_taught_as_itself():
    rows = teaching.handout([("ランニング", "running"), "ランニング"]).rows
    assert [(row["sense"], row["verdict"]) for row in rows] == [
        ("running", "stable"),
        ("tank top", "shifted"),
    ]


def test_pupils_get_an_explanation_and_an_example_and_nothing_offensive():
    words = ["ヤンキー", "バスター", "マンション", "ポルノ"]
    for made in teaching.handout(words), teaching.quiz(words):
        assert not is_offensive(re.sub("<[^>]*>", " ", made.html(fragment=True)))
        assert "ポルノ" not in made.html() and made.notes[-1] == "Left out, as unfit for a class: 1."
    (row,) = (handout := teaching.handout("マンション")).rows
    assert all(row[part] in html.unescape(handout.html()) for part in ("explanation", "wrong", "right"))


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


def test_a_handout_does_not_mark_another_senses_right_english_as_wrong():
    text = re.sub("<[^>]*>", "", teaching.handout(["パンク"]).html())
    assert "be overloaded (false friend)" in text and "✕ be overloaded" not in text
