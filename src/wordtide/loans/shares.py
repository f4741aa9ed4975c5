"""Each donor's share of a text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from wordtide.loans.labels import NONE
from wordtide.loans.origins import DERIVATIVE, NAME, Origin
from wordtide.stats import wilson

SHARE_COLUMNS = (
    "donor", "tokens", "token_share", "token_low", "token_high",
    "types", "type_share", "type_low", "type_high",
)  # fmt: skip
_LAST = (DERIVATIVE, NAME, NONE)


def _category(origin: Origin, names: bool) -> str:
    """The donor, or what keeps the word from being counted under one."""
    if origin.kind == DERIVATIVE or (origin.kind == NAME and not names):
        return origin.kind
    return origin.donor(names)


def share_rows(
    counts: Mapping[Origin, int], names: bool, categories: Iterable[str] = ()
) -> list[dict[str, Any]]:
    """Shares of tokens and of stems, with 95% Wilson intervals; the commonest donor first."""
    tokens: Counter[str] = Counter(dict.fromkeys(categories, 0))
    stems: dict[str, set[str]] = defaultdict(set)
    for origin, count in counts.items():
        name = _category(origin, names)
        tokens[name] += count
        stems[name].add(origin.stem)
    totals = {"token": tokens.total(), "type": sum(map(len, stems.values()))}
    donors = sorted(tokens.keys() - _LAST, key=lambda name: (-tokens[name], name))
    rows = []
    for name in [*donors, *(name for name in _LAST if name in tokens)]:
        row: dict[str, Any] = {"donor": name}
        for unit, count in (("token", tokens[name]), ("type", len(stems[name]))):
            low, high = wilson(count, totals[unit])
            row |= {
                f"{unit}s": count,
                f"{unit}_share": count / totals[unit],
                f"{unit}_low": low,
                f"{unit}_high": high,
            }
        rows.append(row)
    return rows
