import csv
import io
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import fugashi
import pytest
import unidic_lite

from wordtide import InputError, neologisms
from wordtide.lexicon import Entry, Sense, read_entries
from wordtide.reviews import Reviews, StaleError
from wordtide.reviews.decisions import Decision, version_of

ROWS = [
    {"word": "発災", "reading": "はっさい", "pos": "n,vs", "examples": ["発災から一年。"]},
    {"word": "五年", "reading": "ごねん", "pos": "n", "examples": []},
    {"word": "メロる", "reading": "めろる", "pos": "v5r", "examples": []},
]


@pytest.fixture
def reviews(tmp_path):
    with Reviews(tmp_path / "reviews.sqlite") as opened:
        opened.set_queue(ROWS, {"method": "model"})
        yield opened


def test_decided_words_leave_the_queue_even_a_new_one(reviews):
    reviews.decide("五年", "reject")
    assert [(row["word"], row["rank"]) for row in reviews.pending()] == [("発災", 1), ("メロる", 3)]
    assert [row["word"] for row in reviews.pending(1, after=1)] == ["メロる"]
    assert reviews.queue_settings() == {"method": "model"}
    reviews.set_queue(ROWS[:2])
    assert reviews.progress() == {"pending": 1, "accept": 0, "reject": 1, "name": 0}


def test_undo_restores_the_decision_before(reviews):
    first = reviews.decide("発災", "accept", gloss="onset")
    assert first[:6] == ("発災", "accept", "はっさい", "onset", "n,vs", "発災から一年。")
    assert reviews.decide("発災", "name", reading="ほっさい")[:4] == ("発災", "name", "ほっさい", "onset")
    assert reviews.undo().verdict == "name"
    assert reviews.decisions() == [first]
    assert (reviews.undo(), reviews.undo(), reviews.decisions()) == (first, None, [])


def test_a_decision_survives_a_process_that_dies_at_once(tmp_path):
    code = "import os, sys, wordtide.reviews as r; r.Reviews(sys.argv[1]).decide('x', 'accept'); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "r"], check=False).returncode == 9
    with Reviews(tmp_path / "r") as reviews:
        assert reviews.decision("x").verdict == "accept"


def test_threads_lose_no_decision(reviews):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: reviews.decide(f"語{number}", "reject"), range(20)))
    assert reviews.progress()["reject"] == 20


def test_exports_hold_the_accepted_words_as_text(reviews, tmp_path):
    reviews.decide("発災", "accept", gloss="=onset <b>; a & b")
    reviews.decide("五年", "reject")
    assert reviews.export(tmp_path / "new.xml", "jmdict") == 1
    sense = Sense(("=onset <b>", "a & b"), ("n", "vs"))
    assert list(read_entries(tmp_path / "new.xml")) == [Entry(("発災",), ("はっさい",), (sense,))]
    stream = io.StringIO()
    reviews.write(stream, "csv")
    (row,) = csv.DictReader(io.StringIO(stream.getvalue()))
    assert (row["word"], row["gloss"]) == ("発災", "'=onset <b>; a & b")


def test_any_part_of_speech_is_exported_and_no_reading_is_made_up(reviews, tmp_path):
    reviews.decide("推せる", "accept", pos="v1,vi")
    reviews.decide("蠱る", "accept", pos="v5r")
    reviews.export(tmp_path / "new.xml", "jmdict")
    assert [entry.senses[0].pos for entry in read_entries(tmp_path / "new.xml")] == [("v1", "vi"), ("v5r",)]
    stream = io.StringIO()
    reviews.write(stream, "mecab")
    assert "ッ" not in stream.getvalue()


def test_a_new_verb_is_reviewed_as_one_and_an_empty_word_records_nothing(tmp_path):
    with pytest.raises(InputError, match="empty"):
        neologisms.review(tmp_path / "reviews", accept=["発災", " "])
    rows = neologisms.review(tmp_path / "reviews", accept=["ゾモる"]).rows
    assert [(row["word"], row["pos"]) for row in rows] == [("ゾモる", "v5r")]


def test_mecab_compiles_the_user_dictionary_and_finds_its_words(reviews, tmp_path, monkeypatch):
    reviews.decide("発災", "accept")
    reviews.decide("メロる", "accept")
    reviews.decide("銀河丸太", "name")
    reviews.export(tmp_path / "user.csv", "mecab")
    manual = (Path(__file__).parents[1] / "docs" / "neologisms.md").read_text(encoding="utf-8")
    (awkward := tmp_path / "Ann's C\\site packages").symlink_to(unidic_lite.DICDIR)
    with monkeypatch.context() as patched:
        patched.chdir(tmp_path)
        patched.setattr(unidic_lite, "DICDIR", str(awkward))
        exec(re.search(r'python -c "(import fugashi.*)"', manual)[1])
    words = fugashi.Tagger(f'-u "{(tmp_path / "user.dic").as_posix()}"')("発災した日に銀河丸太がメロった")
    found = {word.feature.lemma: (word.feature.pos2, word.feature.kana) for word in words}
    assert (found["発災"], found["メロる"]) == (("普通名詞", "ハッサイ"), ("一般", "メロッ"))
    assert found["銀河丸太"][0] == "固有名詞"


