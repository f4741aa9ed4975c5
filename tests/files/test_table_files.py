import csv
import datetime
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide import InputError
from wordtide.files import Document, read_documents, read_table
from wordtide.files.dates import iso_date
from wordtide.files.delimited import split_cells
from wordtide.files.workbook import _cells_without_values

PAIRS = [{"loanword": "ギター", "source": "guitar"}, {"loanword": "バス", "source": "bus"}]


def saved(folder, name, content):
    (folder / name).write_text(content, encoding="utf-8", newline="")
    return folder / name


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "loanword\tsource\nギター\tguitar\nバス\tbus\n"),
        ("a.tsv", "ギター\tguitar\nバス\tbus\n"),
        ("a.csv", "ギター;guitar\nバス;bus\n"),
        ("a.txt", '"loanword"\t"source"\n"ギター"\t"guitar"\nバス\tbus'),
        ("a.csv", '\ufeffsep=;\r\nloanword;source;note\r\nギター;guitar;"a; b"\r\nバス;bus;c, d\r\n'),
        ("a.csv", "List of words,\n,\nloanword,source\nギター,guitar\n,\nバス,bus\n"),
        ("a.csv", "Source, ＬＯＡＮ word \nguitar, ギター\nbus, バス\n"),
        ("a.csv", "loanword,source\nギター,guitar\nloanword,source\nバス,bus\n"),
        ("a.csv", "```csv\nloanword,source\nギター,guitar\nバス,bus\n```\n"),
        ("a.jsonl", "\n".join(map(json.dumps, PAIRS))),
        ("a.json", json.dumps(PAIRS, indent=1)),
        ("a.json", json.dumps({"rows": PAIRS, "settings": {}})),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, content):
    assert list(read_table(saved(tmp_path, name, content), ["loanword", "source"])) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "page,author\n1,me\n", "no column named 'text'; found 'page', 'author'"),
        ("a.csv", "text,date\nwell, then,2020\n", "line 2: 3 cells under a header of 2"),
        ("a.csv", 'text,date\na,2020\n"open,2020\nb,2021\n', "line 3: a quotation mark"),
        ("a.csv", "text,date\na,01/02/2024\n", "line 2: '01/02/2024' could have the day or the month first"),
        ("a.csv", "text,date\na,2023-02-30\n", "line 2: .* not a day"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"other": "a"}\n', "line 2: no column named 'text'"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.xlsx", "text\n", "damaged"),
    ],
    ids=range(9),
)
def test_refusals_name_the_line_and_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        list(read_documents(saved(tmp_path, name, content)))


def test_a_header_that_lacks_a_column_is_not_taken_for_data(tmp_path):
    with pytest.raises(InputError, match="no column named 'source'"):
        list(read_table(saved(tmp_path, "a.csv", "loanword,english\nバス,bus\n"), ["loanword", "source"]))


def test_unquoted_tsv_keeps_its_quotation_marks(tmp_path):
    path = saved(
        tmp_path, "a.tsv", 'year\twork\ten\n1901\t7\t"Go," he said.\n1902\t8\t"Never\n1903\t9\tagain"\n'
    )
    assert list(read_documents(path, column="en")) == [
        Document('"Go," he said.', "7", "1901"),
        Document('"Never', "8", "1902"),
        Document('again"', "9", "1903"),
    ]


@given(st.lists(st.lists(st.text('aあ",;\n'), min_size=2, max_size=4)), st.sampled_from("\t,;"))
def test_cells_that_a_spreadsheet_writes_come_back(rows, delimiter):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert [cells for _, cells in split_cells(written.getvalue().split("\n")[:-1], delimiter, "a")] == rows


