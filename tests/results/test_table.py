import csv
import json

import numpy as np
import openpyxl
import pytest

from wordtide import InputError
from wordtide.files import read_table
from wordtide.results import Table

ROWS = [
    {"word": "=1+1", "score": np.float32(-0.5), "tags": ["a", "b"]},
    {"word": "<i>猫\t\x1b", "score": float("nan"), "tags": []},
]
TABLE = Table(("word", "score", "tags"), ROWS, {"seed": np.int64(1)})


def test_text_stays_text_in_every_format(tmp_path):
    for ending in ("csv", "tsv", "xlsx", "html"):
        TABLE.write(tmp_path / f"t.{ending}")
    for ending, separator in (("csv", ","), ("tsv", "\t")):
        lines = (tmp_path / f"t.{ending}").read_text(encoding="utf-8-sig").splitlines()
        assert list(csv.reader(lines, delimiter=separator))[1:] == [
            ["'=1+1", "-0.5000", "a; b"],
            ["<i>猫  ", "", ""],
        ]
    cell = openpyxl.load_workbook(tmp_path / "t.xlsx")["rows"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert "&lt;i&gt;猫" in (tmp_path / "t.html").read_text(encoding="utf-8")
    assert "\x1b" not in str(TABLE)


def test_quotation_marks_in_tsv_come_back_as_they_were(tmp_path):
    sentences = ['"Well, he said', 'a "mansion"', '"=1+1"', '"']
    Table(["n", "sentence"], [{"n": 1, "sentence": text} for text in sentences]).write(tmp_path / "t.tsv")
    lines = (tmp_path / "t.tsv").read_text(encoding="utf-8").splitlines()
    assert [row["sentence"] for row in csv.DictReader(lines, delimiter="\t")] == sentences
    assert [row["sentence"] for row in read_table(tmp_path / "t.tsv", ["n", "sentence"])] == sentences


def test_json_and_dataframes_keep_values(capsys):
    TABLE.write(format="json")
    document = json.loads(capsys.readouterr().out)
    assert document["rows"][1] == {"word": "<i>猫\t\x1b", "score": None, "tags": []}
    assert document["settings"] == {"seed": 1}
    assert TABLE.to_dataframe()["score"][0] == -0.5


def test_only_the_screen_is_cut_short(capsys):
    long = Table(["n"], [{"n": n} for n in range(200)])
    for format, top, lines in (("table", None, 53), ("table", 60, 62), ("tsv", None, 201), ("tsv", 3, 4)):
        long.write(format=format, top=top)
        assert len(capsys.readouterr().out.splitlines()) == lines


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    class Interrupting(dict):
        def get(self, name):
            raise KeyboardInterrupt

    (tmp_path / "t.tsv").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        Table(["n"], [Interrupting()]).write(tmp_path / "t.tsv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("path", "format", "cause"), [("t.doc", None, "names no format"), (None, "xlsx", "-o FILE")]
)
def test_impossible_outputs_are_refused(path, format, cause):
    with pytest.raises(InputError, match=cause):
        TABLE.write(path, format)


def test_equal_values_of_different_types_are_written_apart(capsys):
    Table(["n"], [{"n": 1}, {"n": 1.0}, {"n": True}, {"n": "1"}]).write(format="tsv")
    assert capsys.readouterr().out.split() == ["n", "1", "1.0000", "yes", "1"]


@pytest.mark.parametrize("count", [0, 1000, 2001])
def test_json_holds_every_row(capsys, count):
    rows = [{"n": n} for n in range(count)]
    Table(["n"], rows, notes=["a note"]).write(format="json")
    assert json.loads(capsys.readouterr().out) == {"rows": rows, "settings": {}, "notes": ["a note"]}


def test_a_workbook_keeps_error_codes_text_and_tells_of_a_cut_cell(tmp_path, caplog):
    Table(["a"], [{"a": "#N/A"}, {"a": "x" * 40_000}]).write(tmp_path / "t.xlsx")
    _, code, long = openpyxl.load_workbook(tmp_path / "t.xlsx")["rows"]["A"]
    assert (code.data_type, long.value[-2:]) == ("s", "x…")
    assert "40,000 characters" in caplog.text
