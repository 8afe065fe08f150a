import pytest
from django.urls import reverse

from questions.versions import publish
from review.regrades.actions import decide
from review.regrades.batches import run_until_idle
from review.regrades.models import Regrade
from tests.support.bank import add_question
from tests.support.regrades import FIXED, REWORDED, sit_right, totals


@pytest.fixture
def start(course):
    return reverse("review:regrade", args=[course.pk, "square"])


def steering(regrade):
    return reverse("review:steer_regrade", args=[regrade.course_id, regrade.pk])


def test_an_instructor_goes_from_a_fix_to_new_marks(sitter, course, instructor, client_of, start):
    attempt, client = sit_right(sitter("Ada")), client_of(instructor)
    assert "nothing to regrade" in client.get(start).text
    add_question("square", REWORDED, course, variants=2)
    assert "1 attempt had this question" in client.get(start).text
    assert "0 of 1 variant" in client.post(start, follow=True).text
    client.post(start)
    regrade = Regrade.objects.get()
    page = regrade.get_absolute_url()
    assert page in client.get(reverse("review:marking", args=[course.pk])).text

    run_until_idle(regrade)
    assert client.get(page, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    both_sides = client.get(page).text
    assert "its edge" in both_sides
    assert "<q>edge?</q> became <q>boundary?</q>" in both_sides
    assert "This field is required" in client.post(page, {"other": "x"}).text
    client.post(page, {"part-length": "credited"})

    run_until_idle(regrade)
    assert "+8" in client.get(page).text
    client.post(steering(regrade), {"action": "approve", "turn": regrade.turn})
    assert "Regrading: paused" in client.post(steering(regrade), {"action": "pause"}, follow=True).text
    client.post(steering(regrade), {"action": "resume"})
    run_until_idle(regrade)
    assert totals(attempt) == (8, 12)
    assert "Regraded" in client.get(page).text


def test_nobody_applies_a_dry_run_that_they_have_not_seen(sitter, dry_run, instructor, client_of):
    sit_right(sitter("student"))
    regrade = dry_run(REWORDED, length="left")
    seen = regrade.turn
    decide(regrade, {"length": "dropped"})
    run_until_idle(regrade)
    reply = client_of(instructor).post(steering(regrade), {"action": "approve", "turn": seen}, follow=True)
    assert "Look it over once more" in reply.text
    assert Regrade.objects.get().state == "ready"


def test_a_discarded_dry_run_leaves_nothing(sitter, dry_run, instructor, client_of):
    sit_right(sitter("student"))
    reply = client_of(instructor).post(steering(dry_run(FIXED)), {"action": "discard"}, follow=True)
    assert "Start a dry run" in reply.text
    assert not Regrade.objects.exists()


def test_a_version_is_not_offered_until_it_has_passed(sitter, course, instructor, client_of, start):
    sit_right(sitter("student"))
    publish(course, "square", FIXED, trusted=True)
    assert "is being checked" in client_of(instructor).get(start).text
    assert "nothing to regrade" in client_of(instructor).post(start).text
    assert not Regrade.objects.exists()


def test_only_the_courses_instructors_regrade(sitter, dry_run, student, ta, outsider, client_of, start):
    sit_right(sitter("sitter"))
    regrade = dry_run(FIXED)
    approval = {"action": "approve", "turn": regrade.turn}
    for person, status in (student, 403), (ta, 403), (outsider, 404):
        for url in start, regrade.get_absolute_url(), steering(regrade):
            assert client_of(person).post(url, approval).status_code == status
    from_their_course = reverse("review:steer_regrade", args=[outsider.course_id, regrade.pk])
    assert client_of(outsider).post(from_their_course, approval).status_code == 404
    assert Regrade.objects.get().state == "ready"
