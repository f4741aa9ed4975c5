"""Train the classifier of names, on the table and on news whose English original shows the names."""

import csv
import re
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from wordtide.languages.uyghur import WORD, bare, normal_form
from wordtide.loans.formats.labelled_words import Example
from wordtide.loans.origins import BY_MODEL, DERIVATIVE, FOREIGN, NAME, NONE
from wordtide.loans.uyghur.model import train_on_uyghur
from wordtide.loans.uyghur.name_model import NameModel, name_features

TRAINING_LINES = 1200  # of NTREX's 1,997; the benchmark has the rest
COVERED_STEMS = 7000  # the table has the names among this many of the commonest stems
_ALIKE = str.maketrans("eéiouöüyqgğxžzjçşfvwd", "aaaaaaaakkkhssssspwwt")
_ENGLISH_SOUNDS = {"ph": "f", "th": "t", "[sc]h|c(?=[eiy])": "s", "ck?": "k", "x": "ks", "(?<=...)e$": ""}


def parallel_news(uyghur):
    with (uyghur / "text" / "ntrex.tsv").open(encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["uyghur"], row["english"]) for row in rows]


def _outline(sounds):
    return re.sub(r"(.)\1+", r"\1", sounds.replace("ŋ", "ng").translate(_ALIKE))


def _english_outline(word):
    for spelling, sound in _ENGLISH_SOUNDS.items():
        word = re.sub(spelling, sound, word)
    return _outline(word)


def aligned_names(pairs, model):
    """For each unlisted stem, whether it mostly sounds like a name in the English sentence."""
    common = {word for _, english in pairs for word in re.findall(r"\b[a-z]+", english)}
    words = sorted({word for uyghur, _ in pairs for word in WORD.findall(uyghur)})
    origins = {word: each.origin for word, each in zip(words, model.analyse_forms(words), strict=True)}
    votes = Counter()
    for uyghur, english in pairs:
        capitalised = {word.lower() for word in re.findall(r"[A-Z][a-z]{2,}", english)} - common
        names = [SequenceMatcher(b=_english_outline(word)) for word in capitalised]
        for origin in map(origins.get, WORD.findall(uyghur)):
            if origin.evidence == BY_MODEL and origin.kind not in (DERIVATIVE, FOREIGN):
                stem = normal_form(origin.romanised)
                votes[stem] += 1 if any(_is_near(_outline(stem), name) for name in names) else -1
    return {stem: total >= 0 for stem, total in votes.items() if not stem.endswith("-")}


def _is_near(outline, name):
    name.set_seq1(outline)
    return len(outline) > 2 and name.ratio() >= 0.77 and (outline[0] == name.b[0] or name.ratio() > 0.85)


def train_names(model, headwords, pairs, stem_counts, english_names, features_of):
    """`features_of` gives the stems' use in text and their meanings, as the donor classifier had them."""
    in_text = {bare(stem): False for stem, _ in stem_counts.most_common(COVERED_STEMS)}
    in_text |= aligned_names(pairs, model) | {stem: each.name for stem, each in model.etymologies.items()}
    stems = [normal_form(each.word) for each in headwords if each.label != NONE]
    labels = dict.fromkeys((stem for stem in stems if stem.isalpha()), False) | in_text
    unlisted = replace(model, etymologies={}).etymologist().origins([(stem, False) for stem in labels])
    # A dictionary has no names. With this column, its words teach spelling and leave the odds in text alone.
    in_dictionary = [[stem not in in_text] for stem in labels]
    own = name_features(list(labels), [origin.sources for origin, _ in unlisted])
    examples = [Example(stem, stem, NAME if is_name else NONE) for stem, is_name in labels.items()]
    extra = np.hstack([own, features_of(list(labels)), in_dictionary])
    classifier = train_on_uyghur(examples, {"english_names": english_names}, extra, smallest=0.06)
    return NameModel(replace(classifier, weights=np.delete(classifier.weights, -2, axis=0), memorised={}))
