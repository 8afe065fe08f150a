"""Times as an exam's file gives them: on the course's wall clock, or with an offset from UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

YEARS = range(2000, 2200)
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d?\d):(\d\d(?::\d\d)?) ?(Z|[+-]\d\d:\d\d)?")


def read_time(text: str) -> datetime | None:
    if found := _TIME.fullmatch(text):
        day, hour, minutes, offset = found.groups("")
        with suppress(ValueError):
            time = datetime.fromisoformat(f"{day} {hour:0>2}:{minutes}{offset}")
            return time if time.year in YEARS else None
    return None


def write_time(time: datetime) -> str:
    return time.isoformat(" ", "seconds" if time.second else "minutes")


def instant(time: datetime, zone: ZoneInfo) -> datetime:
    """In UTC, because Python adds to and compares local times as if the clocks never changed."""
    return time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC)


def clock_change_problem(time: datetime, zone: ZoneInfo) -> str:
    """Why the time names no moment in the zone, or two. Empty if it names one."""
    first, second = (time.replace(tzinfo=time.tzinfo or zone, fold=fold) for fold in (0, 1))
    if first.timestamp() > second.timestamp():
        return f"The clocks go forward in {zone} that day, so there is no {time:%H:%M}. Choose another time."
    if first.timestamp() < second.timestamp():
        return (
            f"The clocks go back in {zone} that day, so {time:%H:%M} happens twice. Choose another time. "
            f"An exam's file can also say which: `{write_time(first)}` or `{write_time(second)}`."
        )
    return ""


def in_words(moment: datetime) -> str:
    """Such as "Mon 15 Mar 2027, 09:00 GMT". Django's `date` filter omits the zone when the clocks go back."""
    local = timezone.localtime(moment)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
