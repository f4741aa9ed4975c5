import json
import random

import pytest

from wordtide import drift
from wordtide.drift.model import load
from wordtide.scan import scan, scan_text


def marked(text):
    spans = sorted(span for found in drift.learner_errors([text]) for span in found.spans)
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I live in a mansion", "mansion"),
        ("I LIVE IN A MANSION.", "MANSION"),
        ("I live in a\nmansion.", "mansion"),
        ("I live in a ｍａｎｓｉｏｎ.", "ｍａｎｓｉｏｎ"),
        ("She’s very my pace.", "my pace"),
        ("We are reforming our old kitchen.", "reforming"),
        ("Salary men are busy.", "Salary men"),
        ("He is a Salary-man.", "Salary-man"),
        ("Two salarymen came.", "salarymen"),
        ("We listed up the problems.", "listed up"),
        ("He was fat. Now he is smart.", "smart"),
        ("I bought a note PC.", "note PC"),
        ("He appears in many CMs.", "CMs"),
        ("I lost my sharp pen.", "sharp pen"),
        ("I want to be smart, so I am on a diet.", "smart"),
        ("They lack good manner.", "manner"),
        ("My cousin often challenges new things.", "challenges"),
        ("After the live, we went home.", "live"),
    ],
)
def test_the_japanese_sense_is_marked(text, word):
    assert marked(text) == [word]


@pytest.mark.parametrize(
    "text",
    [
        "I washed my car and drove to my home.",
        "The millionaire lives in a mansion.",
        "Students need the consent of their parents.",
        "She is smart.",
        "I like One Piece.",
        "We visited Mansion House.",
        'In Japan we say "salary man".',
        "I work as a part-time clerk.",
        "Dolphins are smart and eat fish.",
        "Turn off the stove.",
        "He is my junior by two years.",
        "Read it at your leisure.",
        "I like living near the kitchen.",
        "The others live in Niigata.",
        "She applied for the job despite her allergies.",
        "I have a complex about my nose.",
        "The postcard came in the post.",
        "My jumper is warm.",
        "He is a regular on the team.",
        "He claims to love me.",
        "It will appeal strongly to young people.",
        "I had a hearing test.",
        "How do you spell miss?",
    ],
)
def test_good_english_names_and_mentions_pass(text):
    assert marked(text) == []


def test_one_clear_use_decides_the_others_of_its_essay_only():
    clear, unclear = "My waist became smart.", "She is smart."
    assert marked(unclear) == []
    assert marked(f"{clear} It is old. It is white. {unclear}") == ["smart", "smart"]
    (found,) = drift.learner_errors([unclear, clear])
    assert found.spans == [(len(unclear) + 1 + clear.index("smart"), len(unclear) + len(clear))]


@pytest.mark.parametrize(
    ("text", "is_marked"),
    [
        ("The mansion is white.", True),
        ("The mansion that we passed on the way to the coast was painted white from top to bottom.", True),
        ("The mansion that they passed on the way to the coast was painted white from top to bottom.", False),
        ("The duke's mansion is white.", False),
    ],
)
def test_a_likely_use_is_marked_in_everyday_writing_with_no_sign_of_the_english_sense(text, is_marked):
    assert marked(text) == (["mansion"] if is_marked else [])


def test_each_sense_has_its_row_with_a_correction_and_a_reason():
    rows = scan_text("I got the singer's sign.\nPlease write your sign here.", lang="en").rows
    assert [row["say_instead"] for row in rows] == [["autograph"], ["signature"]]
    assert (rows[1]["loanword"], rows[1]["basis"]) == ("サイン", "table")
    assert rows[1]["sentence"] == "Please write your sign here."
    assert "signature" in rows[1]["reason"]
    assert "署名" in rows[1]["reason_ja"]


@pytest.mark.parametrize(("language", "reason"), [("en", "grand house"), ("ja", "大邸宅")])
def test_the_page_gives_the_reason_in_its_language(cli, tmp_path, language, reason):
    (tmp_path / "a.txt").write_text("I live in a mansion <b>now</b>.", encoding="utf-8")
    page = cli("scan", tmp_path / "a.txt", "--format", "html", "--report-lang", language).out
    assert reason in page
    assert "<b>now" not in page


def test_a_users_table_adds_and_silences(cli, tmp_path):
    (tmp_path / "a.txt").write_text("I live in a mansion. I like my teacher's nice middle.", encoding="utf-8")
    (tmp_path / "own.csv").write_text(
        "Word,Status,Instead,Wrong\nmansion,fine\nnice middle,wasei,handsome man,MY ~ END\n", encoding="utf-8"
    )
    run = cli("scan", tmp_path / "a.txt", "--patterns", tmp_path / "own.csv", "--format", "json")
    assert [(row["word"], row["basis"]) for row in json.loads(run.out)["rows"]] == [
        ("nice middle", "your table")
    ]


def test_another_model_judges_by_its_own_vectors(tmp_path):
    load().save(tmp_path / "model")
    (tmp_path / "a.txt").write_text("The salary man rents a mansion, a cheap apartment.", encoding="utf-8")
    rows = scan(tmp_path / "a.txt", lang="en", model=tmp_path / "model").rows
    assert {row["word"]: row["lean"] is None for row in rows}["salary man"]
    assert all(row["basis"] != "table" for row in rows)


def test_marks_lie_on_whole_words_in_any_text():
    pieces = ["salary man", "live in a mansion", "'s", *'-"\n  .ﬁ\u200b_', "ｶﾞ"]
    rng = random.Random(0)
    for _ in range(300):
        for word in marked("".join(rng.choices(pieces, k=12))):
            assert word.replace("\u200b", "") in ("salary man", "mansion", "live")


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_long_text_keeps_its_offsets(gap):
    assert marked(f"{'a' * 150_000}s{gap}" + f"He is a salary man.{gap}" * 6000) == ["salary man"] * 6000
