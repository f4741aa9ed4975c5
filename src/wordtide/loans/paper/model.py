"""Train and apply the paper's network."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from wordtide import tagging, vectors
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.loans.conll import Sentence, Span, bieso, spans_of
from wordtide.loans.examples import NONE
from wordtide.loans.paper.features import FEATURES, WordFeatures
from wordtide.loans.paper.network import PRESETS, UNKNOWN, Batch, Network, PlainRnn, Preset, Sizes
from wordtide.loans.spans import SpanModel
from wordtide.loans.uyghur import UyghurModel
from wordtide.models import pack_strings, unpack_strings
from wordtide.progress import track
from wordtide.sounds.alphabet import alphabet_of
from wordtide.sounds.wordlist import DonorWord

LONGEST_WORD = 30
_IGNORED = -100
_FEWEST_BATCHES = 40  # in an epoch, or a small text would get too few steps
_TAGGING_BATCH = 4000
_WORD_DROPOUT = 0.25  # otherwise the unknown word's vector, which every new loan has, is never trained


@dataclass
class PaperModel(SpanModel):
    preset: Preset
    switches: tuple[str, ...]  # of FEATURES
    labels: list[str]
    characters: list[str]
    words: list[str]
    features: WordFeatures
    plain: bool = False  # the RNN baseline

    def __post_init__(self) -> None:
        self.tags = ["O", *(f"{place}-{label}" for label in self.labels for place in "BIES")]
        # A model for one donor sees only that donor's features.
        names = list(self.features.donors)
        self.donors = [names.index(label.lower()) for label in self.labels if label.lower() in names] or [
            *range(len(names))
        ]
        parts_of_speech = len(self.features.pos.names) if self.features.pos else 1
        sizes = Sizes(
            len(self.characters) + 2, len(self.words) + 2, parts_of_speech, len(self.donors), len(self.tags)
        )
        self.network = (
            PlainRnn(self.preset, sizes) if self.plain else Network(self.preset, sizes, self.switches)
        )

    def batches(self, sentences: Sequence[Sequence[str]], size: int) -> Iterator[tuple[list[int], Batch]]:
        """The numbers of some sentences of equal length, with their inputs."""
        tokens, bounds = [word for sentence in sentences for word in sentence], tagging.bounds_of(sentences)
        kinds = {word: number for number, word in enumerate(dict.fromkeys(tokens))}
        kind_of, forms = (
            np.array([kinds[word] for word in tokens]),
            [self.features.form(word) for word in kinds],
        )
        letter_ids = {letter: number for number, letter in enumerate(self.characters, 2)}
        word_ids = {word: number for number, word in enumerate(self.words, 2)}
        characters = np.zeros((len(forms), LONGEST_WORD), dtype=np.int64)
        for row, form in zip(characters, forms, strict=True):
            row[: len(form)] = [letter_ids.get(letter, UNKNOWN) for letter in form[:LONGEST_WORD]]
        words = np.array([word_ids.get(form, UNKNOWN) for form in forms])
        unused = np.zeros((len(forms), 0), dtype=np.float32)
        similarity = (
            self.features.similarity(forms)[:, self.donors] if forms and "ps" in self.switches else unused
        )
        languages = [0, *(donor + 1 for donor in self.donors)]
        likelihoods = self.features.likelihoods(forms)[:, languages] if "hlm" in self.switches else unused
        tagger = self.features.pos if "pos" in self.switches else None
        pos = (tagger.tag(tokens, bounds) if tagger else np.zeros(len(tokens))).astype(np.int64)
        by_length = defaultdict(list)
        for number, sentence in enumerate(sentences):
            by_length[len(sentence)].append(number)
        by_length.pop(0, None)
        for length, numbers in by_length.items():
            step = max(size // length, 1)
            for first in range(0, len(numbers), step):
                places = bounds[numbers[first : first + step], None] + np.arange(length)
                used, rows = np.unique(kind_of[places], return_inverse=True)
                spelled = characters[used][:, characters[used].any(axis=0)]
                arrays = (
                    spelled,
                    words[used],
                    similarity[used],
                    likelihoods[used],
                    rows.reshape(places.shape),
                    pos[places],
                )
                yield numbers[first : first + step], Batch(*map(torch.from_numpy, arrays))

    def find(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[Span, float]]]:
        found: list[list[tuple[Span, float]]] = [[] for _ in sentences]
        self.network.eval()
        with torch.inference_mode():
            for numbers, batch in self.batches(sentences, _TAGGING_BATCH):
                chances, tags = self.network(batch).softmax(dim=2).max(dim=2)
                for number, row, chance in zip(numbers, tags.tolist(), chances.tolist(), strict=True):
                    spans = spans_of([self.tags[tag] for tag in row])
                    found[number] = [(span, min(chance[span.start : span.end])) for span in spans]
        return found

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        meta = {
            "type": "paper",
            "preset": asdict(self.preset),
            "features": self.switches,
            "labels": self.labels,
            "plain": self.plain,
        }
        arrays = {f"network.{name}": weights.numpy() for name, weights in self.network.state_dict().items()}
        vocabulary = {"characters": pack_strings(self.characters), "words": pack_strings(self.words)}
        return meta, arrays | vocabulary | self.features.arrays()

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> Self:
        characters, words = unpack_strings(arrays["characters"]), unpack_strings(arrays["words"])
        features = WordFeatures.from_arrays(arrays)
        model = cls(
            Preset(**meta["preset"]),
            tuple(meta["features"]),
            meta["labels"],
            characters,
            words,
            features,
            meta["plain"],
        )
        model.network.load_state_dict(
            {name: torch.from_numpy(arrays[f"network.{name}"]) for name in model.network.state_dict()}
        )
        return model


def train_network(
    sentences: Sequence[Sentence],
    dev: Sequence[Sentence],
    features: WordFeatures,
    preset: Preset,
    *,
    switches: Sequence[str] = FEATURES,
    embeddings: "vectors.Vectors | None" = None,
    plain: bool = False,
    seed: int = 0,
) -> PaperModel:
    """Mini-batch descent with dropout, stopped early by F1 on `dev` (section 3.4.4)."""
    torch.manual_seed(seed)
    counts = Counter(word for sentence in sentences for word in sentence.words)
    known = (
        {features.form(word): row for word, row in zip(embeddings.words, embeddings.matrix, strict=True)}
        if embeddings
        else {}
    )
    words = list(known) or sorted({features.form(word) for word, count in counts.items() if count > 1})
    labels = sorted({span.label for sentence in sentences for span in sentence.spans})
    preset = replace(preset, word_dim=embeddings.dim) if embeddings else preset
    model = PaperModel(
        preset, tuple(switches), labels, alphabet_of(map(features.form, counts)), words, features, plain
    )
    network = model.network
    if known:
        matrix = np.array(list(known.values()))
        network.words.weight.data[2:] = torch.from_numpy(matrix / matrix.std())
        network.words.weight.requires_grad_(False)  # so that words outside the training text stay comparable
    size = min(preset.batch_words, counts.total() // _FEWEST_BATCHES)
    batches = [
        (batch, torch.tensor([_gold(sentences[number], model.tags) for number in numbers]))
        for numbers, batch in model.batches([sentence.words for sentence in sentences], size)
    ]
    optimiser = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}[preset.optimiser](
        network.parameters(), lr=preset.rate
    )
    best, best_epoch, best_weights = -1.0, 0, network.state_dict()
    for epoch in track(range(preset.epochs), "Training the network"):
        network.train()
        for number in torch.randperm(len(batches)).tolist():
            batch, gold = batches[number]
            hidden = batch.words.masked_fill(torch.rand(len(batch.words)) < _WORD_DROPOUT, UNKNOWN)
            scores = network(batch._replace(words=hidden)).flatten(0, 1)
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(
                scores, gold.flatten(), ignore_index=_IGNORED, reduction="sum"
            ).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimiser.step()
        if (score := _f1(model, dev)) >= best:
            best, best_epoch, best_weights = score, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch >= preset.patience:
            break
    network.load_state_dict(best_weights)
    return model


def _gold(sentence: Sentence, tags: list[str]) -> list[int]:
    names = bieso(len(sentence.words), sentence.spans)
    return [_IGNORED if at in sentence.unlabelled else tags.index(name) for at, name in enumerate(names)]


def _f1(model: PaperModel, sentences: Sequence[Sentence]) -> float:
    found = model.find([sentence.words for sentence in sentences])
    gold = {(number, span) for number, sentence in enumerate(sentences) for span in sentence.spans}
    guessed = {
        (n, span)
        for n, spans in enumerate(found)
        for span, _ in spans
        if span.start not in sentences[n].unlabelled
    }
    return 2 * len(gold & guessed) / max(len(gold) + len(guessed), 1)


def train_from_options(
    sentences: list[Sentence],
    dev: list[Sentence],
    lists: Mapping[str, Sequence[DonorWord]],
    uyghur: UyghurModel | None,
    preset: str,
    switches: Sequence[str] | None,
    vectors_path: FilePath | None,
) -> PaperModel:
    """By default, every feature that the lists and the language allow; and every tenth sentence for `dev`."""
    donors = {name: [word.sounds for word in words] for name, words in lists.items() if name != NONE}
    possible = [name for name in FEATURES if (uyghur if name == "pos" else donors)]
    if preset not in PRESETS:
        raise InputError(f"There is no preset {preset!r}. Give --preset {' or '.join(PRESETS)}.")
    for name in set(switches or ()) - set(possible):
        raise InputError(
            f"The feature {name!r} cannot be used: ps and hlm need --donor lists, and pos needs --lang ug."
        )
    if not dev and len(sentences) >= 10:
        sentences, dev = [each for number, each in enumerate(sentences, 1) if number % 10], sentences[9::10]
    features = WordFeatures.learn(
        (word for each in sentences for word in each.words), donors, uyghur.pos if uyghur else None
    )
    embeddings = vectors.load(vectors_path) if vectors_path else None
    chosen = possible if switches is None else switches
    return train_network(sentences, dev, features, PRESETS[preset], switches=chosen, embeddings=embeddings)
