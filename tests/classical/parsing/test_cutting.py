import pytest


@pytest.mark.parametrize(
    "words",
    [
        "こ の 矢 当たれ 。",
        "あれ 討て や 。",
        "逃げ む と し き 。",
        "合戦 を せ んずれ ば 、",
        "童 に 賜び けり 。",
        "志 を 成ぜ ん が ため",
        "草履 はき 、 杖 を つく 。",
        "やんごとなかり けん 人",
        "佐々木 は 土御門 へ 参る 。",
        "わ が 宿 の 花",
        "何事 を か し 給ふ 。",
        "天 の 下 を 治む 。",
        "雨 降り て 花 咲か なむ 。",
        "心 の うち 涼し 。",
        "まつたく 知ら ず 。",
        "色 まだ あせ ず 。",
        "書状 可 被 下 候 。",
        "委細 申上 候 。",
        "気候 よし 。",
    ],
)
def test_words_are_cut_as_at_school(parsed, words):
    assert [word.surface for word in parsed(words.replace(" ", "")).words] == words.split()


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        ("心〈たばかり〉ある人", "名詞"),
        ("「〈あはれ〉、よき馬かな。」", "感動詞"),
        ("人の師と〈なる〉こと", "動詞"),
    ],
)
def test_a_word_has_the_class_that_its_place_shows(marked, text, pos):
    assert marked(text).pos == pos


@pytest.mark.parametrize(
    ("text", "base"), [("左様に〈存〉候。", "存ず"), ("参り〈候〉。", "候ふ"), ("異議〈有之〉候。", "有り")]
)
def test_a_verb_without_okurigana_has_its_dictionary_form(marked, text, base):
    assert marked(text).base == base


def test_a_listed_word_in_parts_keeps_its_sense(marked):
    word = marked("文を〈御覧ぜ〉さす。")
    assert (word.sense.wording, len(word.pattern)) == ("お目にかける", 2)


def test_an_idiom_gives_way_to_a_modifier_of_its_noun(marked):
    assert marked("〈心〉を尽くして待つ。").pattern
    assert not marked("工の〈心〉を尽くして作る。").pattern


def test_a_rare_reading_of_a_kanji_lends_it_no_sense(marked):
    sense = marked("〈細き〉糸を通す。").sense
    assert sense is None or sense.headword != "くはし"
