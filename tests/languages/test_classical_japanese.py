import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.analyser import Analyser, train_analyser
from wordtide.languages.classical_japanese.conjugation import (
    modern_base,
    modern_forms,
    paradigm,
    split_ending,
)
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.spelling import expand_repeats, modern_kana, regular_letters
from wordtide.languages.classical_japanese.words import Word


@pytest.mark.parametrize(
    ("old", "reading", "new"),
    [
        ("あはれ", "あわれ", "あわれ"),
        ("やうやう", "ようよう", "ようよう"),
        ("けふ", "きょう", "きょう"),
        ("うつくしう", "", "うつくしゅう"),
        ("をみなへし", "おみなえし", "おみなえし"),
        ("くわんおん", "", "かんおん"),
        ("しやうじ", "", "しょうじ"),
        ("いづれ", "いずれ", "いずれ"),
        ("つづみ", "つづみ", "つづみ"),
        ("あさひ", "あさひ", "あさひ"),
    ],
)
def test_modern_kana(old, reading, new):
    assert modern_kana(old, reading) == new


@pytest.mark.parametrize(
    ("printed", "regular"),
    [
        ("國の學問", "国の学問"),
        ("法律ノ定ムル所ニ從フ", "法律の定むる所に従ふ"),
        ("之ヲ侵スヘカラス", "之を侵すべからず"),
        ("ホテルに宿りて", "ホテルに宿りて"),
        ("東京ホテル", "東京ホテル"),
        ("実ニよき人なれバ", "実によき人なれば"),
        ("このパンとハムを三ヶ月", "このパンとハムを三ヶ月"),
        ("念仏まふしさふらう", "念仏まうしさふらふ"),
        ("見たまふしるし", "見たまふしるし"),
    ],
)
def test_regular_letters(printed, regular):
    assert regular_letters(printed) == regular


@pytest.mark.parametrize(
    ("marked", "written"),
    [
        ("いよ/\\", "いよいよ"),
        ("しみ/′′\\と", "しみじみと"),
        ("ところ〲に", "ところどころに"),
        ("/\\", "/\\"),
    ],
)
def test_long_repeat_marks(marked, written):
    text, places = expand_repeats(marked, {"ところどころ"}.__contains__)
    assert text == written
    assert (len(places), places[-1]) == (len(text) + 1, len(marked))


@given(
    st.sampled_from(["四段-ハ行", "上二段-ガ行", "下二段-ヤ行", "ナ行変格", "形容詞-ク", "形容詞-シク"]),
    st.data(),
)
def test_every_form_leads_back_to_its_stem(name, data):
    form, ending = data.draw(st.sampled_from(paradigm(f"文語{name}")))
    assert split_ending(f"語{ending}", f"文語{name}", form).stem == "語"


@pytest.mark.parametrize(
    ("stem", "conjugation", "base", "changed"),
    [
        ("思", "文語四段-ハ行", "思う", "思っ"),
        ("泳", "文語四段-ガ行", "泳ぐ", "泳い"),
        ("恥", "文語上二段-ダ行", "恥じる", "恥じ"),
        ("植", "文語下二段-ワ行", "植える", "植え"),
        ("高", "文語形容詞-ク", "高い", "高かっ"),
    ],
)
def test_classical_words_inflect_as_modern_ones(stem, conjugation, base, changed):
    modern = modern_base(stem, conjugation)
    assert modern[0] == base
    assert changed in modern_forms(*modern).values()


@pytest.mark.parametrize(
    ("word", "base", "reading", "conjugation"),
    [
        (
            Word("思ひ", "思う", "動詞", "おもう", "文語四段-ハ行", "連用形-一般"),
            "思ふ",
            "おもい",
            "ハ行四段活用",
        ),
        (
            Word("過ぐる", "過ぎる", "動詞", "すぎる", "文語上二段-ガ行", "連体形-一般"),
            "過ぐ",
            "すぐる",
            "ガ行上二段活用",
        ),
        (Word("来", "来る", "動詞", "くる", "文語カ行変格", "連用形-一般"), "来", "き", "カ行変格活用"),
        (
            Word("悲しき", "悲しい", "形容詞", "かなしい", "文語形容詞-シク", "連体形-一般"),
            "悲し",
            "かなしき",
            "シク活用",
        ),
        (
            Word("らるれ", "られる", "助動詞", "られる", "文語下二段-ラ行", "已然形-一般"),
            "らる",
            "らるれ",
            "下二段型",
        ),
    ],
)
def test_school_grammar(word, base, reading, conjugation):
    assert grammar.dictionary_form(word) == base
    assert grammar.reading(word) == reading
    assert grammar.conjugation_class(word) == conjugation


def test_known_words_are_described_at_each_character_and_never_cross_a_line():
    nouns = [Word(surface, surface, "名詞", "", "", "") for surface in ("山", "山里", "里人")]
    lexicon = Lexicon.build(nouns)
    begins, ends, covers, opening, closing = lexicon.matches(
        ["山里", "人の山"], lexicon.class_masks()
    ).tolist()
    one, two = 1 << 8 | 1, 2 << 8 | 1  # a length, and the bit of nouns
    assert (begins, ends) == ([0b110, 0, 0, 0, 0b10], [0b10, 0b100, 0, 0, 0b10])
    assert (covers, opening, closing) == ([0, two, 0, 0, 0], [two, 0, 0, 0, one], [one, two, 0, 0, one])


def test_a_trained_analyser_survives_storage_and_cuts_a_new_sentence():
    nouns = [Word(noun, noun, "名詞", "", "", "") for noun in ("山", "小川", "花", "月影")]
    no, stop = Word("の", "の", "助詞-格助詞", "の", "", ""), Word("。", "。", "補助記号", "", "", "")
    sentences = [[first, no, second, stop] for first in nouns for second in nouns if first != second] * 3
    analyser = Analyser.from_arrays(train_analyser(sentences).arrays())
    [(words, spans)] = analyser.analyse([" 月影の 月影。"])
    assert words == [nouns[3], no, nouns[3], stop]
    assert spans == [(1, 3), (3, 4), (5, 7), (7, 8)]
