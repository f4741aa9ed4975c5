"""The recipes of the neologism classifier, the paper's experiments, the lexicon and the spellings."""

import json
import lzma
import random
import re
import runpy
import sys
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import marisa_trie
import msgpack
import numpy as np
import pytest

from wordtide import neologisms
from wordtide.lexicon import Lexicon
from wordtide.lexicon.supplement import Supplement
from wordtide.models import load_model
from wordtide.neologisms.scoring import currency
from wordtide.neologisms.scoring.classifier import Classifier

pytestmark = pytest.mark.usefixtures("lexicon_of_2021")
RECIPES = Path(__file__).parents[2] / "recipes"
KANJI = "学生会社国家道路水電力気車体育文物理地図工場事業海山川空港運動転送信通行発見"
FRAMES = [
    "は{}を見る",
    "の{}が増える",
    "が{}に変わる",
    "な{}の例",
    "や{}を使う",
    "に{}がある",
    "の{}を調べる",
]
EDICT = """？？？ /EDICT/Created: 2020-01-02/
学生 [がくせい] /(n) student/(P)/
学生割引 [がくせいわりびき] /(n) student discount/
学割 [がくわり] /(n) (abbr) student discount/
コンピューター /(n) computer/(P)/
コンピュータ /(n) computer/
ビル /(n) building/
ビール /(n) beer/
"""
ENAMDICT = "？？？ /ENAMDICT/Created: 2020-01-03/\n山田 [やまだ] /(s) Yamada/\n"


