"""Uyghur: donors of the dictionary's headwords, sources of common loans, and names among the loans of news.

MODEL is the `held-out` model of recipes/loans/build.py. The bundled one has seen every split.

python benchmarks/loans_uyghur.py DATA MODEL [dev|test]
"""

import csv
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from loans_baseline import ngram_baseline
from sklearn.metrics import f1_score

from wordtide import loans
from wordtide.arrays import bounds_of
from wordtide.files import read_conllu, read_lines, read_table
from wordtide.languages.tokens import number
from wordtide.languages.uyghur import WORD, arabic, normal_form
from wordtide.loans import models
from wordtide.loans.formats.labelled_words import read_examples
from wordtide.loans.paper.projection import example_items

DONORS = ["arabic", "persian", "russian", "chinese"]
LABELS = Path(__file__).with_name("labels")
UNSEEN_NEWS = 1200  # the recipe learns names from NTREX's lines before this one


def report(name, gold, guesses):
    scores = f1_score(gold, guesses, labels=DONORS, average=None, zero_division=0)
    pairs, random = np.array([gold, guesses]), np.random.default_rng(0)
    right, either = (
        np.array([combine(pairs == donor, axis=0) for donor in DONORS], dtype=float)
        for combine in (np.all, np.sum)
    )
    draws = random.poisson(1, (len(gold), 2000))
    low, high = np.quantile((2 * right @ draws / np.maximum(either @ draws, 1)).mean(axis=0), [0.025, 0.975])
    cells = "  ".join(
        f"{donor} {score:.3f} ({gold.count(donor)})" for donor, score in zip(DONORS, scores, strict=True)
    )
    print(f"{name:<28}{cells}  mean {scores.mean():.3f} ({low:.3f} to {high:.3f})", flush=True)


def baselines(uyghur, listed, words):
    """Trained on the dictionary's train split, and then on all the model's labelled words."""
    train = [(each.word, each.label) for each in read_examples(uyghur / "lexicon-train.tsv.xz")]
    in_train = {normal_form(word) for word, _ in train}
    common = [(arabic(stem), x.label) for stem, x in listed.items() if not x.name and stem not in in_train]
    for name, labelled in (("n-grams, train split", train), ("n-grams, the same words", train + common)):
        classifier = ngram_baseline(5, 10, min_df=2, sublinear_tf=True).fit(*zip(*labelled, strict=True))
        yield name, classifier.predict(words)


def donors_in_text(model, items):
    tokens = model.tag("\n".join(" ".join(item.words) for item in items))
    places = bounds_of(item.words for item in items)[:-1] + [item.place for item in items]
    return [tokens.analyses[each].origin.donor() for each in tokens.ids[places]]


def score_donors(uyghur, model, split):
    headwords = read_examples(uyghur / f"lexicon-{split}.tsv")
    words, gold = [each.word for each in headwords], [each.label for each in headwords]
    for name, guesses in baselines(uyghur, model.etymologies, words):
        report(name, gold, guesses)
    unlisted = replace(model, etymologies={})
    report("headwords", gold, [each.origin.donor() for each in unlisted.analyse(words)])
    items = list(example_items(uyghur / f"examples-{split}.tsv"))
    report("in examples", [item.label for item in items], donors_in_text(unlisted, items))


def spelled_plainly(source):
    return re.sub("[أإآ]", "ا", source.lower().replace("ё", "е").replace("\u200c", ""))


def score_sources(name, model):
    """A label may allow several forms of the source, parted by |."""
    labels = list(read_table(LABELS / "loans-uyghur-sources.tsv", ["word", "donor", "source"]))
    rows = [each.origin.cells() for each in model.analyse([label["word"] for label in labels])]
    donors = np.array([row["donor"] == label["donor"] for row, label in zip(rows, labels, strict=True)])
    right = donors & [
        spelled_plainly(row["source"]) in spelled_plainly(label["source"]).split("|")
        for row, label in zip(rows, labels, strict=True)
    ]
    shown = donors & [bool(row["source"]) for row in rows]
    claimed = np.mean([row["source_probability"] for row, given in zip(rows, shown, strict=True) if given])
    print(
        f"{name:<28}donor {donors.sum()}, and source {right.sum()}, of {len(rows)}. With the right donor, "
        f"{right.sum() / shown.sum():.1%} of {shown.sum()} sources are right; mean probability {claimed:.1%}"
    )


def score_names(uyghur):
    """The labels list the names, of the stems that were ever reported as loans in these lines."""
    with (uyghur / "text" / "ntrex.tsv").open(encoding="utf-8") as lines:
        news = [row["uyghur"] for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]
    names = set(read_lines(LABELS / "loans-uyghur-names.txt"))
    rows = loans.tag_text("\n".join(news[UNSEEN_NEWS:]), by="stem").rows
    stems = {row["romanised"] for row in rows if row["donor"] != "none"}
    print(f"names among the loan stems of news: {len(stems & names)} of {len(stems)}")


def pos_accuracy(tagger, path):
    sentences = [[word for word in sentence if WORD.search(word.form)] for sentence in read_conllu(path)]
    words = [word for sentence in sentences for word in sentence]
    tags = tagger.tag(*number([[word.form for word in words]]), bounds_of(sentences))
    return np.mean([tagger.names[tag] == word.upos for tag, word in zip(tags, words, strict=True)])


def main(data, folder, split="test"):
    uyghur, held_out = Path(data, "uyghur"), models.load(folder)
    score_donors(uyghur, held_out, split)
    score_sources("sources, bundled", models.bundled())
    score_sources("bundled, no list", replace(models.bundled(), etymologies={}))
    score_sources("held-out, no list", replace(held_out, etymologies={}))
    score_names(uyghur)
    accuracy = pos_accuracy(held_out.pos, uyghur / "ud" / f"ug_udt-ud-{split}.conllu.xz")
    print(f"parts of speech, without punctuation: {accuracy:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
