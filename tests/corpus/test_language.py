import zipfile

import pytest

from wordtide import InputError
from wordtide.corpus import Corpus, build, language

ENGLISH, JAPANESE = "The tide came in.", "日本の海は広い。"


def folder_of(tmp_path, *texts):
    (tmp_path / "texts").mkdir()
    for name, text in zip("abcd", texts, strict=False):
        (tmp_path / "texts" / f"{name}.txt").write_text(text, encoding="utf-8")
    return tmp_path / "texts"


@pytest.mark.parametrize(("first", "other"), [(ENGLISH, JAPANESE), (JAPANESE, ENGLISH)])
def test_the_first_file_in_another_language_is_named(tmp_path, first, other):
    with pytest.raises(InputError, match=r"c\.txt looks like .*, but .*a\.txt is"):
        build(folder_of(tmp_path, first, first, other, other), tmp_path / "c")
    assert [path.name for path in tmp_path.iterdir()] == ["texts"]


def test_an_append_a_zip_and_a_long_file_are_checked_too(tmp_path, monkeypatch):
    texts = folder_of(tmp_path, ENGLISH, JAPANESE)
    build(texts / "a.txt", tmp_path / "c")
    with pytest.raises(InputError, match=r"b\.txt looks like ja, but the corpus so far is en"):
        build(texts, tmp_path / "c", append=True)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("1.txt", ENGLISH * 99)
        archive.writestr("2.txt", JAPANESE)
    with pytest.raises(InputError, match=r"a\.zip/2\.txt looks like ja"):
        build(tmp_path / "a.zip", tmp_path / "d")
    monkeypatch.setattr(language, "_STRETCH", 100)
    (tmp_path / "a.tsv").write_text("\n".join(["text", *[ENGLISH] * 30, *[JAPANESE] * 30]), encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.tsv looks like ja"):
        build(tmp_path / "a.tsv", tmp_path / "d")


def test_files_that_show_no_language_go_with_any(tmp_path):
    build(folder_of(tmp_path, "OK", JAPANESE, "2024 https://example.org/a/b"), tmp_path / "c")
    assert Corpus(tmp_path / "c").lang == "ja"


def test_a_half_translated_file_goes_with_japanese(tmp_path):
    build(folder_of(tmp_path, JAPANESE, f"{ENGLISH} " * 5 + "これはとてもよい。"), tmp_path / "c")
    assert Corpus(tmp_path / "c").lang == "ja"


def test_a_stated_language_is_followed_with_a_warning(tmp_path, caplog):
    build(folder_of(tmp_path, JAPANESE, ENGLISH), tmp_path / "c", lang="ja")
    assert Corpus(tmp_path / "c").lang == "ja" and "b.txt does not look like ja" in caplog.text
