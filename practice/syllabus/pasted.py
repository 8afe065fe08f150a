"""Reads a pasted schedule: on each line a topic or an area, and a date, "open" or "closed"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import dropwhile

from django.core.exceptions import ValidationError

from courses.forms import Day
from courses.search import plain
from practice.syllabus.openings import Opening
from questions.topics import name_of, topic_and_wider

MOST_ERRORS = 10
# Not 3/4/2027, which is a day in March to some and in April to others.
_DAY = Day(input_formats=["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"])
_OPENING = r"open|closed|\d{4} \d\d? \d\d?|\d\d? [a-z]+ \d{4}|[a-z]+ \d\d? \d{4}"
_LINES = [
    re.compile(rf"(?P<name>.+?) (?P<opening>{_OPENING})"),
    re.compile(rf"(?P<opening>{_OPENING}) (?P<name>.+)"),
]


def read_schedule(text: str, topics: Sequence[str]) -> dict[str, Opening]:
    """A later line overrides an earlier one. Raises `ValidationError`, which names the bad lines."""
    known = _paths_by_name(topics)
    openings: dict[str, Opening] = {}
    errors = []
    lines = [(number, _words(line)) for number, line in enumerate(text.splitlines(), start=1) if _words(line)]
    below_headings = list(dropwhile(lambda line: _is_heading(line[1], known), lines))
    for number, words in below_headings or lines:
        try:
            path, opening = _read_line(words, known)
        except ValidationError as error:
            errors.append(f"Line {number}: {error.messages[0]}")
        else:
            openings |= {topic: opening for topic in topics if path in topic_and_wider(topic)}
    if errors:
        raise ValidationError(errors[:MOST_ERRORS])
    return openings


def _is_heading(words: str, known: dict[str, set[str]]) -> bool:
    """A title, or a spreadsheet's header: it has neither a topic nor an opening."""
    has_a_topic = any(f" {name} " in f" {words} " for name in known)
    return not has_a_topic and not any(pattern.fullmatch(words) for pattern in _LINES)


def _read_line(words: str, known: dict[str, set[str]]) -> tuple[str, Opening]:
    found = next(filter(None, (pattern.fullmatch(words) for pattern in _LINES)), None)
    if found is None:
        raise ValidationError(
            "Give a topic, and “open”, “closed” or a date such as 2027-09-06 or 6 Sep 2027."
        )
    paths = sorted(known.get(found["name"], ()))
    if not paths:
        raise ValidationError(f"This course has no topic or area called “{found['name'][:80]}”.")
    if len(paths) > 1:
        raise ValidationError(f"This could be {' or '.join(paths)}. Write the one that you mean.")
    if found["opening"] == "open":
        return paths[0], "open"
    if found["opening"] == "closed":
        return paths[0], "closed"
    day: date = _DAY.clean(found["opening"])
    return paths[0], day


def _paths_by_name(topics: Sequence[str]) -> dict[str, set[str]]:
    """A path always means itself, even if it is also another's name."""
    paths = {path for topic in topics for path in topic_and_wider(topic)}
    known = defaultdict(set)
    for path in paths:
        known[_words(name_of(path))].add(path)
    return known | {_words(path): {path} for path in paths}


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", plain(text)))
