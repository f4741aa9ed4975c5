import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide.sounds.alphabet import alphabet_of, encode
from wordtide.sounds.correspondences import Matcher, learn_matcher
from wordtide.sounds.wordlist import DonorWord, build_wordlist

words = st.text("ptkaiu", min_size=1, max_size=5)


def matcher_for(donor, loans, rounds=4):
    alphabet = alphabet_of(loans)
    chance = np.full(len(alphabet) + 1, 1 / (len(alphabet) + 1))
    return learn_matcher(
        build_wordlist(donor), encode(loans, alphabet), alphabet, chance, rounds=rounds
    ), alphabet


@given(st.lists(words, min_size=1, max_size=12, unique=True), st.lists(words, min_size=1, max_size=5))
def test_a_wide_search_agrees_with_aligning_every_word(donor, queries):
    matcher, alphabet = matcher_for(
        [DonorWord(word, word, len(word)) for word in donor], ["ptkaiu"], rounds=0
    )
    encoded = encode(queries, alphabet)
    found = matcher.match(encoded, beam=100, ceiling=100).costs[:, 0]
    ends = matcher.words.ends
    for number, cost in enumerate(found):
        every = matcher.costs(ends, encoded.take(np.full(len(ends), number))) + matcher.words.trie.costs[ends]
        assert cost == pytest.approx(min(*every, 30), abs=1e-3)


def test_correspondences_are_learned_across_scripts_and_stored():
    russian = ["фара", "фирма", "форма", "фото", "кофе", "софа", "марка", "метро", "фермер", "термос"]
    loans = ["para", "pirma", "porma", "poto", "kope", "sopa", "marka", "metro"]
    matcher, alphabet = matcher_for([DonorWord(word, word) for word in russian], loans)
    stored = Matcher.from_arrays(matcher.arrays("ru."), "ru.")
    matches = stored.match(encode(["permer", "kktkkt"], alphabet))

    best = stored.sources(matches.nodes, matches.costs)[0][0]
    assert (best.word, best.probability > 0.9) == ("фермер", True)
    assert matches.costs[1, 0] > 0


def test_homophones_share_the_probability_by_weight():
    donor = [
        DonorWord("rare", "tapak", 1, name=True),
        DonorWord("common", "tapak", 4),
        DonorWord("x", "kiku"),
    ]
    matcher, alphabet = matcher_for(donor, ["tapak", "kiku"])
    matches = matcher.match(encode(["tapak"], alphabet))
    first, second = matcher.sources(matches.nodes, matches.costs)[0][:2]

    assert (first.word, second.word, second.name) == ("common", "rare", True)
    assert first.probability / second.probability == pytest.approx(4, rel=0.15)
