"""Rebuild the bundled Japanese-English drift model, its classifier and its context vectors.

    python -m recipes.drift.build DATA WORK --japanese GINZA_4 --japanese GINZA_3 --english EN_CORE_WEB_LG

The ready-made vectors are the folders that hold `vocab` in ja-ginza 4.0.0 and 3.1.0 and in en_core_web_lg
3.8.0; without them only DATA is used. EDICT and WordNet are Debian's edict and wordnet-sense-index.
Corpora and vectors stay in WORK, and a second run takes them up from there.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from recipes import manifest
from recipes.drift import classifiers, context, pretrained
from recipes.drift.evidence import Evidence
from recipes.drift.jmdict import read_jmdict
from wordtide import corpus, vectors
from wordtide.drift import classifier
from wordtide.drift.fitting.pipeline import fit_vectors
from wordtide.drift.fitting.reading import read_dictionary
from wordtide.drift.loanwords import counted_form, read_pairs
from wordtide.files import is_corpus, read_lines
from wordtide.lexicon.loanwords import loanword_origins
from wordtide.lexicon.seeds import seed_pairs
from wordtide.models import BUNDLED
from wordtide.shards import map_shards

ROOT = Path(__file__).parents[2]
TEST_LIST = ROOT / "benchmarks" / "labels" / "false-friends-later.tsv"  # its words teach no classifier
JMDICT = "jmdict/jmdict-2025-09-21.jsonl.xz"
# Not the Tanaka file, on which the model is scored. Each side is read as plain text, unaligned.
PARALLEL = ("kyoto-wikipedia", "python-docs", "jec-basic", "ami-meetings")
UNSEEN_FROM, UNSEEN_CHAT_LINES = "2012-07-01", 20_000  # kept for checking `scan`
SEEDS = (1, 2)
EPOCHS = 5
WINDOW = 10


def everyday_japanese(folder: Path) -> Iterator[str]:
    for article in map(json.loads, read_lines(folder / "livedoor.jsonl.xz")):
        if article["date"] < UNSEEN_FROM:
            yield from (article["title"], *article["text"].splitlines())
    yield from list(read_lines(folder / "chat-multiparty.txt.xz"))[:-UNSEEN_CHAT_LINES]
    yield from read_lines(folder / "recipes-youcook2.txt.xz")
    yield from (line.split("\t")[1] for line in list(read_lines(folder / "crowd-written.tsv.xz"))[1:])


def built_corpus(data: Path, work: Path, lang: str) -> Path:
    if not is_corpus(work / lang):
        texts = sorted((data / f"{lang}-modern").glob("*.txt.xz"))
        texts += [data / "ja-en-parallel" / f"{name}.tsv.xz" for name in PARALLEL]
        if lang == "ja":
            texts.append(work / "ja-everyday.txt")
            texts[-1].write_text("\n".join(everyday_japanese(data / "ja-everyday")) + "\n", encoding="utf-8")
        else:
            texts += sorted((data / "en-everyday").glob("*.txt.xz"))
        corpus.build(texts, work / lang, lang=lang, column=lang)
    return work / lang


def trained_runs(text: Path, dim: int, workers: int | None) -> list[vectors.Vectors]:
    def run(seed: int) -> vectors.Vectors:
        folder = text.with_name(f"{text.name}-seed{seed}")
        if not folder.exists():
            vectors.train(text, folder, dim=dim, window=WINDOW, epochs=EPOCHS, threads=1, seed=seed)
        return vectors.load(folder)

    return list(map_shards(run, SEEDS, workers=workers, threads=True))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--japanese", type=Path, action="append", default=[])
    parser.add_argument("--english", type=Path, action="append", default=[])
    parser.add_argument("--edict", type=Path, default=Path("/usr/share/edict/edict"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet/index.sense"))
    parser.add_argument("--senses", type=Path, default=ROOT / "tables" / "loanword-senses.tsv")
    parser.add_argument("--dim", type=int, default=300)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--output", type=Path, default=BUNDLED / "drift")
    return parser.parse_args()


def main() -> None:
    given = arguments()
    data, work = given.data, given.work
    texts = "ja-modern/*", "en-modern/*", "ja-everyday/*", "en-everyday/*", "ja-en-parallel/*"
    manifest.require(data, *texts, JMDICT, "wordnet-ja/*", "frequencies/*")
    work.mkdir(parents=True, exist_ok=True)
    runs = [trained_runs(built_corpus(data, work, lang), given.dim, given.workers) for lang in ("ja", "en")]
    backgrounds = list(map(pretrained.japanese, given.japanese)), list(map(pretrained.english, given.english))

    # The words that the model holds are EDICT's. From the newer JMdict it takes learned figures only.
    words = [word for each in (runs[0][0], *backgrounds[0]) for word in each.words]
    edict, jmdict = read_dictionary(given.edict, words), list(read_jmdict(data / JMDICT))
    seeds = list(dict.fromkeys(seed_pairs(jmdict, edict.origins | loanword_origins(jmdict))))
    entries = replace(edict, name=f"{edict.name}, JMdict 2025-09-21", seeds=seeds)
    model = fit_vectors(runs, backgrounds, entries, "cca", 10, corpus.Corpus(work / "ja"))

    withheld = {counted_form(word) for word, _ in read_pairs(TEST_LIST)}
    labelled = classifiers.examples(model, given.senses, withheld)
    evidence = Evidence(model, jmdict, given.wordnet, data, corpus.Corpus(work / "en"))
    classifiers.store_probabilities(model, labelled, evidence.of)
    model.save(given.output)
    classifiers.write_weights(model, labelled, given.output / classifier.WEIGHTS.name)
    context.build(runs[0][0], backgrounds[0], given.output / "context")
    print(model)


if __name__ == "__main__":
    main()
