from difflib import unified_diff
from itertools import islice
from typing import NamedTuple

KINDS = {"+": "added", "-": "removed", " ": "same", "@": "gap"}


class DiffLine(NamedTuple):
    kind: str
    text: str


def diff(old: str, new: str) -> list[DiffLine]:
    """The lines that changed, with a few around them. Nothing if the texts are the same."""
    lines = unified_diff(old.split("\n") if old else [], new.split("\n"), lineterm="")
    return [DiffLine(KINDS[line[0]], line[1:]) for line in islice(lines, 3, None)]  # past the headers
