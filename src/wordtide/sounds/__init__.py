"""Matching words to their sources in other languages, by sound."""
