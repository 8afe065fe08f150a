from django import template

from exams.feedback import feedback_for
from exams.models import Attempt
from practice.drills.starting import missed_questions

register = template.Library()


@register.filter
def questions_to_practise(attempt: Attempt) -> int:
    return len(missed_questions(attempt)) if feedback_for(attempt).solutions else 0
