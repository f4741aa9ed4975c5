import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide.lexicon import Lexicon
from wordtide.lexicon.formats.edict import parse_edict
from wordtide.lexicon.readings.guessing import Reader, reader_for
from wordtide.lexicon.readings.learning import learn_table
from wordtide.lexicon.readings.numbers import number_reading
from wordtide.lexicon.readings.sounds import join_sino


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("混焼", "こんしょう"),
        ("発災", "はっさい"),
        ("推し活", "おしかつ"),
        ("脱炭素", "だつたんそ"),
        ("焼肉屋", "やきにくや"),
        ("親クラス", "おやくらす"),
        ("闇バイト", "やみばいと"),
        ("ゲーム会社", "げーむがいしゃ"),
        ("秋服", "あきふく"),
        ("日本海側", "にほんかいがわ"),
        ("長谷川派", "はせがわは"),
        ("2025年問題", "にせんにじゅうごねんもんだい"),
    ],
)
def test_the_first_guess(edict, word, reading):
    assert reader_for(edict).guesses(word)[0] == reading


@pytest.mark.parametrize(
    ("word", "reading"),
    [("配給会社", "はいきゅうがいしゃ"), ("予約特典", "よやくとくてん"), ("各店舗", "かくてんぽ")],
)
def test_a_quick_guess(edict, word, reading):
    assert reader_for(edict).quick_guesses(word) == [reading]


@pytest.mark.parametrize(
    ("digits", "reading"),
    [("10", "じゅう"), ("47", "よんじゅうなな"), ("360", "さんびゃくろくじゅう"), ("8001", "はっせんいち")],
)
def test_numbers(digits, reading):
    assert number_reading(digits) == reading


def test_the_alternatives_hold_the_other_stratum(edict):
    assert {"しゅうふく", "あきふく"} <= set(reader_for(edict).guesses("秋服"))


@pytest.mark.parametrize(
    ("short", "term", "reading"), [("公取", "公正取引委員会", "こうとり"), ("国交", "国土交通省", "こっこう")]
)
def test_a_short_form_sounds_as_in_its_full_form(edict, short, term, reading):
    assert reader_for(edict).reading_within(short, term) == reading


def test_readings_are_learned_from_any_dictionary():
    lines = [
        "猫 [みゃお] /(n) a/",
        "箱 [ぽこ] /(n) b/",
        "猫箱 [みゃおぽこ] /(n) c/",
        "箱猫 [ぽこみゃお] /(n) d/",
    ]
    lexicon = Lexicon.from_entries(parse_edict(lines, "f"))
    reader = Reader(learn_table(parse_edict(lines, "f"), lexicon), lexicon)
    assert "みゃおぽこぽこ" in reader.guesses("猫箱箱")


@given(st.text("海業々ヶー・アあ𠮷A30( \t\v\0", min_size=1, max_size=8))
def test_any_string_gets_at_most_three_different_readings(edict, word):
    guesses = reader_for(edict).guesses(word)
    assert len(guesses) == len(set(guesses)) <= 3
    assert len(reader_for(edict).quick_guesses(word)) <= 3


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("はつ", "さい", "はっさい"),
        ("がく", "こう", "がっこう"),
        ("しん", "はい", "しんぱい"),
        ("く", "かん", "くかん"),
    ],
)
def test_on_readings_join(first, second, joined):
    assert join_sino(first, second) == joined
