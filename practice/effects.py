"""What a change to a course would take out of its students' practice. See `courses.confirmation`."""

from collections.abc import Callable

from django.template.defaultfilters import pluralize

from courses.confirmation import Effect
from courses.models import Course, Role
from practice.availability import closed_to_all
from questions.models import Question
from questions.topics import name_of, teaching_order

MOST_NAMED = 6


def watch_practice(instance: Course, **_: object) -> Callable[[], list[Effect]]:
    before = _open_topics_by_id(instance)

    def compare() -> list[Effect]:
        lost = before.keys() - _open_topics_by_id(instance).keys()
        students = instance.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("name", "pk")
        if not (lost and students):
            return []
        topics = sorted({before[slug] for slug in lost}, key=teaching_order)
        names = "; ".join(map(name_of, topics[:MOST_NAMED]))
        if len(topics) > MOST_NAMED:
            names += f"; and {len(topics) - MOST_NAMED} more"
        text = f"They can no longer practise {len(lost)} question{pluralize(len(lost))}, on: {names}."
        return [Effect("Practice", text, list(students))]

    return compare


def _open_topics_by_id(course: Course) -> dict[str, str]:
    """The topic of each question that is open for practice, or will be once it has been checked."""
    bank = Question.objects.of_course(course).exclude(current__problem__gt="")
    return dict(bank.exclude(slug__in=closed_to_all(course)).values_list("slug", "topic"))
