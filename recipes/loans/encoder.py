"""LaBSE's vectors for single words, cached on disk: one core encodes only about 80 words a second."""

from functools import cache
from itertools import groupby

import numpy as np

NAME = "sentence-transformers/LaBSE"
BATCH, CHECKPOINT = 200, 4000


@cache
def labse():
    """In full precision: with 8-bit weights, vectors keep a cosine of only .74 with the true ones."""
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(NAME), AutoModel.from_pretrained(NAME).eval().requires_grad_(False)


def encode(words):
    """Unit vectors by word. A batch holds words of one length, so nothing is padded."""
    import torch

    tokenizer, model = labse()
    tokenised = sorted(zip(words, tokenizer(words)["input_ids"], strict=True), key=lambda each: len(each[1]))
    vectors = {}
    for _, group in groupby(tokenised, key=lambda each: len(each[1])):
        alike, ids = zip(*group, strict=True)
        pooled = torch.cat([model(batch).pooler_output for batch in torch.tensor(ids).split(BATCH)])
        vectors.update(zip(alike, torch.nn.functional.normalize(pooled).half().numpy(), strict=True))
    return vectors


def word_vectors(words, folder):
    """Encodes those of `words` that the cache in `folder` lacks, in their order."""
    folder.mkdir(parents=True, exist_ok=True)
    vectors = {}
    for path in folder.glob("*.npz"):
        with np.load(path) as part:
            vectors.update(zip(part["words"].tolist(), part["vectors"], strict=True))
    new = [word for word in dict.fromkeys(words) if word not in vectors]
    for first in range(0, len(new), CHECKPOINT):
        part = encode(new[first : first + CHECKPOINT])
        vectors |= part
        np.savez(folder / f"{len(vectors)}.npz", words=list(part), vectors=list(part.values()))
    return vectors
