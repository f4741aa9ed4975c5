import subprocess
import sys

import numpy as np
import pytest

from wordtide import InputError, vectors
from wordtide.vectors.kernel import train_words
from wordtide.vectors.options import Options
from wordtide.vectors.sampling import Negatives
from wordtide.vectors.simd import aligned_rows
from wordtide.vectors.space import unit

TOPICS = [[f"{topic}{number}" for number in range(10)] for topic in ("fruit", "tool", "town")]
QUICK = {"pretokenized": True, "sample": 0, "threads": 1}


def write_topics(path, topics=TOPICS, lines=1500):
    random = np.random.default_rng(0)
    path.write_text("".join(" ".join(random.choice(topics[n % len(topics)], 8)) + "\n" for n in range(lines)))
    return path


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    return write_topics(tmp_path_factory.mktemp("text") / "topics.txt")


@pytest.mark.parametrize(
    "options",
    [{}, {"cbow": True}, {"negative": 1}, {"negative": 13}, {"cbow": True, "negative": 25}, {"threads": 2}],
)
def test_words_of_one_topic_end_up_together(text, options):
    trained = vectors.train(text, dim=21, **QUICK | options)
    for topic in TOPICS:
        assert {row["neighbour"] for row in vectors.near(trained, topic[0], top=9).rows} == set(topic[1:])


def test_one_thread_and_seed_give_the_same_bytes(text, tmp_path):
    for name, seed in [("a.bin", 1), ("b.bin", 1), ("c.bin", 2)]:
        vectors.train(text, tmp_path / name, dim=10, seed=seed, **QUICK)
    first, again, other = ((tmp_path / name).read_bytes() for name in ("a.bin", "b.bin", "c.bin"))
    assert first == again != other


def test_windows_stop_at_line_ends(tmp_path):
    (tmp_path / "alone.txt").write_text("a\nb\n" * 200)
    assert not vectors.train(tmp_path / "alone.txt", dim=8, **QUICK).outputs.any()


def test_the_end_of_a_very_long_line_is_trained(tmp_path):
    (tmp_path / "long.txt").write_text("a b " * 60_000 + "x y " * 300)
    trained = vectors.train(tmp_path / "long.txt", dim=8, epochs=2, **QUICK)
    assert np.linalg.norm(trained["x"]) > 0.5


def textbook_step(inputs, outputs, contexts, rows, cbow):
    predictors = inputs[contexts].mean(axis=0, keepdims=True) if cbow else inputs[contexts]
    slopes = 0.1 * ([1, 0] - 1 / (1 + np.exp(-predictors @ outputs[rows].T)))
    inputs[contexts] += slopes @ outputs[rows]
    outputs[rows] += slopes.T @ predictors


@pytest.mark.parametrize("cbow", [False, True])
def test_a_pass_is_the_textbook_gradient(cbow):
    inputs, outputs = (aligned_rows(4, 20) for _ in range(2))
    inputs[:, :20], outputs[:, :20] = np.random.default_rng(1).normal(0, 0.4, (2, 4, 20))
    expected_in, expected_out = inputs.copy(), outputs.copy()
    for word, contexts in [(0, [1]), (1, [0, 2]), (2, [1])]:
        textbook_step(expected_in, expected_out, contexts, [word, 3], cbow)
    (only_word_3,) = Negatives(np.array([0, 0, 0, 1]), 1).tables
    line, options = np.array([-1, 0, 1, 2, -1], np.int32), Options(window=1, negative=1, cbow=cbow)
    train_words(line, line, inputs, outputs, only_word_3, options, (0.1, 0.1), np.uint64(5))
    np.testing.assert_allclose(inputs, expected_in, atol=2e-4)
    np.testing.assert_allclose(outputs, expected_out, atol=2e-4)


@pytest.mark.parametrize(("threads", "parts"), [(1, 1), (2, 2), (3, 3), (64, 4)])
def test_the_parts_together_draw_negatives_in_proportion(threads, parts):
    counts = np.random.default_rng(2).zipf(1.5, 30_000) - (np.arange(30_000) % 9 == 0)
    negatives = Negatives(counts, threads)
    assert len(negatives.tables) == parts
    chances = np.zeros(len(counts))
    for table in negatives.tables:
        own, draws = table[:, 0] / 2**32, len(table) * parts
        np.add.at(chances, table[:, 1], own / draws)
        np.add.at(chances, table[:, 2], (1 - own) / draws)
    np.testing.assert_allclose(chances[negatives.rows], counts**0.75 / np.sum(counts**0.75), atol=1e-8)


def test_outputs_lie_in_their_rows_during_training_and_return_afterwards():
    negatives = Negatives(np.ones(16_001, np.int64), 3)
    outputs = np.arange(16_001, dtype=np.float32)[:, None]
    with negatives.arranged(outputs):
        assert outputs[:3, 0].tolist() == [0, 3, 6]
        assert outputs[negatives.rows, 0].tolist() == list(range(16_001))
    assert outputs[:, 0].tolist() == list(range(16_001))


@pytest.mark.parametrize("stored", ["folder", "plain.vec"])
def test_adapting_adds_words_and_leaves_absent_ones(text, tmp_path, stored):
    first = vectors.train(text, tmp_path / stored, dim=16, **QUICK)
    later = write_topics(tmp_path / "later.txt", [[*TOPICS[0], "mango"], TOPICS[1]])
    adapted = vectors.adapt(tmp_path / stored, later, **QUICK)
    assert adapted.words == [*first.words, "mango"]
    np.testing.assert_array_equal(adapted["town0"], first["town0"])
    assert unit(adapted["mango"]) @ unit(adapted["fruit0"]) > unit(adapted["mango"]) @ unit(adapted["tool0"])


@pytest.mark.parametrize(
    ("options", "cause"), [({"min_count": 10**6}, "Fewer than two words"), ({"dim": 0}, "--dim must be")]
)
def test_hopeless_settings_name_their_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        vectors.train(text, **options)


def test_the_commands_work_end_to_end(cli, text, tmp_path):
    first, second = tmp_path / "first.vec", tmp_path / "second.bin"
    assert cli("vectors", "train", text, "-o", first, "--dim", 16, "--sample", 0).status == 0
    assert cli("vectors", "adapt", first, text, "-o", second, "--sample", 0).status == 0
    assert (
        cli("vectors", "near", second, "Tool1", "--format", "tsv")
        .out.splitlines()[1]
        .startswith("Tool1\ttool")
    )
    assert "no vector" in cli("vectors", "near", second, "zebra").err
    assert "overwrite" in cli("vectors", "convert", first, first).err


@pytest.mark.parametrize(
    ("given", "tokens", "epochs"), [(None, 10**4, 50), (None, 10**6, 15), (None, 10**8, 5), (2, 10**4, 2)]
)
def test_a_short_text_gets_more_epochs_by_default(given, tokens, epochs):
    assert Options(epochs=given).epochs_over(tokens) == epochs


@pytest.mark.parametrize(("features", "lanes"), [("+avx2,+fma", 8), ("+avx2,+avx512f", 16)])
def test_registers_are_as_wide_as_the_features_that_numba_is_given(monkeypatch, features, lanes):
    monkeypatch.setenv("NUMBA_CPU_FEATURES", features)
    program = "from wordtide.vectors.simd import LANES; print(LANES)"
    assert int(subprocess.check_output([sys.executable, "-c", program])) == lanes
