"""Draws a part with the templates of its family, which are in templates/parts/.

An entry is a part with what was answered, on a paper or in the author's preview. Each template sees only
what its tag is given, so a page that holds the keys back cannot show one by accident.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from django import template
from django.template.loader import render_to_string

from questions.content import Part

register = template.Library()


class AnsweredPart(Protocol):
    part: Part


def _draw(name: str, part: Part, **values: Any) -> str:
    return render_to_string(f"parts/{part.family}/{name}.html", {"part": part, **values})


@register.simple_tag
def answer_input(entry: AnsweredPart, on_paper: bool = False, for_author: bool = False) -> str:
    """Where the answer is given: a field, or room to write on paper."""
    return _draw("input", entry.part, entry=entry, on_paper=on_paper, for_author=for_author)


@register.simple_tag
def given_answer(entry: AnsweredPart, beside_key: bool = False) -> str:
    """An answer that is not blank, with nothing about whether it is right."""
    return _draw("given", entry.part, entry=entry, beside_key=beside_key)


@register.simple_tag
def answer_key(
    part: Part,
    answer: str = "",
    met: Sequence[int] | None = None,
    for_staff: bool = False,
    brief: bool = False,
    beside_input: bool = False,
) -> str:
    """What is right. Staff also see the declared mistakes and the rubric. A brief key has no labels.

    `met` is that of the answer's mark, if the grader gave it one.
    """
    return _draw(
        "key", part, answer=answer, met=met, for_staff=for_staff, brief=brief, beside_input=beside_input
    )


@register.filter
def rows(part: Any, answer: str) -> Any:
    """A part's options, cells or steps, as its family lays them out with an answer."""
    return part.rows(answer)


@register.inclusion_tag("parts/_precision.html")
def precision_note(entries: Iterable[AnsweredPart]) -> dict[str, bool]:
    """Said once on a paper, instead of under every box."""
    return {"applies": any(entry.part.follows_the_rounding_rule for entry in entries)}
