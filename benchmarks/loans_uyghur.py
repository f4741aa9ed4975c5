"""The bundled Uyghur model on the dictionary's headwords, alone and in their example sentences.

python benchmarks/loans_uyghur.py DATA [dev|test]
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from wordtide import loans
from wordtide.arrays import bounds_of
from wordtide.files import read_conllu
from wordtide.languages.uyghur import WORD
from wordtide.loans import models
from wordtide.loans.examples import read_examples
from wordtide.loans.paper.projection import example_items

DONORS = ["arabic", "persian", "russian", "chinese"]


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
    print(f"{name:<28}{cells}  mean {scores.mean():.3f} ({low:.3f} to {high:.3f})")


def donors_in_text(items):
    text = "\n".join(" ".join(item.words) for item in items)
    rows = loans.tag_text(text, every_word=True).rows
    firsts = bounds_of(item.words for item in items)
    return [rows[first + item.place]["donor"] for first, item in zip(firsts, items, strict=False)]


def pos_accuracy(path):
    sentences = [[word for word in sentence if WORD.search(word.form)] for sentence in read_conllu(path)]
    words, tagger = [word for sentence in sentences for word in sentence], models.load().pos
    tags = tagger.tag([word.form for word in words], bounds_of(sentences))
    return np.mean([tagger.names[tag] == word.upos for tag, word in zip(tags, words, strict=True)])


def main(data, split="test"):
    uyghur = Path(data, "uyghur")
    headwords = read_examples(uyghur / f"lexicon-{split}.tsv")
    guesses = [row["donor"] for row in loans.classify_words([each.word for each in headwords]).rows]
    report("headwords", [each.label for each in headwords], guesses)
    items = list(example_items(uyghur / f"examples-{split}.tsv"))
    report("in examples", [item.label for item in items], donors_in_text(items))
    inflected = [item for item in items if item.is_inflected()]
    report("inflected in examples", [item.label for item in inflected], donors_in_text(inflected))
    alone = loans.classify_words([item.lemma for item in inflected])
    report("the same, as headwords", [item.label for item in inflected], [row["donor"] for row in alone.rows])
    treebank = uyghur / "ud" / f"ug_udt-ud-{split}.conllu.xz"
    print(f"parts of speech, without punctuation: {pos_accuracy(treebank):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
