"""Shows a student how their answer was read. It uses the form of the answer, and never the key."""

import logging
from dataclasses import dataclass
from typing import Literal

from django.utils.html import escape, format_html

from grading import Form, Reading, TooMuchWork, Unreadable, is_typed, read
from grading.arithmetic.effort import Allowance, allowing
from questions.markup import render_maths

logger = logging.getLogger(__name__)

Status = Literal["blank", "read", "unreadable"]
WORK_FOR_A_BOX = 500  # of a table, which may hold dozens of ordinary answers
NOT_WORKED_OUT = "Too much work to show. Marking allows more, but a simpler answer is safer."


@dataclass(frozen=True)
class Echo:
    status: Status
    html: str = ""  # the reading, or why there is none

    @property
    def reading(self) -> str:
        return self.html if self.status == "read" else ""


def echo(form: Form | None, text: str) -> Echo:
    if not text.strip():
        return Echo("blank")
    if form is None:  # only a person can read it
        return Echo("read")
    try:
        with allowing(Allowance(Allowance.GLANCE + WORK_FOR_A_BOX * len(form.boxes))):
            reading = read(text, form)
        return Echo("read", _as_html(reading) if is_typed(form) and reading.latex else "")
    except Unreadable as error:
        return Echo("unreadable", escape(str(error)))
    except TooMuchWork:
        return Echo("read", format_html("<small>{}</small>", NOT_WORKED_OUT))
    except Exception:  # one answer must not take down the page on which it can be changed, or marked by hand
        logger.exception("Could not read an answer")
        return Echo("unreadable", "A fault of ours stopped this from being read. Try writing it another way.")


def _as_html(reading: Reading) -> str:
    html = render_maths(rf"\displaystyle {reading.latex}")
    if reading.approximation:
        sign, value = "≈" if reading.is_rounded else "=", reading.approximation.replace("-", "−")
        html += f' <span class="value-read">{sign} {escape(value)}</span>'
    return html
