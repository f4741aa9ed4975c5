"""Dictionaries and corpora, fetched from their publishers into a cache."""

from wordtide.data.catalogue import cache_folder, fetched
from wordtide.data.commands import fetch
from wordtide.data.commands import list_datasets as list

__all__ = ["cache_folder", "fetch", "fetched", "list"]
