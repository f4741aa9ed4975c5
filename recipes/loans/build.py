"""Train the bundled Uyghur model. Run donors.py first; this also needs torch and transformers, for LaBSE.

python recipes/loans/build.py DATA DONORS WORK src/wordtide/bundled/loans

The bundled model learns from every split of the dictionary. WORK/held-out gets the model to be scored,
which has seen no dev or test headword. WORK also keeps LaBSE's vectors: 15 minutes' work for one core.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from glosses import persian_forms, read_glosses
from meanings import check_meanings, read_pronunciations
from names import TRAINING_LINES, parallel_news, train_names

from wordtide.files import read_conllu, read_lines, read_table
from wordtide.languages.uyghur import WORD, bare, ipa, normal_form, spell
from wordtide.languages.uyghur.pos import PosTagger, train_pos
from wordtide.languages.uyghur.script import is_spelling
from wordtide.languages.uyghur.stems import Stemmer, learn_stems
from wordtide.loans import models
from wordtide.loans.formats.labelled_words import Example, read_etymologies, read_examples
from wordtide.loans.formats.word_lists import read_donor_words
from wordtide.loans.origins import BUILT_IN_LIST, NAME, NONE
from wordtide.loans.uyghur.etymologist import usage_features
from wordtide.loans.uyghur.glosses import gloss_key, gloss_line
from wordtide.loans.uyghur.lookup import Lookup
from wordtide.loans.uyghur.meanings import Meanings
from wordtide.loans.uyghur.model import UyghurModel, train_on_uyghur
from wordtide.loans.uyghur.name_model import NameModel
from wordtide.loans.word_model.donors import donor_list

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

TABLE = Path(__file__).parents[2] / "tables" / "uyghur-stems.tsv"
DONORS = ("arabic", "persian", "russian", "chinese")
PROXIES = {
    "tajik": ["persian", "arabic"],
    "uzbek": ["persian", "arabic"],
    "vocalised": ["arabic"],
    "arabic_in_persian": ["arabic"],
    "english_names": [NAME],
}
GLOSSED_WEIGHT = 6  # a dictionary's headword is a likelier source than an inflected or misspelt form


def without_held_out(table, held_out):
    """The table less the dev and test headwords, and less their other spellings."""
    stems = {normal_form(example.word) for example in held_out}
    sources = {table[stem].source for stem in stems & table.keys()} - {""}
    return {stem: each for stem, each in table.items() if stem not in stems and each.source not in sources}


def form_counts(uyghur):
    written = Counter()
    for name in ("news", "literature"):
        for line in read_lines(uyghur / "text" / f"{name}.txt.xz"):
            written.update(WORD.findall(line))
    for row in read_table(uyghur / "wordforms.tsv.xz", ["form", "count"]):
        written[row["form"]] += 1 + int(row["count"]) / 100  # its counts come from 200 times more text
    counts = Counter()
    for word, count in written.items():
        if is_spelling(form := spell(word)) and " " not in form and "-" not in form:
            counts[form] += count
    return counts


def stem_counts(stemmer, counts):
    """Of nouns and the like, since verbs are not borrowed."""
    stems = Counter()
    for form, count in counts.items():
        best = stemmer.segmentations(form)[0]
        if not best.verb:
            stems[best.stem] += count
    return stems


def lemmas(examples):
    """(stem, is a verb). The infinitive raises a final a or e, so both are allowed."""
    for example in examples:
        word = spell(example.word)
        if example.label != NONE or not word.endswith(("maq", "mek")):
            yield word, False
        elif word[-4:-3] == "i":
            yield from ((word[:-4] + vowel, True) for vowel in "aei")
        else:
            yield word[:-3], True


def train_stemmers(counts, headwords, table):
    """One that all the lemmas guide; then, for each half of them, one that the half did not guide."""
    guides = {*lemmas(headwords), *((stem, False) for stem in table)}
    halves = ({each for each in guides if half_of(each[0]) != half} for half in (0, 1))
    # Rounded as they will be stored.
    return [Stemmer.from_arrays(learn_stems(counts, each).arrays()) for each in (guides, *halves)]


def half_of(stem):
    return crc32(bare(stem).encode()) % 2


def features_as_new(unguided, meanings, stems):
    """Each stem's use in text, by a stemmer that was trained without it; and its meaning."""
    usage = np.vstack([usage_features(unguided[half_of(stem)], [stem]) for stem in stems])
    return np.hstack([usage, meanings.features(stems)])


