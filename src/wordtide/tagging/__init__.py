"""One linear-chain CRF for segmentation, parts of speech and BIO spans.

Sequences are laid end to end: `bounds` holds where each starts, then the total length.
Features are a [positions, slots] matrix of 32-bit keys, in which 0 is an empty slot.
"""

from wordtide.tagging.features import string_features, string_keys, window_features
from wordtide.tagging.tagger import Tagger
from wordtide.tagging.training import train

__all__ = ["Tagger", "string_features", "string_keys", "train", "window_features"]
