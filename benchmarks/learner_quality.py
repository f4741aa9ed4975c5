"""`scan --lang en` on the model-labelled sentences in labels/, on native text and on learners' speech.

python benchmarks/learner_quality.py DATA [--split dev|test] [--list]

The table was tuned on dev: learner-dev.tsv, learner-varied-dev.tsv, the first half of each everyday file,
the first Wikipedia sample, and the JLE interviews with odd numbers. Test is the rest.
"""

import argparse
import lzma
import re
from itertools import islice
from pathlib import Path

from wordtide.files import Document, read_table
from wordtide.scan import ScanOptions, scan_documents

LABELS = Path(__file__).parent / "labels"
WIKIPEDIA_STEP = 40  # one paragraph in so many


def marks(texts: list[str]) -> list[list[tuple[int, int, dict]]]:
    """Each text is an essay of its own."""
    report = scan_documents([Document(text, str(n)) for n, text in enumerate(texts)], "en", ScanOptions())
    found = []
    for _, pieces in report.passages():
        found.append([])
        start = 0
        for piece, row in pieces:
            if row:
                found[-1].append((start, start + len(piece), row))
            start += len(piece)
    return found


def on_word(text: str, word: str, found: list[tuple[int, int, dict]]) -> list[dict]:
    places = [match.span() for match in re.finditer(rf"\b{re.escape(word)}", text, re.IGNORECASE)]
    return [row for start, end, row in found if any(start < last and first < end for first, last in places)]


def labelled(name: str, listed: bool) -> None:
    rows = list(read_table(LABELS / f"{name}.tsv", ["text", "word", "label"], ["correction"]))
    found = marks([row["text"] for row in rows])
    marked = [on_word(row["text"], row["word"], own) for row, own in zip(rows, found, strict=True)]
    for label in ("error", "correct"):
        cases = [(row, own) for row, own in zip(rows, marked, strict=True) if row["label"] == label]
        hits = sum(bool(own) for _, own in cases)
        print(f"{name}, {label}: {hits} of {len(cases)} marked ({hits / len(cases):.1%})")
        for row, found in cases if listed else ():
            if bool(found) != (label == "error"):
                detail = found[0]["cues"] if found else row.get("correction")
                print(f"  {row['word']} | {row['text']} | {detail}")


def rate(name: str, texts: list[str], listed: bool) -> None:
    found = marks(texts)
    words, count = sum(len(text.split()) for text in texts), sum(map(len, found))
    print(f"{name}: {count} marks in {words:,} words, {1000 * count / words:.2f} in 1,000")
    for text, own in zip(texts, found, strict=True) if listed else ():
        for start, end, row in own:
            quoted = f"{text[max(0, start - 40) : start]}[{text[start:end]}]{text[end : end + 30]}"
            print(" ", " ".join(quoted.split()), row["cues"])


def lines(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def interviews(path: Path, parity: int) -> list[str]:
    turns: dict[str, list[str]] = {}
    for row in read_table(path, ["file", "text"]):
        turns.setdefault(row["file"], []).append(row["text"])
    return ["\n".join(own) for file, own in turns.items() if int(re.sub(r"\D", "", file)) % 2 == parity]


def japanese_english(data: Path, parity: int, listed: bool) -> None:
    """The errors that the JLE corpus's own annotators tagged as Japanese English."""
    turns = read_table(data / "jle-corrected.tsv.xz", ["file", "turn", "original"])
    texts = {(row["file"], row["turn"]): row["original"] for row in turns}
    rows = read_table(data / "jle-word-choice.tsv.xz", ["file", "turn", "tag", "wrong"])
    cases = [
        (texts[row["file"], row["turn"]], row["wrong"])
        for row in rows
        if row["tag"] == "o_je" and int(row["file"]) % 2 == parity
    ]
    found = marks([text for text, _ in cases])
    missed = [word for (text, word), own in zip(cases, found, strict=True) if not on_word(text, word, own)]
    print(f"JLE, tagged Japanese English: {len(cases) - len(missed)} of {len(cases)} marked")
    if listed:
        print(" ", "; ".join(missed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--list", action="store_true", help="print the misses and the marks")
    given = parser.parse_args()
    half, jle = int(given.split == "test"), given.data / "learner-jle"
    for path in sorted(LABELS.glob(f"learner*-{given.split}.tsv")):
        labelled(path.stem, given.list)
    japanese_english(jle, 1 - half, given.list)
    for name in ("chat-topical", "recipes"):
        own = lines(given.data / "en-everyday" / f"{name}.txt.xz")
        rate(name, ["\n".join(own[len(own) // 2 :] if half else own[: len(own) // 2])], given.list)
    wikipedia = lines(given.data / "en-modern" / "enwiki-2015.txt.xz")
    rate("Wikipedia", list(islice(wikipedia, half * WIKIPEDIA_STEP // 2, None, WIKIPEDIA_STEP)), given.list)
    rate("JLE, native speakers", interviews(jle / "jle-natives.tsv.xz", 1 - half), given.list)
    rate("JLE, learners", interviews(jle / "jle-learners.tsv.xz", 1 - half), given.list)


if __name__ == "__main__":
    main()
