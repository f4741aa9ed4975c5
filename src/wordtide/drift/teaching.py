"""Classroom material from chosen loanwords: a handout, a quiz with its key, and cards for Anki."""

import csv
import random
from typing import Any

from wordtide.drift.api import Words, chosen_rows
from wordtide.drift.model import ModelSource
from wordtide.drift.senses.judge import Judge
from wordtide.drift.senses.table import SenseFiles
from wordtide.drift.verdicts import SHIFTED, STABLE, TOO_LITTLE
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.files.atomic import atomic_file
from wordtide.results import Table
from wordtide.results.html import environment

_COLUMNS = ("loanword", "source", "verdict", "usually", "say_instead", "explanation", "wrong", "right")
_MARKS = {STABLE: "○", SHIFTED: "△"}


class Handout(Table):
    template = "teaching_handout.html"


class Quiz(Table):
    """The rows are the key; the page has the questions, then the key on a sheet of its own."""

    template = "teaching_quiz.html"


class Cards(Table):
    """`front` and `back` are HTML."""

    def save(self, path: FilePath) -> None:
        """Write a text file for Anki's File > Import, whose header lines set the import's options."""
        with atomic_file(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
            stream.write("#separator:Tab\n#html:true\n#tags column:3\n")
            writer = csv.writer(stream, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
            writer.writerows([row["front"], row["back"], " ".join(row["tags"])] for row in self.rows)


def handout(
    words: Words, *, report_lang: str = "en", model: ModelSource = None, senses: SenseFiles = ()
) -> Handout:
    """A page to print: each word, what to say in English, why, and an example."""
    rows, settings, notes = _judged(words, report_lang, model, senses)
    return Handout(_COLUMNS, rows, settings, "Loanwords and their English", notes, language=report_lang)


def quiz(
    words: Words,
    *,
    seed: int = 0,
    report_lang: str = "en",
    model: ModelSource = None,
    senses: SenseFiles = (),
) -> Quiz:
    """Asks of each word, in shuffled order, whether English means the same by it, and what to say if not."""
    rows, settings, notes = _judged(words, report_lang, model, senses)
    random.Random(seed).shuffle(rows)
    for row in rows:
        row["mark"] = _MARKS.get(row["verdict"], "✕")
    return Quiz(
        (*_COLUMNS, "mark"), rows, settings | {"seed": seed}, "Loanword quiz", notes, language=report_lang
    )


def cards(
    words: Words, *, report_lang: str = "en", model: ModelSource = None, senses: SenseFiles = ()
) -> Cards:
    """A card a word. Anki knows a note by its front, so importing a word again updates its card."""
    rows, settings, notes = _judged(words, report_lang, model, senses)
    sides: Any = environment(report_lang).get_template("teaching_card.html").module
    by_front: dict[str, list[Any]] = {}
    for row in rows:  # or Anki would keep only one of a word's senses
        by_front.setdefault(str(sides.front(row)), []).append(row)
    made = [
        {
            "front": front,
            "back": "<hr>".join(" ".join(sides.back(row).split()) for row in chosen),
            "tags": ["wordtide", *dict.fromkeys(row["verdict"].replace(" ", "-") for row in chosen)],
        }
        for front, chosen in by_front.items()
    ]
    return Cards(("front", "back", "tags"), made, settings, "Loanword cards", notes, language=report_lang)


def _judged(
    words: Words, language: str, model: ModelSource, senses: SenseFiles
) -> tuple[list[Any], dict[str, Any], list[str]]:
    """Each word and sense once. One without a verdict has nothing to teach."""
    judge = Judge.of(model, senses)
    found = chosen_rows(judge, words)
    rows = list({(row["loanword"], row["source"], row["sense"]): row for row in found}.values())
    unknown = ", ".join(row["loanword"] for row in rows if row["verdict"] == TOO_LITTLE)
    judged = [row for row in rows if row["verdict"] != TOO_LITTLE]
    # A class needs the chosen source alone.
    kept: list[Any] = [
        row | {"other_sources": [], "flags": [], "usually": judge.usual_english(row)}
        for row in judged
        if "offensive" not in row["flags"]
    ]
    if not kept:
        cause = "These words are unfit for a class" if judged else "No word was given"
        cause = f"There is too little evidence for {unknown}" if unknown else cause
        raise InputError(f"{cause}. Choose loanwords that have a verdict.")
    notes = []
    if unknown:
        notes.append(
            ("判断材料が少ないため省いた語: " if language == "ja" else "Left out, for too little evidence: ")
            + unknown
        )
    if unfit := len(judged) - len(kept):
        notes.append(
            f"授業に向かない{unfit}語を省きました。"
            if language == "ja"
            else f"Left out, as unfit for a class: {unfit}."
        )
    return kept, judge.model.signature, notes
