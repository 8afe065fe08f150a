"""The demo's simulated class, which sits its exams and then practises, in short batches."""

from collections import Counter
from datetime import timedelta
from random import Random

from django.conf import settings
from django.utils import timezone

from courses.models import Course, Enrolment
from exams.definition.selection import NotReady, can_be_dealt
from exams.models import Attempt, Exam
from mockterm.demo.attempts import sit
from mockterm.demo.drills import ASSIGNMENT, practise, skill_of
from questions.checking.report import DEFAULT_VARIANTS
from questions.models import Question, Version
from questions.pools import BATCH, add_variants
from questions.topics import teaching_order
from review.progress.tasks import refresh_if_due
from review.results.latest import analyses_of

STUDENTS = 120
SECTIONS = ("Tutorial 1", "Tutorial 2", "Tutorial 3")
# For each exam, in the order that they are sat: the share of the class that tries it once, twice...
TURNOUT = {"core-midterm": (0.93, 0.3, 0.08), "regression-midterm": (0.35,)}
SITTINGS_IN_A_BATCH = 20
SHARE_WHO_PRACTISE = 0.9
PRACTISING_IN_A_BATCH = 2


def enrol_simulated_class(course: Course) -> None:
    Enrolment.objects.bulk_create(
        Enrolment(course=course, name=f"Simulated student {n}", section=SECTIONS[n % 3], is_simulated=True)
        for n in range(1, STUDENTS + 1)
    )


def simulate_a_batch() -> bool:
    """False once nothing is left to do. What is left is read from the attempts, so a restart carries on."""
    students = list(Enrolment.objects.filter(is_simulated=True, is_active=True).select_related("course"))
    for slug in TURNOUT:
        exam = Exam.objects.filter(course__in={each.course_id for each in students}, slug=slug).first()
        if exam is None:
            continue
        due = _sittings_due(exam, students)
        if not due:
            continue
        if not _prepare_questions(exam):
            return True
        try:
            for student, tries in due[:SITTINGS_IN_A_BATCH]:
                _sit(student, exam, tries)
        except NotReady:
            continue  # it has been edited to ask for questions that there are not
        if len(due) <= SITTINGS_IN_A_BATCH:
            analyses_of([exam])
        return True
    return _practise_a_batch(students)


def _practise_a_batch(students: list[Enrolment]) -> bool:
    """They drill the questions that the class has met in exams, which are ready by now."""
    attempts = Attempt.objects.filter(enrolment__in=students)
    done = set(attempts.filter(purpose=Attempt.Purpose.DRILL).values_list("enrolment", flat=True))
    keen = [each for each in students if Random(f"keenness {each.pk}").random() < SHARE_WHO_PRACTISE]
    due = [student for student in keen if student.pk not in done]
    if not due:
        return False
    course = due[0].course
    met = attempts.filter(purpose=Attempt.Purpose.EXAM).values("items__variant__version__question")
    ready = Question.objects.of_course(course).dealable().filter(pk__in=met)
    questions = sorted(ready, key=lambda question: teaching_order(question.topic))
    if not questions:
        return False
    for student in due[:PRACTISING_IN_A_BATCH]:
        practise(student, questions, course.exams.filter(slug=ASSIGNMENT).first())
    if len(due) <= PRACTISING_IN_A_BATCH:
        refresh_if_due(course)
    return True


def _sittings_due(exam: Exam, students: list[Enrolment]) -> list[tuple[Enrolment, int]]:
    """Each with the number of times that its student has tried before."""
    done = Counter(exam.attempts.values_list("enrolment", flat=True))
    return [
        (student, tries)
        for tries, share in enumerate(TURNOUT[exam.slug])
        for student in students
        if tries >= done[student.pk] and Random(f"keenness {student.pk}").random() < share
    ]


def _prepare_questions(exam: Exam) -> bool:
    """Whether they are ready. Slips show across many variants, so a fixed paper gets plenty first."""
    if _visitors_are_waiting(exam.course):
        return False
    offered = [
        question
        for question in Question.objects.of_course(exam.course).filter(course=None)
        if exam.spec.offers(question.slug, question.topic)
    ]
    versions = Version.objects.filter(pk__in=[question.latest_id for question in offered], problem="")
    if versions.filter(passed=False).exists():
        return False
    plenty = min(DEFAULT_VARIANTS, settings.POOL_SIZE)
    small = versions.filter(exhausted=False, setback="", pool_size__lt=plenty).first()
    if small and len(offered) <= exam.spec.question_count:
        add_variants(small, min(BATCH, plenty - small.pool_size))
        return False
    return True


def _visitors_are_waiting(course: Course) -> bool:
    """Whether an exam still lacks its first variants, which come before the simulated class."""
    built_in = Question.objects.built_into(course).filter(is_withdrawn=False)
    unchecked = built_in.filter(latest__passed=False, latest__problem="", latest__setback="")
    return unchecked.exists() and not all(map(can_be_dealt, course.exams.filter(published=True)))


def _sit(student: Enrolment, exam: Exam, tries: int) -> None:
    skill = skill_of(student) + 0.6 * tries
    random = Random(f"{student.pk} {exam.slug} {tries}")
    days_ago = len(TURNOUT[exam.slug]) - tries - random.uniform(0.1, 0.9)
    sit(student, exam, skill, timezone.now() - timedelta(days=days_ago), random)
