"""From a pair's drift to a verdict that a teacher can use."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from wordtide.drift import classifier
from wordtide.drift.loanwords import Etymon, Loanword
from wordtide.drift.model import POOR_FIT, DriftModel, source_row
from wordtide.errors import InputError
from wordtide.languages.english import same_word

FALSE_FRIEND, SHIFTED, STABLE = "false friend", "shifted", "stable"
NOT_ENGLISH, TOO_LITTLE = "not English", "too little evidence"
VERDICTS = (FALSE_FRIEND, SHIFTED, NOT_ENGLISH, STABLE, TOO_LITTLE)
MISLEADING = (FALSE_FRIEND, SHIFTED)

COLUMNS = (
    "loanword", "source", "drift", "cosine", "low", "high", "percentile", "verdict", "basis", "say_instead",
    "formation", "donor", "flags", "other_sources", "count", "note", "probability",
)  # fmt: skip

_RELIABLE_COUNT = 20  # twice that for a word that the dictionary does not call common
_DONORS = {
    "ara": "Arabic", "chi": "Chinese", "dut": "Dutch", "eng": "English", "fre": "French", "ger": "German",
    "grc": "Ancient Greek", "gre": "Greek", "haw": "Hawaiian", "hin": "Hindi", "ita": "Italian",
    "kor": "Korean", "lat": "Latin", "por": "Portuguese", "rus": "Russian", "san": "Sanskrit",
    "spa": "Spanish", "swe": "Swedish", "ain": "Ainu", "tha": "Thai", "per": "Persian", "tur": "Turkish",
    "heb": "Hebrew", "vie": "Vietnamese", "may": "Malay", "afr": "Afrikaans",
    "ind": "Indonesian", "hun": "Hungarian", "dan": "Danish", "fin": "Finnish", "pol": "Polish",
    "mon": "Mongolian", "tib": "Tibetan", "nor": "Norwegian", "ice": "Icelandic", "yid": "Yiddish",
}  # fmt: skip


def assess(model: DriftModel, word: str, source: str | None = None) -> dict[str, Any]:
    """The row for a loanword in its counted form, against `source` or else its likeliest one."""
    record = model.loanwords.get(word, Loanword(()))
    chosen = _chosen(record, source)
    own, other = model.borrower.index.get(word), source_row(model.donor.index, chosen.word)
    row: dict[str, Any] = dict.fromkeys(COLUMNS) | {
        "loanword": word,
        "source": chosen.word,
        "formation": chosen.formation if record.sources else "",
        "donor": _DONORS.get(chosen.donor, chosen.donor),
        "flags": list(record.flags),
        "other_sources": [each.word for each in record.sources if each.word and each.word != chosen.word],
        "count": int(model.borrower.counts[own]) if own is not None and model.settings["counted"] else None,
        "note": f"mostly in {record.phrase}" if "phrase" in record.flags else "",
    }
    reliable_count = _RELIABLE_COUNT if chosen.common or not chosen.gloss_rank else 2 * _RELIABLE_COUNT
    if row["count"] is not None and row["count"] < reliable_count:
        row["flags"].append("rare")
    if own is not None and other is not None and (source or chosen.formation != "other donor"):
        stored_margin = record.margin if record.sources[:1] == (chosen,) else None
        row |= _measure(model, own, other, stored_margin)
    else:
        row["note"] = _why_unscored(model, record, chosen, own)
    if model.is_poor:
        return row | {"verdict": TOO_LITTLE, "basis": "", "say_instead": [], "note": POOR_FIT}
    row["probability"] = classifier.probability(chosen, row["percentile"])
    bars = classifier.thresholds(chosen, row["percentile"])
    verdict = _verdict(chosen, row["probability"], bars)
    grounds = {"usage": row["percentile"] is not None, "dictionary": chosen.gloss_rank}
    if (row["drift"] or 0) > model.usual_drift and row["probability"] < bars.doubt and not row["flags"]:
        row["flags"].append("other use")  # such as another sense of the source, which misleads nobody
    if verdict == STABLE and row["probability"] >= bars.doubt:
        row["note"] = f"in doubt: {row['probability']:.0%} likely to mislead"
    if verdict == TOO_LITTLE and chosen.formation == "other donor":
        row["note"] = "English may have this word too"
    if record.lookalike:
        row["note"] = "; ".join(filter(None, [f"only sounds like “{record.lookalike}”", row["note"]]))
    needs_other_words = verdict in (*MISLEADING, NOT_ENGLISH) or chosen.formation == "clipping"
    whole = [each for each in chosen.equivalents if not each.endswith("…")]  # format 1 cut long ones
    if verdict in MISLEADING:  # a clipping's full form is no advice if it misleads too
        whole = [each for each in whole if not same_word(each, chosen.word)]
    return row | {
        "verdict": verdict,
        "basis": " and ".join(name for name in grounds if grounds[name]),
        "say_instead": whole if needs_other_words else [],
    }


def compared_source(model: DriftModel, word: str) -> str:
    """The source against which `assess` measures a word if none is given; empty if there is none."""
    likeliest = _chosen(model.loanwords.get(word, Loanword(())), None)
    return "" if likeliest.formation == "other donor" else likeliest.word


def row_filter(verdicts: Sequence[str], min_count: int) -> Callable[[Mapping[str, Any]], bool]:
    """Whether a row has enough uses and one of the verdicts, if any are given."""
    if unknown := set(verdicts) - set(VERDICTS):
        raise InputError(f"There is no verdict {unknown.pop()!r}. Choose from: {', '.join(VERDICTS)}.")
    return lambda row: (row["count"] or 0) >= min_count and row["verdict"] in (verdicts or VERDICTS)


def _chosen(record: Loanword, source: str | None) -> Etymon:
    if source is None:
        return record.sources[0] if record.sources else Etymon("")
    listed = next((each for each in record.sources if same_word(each.word, source)), None)
    if listed:
        return listed._replace(word=source)
    if not record.sources:
        return Etymon(source)
    first = record.sources[0]
    others = tuple(each for each in first.equivalents if not same_word(each, source))
    if source.lower() == record.lookalike:
        return first._replace(word=source, formation="loan", gloss_rank="absent", probability=None)
    return Etymon(source, equivalents=others or (first.word,))


def _measure(model: DriftModel, own: int, other: int, stored_margin: float | None) -> dict[str, Any]:
    cosine, drift = map(float, model.compare(own, other))
    like = model.matched_drifts(own, other)
    margin = model.margin(own, other, cosine) or stored_margin
    low, high = (None, None) if margin is None else (drift - margin, drift + margin)
    percentile = round(100 * int(np.count_nonzero(like < drift)) / len(like))
    return {"cosine": cosine, "drift": drift, "low": low, "high": high, "percentile": percentile}


def _why_unscored(model: DriftModel, record: Loanword, source: Etymon, own: int | None) -> str:
    if source.formation == "other donor":
        return ""
    if not source.word:
        return "not a loanword that the dictionary knows" if own is not None else "unknown word"
    if own is None:
        return f"seen fewer than {model.settings['min_count']} times in the model's text"
    return "" if source.gloss_rank else f"“{source.word}” has no vector"


def _verdict(source: Etymon, probability: float | None, bars: classifier.Thresholds) -> str:
    if source.formation == "other donor":  # unless a recipe found that English has likely borrowed it too
        return NOT_ENGLISH if source.probability is None or source.probability >= bars.shifted else TOO_LITTLE
    if probability is None:
        return TOO_LITTLE
    if probability < bars.shifted:
        return STABLE
    return FALSE_FRIEND if probability >= bars.false_friend else SHIFTED
