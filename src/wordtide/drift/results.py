"""How drift rows look in a terminal and on a page."""

from itertools import zip_longest
from typing import Any, NamedTuple

from wordtide.results import Row, Table
from wordtide.results.cells import cell_text

BRIEF = ("loanword", "source", "drift", "verdict", "say_instead", "count")

Span = tuple[int, int]


class Finding(NamedTuple):
    """A word of a text: its drift row, and where it stands in the text as written."""

    word: str
    row: dict[str, Any]
    spans: list[Span]


class Ranking(Table):
    template = "drift_rank.html"


class Profiles(Table):
    """One row a loanword, shown as a card."""

    template = "drift_show.html"

    def text(self, limit: int | None = None) -> str:
        return "\n\n".join([*map(_card, self.rows[:limit]), *self.notes])


def _card(row: Row) -> str:
    made = [row["formation"]] if row["formation"] in ("wasei", "clipping") else []
    if row["donor"] not in ("", "English"):
        made.append(f"from {row['donor']}")
    title = " ← ".join(filter(None, [row["loanword"], row["source"]]))
    if made:
        title += f" ({', '.join(made)})"
    has_moved = row["verdict"] != "stable"
    facts = {
        "say instead": ", ".join(row["say_instead"]),
        "why": row["explanation"],
        "wrong": row["wrong"],
        "right": row["right"],
        "other senses": ", ".join(row["other_senses"]),
        "drift": row["drift"] is not None and _figures(row),
        "moved toward": has_moved and ", ".join(row["moved_toward"]),
        "moved from": has_moved and ", ".join(row["moved_from"]),
        "other sources": ", ".join(row["other_sources"]),
        "flags": ", ".join(row["flags"]),
        "note": row["note"],
    }
    lines = [f"{title}: {row['verdict']}" + (f", by {row['basis']}" if row["basis"] else "")]
    lines += [f"  {name:<14}{cell_text(value)}" for name, value in facts.items() if value]
    for name in ("pivots", "glosses", "examples"):
        lines += [
            f"  {'' if at else name:<14}{cell_text(each, 3)}" for at, each in enumerate(row.get(name, ()))
        ]
    headings = {side: f"near {row[side]}" for side in ("loanword", "source")}
    if row["loanword"] == row["source"]:
        headings = {side: f"{heading} ({side})" for side, heading in headings.items()}
    lists = {heading: row[f"{side}_neighbours"] for side, heading in headings.items()}
    lists = {heading: words for heading, words in lists.items() if words}
    if lists:
        pairs = [dict(zip(lists, pair, strict=True)) for pair in zip_longest(*lists.values())]
        table = Table(list(lists), pairs).text()
        lines += ["", *(f"  {line}" for line in table.split("\n"))]
    return "\n".join(cell_text(line) for line in lines)


def _figures(row: Row) -> str:
    interval = "" if row["low"] is None else f" ({row['low']:.2f} to {row['high']:.2f})"
    seen = "" if row["count"] is None else f"; seen {row['count']:,} times"
    return f"{row['drift']:.2f}{interval}, further than {row['percentile']}% of ordinary translations{seen}"
