"""The classical recipes, on a made-up language of 48 sentences."""

import itertools
import json
import lzma
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from wordtide import classical
from wordtide.classical.model import load
from wordtide.classical.pairs import Pair
from wordtide.classical.paper.presets import PRESETS
from wordtide.classical.storage import Section
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.models import unpack_strings

RECIPES = Path(__file__).parents[2] / "recipes" / "classical"
NOUNS = {"翁": "老人", "童": "子供", "女": "婦人", "僧": "坊主"}
THINGS = {"文": "手紙", "花": "花", "舟": "ボート"}
VERBS = {"見けり": "見た", "見ず": "見ない", "待ちけり": "待った", "待たず": "待たない"}
PAIRS = [
    (f"{noun}、{thing}を{verb}。", f"{NOUNS[noun]}は{THINGS[thing]}を{VERBS[verb]}。")
    for noun, thing, verb in itertools.product(NOUNS, THINGS, VERBS)
]
WORKS = ("genji", "kokinshu", "manyoshu", "bible_ot", "bible_nt")


def write(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with lzma.open(path, "wt", encoding="utf-8", preset=0) as file:
        file.writelines("\t".join(row) + "\n" for row in [header.split(), *rows])


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")

    def pairs(name, works, chosen=PAIRS):
        rows = [(work, "Heian", "1", *pair) for work in works for pair in chosen]
        write(folder / f"classical/{name}.tsv.xz", "work period section source target", rows)

    pairs("aligned/train", WORKS)
    for part in ("dev", "test"):
        pairs(f"aligned/{part}", WORKS, PAIRS[::24])
    for name in ("nara", "heian", "kamakura", "edo", "meiji", "contemporary"):
        pairs(f"mono/{name}", ["tale"])
    for name in ("coarse/kojiki", "aligned_yosano/train", "ise-tosa/literal", "laws/pairs"):
        pairs(name, ["tale"])
    header = "work period section tokens lemmas pos lemma_readings conjugation_types conjugation_forms"
    row = ("tale", "Heian", "02", "鳥 囀こえ", "鳥 囀こえる", "名詞 動詞", "トリ サエズコエル")
    for name in ("genji", "kyogen"):
        write(
            folder / f"classical/segmented/{name}.tsv.xz",
            header,
            [(*row, "_ 文語下二段-ヤ行", "_ 連用形-一般")],
        )
    write(folder / "ja-modern/jawiki-2019.txt.xz", "", [pair[1:] for pair in PAIRS])
    write(folder / "ja-dated/aozora-works.tsv.xz", "work kana kanji", [("1", "new", "new")])
    for decade in (1930, 1940, 1950, 1960):
        write(folder / f"ja-dated/aozora-{decade}s.tsv.xz", "work text", [("1", new) for _, new in PAIRS])
    return folder


def run(monkeypatch, recipe, *arguments):
    monkeypatch.syspath_prepend(RECIPES)
    few = [Pair("翁、酒を飲みけり。", "老人は酒を飲んだ。", work="school")] * 3
    monkeypatch.setattr("translations.joined", lambda _: few)
    monkeypatch.setattr("sys.argv", [recipe, *map(str, arguments)])
    runpy.run_path(str(RECIPES / recipe), run_name="__main__")


def test_the_build_gives_a_model_that_translates(data, tmp_path, monkeypatch):
    np.savez(tmp_path / "analyser.npz", **load().analyser.arrays())  # a finished stage
    run(monkeypatch, "build.py", data, tmp_path, "-o", tmp_path / "model")
    result = classical.translate_text("僧、舟を待たず。", model=tmp_path / "model", period="old-testament")
    assert result.text() == "坊主はボートを待たない。"


def test_the_plain_style_learns_the_wordings_of_its_pairs(data, tmp_path, monkeypatch):
    run(monkeypatch, "transfer.py", data, tmp_path, "-o", tmp_path / "model")
    wordings = unpack_strings(np.load(tmp_path / "model/arrays.npz")["wordings"])
    assert any(line.startswith("文 名詞\t手紙") for line in wordings)


def test_the_papers_tables_have_every_condition(data, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setitem(PRESETS, "tiny", replace(PRESETS["tiny"], embedding=8, hidden=8, steps=1, beam=1))
    run(monkeypatch, "paper.py", data, tmp_path, "--preset", "tiny", "--seeds", 1)
    rows = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))["rows"]
    assert [row["condition"] for row in rows[:2]] == ["Copy the source", "No pretraining"]
    assert len(rows) == 9
    assert rows[0]["all"] > rows[1]["all"]


def test_the_parse_tables_count_a_corpus_and_complete_its_paradigms(data, monkeypatch):
    monkeypatch.syspath_prepend(RECIPES)
    recipe = runpy.run_path(str(RECIPES / "parse_tables.py"))
    for slow in ("pattern_sentences", "unidic_entries"):
        monkeypatch.setattr(recipe["analyser_data"], slow, lambda *_: [])
    arrays = Section(recipe["corpus_arrays"](data / "classical", load().analyser), "corpus.")
    assert [word.form for word in Lexicon.from_arrays(arrays).words("囀こゆる")] == ["連体形-一般"]
    assert dict(zip(unpack_strings(arrays["keys"]), arrays["counts"], strict=True))["名詞|鳥"] == 2
