import pytest

from wordtide import loans
from wordtide.files import Document


def marked(text, **options):
    return {row["romanised"]: row for row in loans.tag_text(text, force=True, **options).rows}


def names(text, **options):
    return [stem for stem, row in marked(text, **options).items() if row["kind"] == "name"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bügün men Polatni kördüm.", ["polat"]),
        ("Бүгүн мән Полатни көрдүм.", ["polat"]),
        ("Polat bek qattiq métal.", []),
        ("U kelgende: «Kitab qeyerde?» dédi.", []),
        ("Bügün biz Turdi bilen körüshtuq.", ["turdi"]),
        ("Bu xewerni tünügün Xelq Hökümiti élan qildi.", []),
        ("Yéngi Mektep Binasi Pütti", []),
        ("U bizge KITAB berdi.", []),
        ("FIFA bu heqte xewer berdi.", ["fifa"]),
        ("U tünügün iPhone aldi.", ["iphone"]),
        ("Biz ete Doktor Alim bilen körüshimiz.", ["alim"]),
    ],
)
def test_a_capital_inside_a_sentence_marks_a_name(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("بۇ ھەقتە خولت ئەپەندى سۆز قىلدى", ["xolt"]),
        ("ئادىل ئەپەندى كەلدى", ["adil"]),
        ("ئادىل سوت كېرەك", []),
        ("بايانات ئېلان قىلغان جېننىفېر ۋىلكىنسون مۇنداق دېدى", ["jénnifér", "wilkinson"]),
        ("ئۇ گىپېربولا ۋە پارابولانى سىزدى", []),
    ],
)
def test_names_are_found_without_capitals(text, expected):
    assert names(text) == expected


def test_a_name_has_no_common_word_for_a_source():
    row = marked("Biz tünügün Xolt bilen sözleshtuq.")["xolt"]
    assert (row["evidence"], row["base_source"], row["gloss"]) == ("capital", "", "")


def test_a_name_stays_one_through_its_document_and_no_further():
    texts = ["Kartél keldi. Biz Kartél bilen sözleshtuq.", "Kartél keldi."]
    rows = loans.tag_documents([Document(text, str(n)) for n, text in enumerate(texts)], force=True).rows
    assert [row["kind"] for row in rows] == ["name", "name", "loan"]


def test_your_list_outweighs_a_capital(tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("word,donor\npolat,persian\n", encoding="utf-8")
    assert names("Bügün men Polatni kördüm.", etymologies=own) == []


def test_a_short_piece_of_a_name_is_no_loan():
    assert not [row for row in marked("نورمان بىلەن خوندا").values() if row["donor"] != "none"]


def test_a_listed_noun_is_found_under_its_possessive():
    assert marked("Uning ismi néme?")["isim"]["suffixes"] == "i"
