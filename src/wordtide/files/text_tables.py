"""Tables of texts, with their dates and sources."""

from collections.abc import Iterable, Iterator

from wordtide.errors import InputError
from wordtide.files import limits
from wordtide.files.dates import Order, date_readings, iso_date
from wordtide.files.document import Document
from wordtide.files.tables import Columns, Row, fold_label
from wordtide.files.text import tidy

_TEXT = ("text", "body", "content", "sentence", "本文", "テキスト")
_SOURCE = ("source", "title", "work", "url", "出典", "タイトル")
_AUTHOR = ("author", "writer", "speaker", "著者", "作者", "筆者", "著者名", "作者名", "話者", "発言者")

# What happened to a text on its date. Births, deadlines and school years are no dates of a text.
_EVENTS = "publication published publish pub issued issue released release created creation posted post sent"
_EVENTS += " written recorded submitted submission updated modified"
_JAPANESE_EVENTS = "発行 刊行 出版 公開 公表 掲載 発表 初出 初版 成立 発売 放送 配信 投稿 作成 執筆 記入 記録"
_JAPANESE_EVENTS += " 収録 発言 開催 調査 回答 提出 送信 受信 登録 公布 更新"
_DATE = (
    *("date", "year", "timestamp", "published", "日付", "年月日", "年"),
    *("datetime", "日時", "日付け", "年月", "タイムスタンプ", "西暦", "unix time", "created utc"),
    *(
        name.format(event)
        for event in _EVENTS.split()
        for name in ("{} date", "date {}", "date of {}", "{} at", "{} on", "{} time", "{} year", "year of {}")
    ),
    "created",
    *(
        event + unit
        for event in _JAPANESE_EVENTS.split()
        for unit in ("年月日", "日", "日時", "日付", "年月", "年")
    ),
)


def text_columns(name: str, column: str | None) -> Columns:
    """The `column` that holds the text is not also its source or its author, whatever it is called."""
    taken = fold_label(column or "")
    source, author = (tuple(each for each in names if each != taken) for names in (_SOURCE, _AUTHOR))
    return Columns(name, [column or _TEXT], [_DATE, source, author], need_header=True)


def row_documents(rows: Iterable[Row], name: str) -> Iterator[Document]:
    for row, date in _dated(filter(_text, rows), name):
        text, _, source, author = row.values()
        if not text.isprintable():  # cells and JSON strings can hold what decoding removes from text files
            text = tidy(text)
        yield Document(text, source or name, date, author=author)


def _text(row: Row) -> str:
    return next(iter(row.values()))


def _dated(rows: Iterable[Row], name: str) -> Iterator[tuple[Row, str]]:
    """From a date such as 4/1/2024 on, rows are held back until another shows the column's order."""
    witnesses: dict[Order, Row] = {}
    doubtful: Row | None = None
    held: list[Row] = []
    held_size = 0
    for row in rows:
        try:
            readings = date_readings(row["date"])
        except ValueError as error:
            raise _refusal(name, row, str(error)) from None
        if not held and None in readings:
            yield row, readings[None]
            continue
        if len(readings) > 1:
            doubtful = doubtful or row
        elif order := next(iter(readings)):
            witnesses.setdefault(order, row)
        if doubtful and len(witnesses) > 1:
            lines = " and ".join(f"{each['date']!r} on line {each.line}" for each in witnesses.values())
            raise _refusal(name, doubtful, f"could have the day or the month first, as there are {lines}")
        held.append(row)
        held_size += len(_text(row)) + limits.ROW_BYTES
        if witnesses or held_size > limits.HELD_BYTES:
            yield from _in_order(held, next(iter(witnesses), None), name)
            held, held_size = [], 0
            witnesses = witnesses or {"day": row}  # only dates with dots come this far unsettled
    yield from _in_order(held, None, name)


def _in_order(rows: list[Row], order: Order | None, name: str) -> Iterator[tuple[Row, str]]:
    for row in rows:
        try:
            yield row, iso_date(row["date"], order)
        except ValueError as error:
            raise _refusal(name, row, f"{error}, and no other date settles it") from None


def _refusal(name: str, row: Row, cause: str) -> InputError:
    return InputError(
        f"{name}, line {row.line}: {row['date'][:40]!r} {cause}. "
        "Write dates with the year first, as in 2024-04-01; or rename the column, if it is not the date."
    )
