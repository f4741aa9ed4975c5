"""Seed pairs that a fit does not learn from, and what they show of its quality."""

import zlib

import numpy as np

from wordtide.drift.fitting.alignment import Language
from wordtide.drift.fitting.dictionary import Dictionary
from wordtide.drift.model import RETRIEVED, source_row
from wordtide.errors import InputError
from wordtide.vectors.space import Indices, Matrix, csls, row_products, similarity_blocks

_ONE_IN = 10
_LEAST_HELD_OUT = 10
LEAST_SEEDS = _ONE_IN * _LEAST_HELD_OUT


def split_seeds(own: Language, other: Language, entries: Dictionary) -> tuple[Indices, Indices]:
    """Pairs of rows to learn from, and each held-out word with its usual translation."""
    seeds, held_out = [], dict[int, int]()
    for word, translation in entries.seeds:
        row, target = own.index.get(word, own.index.get(word.lower())), source_row(other.index, translation)
        if row is None or target is None or row >= own.trained or target >= other.trained:
            continue
        if zlib.crc32(word.encode()) % _ONE_IN:
            seeds.append((row, target))
        else:
            held_out.setdefault(row, target)
    needed = max(own.runs[0].dim, other.runs[0].dim)
    if len(seeds) < needed or len(held_out) < _LEAST_HELD_OUT:
        raise InputError(
            f"Too few usable seeds: {len(seeds) + len(held_out):,} one-word pairs of {entries.name} have a "
            f"vector on both sides, and about {max(needed, LEAST_SEEDS) * 3 // 2:,} are needed. Give a "
            "larger dictionary or more text, and check that the borrowing language comes first everywhere."
        )
    return np.array(seeds), np.array(list(held_out.items()))


def retrieval_rate(
    words: Matrix, targets: Matrix, target_hubness: Matrix, candidates: Matrix, hubness: Matrix
) -> float:
    """The share of words whose translation would be among their nearest candidates, by CSLS."""
    rank = min(RETRIEVED, len(candidates))
    bars = [
        np.partition(csls(block, hubness), -rank)[:, -rank] for block in similarity_blocks(words, candidates)
    ]
    return float(np.mean(csls(row_products(words, targets), target_hubness) >= np.concatenate(bars) - 1e-3))


def noise_scale(errors: list[Matrix], vectors: list[Matrix]) -> float:
    """The part of a vector's error that shows in a cosine. Each list has the pairs' two sides."""
    cosines = row_products(*vectors)
    observed = expected = 0.0
    for moves, own, other in zip(errors, vectors, vectors[::-1], strict=True):
        observed += float(np.square(row_products(moves, other - cosines[:, None] * own)).sum())
        expected += float(np.square(moves).sum(axis=(0, 2)) @ (1 - cosines**2))
    return float((observed / expected) ** 0.5) if expected else 0.0
