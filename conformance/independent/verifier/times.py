"""RFC 3339 times, as seconds since 1970."""

import re
from datetime import date
from fractions import Fraction

from .jsontext import Json

CLOCK_SKEW = 5 * 60
DAYS_IN_400_YEARS = 146_097
RFC_3339 = re.compile(
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)[Tt]"
    r"(?P<hour>[01]\d|2[0-3]):(?P<minute>[0-5]\d):(?P<second>[0-5]\d|60)((?P<nanoseconds>\.\d{1,9})\d*)?"
    r"([Zz]|(?P<sign>[+-])(?P<zone_hour>[01]\d|2[0-3]):(?P<zone_minute>[0-5]\d))",
    re.ASCII,
)


def instant(value: Json) -> Fraction | None:
    found = RFC_3339.fullmatch(value) if isinstance(value, str) else None
    if not found:
        return None
    # `date` has no year 0, but the calendar repeats every 400 years.
    cycles, year = divmod(int(found["year"]) - 2000, 400)
    try:
        day = date(2000 + year, int(found["month"]), int(found["day"]))
    except ValueError:
        return None
    days = (day - date(1970, 1, 1)).days + cycles * DAYS_IN_400_YEARS
    minutes = (days * 24 + int(found["hour"])) * 60 + int(found["minute"])
    if sign := found["sign"]:
        minutes -= int(sign + found["zone_hour"]) * 60 + int(sign + found["zone_minute"])
    second = min(int(found["second"]), 59)  # A leap second counts as the one before it.
    return minutes * 60 + second + Fraction(found["nanoseconds"] or 0)


def is_time(value: Json) -> bool:
    return instant(value) is not None