def read_lists(folder, glosses):
    lists = {}
    for name in (*DONORS, *PROXIES):
        words = read_donor_words(folder / f"{name}.tsv")
        if name in ("arabic", "persian"):
            words = [
                x._replace(weight=x.weight * GLOSSED_WEIGHT) if (name, x.word) in glosses else x
                for x in words
            ]
        lists[name] = donor_list(words, PROXIES.get(name, ()))
    return lists


def gloss_lookup(lists, glosses, table):
    """For the donors' words and the table's sources. The table's glosses come before a dictionary's."""
    senses = defaultdict(set)
    for each in table.values():
        if each.gloss:
            senses[each.label, each.source].add(each.gloss)
    own = {source: "; ".join(sorted(each)) for source, each in senses.items()}
    sources = {(name, word) for name in DONORS for word in lists[name].words.nodes_by_word} | own.keys()
    forms = persian_forms([word for donor, word in sources if donor == "arabic"], glosses)
    lines = {
        gloss_key(donor, word): gloss_line(
            own.get((donor, word)) or glosses.get((donor, word), ""),
            forms.get(word, ()) if donor == "arabic" else (),
        )
        for donor, word in sorted(sources, key=lambda source: (source in own, source))
    }
    return Lookup.of({key: line for key, line in lines.items() if line})


def training_words(headwords, table):
    """The dictionary's words, with any source that the table gives, then the table's words that it lacks."""
    rest = {stem: each for stem, each in table.items() if not each.name}
    for example in headwords:
        known = table.get(stem := normal_form(example.word))
        rest.pop(stem, None)
        yield example._replace(source=known.source if known and known.label == example.label else "")
    yield from (Example(stem, stem, each.label, each.source) for stem, each in rest.items())


class Shared(NamedTuple):
    """What both models are made from. None of it learns from a dev or test label."""

    lists: dict
    news: list
    stem_counts: Counter
    pos: PosTagger
    meanings: Meanings
    glosses: Lookup


def train_model(headwords, table, stemmers, shared):
    words, (stemmer, *unguided) = list(training_words(headwords, table)), stemmers
    features_of = partial(features_as_new, unguided, shared.meanings)
    donors = {name: each for name, each in shared.lists.items() if NAME not in each.proxy_for}
    classifier = train_on_uyghur(words, donors, features_of([normal_form(each.word) for each in words]))
    listed = {stem: each._replace(evidence=BUILT_IN_LIST) for stem, each in table.items()}
    parts = classifier, stemmer, shared.pos, shared.meanings, shared.glosses
    model = UyghurModel(*parts, NameModel(), etymologies=listed)
    english = shared.lists["english_names"]
    return replace(
        model, names=train_names(model, headwords, shared.news, shared.stem_counts, english, features_of)
    )


def main(data, donors, work, output):
    needed = ("lexicon-*", "text/*.xz", "text/ntrex.*", "wordforms.*", "ud/*-train.*")
    require(data, "donors/glosses/*.xz", "donors/wikipron-*", *(f"uyghur/{pattern}" for pattern in needed))
    uyghur, glosses = data / "uyghur", read_glosses(data)
    train = read_examples(uyghur / "lexicon-train.tsv.xz")
    held_out = [*read_examples(uyghur / "lexicon-dev.tsv"), *read_examples(uyghur / "lexicon-test.tsv")]
    table = {normal_form(word): each for word, each in read_etymologies(TABLE).items()}
    fair_table = without_held_out(table, held_out)
    counts, lists = form_counts(uyghur), read_lists(donors, glosses)

    stemmers = train_stemmers(counts, train, fair_table)
    examples = [x._replace(sounds=ipa(normal_form(x.word))) for x in training_words(train, fair_table)]
    stems, spoken = stem_counts(stemmers[0], counts), read_pronunciations(data)
    shared = Shared(
        lists,
        parallel_news(uyghur)[:TRAINING_LINES],
        stems,
        train_pos(read_conllu(uyghur / "ud" / "ug_udt-ud-train.conllu.xz")),
        check_meanings(stems, examples, fair_table, lists, spoken, glosses, work / "labse"),
        gloss_lookup(lists, glosses, table),
    )
    models.save(train_model(train, fair_table, stemmers, shared), work / "held-out")

    stemmers = train_stemmers(counts, train + held_out, table)
    models.save(train_model(train + held_out, table, stemmers, shared), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
