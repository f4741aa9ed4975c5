import re
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide import InputError, drift
from wordtide.drift.senses import table
from wordtide.drift.senses.offensive import is_offensive
from wordtide.drift.senses.table import load_senses, read_senses
from wordtide.languages.english import bare_letters
from wordtide.models import BUNDLED
from wordtide.scan import scan_text

TABLE = Path(__file__).parents[2] / "tables" / "loanword-senses.tsv"
OWN = "word\tsource\tstatus\tenglish\tcues\nピアノ\tpiano\tfalse\tpipe organ\t教会\nピアノ\tpiano\t\t\t教室\n"


def advice(text, **options):
    """What a report tells pupils to say instead, by word."""
    rows = scan_text(text, lang="ja", **options).of_kind("loanword")
    return {row["word"]: row["say_instead"][0] for row in rows if row["verdict"] in drift.MARKED}


def test_the_package_holds_the_table_as_it_is_written():
    assert dict(load_senses()) == dict(read_senses(TABLE))


def test_every_entry_is_complete_and_fit_for_a_class():
    for word, senses in load_senses().items():
        for sense in senses:
            assert len(sense.equivalents) <= 3 and "…" not in sense.english, word
            assert sense.cues or sense is senses[0], word
            assert all(cue.count("~") <= 1 and cue != "~" for cue in sense.cues.split()), word
            assert bool(sense.wrong) == bool(sense.right) and (
                sense.wrong != sense.right or not sense.wrong
            ), word
            if sense.status in table.MISLEADING and not (is_offensive(word) or is_offensive(sense.label)):
                assert re.search("[ぁ-ん]", sense.explanation), word
                assert not is_offensive(f"{sense.explanation} {sense.wrong} {sense.right}"), word


def test_the_senses_of_a_word_can_be_told_apart():
    for word, senses in load_senses().items():
        labels = [bare_letters(each.label) for each in senses if each.status not in table.NOT_LOANWORDS]
        assert len(set(labels)) == len(labels), word
        for earlier, later in combinations(senses, 2):
            assert set(later.cues.split()) - set(earlier.cues.split()), word


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("タイヤがパンクした。", {"パンク": "flat tire"}),
        ("パンクのバンドが好きだ。", {}),
        ("昨日のバイトどうだった？", {"バイト": "part-time job"}),
        ("このファイルのサイズは512バイトだ。", {}),
        ("朝のランニングは気持ちがいい。", {}),
        ("祖父は白いランニングを着ている。", {"ランニング": "tank top"}),
        ("車のハンドルを握った。", {"ハンドル": "steering wheel"}),
        ("自転車のハンドルが曲がった。", {"ハンドル": "handlebars"}),
        ("フライドポテトを食べた。", {"フライドポテト": "French fries"}),
        ("アメリカでテストの後にデートをして、プレゼントをもらった。", {}),
        ("ルパン三世を見た。メン・イン・ブラック２を紹介します。", {}),
        ("映画「サービス」と『クレームの王様』を見た。", {}),
        ("『マンション』という語。", {"マンション": "apartment"}),
        ("トランプ大統領とトランプで遊ぶ。", {"トランプ": "cards"}),
        ("人気タレント・ローラさんが来た。", {"タレント": "TV personality"}),
        ("ボーイ・ミーツ・ガールの話。", {}),
        ("タレントさんが来た。", {"タレント": "TV personality"}),
        ("クレームちゃんと聞いた？", {"クレーム": "complaint"}),
        ("メモリースロットとスーパーアイドル。", {}),
        ("みんなスタイルいいね。", {"スタイル": "figure"}),
        ("電池を一つサービスしてくれた。", {"サービス": "free"}),
        ("新しいサービスを提供する。", {}),
        ("キレイなネコはダメだ。", {}),
        ("新築のタワーマンションオーナーになる。", {"タワーマンション": "high-rise apartment building"}),
    ],
)
def test_each_use_is_judged_by_its_sense(text, expected):
    assert advice(text) == expected


@pytest.mark.parametrize(("word", "source"), [("レイト", "late"), ("レート", "rate"), ("グロース", "growth")])
def test_spellings_with_senses_of_their_own_are_words_of_their_own(word, source):
    (row,) = drift.show(word).rows
    assert (row["loanword"], row["source"]) == (word, source)


def test_sources_that_look_like_inflections_of_each_other_keep_their_own_senses():
    assert [drift.show("ベース", source=each)[0]["sense"] for each in ("base", "bass")] == ["base", "bass"]


