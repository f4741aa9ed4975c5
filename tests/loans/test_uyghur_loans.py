import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtide import InputError, loans
from wordtide.files import Document
from wordtide.loans import batches
from wordtide.scan import ScanOptions, scan_documents, scan_text

ARABIC = "بىز مەكتەپكە باردۇق.\nتېلېفونلىرىمىز ئىشلىمىدى، شەھەردە ياڭيۇ يوق."
LATIN = "Biz mektepke barduq.\nTëlëfonlirimiz ishlimidi, sheherde yangyu yoq."
CYRILLIC = "Биз мәктәпкә бардуқ.\nТелефонлиримиз ишлимиди, шәһәрдә яңю йоқ."


def classified(word, **options):
    return loans.classify_words([word], **options)[0]


@pytest.mark.parametrize("text", [ARABIC, LATIN, CYRILLIC])
def test_each_script_gives_the_same_loans_at_its_own_offsets(text):
    rows = loans.tag_text(text).rows
    assert [(row["romanised"], row["donor"], row["source"], row["line"], row["pos"]) for row in rows] == [
        ("mektep", "arabic", "مكتب", 1, "NOUN"),
        ("téléfon", "russian", "телефон", 2, "NOUN"),
        ("sheher", "persian", "شهر", 2, "NOUN"),
        ("yangyu", "chinese", "洋芋", 2, "NOUN"),
    ]
    assert all(text[row["start"] : row["end"]] == row["word"] for row in rows)
    assert rows[1]["suffixes"] == "lir-imiz"


@given(st.text("ئابتىلەرمنكۇ abeiklmnrt'.\n1-\u200c字", max_size=60))
@settings(max_examples=30)
def test_any_text_is_tagged_at_true_offsets(text):
    for row in loans.tag_text(text, every_word=True, force=True).rows:
        assert text[row["start"] : row["end"]] == row["word"]
        assert 0 <= row["probability"] <= 1


def test_an_unlisted_loan_is_found_with_its_source_through_its_inflection():
    row = classified("éléktrokardiogrammilirini")
    assert (row["donor"], row["source"], row["evidence"]) == ("russian", "электрокардиограмма", "model")


def test_derivatives_mixed_compounds_and_names_are_kept_apart():
    derivative = classified("téléfonchi")
    assert [derivative[key] for key in ("donor", "kind", "base_donor", "base_source")] == [
        "none", "derivative", "russian", "телефон",
    ]  # fmt: skip
    assert classified("kitabxana")["donor"] == "mixed"
    assert [classified("béyjingda", names=names)["donor"] for names in (False, True)] == ["none", "chinese"]


def test_a_chinese_surname_makes_the_next_word_a_name():
    rows = loans.tag_text("bügün péng gochun bilen körüshtuq").rows
    assert [(row["romanised"], row["kind"]) for row in rows] == [("péng", "name"), ("gochun", "name")]


