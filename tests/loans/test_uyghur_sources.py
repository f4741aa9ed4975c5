"""Source words: the table, the check by meaning, glosses and the way through Persian."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtide import loans
from wordtide.files import read_table
from wordtide.languages.uyghur import normal_form
from wordtide.languages.uyghur.script import is_spelling
from wordtide.loans import models
from wordtide.loans.formats.labelled_words import read_etymologies
from wordtide.loans.uyghur.lookup import Lookup
from wordtide.loans.uyghur.variants import variant_keys
from wordtide.scan import scan_text

ROOT = Path(__file__).parents[2]
TABLE = ROOT / "tables" / "uyghur-stems.tsv"
ABJAD = "[\u0621-\u06cc\u200c ]*"
SCRIPTS = {"arabic": ABJAD, "persian": ABJAD, "russian": "(?i)[а-яё-]*", "chinese": "[一-鿿]*"}


def classified(word, **options):
    return loans.classify_words([word], force=True, **options)[0]


def test_the_table_has_one_well_formed_row_a_stem():
    rows = list(read_table(TABLE, ["word", "donor", "source", "gloss", "kind"]))
    assert len({normal_form(row["word"]) for row in rows}) == len(rows)
    for row in rows:
        assert is_spelling(normal_form(row["word"])), row
        assert row["donor"] in {*SCRIPTS, "mixed", "other", "none"}, row
        assert re.fullmatch(SCRIPTS.get(row["donor"], ""), row["source"]), row
        assert row["kind"] in ("", "name"), row
        assert bool(row["gloss"]) == bool(row["source"] and not row["kind"]), row


def test_the_bundled_model_holds_the_whole_table():
    def essentials(each):
        return each.label, each.source, each.name, each.gloss

    table = {normal_form(word): essentials(each) for word, each in read_etymologies(TABLE).items()}
    assert {stem: essentials(each) for stem, each in models.bundled().etymologies.items()} == table


def test_the_table_lacks_the_loans_that_sources_are_scored_on():
    scored = read_table(ROOT / "benchmarks" / "labels" / "loans-uyghur-sources.tsv", ["word"])
    assert not {normal_form(row["word"]) for row in scored} & models.bundled().etymologies.keys()


@pytest.mark.parametrize(
    ("word", "donor", "source", "gloss"),
    [
        ("piyaz", "persian", "پیاز", "onion"),
        ("poyizda", "russian", "поезд", "train"),
        ("bésey", "chinese", "白菜", "Chinese cabbage"),
        ("marozhni", "russian", "мороженое", "ice cream"),
        ("alim", "arabic", "عالم", "scholar"),
        ("alem", "arabic", "عالم", "world"),
    ],
)
def test_everyday_loans_have_their_source_and_its_meaning(word, donor, source, gloss):
    row = classified(word)
    assert (row["donor"], row["source"], row["gloss"]) == (donor, source, gloss)


@pytest.mark.parametrize(("word", "source"), [("piyaz", "پیاز"), ("shahit", "شاهد"), ("piwa", "пиво")])
def test_meaning_picks_the_source_without_the_list(word, source):
    (analysis,) = replace(models.bundled(), etymologies={}).analyse([word])
    assert analysis.origin.sources[0].word == source


def test_a_look_alike_is_not_given_as_a_source():
    (analysis,) = replace(models.bundled(), etymologies={}).analyse(["manta"])
    assert "门徒" not in [source.word for source in analysis.origin.sources]  # "disciple", for a dumpling


@pytest.mark.parametrize(
    ("word", "persian"),
    [("hökümet", "حکومت"), ("medrise", "مدرسه"), ("kitab", "کتاب"), ("jama'e", ""), ("sheher", "")],
)
def test_an_arabic_word_came_through_persian_if_persian_has_it_in_that_form(word, persian):
    assert classified(word)["via_persian"] == persian


def test_the_report_shows_glosses_and_the_way_through_persian():
    page = scan_text("Hökümet poyiz yolini yasidi.", lang="ug").html()
    assert "“train”" in page
    assert "probably through Persian <bdi>حکومت</bdi>" in page


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("téléfon", "tilipun", True),
        ("klassik", "kilasik", True),
        ("statistika", "istatistika", True),
        ("iqtisadiy", "iqtisadi", True),
        ("qanal", "kanal", False),
        ("tarix", "terix", False),
    ],
)
def test_spellings_of_one_word_share_a_key(first, second, same):
    assert (len(set(variant_keys(f"{first}\n{second}"))) == 1) == same


def test_another_spelling_of_a_listed_loan_says_so():
    row = classified("tiléwizur")
    assert (row["source"], row["evidence"]) == ("телевизор", "variant spelling")


def test_your_list_gives_its_own_gloss(tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("word,donor,source,gloss\npoyiz,russian,поезд,railway train\n", encoding="utf-8")
    row = classified("poyiz", etymologies=own)
    assert (row["gloss"], row["source_probability"]) == ("railway train", 1.0)


@given(st.dictionaries(st.text("abé字", max_size=3), st.text("xy|字", max_size=4), max_size=6))
@settings(max_examples=30, derandomize=True)
def test_a_lookup_gives_back_its_lines(lines):
    lookup = Lookup.from_arrays(Lookup.of(lines).arrays("x."), "x.")
    assert lookup.lines(["absent", *lines]) == [None, *lines.values()]


def test_a_model_from_before_meanings_and_names_still_opens():
    meta, arrays = models.bundled().stored()
    earlier = {name: x for name, x in arrays.items() if not name.startswith(("meanings", "glosses", "names"))}
    meanings = arrays["meanings.evidence"].shape[1]
    earlier["weights"] = arrays["weights"][[*range(len(arrays["weights"]) - meanings - 1), -1]]
    del meta["names"]
    model = type(models.bundled()).from_stored(meta | {"etymologies": [], "hints": []}, earlier)
    origins = [each.origin for each in model.tag("téléskopni abdulehet aldi").analyses]
    assert origins[0].sources[0].word == "телескоп"
    assert origins[-1].kind == "name"


@pytest.mark.parametrize(
    ("word", "donor", "source"),
    [
        ("depter", "arabic", "دفتر"),
        ("zhargon", "russian", "жаргон"),
        ("substansiye", "russian", "субстанция"),
        ("manihot", "other", ""),
    ],
)
def test_a_first_origin_yields_to_the_donor_that_has_the_word(word, donor, source):
    row = classified(word)
    assert (row["donor"], row["source"]) == (donor, source)


def test_naming_the_last_donor_makes_no_word_likelier_to_be_native():
    plain, with_rule = models.bundled().etymologist(), models.bundled().etymologist()
    plain.has_built_in_list = False
    for each in (plain, with_rule):
        each.predict(["bandura"])
    assert with_rule.origins([("bandura", False)])[0][0].language == "russian"
    assert with_rule.native_probability("bandura") == plain.native_probability("bandura")
