"""Train the bundled neologism model: python recipes/neologisms.py DATA JA_CORE_NEWS_MD

It learns from no dictionary or word list later than 2021, so that it can be judged on what JMdict has added
since. JA_CORE_NEWS_MD is the folder that holds `vocab` in that spaCy model, version 3.8.0 (chiVe's words
of 2020). The other dictionaries are Debian's mecab-jumandic-utf8 and mecab-ipadic.
"""

import argparse
import json
import tempfile
from dataclasses import replace
from itertools import chain
from pathlib import Path

import neologisms_acceptance as acceptance
from jmdict_json import dated_entries
from manifest import require
from neologisms_currency import part_figures, word_figures

from wordtide.files import read_lines
from wordtide.lexicon import Lexicon
from wordtide.models import BUNDLED
from wordtide.neologisms.candidates.extraction import extract
from wordtide.neologisms.candidates.kinds import SHAPES
from wordtide.neologisms.counting.text import open_text
from wordtide.neologisms.scoring.training import learn

OLD_SNAPSHOT = "2010-07-29"
HELD_OUT_FROM = "2012-07"  # livedoor's articles from then on are left for judging


def added_since_2010(data, lexicon):
    """The lexicon's words that the dictionary of 2010 lacked."""
    old, newer = set(), set()
    for first_seen, entry in dated_entries(data / "jmdict"):
        (old if first_seen <= OLD_SNAPSHOT else newer).update(entry.spellings)
    return set(filter(lexicon.has_word, newer - old))


def livedoor_part(data, folder, *, held_out):
    lines = read_lines(data / "ja-everyday" / "livedoor.jsonl.xz")
    kept = (line for line in lines if (json.loads(line)["date"] >= HELD_OUT_FROM) == held_out)
    (part := Path(folder, "livedoor.jsonl")).write_text("\n".join(kept), encoding="utf-8")
    return part


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds ja-modern/, ja-everyday/ and jmdict/")
    parser.add_argument("spacy", type=Path)
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/mecab/dic"))
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED / "neologisms")
    arguments = parser.parse_args()
    data, lexicon = arguments.data, Lexicon.load()
    require(data, "ja-modern/*.txt.xz", "ja-everyday/*.xz", "jmdict/*.xz")
    added = added_since_2010(data, lexicon)
    with tempfile.TemporaryDirectory() as scratch:
        everyday = [livedoor_part(data, scratch, held_out=False), *sorted(data.glob("ja-everyday/*.t??.xz"))]
        with open_text(sorted(data.glob("ja-modern/*.txt.xz"))) as modern, open_text(everyday) as casual:
            model = learn([modern, casual], lexicon, added=added)
            general = extract(modern, lexicon, SHAPES, with_recorded=True)
            words = word_figures(general, arguments.spacy / "vocab", arguments.dictionaries)
            parts = part_figures(general)
            # Parts of each text teach what little evidence is worth.
            smaller = [casual, *casual.samples(), *modern.samples()[1:]]
            texts = chain([general], (extract(text, lexicon, SHAPES, with_recorded=True) for text in smaller))
            examples = acceptance.examples(texts, model, words, parts, added)
    replace(model, acceptance=acceptance.fit(examples, words, parts, added)).save(arguments.output)
    print(model.meta)


if __name__ == "__main__":
    main()
