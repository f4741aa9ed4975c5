"""Tell words from what only looks like one. Each candidate gets the first label whose rule applies."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from wordtide.arrays import Array
from wordtide.lexicon import Lexicon, traits
from wordtide.lexicon.clippings import INITIAL
from wordtide.neologisms.candidates.extraction import Candidates, Counted
from wordtide.neologisms.candidates.kinds import INFLECTING
from wordtide.neologisms.candidates.okurigana import completing_kana
from wordtide.neologisms.candidates.patterns import DERIVING, SUFFIXES, is_numeral, is_phrase
from wordtide.neologisms.counting import cues
from wordtide.neologisms.counting.script import KANJI, KATAKANA, OTHER
from wordtide.neologisms.evidence.full_forms import Expansion
from wordtide.neologisms.evidence.trends import Growth
from wordtide.neologisms.scoring.inspection import Doubt
from wordtide.neologisms.scoring.methods import Scores

WORD, RECORDED = "word", "recorded"
_LARGEST_DOCUMENT = 1 << 20  # bytes; a longer source is a collection, such as a year of minutes
_ONE_PLACE = 1 << 16  # within a collection, uses this close together come from one document
_BURST = 8  # fewer uses in one document are merely few, and the score says so
_OFTEN, _MOSTLY, _NEARLY_ALWAYS = 0.2, 0.7, 0.9
_COMPLETING = "しすさせそなにとくかいっらりるれろわ"  # the kana worth looking up
_NEVER_AFTER_A_NOUN = "たうるりれらんきくけえめみちわつげびむ"


def text_labels(
    found: Candidates,
    scores: Scores,
    doubts: Mapping[str, Doubt],
    expansions: Mapping[str, Expansion],
    growth: Growth | None = None,
) -> Array:
    counts, spelled = np.maximum(found.counts, 1), _spelling_rules(found)
    variants, pairs = map(found.variants.get, found.words), zip(found.words, found.shapes, strict=True)
    own_uses = np.array([variant.uses if variant else np.nan for variant in variants])  # NaN fails both tests
    # Unless the user listed it, a recorded candidate is a name's homograph (see `is_name_homograph`).
    # It passes only if it is clearly a word; a full form nearby outweighs the method's doubts.
    homograph = found.recorded & (not found.listed)
    attested = {word for word, form in expansions.items() if form.nearby and form.pattern == INITIAL}
    clipped = homograph & _mask([word in attested for word in found.words])
    doubted = np.array([doubts[word].label if word in doubts else "" for word in found.words], str)
    named = scores.names | (doubted == "name") | _addressed(found, counts)
    rules = {
        "repeated": (found.contexts < 2.5) & (counts >= 3 * np.round(found.contexts)) & (counts > 1),
        "one-document": _in_one_document(found) & (counts >= _BURST),
        "numeral": spelled["numeral"] | (found.counters[:, cues.left_column("0")] >= _MOSTLY * counts),
        "variant": (own_uses >= np.minimum(3, counts)) | (doubted == "variant"),
        "fragment": _fragments(found, counts) | (own_uses < counts) | (doubted == "fragment"),
        "phrase": _mask([shape == "term" and is_phrase(word) for word, shape in pairs])
        | (doubted == "phrase"),
        "name": (named | _mask([_is_name(word, found.morphology) for word in found.words])) & ~clipped,
        "affixation": spelled["affixation"] & (scores.plain | ~_derives(found)),
        "compound": _two_words(found) & scores.plain,
        "weak": scores.weak & ~clipped,
    }
    is_word = ~np.any([*rules.values()], axis=0)
    is_clear = homograph & is_word & (clipped | scores.sure)
    rising = {"not-rising": growth.lower_bound <= 1} if growth else {}
    return _first_label(found, found.recorded & ~is_clear, rules | rising)


def ngram_labels(found: Counted, scores: Scores) -> Array:
    return _first_label(found, found.recorded, _spelling_rules(found) | {"weak": scores.weak})


def _first_label(found: Counted, recorded: Array, rules: dict[str, Array]) -> Array:
    rules = {RECORDED: recorded, "too-rare": found.counts < found.min_count} | rules
    first = np.select([*rules.values()], [*range(len(rules))], len(rules))
    labels: Array = np.array([*rules, WORD], object)[first]
    return labels


def _spelling_rules(found: Counted) -> dict[str, Array]:
    return {
        "numeral": _mask([is_numeral(word, found.morphology) for word in found.words]),
        "affixation": _mask([affixation.is_plain for affixation in found.affixations]),
    }


def _mask(values: ArrayLike) -> Array:
    return np.asarray(values, np.bool_)


def _is_name(word: str, lexicon: Lexicon) -> bool:
    """It has a title, is a name that the user's lexicon lacks, or is two names with no word in them."""
    if word[-1] in "君氏":
        return True
    if len(word) > 2 and word in lexicon.names:  # nearly any pair of kanji is one
        return not lexicon.traits(word) & traits.HEADWORD
    if len(word) != 4 or min(word) < "一" or any(word[at : at + 2] in lexicon.words for at in range(3)):
        return False
    return word[:2] in lexicon.names and word[2:] in lexicon.names


