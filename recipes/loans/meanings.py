"""Check each common stem's look-alikes in the donor languages by meaning.

A conditional logit chooses between a stem's candidates in one donor and "none of these", by their cost in
sound and their cosine with the stem under LaBSE. It is fitted on the table's sources.
"""

from typing import NamedTuple

import numpy as np
from donors import shared_spelling
from encoder import word_vectors
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from wordtide.arrays import softmax
from wordtide.languages.uyghur import arabic, bare, ipa
from wordtide.loans.formats.word_lists import read_donor_words
from wordtide.loans.uyghur.etymologist import likely_sources
from wordtide.loans.uyghur.lookup import Lookup
from wordtide.loans.uyghur.meanings import EVIDENCE, Meanings, log_odds, sources_line
from wordtide.loans.word_model.donors import donor_list
from wordtide.loans.word_model.training import sound_shares, train_matcher
from wordtide.sounds.alphabet import alphabet_of, encode
from wordtide.sounds.correspondences import candidate_pairs
from wordtide.sounds.wordlist import Etymon

STEMS = 20_000
CANDIDATES, BEAM = 6, 5.0
CEILINGS = {"arabic": 5.0, "persian": 5.0, "russian": 6.0, "chinese": 3.0}  # Chinese has many homophones
DONORS = list(CEILINGS)
ABJADS = ("arabic", "persian")


class Candidate(NamedTuple):
    cost: float
    word: str
    name: bool
    spoken_cost: float = np.nan  # of its pronunciation, which has the vowels that Arabic script leaves out


def same_word(first, second):
    """Whatever the letter case, and whether ё and hamza are written."""
    return len({shared_spelling(word.lower().replace("ё", "е")) for word in (first, second)}) == 1


def shortlist(matcher, words, ceiling):
    """For each encoded word, its nearest donor words by sound."""
    donor, matches = matcher.words, matcher.match(words, top=CANDIDATES)
    for nodes, costs in zip(matches.nodes, matches.costs, strict=True):
        found = {}
        for node, cost in zip(nodes[costs < ceiling], costs, strict=False):
            numbers = np.arange(*donor.words_at(node))[:CANDIDATES]
            for number, word in zip(numbers, donor.words(numbers), strict=True):
                total = float(cost + donor.costs[number] - donor.trie.costs[node])
                found.setdefault(word, Candidate(total, word, bool(donor.names[number])))
        nearest = sorted(found.values())[:CANDIDATES]
        yield [each for each in nearest if each.cost < min(ceiling, nearest[0].cost + BEAM)]


def candidate_features(stem, count, donor, candidates, vectors, glosses):
    """[CANDIDATES, features], the cosine first. The encoder knows a frequent stem better than a rare one."""
    rows = np.zeros((CANDIDATES, 9 + len(DONORS)))
    for row, (cost, word, name, spoken) in zip(rows, candidates, strict=False):
        cosine = float(vectors[arabic(stem)].astype(float) @ vectors[word])
        meaning = [cosine, max(cosine - 0.6, 0), (cosine - 0.6) * np.log(count) / 4]
        sound = [cost, max(cost, 0), np.isnan(spoken), np.nan_to_num(np.clip(spoken, -12, 6))]
        row[:] = [*meaning, *sound, name, (donor, word) in glosses, *(donor == x for x in DONORS)]
    return rows


def choice_probabilities(features, weights):
    """[stems, CANDIDATES + 1]; the last column is "none of these"."""
    scores = np.where(features.any(axis=2), features @ weights, -np.inf)
    return softmax(np.pad(scores, [(0, 0), (0, 1)]))


def fit_choices(features, chosen):
    targets = np.eye(CANDIDATES + 1)[chosen]

    def loss(weights):
        shares = choice_probabilities(features, weights)
        gradient = np.einsum("sc,scf->f", (shares - targets)[:, :-1], features) + 0.05 * weights
        return -np.log(shares[targets > 0]).sum() + 0.025 * weights @ weights, gradient

    return minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x


def calibrate(matcher, words, sources):
    """Platt scaling of the probabilities that sound and frequency alone give."""
    found = matcher.sources(*matcher.match(words)[:2])
    pairs = [(each, source) for of_word, source in zip(found, sources, strict=True) for each in of_word]
    right = [same_word(each.word, source) for each, source in pairs]
    fitted = LogisticRegression().fit([[log_odds(each.probability)] for each, _ in pairs], right)
    return fitted.coef_.item(), fitted.intercept_.item()


