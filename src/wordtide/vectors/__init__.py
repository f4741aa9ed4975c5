"""Word vectors: training, files, neighbours, and maps between spaces."""

from wordtide.vectors.commands import adapt, convert, near, train
from wordtide.vectors.formats import load, save
from wordtide.vectors.space import Vectors

__all__ = ["Vectors", "adapt", "convert", "load", "near", "save", "train"]
