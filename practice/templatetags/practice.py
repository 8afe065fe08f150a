from django import template

from exams.models import Attempt
from practice.drills.starting import missed_questions

register = template.Library()


@register.filter
def questions_to_practise(attempt: Attempt) -> int:
    return len(missed_questions(attempt.pk))
