"""Apply and store the paper's network."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
import torch

from wordtide import neural
from wordtide.arrays import Array, bounds_of
from wordtide.languages.tokens import number
from wordtide.loans.formats.conll import Span, spans_of
from wordtide.loans.paper.features import WordFeatures
from wordtide.loans.paper.network import UNKNOWN, Batch, Network, PlainRnn, Preset, Sizes
from wordtide.loans.span_model.model import SpanModel
from wordtide.models import pack_strings, unpack_strings

LONGEST_WORD = 30
_TAGGING_BATCH = 4000


@dataclass
class PaperModel(SpanModel):
    preset: Preset
    feature_names: tuple[str, ...]  # of FEATURES
    labels: list[str]
    characters: list[str]
    words: list[str]
    features: WordFeatures
    plain: bool = False  # the RNN baseline

    def __post_init__(self) -> None:
        self.tags = ["O", *(f"{place}-{label}" for label in self.labels for place in "BIES")]
        # A model for one donor sees only that donor's features.
        names = list(self.features.donors)
        own = [names.index(label.lower()) for label in self.labels if label.lower() in names]
        self.donors = own or list(range(len(names)))
        parts_of_speech = len(self.features.pos.names) if self.features.pos else 1
        sizes = Sizes(
            len(self.characters) + 2, len(self.words) + 2, parts_of_speech, len(self.donors), len(self.tags)
        )
        self.network = (
            PlainRnn(self.preset, sizes) if self.plain else Network(self.preset, sizes, self.feature_names)
        ).to(neural.default_device())

    def batches(self, sentences: Sequence[Sequence[str]], size: int) -> Iterator[tuple[list[int], Batch]]:
        """The numbers of some sentences of equal length, with their inputs."""
        tokens, bounds = [word for sentence in sentences for word in sentence], bounds_of(sentences)
        types, type_of = number([tokens])
        forms = [self.features.form(word) for word in types]
        letter_ids = {letter: at for at, letter in enumerate(self.characters, 2)}
        word_ids = {word: at for at, word in enumerate(self.words, 2)}
        characters = np.zeros((len(forms), LONGEST_WORD), dtype=np.int64)
        for row, form in zip(characters, forms, strict=True):
            row[: len(form)] = [letter_ids.get(letter, UNKNOWN) for letter in form[:LONGEST_WORD]]
        words = np.array([word_ids.get(form, UNKNOWN) for form in forms])
        similarity = likelihoods = np.zeros((len(forms), 0), dtype=np.float32)
        if forms and "ps" in self.feature_names:
            similarity = self.features.similarity(forms)[:, self.donors]
        if "hlm" in self.feature_names:
            likelihoods = self.features.likelihoods(forms)[:, [0, *(donor + 1 for donor in self.donors)]]
        tagger = self.features.pos if "pos" in self.feature_names else None
        pos = (tagger.tag(types, type_of, bounds) if tagger else np.zeros(len(tokens))).astype(np.int64)
        device = neural.device_of(self.network)
        by_length = defaultdict(list)
        for at, sentence in enumerate(sentences):
            by_length[len(sentence)].append(at)
        by_length.pop(0, None)
        for length, numbers in by_length.items():
            step = max(size // length, 1)
            for first in range(0, len(numbers), step):
                places = bounds[numbers[first : first + step], None] + np.arange(length)
                used, rows = np.unique(type_of[places], return_inverse=True)
                spelled = characters[used][:, characters[used].any(axis=0)]
                by_form = spelled, words[used], similarity[used], likelihoods[used]
                arrays = *by_form, rows.reshape(places.shape), pos[places]
                batch = Batch(*(torch.as_tensor(array, device=device) for array in arrays))
                yield numbers[first : first + step], batch

    def find_spans(self, sentences: Sequence[Sequence[str]]) -> list[list[Span]]:
        found: list[list[Span]] = [[] for _ in sentences]
        self.network.eval()
        with torch.inference_mode():
            for numbers, batch in self.batches(sentences, _TAGGING_BATCH):
                probabilities, tags = self.network(batch).softmax(dim=2).max(dim=2)
                for at, row, best in zip(numbers, tags.tolist(), probabilities.tolist(), strict=True):
                    spans = spans_of([self.tags[tag] for tag in row])
                    found[at] = [
                        span._replace(probability=min(best[span.start : span.end])) for span in spans
                    ]
        return found

    def stored(self) -> tuple[dict[str, Any], dict[str, Array]]:
        meta = {
            "type": "paper",
            "preset": asdict(self.preset),
            "features": self.feature_names,
            "labels": self.labels,
            "plain": self.plain,
        }
        arrays = neural.weight_arrays(self.network, "network.")
        vocabulary = {"characters": pack_strings(self.characters), "words": pack_strings(self.words)}
        return meta, arrays | vocabulary | self.features.arrays()

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        characters, words = unpack_strings(arrays["characters"]), unpack_strings(arrays["words"])
        preset, features = Preset(**meta["preset"]), WordFeatures.from_arrays(arrays)
        model = cls(
            preset, tuple(meta["features"]), meta["labels"], characters, words, features, meta["plain"]
        )
        neural.load_weights(model.network, arrays, "network.")
        return model
