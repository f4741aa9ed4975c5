"""Learn how words are read: python recipes/readings.py /usr/share/edict/edict

The reranker learns from entries that are read with a table which has not seen them, as new words are.
"""

import argparse
import zlib
from array import array
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from wordtide.arrays import Quantiser
from wordtide.lexicon import Lexicon, read_entries, traits
from wordtide.lexicon.readings.guessing import FOLDER, FORMAT, KIND, WEIGHT_LEVELS
from wordtide.lexicon.readings.lattice import best_paths, tokens_of
from wordtide.lexicon.readings.learning import readings_by_word, table_of, uses_by_word
from wordtide.lexicon.readings.pieces import OWN, Pieces
from wordtide.lexicon.readings.reranking import SLOTS, Features
from wordtide.models import save_model

FOLDS, LONGEST = 5, 7
PENALTY, LEAST_WEIGHT = 6, 0.1


def contests(words, uses, lexicon):
    """For each rare entry with right and wrong paths: their scores, which are right, and their slots."""
    fold_of = {word: zlib.crc32(word.encode()) % FOLDS for word in words}
    for fold in range(FOLDS):
        # The other readings of a held-out word stay, since it is a recorded piece of other words.
        seen = (
            each if fold_of[word] != fold else [use for use in each if use[1] == OWN]
            for word, each in uses.items()
        )
        pieces = Pieces(table_of(seen, lexicon), lexicon)
        for word, readings in words.items():
            if (
                fold_of[word] == fold
                and 1 < len(word) <= LONGEST
                and not lexicon.traits(word) & traits.COMMON
            ):
                paths = best_paths(word, pieces, tokens := tokens_of(word))
                right = [reading in readings for _, reading, _ in paths]
                if any(right) and not all(right):
                    features = Features(word, tokens, pieces)
                    yield [path[0] for path in paths], right, [features.slots(*path[1:]) for path in paths]


def as_arrays(contests):
    scores, right, firsts, slots, bounds = [], [], [], array("i"), [0]
    for own_scores, own_right, rows in contests:
        firsts.append(len(scores))
        scores += [score - own_scores[0] for score in own_scores]
        right += own_right
        shared = set(rows[0]).intersection(*rows[1:])
        for row in rows:
            slots.extend([slot for slot in row if slot not in shared])
            bounds.append(len(slots))
    features = sparse.csr_array((np.ones(len(slots), np.float32), slots, bounds), (len(scores), SLOTS))
    return features, np.array(scores), np.array(right, bool), np.array(firsts, int)


def fit(features, scores, right, firsts):
    """Maximise the chance of the right readings among each word's paths. The lattice's score has weight 1."""
    contest = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(scores)))
    # Rare and common features converge together once they are scaled alike.
    scale = 1 / np.sqrt(PENALTY + 0.02 * features.sum(axis=0))

    def loss(scaled):
        trust, weights = scaled[0] / 100, scaled[1:] * scale
        odds = np.exp(trust * scores + features @ weights.astype(np.float32)) + 1e-30
        every, good = np.add.reduceat(odds, firsts), np.add.reduceat(odds * right, firsts)
        error = odds / every[contest] - odds * right / good[contest]
        gradient = (features.T @ error.astype(np.float32) + PENALTY * weights) * scale
        total = np.log(every / good).sum() + PENALTY * weights @ weights / 2
        return total, np.append(error @ scores / 100, gradient)

    start = np.append(60, np.zeros(SLOTS))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40, "maxcor": 5}).x
    weights = best[1:] * scale / (best[0] / 100)
    return Quantiser(WEIGHT_LEVELS).encode(weights * (abs(weights) >= LEAST_WEIGHT))


def save(folder, table, weights):
    arrays = {"table": np.frombuffer(table.tobytes(), np.uint8), "weights": weights}
    save_model(folder, KIND, FORMAT, {}, arrays, compress=True)
    print(f"{len(table):,} lines, {np.count_nonzero(weights):,} weights")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edict", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    words, lexicon = readings_by_word(read_entries(arguments.edict)), Lexicon.load()
    uses = uses_by_word(words, lexicon)
    weights = fit(*as_arrays(contests(words, uses, lexicon)))
    save(arguments.output, table_of(uses.values(), lexicon), weights)


if __name__ == "__main__":
    main()
