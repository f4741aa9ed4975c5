"""Dates as people and spreadsheets write them, to a prefix of ISO 8601."""

import datetime
import re
import time
import unicodedata
from functools import lru_cache
from typing import Literal

Order = Literal["day", "month"]
"""Which comes first in 4/1/2024."""

_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERA_STARTS = _ERAS | dict(zip("mtshr", _ERAS.values(), strict=True))
_ERA_STARTS |= {name[0]: year for name, year in _ERAS.items()}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九元", "01234567891")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)
_DAY_SECONDS = 86_400
_UNKNOWN = {"", "-", "?", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "n.d."}
_UNKNOWN |= {"不明", "不詳", "未詳"}

_TENS = re.compile(r"(\d?)十(\d?)")
_WEEKDAY = re.compile(r"\(.{1,3}\)|.曜日|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?")
_TIME_BEFORE_YEAR = re.compile(r"(?<=^[a-z]{3})( +\d\d?) \d\d:\S+(?: \S+)?( \d{4})$")  # as in ctime
_TIME = re.compile(r"(?:t|\s|(?<=日))\s*(?:at )?(午[前後])?\d{1,2}[:時].*")
_YEAR_FIRST = re.compile(
    rf"(?:(?P<era>{'|'.join(_ERA_STARTS)})\.?\s*(?P<reign>\d{{1,2}})|(?P<year>\d{{3,4}}))"
    r"(?:\s*[-/.年]\s*(?P<month>\d{1,2})(?:\s*[-/.月]\s*(?P<day>\d{1,2}))?)?[年月日.]?"
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_COMPACT_WITH_TIME = re.compile(
    r"((?:19|20)\d\d)(0\d|1[0-2])([0-3]\d)[t_ ]?[0-2]\d(?:[0-5]\d){0,2}(?:z|[-+]\d{4})?"
)
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # seconds, down to nanoseconds
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4})")
_MONTH_AND_YEAR = re.compile(r"(\d{1,2})[-/.](\d{4})")
_SHORT_YEAR = re.compile(r"\d\d?([-/.])(\d\d?|[a-z]{3})\1\d\d?")
_MONTH_NAMED = re.compile(
    r"(?:(\d{1,2})(?:st|nd|rd|th)?[-. ]+)?([a-z]{3})[a-z]*[-., ]+"
    r"(?:(\d{1,2})(?:st|nd|rd|th)?[-, ]+)?(\d{4})"
)


def iso_date(value: str, order: Order | None = None) -> str:
    """2024, 2024-04 or 2024-04-01, or "" for no date. Raises ValueError with the cause."""
    readings = date_readings(value)
    if len(readings) == 1:
        return next(iter(readings.values()))
    if order is None and not re.match(r"\D*\d+[.．]", value):
        raise ValueError("could have the day or the month first")
    return readings[order or "day"]  # with dots, the day usually comes first


@lru_cache(maxsize=1 << 16)
def date_readings(value: str) -> dict[Order | None, str]:
    """The date under each order that makes one of it, or under None if it shows no order."""
    text = unicodedata.normalize("NFKC", value).lower().translate(_KANJI_DIGITS).strip()
    if text in _UNKNOWN:
        return {None: ""}
    text = _TENS.sub(lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)
    text = _TIME_BEFORE_YEAR.sub(r"\1\2", _WEEKDAY.sub(" ", text).strip())
    text = _TIME.sub("", text).strip(" ,").removesuffix(".0")
    if not (match := _YEAR_LAST.fullmatch(text)):
        return {None: _iso(*_year_month_day(text))}
    first, second, year = int(match[1]), int(match[3]), match[4]
    if first == second:
        return {None: _iso(year, first, second)}
    if first > 12:
        return {"day": _iso(year, second, first)}
    if second > 12:
        return {"month": _iso(year, first, second)}
    return {"day": _iso(year, second, first), "month": _iso(year, first, second)}


def _iso(*written: int | str | None) -> str:
    parts = [int(part) for part in written if part is not None]
    year, month, day = (*parts, 1, 1)[:3]
    try:
        return datetime.date(year, month, day).isoformat()[: 3 * len(parts) + 1]
    except ValueError:
        raise ValueError("is not a day of the calendar") from None


def _year_month_day(text: str) -> tuple[int | str | None, ...]:
    if match := _YEAR_FIRST.fullmatch(text):
        year = match["year"] or _ERA_STARTS[match["era"]] + int(match["reign"]) - 1
        return year, match["month"], match["day"]
    if re.fullmatch(r"[1-6]\d{4}(\.\d+)?", text):  # a spreadsheet's cell that lost its format
        return (_SPREADSHEET_EPOCH + datetime.timedelta(float(text))).timetuple()[:3]
    # 2024040109 is nine o'clock on a day in 2024, as long as that many seconds lie in the future.
    unix = _UNIX_TIME.fullmatch(text)
    seconds = int(unix[1]) if unix and int(unix[1]) < time.time() + 365 * _DAY_SECONDS else None
    compact = _COMPACT.fullmatch(text) or _COMPACT_WITH_TIME.fullmatch(text)
    if compact and (seconds is None or len(text) != 10):
        return compact.groups()
    if seconds is not None:
        return (_UNIX_EPOCH + datetime.timedelta(seconds // _DAY_SECONDS)).timetuple()[:3]
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return match[2], match[1]
    if (match := _MONTH_NAMED.fullmatch(text)) and match[2] in _MONTHS:
        return match[4], _MONTHS.index(match[2]) + 1, match[1] or match[3]
    raise ValueError("does not give its century" if _SHORT_YEAR.fullmatch(text) else "is not a date")
