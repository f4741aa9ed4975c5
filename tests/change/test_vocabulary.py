from contextlib import ExitStack

import pytest

from wordtide.change.evidence.quotes import Quote, quotes, sentences
from wordtide.change.periods import by_corpus
from wordtide.change.vocabulary import Vocabulary
from wordtide.corpus import open_corpus


@pytest.fixture
def vocabulary(tmp_path):
    with ExitStack() as stack:

        def of(*texts):
            for number, text in enumerate(texts):
                (tmp_path / f"{number}.txt").write_text(text, "utf-8")
            corpora = [stack.enter_context(open_corpus(tmp_path / f"{number}.txt")) for number in (0, 1)]
            return Vocabulary(by_corpus(corpora, ["old", "new"]))

        yield of


OLD = "田中は圖書館で考へたと思ふ。\n彼は御馳走を食べ、都道府県の道を歩いた。\n互に笑った。"
NEW = "田中は図書館で半導体を見たと思う。\n今日学校でご馳走を食べた。互いに笑った。"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("図書館", ["圖書館", "図書館"]),
        ("圖書館", ["圖書館", "図書館"]),
        ("思う", ["思ふ", "思う"]),
        ("考える", ["考へ"]),
        ("馳走", ["馳走", "馳走"]),
        ("ご", ["御", "ご"]),
        ("半導体", ["半導体"]),
        ("互い", ["互", "互い"]),
        ("半", []),
        ("道", ["道"]),
        ("学校", ["学校"]),
    ],
)
def test_compounds_are_whole_and_old_spellings_join_new(vocabulary, typed, written):
    found = vocabulary(OLD, NEW)
    uses, counts = found.uses([found.typed(typed)])
    assert [quote.word for quote in quotes(found, uses)] == written
    assert counts.sum() == len(written)


def kinds(found):
    return {word.spelling: word.kind for word in found.frequent(1, 1000)[0]}


def test_japanese_words_have_a_kind_and_the_later_spelling(vocabulary):
    found = kinds(vocabulary(OLD, NEW))
    assert [found[word] for word in ("田中", "は", "彼", "図書館", "思う")] == [
        *("name", "grammar", "grammar", "content", "content")
    ]
    assert "思ふ" not in found


@pytest.mark.parametrize(
    ("text", "word", "kind"),
    [
        ("Letters came for Harriet today, with letters from all of her old friends.", "harriet", "name"),
        ("Letters came for Harriet today, with letters from all of her old friends.", "letters", "content"),
        ("Der alte Garten liegt hinter dem Haus bei der Schule.", "garten", "content"),
    ],
)
def test_capitals_show_names_unless_all_nouns_have_them(vocabulary, text, word, kind):
    assert kinds(vocabulary(text, text))[word] == kind


def test_english_grammar_is_its_function_words_and_single_letters(vocabulary):
    text = "She didn't read the law of the land, and her own plan b was a bug. It's time."
    content = {word for word, kind in kinds(vocabulary(text, text)).items() if kind == "content"}
    assert {word for word in content if word[0].isalpha()} == {"read", "law", "land", "plan", "bug", "time"}


def test_other_languages_keep_words_that_are_grammar_in_english(vocabulary):
    text = "Le chien mange une pomme during."
    assert [kinds(vocabulary(text, text))[word] for word in ("une", "during")] == ["grammar", "content"]


WRAPPED = """CHAPTER ONE
It had rained all week. The carrier, who had come a long way over
the moor that evening, set down his   parcel beside the kitchen fire
and asked for nothing but a dry coat. Nobody answered him.

A second parcel came
on Monday.
"""


def test_a_sentence_is_quoted_across_lines_that_are_wrapped_at_a_margin(vocabulary):
    found = vocabulary(WRAPPED, "the parcel was late\nnobody minded")
    assert sentences(found, found.uses([found.typed("parcel")])[0]) == [
        "The carrier, who had come a long way over the moor that evening, set down his 【parcel】 beside the "
        "kitchen fire and asked for nothing but a dry coat.",
        "A second 【parcel】 came",
        "the 【parcel】 was late",
    ]


def test_a_long_sentence_is_cut_between_words():
    shown = Quote("considerably " * 9, "long", " afterwards" * 9).sentence("en", ("", ""))
    assert set(shown.strip("…").split()) == {"considerably", "long", "afterwards"} and shown.count("…") == 2
