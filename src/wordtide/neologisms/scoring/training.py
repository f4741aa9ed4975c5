"""`neologisms train`: learn what a word looks like from the words that a dictionary already has."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Array
from wordtide.errors import InputError
from wordtide.files import FilePath, Inputs
from wordtide.hashing import word_keys
from wordtide.lexicon import Lexicon, load_lexicon, traits
from wordtide.lexicon.loading import Paths
from wordtide.models import Folder, check_model_folder
from wordtide.neologisms.candidates.extraction import extract
from wordtide.neologisms.candidates.kinds import SHAPES
from wordtide.neologisms.counting.text import ShardedText, open_text
from wordtide.neologisms.options import check_positive
from wordtide.neologisms.scoring.classifier import ADDED, CLASSES, KIND, NAME, NEITHER, WORD, Classifier, fit
from wordtide.neologisms.scoring.features import feature_batches
from wordtide.neologisms.scoring.formation import folds_of
from wordtide.results import Table
from wordtide.reviews import read_verdicts

FEWEST_EXAMPLES = 50  # of recorded words, and of other candidates
_MOST_EXAMPLES = 250_000  # from one text
_REVIEW_WEIGHT = 20.0
_CLASS_OF_VERDICT = {"accept": ADDED, "reject": NEITHER, "name": NAME}


def train(
    inputs: Inputs,
    output: Folder,
    *,
    lexicon: Paths = None,
    known: Paths = None,
    reviews: FilePath | None = None,
    from_scratch: bool = False,
    min_count: int | None = None,
    seed: int = 0,
    encoding: str | None = None,
    column: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Table:
    """Adapt the bundled classifier to a corpus, a dictionary and an editor's decisions, and save it."""
    check_model_folder(output, KIND)
    check_positive(min_count=min_count)
    verdicts = read_verdicts(reviews)
    recorded, start = load_lexicon(lexicon, known), None if from_scratch else Classifier.load()
    with open_text(inputs, encoding, column, scheduler, workers) as text:
        model = learn([text], recorded, min_count, verdicts, start, seed, added=recorded.supplement.words)
    model.save(output)
    row = {name: model.meta[name] for name in ("words", "names", "others", "reviewed")}
    settings = {"model": str(output), "lexicon": recorded.title, "from_scratch": from_scratch, "seed": seed}
    notes = [f"Saved. Use it with: wordtide neologisms find INPUT --model {output}"]
    if unused := len(verdicts) - row["reviewed"]:
        notes.append(
            f"{unused} of the {len(verdicts)} decisions taught nothing: their words are not among the "
            "candidates of this text. Train on the text that they were found in."
        )
    return Table(list(row), [row], settings, "Training examples", notes)


def learn(
    texts: Sequence[ShardedText],
    lexicon: Lexicon,
    min_count: int | None = None,
    verdicts: dict[str, str] | None = None,
    start: Classifier | None = None,
    seed: int = 0,
    added: Container[str] = (),
) -> Classifier:
    """`added` are the lexicon's latest words. Parts of each text teach what little evidence is worth."""
    reviewed = {word: _CLASS_OF_VERDICT[verdict] for word, verdict in (verdicts or {}).items()}
    samples = [sample for text in texts for sample in text.samples()]
    parts = [_examples(part, lexicon, min_count, reviewed, added, seed) for part in (*texts, *samples)]
    class_of = {word: class_ for part in parts for word, class_ in zip(part.words, part.classes, strict=True)}
    neither, old, name, recent = np.bincount([*class_of.values()], minlength=len(CLASSES)).tolist()
    word, size = old + recent, sum(text.size for text in texts)
    if min(word, neither) < FEWEST_EXAMPLES:
        raise InputError(
            f"Too little to learn from: the text repeats {word} recorded words and {neither} other "
            f"candidates, and {FEWEST_EXAMPLES} of each are needed. Give more text or a larger lexicon."
        )
    meta = {
        "title": f"{'adapted to' if start else 'trained on'} {size / 1e6:.0f} MB with {lexicon.title}",
        "words": word,
        "added": recent,
        "names": name,
        "others": neither,
        "reviewed": len(reviewed.keys() & class_of.keys()),
    }
    words = [word for part in parts for word in part.words]
    weights = np.array([_REVIEW_WEIGHT if word in reviewed else 1 for word in words], np.float32)
    classes = np.concatenate([part.classes for part in parts])
    features = np.concatenate([batch for part in parts for batch in part.batches])
    del parts  # or the features would be held twice while training
    scaler, layers = fit(features, classes, folds_of(word_keys(words)), weights, start, seed)
    return Classifier(scaler, layers, meta, start.acceptance if start else None)


class _Examples(NamedTuple):
    words: list[str]
    batches: list[Array]  # of features
    classes: Array


def _examples(
    text: ShardedText,
    lexicon: Lexicon,
    min_count: int | None,
    reviewed: dict[str, int],
    added: Container[str],
    seed: int,
) -> _Examples:
    found = extract(text, lexicon, SHAPES, min_count, with_recorded=True)
    rows = np.argsort(found.words)  # so that the order of the files does not matter
    if len(rows) > _MOST_EXAMPLES:
        is_reviewed = np.array([word in reviewed for word in found.words])[rows]
        priority = np.random.default_rng(seed).random(len(rows)) - is_reviewed
        rows = rows[np.argsort(priority)[:_MOST_EXAMPLES]]
    found = found.select(rows)

    def recorded_as(word: str) -> int:
        is_name = word in found.morphology.names
        if not lexicon.has_word(word):
            return NAME if is_name or word in lexicon else NEITHER
        # Dictionaries hold countries and cities too, and the model should not take those for words.
        if lexicon.traits(word) & traits.PROPER and (is_name or len(word) > 2):
            return NAME
        return ADDED if word in added else WORD

    classes = np.array([reviewed.get(word, recorded_as(word)) for word in found.words], np.int64)
    return _Examples(found.words, [features for _, features in feature_batches(found)], classes)
