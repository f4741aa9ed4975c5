import runpy
from pathlib import Path

import pytest

from wordtide import classical
from wordtide.classical.parsing import knowledge
from wordtide.classical.parsing.glossary import entry_of, grouped, read_glossary
from wordtide.errors import InputError

ROOT = Path(__file__).parents[3]
HEADER = "headword\tspellings\tclass\thonorific\tsense\tcues\tfalse_friend\n"


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("物音に〈おどろき〉て見る。", "はっと気づく"),
        ("夢を見て〈驚き〉ぬ。", "目を覚ます"),
        ("〈さらに〉知らず。", "まったく"),
        ("〈いみじう〉泣く。", "たいそう"),
        ("〈え〉行かず。", "〜できない"),
        ("〈いたづらなる〉事を言ふ。", "無駄だ"),
    ],
)
def test_cues_choose_the_sense(marked, text, wording):
    assert marked(text).sense.wording == wording


def test_a_pattern_names_all_its_words(parsed):
    words = parsed("え答へもせず。").words
    assert [words[at].surface for at in words[0].pattern] == ["え", "ず"]


def test_the_glossary_replaces_what_translators_wrote():
    rows = {row["word"]: row for row in classical.parse_text("やがて、いたづらなる花を見る。").rows}
    assert [word for word, row in rows.items() if row["false_friend"]] == ["やがて", "いたづらなる"]
    assert "そのまま" in rows["やがて"]["renderings"][0]
    assert "死ぬ" not in rows["いたづらなる"]["renderings"]
    assert rows["いたづらなる"]["sense_basis"] == "glossary"


def test_a_users_entry_replaces_the_bundled_one_and_leaves_the_rest(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "Headword,Class,Sense,Cues,Spellings\nやがて,副詞,ただちに,,\nやがて,副詞,ほかでもなく,near：寺、社,\n"
        "ひさご,名詞,ひょうたん,,瓢\n",
        encoding="utf-8",
    )

    def senses(text):
        return {row["word"]: row["sense"] for row in classical.parse_text(text, glossary=path).rows}

    assert senses("やがて瓢を取る。").items() >= {"やがて": "ただちに", "瓢": "ひょうたん"}.items()
    assert senses("やがて寺なり。")["やがて"] == "ほかでもなく"
    assert "趣" in senses("いとをかし。")["をかし"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("やがて\t\t副\t\tすぐに\t\t", "no class '副'"),
        ("軈て\t\t副詞\t\tすぐに\t\t", "not in hiragana"),
        ("やがて\t\t副詞\t\t\t\t", "no sense"),
        ("やがて\t\t副詞\t敬\tすぐに\t\t", "honorific is"),
        ("やがて\t\t副詞\t\tすぐに\tbeside:寺\t", "no cue 'beside:寺'"),
        ("やがて\t\t副詞\t\tすぐに\tform:連用\t", "names no form"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, cause):
    (tmp_path / "mine.tsv").write_text(HEADER + line, encoding="utf-8")
    with pytest.raises(InputError, match=f"mine.tsv, line 2: .*{cause}"):
        classical.parse_text("やがて", glossary=tmp_path / "mine.tsv")


def test_the_bundled_folder_is_the_compiled_tables(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "recipes" / "classical")
    recipe = runpy.run_path(str(ROOT / "recipes" / "classical" / "parse_tables.py"))
    tables = recipe["read_tables"](ROOT / "tables" / "classical")
    assert {name: knowledge.table_rows(name) for name in knowledge.TABLES} == tables
    lines = list(read_glossary(ROOT / "tables" / "classical" / "glossary.tsv"))
    assert list(knowledge.load_knowledge().glossary) == list(map(entry_of, grouped(lines)))
    assert len(set(lines)) == len(lines)
    assert all(len(set(map(tuple, rows))) == len(rows) for rows in tables.values())
