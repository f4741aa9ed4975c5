"""Word sense induction: cut a word's uses into many groups, then join those whose contexts are alike."""

import numpy as np

from wordtide.change.controls import Mask
from wordtide.vectors.space import Indices, Matrix, unit

_MOST_SENSES = 5
_MOST_GROUPS, _GROUP_USES = 8, 15  # of the first cut
_AXES = 6  # most of one use's neighbours are chance, which the main axes leave out
_STARTS, _STEPS = 4, 12  # of k-means
_LEAST_USES, _LEAST_SHARE = 3, 0.06  # of a sense
# Added to every product of means. The first cut finds faint groups in any noise, the more so in few uses.
_SHARED, _SHARED_USES = 0.05, 3


def cluster(vectors: Matrix, apart: float, is_late: Mask | None = None) -> Indices:
    """Each use's sense, the largest first. Senses are at least a cosine distance of `apart` from each other.

    `is_late` is given for a word that changed: a group that rose is less readily joined to one that fell.
    """
    smallest = max(_LEAST_USES, _LEAST_SHARE * len(vectors))
    if len(vectors) < 2 * smallest:
        return np.zeros(len(vectors), np.int64)
    vectors = unit(vectors)
    labels = _first_cut(vectors)
    while labels.any():
        members = _members(labels)
        distances, sizes = _distances(vectors, members), members.sum(axis=1)
        if is_late is not None:
            late = members @ is_late / sizes
            distances *= 1 + np.square(late[:, None] - late)
        if sizes.min() < smallest:
            pair = sizes.argmin(), distances[sizes.argmin()].argmin()
        elif distances.min() < apart or len(sizes) > _MOST_SENSES:
            pair = np.divmod(distances.argmin(), len(sizes))
        else:
            break
        labels = _numbered(np.where(labels == pair[0], pair[1], labels))
    refined = _numbered(_k_means(vectors, unit(_members(labels) @ vectors), steps=3)[0])
    labels = refined if np.bincount(refined).min() >= smallest else labels
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def _first_cut(vectors: Matrix) -> Indices:
    count, random = min(max(len(vectors) // _GROUP_USES, 2), _MOST_GROUPS), np.random.default_rng(0)
    centred = vectors - vectors.mean(axis=0)
    points = unit(centred @ np.linalg.svd(centred, full_matrices=False)[2][: min(count, _AXES)].T)
    starts = (points[random.choice(len(points), count, replace=False)] for _ in range(_STARTS))
    labels, _ = max((_k_means(points, start, _STEPS) for start in starts), key=lambda found: found[1])
    return _numbered(labels)


def _k_means(points: Matrix, centres: Matrix, steps: int) -> tuple[Indices, float]:
    """Spherical, with how well it fits. scikit-learn takes a second to import."""
    for _ in range(steps):
        cosines = points @ centres.T
        labels = cosines.argmax(axis=1)
        centres = unit(_members(labels) @ points)
    return labels, float(cosines.max(axis=1).sum())


def _distances(vectors: Matrix, members: Matrix) -> Matrix:
    """Between the groups' means, whose lengths leave out each use's product with itself: that is noise."""
    sums, sizes = members @ vectors, members.sum(axis=1)
    products, shared = sums @ sums.T, _SHARED + _SHARED_USES / len(vectors)
    lengths = np.sqrt(np.maximum((products.diagonal() - sizes) / np.maximum(sizes**2 - sizes, 1), 0) + shared)
    cosines = (products / np.outer(sizes, sizes) + shared) / np.outer(lengths, lengths)
    distances: Matrix = np.maximum(1 - cosines, 0)
    np.fill_diagonal(distances, np.inf)
    return distances


def _members(labels: Indices) -> Matrix:
    """(groups, uses)"""
    members: Matrix = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32)
    return members


def _numbered(labels: Indices) -> Indices:
    return np.unique(labels, return_inverse=True)[1]
