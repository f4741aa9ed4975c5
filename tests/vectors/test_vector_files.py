import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from wordtide import InputError, vectors
from wordtide.vectors import Vectors
from wordtide.vectors.mapping import least_squares, orthogonal

WORDS = ["2024", "宿", "\u3000", "10\u00a0km", "\u2028", "\x85"]
SAMPLE = Vectors(WORDS, np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32))
GENSIM = {"x.vec": {}, "x.bin": {"binary": True}, "x.glove": {"no_header": True}}


def assert_same(words, matrix, expected=SAMPLE):
    assert list(words) == expected.words
    np.testing.assert_array_equal(matrix, expected.matrix)


@pytest.mark.parametrize("name", GENSIM)
def test_gensim_reads_ours(tmp_path, name):
    vectors.save(SAMPLE, tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / name), **GENSIM[name])
    assert_same(theirs.index_to_key, theirs.vectors)


@pytest.mark.parametrize("name", GENSIM)
def test_we_read_gensims_compressed_and_under_any_name(tmp_path, name):
    theirs = KeyedVectors(5)
    theirs.add_vectors(WORDS, SAMPLE.matrix)
    theirs.save_word2vec_format(str(tmp_path / name), binary=name == "x.bin", write_header=name != "x.glove")
    (tmp_path / "packed").write_bytes(gzip.compress((tmp_path / name).read_bytes()))
    for path in (name, "packed"):
        ours = vectors.load(tmp_path / path)
        assert_same(ours.words, ours.matrix)


@given(
    st.lists(st.text("aé宿1.-\u3000", min_size=1, max_size=4), min_size=3, max_size=3, unique=True),
    arrays(np.float32, (3, 4), elements=st.floats(allow_nan=False, allow_infinity=False, width=32)),
    st.sampled_from([*GENSIM, "folder"]),
)
def test_every_format_round_trips(tmp_path_factory, words, matrix, name):
    path = tmp_path_factory.mktemp("vectors") / name
    vectors.save(Vectors(words, matrix), path)
    loaded = vectors.load(path)
    assert_same(loaded.words, loaded.matrix, Vectors(words, matrix))


def test_odd_rows_keep_their_own_vectors(tmp_path, caplog):
    (tmp_path / "x.txt").write_bytes(b"\xef\xbb\xbfa .5 1 \r\n\r\na 9 9\r\n. . . +2  3\r\nb\t4\t5")
    loaded = vectors.load(tmp_path / "x.txt")
    assert (loaded.words, loaded.matrix.tolist()) == (["a", ". . .", "b"], [[0.5, 1], [2, 3], [4, 5]])
    assert "line 3" in caplog.text


def test_keys_cut_inside_a_character_stay_distinct(tmp_path, caplog):
    row = np.ones(2, "<f4").tobytes()
    (tmp_path / "x.bin").write_bytes(b"2 2\n\xe3\x81 " + row + b"\xe3\x82 " + row)
    assert len(vectors.load(tmp_path / "x.bin")) == 2
    assert "rows 1, 2" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no vectors"),
        (b"3 2\na 1 2\nb 1", "line 3: expected 2 numbers after 'b', found 1"),
        (b"3 2\na 1 2\n", "promises 3 rows, found 1"),
        (b"a 1.0 2.0\nb 1.0 2.0 3.0\n", "line 2: expected 2"),
        (b"a 1 nan\n", "not a finite number"),
        (b"just some words\n", "word2vec or GloVe"),
        (b"99999999999 2\na \0\0\0\0\0\0\0\0b \0", "row 2"),
    ],
)
def test_damaged_files_name_the_place_and_cause(tmp_path, content, cause):
    (tmp_path / "x.vec").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        vectors.load(tmp_path / "x.vec")


def test_maps_recover_a_known_transformation():
    random = np.random.default_rng(3)
    source = random.normal(size=(200, 8)).astype(np.float32)
    rotation, stretch = np.linalg.qr(random.normal(size=(8, 8)))[0], random.normal(size=(8, 5))
    np.testing.assert_allclose(orthogonal(source, source @ rotation), rotation, atol=1e-4)
    np.testing.assert_allclose(least_squares(source, source @ stretch), stretch, atol=1e-4)


def test_a_fasttext_model_is_refused_with_the_way_out(tmp_path):
    (tmp_path / "cc.bin").write_bytes(np.array([793712314, 12, 300, *range(40)], "<i4").tobytes())
    with pytest.raises(InputError, match=r"give the \.vec file"):
        vectors.load(tmp_path / "cc.bin")