def read_pronunciations(data):
    """Of Arabic and Persian words, in one list: Uyghur has most Arabic words as Persian says them."""
    words = {
        word._replace(word=shared_spelling(word.word))
        for name in ("wikipron-ara.tsv", "wikipron-fas.tsv.xz")
        for word in read_donor_words(data / "donors" / name)
    }
    return donor_list(words)


def with_spoken_costs(candidates, spoken, examples, alphabet, chance):
    loans = [
        example._replace(label="spoken", source=shared_spelling(example.source))
        for example in examples
        if example.label in ABJADS and example.source
    ]
    matcher, nodes_of = train_matcher("spoken", spoken, loans, alphabet, chance), spoken.words.nodes_by_word
    places = [(key, at) for key, each in candidates.items() if key[1] in ABJADS for at in range(len(each))]
    numbers, nodes = candidate_pairs(
        [nodes_of.get(shared_spelling(candidates[key][at].word), ()) for key, at in places]
    )
    stems = encode([ipa(bare(stem)) for (stem, _), _ in places], alphabet)
    costs = np.full(len(places), np.nan)
    np.fmin.at(costs, numbers, matcher.costs(nodes, stems.take(numbers)))
    cost_at = dict(zip(places, costs, strict=True))
    return {
        key: [x._replace(spoken_cost=cost_at.get((key, at), np.nan)) for at, x in enumerate(each)]
        for key, each in candidates.items()
    }


def match_by_sound(stems, examples, lists, spoken):
    """The candidates by (stem, donor), and each donor's calibration."""
    alphabet = alphabet_of(example.sounds for example in examples)
    chance = sound_shares(encode([example.sounds for example in examples], alphabet), alphabet)
    candidates, calibration = {}, {}
    for donor, ceiling in CEILINGS.items():
        matcher = train_matcher(donor, lists[donor], examples, alphabet, chance)
        found = shortlist(matcher, encode([ipa(bare(stem)) for stem in stems], alphabet), ceiling)
        candidates |= {(stem, donor): each for stem, each in zip(stems, found, strict=True) if each}
        loans = [example for example in examples if example.label == donor and example.source]
        sounds = encode([loan.sounds for loan in loans], alphabet)
        calibration[donor] = calibrate(matcher, sounds, [loan.source for loan in loans])
    return with_spoken_costs(candidates, spoken, examples, alphabet, chance), calibration


def check_meanings(stem_counts, examples, table, lists, spoken, glosses, cache):
    """`stem_counts` is a Counter of spelled stems, `examples` are in IPA, and `table` is by bare stem."""
    stems = sorted(stem for stem, _ in stem_counts.most_common(STEMS))
    candidates, calibration = match_by_sound(stems, examples, lists, spoken)
    words = [
        word for (stem, _), each in candidates.items() for word in (arabic(stem), *(x.word for x in each))
    ]
    vectors = word_vectors(words, cache)
    features = np.array(
        [
            candidate_features(s, stem_counts[s], d, each, vectors, glosses)
            for (s, d), each in candidates.items()
        ]
    )
    known = {(stem, each.label): each.source for stem, each in table.items()}
    chosen = {
        row: next((at for at, x in enumerate(each) if same_word(x.word, source)), CANDIDATES)
        for row, ((stem, donor), each) in enumerate(candidates.items())
        if (source := known.get((bare(stem), donor)))
    }
    shares = choice_probabilities(features, fit_choices(features[list(chosen)], list(chosen.values())))
    return Meanings(*tabulate(candidates, shares, features[:, :, 0]), calibration)


def tabulate(candidates, shares, cosines):
    """The sources of each stem, and as evidence of each donor its best source's log odds and cosine."""
    sources, evidence = {}, {}
    for ((stem, donor), each), of_stem, near in zip(candidates.items(), shares, cosines, strict=True):
        order = np.argsort(-of_stem[: len(each)])
        best = [Etymon(each[at].word, of_stem[at], each[at].name) for at in order[:3]]
        sources.setdefault(bare(stem), {})[donor] = likely_sources(best, 1.0)
        row, at = evidence.setdefault(bare(stem), np.zeros(1 + 2 * len(DONORS))), 1 + 2 * DONORS.index(donor)
        odds = np.log((1 - of_stem[-1]) / of_stem[-1])
        row[0], row[at], row[at + 1] = 1, max(odds + 2, 0), 5 * max(near[order[0]] - 0.5, 0)
    stems = Lookup.of({stem: sources_line(by_donor) for stem, by_donor in sources.items()})
    table = np.zeros((len(stems.hashes) + 1, 1 + 2 * len(DONORS)))
    table[stems.rows(evidence)] = list(evidence.values())
    return stems, EVIDENCE.encode(table)
