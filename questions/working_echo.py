"""Shows a student how each line of their working was read. Like any echo, it never sees the key."""

import logging
from collections.abc import Iterator

from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from grading import Form, TooMuchWork
from grading.arithmetic.effort import Allowance, allowing
from grading.working.lines import Line, numbered, read_line
from grading.working.rules import WorkingRules
from questions.echo import Echo
from questions.markup import render_maths

logger = logging.getLogger(__name__)

ALLOWANCE = 2 * Allowance.GLANCE


def working_echo(form: Form | None, text: str) -> Echo:
    """A list with an item for each line that is not blank. No working is unreadable as a whole."""
    if not text.strip():
        return Echo("blank")
    lines = numbered(text)
    shown: list[str] = []
    try:
        with allowing(Allowance(ALLOWANCE)):
            shown.extend(map(_as_html, _read(lines, form)))
    except TooMuchWork:
        pass
    except Exception:  # it must still be saved
        logger.exception("Could not read some working")
    shown += [format_html('<code class="typed">{}</code>', line) for _, line in lines[len(shown) :]]
    items = zip((number for number, _ in lines), shown, strict=True)
    return Echo("read", format_html_join("", '<li value="{}">{}</li>', items))


def _read(lines: list[tuple[int, str]], form: Form | None) -> Iterator[Line]:
    if form is not None:
        rules = WorkingRules.of(form)
        yield from (read_line(number, line, rules) for number, line in lines)


def _as_html(line: Line) -> str:
    if not line.members:
        return format_html(
            '<span class="typed">{}</span> <small>Not checked{}</small>', line.text, _why(line)
        )
    maths = mark_safe(render_maths(rf"\displaystyle {line.latex}"))
    return format_html('<span class="typed">{}</span> {}', line.label, maths) if line.label else maths


def _why(line: Line) -> str:
    """A remark in words needs no reason."""
    is_prose = not any(char in line.text for char in "0123456789=+*/^()")
    return "" if is_prose else f": {line.problem}"
