"""Sizes of the neural system."""

from dataclasses import dataclass, replace

from wordtide.errors import check_choice


@dataclass(frozen=True)
class Preset:
    """The defaults are the paper's (sections 4.1 and 4.2) and, where it is silent, OpenNMT-py's."""

    embedding: int = 200
    hidden: int = 512
    layers: int = 2
    vocabulary: int = 20_000
    longest: int = 100  # words in a sentence
    rate: float = 0.001
    validate_every: int = 5_000
    steps: int = 100_000
    batch: int = 64
    dropout: float = 0.3
    beam: int = 5
    patience: int = 3  # validations without a better dev BLEU, before training stops; 0 for no limit


PRESETS = {
    "paper": Preset(),
    "small": Preset(
        hidden=256, vocabulary=10_000, longest=60, rate=0.002, validate_every=2_000, steps=12_000
    ),
    "tiny": Preset(100, 96, 2, 2_000, 16, rate=0.005, validate_every=300, steps=1_200, batch=32, dropout=0.1),
}


def scheduled(name: str, steps: int | None, validate_every: int | None, patience: int | None) -> Preset:
    """A preset, with whatever is given in place of its own."""
    check_choice("preset", name, PRESETS)
    given = {"steps": steps, "validate_every": validate_every, "patience": patience}
    return replace(PRESETS[name], **{field: value for field, value in given.items() if value is not None})
