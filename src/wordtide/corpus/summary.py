"""What a corpus holds."""

from wordtide.corpus.corpus import Corpus
from wordtide.corpus.store import date_text
from wordtide.files import FilePath
from wordtide.results import Table


def info(corpus: FilePath) -> Table:
    """One row: the corpus's size, and the span of its dates."""
    opened = Corpus.of(corpus)
    dates = opened.store.column("documents")["date"]
    dates = dates[dates > 0]
    row = {
        "lang": opened.lang,
        "tokens": opened.token_count,
        "words": len(opened.counts),
        "lines": opened.line_count,
        "bytes": len(opened.store.column("text")),
        "shards": len(opened.shards),
        "first_date": date_text(int(dates.min())) if len(dates) else "",
        "last_date": date_text(int(dates.max())) if len(dates) else "",
    }
    settings = {"corpus": str(opened.path), **opened.settings}
    return Table(
        list(row), [row], settings, f"Corpus {opened.path}", brief=[key for key in row if row[key] != ""]
    )
