"""Dictionaries: their file formats, and the compact lexicon that the studies look words up in."""

from wordtide.lexicon.entries import Entry, Sense, Source
from wordtide.lexicon.readers import read_entries, release_date

__all__ = ["Entry", "Sense", "Source", "read_entries", "release_date"]