def test_other_files_are_refused_and_left_whole(tmp_path, reviews):
    (tmp_path / "notes").write_text("my notes, which are long enough to be mistaken for nothing")
    for name, statement in (("other", "CREATE TABLE t (a)"), ("reviews.sqlite", "PRAGMA user_version = 99")):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(statement)
    for name, cause in (
        ("notes", "not a database"),
        ("other", "another program"),
        ("reviews.sqlite", "format 99"),
    ):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=cause):
            Reviews(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(InputError, match="overwrite the reviews"):
        reviews.export(reviews.path, "csv")
    with pytest.raises(InputError, match="no verdict"):
        reviews.decide("発災", "maybe")


def test_review_and_export_commands(cli, tmp_path):
    file = tmp_path / "reviews.sqlite"
    assert cli("neologisms", "export", file, "-o", tmp_path / "a.xml").status == 2
    cli("neologisms", "review", file, "--accept", "ｽﾍﾟﾊﾟ", "--gloss", "good use of space")
    cli("neologisms", "review", file, "--reject", "五年")
    assert "Undid: reject 五年" in cli("neologisms", "review", file, "--undo").out
    assert cli("neologisms", "export", file, "-o", tmp_path / "a.xml").status == 0
    assert [entry.spellings for entry in read_entries(tmp_path / "a.xml")] == [("スペパ",)]


def test_a_change_made_elsewhere_is_not_overwritten_or_undone(reviews):
    first = reviews.decide("発災", "accept", gloss="onset", seen="")
    with pytest.raises(StaleError):
        reviews.decide("発災", "accept", gloss="", seen="")
    second = reviews.decide("発災", "name", seen=version_of(first))
    with pytest.raises(StaleError):
        reviews.undo(seen=version_of(first))
    assert reviews.decisions() == [second]


def test_an_undone_word_keeps_its_card_and_gloss_through_new_lists(reviews):
    reviews.decide("発災", "accept", gloss="onset")
    reviews.decide("未載", "accept", gloss="never listed")
    for _ in range(2):
        reviews.set_queue(ROWS[1:])
        reviews.undo(requeue=True)
    reviews.set_queue(ROWS[2:])
    drafts = {row["word"]: row.get("draft", {}).get("gloss") for row in reviews.pending()}
    assert drafts == {"メロる": None, "発災": "onset", "未載": "never listed"}
    assert (reviews.candidate("発災")["examples"], reviews.progress()["pending"]) == (["発災から一年。"], 3)


def test_exports_keep_an_edited_reading_and_write_no_empty_one(reviews, tmp_path):
    reviews.decide("ヴァズる", "accept", reading="ばずる", gloss="一つ；二つ; three")
    reviews.decide("メロる", "accept")
    reviews.decide("蠱活", "accept")
    reviews.export(tmp_path / "new.xml", "jmdict")
    text = (tmp_path / "new.xml").read_text("utf-8")
    assert re.findall("<reb>(.*?)</reb>", text) == ["ヴァズる", "ばずる", "メロる"]
    assert re.findall("<gloss>(.*?)</gloss>", text) == ["一つ", "二つ", "three"]
    reviews.decide("銀河丸太", "name")
    notes = neologisms.export(reviews.path, tmp_path / "user.csv", format="mecab").notes
    assert "バズル" in (tmp_path / "user.csv").read_text("utf-8") and "names" in notes[0]


@pytest.mark.parametrize(
    ("word", "reading", "entered"),
    [
        ("闇バイト", "やみばいと", "やみバイト"),
        ("バグ報告", "ばぐほうこく", "バグほうこく"),
        ("歌詞カシ", "かしかし", "かしカシ"),
        ("ネコ耳カバー", "ねこみみかばー", "ネコみみカバー"),
        ("闇バイト", "やみバイト", "やみバイト"),
        ("三ヶ月", "さんかげつ", "さんかげつ"),
        ("発災", "はっさい", "はっさい"),
    ],
)
def test_an_entrys_reading_keeps_the_words_katakana(word, reading, entered):
    assert Decision(word, "accept", reading, "", "n", "", "").entry().readings == (entered,)
