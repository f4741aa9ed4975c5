"""How words' histories look in a terminal and on a page."""

from itertools import groupby
from operator import itemgetter

from wordtide.results import Row, Table
from wordtide.results.cells import cell_text
from wordtide.results.terminal import aligned

_BAR = 12


class Histories(Table):
    """One row for each word and period. `moved` is the distance from the first period with enough uses."""

    template = "change_show.html"

    def by_word(self) -> list[list[Row]]:
        return [list(rows) for _, rows in groupby(self.rows, itemgetter("word"))]

    def text(self, limit: int | None = None) -> str:
        return "\n\n".join(map(_card, self.by_word()))


def _card(rows: list[Row]) -> str:
    first, peak = rows[0], max(row["per_million"] for row in rows)
    if not peak:
        return cell_text(f"{first['word']}: does not occur.")
    title = f"{first['word']}: {first['verdict']}"
    if first["verdict"] == "changed":
        title += f" since {first['since']}"
    if first["change"] is not None:
        title += f" (distance {first['distance']:.2f}; shuffled, {first['noise']:.2f})"
    drawn = [{**row, "": "█" * round(_BAR * row["per_million"] / peak)} for row in rows]
    table = aligned(("period", "count", "", "per_million", "moved", "neighbours"), drawn)
    return "\n".join(
        [cell_text(title), cell_text(f"First seen {first['first_seen']}: {first['first_use']}"), "", table]
    )
