from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from courses.models import Enrolment, User
from exams.models import Attempt
from exams.sitting.answers import (
    MAX_LENGTH,
    Conflict,
    _save_with_care,
    latest_and_late_answers,
    latest_answers,
    new_answer,
    save_answer,
)
from exams.sitting.attempts import close_attempt, start_attempt
from exams.sitting.previews import preview_token
from tests.support.bank import set_deadline
from tests.support.database import while_uncommitted


@pytest.fixture
def item(attempt):
    return attempt.items.first()


@pytest.fixture
def post(client_of, student, attempt):
    client = client_of(student)
    return lambda action, part="faulty", **data: client.post(
        reverse(f"exams:{action}", args=[attempt.pk, 1, part]), data
    )


def test_each_save_is_kept_and_the_last_counts(item):
    for replaces, text in enumerate(["1", "12", ""]):
        save_answer(item, "faulty", text, replaces)
    assert [answer.text for answer in item.answers.order_by("revision")] == ["1", "12", ""]
    assert latest_answers([item])[item.pk, "faulty"].revision == 3


def test_a_save_sent_twice_is_stored_once(item):
    assert save_answer(item, "faulty", "1", 0) == save_answer(item, "faulty", "1", 0)


def test_a_delayed_copy_of_an_old_save_undoes_nothing(item):
    save_answer(item, "faulty", "old", 0)
    save_answer(item, "faulty", "new", 1)
    with pytest.raises(Conflict) as conflict:
        save_answer(item, "faulty", "old", 0)
    assert conflict.value.latest.text == "new"


@pytest.mark.django_db(transaction=True)
def test_of_several_saves_at_once_one_wins_and_the_rest_conflict(item):
    def save(text):
        try:
            return save_answer(item, "faulty", text, 0).text
        except Conflict as conflict:
            return conflict.latest.text
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(save, "abcdef")) == {item.answers.get().text}


@pytest.mark.parametrize(("seconds_ago", "late"), [(-60, False), (1, False), (6, True)])
@pytest.mark.usefixtures("stopped_clock")
def test_there_are_five_seconds_of_grace(attempt, item, seconds_ago, late):
    set_deadline(attempt, -seconds_ago)
    assert save_answer(item, "faulty", "1", 0).late is late


def test_text_after_submission_is_kept_but_does_not_count(attempt, item):
    save_answer(item, "faulty", "in time", 0)
    close_attempt(attempt.pk)
    save_answer(item, "faulty", "too late", 0)
    assert latest_answers([item])[item.pk, "faulty"].text == "in time"
    assert [each[item.pk, "faulty"].text for each in latest_and_late_answers([item])] == [
        "in time",
        "too late",
    ]


def test_an_unreadable_answer_is_saved_and_its_message_is_not_markup(post):
    reply = post("save", text="<img src=x>", replaces=0).json()
    assert (reply["revision"], reply["echo"]["status"]) == (1, "unreadable")
    assert "<" not in reply["echo"]["html"]


@pytest.mark.parametrize(
    "data",
    [
        {"text": "1" * (MAX_LENGTH + 1), "replaces": 0},
        {"text": "1"},
        {"replaces": 0},
        {"text": "1", "replaces": "x"},
    ],
)
def test_a_bad_save_is_refused_with_a_reason(post, item, data):
    response = post("save", **data)
    assert response.status_code == 400
    assert response.json()["refused"]
    assert not item.answers.exists()


@pytest.mark.parametrize(("position", "part"), [(1, "nothing"), (4, "faulty"), (2**70, "faulty")])
def test_an_unknown_part_is_not_found(student, attempt, client_of, position, part):
    url = reverse("exams:save", args=[attempt.pk, position, part])
    assert client_of(student).post(url, {"text": "1", "replaces": 0}).status_code == 404


def test_a_drill_saves_and_previews_but_has_no_exam_pages(student, attempt, client_of):
    Attempt.objects.update(purpose="drill", exam=None)
    client = client_of(student)
    for name in ("preview", "save"):
        url = reverse(f"exams:{name}", args=[attempt.pk, 1, "faulty"])
        fields = {"text": "1", "replaces": 0, "token": preview_token(attempt)}
        assert client.post(url, fields).status_code == 200
    for name in ("attempt", "result", "progress", "submit"):
        assert client.post(reverse(f"exams:{name}", args=[attempt.pk])).status_code == 404


