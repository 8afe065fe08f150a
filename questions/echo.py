"""Shows a student how their answer was read. It uses the form of the answer, and never the key."""

from dataclasses import dataclass
from typing import Literal

from django.utils.html import escape

from grading import Form, Reading, Unreadable, read
from questions.markup import render_maths


@dataclass(frozen=True)
class Echo:
    status: Literal["blank", "read", "unreadable"]
    html: str = ""


def echo(form: Form | None, text: str) -> Echo:
    if not text.strip():
        return Echo("blank")
    if form is None:  # a written answer
        return Echo("read")
    try:
        reading = read(text, form)
    except Unreadable as error:
        return Echo("unreadable", escape(str(error)))
    return Echo("read", "" if form.options else reading_as_html(reading))


def reading_as_html(reading: Reading) -> str:
    html = render_maths(rf"\displaystyle {reading.latex}")
    if reading.approximation:
        sign, value = "≈" if reading.is_rounded else "=", reading.approximation.replace("-", "−")
        html += f' <span class="value-read">{sign} {escape(value)}</span>'
    return html
