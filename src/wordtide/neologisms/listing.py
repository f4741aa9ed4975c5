"""Put scored candidates in order, and lay them out as the result."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from wordtide.files.store import date_text
from wordtide.lexicon import Lexicon
from wordtide.lexicon.clippings import INITIAL, FullForms
from wordtide.lexicon.loading import grammar_for
from wordtide.neologisms import cues, ranking, trends
from wordtide.neologisms.classifier import Classifier
from wordtide.neologisms.evidence import evidence, formation
from wordtide.neologisms.frames import frames_seen
from wordtide.neologisms.fullforms import Origin, full_forms
from wordtide.neologisms.hashing import Array
from wordtide.neologisms.kinds import shape_of, shapes_for
from wordtide.neologisms.labels import WORD, labels, variants
from wordtide.neologisms.patterns import affix_of, is_numeral
from wordtide.neologisms.survey import Survey, is_namesake
from wordtide.neologisms.text import Text, date_of
from wordtide.results import Table

ENOUGH_LETTERS = 1_000_000
_SURELY_A_WORD = 0.8
TOO_RARE, RECORDED, NOT_RISING = "too-rare", "recorded", "not-rising"
_BRIEF = (
    "word",
    "reading",
    "kind",
    "label",
    "score",
    "count",
    "growth",
    "trend",
    "full_form",
    "full_form_basis",
    "entry",
)


@dataclass(repr=False)
class Neologisms(Table):
    template: ClassVar[str] = "neologisms.html"


@dataclass(frozen=True)
class Request:
    kinds: tuple[str, ...]
    min_count: int
    method: str
    frame_set: str
    demote: bool
    listed: bool  # the candidates are the user's own, so each keeps its row
    decided: frozenset[str]
    top: int | None
    classifier: Classifier | None

    def settings(self, lexicon: Lexicon) -> dict[str, Any]:
        detail = {"model": self.classifier.meta["title"]} if self.classifier else {"frames": self.frame_set}
        return {
            "method": self.method,
            **detail,
            "kinds": list(self.kinds),
            "min_count": self.min_count,
            "demote": self.demote,
            "lexicon": lexicon.title,
        }

    def scores(self, words: list[str], counters: Array, lexicon: Lexicon) -> tuple[Array, ranking.Scores]:
        """The rows to list, and their scores by one of the paper's methods."""
        recorded = np.array([word in lexicon for word in words], np.bool_)
        wanted = ~recorded | self.listed
        scores = ranking.paper_scores(
            words, counters, recorded, wanted, self.method, self.frame_set, self.min_count
        )
        return np.flatnonzero(wanted), scores


def list_survey(
    found: Survey,
    request: Request,
    since: int = 0,
    background: Text | None = None,
    *,
    with_evidence: bool = True,
) -> Neologisms:
    if request.classifier is None or not found.words:
        rows, scores = request.scores(found.words, found.counters, found.lexicon)
        found = found.select(rows)
    else:
        scores = ranking.model_scores(found, request.classifier)
    spellings, origins = variants(found), full_forms(found)
    label, values = labels(found, spellings, scores.names, scores.weak), scores.values
    if not request.listed:
        _judge_namesakes(found, values, origins, label)
    extra: dict[str, Array] = {}
    if since or background:
        extra["earlier"], extra["growth"], at_least = trends.growth(found, since, background)
        rise = np.log(np.maximum(at_least, 1))
        values = np.where(
            rise > 0, np.maximum(values, 0) * rise / (1 + rise), ranking.behind(values, rise == 0)
        )
        label[(rise == 0) & (label == WORD)] = NOT_RISING
    order, columns = _ranked(
        found.words, found.shapes, found.counts, values, label, origins, found.lexicon, request
    )
    columns |= {name: column[order].tolist() for name, column in extra.items()}
    if with_evidence:
        kept = order.tolist()
        columns |= evidence(found.select(order), list(map(origins.get, kept)), list(map(spellings.get, kept)))

    letters, notes = found.tally.letters, []
    if letters < ENOUGH_LETTERS:
        notes.append(
            f"This text is too small to judge: it has {letters:,} Japanese characters, so few new words "
            f"can recur in it. About {ENOUGH_LETTERS:,} (3 MB) would do, and ten "
            "million are better. For the unrecorded words of a short text, use `wordtide scan`."
        )
    settings = request.settings(found.lexicon) | {"characters": letters, "enough_text": not notes}
    if since:
        settings["since"] = date_text(date_of(since))
    if background:
        settings["background_bytes"] = background.size
    return _result(columns, settings, notes)


