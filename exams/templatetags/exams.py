from django import template
from django.utils.safestring import mark_safe

from courses.models import Course
from exams.definition.times import in_words
from exams.models import Exam
from exams.sitting.previews import preview_token
from questions.models import Question

register = template.Library()
register.filter("in_words", in_words)
register.filter("preview_token", preview_token)


@register.simple_tag
def exams_dealing(question: Question, course: Course) -> list[Exam]:
    """The published exams that list the question, or draw from its topic."""
    return [
        exam
        for exam in course.exams.filter(published=True).order_by("pk")
        if exam.spec.offers(question.slug, question.topic)
    ]


@register.filter
def with_wrong_line(items: str, number: int | None) -> str:
    """The HTML of a working's lines, with one of them picked out."""
    opening = f'<li value="{number}"'
    return mark_safe(items.replace(f"{opening}>", f'{opening} class="is-wrong"><strong>✗ Wrong</strong>', 1))
