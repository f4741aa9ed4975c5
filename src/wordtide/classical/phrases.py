"""Read a search graph as phrases (文節) that a reader can follow from source to translation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wordtide.classical.modern import full_width, modernised
from wordtide.classical.phrasal import keys
from wordtide.classical.phrasal.consensus import with_consensus
from wordtide.classical.phrasal.decoder import Graph, best_path, posteriors
from wordtide.classical.phrasal.network import Ints
from wordtide.classical.phrasal.system import Lattice, System
from wordtide.classical.phrasal.units import COLUMN, weight_vector
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Analysis, Word

_ALTERNATIVES = 3
_LEAST_POSTERIOR = 0.02
_OPENING = "「『(〈《【〔"


@dataclass(slots=True)
class Phrase:
    start: int  # in the source line
    end: int
    target: str
    words: int = 1
    log_probability: float = 0.0  # of the target, by the network
    unknown: list[str] = field(default_factory=list)  # as they stand in the target
    alternatives: list[str] = field(default_factory=list)


def _opens_phrase(before: Word, word: Word) -> bool:
    if before.pos == "接頭辞" or before.surface in _OPENING:
        return False
    if word.is_grammar:
        return word.pos == "接頭辞" or word.surface in _OPENING
    continues_verb = (
        word.pos in ("動詞", "形容詞") and before.form.startswith("連用") and before.pos != "形容詞"
    )
    compound = before.pos.startswith("名詞") and (word.pos.startswith("名詞") or word.lemma == "為る")
    return not (continues_verb or compound)


def _written(lattice: Lattice, graph: Graph, arcs: Ints) -> list[str]:
    """The target text of each source word along a path."""
    units = (unit for option in graph.options[arcs].tolist() for unit in lattice.written(option))
    return ["".join(map(full_width, unit)) for unit in units]


def _unknown(system: System, word: Word) -> bool:
    """Neither translated in training nor in common use today."""
    if (
        word.is_symbol
        or word.surface.isascii()
        or keys.lexeme(word, system.spellings) in system.renderings.by_lexeme
    ):
        return False
    return modernised(word)[0] not in system.general.symbols


def read_phrases(
    system: System,
    lattice: Lattice,
    graph: Graph,
    weights: Mapping[str, float],
    analysis: Analysis,
    alternatives: bool,
) -> list[Phrase]:
    words, spans = analysis
    features = lattice.arc_features(graph)
    scores = features @ weight_vector(weights)
    agreed = with_consensus(
        graph, lattice.options, scores, features[:, COLUMN["words"]], weights.get("consensus", 0)
    )
    path = best_path(graph, agreed)
    written = _written(lattice, graph, path)
    lengths = graph.positions[graph.heads[path]] - graph.positions[graph.tails[path]]
    logs = np.repeat(features[path, COLUMN["network"] :].sum(1) / lengths, lengths).tolist()
    unknown = {
        at: max(lattice.written(graph.options[arc])[0], key=lambda text: (has_kanji(text), len(text)))
        for arc in path[features[path, COLUMN["respelt"]] > 0].tolist()
        if _unknown(system, words[at := int(graph.positions[graph.tails[arc]])])
    }

    cuts = [0]
    for at in range(1, len(words)):
        spaced = spans[at][0] > spans[at - 1][1]
        if spaced or (_opens_phrase(words[at - 1], words[at]) and any(written[cuts[-1] : at])):
            cuts.append(at)
    cuts.append(len(words))
    phrases = [
        Phrase(
            spans[first][0],
            spans[last - 1][1],
            "".join(written[first:last]),
            last - first,
            sum(logs[first:last]),
            [unknown[at] for at in range(first, last) if at in unknown],
        )
        for first, last in pairwise(cuts)
    ]
    if alternatives:
        for index, text in _detours(lattice, graph, posteriors(graph, scores), path, written, cuts):
            found = phrases[index].alternatives
            seen = {each.strip("、。") for each in ("", phrases[index].target, *found)}
            if len(found) < _ALTERNATIVES and text.strip("、。") not in seen:
                found.append(text)
    return phrases


def _detours(
    lattice: Lattice,
    graph: Graph,
    chances: NDArray[np.float64],
    path: Ints,
    written: Sequence[str],
    cuts: Sequence[int],
) -> Iterator[tuple[int, str]]:
    """The likely ways to leave the best path and change one phrase only, the likeliest first."""
    on_path = np.zeros(len(chances), bool)
    on_path[path] = True
    scores = np.where(on_path, 0, np.log(chances + 1e-12) - 1).astype(np.float32)
    chances[path] = 0
    phrase_of = np.repeat(np.arange(len(cuts) - 1), np.diff(cuts)).tolist()
    for arc in np.argsort(-chances)[: (chances > _LEAST_POSTERIOR).sum()].tolist():
        if not chances[arc]:
            continue
        forced = scores.copy()
        forced[arc] += 1000
        detour = best_path(graph, forced)
        detour = detour[slice(*np.flatnonzero(~on_path[detour])[[0, -1]] + [0, 1])]
        chances[detour] = 0
        other = dict(
            enumerate(_written(lattice, graph, detour), int(graph.positions[graph.tails[detour[0]]]))
        )
        changed = {phrase_of[at] for at, text in other.items() if text != written[at]}
        if len(changed) == 1:
            index = changed.pop()
            yield index, "".join(other.get(at, written[at]) for at in range(cuts[index], cuts[index + 1]))
