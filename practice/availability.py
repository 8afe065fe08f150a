"""Which questions a student may practise."""

from django.db.models import Q

from courses.models import Enrolment
from exams.grades.release_policy import with_solutions_shown
from exams.models import Attempt, Item
from questions.models import Question, QuestionQuerySet


def withheld_questions(enrolment: Enrolment) -> set[str]:
    """Ids of those kept for exams, and of those in an exam whose solutions the student may not see yet."""
    # Courses share the built-in questions, so an exam in another of the student's courses counts too.
    exams = Attempt.objects.filter(enrolment__user=enrolment.user_id, enrolment__is_active=True).exclude(
        purpose=Attempt.Purpose.DRILL
    )
    unreleased = exams.exclude(pk__in=with_solutions_shown(exams))
    shared = Q(attempt__enrolment=enrolment) | Q(variant__version__question__course=None)
    in_exams = Item.objects.filter(shared, attempt__in=unreleased)
    return {
        *in_exams.values_list("variant__version__question__slug", flat=True),
        *enrolment.course.reservations.values_list("slug", flat=True),
    }


def open_questions(enrolment: Enrolment) -> QuestionQuerySet:
    bank = Question.objects.of_course(enrolment.course).dealable()
    return bank.exclude(slug__in=withheld_questions(enrolment)).order_by("pk")
