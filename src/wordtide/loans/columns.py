"""The names that a column may have in the user's tables. Rows are keyed by the first."""

WORD = ("word", "form", "lemma", "headword", "loanword", "value")
DONOR = ("donor", "label", "donor_language", "source_language", "origin")
SOURCE = ("source", "donor_word", "donor_value", "source_word", "etymon")
SEGMENTS = ("segments", "tokens", "ipa")
CONCEPT = ("concept", "concept_id", "parameter_id", "meaning")
LANGUAGE = ("language", "language_id", "doculect")
BORROWED = ("borrowed_score", "borrowed")
FREQUENCY = ("frequency", "count", "freq")
