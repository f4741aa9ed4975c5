"""Other spellings of a listed loan: télifon and tiléfun for téléfon. Few loans are spelt in one way only."""

import re
from collections.abc import Mapping

from wordtide.loans.origins import Etymology

SHORTEST = 5  # shorter words that differ in a vowel are seldom the same word
_CONFUSED = str.maketrans("éeöüofbdžh", "iiuuupptjx")
# Breaks up a cluster (kilassik, métir), or may be left out (iqtisadiy, awiyatsiye, muddet).
_UNSTABLE = re.compile(r"(?<=[ptkgs])i(?=[rl])|\bi(?=s[ptk])|(?<=\bs)i(?=[ptk])|(?<=i)y|(\w)(?=\1)")


def variant_keys(stems: str) -> list[str]:
    """For bare stems, one a line: what is left without the differences that spellers disagree on."""
    return _UNSTABLE.sub("", stems.translate(_CONFUSED)).split("\n")


def index_variants(etymologies: Mapping[str, Etymology]) -> dict[str, Etymology]:
    """The listed words that have a source, by key. A key that two different words share is left out."""
    stems = [stem for stem in etymologies if len(stem) >= SHORTEST]
    index: dict[str, Etymology] = {}
    shared = set()
    for stem, key in zip(stems, variant_keys("\n".join(stems)), strict=False):
        if index.setdefault(key, etymologies[stem]).source != etymologies[stem].source:
            shared.add(key)
    return {key: each for key, each in index.items() if each.source and key not in shared}
