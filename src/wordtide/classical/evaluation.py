"""eval: BLEU and chrF by work and by period, always beside copying the source."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from wordtide.classical.api import translate_lines
from wordtide.classical.model import Folders, model_folders
from wordtide.classical.pairs import read_pairs
from wordtide.classical.translation.lines import Request
from wordtide.errors import InputError, require
from wordtide.files import FilePath, Inputs, read_lines
from wordtide.results import Row, Table

COLUMNS = ("group", "name", "pairs", "bleu", "chrf", "copy_bleu", "copy_chrf")
_FEW_PAIRS = 100


@cache
def scorers() -> tuple[Any, Any]:
    """BLEU on MeCab's words, and chrF."""
    sacrebleu = require("sacrebleu", "eval")
    for module in ("MeCab", "ipadic"):
        require(module, "eval")
    return sacrebleu.BLEU(tokenize="ja-mecab"), sacrebleu.CHRF()


def bleu(translations: Sequence[str], references: Sequence[str]) -> float:
    return float(scorers()[0].corpus_score(translations, [references]).score)


def chrf(translations: Sequence[str], references: Sequence[str]) -> float:
    return float(scorers()[1].corpus_score(translations, [references]).score)


def eval(
    inputs: Inputs,
    *,
    model: Folders | None = None,
    period: str | None = None,
    dictionary: FilePath | None = None,
    translations: FilePath | None = None,
    set_passages: bool = False,
    encoding: str | None = None,
) -> Table:
    """Score a model, or a file of `translations` with a line for each pair. Periods only group rows."""
    metrics = dict(zip(("bleu", "chrf"), scorers(), strict=True))
    pairs = read_pairs(inputs, encoding)
    if translations is None:
        request = Request(model, period, dictionary, set_passages=set_passages)
        sources = (pair.source.replace("\n", " ") for pair in pairs)
        found = [row["translation"] for row in translate_lines(sources, request).rows]
    else:
        found = list(read_lines(translations, encoding=encoding))
    if len(found) != len(pairs):
        raise InputError(
            f"{translations} has {len(found):,} lines for {len(pairs):,} pairs. Give one for each."
        )
    groups = defaultdict(list)
    for group in ("work", "period"):
        for row, pair in enumerate(pairs):
            if name := getattr(pair, group):
                groups[group, name].append(row)
    rows: list[Row] = []
    for (group, name), kept in (groups | {("all", ""): list(range(len(pairs)))}).items():
        references = [pairs[row].target for row in kept]
        scores = [
            round(metric(texts, references), 2)
            for texts in ([found[row] for row in kept], [pairs[row].source for row in kept])
            for metric in (bleu, chrf)
        ]
        rows.append(dict(zip(COLUMNS, [group, name, len(kept), *scores], strict=True)))
    system = translations or " + ".join(map(str, model_folders(model))) or "bundled"
    settings = {"system": str(system), "period": period or "picked for each line"}
    settings["set_passages"] = "on" if set_passages else "off"
    settings |= {name: str(metric.get_signature()) for name, metric in metrics.items()}
    few = any(row["pairs"] < _FEW_PAIRS for row in rows)
    notes = [f"A score on fewer than {_FEW_PAIRS} pairs is rough."] if few else []
    return Table(COLUMNS, rows, settings, "Translation scores", notes)
