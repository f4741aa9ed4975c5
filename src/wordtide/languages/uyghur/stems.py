"""Choose between a word's possible stems, from how words of a large text inflect.

A form is drawn as a stem, then an ending given the stem's last sound and harmony. Both distributions
are learned without labels, by leave-one-out EM: only *other* forms count for a stem. Stems are stored
as hashes with counts, so that the model holds no word list.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np

from wordtide.arrays import Array, Quantiser
from wordtide.languages.uyghur.script import LETTERS, VOWELS, bare
from wordtide.languages.uyghur.suffixes import LONGEST_ENDING, endings_of, stems_before, word_classes
from wordtide.models import pack_strings, unpack_strings

# An unseen stem counts as this many forms, times LETTER for each of its letters. Verbs are seldom new.
UNSEEN_STEM = {False: 300.0, True: 0.3}
LETTER = 0.1
UNSEEN_ENDING = 1e-4
LISTED_FORMS = 20.0  # forms credited to a stem that a dictionary lists
PLAUSIBLE = 0.02  # of the best split's weight
_LOGS = Quantiser(7)
_LOOKS_INFLECTED = re.compile("(l[aei]r|(?<![lç])i|i[mŋ](iz)?|niŋ|[dt]in|i[dğg][ae]|[ğgqk][aei]n)$")
_VERB_FORMS = ("ğan", "gen", "qan", "ken", "idiğan", "ydiğan", "maq", "mek")
_N_AND_G = re.compile("ŋ(?=[eüi])")  # Latin n'g, typed without its apostrophe
_FINAL_SOUNDS = dict.fromkeys(VOWELS, "u") | dict.fromkeys("ae", "a") | dict.fromkeys("ptçxsşfqkbdgğh", "t")
_HARMONY = dict.fromkeys("aou", "a") | dict.fromkeys("eöü", "e")
_NEUTRAL = "".join(letter for letter in f"{LETTERS}' -" if letter not in _HARMONY)


class Segmentation(NamedTuple):
    stem: str
    ending: str
    verb: bool
    probability: float
    known: bool  # the stem was seen in the text that the model learned from


def _key(bare_stem: str, verb: bool) -> int:
    return crc32(bare_stem.encode(), verb)


def _splits(form: str) -> list[tuple[str, str, tuple[bool, ...], str]]:
    """(stem, ending, whether it may be a verb or not, change) for each split that the grammar allows."""
    splits = [
        (stem, ending, classes, change)
        for ending, classes in endings_of(form)
        for stem, change in stems_before(form[: -len(ending)].rstrip("'"), ending)
    ]
    for joined in _N_AND_G.finditer(form, max(len(form) - LONGEST_ENDING, 1)) if "ŋ" in form else ():
        ending = "g" + form[joined.end() :]
        splits.append((form[: joined.start()] + "n", ending, word_classes(ending), ""))
    return [*splits, (form, "", (False, True), "")]


@lru_cache(maxsize=1 << 16)
def _context(stem: str, verb: bool) -> str:
    """What an ending depends on: word class, the stem's last sound and its harmony."""
    sound = "y" if stem.endswith("ye") else _FINAL_SOUNDS.get(stem[-1], "d")
    return "NV"[verb] + sound + _HARMONY.get(stem.rstrip(_NEUTRAL)[-1:], "-")


@cache
def _unseen_stem(length: int, verb: bool) -> float:
    return UNSEEN_STEM[verb] * LETTER ** max(length, 4) * (length > 1)


def _unseen_ending(ending: str, change: str) -> float:
    return UNSEEN_ENDING * 0.5 ** len(ending) * (0.1 if change else 1)


