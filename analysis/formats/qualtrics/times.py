"""The dates of an export as moments in UTC."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import product
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from analysis.formats.qualtrics.cells import CellError, is_empty
from analysis.formats.qualtrics.header import Column
from predictor.sense.errors import SenseError

_YEAR_LAST = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(?:\d\d){1,2}\b")
_HAS_DATE = re.compile(r"(?:\w+[-/., ]+){2}\d")
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")


def zone_named(name: str) -> tzinfo:
    try:
        return UTC if name.upper() in ("Z", "UTC") else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SenseError(
            f"{name[:50]!r} is not a time zone. Use a name such as America/Denver or UTC."
        ) from None


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What the file's own dates show, if anything. Dates with dots always start with the day."""
    for date in filter(None, map(_YEAR_LAST.match, cells)):
        if int(date[1]) > 12 or int(date[3]) > 12 or date[2] == ".":
            return int(date[3]) <= 12
    return None


def local_time(cell: str, column: Column, day_first: bool | None) -> datetime | None:
    if is_empty(cell):
        return None
    date = _YEAR_LAST.match(cell)
    if date and day_first is None and int(date[1]) != int(date[3]):
        raise CellError(
            column,
            f"{cell!r} could start with the day or with the month. Say which comes first.",
            "date_order",
        )
    if date and int(date[3] if day_first else date[1]) > 12:
        first = "day" if day_first else "month"
        raise CellError(column, f"{cell!r} is not a date with the {first} first, like the others.")
    try:
        moment = _parsed(cell, bool(date and day_first))
    except (ValueError, OverflowError):
        moment = None
    if moment is None or not 1970 < moment.year < 2200:
        raise CellError(column, f"{cell[:50]!r} is not a date. Write it like 2025-04-21 13:49:00.")
    return moment


def _parsed(cell: str, day_first: bool) -> datetime | None:
    if _SERIAL.fullmatch(cell):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        return parser.parse(cell, dayfirst=day_first) if _HAS_DATE.match(cell) else None


def in_utc(
    start: datetime | None, end: datetime | None, zone: tzinfo, duration: int | None
) -> tuple[datetime | None, datetime | None]:
    """When clocks go back an hour comes twice: take the first, unless the duration disagrees."""

    def readings(local: datetime | None) -> list[datetime | None]:
        if local is None:
            return [None]
        return [local.replace(tzinfo=local.tzinfo or zone, fold=n).astimezone(UTC) for n in (0, 1)]

    def misfit(pair: tuple[datetime | None, datetime | None]) -> float:
        began, ended = pair
        return abs((ended - began).total_seconds() - (duration or 0)) if began and ended else 0

    return min(product(readings(start), readings(end)), key=misfit)