def test_a_given_source_is_compared_even_if_it_names_a_sense():
    (row,) = drift.rank([("マンション", "apartment")]).rows
    assert (row["source"], row["verdict"]) == ("apartment", "stable")


@pytest.mark.parametrize("source", ["bike", "arbeit", "in", "ice cream", "röntgen", "fine", ""])
def test_a_source_finds_just_its_own_words(source):
    senses = load_senses()
    sources = {word: [each.origin[0].lower() for each in senses[word] if each.source] for word in senses}
    assert senses.words_of(source) == [word for word in senses if source in sources[word]]


def test_rows_are_per_word_and_sense_with_their_evidence():
    report = scan_text("バイトに遅刻した。容量は8バイトだ。バイトか。")
    job, byte = report.rows
    assert (job["offsets"], job["basis"], job["other_senses"]) == ([0, 18], "table", ["byte (stable)"])
    assert (byte["offsets"], byte["verdict"], byte["other_senses"]) == ([13], "stable", [])
    assert "容量" in byte["cues"] and job["right"] in report.html()


@given(
    st.lists(
        st.sampled_from(["バイト", "の", "。", "\n", " ", "『", "』", "・", "さん", "ハンドル", "車", "ﾊﾟﾝｸ"]),
        max_size=10,
    )
)
def test_every_offset_points_at_its_word(pieces):
    text = "あ" + "".join(pieces)
    for row in scan_text(text, lang="ja").of_kind("loanword"):
        written = {text[start:end] for start, end in zip(row["offsets"], row["ends"], strict=True)}
        assert {each.replace("ﾊﾟﾝｸ", "パンク").replace("・", "") for each in written} == {row["word"]}


def test_a_users_entry_replaces_the_words_senses(tmp_path, cli):
    (own := tmp_path / "own.tsv").write_text(OWN, encoding="utf-8")
    assert advice("教会のピアノとマンション。", senses=[own]) == {
        "ピアノ": "pipe organ",
        "マンション": "apartment",
    }
    assert advice("教室のピアノ。", senses=[own]) == {}
    assert "false friend, by your table" in cli("drift", "show", "ピアノ", "--senses", own).out
    assert drift.show("ピアノ")[0]["verdict"] == "stable"


def test_a_table_may_be_typed_as_in_a_spreadsheet(tmp_path):
    (clean := tmp_path / "clean.tsv").write_text(OWN, encoding="utf-8")
    typed = "My words,,\nWord,Source,Status,English,Cues\nﾋﾟｱﾉ,piano,FALSE,pipe organ,教会、\n"
    typed += ",,\nピアノ,piano,OK,,教室\n"
    (tmp_path / "typed.csv").write_text(typed, encoding="cp932")
    assert dict(read_senses(tmp_path / "typed.csv")) == dict(read_senses(clean))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ピアノ\tpiano\tbad", "no status 'bad'"),
        ("ピアノ\tpiano\tfalse", "what to say instead"),
        ("\tpiano", "word is missing"),
        ("ピアノ", "source word"),
    ],
)
def test_a_faulty_entry_is_named(tmp_path, line, cause):
    (tmp_path / "own.tsv").write_text(f"word\tsource\tstatus\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_senses(tmp_path / "own.tsv")


def test_the_table_changes_no_drift_and_goes_with_the_bundled_model_only():
    with_table, without = (drift.show("テンション", model=model)[0] for model in (None, BUNDLED / "drift"))
    assert with_table["drift"] == without["drift"]
    assert with_table["basis"] == "table" != without["basis"]


def test_the_ranking_can_list_words_without_a_drift(default_ranking):
    rankings = default_ranking, drift.rank(unscored=True).rows
    plain, whole = ([row["loanword"] for row in rows] for rows in rankings)
    assert whole[: len(plain)] == plain
    assert "サラリーマン" in whole and "サラリーマン" not in plain


def test_a_title_gives_no_rows_and_a_list_gives_its_items():
    assert not scan_text("メン・イン・ブラック２を見た。").rows
    assert {row["word"] for row in scan_text("ピアノ・ギター・ドラムを習う。").rows} == {
        "ピアノ",
        "ギター",
        "ドラム",
    }


@pytest.mark.parametrize(
    ("word", "verdict"), [("プレゼント", "stable"), ("ランニング", "shifted"), ("ハンドル", "false friend")]
)
def test_out_of_context_the_usual_sense_leads(word, verdict):
    assert drift.show(word)[0]["verdict"] == verdict
