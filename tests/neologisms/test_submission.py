import csv

import pytest
from lxml import etree

from wordtide import neologisms
from wordtide.reviews import Reviews


@pytest.fixture
def dated(write, everyday):
    uses = [f"{place}で専焼する計画だ。" for place in ("工場", "海辺", "北部", "来年は島")]
    rows = [f"{line}\t2024-05-06\tminutes-{at % 2}" for at, line in enumerate(uses + everyday[:300])]
    return write(["text\tdate\tsource", *rows], "dated.tsv", shuffle=False)


def test_the_export_has_the_evidence_and_validates(dated, tmp_path):
    file = tmp_path / "reviews.sqlite"
    neologisms.review(file, accept=["専焼"], corpus=dated)
    neologisms.review(file, accept=["推せる"], pos="v1,vi,sl,verb", gloss="a <b>", reading="おせる")
    notes = neologisms.export(file, tmp_path / "new.xml").notes
    assert [note.partition(".")[0] for note in notes] == [
        "No gloss: 専焼", "Reading is a guess: 専焼", "No evidence: 推せる", "Unknown code verb: 推せる",
    ]  # fmt: skip
    first, second = etree.parse(tmp_path / "new.xml", etree.XMLParser(dtd_validation=True)).iter("sense")
    assert first.xpath("pos/text()") == ["n", "vs"]
    assert first.findtext("s_inf").startswith("uses: 4, documents: 2, first seen: 2024-05-06")
    assert len(sources := first.xpath("example/ex_srce/text()")) == 3
    assert all(source.startswith("minutes-") and source.endswith(", 2024-05-06") for source in sources)
    assert second.xpath("pos/text() | misc/text()") == ["v1", "vi", "sl"]
    assert "<pos>&v1;</pos>" in (tmp_path / "new.xml").read_text(encoding="utf-8")


def test_a_guess_stays_marked_until_an_editor_confirms_it(tmp_path):
    def to_do():
        neologisms.export(file, tmp_path / "new.csv")
        with (tmp_path / "new.csv").open(encoding="utf-8-sig") as stream:
            return next(csv.DictReader(stream))["to_do"]

    file = tmp_path / "reviews.sqlite"
    (row,) = neologisms.review(file, accept=["専焼"], gloss="firing one fuel").rows
    with Reviews(file) as reviews:
        reviews.set_queue([{"word": "専焼", "count": 3, "reading": "ほか", "reading_basis": "text"}])
    assert to_do() == "reading is a guess"
    neologisms.review(file, accept=["専焼"], reading=row["reading"])
    assert to_do() == ""


def test_without_a_corpus_the_part_of_speech_follows_from_the_words_form(tmp_path):
    expected = {"属人的": "adj-na", "見える化": "n,vs", "再点火": "n,vs", "ゾモる": "v5r", "推し活": "n"}
    rows = neologisms.review(tmp_path / "reviews.sqlite", accept=list(expected)).rows
    assert {row["word"]: row["pos"] for row in rows} == expected
