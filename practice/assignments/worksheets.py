"""Gives a student their copy of an assignment, and deals each try at its questions."""

from django.db import transaction

from courses.models import Enrolment
from exams.definition.selection import choose_questions
from exams.definition.terms import terms_for
from exams.definition.times import in_words
from exams.models import AssignedQuestion, Attempt, Exam, Worksheet
from exams.sitting.attempts import NotAllowed, held_unchanged, limit_starts
from exams.sitting.dealing import items_seen_by
from practice.assignments.first_checks import was_marked_elsewhere
from practice.drills.new_drill import MOST_DRILLS, deal_drill
from practice.models import Drill
from questions.models import Question


def worksheet_of(enrolment: Enrolment, assignment: Exam) -> Worksheet | None:
    return enrolment.worksheets.filter(exam=assignment, is_preview=enrolment.is_staff).first()


def obstacle_to_working(enrolment: Enrolment, assignment: Exam) -> str:
    """In words for the student. The due date is none: later work is practice, and an extension counts it."""
    if not (assignment.published or enrolment.is_staff):
        return "This assignment is not published."
    terms = terms_for(enrolment, assignment)
    if terms.opens and terms.is_upcoming:
        return f"This assignment opens on {in_words(terms.opens)}."
    return ""


def obstacle_to_trying(enrolment: Enrolment, assigned: AssignedQuestion) -> str:
    """Only an exam that is being sat holds a question back, as its solutions may never be released."""
    sitting = items_seen_by(enrolment).filter(
        attempt__state=Attempt.State.OPEN,
        attempt__purpose__in=[Attempt.Purpose.EXAM, Attempt.Purpose.PERSONAL],
        attempt__enrolment__is_active=True,
        variant__version__question__slug=assigned.question.slug,
    )
    if item := sitting.select_related("attempt").first():
        return f"This question is also in “{item.attempt.title}”, which you are sitting. Submit that first."
    return obstacle_to_working(enrolment, assigned.worksheet.exam)


@transaction.atomic
def start_worksheet(enrolment: Enrolment, assignment: Exam) -> Worksheet:
    """A student's own, begun now if need be. Staff get a new preview. Raises `NotAllowed` or `NotReady`."""
    assignment = held_unchanged(assignment)
    enrolment.lock()
    if obstacle := obstacle_to_working(enrolment, assignment):
        raise NotAllowed(obstacle)
    if worksheet := worksheet_of(enrolment, assignment):
        if not worksheet.is_preview:
            return worksheet
        worksheet.delete()
    paper = choose_questions(assignment.spec, enrolment.course)
    worksheet = enrolment.worksheets.create(
        exam=assignment, is_preview=enrolment.is_staff, points=assignment.spec.points
    )
    AssignedQuestion.objects.bulk_create(
        AssignedQuestion(
            worksheet=worksheet,
            position=position,
            section=section.title,
            question=question,
            points=section.points,
        )
        for position, (section, question) in enumerate(paper, start=1)
    )
    return worksheet


@transaction.atomic
def start_try(enrolment: Enrolment, assigned: AssignedQuestion) -> Drill:
    """A drill on fresh numbers, or the last one if nothing of it is marked yet. Raises `NotAllowed`."""
    enrolment.lock()
    if obstacle := obstacle_to_trying(enrolment, assigned):
        raise NotAllowed(obstacle)
    question = _question_to_deal(enrolment, assigned)
    last = Drill.objects.filter(attempt__assigned=assigned).order_by("attempt__started_at").last()
    if last and _is_unspent(last) and last.item.variant.version_id == question.current_id:
        return last
    limit_starts(enrolment.attempts.filter(purpose=Attempt.Purpose.DRILL), "drills", MOST_DRILLS)
    drill = deal_drill(enrolment, question, assigned)
    if was_marked_elsewhere(drill.item) and not enrolment.is_staff:
        raise NotAllowed(
            "You have had feedback on every set of numbers that this question has, "
            "so another try could earn nothing. Ask your instructor if you need one."
        )
    return drill


def _question_to_deal(enrolment: Enrolment, assigned: AssignedQuestion) -> Question:
    """The course's newest text. One that has left the course stays for those who were assigned it."""
    dealable = Question.objects.dealable()
    question = dealable.of_course(enrolment.course).filter(slug=assigned.question.slug).first()
    question = question or dealable.filter(pk=assigned.question_id).first()
    if question is None:
        raise NotAllowed("This question has failed a check, and waits for your instructor to mend it.")
    return question


def _is_unspent(drill: Drill) -> bool:
    return not (drill.steps_shown or drill.checks.exists() or was_marked_elsewhere(drill.item))