@pytest.fixture(scope="module")
def data(tmp_path_factory, edict):
    """Recorded pairs of kanji stand in particle frames, and the other pairs only before verb endings."""
    folder, lexicon, lines = tmp_path_factory.mktemp("data"), edict, []
    pairs = list(map("".join, product(KANJI, repeat=2)))
    for word in [*pairs, "発災", "学生割引", "債務残高", "先進的"]:
        frames = FRAMES if word in lexicon or word not in pairs else ["ふと{}た", "また{}て", "まだ{}ます"]
        lines += [frame.format(word) + "。" for frame in frames]
    lines += ["コンピューターを使う。"] * 3
    random.Random(0).shuffle(lines)
    (folder / "ja-modern").mkdir()
    (folder / "ja-modern" / "toy.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    (folder / "ja-everyday").mkdir()
    articles = [{"date": date, "text": "\n".join(lines[:900])} for date in ("2011-01-01", "2012-08-01")]
    added = {"id": 1, "forms": [["学生割引", "がくせいわりびき", []]]}
    (folder / "jmdict").mkdir()
    for name, content in {
        "ja-everyday/livedoor.jsonl.xz": "\n".join(map(json.dumps, articles)),
        "jmdict/jmdict-2025-09-21.jsonl.xz": json.dumps(added),
        "jmdict/first-seen.tsv.xz": "id\theadword\tfirst_seen\n1\t学生割引\t2021-04-17",
    }.items():
        (folder / name).write_bytes(lzma.compress(content.encode()))
    (folder / "edict").write_text(EDICT, encoding="utf-8")
    (folder / "enamdict").write_text(ENAMDICT, encoding="utf-8")
    return folder


@pytest.fixture
def run(monkeypatch):
    def recipe(name, *arguments):
        monkeypatch.syspath_prepend(RECIPES)
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        runpy.run_path(str(RECIPES / name), run_name="__main__")

    return recipe


@pytest.fixture
def word_lists(tmp_path):
    """A spaCy vocabulary and MeCab's dictionaries in one folder."""
    string_key = runpy.run_path(str(RECIPES / "drift" / "pretrained.py"))["string_key"]
    web = ["学生", "発災", "山田"]
    for name in ("vocab", "juman", "ipadic"):
        (tmp_path / name).mkdir()
    (tmp_path / "vocab/strings.json").write_text(json.dumps(web))
    (tmp_path / "vocab/key2row").write_bytes(
        msgpack.packb({string_key(w): at // 2 for at, w in enumerate(web)})
    )
    with (tmp_path / "vocab/vectors").open("wb") as stream:
        np.save(stream, np.eye(2, dtype=np.float32))
    for name in ("ContentW", "Auto"):
        (tmp_path / f"juman/{name}.csv").write_text("学生,1,1\n", encoding="utf-8")
    for kind in ("", ".verbal", ".adjv", ".adverbal"):
        (tmp_path / f"ipadic/Noun{kind}.csv").write_text("発災,1,1\n", encoding="euc-jp")
    return tmp_path


def test_the_classifier(run, data, word_lists, edict, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(RECIPES)
    labels = tmp_path / "labels.tsv"
    pairs = map("".join, product(KANJI, repeat=2))
    rows = [f"{pair}\t{'entry' if edict.has_word(pair) else 'fragment'}" for pair in pairs]
    labels.write_text("\n".join(["word\tverdict", *rows]), encoding="utf-8")
    monkeypatch.setattr("neologisms_acceptance.LABELS", labels)
    run("neologisms.py", data, word_lists, "--dictionaries", word_lists, "-o", tmp_path / "model")
    found = neologisms.find(data / "ja-modern", kind="two-kanji", model=tmp_path / "model")
    assert found.settings["model"].startswith("trained on")
    assert "発災" in [row["word"] for row in found.rows[:3]]
    model = Classifier.load(tmp_path / "model")
    assert model.meta["added"] == 1
    figures = model.acceptance.words.look_up(["発災", "学生", "山田"])
    assert figures[:, [currency.FILES, currency.WEB, currency.LISTED]].tolist() == [
        [1, 6, 4],
        [1, 6, 3],
        [0, 0, 0],
    ]


def test_the_papers_experiments(run, data, capsys):
    run("neologisms_paper.py", data, "--edict", data / "edict")
    report = capsys.readouterr().out
    assert re.search(r"all counts\n +SVM, small .* precision 0.99, recall 1.00", report)
    assert "§6 leading characters: 100% of 1 known" in report
    assert re.search(r"Table 4.*\n +classified +1 +1\n", report)


def test_the_lexicon(run, data, tmp_path):
    run("lexicon.py", data, "-o", tmp_path / "lexicon")
    lexicon = Lexicon.load(tmp_path / "lexicon")
    assert lexicon.title == "bundled EDICT 2020-01-02, ENAMDICT 2020-01-03"
    assert (lexicon.reading("学割"), list(lexicon.names)) == ("がくわり", ["山田"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "JMdict_e.xml",
            "<!-- JMdict created: 2026-01-02 -->\n<JMdict><entry><k_ele><keb>専焼</keb></k_ele></entry>"
            "<entry><k_ele><keb>学生</keb></k_ele></entry></JMdict>",
        ),
        (
            "jmdict-2026-01-02.jsonl",
            '{"id": 1, "forms": [["学生", "がくせい", []]], "search_only": ["専焼"]}',
        ),
    ],
)
def test_the_supplement(run, tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    run("lexicon_supplement.py", tmp_path / name, "-o", tmp_path / "supplement")
    supplement = Supplement.load(tmp_path / "supplement")
    assert (supplement.title, len(supplement.words)) == ("JMdict 2026-01-02", 1)
    assert "専焼" in supplement.words


def test_the_readings(run, data, tmp_path):
    run("readings.py", data / "edict", "-o", tmp_path / "table")
    table = load_model(tmp_path / "table", "readings", 1).arrays["table"]
    assert marisa_trie.Trie().frombytes(table.tobytes()).keys("学\t1\t") == ["学\t1\tがく\t2"]


def test_the_spellings(run, data, tmp_path, monkeypatch):
    frequencies = SimpleNamespace(get_frequency_dict=lambda *_: {"ビール": 1e-4})
    monkeypatch.setitem(sys.modules, "wordfreq", frequencies)
    run("spellings.py", data / "edict", data / "enamdict", data / "ja-modern", "-o", tmp_path / "table")
    table = set(marisa_trie.Trie().load(str(tmp_path / "table")))
    assert {"コンピュータ=コンピューター", "ビル=", "ビール="} <= table
