from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtide.languages.japanese import lattice
from wordtide.languages.japanese import tokenizer as japanese

PIECES = [
    *'あっのはしこうー・ヴカタ一二十百人々〇〆檸𠮷😀aZé1.*,"αя한ئ。、「\uffff \n',
    *[
        "行った",
        "食べられない",
        "東京都",
        "サーバ",
        "スマホケース",
        "ジョン・スミス",
        "  ",
        "ａ" * 24,
        "ヌ" * 13,
    ],
]


def both(text):
    """Encoded by MeCab, and by the compiled lattice."""
    by_mecab, compiled = japanese.Japanese(), japanese.Japanese()
    compiled._has_lattice = True
    found = [each.encode(each.clean(text)) for each in (by_mecab, compiled)]
    assert not by_mecab._has_lattice
    return [(words, ids.tolist(), ends.tolist()) for words, ids, ends in found]


@settings(deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_the_lattice_gives_mecabs_words(text):
    expected, found = both(text)
    assert found == expected


@pytest.mark.parametrize("unit", ["猫が鳴いた。", "こう", "カタカナ", "𠮷", "word ", " "])
def test_a_long_line_is_cut_where_it_is_for_mecab(unit):
    expected, found = both(f"前\n{unit * (4100 // len(unit))}だ\n後")
    assert found == expected


def test_the_room_grows_with_the_text(monkeypatch):
    monkeypatch.setattr(lattice, "_FIRST_ROOM", 1 << 13)
    prose = "".join(
        path.read_text("utf-8") for path in (Path(__file__).parents[2] / "examples").glob("*.txt")
    )
    expected, found = both(prose + "こう" * 500 + "\n" + "\n".join(map(str, range(9000))))
    assert len(found[0]) > 9000
    assert found == expected


def test_a_long_text_takes_the_lattice(monkeypatch):
    monkeypatch.setattr(japanese, "_LONG_TEXT", 5)
    splitter = japanese.Japanese()
    assert splitter.encode("本を読んだ").words == ["本", "を", "読む", "だ"]
    assert splitter._has_lattice
