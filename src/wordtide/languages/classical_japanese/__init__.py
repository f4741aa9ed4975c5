"""Classical Japanese: old spellings, conjugation, school grammar, and a trainable word analyser."""