@dataclass(frozen=True)
class Stemmer:
    forms: dict[int, float]  # how many forms each stem explains
    tokens: dict[int, float]
    endings: dict[str, float]  # by context, change and ending; and how usual a stem's last two letters are

    def segmentations(
        self, form: str, uninflected: float = 1.0, nouns: Collection[str] = ()
    ) -> list[Segmentation]:
        """The plausible splits of a spelled word, best first.

        `uninflected` favours the word itself, and `nouns` are bare stems that a dictionary lists.
        """
        found = []
        least = 0.0
        forms, endings, is_bare = self.forms, self.endings, bare(form) == form
        for stem, ending, classes, change in _splits(form):
            plain = stem if is_bare else bare(stem)
            headword = not ending and uninflected > 1
            for verb in classes:
                seen = forms.get(crc32(plain.encode(), verb), 0.0)
                if not verb:
                    if plain in nouns and len(stem) > 2:
                        seen += LISTED_FORMS
                elif len(ending) < 3 and (headword or not seen):
                    continue  # too little sign of a verb
                weight = seen or _unseen_stem(len(stem), verb) * endings.get(stem[-2:], 0.03)
                if weight < least and not headword:
                    continue
                share = endings.get(f"{_context(stem, verb)} {change} {ending}")
                weight *= (share or _unseen_ending(ending, change)) * (uninflected if headword else 1)
                if PLAUSIBLE * weight > least:
                    least = PLAUSIBLE * weight
                found.append((weight, stem, ending, verb, seen > 0, headword))
        total = sum(split[0] for split in found)
        if total == 0:
            return [Segmentation(form, "", False, 1.0, False)]
        return [
            Segmentation(stem, ending, verb, weight / total, known)
            for weight, stem, ending, verb, known, headword in sorted(found, reverse=True)
            if weight >= least or headword
        ]

    def form_count(self, bare_stem: str, verb: bool = False) -> float:
        return self.forms.get(_key(bare_stem, verb), 0.0)

    def token_count(self, bare_stem: str) -> float:
        return self.tokens.get(_key(bare_stem, False), 0.0)

    def arrays(self) -> dict[str, Array]:
        keys = sorted(self.forms)
        return {
            "stems.keys": np.array(keys, dtype=np.uint32),
            "stems.forms": _LOGS.encode(np.log([self.forms[key] for key in keys])),
            "stems.tokens": _LOGS.encode(np.log([self.tokens[key] for key in keys])),
            "stems.endings": pack_strings(self.endings),
            "stems.ending_shares": _LOGS.encode(np.log(list(self.endings.values()))),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        keys, endings = arrays["stems.keys"].tolist(), unpack_strings(arrays["stems.endings"])
        forms, tokens, shares = (
            np.exp(arrays[f"stems.{name}"] / _LOGS.levels).tolist()
            for name in ("forms", "tokens", "ending_shares")
        )
        return cls(
            dict(zip(keys, forms, strict=True)),
            dict(zip(keys, tokens, strict=True)),
            dict(zip(endings, shares, strict=True)),
        )


def _stem_weight(stem: str, verb: bool, forms: Collection[str]) -> float:
    """The prior of a stem that no list has. Real nouns also occur bare, real verbs as participles."""
    if verb:
        starts = (stem, stem[:-1] + "i")
        return 0.3 if any(start + suffix in forms for start in starts for suffix in _VERB_FORMS) else 1e-4
    return (0.1 if _LOOKS_INFLECTED.search(stem) else 1.0) * (1.0 if stem in forms else 0.05)


def learn_stems(
    counts: Mapping[str, float], lemmas: Collection[tuple[str, bool]] = (), rounds: int = 12
) -> Stemmer:
    """Learn from spelled forms and their counts. `lemmas`, as (stem, is a verb), only guide the choice."""
    stems: dict[tuple[str, bool], int] = {}
    endings: dict[str, int] = {}
    splits = [
        (
            number,
            stems.setdefault((stem, verb), len(stems)),
            endings.setdefault(f"{_context(stem, verb)} {change} {ending}", len(endings)),
        )
        for number, form in enumerate(counts)
        for stem, ending, classes, change in _splits(form)
        for verb in classes
        if len(stem) > 1 or stem in "u"
    ]
    form_of, stem_of, ending_of = np.array(splits).T
    tokens = np.array(list(counts.values()), dtype=float)[form_of]
    size = np.log1p(tokens)  # between counting types and counting tokens
    prior = np.array([_unseen_stem(len(stem), verb) + 10 * ((stem, verb) in lemmas) for stem, verb in stems])
    stem_weight = np.array([3.0 if key in lemmas else _stem_weight(*key, counts) for key in stems])
    context_of = np.unique([name[:3] for name in endings], return_inverse=True)[1]
    floor = np.array(
        [_unseen_ending(ending, change) for _, change, ending in (name.split(" ") for name in endings)]
    )
    share = np.array([0.3 if name.endswith(" ") and name[0] == "N" else 0.01 for name in endings])
    posterior = 1 / np.bincount(form_of)[form_of]
    for done in range(rounds):
        by_others = np.maximum(np.bincount(stem_of, posterior * size)[stem_of] - posterior * size, 0)
        # Endings count for little at first, or balilar+ni would take forms from bala+larni for good.
        power = min(0.3 + done / 15, 0.8)
        posterior = (by_others + prior[stem_of]) * stem_weight[stem_of] * share[ending_of] ** power
        posterior /= np.bincount(form_of, posterior)[form_of]
        uses = np.bincount(ending_of, posterior * size)
        share = np.maximum(uses - 1, 0) / (np.bincount(context_of, uses)[context_of] + 1) + floor
    forms: dict[int, float] = defaultdict(float)
    occurrences: dict[int, float] = defaultdict(float)
    finals: Counter[str] = Counter()
    weights, totals = np.bincount(stem_of, posterior * size), np.bincount(stem_of, posterior * tokens)
    for (stem, verb), weight, count in zip(stems, weights, totals, strict=True):
        if weight >= math.log(2.5):
            forms[_key(bare(stem), verb)] += weight
            occurrences[_key(bare(stem), verb)] += count
            finals[stem[-2:]] += not verb
    kept = {
        name: float(value) for name, value, low in zip(endings, share, floor, strict=True) if value > 2 * low
    }
    kept |= {pair: count / finals.total() / LETTER**2 for pair, count in finals.items() if count > 5}
    return Stemmer(dict(forms), dict(occurrences), kept)
