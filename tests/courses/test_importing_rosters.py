from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from courses.enrolment import remove
from courses.models import Upload
from courses.roster.plan import plan_import
from courses.roster.reader import read_roster
from courses.sheets.sheet import BadFile
from courses.uploads import forget_old_uploads
from tests.support.rosters import GRADEBOOKS, load


def students(course):
    return course.enrolments.filter(role="student").order_by("pk")


@pytest.fixture
def browse(client_of, instructor):
    return client_of(instructor)


def send(browse, course, **fields):
    return browse.post(reverse("courses:roster", args=[course.pk]), fields, follow=True)


def confirm(browse, preview, **fields):
    fields["previewed"] = preview.context["plan"].fingerprint
    return browse.post(preview.request["PATH_INFO"], fields, follow=True)


def test_nothing_changes_until_the_preview_is_confirmed(browse, course):
    preview = send(browse, course, file=SimpleUploadedFile("grades.xls", GRADEBOOKS["blackboard"]))
    assert "3 to add" in preview.text
    assert not students(course)
    assert "3 added" in confirm(browse, preview).text
    assert "imported already" in confirm(browse, preview).text
    assert (students(course).count(), Upload.objects.count()) == (3, 0)


def test_a_stale_preview_imports_nothing(browse, course):
    preview = send(browse, course, text="a@x.edu")
    load(course, "b@x.edu")
    assert "changed after that preview" in confirm(browse, preview, remove_absent="on").text
    assert students(course).get().is_active


def test_a_bad_line_is_named_and_the_pasted_text_is_kept(browse, course):
    page = send(browse, course, text="\nAna <a@x.edu>\nTom <t@>")
    assert "Line 3" in page.text
    assert "Ana &lt;a@x.edu&gt;" in page.text


@pytest.mark.parametrize("roster", [*GRADEBOOKS.values(), "Wei Li\nLi Wei", "a@x.edu"], ids=lambda _: "")
def test_importing_twice_changes_nothing(course, roster):
    load(course, roster)
    before = list(students(course).values())
    plan = load(course, roster, remove_absent=True)
    assert (plan.new, plan.changed, plan.absent, list(students(course).values())) == ([], [], [], before)


def test_exports_of_several_systems_add_up_to_one_row_each(course):
    for roster in GRADEBOOKS.values():
        load(course, roster)
    details = students(course).values_list("name", "email", "login", "student_id", "section")
    assert len(details) == 3
    assert details[0] == ("Ana Example", "aexample@example.edu", "aexample", "0010001", "Lecture A1")


def test_a_name_matches_only_when_it_is_unique_and_nothing_contradicts_it(course):
    load(course, "Name,Email\nAna Example,a@x.edu\nWei Li,w1@x.edu\nWei Li,w2@x.edu\nTom Specimen,t@x.edu")
    entries = read_roster(b"Name,ID,Email\nAna Example,1,\nWei Li,2,\nTom Specimen,3,other@x.edu")
    plan = plan_import(course, entries)
    assert [(change.place.email, change.is_by_name) for change in plan.changed] == [("a@x.edu", True)]
    assert [person.student_id for person in plan.new] == ["2", "3"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Ana Example,0010001,zsample@example.edu", "Line 3: this fits both"),
        ("Ana Example,10001,", "Line 3: Ana Example has the ID 0010001, not 10001"),
        ("Someone Else,0010001,else@example.edu", "Line 3: Someone Else has an ID"),
        ("Ana Example,0010001,\nAna E,,aexample@example.edu", "Line 4: this and line 3"),
    ],
)
def test_a_row_at_odds_with_the_course_stops_the_whole_import(course, row, message):
    load(course, GRADEBOOKS["moodle"])
    before = list(students(course).values())
    with pytest.raises(BadFile, match=message):
        load(course, f"Name,ID,Email\nNew Student,7,\n{row}")
    assert list(students(course).values()) == before


def test_an_account_with_the_same_address_is_not_given_the_row(course, student):
    load(course, f"Name,Email,ID\nstudent,{student.email},7")
    assert list(students(course).values_list("user", "student_id")) == [(student.user_id, ""), (None, "7")]


def test_only_roster_students_are_removed_and_only_on_request(course, student, instructor):
    load(course, "a@x.edu\nb@x.edu")
    load(course, "a@x.edu")
    assert not course.enrolments.filter(is_active=False)
    load(course, "a@x.edu", remove_absent=True)
    assert course.enrolments.get(is_active=False).email == "b@x.edu"


def test_a_removed_student_stays_removed(course):
    load(course, "a@x.edu")
    remove(students(course).get())
    assert len(load(course, "a@x.edu").still_removed) == 1
    assert not students(course).get().is_active


def test_an_upload_is_its_senders_alone_and_is_soon_forgotten(browse, course, client_of, member):
    address = send(browse, course, text="a@x.edu").request["PATH_INFO"]
    assert client_of(member("colleague", "instructor")).get(address).status_code == 302
    forget_old_uploads()
    assert Upload.objects.update(created_at=timezone.now() - timedelta(hours=3)) == 1
    forget_old_uploads()
    assert not Upload.objects.exists()
