"""`neologisms review` and `export`: an editor's decisions, without the browser."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from wordtide.errors import InputError
from wordtide.files import FilePath, Inputs
from wordtide.files.streams import ending_of
from wordtide.languages import normalise
from wordtide.lexicon import bundled_lexicon
from wordtide.neologisms.candidates.kinds import shape_of
from wordtide.neologisms.evidence.parts_of_speech import pos_by_form
from wordtide.neologisms.evidence.readings import reading_of
from wordtide.results import Table
from wordtide.reviews import EXPORT_FORMATS, Decision, Reviews

_REMEDIES = {
    "reading is a guess": " Confirm or correct each with: review --accept WORD --reading KANA",
    "no evidence": " Gather it with: review --corpus TEXTS",
}


def review(
    reviews: FilePath,
    *,
    accept: Sequence[str] = (),
    reject: Sequence[str] = (),
    name: Sequence[str] = (),
    reading: str | None = None,
    gloss: str | None = None,
    pos: str | None = None,
    corpus: Inputs | None = None,
    undo: bool = False,
) -> Table:
    """Undo the last decision or record new ones, and list all that hold, newest first.

    With `corpus`, new and accepted words get the evidence that `find` shows for them there.
    """
    verdicts = [
        (normalise(word).text.strip(), verdict)
        for verdict, words in (("accept", accept), ("reject", reject), ("name", name))
        for word in words
    ]
    if (reading is not None or gloss is not None) and len(verdicts) != 1:
        raise InputError(
            "A reading or a gloss belongs to one word. Give exactly one with --accept or --name."
        )
    if not all(word for word, _ in verdicts):
        raise InputError("A decision needs a word, and one of those given is empty.")
    with Reviews(reviews, create=bool(verdicts)) as stored:
        notes = []
        if undo:
            last = stored.undo()
            notes.append(f"Undid: {last.verdict} {last.word}." if last else "There was nothing to undo.")
        words = [word for word, verdict in verdicts if verdict != "reject"]
        if corpus is not None:
            stored.add_evidence(_evidence(corpus, words + [one.word for one in stored.decisions("accept")]))
        stored.add_evidence(
            [_guesses(word) for word in words if not (stored.decision(word) or stored.candidate(word))]
        )
        for word, verdict in verdicts:
            stored.decide(word, verdict, reading=reading, gloss=gloss, pos=pos, confirmed=bool(reading))
        rows = [decision._asdict() for decision in reversed(stored.decisions())]
    return Table(Decision._fields, rows, {"reviews": str(reviews)}, "Decisions", notes, Decision._fields[:5])


def _evidence(corpus: Inputs, words: list[str]) -> list[dict[str, Any]]:
    from wordtide.neologisms.api import look_up

    return [row for row in look_up(corpus, list(dict.fromkeys(words))) if row["count"]]


def _guesses(word: str) -> dict[str, str]:
    lexicon = bundled_lexicon()
    reading, basis, others = reading_of(word, "", "", [], False, lexicon)
    pos = pos_by_form(word, shape_of(word, lexicon), lexicon)
    return {
        "word": word,
        "reading": reading,
        "reading_basis": basis,
        "other_readings": " ".join(others),
        "pos": pos,
    }


def export(reviews: FilePath, output: FilePath, *, format: str | None = None) -> Table:
    """Write the accepted words as "jmdict" (implied by the ending .xml), "csv" (.csv) or "mecab"."""
    format = format or {".xml": "jmdict", ".csv": "csv"}.get(ending_of(output))
    if format is None:
        raise InputError(
            f"The ending of {output} names no format. Give --format with one of {', '.join(EXPORT_FORMATS)}."
        )
    with Reviews(reviews, create=False) as stored:
        row = {"file": str(output), "format": format, "entries": stored.export(output, format)}
        names = stored.progress()["name"] if format == "mecab" else 0
        words: defaultdict[str, list[str]] = defaultdict(list)
        for one in stored.reviewed("accept"):
            for fault in one.to_do():
                if format != "mecab" or "reading" in fault:
                    words[fault].append(one.decision.word)
    notes = [f"Words marked as names are included, as proper nouns: {names:,}."] if names else []
    notes += [
        f"{fault.capitalize()}: {' '.join(some)}.{_REMEDIES.get(fault, '')}" for fault, some in words.items()
    ]
    return Table(list(row), [row], {"reviews": str(reviews)}, "Export", notes)
