from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from courses.compiled import compiled_once
from courses.models import Enrolment, Invitation, Upload


@compiled_once
def students_named(name, course_id):
    students = Enrolment.objects.filter(course=course_id, role="student", name=name)
    return students.select_related("user")


def test_each_call_has_its_own_arguments_and_the_rows_of_that_moment(course, member, ta):
    assert students_named("ann", course.pk) == []
    ann, odd = member("ann"), member("o'%s")
    assert students_named("ann", course.pk) == [ann]
    assert students_named(course_id=course.pk, name="o'%s") == [odd]
    assert students_named("ann", course.pk + 1) == students_named("ta", course.pk) == []


def test_related_rows_come_in_the_same_query(course, student, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert students_named("student", course.pk)[0].user.email == "student@example.edu"


def test_times_and_uuids_are_compared_as_they_are_stored(course, student):
    soon = timezone.now() + timedelta(seconds=1)
    Invitation.objects.create(course=course, name="due", expires_at=soon)
    live = compiled_once(lambda now: Invitation.objects.filter(expires_at__gt=now).values_list("expires_at"))
    assert live(soon - timedelta(microseconds=1)) == [(soon,)]
    assert live(soon) == []
    upload = Upload.objects.create(sender=student, data=b"")
    assert compiled_once(lambda pk: Upload.objects.filter(pk=pk))(upload.pk) == [upload]


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_get_one_anothers_rows(course, member):
    names = [member(name).name for name in "abcd"]

    def found(name):
        try:
            return {row.name for _ in range(100) for row in students_named(name, course.pk)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(found, names)) == [{name} for name in names]
