"""word2vec's options."""

from dataclasses import dataclass

from wordtide.errors import InputError

MAX_DIM = 10_000
EPOCHS = 5
_MOST_EPOCHS, _ENOUGH_TOKENS = 50, 15_000_000
_RANGES = {
    "dim": (1, MAX_DIM),
    "window": (1, 1000),
    "negative": (1, 1000),
    "sample": (0, 1),
    "epochs": (1, 100_000),
    "min_count": (1, 10**12),
    "alpha": (1e-9, 1),
    "threads": (1, 4096),
    "seed": (0, 2**63),
}


@dataclass(frozen=True)
class Options:
    dim: int = 300
    window: int = 5
    negative: int = 5
    sample: float = 1e-4
    epochs: int | None = None
    min_count: int = 5
    cbow: bool = False
    alpha: float | None = None  # the first learning rate: 0.025, or 0.05 for CBOW
    threads: int | None = None  # one for each core
    seed: int = 1

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise InputError(f"--{name.replace('_', '-')} must be from {least} to {most:,}, not {value}.")

    def epochs_over(self, tokens: int) -> int:
        return self.epochs or min(max(EPOCHS, _ENOUGH_TOKENS // tokens), _MOST_EPOCHS)
