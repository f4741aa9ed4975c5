from dataclasses import replace

import pytest

from wordtide.data import catalogue
from wordtide.lexicon import Lexicon, bundled_lexicon, load_lexicon, traits
from wordtide.lexicon.clippings import FullForms
from wordtide.lexicon.formats.edict import parse_edict
from wordtide.lexicon.supplement import Supplement

LINES = [
    "格付け [かくずけ] /(ik) (n,vs) rating/",
    "格付け [かくづけ] /(n,vs) rating/(P)/",
    "ＣＤ [シーディー] /(n) (abbr) compact disc/",
    "安藤 [あんどう] /(s) Ando/",
    "パリ /(n) Paris (France)/",
]


def test_a_lexicon_survives_saving(tmp_path):
    Lexicon.from_entries(parse_edict(LINES, "f"), "sample").save(tmp_path / "lexicon")
    lexicon = Lexicon.load(tmp_path / "lexicon")
    assert sorted(lexicon.headwords) == ["CD", "パリ", "格付け"]
    assert (lexicon.title, lexicon.reading("格付け"), lexicon.reading("CD")) == (
        "sample",
        "かくづけ",
        "しーでぃー",
    )
    assert lexicon.traits("格付け") == traits.HEADWORD | traits.COMMON | traits.NOUN | traits.SURU
    assert lexicon.traits("パリ") & traits.PROPER
    assert ("安藤" in lexicon, lexicon.has_word("安藤"), "格付" in lexicon) == (True, False, False)


def test_a_hidden_word_leaves_no_trace():
    lexicon = Lexicon.from_entries(parse_edict(LINES, "f")).without({"格付け", "安藤"})
    assert ("格付け" in lexicon, "安藤" in lexicon, lexicon.other_spellings("格付")) == (False, False, [])
    assert lexicon.traits("CD") & traits.ABBREVIATION


@pytest.mark.parametrize(
    ("word", "entry"),
    [
        ("格付", "格付け"),
        ("價値", "価値"),
        ("髙校", "高校"),
        ("ヴァイオリニスト", "バイオリニスト"),
        ("コムギ", "小麦"),
        ("締る", "締まる"),
    ],
)
def test_other_spellings(word, entry):
    assert entry in bundled_lexicon().other_spellings(word)


def test_a_long_vowel_tells_short_words_apart():
    assert "ビール" not in bundled_lexicon().other_spellings("ビル")


def test_lexicon_replaces_and_known_adds(tmp_path):
    (tmp_path / "mine.txt").write_text("専焼\n", encoding="utf-8")
    replaced, added = load_lexicon(tmp_path / "mine.txt"), load_lexicon(known=[tmp_path / "mine.txt"])
    assert [word in replaced for word in ("専焼", "時間", "発災")] == [True, False, False]
    assert all(word in added for word in ("専焼", "時間", "発災"))
    assert "2021-02-03" in added.title


def test_the_supplement_tells_words_from_names_and_survives_saving(tmp_path):
    older = Lexicon.from_entries(parse_edict(LINES[:2], "f"))
    Supplement.of(parse_edict(LINES, "f"), older.words, "newer").save(tmp_path / "supplement")
    lexicon = replace(older, supplement=Supplement.load(tmp_path / "supplement"))
    assert (len(lexicon.supplement.words), len(lexicon.supplement.names)) == (3, 1)
    assert [word in lexicon for word in ("CD", "パリ", "安藤", "あんどう")] == [True, True, True, False]
    assert [lexicon.has_word(word) for word in ("CD", "安藤")] == [True, False]


def test_a_fetched_jmdict_becomes_the_default_and_keeps_the_bundled_names():
    file = catalogue.dataset("jmdict").file
    file.parent.mkdir(parents=True, exist_ok=True)
    xml = "<!-- JMdict created: 2026-01-02 -->\n"
    xml += "<JMdict><entry><r_ele><reb>スペパ</reb></r_ele></entry></JMdict>"
    file.write_text(xml, encoding="utf-8")
    lexicon = load_lexicon()
    assert ["スペパ" in lexicon, "コーヒー" in lexicon.words, "安藤" in lexicon] == [True, False, True]
    assert "2026-01-02" in lexicon.title


def test_the_cache_follows_the_files_content(tmp_path, monkeypatch):
    monkeypatch.setattr("wordtide.lexicon.cache._CACHED_FROM_BYTES", 0)
    for word in ("発災", "混焼", "発災"):
        (tmp_path / "mine.txt").write_text(word, encoding="utf-8")
        assert load_lexicon(tmp_path / "mine.txt").headwords == [word]
    assert len(list((catalogue.cache_folder() / "lexicons").iterdir())) == 2


@pytest.mark.parametrize(
    ("short", "term", "pattern"),
    [
        ("学割", "学生割引", "initial"),
        ("高校", "高等学校", "non-initial"),
        ("租特", "租税特別措置", "initial"),
        ("タイパ", "タイムパフォーマンス", "initial"),
        ("パソコン", "パーソナルコンピューター", "initial"),
        ("アニメ", "アニメーション", "truncated"),
        ("学生", "学生生活", None),
        ("タイム", "タイムカード", None),
    ],
)
def test_full_forms(short, term, pattern):
    assert FullForms([term], bundled_lexicon()).of(short) == ([(term, pattern)] if pattern else [])
