import numpy as np
import pytest
from scipy.special import logsumexp

from wordtide import classical, ngram
from wordtide.arrays import Ragged
from wordtide.classical.model import load
from wordtide.classical.smt.decoding.decoder import Decoder
from wordtide.classical.smt.decoding.graphs import Graph, best_path, posteriors, random_paths
from wordtide.classical.smt.decoding.mbr import mbr_path
from wordtide.classical.smt.decoding.steps import Options
from wordtide.classical.smt.features import COLUMN, FEATURES, weight_vector
from wordtide.classical.smt.network import ADVANCE, START
from wordtide.classical.smt.sentence import Sentence
from wordtide.classical.smt.training.trainer import steps_of

WEIGHTS = weight_vector(FEATURES)


def graph_of(arcs, positions):
    tails, heads = map(np.array, zip(*arcs, strict=True))
    histories = np.full((len(positions), 3), START)
    return Graph(tails, heads, np.arange(len(arcs)), np.zeros((0, 0), "f"), np.array(positions), histories)


def test_paths_are_weighed_as_by_listing_them():
    graph = graph_of([(0, 1), (0, 1), (0, 2), (1, 3), (2, 3), (0, 3)], [0, 1, 1, 2])
    scores = np.array([-1, -2, -0.5, -0.3, -1.2, -1.5], np.float32)
    paths = [[0, 3], [1, 3], [2, 4], [5]]
    totals = np.array([scores[path].sum() for path in paths])
    shares = np.exp(totals - logsumexp(totals))
    wanted = [
        sum(share for path, share in zip(paths, shares, strict=True) if arc in path) for arc in range(6)
    ]
    assert best_path(graph, scores).tolist() == [0, 3]
    assert posteriors(graph, scores) == pytest.approx(wanted, abs=1e-5)
    assert random_paths(graph, scores, 4000, np.random.default_rng(0)).mean(0) == pytest.approx(
        wanted, abs=0.03
    )


def by_mbr(graph, texts, chances, threshold):
    """Each arc writes its text, a list of symbols, for one source word."""
    taken = Ragged.of_rows([[*text, ADVANCE] for text in texts])
    options = Options(
        *[np.zeros(0)] * 4, taken, np.zeros(0), np.arange(10, dtype=np.int32)[:, None], np.zeros(0)
    )
    scores = np.log(chances, dtype=np.float32)
    return mbr_path(graph, options, scores, posteriors(graph, scores), threshold)[0].tolist()


def test_mbr_prefers_the_words_that_other_paths_share():
    choice = (
        graph_of([(0, 1)] * 4, [0, 1]),
        [[2, 3, 4], [5, 6, 7], [5, 6, 8], [5, 6, 9]],
        [0.3, 0.25, 0.23, 0.22],
    )
    assert (by_mbr(*choice, 0), by_mbr(*choice, 1.4)) == ([0], [1])


@pytest.mark.parametrize(("chances", "wanted"), [([0.9, 0.1], [0, 1]), ([0.1, 0.9], [0, 2])])
def test_mbr_repeats_words_only_if_other_paths_do(chances, wanted):
    graph, ending = graph_of([(0, 1), (1, 2), (1, 2)], [0, 1, 2]), [2, 3, 4, 5]
    assert by_mbr(graph, [ending, [], ending], [1, *chances], 1.4) == wanted


@pytest.mark.parametrize(
    "text", ["頼まるる方はことなりけり。", "心地なむしたまひける。", "え知りたまはざりけり。"]
)
def test_the_court_style_says_an_ending_once(text):
    found = classical.translate_text(text, period="court", set_passages=False).text()
    assert found.count("であった") == 1


def decoded(system, text):
    """The source words, the target words of each, and the features of the best path."""
    [analysis] = load().analyser.analyse([text])
    sentence = Sentence.unparsed(analysis)
    lattice = Decoder(system).search([sentence], 0, WEIGHTS)
    [graph] = lattice.graphs
    features = lattice.arc_features(graph)
    path = best_path(graph, features @ WEIGHTS)
    units = [list(unit) for option in graph.options[path] for unit in lattice.written(option)]
    return sentence, units, features[path].sum(0)


def test_the_decoder_joins_phrases_and_passes_an_unknown_word_through(system):
    _, units, _ = decoded(system, "僧、山を待たず。翁、舟を見けり。")
    assert "".join(map("".join, units)) == "坊主、山を待たない。老人、ボートを見た。"


def test_the_search_scores_a_path_as_the_models_do(system):
    sentence, units, features = decoded(system, "僧、舟を待たず。")
    words = sentence.words
    symbols = np.array([system.own.symbols[word] for unit in units for word in unit])
    assert features[COLUMN["own_ngrams"]] == pytest.approx(ngram.score(system.own.ngrams, [symbols])[0], 1e-4)

    network, positions = system.network, np.arange(len(words))
    steps = steps_of(symbols, np.repeat(positions, list(map(len, units))), np.array([0, len(words)]))
    encoding = network.encode(network.source([sentence], [0]))
    at = np.repeat(positions, np.diff(steps.first))
    scores = network.predict(encoding.output[at], steps.histories, steps.phases, steps.symbols).scores
    found = features[COLUMN["network"]] + features[COLUMN["network_advance"]]
    assert found == pytest.approx(np.minimum(scores.diagonal(), 0).sum(), abs=1e-3)
