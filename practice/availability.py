"""Which questions a student may practise."""

from django.db.models import Q

from courses.models import Course, Enrolment
from exams.grades.release_policy import with_solutions_shown
from exams.models import Attempt, Item
from practice.syllabus.openings import closed_topics
from questions.models import Question, QuestionQuerySet


def closed_to_all(course: Course) -> set[str]:
    """Ids of the questions that are kept for exams, or whose topic is not open."""
    untaught = Question.objects.of_course(course).filter(topic__in=closed_topics(course))
    return set(untaught.values_list("slug", flat=True).union(course.reservations.values_list("slug")))


def withheld_questions(enrolment: Enrolment) -> set[str]:
    """Ids of those that nobody may practise, and of those in an exam whose solutions are still hidden."""
    # Courses share the built-in questions, so an exam in another of the student's courses counts too.
    exams = Attempt.objects.filter(enrolment__user=enrolment.user_id, enrolment__is_active=True).exclude(
        purpose=Attempt.Purpose.DRILL
    )
    unreleased = exams.exclude(pk__in=with_solutions_shown(exams))
    shared = Q(attempt__enrolment=enrolment) | Q(variant__version__question__course=None)
    in_exams = Item.objects.filter(shared, attempt__in=unreleased)
    return {
        *in_exams.values_list("variant__version__question__slug", flat=True),
        *closed_to_all(enrolment.course),
    }


def open_questions(enrolment: Enrolment) -> QuestionQuerySet:
    bank = Question.objects.of_course(enrolment.course).dealable()
    return bank.exclude(slug__in=withheld_questions(enrolment)).order_by("pk")
