"""Puts a formula sheet together from the refreshers of a paper's topics."""

from collections.abc import Iterable
from functools import lru_cache

from questions.markup import render_markdown
from questions.models import Question
from questions.topics import FORMULAS, refresher_for


def standard_formulas(questions: Iterable[Question]) -> str:
    """As Markdown. Each is there once, unless any of the questions asks for it."""
    wanted: set[str] = set()
    withheld: set[str] = set()
    for question in questions:
        withheld.update(question.not_on_sheet)
        if refresher := refresher_for(question.topic):
            wanted.update(refresher.formulas)
    return "\n\n".join(text for name, text in FORMULAS.items() if name in wanted - withheld)


@lru_cache(maxsize=512)
def as_html(markdown: str) -> str:
    """For built-in text, which a whole class asks for."""
    return render_markdown(markdown)
