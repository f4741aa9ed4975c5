import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide import InputError
from wordtide.languages import guess_language, normalise, tokenizer
from wordtide.languages.japanese.spelling import spelling_key

MESSY = st.text("あかゝカタンー・ｶﾞﾊﾟｰ\u3099\u200b\u00ad見た食べ。 \u3000\n\tA's’1.㌔…é\u0301İ", max_size=40)


def words(text, lang="ja"):
    return [token.word for token in tokenizer(lang).tokens(text)]


@pytest.mark.parametrize(
    "written", ["ｷﾞﾀｰ", "キ\u3099ター", "キ゛ター", "ギ\u200bタ\u00adー", "キ\u2060\u3099ター", "ギタ\ufe0fー"]
)
def test_a_word_is_found_whole_however_it_is_written(written):
    tokens = tokenizer("ja").tokens(f"㈱の{written}を")
    (token,) = [token for token in tokens if token.word == "ギター"]
    assert (token.surface, token.start, token.end) == (written, 2, 2 + len(written))


@pytest.mark.parametrize(
    ("marked", "written_out"),
    [
        ("心にはいろ〳〵", "心にはいろいろ"),
        ("花がところ〴〵", "花がところどころ"),
        ("人がかはる〴〵", "人がかはるがはる"),
        ("船はぶらり〳〵", "船はぶらりぶらり"),
        ("嬉しくて〳〵", "嬉しくて嬉しくて"),
        ("髪がモヂヤ〳〵", "髪がモヂヤモヂヤ"),
        ("。〳〵", "。〳〵"),
    ],
)
def test_the_long_repeat_mark_repeats_a_word_and_offsets_follow(marked, written_out):
    text = f"㈱、{marked}、{marked}。ギター"
    assert normalise(text).text == f"(株)、{written_out}、{written_out}。ギター"
    assert tokenizer("ja").tokens(text)[-1].start == len(text) - 3


RADICALS = "".join(map(chr, range(0x2E80, 0x2FD6)))


@given(
    st.text(st.characters(exclude_categories=["C", "Z", "M"], exclude_characters="ゝゞヽヾ〵゛゜" + RADICALS))
)
def test_visible_text_is_normalised_as_nfkc(text):
    assert normalise(text).text == unicodedata.normalize("NFKC", text)


@given(MESSY)
def test_each_character_maps_back_to_what_it_came_from(text):
    normalised = normalise(text.replace("ゝ", ""))
    assert normalised.text.count("\n") == text.count("\n")
    spans = [normalised.span(index, index + 1) for index in range(len(normalised.text))]
    assert spans == sorted(spans)
    for char, (start, end) in zip(normalised.text, spans, strict=True):
        assert char in normalise(normalised.original[start:end]).text


@pytest.mark.parametrize("lang", ["ja", "en", "pretokenized"])
@given(text=MESSY)
def test_the_fast_path_agrees_with_tokens(lang, text):
    splitter = tokenizer(lang)
    vocabulary, ids, ends = splitter.encode(splitter.clean(text))
    lines = [[vocabulary[i] for i in ids[start:end]] for start, end in zip([0, *ends], ends, strict=False)]
    assert lines == [words(line, lang) for line in text.split("\n")]
    assert sorted(vocabulary) == sorted(set(words(text, lang)))
    assert all(text[token.start : token.end] == token.surface != "" for token in splitter.tokens(text))


@pytest.mark.parametrize(
    ("variant", "usual"),
    [
        ("コンピュータ", "コンピューター"),
        ("サーバ", "サーバー"),
        ("ウィルス", "ウイルス"),
        ("ライヴ", "ライブ"),
        ("アイス・クリーム", "アイスクリーム"),
        ("トマトプリンタ", "トマトプリンター"),
    ],
)
def test_variants_are_one_word(variant, usual):
    assert spelling_key(variant) == spelling_key(usual) == usual


@pytest.mark.parametrize(
    "word",
    [
        "ガラス",
        "グラス",
        "バレー",
        "バレエ",
        "ビル",
        "ビール",
        "カー",
        "カ",
        "バター",
        "バタ",
        "ドラマ",
        "ドラマー",
        "ゼレンスキー",
    ],
)
def test_distinct_words_keep_their_spelling(word):
    assert words(f"その{word}が") == ["その", word, "が"]


def test_japanese_words():
    assert words("ユーザが高かった本を読んだ") == ["ユーザー", "が", "高い", "た", "本", "を", "読む", "だ"]
    assert words("スマホケースとアイス コーヒー") == ["スマホケース", "と", "アイス", "コーヒー"]
    assert words("ホゲラ・モゲラ") == ["ホゲラ", "・", "モゲラ"]


def test_origins_names_and_parts():
    tension, _, london, _, case = tokenizer("ja").tokens("テンションとロンドンのギターケース")
    assert (tension.origin, tension.proper, london.proper) == ("tension", False, True)
    assert [part.origin for part in case.parts] == ["guitar", "case"]


def test_a_long_line_is_not_cut_inside_a_word():
    tokens = tokenizer("ja").tokens("あの店のケーキを食べてから" * 1000)
    assert [token.start for token in tokens if token.word == "ケーキ"] == list(range(4, 13_000, 13))


def test_another_mecab_dictionary(tmp_path):
    ipadic = pytest.importorskip("ipadic")
    assert [token.word for token in tokenizer("ja", ipadic.DICDIR).tokens("サーバを見た")] == [
        "サーバー",
        "を",
        "見る",
        "た",
    ]
    with pytest.raises(InputError, match="not a MeCab dictionary"):
        tokenizer("ja", tmp_path).tokens("あ")


def test_english_and_pretokenized_words():
    assert (
        " ".join(words("Ann’s dogs DON'T cost $3.50, e-mail me", "en"))
        == "ann 's dogs don't cost $ 3.50 , e - mail me"
    )
    assert words("The ｶﾞ\t10\u00a0km \u3000", "pretokenized") == ["The", "ｶﾞ", "10\u00a0km", "\u3000"]


def test_more_distinct_words_than_the_first_table_holds():
    written = [f"w{number}" for number in range(140_000)]
    vocabulary, ids, _ = tokenizer("pretokenized").encode(" ".join(written * 2))
    assert vocabulary == written and ids.tolist() == list(range(140_000)) * 2


def test_choosing_a_language():
    assert [guess_language(text) for text in ["HTML を書く", "Plain words", "مەكتەپ"]] == ["ja", "en", "ug"]
    with pytest.raises(InputError, match="--pretokenized"):
        tokenizer("zh")
