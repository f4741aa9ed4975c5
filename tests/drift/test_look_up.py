import pickle
import random

import numpy as np
import pytest

from wordtide import drift
from wordtide.drift.neighbour_search import NeighbourSearch
from wordtide.drift.word_index import WordIndex
from wordtide.models import PackedStrings
from wordtide.vectors.space import csls, unit


def test_packed_strings_answer_as_a_list_and_a_dict_do():
    pick = random.Random(0)
    made = {"".join(pick.choices("aアー", k=pick.randrange(14))) for _ in range(3000)}
    words, absent = sorted(made)[::2], [*sorted(made)[1::2], "\ud800", "a\n"]
    packed = PackedStrings.of(words)
    assert (list(packed), packed[-1]) == (words, words[-1])
    assert packed.holding("ーーa") == [row for row, word in enumerate(words) if "ーーa" in word]
    for start in range(0, len(words), 10):  # few look-ups, which are searches
        rows = WordIndex(packed)
        assert [rows[word] for word in words[start : start + 10]] == list(range(len(words)))[
            start : start + 10
        ]
        assert not any(word in rows for word in absent[start : start + 10])
    assert dict(WordIndex(packed)) == {word: row for row, word in enumerate(words)}
    assert "a" not in WordIndex(PackedStrings.of([]))


@pytest.mark.parametrize(
    ("candidates", "queries", "count"), [(1500, 70, 40), (21, 3, 5), (3, 1, 9), (9, 0, 2)]
)
def test_the_search_finds_what_sorting_finds(candidates, queries, count):
    pick = np.random.default_rng(0)
    stored, hubness = pick.integers(-127, 127, (candidates, 8), np.int8), pick.random(candidates, np.float32)
    asked = unit(pick.normal(size=(queries, 8)))
    expected = np.argsort(-csls(asked @ unit(stored).T, hubness))[:, :count]
    assert NeighbourSearch(stored, hubness).nearest(asked, count).tolist() == expected.tolist()


def test_a_model_in_use_can_be_sent_to_another_process():
    rows = drift.show("マンション").rows
    assert drift.show("マンション", model=pickle.loads(pickle.dumps(drift.load()))).rows == rows
