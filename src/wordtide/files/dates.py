"""Dates as people and spreadsheets write them, to a prefix of ISO 8601."""

import datetime
import re
import unicodedata
from functools import lru_cache

_ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERA_STARTS = _ERAS | dict(zip("mtshr", _ERAS.values(), strict=True))
_ERA_STARTS |= {name[0]: year for name, year in _ERAS.items()}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九元", "01234567891")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNKNOWN = {"", "-", "?", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "不明"}

_TENS = re.compile(r"(\d?)十(\d?)")
_WEEKDAY = re.compile(r"\(.{1,3}\)|.曜日|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?")
_TIME = re.compile(r"(?:t|\s|(?<=日))\s*(午[前後])?\d{1,2}[:時].*")
_YEAR_FIRST = re.compile(
    rf"(?:(?P<era>{'|'.join(_ERA_STARTS)})\.?\s*(?P<reign>\d{{1,2}})|(?P<year>\d{{3,4}}))"
    r"(?:\s*[-/.年]\s*(?P<month>\d{1,2})(?:\s*[-/.月]\s*(?P<day>\d{1,2}))?)?[年月日.]?"
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4})")
_MONTH_NAMED = re.compile(
    r"(?:(\d{1,2})(?:st|nd|rd|th)?[-. ]+)?([a-z]{3})[a-z]*[-., ]+"
    r"(?:(\d{1,2})(?:st|nd|rd|th)?[-, ]+)?(\d{4})"
)


@lru_cache(maxsize=1 << 16)
def iso_date(value: str) -> str:
    """2024, 2024-04 or 2024-04-01, or "" for no date. Raises ValueError with the cause."""
    text = unicodedata.normalize("NFKC", value).lower().translate(_KANJI_DIGITS).strip()
    if text in _UNKNOWN:
        return ""
    text = _TENS.sub(lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)
    text = _TIME.sub("", _WEEKDAY.sub(" ", text)).strip(" ,").removesuffix(".0")
    parts = [int(part) for part in _year_month_day(text) if part is not None]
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
    if match := _COMPACT.fullmatch(text):
        return match.groups()
    if (match := _MONTH_NAMED.fullmatch(text)) and match[2] in _MONTHS:
        return match[4], _MONTHS.index(match[2]) + 1, match[1] or match[3]
    if match := _YEAR_LAST.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        if match[2] == "." or first > 12 or first == second:  # with dots, the day comes first
            return match[4], second, first
        if second > 12:
            return match[4], first, second
        raise ValueError("could have the day or the month first")
    raise ValueError("is not a date")
