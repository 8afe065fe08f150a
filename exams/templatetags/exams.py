from django import template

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
        if any(section.offers(question.slug, question.topic) for section in exam.spec.sections)
    ]
