"""What becomes of the exam, its terms and its clock."""

from datetime import timedelta
from decimal import Decimal
from math import ceil

from django.db.models import F

from exams.grades.marking import grade_attempt
from exams.models import Attempt
from exams.sitting.attempts import close_expired_attempts
from questions.models import Question
from tests.support.exams import from_now, url_of
from tests.walk.marks import marks_of, stored_marks
from tests.walk.steps.helpers import check_staff_marks_stand, some_open_attempt
from tests.walk.steps.students import answer_some
from tests.walk.world import exam_file


def edit_the_exam(world):
    source = exam_file(
        minutes=world.pick([30, 60, 90]),
        points=world.pick([7, 10]),
        counted_attempt=world.pick(["first", "best", "last"]),
        closes=world.pick([None, None, from_now(20), from_now(100)]),
    )
    world.instructor.form(url_of("file", world.exam), "#editor").submit(source=source)
    world.exam.refresh_from_db()
    assert world.exam.source == source


def give_more(world):
    """More minutes or attempts than the student has been given so far."""
    student, giver = world.pick(world.students).enrolment, world.pick(world.staff)
    given = student.accommodations.values("extra_minutes", "extra_attempts").first()
    given = given or {"extra_minutes": 0, "extra_attempts": 0}
    minutes, attempts = world.pick([(10, 0), (0, 1), (5, 1)])
    student.refresh_from_db()
    if minutes and not given["extra_minutes"]:  # they take the place of the multiplier's
        given["extra_minutes"] = student.extra_minutes_on(world.exam.spec.minutes)
    form = giver.form(f"{url_of('accommodations', world.exam)}?student={student.pk}", "#grant")
    form.submit(
        extra_minutes=given["extra_minutes"] + minutes, extra_attempts=given["extra_attempts"] + attempts
    )
    for attempt in world.attempts:
        deadline = Attempt.objects.get(pk=attempt.pk).deadline
        if attempt.is_open and attempt.enrolment_id == student.pk:
            assert deadline >= attempt.deadline + timedelta(minutes=minutes)
        else:
            assert deadline == attempt.deadline


def raise_a_multiplier(world):
    student, giver = world.pick(world.students).enrolment, world.pick(world.staff)
    student.refresh_from_db()
    multiplier = min(student.time_multiplier + Decimal("0.25"), 5)
    gained = ceil(world.exam.spec.minutes * (multiplier - 1)) - student.extra_minutes_on(
        world.exam.spec.minutes
    )
    if student.accommodations.filter(extra_minutes__gt=0).exists():
        gained = 0
    giver.form(giver.url("exams:multipliers"), "#grant").submit(people=student.email, multiplier=multiplier)
    for attempt in world.attempts:
        deadline = Attempt.objects.get(pk=attempt.pk).deadline
        if attempt.is_open and attempt.enrolment_id == student.pk and gained:
            assert deadline >= attempt.deadline + timedelta(minutes=gained)
        else:
            assert deadline == attempt.deadline


def give_a_section_longer(world):
    """A window that closes after any that it has had, and after any attempt could end."""
    form = world.pick(world.staff).form(url_of("accommodations", world.exam), "#window")
    opens, closes = (f"{from_now(each):%Y-%m-%dT%H:%M}" for each in (-5, 10_000 + world.steps_taken))
    form.submit(**{"window-section": "Evening", "window-opens": opens, "window-closes": closes})


def change_the_syllabus(world):
    """It is about practice, so it moves no mark and no deadline."""
    topic = world.pick(Question.objects.order_by("pk").values_list("topic", flat=True))
    form = world.instructor.form(world.instructor.url("practice:syllabus"), "form:has([value=paste])")
    form.submit(**{"paste-schedule": f"{topic}, {world.pick(['open', 'closed', '2199-01-01'])}"})


def archive_for_a_moment(world):
    """An open attempt saves all the while."""
    page, form = world.instructor.url("courses:settings"), "form[action$='/archive/']"
    some_open_attempt(world)
    world.instructor.form(page, form).submit(archived="")
    answer_some(world)
    world.instructor.form(page, form).submit()


def let_time_pass(world):
    passed = timedelta(minutes=23, seconds=17)  # so that no deadline falls within seconds of now
    Attempt.objects.update(started_at=F("started_at") - passed, deadline=F("deadline") - passed)
    for attempt in world.attempts:
        attempt.deadline -= passed
    close_expired_attempts()


def run_the_grader(world):
    attempt = world.attempt_at(world.pick(world.places("waiting")))
    grade_attempt(attempt.pk)
    places = marks_of(attempt, world.marks)
    check_staff_marks_stand(places, stored_marks())
    return places


STEPS = {  # and how often each is chosen
    edit_the_exam: 2,
    give_more: 2,
    raise_a_multiplier: 1,
    give_a_section_longer: 1,
    change_the_syllabus: 1,
    archive_for_a_moment: 1,
    let_time_pass: 1,
    run_the_grader: 8,
}
