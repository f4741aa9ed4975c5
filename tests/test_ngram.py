import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordtide import ngram
from wordtide.compiled import kernel

SIZE = 5
sequences = st.lists(st.integers(-1, SIZE), max_size=8)
contexts = st.lists(st.sampled_from([*range(SIZE), SIZE + 1]), max_size=8)


@kernel()
def advance(model, state, symbol):
    return ngram.advance(model, state, symbol)


def state_after(model, context):
    state = model.begin
    for symbol in context:
        state = advance(model, state, symbol)[1]
    return state


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(sequences, max_size=12), contexts, st.integers(1, 5), st.sampled_from([(), (2,), (1, 2, 3)]))
def test_probabilities_sum_to_one_in_every_state(text, context, order, min_counts):
    model = ngram.train(text, SIZE, order, min_counts=min_counts)
    state = state_after(model, context)
    logs = [advance(model, state, symbol)[0] for symbol in range(SIZE + 2)]
    assert sum(map(math.exp, logs)) == pytest.approx(1, abs=1e-5)


def test_a_bigram_matches_the_formula():
    model = ngram.train([[0, 1], [0, 1], [1]], 2, 2)
    unigram = (2 - 1.0) / 4 + (
        0.5 + 1.0 + 0.5
    ) / 4 / 4  # 1 follows two of the four distinct bigrams' contexts
    assert math.exp(advance(model, state_after(model, [0]), 1)[0]) == pytest.approx(0.5 + 0.5 * unigram)


def test_long_contexts_count():
    model = ngram.train([[0, 2, 3], [1, 2, 4]] * 5, SIZE, 3)
    seen, crossed = ngram.score(model, [[0, 2, 3], [0, 2, 4]])
    assert seen > crossed + 1


def test_stored_arrays_give_nearly_the_same_scores():
    text = [[0, 1, 2, 3], [3, 2, 1], [0, 1, 4]] * 3
    model = ngram.train(text, SIZE, 4)
    stored = ngram.from_arrays(ngram.to_arrays(model, "lm."), "lm.")
    assert ngram.score(stored, [*text, [4, 9]]) == pytest.approx(ngram.score(model, [*text, [4, 9]]), abs=0.3)
