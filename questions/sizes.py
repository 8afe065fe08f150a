"""The one limit on a variant's size. It counts what is stored: texts as HTML, figures and keys."""

import math

import msgspec

from questions.content import Content
from questions.format.problem import Problem
from questions.format.template import read_template

MAX_KILOBYTES = 200
LEAST_BYTES_IN_A_CELL = len('<td style="text-align:center"></td>')


def kilobytes_of(thing: object) -> int:
    return math.ceil(len(msgspec.json.encode(thing)) / 1000)


def check_variant_size(content: Content, source: str) -> None:
    """Raises `Problem` at the line of its largest piece."""
    if (kilobytes := kilobytes_of(content)) <= MAX_KILOBYTES:
        return
    template = read_template(source)
    pieces = [(template.prompt.line, content.prompt), (template.solution.line, content.solution)]
    lines = [section.line for section in template.sections.values()]
    line, _ = max([*pieces, *zip(lines, content.parts, strict=False)], key=lambda pair: kilobytes_of(pair[1]))
    raise _too_large(kilobytes, line)


def check_piece_size(least_bytes: int, line: int) -> None:
    """Refuses a table or a text before any time is spent on it, if it alone is over the limit."""
    if least_bytes > 1000 * MAX_KILOBYTES:
        raise _too_large(math.ceil(least_bytes / 1000), line)


def _too_large(kilobytes: int, line: int) -> Problem:
    return Problem(
        line,
        f"This makes the variant at least {kilobytes:,} kB, and the limit is {MAX_KILOBYTES} kB. "
        "Show fewer rows, less text or simpler plots.",
    )