def test_workbook_with_a_cover_sheet_a_title_and_real_dates(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet()
    for row in [["Diary"], [], ["本文", "日付"], ["晴れ", datetime.datetime(2024, 4, 1)], ["雨", 1999]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert [(each.text, each.date) for each in read_documents(tmp_path)] == [
        ("晴れ", "2024-04-01"),
        ("雨", "1999"),
    ]


def test_parquet(tmp_path):
    import pyarrow.parquet

    columns = {"text": ["a\r\nb", None], "title": ["T", "U"], "date": [datetime.date(2020, 1, 2), None]}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    assert list(read_documents(tmp_path / "a.parquet")) == [Document("a\nb", "T", "2020-01-02")]


def test_only_the_wanted_columns_of_parquet_are_read(tmp_path):
    import pyarrow.parquet

    columns = {"audio": [{"bytes": b"\xff\xfe"}], "said": ["text"]}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    assert [each.text for each in read_documents(tmp_path / "a.parquet", column="said")] == ["text"]
    with pytest.raises(InputError, match="no column named 'text'; found 'audio', 'said'"):
        list(read_documents(tmp_path / "a.parquet"))


def test_a_text_column_called_source_is_not_also_the_source(tmp_path):
    (tmp_path / "a.tsv").write_text("work\tSource\n物語\t山なり。\n", encoding="utf-8")
    assert list(read_documents(tmp_path / "a.tsv", column="source")) == [Document("山なり。", "物語")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024/4/1 18:30", "2024-04-01"),
        ("2024-04-01T09:00:00+09:00", "2024-04-01"),
        ("２０２４年４月１日（月）", "2024-04-01"),
        ("令和元年5月1日", "2019-05-01"),
        ("昭和二十年八月十五日", "1945-08-15"),
        ("H31.4.30", "2019-04-30"),
        ("2024年4月", "2024-04"),
        ("04/2024", "2024-04"),
        ("1872.0", "1872"),
        ("20240401", "2024-04-01"),
        ("Mon, 1 Apr 2024", "2024-04-01"),
        ("April 1st, 2024", "2024-04-01"),
        ("25/12/2024", "2024-12-25"),
        ("1.4.2024", "2024-04-01"),
        ("43585", "2019-04-30"),
        ("N/A", ""),
    ],
)
def test_dates(written, expected):
    assert iso_date(written) == expected


@given(st.dates(datetime.date(1000, 1, 1)), st.sampled_from(["{}/{}/{}", "{}年{}月{}日", "{}{:02}{:02}"]))
def test_any_date_comes_back(date, form):
    assert iso_date(form.format(date.year, date.month, date.day)) == date.isoformat()


def dates_of(folder, *written, header="date"):
    path = saved(folder, "a.tsv", f"text\t{header}\n" + "".join(f"a\t{each}\n" for each in written))
    return [document.date for document in read_documents(path)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["4/1/2024", "", "1999", "4/13/2024 9:05 PM", "5/6/2024"], "2024-04-01,,1999,2024-04-13,2024-05-06"),
        (["13-4-2024", "4-1-2024"], "2024-04-13,2024-01-04"),
        (["4.1.2024", "4.13.2024"], "2024-04-01,2024-04-13"),
        (["4.1.2024", "5.1.2024"], "2024-01-04,2024-01-05"),
        (["25/12/2024", "12/25/2024"], "2024-12-25,2024-12-25"),
    ],
)
def test_the_column_settles_the_order_of_day_and_month(tmp_path, written, expected):
    assert ",".join(dates_of(tmp_path, *written)) == expected


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["1/1/2024", "2/1/2024", "3/1/2024"], "line 3: '2/1/2024' .* no other date settles it"),
        (
            ["4/1/2024", "4/13/2024", "13/4/2024"],
            "line 2: .* '4/13/2024' on line 3 and '13/4/2024' on line 4",
        ),
        (["12/25/24"], "does not give its century"),
        (["9876543210"], "is not a date"),
    ],
)
def test_dates_that_the_column_does_not_settle_are_refused(tmp_path, written, cause):
    with pytest.raises(InputError, match=cause):
        dates_of(tmp_path, *written)


def test_rows_are_not_held_back_without_bound(tmp_path, monkeypatch):
    monkeypatch.setattr("wordtide.files.limits.HELD_BYTES", 1000)
    with pytest.raises(InputError, match=r"line 2: .* no other date settles it"):
        dates_of(tmp_path, *["4/1/2024"] * 9, "4/13/2024")


@pytest.mark.parametrize(
    "written",
    ["1711963800", "1711963800.25", "1711963800000", "1711963800000000000", "202404010930",
     "20240401T093000Z", "Mon Apr 01 09:30:00 +0000 2024", "April 1, 2024 at 9:30 AM"],
)  # fmt: skip
def test_times_as_programs_write_them(written):
    assert iso_date(written) == "2024-04-01"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        *((each, "2001") for each in ("発行日", "投稿日時", "刊行年", "created_at", "pubDate")),
        ("生年月日", ""),
    ],
)
def test_names_of_the_date_column(tmp_path, header, expected):
    assert dates_of(tmp_path, "2001", header=header) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        '{"text": ["one", null, ["two"]], "source": {"name": "S"}}',
        '["one", "two"]',
        '{"status": "ok", "articles": [\n{"content": "one"},\n{"content": NaN},\n{"content": "two"}]}',
        '{"text": ["one", "two"], "year": [2001, 2002]}',
    ],
)
def test_lists_in_json_are_lines(tmp_path, content):
    documents = read_documents(saved(tmp_path, "a.json", content))
    assert [line for document in documents for line in document.lines] == ["one", "two"]


def test_an_object_is_not_taken_for_text(tmp_path):
    with pytest.raises(InputError, match="line 1: 'text' holds an object"):
        list(read_documents(saved(tmp_path, "a.jsonl", '{"text": {"ja": "猫", "en": "cat"}}')))


def test_workbook_escapes_and_formulas_without_values(tmp_path, caplog):
    book = openpyxl.Workbook()
    for cell in ["text", "上_x000D_\n中_x000D_下", '="a"&"b"', "#REF!", "_xD83D__xDE00_ a_x_b"]:
        book.active.append([cell])
    book.save(tmp_path / "a.xlsx")
    assert [each.text for each in read_documents(tmp_path / "a.xlsx")] == ["上\n中\n下", "😀 a_x_b"]
    assert "row 3 (A3), row 4 (A4): a formula has no value" in caplog.text


def test_calculated_formulas_are_not_reported():
    cells = [
        '<c r="A1" s="1"/>',
        '<c r="A2"><f>1+1</f><v>2</v></c>',
        '<c r="A3" t="str"><f>""</f><v></v></c>',
        '<x:c t="str" r="A4"><x:f t="shared" si="0"/></x:c>',
    ]
    assert list(_cells_without_values("".join(cells).encode())) == ["row 4 (A4)"]
