"""BLEU and chrF, through sacreBLEU."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from wordtide.errors import require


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


def paired_p_value(baseline: Sequence[str], other: Sequence[str], references: Sequence[str]) -> float:
    """For the difference in BLEU, by the paired bootstrap (Koehn 2004) with 1,000 samples."""
    sacrebleu, significance = require("sacrebleu", "eval"), require("sacrebleu.significance", "eval")
    metric = sacrebleu.BLEU(tokenize="ja-mecab", references=[references])
    test = significance.PairedTest([("baseline", baseline), ("other", other)], {"BLEU": metric}, None, "bs")
    return float(test()[1]["BLEU"][1].p_value)
