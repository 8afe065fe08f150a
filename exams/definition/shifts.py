"""Moves an exam's times by whole days, and leaves the rest of its file as it was written."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from exams.definition.spec import read_spec
from exams.definition.times import YEARS, clock_change_problem, instant, read_time, write_time
from questions.format.fields import plain_spaces

TIME_SETTINGS = ("opens", "closes", "due")


class OutOfRange(Exception):
    """An exam's file cannot hold the time."""


def shifted_source(source: str, by: timedelta, zone: ZoneInfo) -> str:
    times = [field for name, field in read_spec(source).fields.items() if name in TIME_SETTINGS]
    for field in reversed(times):  # so that the places of those before it stay true
        text = field.text("A time")
        if time := read_time(text):
            start, end = field.node.start_mark.index, field.node.end_mark.index
            moved = plain_spaces(source[start:end]).replace(text, write_time(shifted_time(time, by, zone)))
            source = source[:start] + moved + source[end:]
    return source


def shifted_time(time: datetime, by: timedelta, zone: ZoneInfo) -> datetime:
    """The same time on the wall clock. If the clocks skip it, an hour on; if they repeat it, the first."""
    moved = instant(time, zone).astimezone(zone).replace(tzinfo=None, fold=0) + by
    if moved.year not in YEARS:
        raise OutOfRange
    if clock_change_problem(moved, zone):
        return instant(moved, zone).astimezone(zone)  # which is written with its offset
    return moved
