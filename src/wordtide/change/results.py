"""How words' histories look in a terminal and on a page."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from wordtide.results import Row, Table
from wordtide.results.cells import cell_text
from wordtide.results.terminal import aligned

_BAR = 12


class SenseInPeriod(NamedTuple):
    period: str
    share: float
    examples: list[tuple[str, str]]  # each sentence with its source


class Histories(Table):
    """One row for each word and period. `moved` is the distance from the first period with enough uses."""

    template = "change_show.html"

    def by_word(self) -> list[list[Row]]:
        return [list(rows) for _, rows in groupby(self.rows, itemgetter("word"))]

    @staticmethod
    def by_sense(rows: list[Row]) -> Iterator[tuple[str, list[SenseInPeriod]]]:
        """Of one word's rows."""
        for sense, name in enumerate(rows[0]["senses"]):
            yield name, [_sense_in(row, sense) for row in rows if row["shares"]]

    def text(self, limit: int | None = None) -> str:
        return "\n\n".join(map(_card, self.by_word()))


def _sense_in(row: Row, sense: int) -> SenseInPeriod:
    examples = zip(row["example_senses"], row["examples"], row["example_sources"], strict=True)
    own = [(sentence, source) for number, sentence, source in examples if number == sense + 1]
    return SenseInPeriod(row["period"], row["shares"][sense], own)


def _card(rows: list[Row]) -> str:
    first, peak = rows[0], max(row["per_million"] for row in rows)
    if not peak:
        return cell_text(f"{first['word']}: does not occur as a word of its own.")
    title = f"{first['word']}: {first['verdict']}"
    if first["verdict"] == "changed":
        title += f" since {first['since']}"
    if first["change"] is not None:
        title += f" (distance {first['distance']:.2f}; shuffled, {first['noise']:.2f})"
    drawn = [{**row, "": "█" * round(_BAR * row["per_million"] / peak)} for row in rows]
    table = aligned(("period", "count", "range", "", "per_million", "moved", "neighbours"), drawn)
    heads = [title, f"First seen {first['first_seen']}: {first['first_use']}"]
    heads += [f"{turn.title()}: sense {name}" for turn in ("gained", "lost") for name in first.get(turn, ())]
    frames = [cell_text(f"  {row['period']}: {'; '.join(row['frames'])}") for row in rows if row["frames"]]
    frames = ["", "Constructions that rose or fell", *frames] if frames else []
    return "\n".join([*map(cell_text, heads), "", table, *frames, *_sense_lines(rows)])


def _sense_lines(rows: list[Row]) -> Iterator[str]:
    for name, periods in Histories.by_sense(rows):
        yield "\n" + cell_text(f"Sense {name}")
        for period, share, examples in periods:
            yield cell_text(f"  {period}: {share:.0%}")
            yield from (cell_text(f"    {sentence} ({source})") for sentence, source in examples)
