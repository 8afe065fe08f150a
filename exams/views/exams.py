from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_members
from courses.repeats import repeatable
from exams.access import get_exam_or_404, visible_exams
from exams.definition.first_steps import first_steps
from exams.definition.losses import losses_of
from exams.definition.offers import Offers
from exams.definition.selection import NotReady, can_be_dealt
from exams.definition.spec import Section
from exams.definition.terms import terms_of
from exams.definition.validation import validate_sections
from exams.grades.lateness import due_date_of
from exams.grades.release_policy import feedback_by_exam, last_closing_times
from exams.grades.standing import sittings_of, standing_at, standings
from exams.models import Attempt, Exam
from exams.sitting.attempts import NotAllowed, TooManyStarts, start_attempt
from exams.sitting.deadlines import being_sat
from questions.bank_search import search
from questions.format.problem import Problem
from questions.models import Question

SMALL_POOL = 10


@for_members
def exam_list(request: CourseRequest) -> HttpResponse:
    enrolment, exams = request.enrolment, visible_exams(request)
    sittings, listed = sittings_of(enrolment), {exam.pk for exam in exams}
    context = {
        "standings": standings(enrolment, [exam for exam in exams if not exam.spec.is_assignment], sittings),
        "assignments": [(exam, terms_of(exam)) for exam in exams if exam.spec.is_assignment],
        "other_sittings": [each for each in sittings if each.attempt.exam_id not in listed],
        "failing": Question.objects.of_course(enrolment.course).failing().select_related("current"),
        "first_steps": first_steps(enrolment) if enrolment.may_edit else None,
        "offers": Offers(enrolment.course) if enrolment.may_edit else None,
        "losses": losses_of(enrolment.course, exams) if enrolment.is_staff else [],
    }
    return render(request, "exams/list.html", context)


@for_members
def exam_detail(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_exam_or_404(request, slug)
    if exam.spec.is_assignment and not request.enrolment.is_staff:
        return redirect("practice:assignment", exam.course_id, slug)
    standing = standing_at(request.enrolment, exam)
    context: dict[str, object] = {"exam": exam, "standing": standing}
    if request.enrolment.is_staff:
        return render(request, "exams/overview.html", context | _for_staff(exam))
    context["not_ready"] = not standing.obstacle and not can_be_dealt(exam)
    return render(request, "exams/detail.html", context)


def _for_staff(exam: Exam) -> dict[str, object]:
    context: dict[str, object] = {
        "attempt_count": exam.attempts.filter(purpose=Attempt.Purpose.EXAM).count(),
        "contents": _contents(exam),
        "losses": losses_of(exam.course, [exam]),
        "not_ready": not can_be_dealt(exam),
        "sitting_count": being_sat(exam).count(),
        "last_closing_time": last_closing_times([exam]).get(exam.pk),
        "shown": feedback_by_exam([exam])[exam.pk],
    }
    if exam.spec.is_assignment:
        context["attempt_count"] = exam.worksheets.filter(is_preview=False).count()
        context["due_date"] = due_date_of(exam, terms_of(exam))
        context["small_pools"] = _small_pools(exam)
    try:
        validate_sections(exam.spec, exam.course)
    except Problem as problem:
        context["problem"] = problem
    return context


def _small_pools(exam: Exam) -> list[Question]:
    """The questions of which a student may soon have seen every variant."""
    bank = Question.objects.of_course(exam.course).dealable()
    small = bank.filter(current__exhausted=True, current__pool_size__lt=SMALL_POOL)
    return [question for question in small if exam.spec.offers(question.slug, question.topic)]


def _contents(exam: Exam) -> list[tuple[Section, list[Question]]]:
    """Each section, with those of the questions it names that the bank has."""
    sections = exam.spec.sections
    named = search(exam.course).filter(slug__in=[slug for each in sections for slug in each.questions])
    bank = {question.slug: question for question in named}
    return [(each, [bank[slug] for slug in each.questions if slug in bank]) for each in sections]


@repeatable
@require_POST
@for_members
def start(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_exam_or_404(request, slug)
    try:
        return redirect(start_attempt(request.enrolment, exam))
    except TooManyStarts as refusal:
        messages.warning(request, str(refusal))
        return redirect(exam)
    except (NotAllowed, NotReady):
        return redirect(exam)  # which says why not
