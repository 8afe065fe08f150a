from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from courses.claims import link, unlink
from courses.enrolment import remove, restore
from courses.models import Upload
from courses.roster.plan import plan_import
from courses.roster.reader import read_roster
from courses.roster.undo import last_import
from courses.sheets.sheet import BadFile
from courses.uploads import forget_old_uploads
from tests.support.exams import hidden_fields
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


CLASS = "Name,ID,Section\nAna Example,1001,\nBo Other,1002,B"
WRONG = "Name,ID,Section\nAna Exemple,1001,Z\nCy Stranger,2001,Z\nDi Stranger,2002,Z\nEd Stranger,2003,Z"


def undo_address(course):
    return reverse("courses:roster_undo", args=[course.pk, last_import(course).pk])


def test_undoing_a_wrong_import_puts_back_exactly_what_was_there(browse, course, student, attempt):
    load(course, CLASS)
    link(student, students(course).get(student_id="1002"))
    before = list(students(course).values())
    asked = confirm(browse, send(browse, course, text=WRONG), remove_absent="on")
    assert "They are sitting it" in asked.text
    people = browse.post(asked.request["PATH_INFO"], hidden_fields(asked), follow=True)
    assert "3 added, 1 updated, 1 removed" in people.text
    address = undo_address(course)
    assert address in people.text
    assert "1 to restore" in browse.get(address).text
    assert list(students(course).values()) != before
    assert "1 restored, 1 changed back, 3 taken off" in browse.post(address, follow=True).text
    assert "is undone" in browse.post(address, follow=True).text
    assert list(students(course).values()) == before
    assert student.attempts.get() == attempt


def test_an_undo_leaves_what_was_done_since(browse, course, student, exam):
    load(course, CLASS)
    load(course, WRONG, remove_absent=True)
    link(student, students(course).get(name="Cy Stranger"))
    students(course).get(name="Di Stranger").accommodations.create(exam=exam, extra_minutes=5)
    restore(bo := students(course).get(name="Bo Other"))
    remove(bo)
    browse.post(undo_address(course))
    active = {"Ana Example": True, "Bo Other": False, "Cy Stranger": True, "Di Stranger": True}
    assert dict(students(course).values_list("name", "is_active")) == active


def test_an_undo_follows_the_row_and_not_an_account_that_was_unlinked(browse, course, student):
    load(course, CLASS)
    load(course, WRONG)
    unlink(link(student, students(course).get(student_id="1001")))
    browse.post(undo_address(course))
    assert {place.name for place in students(course)} == {"student", "Ana Example", "Bo Other"}


def test_imports_are_undone_from_the_last_to_the_first(browse, course):
    load(course, CLASS)
    first = undo_address(course)
    load(course, WRONG, remove_absent=True)
    load(course, WRONG)  # changes nothing, so there is nothing of it to undo
    assert "no longer the last" in browse.post(first, follow=True).text
    browse.post(undo_address(course))
    assert students(course).filter(is_active=True).count() == 2
    browse.post(first)
    assert not students(course)


def test_staff_in_a_list_of_participants_do_not_become_students(browse, course, instructor, ta):
    participants = (
        "First name,Last name,Email address,Groups\n"
        f"Ana,Example,ana@x.edu,\nTessa,Teacher,{instructor.email.upper()},\n"
        f"Una,Joined,una@x.edu,\n{ta.name},,another.address@x.edu,Lab A\n"
    )
    preview = send(browse, course, text=participants)
    assert "Tessa Teacher" in preview.text.partition("Staff of this course")[2].partition("To add")[0]
    boxes = BeautifulSoup(preview.text, "html.parser").select("[name=left_out]")
    assert [(box["value"], box.has_attr("checked")) for box in boxes] == [
        ("2", True),
        ("0", False),
        ("1", False),
    ]
    assert "1 added" in confirm(browse, preview, left_out=["2", "1"]).text
    assert [place.name for place in students(course)] == ["Ana Example"]
