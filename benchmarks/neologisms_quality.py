"""Later additions to JMdict, the share of real words at the top, and readings.

    python benchmarks/neologisms_quality.py DATA /usr/share/edict

The verdicts in labels/neologisms-fresh.tsv are model-labelled, from the words alone.
For hidden words, see docs/figures.md.
"""

import argparse
import re
import sys
import tempfile
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

from wordtide import neologisms
from wordtide.files import read_table
from wordtide.languages.japanese.script import KANJI, hiragana
from wordtide.lexicon import load_lexicon
from wordtide.lexicon.readings.guessing import reader_for
from wordtide.neologisms.scoring.classifier import Classifier

sys.path.append(str(Path(__file__).parents[1] / "recipes"))
from jmdict_json import dated_entries
from neologisms import livedoor_part

LABELS = Path(__file__).parent / "labels" / "neologisms-fresh.tsv"
LAST_KNOWN = "2021-04-17"


def half_of(word):
    """Settings were chosen on the first."""
    return ("dev", "test")[zlib.crc32(word.encode()) >> 8 & 1]


def cross_fitted(folder):
    """The bundled model without its memory of the labelled words: no word's own label reaches its score."""
    model = Classifier.load()
    replace(model, acceptance=replace(model.acceptance, verdicts=None)).save(folder)
    return folder


def later_additions(name, text, old_lexicon, recorded, model):
    words = [row["word"] for row in neologisms.find(text, lexicon=old_lexicon, model=model, top=500).rows]
    for top in (100, 500):
        listed = Counter(map(half_of, words[:top]))
        hits = Counter(half_of(word) for word in words[:top] if word in recorded)
        halves = ", ".join(f"{half} {hits[half]} of {listed[half]}" for half in sorted(listed))
        print(f"{name}: JMdict has {hits.total()} of the top {top} ({halves})", flush=True)


def readings(dated, lexicon):
    reader = reader_for(lexicon)
    for half in ("dev", "test"):
        outcomes = [
            [
                guess in {hiragana(reading).replace("・", "") for reading in entry.readings}
                for guess in reader.guesses(word)
            ]
            for date, entry in dated
            if date > LAST_KNOWN
            and not entry.is_name
            and entry.readings
            and half_of(word := entry.forms[0]) == half
            if re.search(f"[{KANJI}]", word) and word not in lexicon.words
        ]
        first, among = (sum(any(right[:top]) for right in outcomes) / len(outcomes) for top in (1, 3))
        print(f"readings, {half}: first {first:.1%}, among three {among:.1%} of {len(outcomes):,}")


def top_hundred(name, result):
    verdicts = {row["word"]: row["verdict"] for row in read_table(LABELS, ["word", "verdict"])}
    words = [row["word"] for row in result.rows]
    print(f"top 100, {name}: {dict(Counter(verdicts.get(word, 'unlabelled') for word in words))}")
    if unlabelled := [word for word in words if word not in verdicts]:
        print("  unlabelled:", *unlabelled)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("edict", type=Path, help="holds the files edict and enamdict of 2021")
    arguments = parser.parse_args()
    data, old = arguments.data, [arguments.edict / "edict", arguments.edict / "enamdict"]
    dated = list(dated_entries(data / "jmdict"))
    recorded = {
        spelling for _, entry in dated for spelling in (entry.forms if entry.is_name else entry.spellings)
    }
    readings(dated, load_lexicon(old))
    with tempfile.TemporaryDirectory() as scratch:
        model = cross_fitted(Path(scratch, "model"))
        later_additions("ja-modern", sorted(data.glob("ja-modern/*.txt.xz")), old, recorded, model)
        later_additions("livedoor", data / "ja-everyday" / "livedoor.jsonl.xz", old, recorded, model)
        held_out = livedoor_part(data, scratch, held_out=True)
        unseen = [data / "ja-en-parallel" / f"{name}.tsv.xz" for name in ("tanaka-tatoeba", "python-docs")]
        for name, each in (("bundled", None), ("cross-fitted", model)):
            top_hundred(f"held-out livedoor, {name}", neologisms.find(held_out, model=each, top=100))
            top_hundred(
                f"Tatoeba and Python's manual, {name}",
                neologisms.find(unseen, column="ja", model=each, top=100),
            )