def list_ngrams(words: list[str], counters: Array, lexicon: Lexicon, request: Request) -> Neologisms:
    grammar, wanted = grammar_for(lexicon), shapes_for(request.kinds)
    shapes = [shape_of(word, grammar) for word in words]
    chosen = [row for row, shape in enumerate(shapes) if shape in wanted or request.listed]
    rows, scores = request.scores([words[row] for row in chosen], counters[chosen], lexicon)
    chosen = [chosen[row] for row in rows.tolist()]
    words, shapes, counters = (
        [words[row] for row in chosen],
        [shapes[row] for row in chosen],
        counters[chosen],
    )
    index, origins = FullForms(grammar.headwords, grammar), {}
    for row, word in enumerate(words):
        if forms := index.of(word):
            origins[row] = Origin(
                *min(forms, key=lambda form: (form.pattern != INITIAL, len(form.term), form.term)), False
            )
    tests = [
        [is_numeral(word, grammar) for word in words],
        [affix_of(word, grammar)[1] for word in words],
        scores.weak,
    ]
    label = np.select(
        [np.array(test, np.bool_) for test in tests], ["numeral", "affixation", "weak"], WORD
    ).astype(object)
    counts = counters[:, cues.COUNT].astype(np.int64)
    order, columns = _ranked(words, shapes, counts, scores.values, label, origins, lexicon, request)
    columns["frames"] = frames_seen(counters[order], request.frame_set).tolist()
    columns["full_form"] = [origins[row].term if row in origins else "" for row in order.tolist()]
    return _result(columns, request.settings(lexicon) | {"input": "n-grams"}, [])


def _judge_namesakes(found: Survey, values: Array, origins: dict[int, Origin], label: Array) -> None:
    """A recorded name is listed only if the text clearly uses it as a word."""
    for row, word in enumerate(found.words):
        if is_namesake(word, found.lexicon):
            clipped = row in origins and origins[row].nearby and origins[row].pattern == INITIAL
            clear = (
                label[row] in ("name", "weak", WORD)
                if clipped
                else label[row] == WORD and values[row] >= _SURELY_A_WORD
            )
            label[row] = WORD if clear else RECORDED


def _ranked(
    words: list[str],
    shapes: list[str],
    counts: Array,
    values: Array,
    label: Array,
    origins: dict[int, Origin],
    lexicon: Lexicon,
    request: Request,
) -> tuple[Array, dict[str, list[Any]]]:
    """The rows to show, best first, and their leading columns."""
    too_rare = counts < request.min_count
    if request.listed:
        label[too_rare] = TOO_RARE
        label[np.array([word in lexicon for word in words], np.bool_)] = RECORDED
    if request.demote:
        values = ranking.behind(values, (label != WORD) & (label != RECORDED))
    grammar = grammar_for(lexicon)
    formations = [formation(word, shapes[row], row in origins, grammar) for row, word in enumerate(words)]
    # A word that was asked for by its formation alone goes by that name.
    kinds = [
        shape if shape in request.kinds else formed for shape, formed in zip(shapes, formations, strict=True)
    ]
    kept = [
        row
        for row in np.lexsort((-counts, -values, too_rare)).tolist()
        if (request.listed or (kinds[row] in request.kinds and label[row] != RECORDED))
        and words[row] not in request.decided
    ][: request.top]
    order = np.array(kept, np.int64)
    return order, {
        "word": [words[row] for row in kept],
        "kind": [kinds[row] or shapes[row] for row in kept],
        "score": np.where(too_rare[order], None, values[order]).tolist(),  # type: ignore[call-overload]
        "count": counts[order].tolist(),
        "label": label[order].tolist(),
        "formation": [formations[row] for row in kept],
    }


def _result(columns: dict[str, list[Any]], settings: dict[str, Any], notes: list[str]) -> Neologisms:
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    brief = [name for name in _BRIEF if name in columns and (name == "score" or any(columns[name][:50]))]
    return Neologisms(list(columns), rows, settings, "Unrecorded words", notes, brief)
