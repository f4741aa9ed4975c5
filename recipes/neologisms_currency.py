"""The figures of words and parts that the neologism model carries: see `scoring/currency.py`."""

import json
from collections import Counter, defaultdict

import msgpack
import numpy as np
from drift.pretrained import string_key
from sklearn.linear_model import Ridge

from wordtide.languages import normalise
from wordtide.lexicon import traits
from wordtide.neologisms.candidates.kinds import candidate_shape, is_name_homograph
from wordtide.neologisms.counting.cues import DOCUMENTS
from wordtide.neologisms.scoring import currency
from wordtide.neologisms.scoring.currency import Figures, part_keys

WEB_RANKS = [280_000, 170_000, 100_000, 60_000, 35_000, 20_000]  # a level for each that a word is within
SHARE_LEVELS = 8
NEIGHBOURS_PRIOR = 8  # words
# Each dictionary's files of common words, under Debian's /usr/share/mecab/dic.
DICTIONARIES = [
    (["juman/ContentW.csv"], "utf-8"),
    (["juman/Auto.csv"], "utf-8"),
    ([f"ipadic/Noun{kind}.csv" for kind in ("", ".verbal", ".adjv", ".adverbal")], "euc-jp"),
]
COMMON, NAME, NEITHER = range(3)


def word_figures(general, vocabulary, dictionaries):
    """`general` has the candidates of a corpus whose files are its genres."""
    lexicon, figures = general.lexicon, defaultdict(lambda: [0] * (currency.LISTED + 1))
    for word, files in zip(general.words, general.counters[:, DOCUMENTS].tolist(), strict=True):
        figures[word][currency.FILES] = files
    for word, *on_the_web in web_words(vocabulary, lexicon):
        figures[word][currency.WEB : currency.LISTED] = on_the_web
    for bit, (names, encoding) in enumerate(DICTIONARIES):
        for name in names:
            for line in (dictionaries / name).read_text(encoding, "ignore").splitlines():
                figures[normalise(line.partition(",")[0]).text][currency.LISTED] |= 1 << bit
    return Figures.of({word: row for word, row in figures.items() if may_be_listed(word, lexicon)})


def may_be_listed(word, lexicon):
    if candidate_shape(word, lexicon) in ("", "term"):
        return False
    return lexicon.has_word(word) or word not in lexicon.names or is_name_homograph(word, lexicon)


def web_words(vocabulary, lexicon):
    """chiVe's words, which come by frequency. spaCy gives each the vector of the nearest common word, and the
    words that share a vector are of a kind: brands with brands, tools with tools."""
    rows = msgpack.unpackb((vocabulary / "key2row").read_bytes(), strict_map_key=False)
    ranks = {key: rank for rank, key in enumerate(rows)}
    strings = json.loads((vocabulary / "strings.json").read_bytes())
    keys = {word: key for word in strings if not word.isascii() and (key := string_key(word)) in rows}
    vectors = np.load(vocabulary / "vectors")
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    groups = np.array([rows[key] for key in keys.values()])
    own = np.eye(3)[[recorded_as(word, lexicon) for word in keys]]
    counts = np.zeros((len(vectors), 3))
    np.add.at(counts, groups, own)
    sizes = counts.sum(axis=1, keepdims=True)
    smooth = Ridge().fit(vectors, counts / np.maximum(sizes, 1), np.sqrt(sizes[:, 0])).predict(vectors)
    # A word's own class is left out, so that its figures are the same whether or not it is recorded.
    others = counts[groups] - own + NEIGHBOURS_PRIOR * smooth.clip(0.01, 1)[groups]
    shares = np.rint(SHARE_LEVELS * np.sqrt(others / others.sum(axis=1, keepdims=True))).astype(int).tolist()
    for (word, key), share in zip(keys.items(), shares, strict=True):
        if level := sum(ranks[key] < limit for limit in WEB_RANKS):
            yield word, level, share[COMMON], share[NAME]


def recorded_as(word, lexicon):
    found = lexicon.traits(word)
    if found & traits.HEADWORD and not found & traits.PROPER:
        return COMMON
    return NAME if found & traits.PROPER or word in lexicon.names else NEITHER


def part_figures(general):
    forms, recorded = Counter(), Counter()
    for word, *parts in zip(general.words, *part_keys(general.words, general.splits), strict=True):
        forms.update(parts)
        recorded.update(parts * (word in general.lexicon.words))
    return Figures.of(
        {
            part: [round(number * min(1, 255 / count)) for number in (count, recorded[part])]
            for part, count in forms.items()
            if count > 1
        }
    )