def test_nobody_else_opens_or_changes_an_attempt(attempt, member, ta, outsider, client_of):
    urls = [reverse(f"exams:{name}", args=[attempt.pk]) for name in ("attempt", "clock", "result", "submit")]
    urls += [reverse("exams:save", args=[attempt.pk, 1, "faulty"])]
    for client in map(client_of, (member("classmate"), ta, outsider)):
        assert {client.post(url, {"text": "1", "replaces": 0}).status_code for url in urls} == {404}


def test_inputs_are_left_alone_by_the_browser_and_say_how_precise_to_be(student, attempt, client_of):
    page = BeautifulSoup(client_of(student).get(attempt.get_absolute_url()).text, "html.parser")
    for field in page.select(".maths-input"):
        assert {field[name] for name in ("autocomplete", "autocorrect", "autocapitalize")} == {"off"}
        assert not field.find_parent("form")  # so Enter has nothing to submit
    assert "significant figures" in page.select_one("#attempt .precision").text
    assert page.select("#formulas math")


def test_the_page_shows_each_student_their_own_latest_text(student, member, attempt, item, client_of):
    def drawn(enrolment, attempt):
        page = BeautifulSoup(client_of(enrolment).get(attempt.get_absolute_url()).text, "html.parser")
        return page.select_one("#q1-faulty input")["value"], page.select_one("#q1-faulty")["data-revision"]

    assert drawn(student, attempt) == ("", "0")
    for replaces, text in enumerate(["1/2", "1/3", "1/2"]):
        save_answer(item, "faulty", text, replaces)
        assert drawn(student, attempt) == (text, str(replaces + 1))
    classmate = member("classmate")
    theirs = start_attempt(classmate, attempt.exam)
    theirs.items.filter(position=1).update(variant=item.variant)
    save_answer(theirs.items.first(), "faulty", "0.7", 0)
    assert drawn(classmate, theirs) == ("0.7", "1")


@pytest.mark.parametrize(
    "lapse",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: User.objects.update(password=make_password("a new one")),
        lambda: User.objects.update(is_active=False),
        lambda: Enrolment.objects.update(is_active=False),
    ],
    ids=["signed out", "session expired", "password changed", "account closed", "removed from the course"],
)
def test_the_right_to_save_ends_at_once(post, item, lapse):
    assert post("save", text="1", replaces=0).status_code == 200
    lapse()
    assert post("save", text="2", replaces=1).status_code in (302, 404)
    assert item.answers.count() == 1


def test_a_student_who_changes_their_password_can_go_on_saving(student, attempt, client_of):
    client, url = client_of(student), reverse("exams:save", args=[attempt.pk, 1, "faulty"])
    client.post(url, {"text": "1", "replaces": 0})
    passwords = {"oldpassword": "correct horse", "password1": "battery staple", "password2": "battery staple"}
    assert client.post(reverse("account_change_password"), passwords).status_code == 302
    assert client.post(url, {"text": "2", "replaces": 1}).json()["revision"] == 2


STORED = "revision", "text", "late", "reading", "reading_status", "read_for"
STEPS = st.lists(
    st.tuples(st.sampled_from(["", "a", "A", "a ", "1/2"]), st.integers(-1, 3) | st.just(2**70))
    | st.sampled_from([{"state": "waiting"}, {"deadline": None}])
    | st.sampled_from([-60, -2, 60]),
    max_size=8,
)


@pytest.mark.usefixtures("stopped_clock")
@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(steps=STEPS)
def test_the_short_way_to_save_agrees_with_the_careful_one(attempt, item, steps):
    def outcomes(save):
        with transaction.atomic():
            for step in steps:
                if isinstance(step, int):
                    set_deadline(attempt, step)
                elif isinstance(step, dict):
                    Attempt.objects.update(**step)
                else:
                    try:
                        yield save(item, "faulty", *step).revision
                    except Conflict:
                        yield "conflict"
            yield list(item.answers.order_by("pk").values_list(*STORED))
            transaction.set_rollback(True)

    def careful(item, part, text, replaces):
        return _save_with_care(new_answer(item, part, text), replaces)

    assert list(outcomes(save_answer)) == list(outcomes(careful))


@pytest.mark.django_db(transaction=True)
def test_a_save_that_meets_a_submission_in_progress_is_late(attempt, item):
    with while_uncommitted(lambda: close_attempt(attempt.pk)):
        assert save_answer(item, "faulty", "1", 0).late
