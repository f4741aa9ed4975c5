"""Texts tokenised once into memory-mapped shards, for every study to map over."""

from wordtide.corpus.building import build, open_corpus
from wordtide.corpus.corpus import Corpus
from wordtide.corpus.reports import info, search
from wordtide.files.store import Shard, date_text

__all__ = ["Corpus", "Shard", "build", "date_text", "info", "open_corpus", "search"]