def _addressed(found: Candidates, counts: Array) -> Array:
    """Often before さん or ちゃん, or mostly quoted, as a title is."""
    often = found.counters[:, cues.right_pair_column("さん")] >= _OFTEN * np.maximum(counts, 6)
    often &= _mask([word[-1] not in SUFFIXES for word in found.words])  # 店員さん
    quoted = found.counters[:, cues.QUOTED] >= _MOSTLY * counts + found.counters[:, cues.INTRODUCED]
    return _mask((often | quoted) & np.isin(found.shapes, ("two-kanji", "katakana")))


def _two_words(found: Candidates) -> Array:
    """Two free words: 採用|情報, 電源|ボタン."""
    words, cuts = found.morphology.words, found.splits.tolist()
    pairs = [
        1 < cut < len(word) - 1 and word[:cut] in words and word[cut:] in words
        for word, cut in zip(found.words, cuts, strict=True)
    ]
    return _mask(pairs)


def _derives(found: Counted) -> Array:
    return _mask([affixation.affix in DERIVING for affixation in found.affixations])


def _in_one_document(found: Candidates) -> Array:
    stats, sizes = found.stats, found.text.source_bytes
    is_collection = sizes[stats["last_source"]] > _LARGEST_DOCUMENT
    confined = np.where(is_collection, stats["last_byte"] - stats["first_byte"] < _ONE_PLACE, len(sizes) > 1)
    return _mask((found.counters[:, cues.DOCUMENTS] == 1) & confined)


def _completed(found: Candidates, counts: Array) -> Array:
    """Mostly followed by kana that make it a recorded word: 茶化|して, 何気|なく, ホッ|と."""
    columns = cues.right_columns(_COMPLETING)
    completed: Array = 2 * cues.followed_by(found.counters, _COMPLETING) > counts
    for row in np.flatnonzero(completed).tolist():
        word, uses = found.words[row], found.counters[row]
        own = columns & cues.right_columns(completing_kana(word, found.morphology))
        # Many a noun makes a recorded adverb with a particle (今月中|に), so other kana must show it too.
        telling = own - cues.right_columns("にと")
        is_often = uses[list(telling)].sum() >= _OFTEN * counts[row]
        completed[row] = is_often and 2 * uses[list(own)].sum() > counts[row]
    return completed


def _fragments(found: Candidates, counts: Array) -> Array:
    """Mostly cut out of something longer: 今見|て, 深掘|り, お|手数."""
    counters = found.counters
    inflected = (found.okurigana_share >= _MOSTLY) & (counters[:, cues.right_pair_column("する")] == 0)
    cut_short = counters[:, list(cues.right_columns(_NEVER_AFTER_A_NOUN))].max(axis=1) >= _MOSTLY * counts
    polite = counters[:, [cues.left_column("お"), cues.left_column("ご")]].sum(axis=1) >= _MOSTLY * counts
    bound = counters[:, cues.LEFT + KATAKANA] >= _NEARLY_ALWAYS * counts  # ケイ|酸塩
    goes_on = counters[:, [cues.RIGHT + KANJI, cues.RIGHT + OTHER]].max(axis=1)  # ヒアルロン|酸, 公衆無線|LAN
    bound |= goes_on >= _NEARLY_ALWAYS * counts
    clipped_sound = _mask([word.endswith("ッ") for word in found.words])
    signs = clipped_sound | inflected | cut_short | polite | bound | _completed(found, counts)
    return _mask(signs & ~np.isin(found.shapes, INFLECTING))