def test_own_etymologies_override_the_model_in_any_script_and_inflection(tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("Word;Donor;Source\nтелефон;English;telephone\nmektep;none;\n", encoding="utf-8")
    rows = loans.tag_text(ARABIC, etymologies=own).rows
    assert [rows[0][key] for key in ("donor", "source", "evidence")] == ["english", "telephone", "your list"]
    assert classified("téléfon")["donor"] == "russian"


def test_a_witness_language_gives_no_source(tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("word,donor\nkitab,Uzbek\n", encoding="utf-8")
    row = classified("kitab", etymologies=own)
    assert (row["donor"], row["source"], row["source_probability"]) == ("uzbek", "", None)


@pytest.mark.parametrize(
    "text",
    [
        "The committee will publish its report about schools next week, after further debate.",
        "Вчера вечером мы долго гуляли по старому городу и разговаривали о книгах.",
        "ذهب الطالب إلى المدرسة صباح اليوم وقرأ كتابا عن تاريخ العلوم",
        "Dün akşam arkadaşlarımızla birlikte sinemaya gittik ve çok güzel bir film izledik.",
        "今日は図書館で本を読みました。",
    ],
)
def test_other_languages_get_a_message(text):
    with pytest.raises(InputError, match="does not look like Uyghur"):
        loans.tag_text(text)


def test_latin_words_in_arabic_script_text_are_not_tagged():
    rows = loans.tag_text(ARABIC + " Microsoft", every_word=True).rows
    assert rows[-1]["kind"] == "foreign"


def test_a_folder_gives_stems_and_shares_and_leaves_out_other_languages(tmp_path):
    for name, text in {
        "a": ARABIC,
        "b": "mektipimiz yoq",
        "c": "Nothing about these words looks right.",
    }.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    stems = loans.tag(tmp_path)
    assert (stems[0]["romanised"], stems[0]["count"]) == ("mektep", 2)
    assert stems[0]["concordance"] == ["بىز [مەكتەپكە] باردۇق.", "[mektipimiz] yoq"]
    assert "c.txt does not look like Uyghur" in stems.notes[0]

    share = next(row for row in loans.tag(tmp_path, by="file").rows if row["file"].endswith("b.txt"))
    assert (share["donor"], share["tokens"], share["token_share"]) == ("arabic", 1, 0.5)
    assert share["token_low"] < 0.2 < 0.8 < share["token_high"]
    with pytest.raises(InputError, match="no dates"):
        loans.tag(tmp_path, by="year")


def test_shares_by_file_need_no_file_name():
    assert loans.tag_documents([Document(LATIN)], by="file")[0]["tokens"] == 1


def test_token_rows_can_be_sliced_across_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 10)
    rows = loans.tag_documents([Document(text, "one") for text in (ARABIC, "biz", LATIN)]).rows
    for part in (slice(3, 6), slice(None), slice(-2, None), slice(6, 2), slice(None, None, -3)):
        assert rows[part] == list(rows)[part]


def test_batches_and_workers_do_not_change_the_rows(monkeypatch):
    documents = [
        Document(text, "one", date)
        for text, date in ((ARABIC, "2019-03"), (LATIN, "2019-05"), (ARABIC, "2020"))
    ]
    whole = {by: list(loans.tag_documents(documents, by=by).rows) for by in ("token", "stem", "year")}
    assert [row["tokens"] for row in whole["year"] if row["donor"] == "russian"] == [2, 1]
    assert whole["token"][-1]["line"] == 6
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 10)
    for by, rows in whole.items():
        assert list(loans.tag_documents(documents, by=by).rows) == rows

    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=1, processes=False, dashboard_address=None) as cluster:
        assert (
            list(loans.tag_documents(documents, scheduler=cluster.scheduler_address).rows) == whole["token"]
        )


def test_commands(cli, tmp_path):
    text, words = tmp_path / "text.txt", tmp_path / "words.txt"
    text.write_text(LATIN, encoding="utf-8")
    words.write_text("\ufeffKitab\r\n\r\n béliq \r\nKitab", encoding="utf-8", newline="")

    rows = json.loads(cli("loans", "classify", words, "--format", "json").out)["rows"]
    assert [(row["word"], row["donor"]) for row in rows] == [
        ("Kitab", "arabic"),
        ("béliq", "none"),
        ("Kitab", "arabic"),
    ]
    assert "تېلېفون\ttéléfon\trussian\tтелефон" in cli("loans", "dictionary", text, "--format", "tsv").out
    assert cli("loans", "tag", text, "--by", "colour").status == 2
    assert cli("loans", "tag", text, "-o", text).status == 2


def test_a_report_may_begin_in_another_language(monkeypatch):
    english = "Nothing about these words looks right, whatever their length."
    monkeypatch.setattr("wordtide.scan.uyghur.SHOWN_CHARACTERS", len(english))
    report = scan_documents([Document(english, "a.txt"), Document(LATIN, "b.txt")], "ug", ScanOptions())
    assert len(report) == 4
    assert "a.txt does not look like Uyghur" in report.notes[0]


def test_the_report_runs_right_to_left_and_keeps_markup_as_text():
    page = scan_text(ARABIC + " <b>", lang="ug").html()
    assert 'lang="ug" dir="rtl"' in page
    assert re.search('<mark class="from-russian"[^>]*>تېلېفونلىرىمىز</mark>', page)
    assert "<b>" not in page and ">built-in list</td>" in page
    assert 'dir="ltr"' in scan_text(LATIN, lang="ug").html()
