"""A course with something of everything in it is archived, copied and deleted."""

from datetime import timedelta

from django.apps import apps
from django.db import transaction

from courses.models import Course
from mockterm.next_term.copies import copy_course
from mockterm.next_term.deletion import begin_deletion, delete_batch
from review.regrades.batches import run_batch
from review.regrades.models import Regrade
from tests.support.audiences import AUDIENCES

WORKS_IF_ARCHIVED = """
    campus:send_again campus:unlink
    exams:flag exams:save exams:save_working exams:submit
    next_term:archive next_term:copy next_term:delete next_term:leave
    questions:preview review:export review:gradebook
"""
COPIED = """
    answered_offers attachments enrolments exams exclusions images question question_drafts reservations
    syllabus
"""
LEFT_BEHIND = "campus_links invitations regrades roster_imports"


def test_an_archived_course_can_be_read_and_refuses_forms(site, course, student, ta, instructor, client_of):
    people = {"instructor": instructor, "ta": ta, "student": student}
    clients = {role: client_of(each) for role, each in people.items()}
    accepted = set()

    def status_of(send, address):
        with transaction.atomic():
            status = send(address).status_code
            transaction.set_rollback(True)
        return status

    Course.objects.update(is_archived=True)
    for name, audience in AUDIENCES.items():
        if audience and {"course_id", "attempt_id"} & set(site.parameters[name]):
            client = clients[
                "ta" if name == "review:gradebook" else max(set(audience) & set(people), key=len)
            ]
            assert status_of(client.get, site.address(name)) in (200, 302, 400, 405), name
            if status_of(client.post, site.address(name)) != 409:
                accepted.add(name)
    assert accepted == set(WORKS_IF_ARCHIVED.split())


def test_an_archived_course_offers_just_the_buttons_that_work(page_of, site, student, instructor):
    def states(page, name):
        """Whether each of the page's buttons is turned on."""
        page.goto(site.address(name))
        return {button.is_enabled() for button in page.locator("main button:visible").all()}

    Course.objects.update(is_archived=True)
    learner, teacher = page_of(student), page_of(instructor)
    for name in "practice:topics", "practice:drill":
        assert states(learner, name) == {False}, name
    for name in "exams:accommodations", "practice:syllabus":
        assert states(teacher, name) == {False}, name
    for name in "courses:settings", "next_term:copy", "next_term:delete", "review:export":
        assert states(teacher, name) == {True}, name


def test_all_that_belongs_to_a_course_is_copied_or_meant_to_stay_behind():
    assert {each.name for each in Course._meta.related_objects} == {*COPIED.split(), *LEFT_BEHIND.split()}


def test_deleting_leaves_nothing_of_the_course_and_all_of_its_copy(site, course, instructor, client_of):
    def counts():
        names = "campus", "courses", "exams", "practice", "review"
        ours = (apps.get_app_config(name).get_models() for name in names)
        return {
            model.__name__: count for models in ours for model in models if (count := model.objects.count())
        }

    copy = copy_course(instructor, "Next", timedelta(0), with_staff=False)
    Regrade.objects.update(state=Regrade.State.APPLYING)
    running = Regrade.objects.get()
    begin_deletion(course)
    assert client_of(instructor).get(course.get_absolute_url()).status_code == 404
    assert not running.lock_if_unchanged()
    while delete_batch(course.pk):
        assert not run_batch(running.pk, running.turn)
    assert not delete_batch(course.pk)
    assert not delete_batch(copy.pk)
    assert counts() == {
        "User": 5,
        "Course": 1,
        "Enrolment": 1,
        "Exam": copy.exams.count(),
        "Platform": 1,
        "Identity": 1,
    }
    assert all(question.current.pool.exists() for question in copy.question_set.all())
