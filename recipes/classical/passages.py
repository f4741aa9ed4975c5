"""Compile tables/classical/passages into the bundled set passages, or spell the tables out for correction.

python recipes/classical/passages.py DATA                  compile
python recipes/classical/passages.py DATA --show FOLDER    write the tables with their sources and words
python recipes/classical/passages.py DATA --store FOLDER   take corrected copies back, and compile
"""

import argparse
import re
import sys
from pathlib import Path

from kanji_readings import kanji_tables

from wordtide.classical.parsing import read_notation
from wordtide.classical.passages.compiling import compiled, passage_words
from wordtide.classical.passages.fingerprints import reading_key
from wordtide.classical.passages.store import KANJI_TABLES, KIND, VERSION
from wordtide.classical.passages.table import COLUMNS, MEASURE_END, Passage
from wordtide.classical.storage import prefixed
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.models import BUNDLED, pack_strings, save_model

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require
from translations import PLACE, fingerprint, running_text

TABLES = Path(__file__).parents[2] / "tables" / "classical" / "passages"
NAMES = ("school.tsv", "famous.tsv", "recalled.tsv")  # of two equal sentences, the first is cited
WORDS = "words.tsv"
SPELT = re.compile("(?<=[/,])([@=])([^,]*)")


def read_rows(path):
    header, *lines = path.read_text(encoding="utf-8").splitlines()
    return [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]


def write_rows(path, columns, rows):
    lines = ["\t".join(columns), *("\t".join(row[name] for name in columns) for row in rows)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def masked(row, words):
    """A sentence of the data loses its text, and its parse keeps each word's length. `words` gains the
    readings and irregular dictionary forms, which the parse then names by fingerprint."""
    if not row["place"]:
        return row
    written = []
    for token in row["parse"].split():
        surface, slash, fields = token.partition("/")
        if slash and not read_notation(re.sub("[/,]!.*", "", token))[0].pos.startswith("助"):
            words.update((surface, value) for _, value in SPELT.findall(token))
            fields = SPELT.sub(lambda found: found[1] + reading_key(found[2]), slash + fields)[1:]
        written.append(token if token == MEASURE_END else f"{len(surface)}{slash}{fields}")
    return row | {"source": "", "parse": " ".join(written)}


def spelt_out(row, data, words):
    """The reverse of `masked`."""
    if not (place := PLACE.fullmatch(row["place"])):
        return row
    start = int(place["start"])
    source = running_text(data, place["file"])[start : start + int(place["length"])]
    if fingerprint(source) != row["fingerprint"]:
        sys.exit(f"The sentence at {row['place']} has changed. Get the data that data/MANIFEST describes.")
    written, rest = [], "".join(source.split())
    for token in row["parse"].split():
        if token != MEASURE_END:
            length, slash, fields = token.partition("/")
            surface, rest = rest[: int(length)], rest[int(length) :]
            token = surface + SPELT.sub(
                lambda found, surface=surface: found[1] + words.get((surface, found[2]), found[2]),
                slash + fields,
            )
        written.append(token)
    return row | {"source": source, "parse": " ".join(written)}


def shown(data, tables=TABLES):
    """By file name, the rows with their sources and words."""
    words = {(row["word"], reading_key(row["value"])): row["value"] for row in read_rows(tables / WORDS)}
    return {name: [spelt_out(row, data, words) for row in read_rows(tables / name)] for name in NAMES}


def store(folder, tables=TABLES):
    words = set()
    for name in NAMES:
        write_rows(tables / name, COLUMNS, [masked(row, words) for row in read_rows(folder / name)])
    write_rows(tables / WORDS, ("word", "value"), [{"word": a, "value": b} for a, b in sorted(words)])


def tables_digest(tables=TABLES):
    """Kept with the compiled folder, so that a test can tell without the data that it is up to date."""
    return fingerprint("".join((tables / name).read_text(encoding="utf-8") for name in (*NAMES, WORDS)))


def build(data, tables=TABLES, output=BUNDLED / KIND):
    rows = [row for each in shown(data, tables).values() for row in each]
    passages = [Passage(*(row[name] for name in Passage._fields)) for row in rows]
    words = (word for each in passage_words(passages) for word in each)
    kanji = kanji_tables((word.surface, word.reading) for word in words if has_kanji(word.surface))
    arrays = prefixed("passages.", compiled(passages, kanji).arrays)
    for name in KANJI_TABLES:
        arrays[f"kanji.{name}"] = pack_strings(map("\t".join, getattr(kanji, name).items()))
    save_model(output, KIND, VERSION, {"tables": tables_digest(tables)}, arrays, compress=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", type=Path, metavar="FOLDER")
    parser.add_argument("--store", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    require(options.data, "classical/school/originals*")
    if options.show:
        options.show.mkdir(parents=True, exist_ok=True)
        for name, rows in shown(options.data).items():
            write_rows(options.show / name, COLUMNS, rows)
        return
    if options.store:
        store(options.store)
    build(options.data)


if __name__ == "__main__":
    main()
