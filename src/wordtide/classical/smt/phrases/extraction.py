"""Count the phrase pairs of a bitext, and keep those worth having."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Doubles, Ints, Ragged, bounds_of, ranges, ranks_within
from wordtide.classical.smt import keys
from wordtide.classical.smt.alignment.bitext import Bitext
from wordtide.classical.smt.features import COLUMN, QUARTERS, unit_features
from wordtide.classical.smt.keys import numbered
from wordtide.classical.smt.phrases.table import LONGEST_PHRASE, MOST_OPTIONS, PhraseTable

_LONGEST_UNIT = 7
_DISCOUNT = 0.6
_BRACKETS = {"「": 1, "『": 1, "」": 100, "』": 100, "(": 10_000, ")": 10_000}
_FAITHFUL_BRACKETS = 0.8  # if this share of the translations keep the brackets, every phrase must
_HASH_BASE = 0x9E3779B97F4A7C15


class _Units(NamedTuple):
    key_names: list[str]
    words: list[str]
    keys: Ints
    written: Ragged
    features: Doubles
    brackets: Ints  # target minus source
    text: Ints  # the bitext as units


def _units(bitext: Bitext, strays: Doubles) -> _Units:
    sources, written = bitext.source_words(), bitext.written()
    distinct, source_ids = numbered(sources)
    key_names, key_ids = numbered(keys.key(word, bitext.spellings) for word in distinct)
    surfaces = (tuple([word.surface for word in words]) for words in written)
    units, text = numbered(zip(key_ids[source_ids].tolist(), surfaces, strict=True))
    counts = np.bincount(text)
    order = np.lexsort([-counts, np.array([key for key, _ in units])])
    units, counts, text = [units[index] for index in order], counts[order], np.argsort(order)[text]
    examples = np.unique(text, return_index=True)[1].tolist()
    modern, ids = numbered(word for at in examples for word in written[at])
    features = unit_features(
        distinct, source_ids[examples], modern, Ragged(ids, bounds_of(written[at] for at in examples))
    )
    features[:, COLUMN["stray"]] = strays[examples]
    forward = np.bincount(bitext.alignment.aligned_source, bitext.alignment.forward, len(text))
    features[:, COLUMN["lexical"]] = np.bincount(text, forward) / counts
    features[:, COLUMN["inverse_lexical"]] = np.bincount(text, bitext.alignment.backward) / counts
    words, word_ids = numbered(word for _, target in units for word in target)
    brackets = [
        sum(_BRACKETS.get(word.surface, 0) for word in written[at]) - _BRACKETS.get(sources[at].surface, 0)
        for at in examples
    ]
    unit_keys, targets = zip(*units, strict=True)
    unit_words = Ragged(word_ids, bounds_of(targets))
    return _Units(key_names, words, np.array(unit_keys), unit_words, features, np.array(brackets), text)


def _target_hashes(units: _Units) -> tuple[NDArray[Any], NDArray[Any]]:
    """A hash of each unit's words, and the factor that makes room for them in a phrase's hash."""
    lengths = np.diff(units.written.bounds)
    powers = np.cumprod(np.array([1, *[_HASH_BASE] * lengths.max()], np.uint64))
    left = np.repeat(units.written.bounds[1:], lengths) - 1 - np.arange(lengths.sum())
    running = np.append(np.uint64(0), np.cumsum((units.written.values + 1).astype(np.uint64) * powers[left]))
    return np.diff(running[units.written.bounds]), powers[lengths]


class _Pairs(NamedTuple):
    """The distinct pairs of one source length."""

    sources: Ints
    starts: Ints  # one place where each stands in the text
    counts: NDArray[Any]
    direct: Doubles
    targets: NDArray[np.uint64]
    seen: Ints
    styles: NDArray[np.uint8]
    kept: NDArray[np.bool_]


def extract(bitext: Bitext, style_weights: Sequence[float], strays: Doubles, rare_up_to: int) -> PhraseTable:
    """A pair seen once stays if it has up to `rare_up_to` source words, or its style outweighs the first."""
    units = _units(bitext, strays)
    text, bounds = units.text, bounds_of(bitext.sources)
    styles = np.repeat(bitext.styles, np.diff(bounds))
    weights, ends = (
        (np.array(style_weights) / style_weights[0])[styles],
        np.repeat(bounds[1:], np.diff(bounds)),
    )
    free = np.append(~bitext.alignment.no_boundary, True)
    hashes, factors = _target_hashes(units)

    def running(values: NDArray[Any]) -> NDArray[Any]:
        return np.append(0, np.cumsum(values[text]))

    brackets, lengths = running(units.brackets), running(np.diff(units.written.bounds))
    dropped, negations = (running(units.features[:, COLUMN[name]]) for name in ("dropped", "negations"))
    overlong = running(np.diff(units.written.bounds) > _LONGEST_UNIT)
    brackets *= (np.diff(brackets[bounds]) == 0).mean() >= _FAITHFUL_BRACKETS

    starts = np.arange(len(text))
    sources, runs, targets = np.zeros_like(text), np.zeros_like(text), np.zeros(len(text), np.uint64)
    found, codes = [], []
    for length in range(1, LONGEST_PHRASE + 1):
        fits = starts + length <= ends[starts]
        starts, stops = starts[fits], starts[fits] + length
        last = text[stops - 1]
        level, sources = np.unique(
            sources[fits] * len(units.key_names) + units.keys[last], return_inverse=True
        )
        runs = np.unique(runs[fits] * len(units.keys) + last, return_inverse=True)[1]
        targets = targets[fits] * factors[last] + hashes[last]
        whole = free[starts] & free[stops] & (brackets[starts] == brackets[stops])
        whole = np.flatnonzero(whole & (overlong[starts] == overlong[stops]))
        _, first, ids, seen = np.unique(
            runs[whole], return_index=True, return_inverse=True, return_counts=True
        )
        at, counts = whole[first], np.bincount(ids, weights[starts[whole]])
        direct = counts * (1 - _DISCOUNT / seen) / np.bincount(sources, weights[starts])[sources[at]]
        seen_in = np.zeros(len(at), np.uint8)
        np.bitwise_or.at(seen_in, ids, (1 << styles[starts[whole]]).astype(np.uint8))
        begin, end = starts[at], stops[at]
        # A pair that loses a word or turns the sense round needs more than an accident behind it.
        doubtful = (negations[begin] != negations[end]) | (
            (dropped[begin] != dropped[end]) & (lengths[begin] == lengths[end])
        )
        kept = (seen > 1) | (length <= rare_up_to) | (counts > 1)
        kept &= ~doubtful | (direct > 0.3) | ((seen > 2) & (direct > 0.05))
        kept &= ranks_within(sources[at], direct * kept) < MOST_OPTIONS
        found.append(_Pairs(sources[at], begin, counts, direct, targets[at], seen, seen_in, kept))
        codes.append(level)
    return _assemble(units, found, codes)


def _assemble(units: _Units, found: list[_Pairs], codes: list[Ints]) -> PhraseTable:
    width = len(units.key_names)
    needed = [
        np.isin(np.arange(len(level)), pairs.sources[pairs.kept])
        for level, pairs in zip(codes, found, strict=True)
    ]
    for longer in range(len(codes) - 1, 0, -1):
        needed[longer - 1][codes[longer][needed[longer]] // width] = True
    parents, nodes = np.array([-1]), []
    node_codes: list[Ints] = []
    for level, wanted, pairs in zip(codes, needed, found, strict=True):
        parents, above = sum(each.size for each in node_codes) + np.cumsum(wanted) - 1, parents
        node_codes.append((above[level[wanted] // width] + 1) * width + level[wanted] % width)
        nodes.append(parents[pairs.sources])

    pairs = _Pairs(*map(np.concatenate, zip(*found, strict=True)))
    node_of = np.concatenate(nodes)
    lengths = np.repeat(np.arange(1, len(found) + 1), list(map(len, nodes)))
    same_target = np.unique(pairs.targets, return_inverse=True)[1]
    inverse = (
        pairs.counts * (1 - _DISCOUNT / pairs.seen) / np.bincount(same_target, pairs.counts)[same_target]
    )
    order = np.lexsort([-pairs.direct, node_of])
    order = order[pairs.kept[order]]
    scores = np.column_stack([np.log(pairs.direct), np.log(inverse), pairs.seen.clip(max=3)])[order]

    used, members = np.unique(units.text[ranges(pairs.starts[order], lengths[order])], return_inverse=True)
    first_units = np.searchsorted(units.keys[used], np.arange(width + 1))
    all_codes = np.concatenate(node_codes)
    return PhraseTable(
        {name: index for index, name in enumerate(units.key_names)},
        units.words,
        first_units,
        units.written.take(used),
        QUARTERS.encode(units.features[used]),
        all_codes,
        np.searchsorted(node_of[order], np.arange(len(all_codes) + 1)),
        Ragged.of_lengths(members - first_units[units.keys[used]][members], lengths[order]),
        QUARTERS.encode(scores),
        pairs.styles[order],
    )
