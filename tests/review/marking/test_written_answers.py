import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import Role
from exams.models import Attempt, Grade
from exams.sitting.attempts import start_attempt
from review.marking.models import Claim
from tests.support.bank import sit


@pytest.fixture
def attempts(member, exam):
    return [
        sit(start_attempt(member(name), exam), remedy=f"Answer {n}")
        for n, name in enumerate(["Zelda", "Yusuf"])
    ]


@pytest.fixture
def desk(course):
    return reverse("review:written", args=[course.pk, "overfitting", "remedy"])


@pytest.fixture
def colleague(member):
    return member("colleague", Role.TA)


def take(client, desk):
    """Opens the desk, and returns where its form goes."""
    return f"{desk}{client.get(desk).context['grade'].answer_id}/"


def sums(attempt):
    return Attempt.objects.values_list("earned", "unconfirmed").get(pk=attempt.pk)


def test_a_ta_confirms_a_self_mark_without_seeing_a_name(
    attempts, desk, ta, client_of, overview, result_page
):
    first = attempts[0]
    client_of(first.enrolment).post(reverse("exams:self_mark", args=[first.pk, 3, "remedy"]), {"met": [1]})
    assert "2 to mark" in overview()
    page = client_of(ta).get(desk)
    assert (page.context["ticked"], "Answer 0" in page.text) == ([1], True)
    assert "Zelda" not in page.text
    assert str(first.pk) not in page.text

    following = client_of(ta).post(
        take(client_of(ta), desk), {"met": [1], "comment": "Name <it>."}, follow=True
    )
    assert "Answer 1" in following.text
    assert sums(first) == (4, 0)
    assert "Name &lt;it&gt;." in result_page(first)


def test_two_tas_never_get_one_answer(attempts, desk, ta, colleague, instructor, client_of):
    assert take(client_of(ta), desk) != take(client_of(colleague), desk)
    assert "Colleagues have" in client_of(instructor).get(desk).text


def test_an_abandoned_answer_goes_to_a_colleague_and_is_marked_once(attempts, desk, ta, colleague, client_of):
    form = take(client_of(ta), desk)
    Claim.objects.update(until=timezone.now())
    assert take(client_of(colleague), desk) == form
    refused = client_of(ta).post(form, {"met": [0], "comment": "My words"}, follow=True).text
    assert "gone to a colleague, so your mark was not saved. You wrote: My words" in refused
    client_of(colleague).post(form, {"met": [1]})
    assert "marked or replaced" in client_of(ta).post(form, {"met": [0]}, follow=True).text
    assert [grade.author for grade in Grade.objects.filter(source="staff")] == [colleague.user]


def test_undo_brings_back_the_answer_with_its_ticks_and_keeps_the_history(
    attempts, desk, ta, colleague, client_of
):
    client = client_of(ta)
    client.post(take(client, desk), {"met": [0], "comment": "Hasty"})
    undo = f"{desk}undo/{Grade.objects.get(source='staff').pk}/"
    assert client_of(colleague).post(undo).status_code == 404
    page = client.post(undo, follow=True)
    assert (page.context["ticked"], page.context["comment"], "Answer 0" in page.text) == ([0], "Hasty", True)
    assert sums(attempts[0]) == (0, 6)
    history = Grade.objects.filter(item__attempt=attempts[0], part="remedy").order_by("pk")
    assert [grade.verdict for grade in history] == ["unmarked", "partial", "unmarked"]
    assert "cannot be taken back" in client.post(undo, follow=True).text


def test_a_line_that_is_not_in_the_rubric_is_refused(attempts, desk, ta, client_of):
    page = client_of(ta).post(take(client_of(ta), desk), {"met": [7], "comment": "Kept"}).text
    assert "not one of the available choices" in page
    assert "Kept" in page
    assert not Grade.objects.filter(source="staff").exists()


@pytest.mark.parametrize("purpose", ["drill", "preview"])
def test_only_exams_enter_the_queue(attempt, overview, purpose):
    sit(attempt, remedy="Words")
    Attempt.objects.update(purpose=purpose)
    assert "Nothing is waiting" in overview()


def test_only_the_courses_staff_mark(attempts, desk, ta, student, outsider, client_of):
    form = take(client_of(ta), desk)
    theirs = form.replace(f"/courses/{ta.course_id}/", f"/courses/{outsider.course_id}/")
    assert client_of(student).get(desk).status_code == 403
    assert client_of(student).post(form).status_code == 403
    assert [client_of(outsider).post(url).status_code for url in (form, theirs)] == [404, 404]


def test_marking_by_keyboard_alone(page_of, attempts, desk, ta):
    page = page_of(ta)

    def shows(text):
        expect(page.locator("main")).to_contain_text(text)
        expect(page.locator("#desk")).to_be_focused()

    page.goto(desk)
    shows("Answer 0")
    assert not Axe().run(page).response["violations"]
    page.keyboard.press("s")
    shows("Answer 1")
    page.keyboard.type("a1")
    expect(page.locator("output")).to_have_text("4 / 6")
    page.keyboard.type("cSay 1 cause")
    page.keyboard.press("Control+Enter")
    shows("Answer 0")
    page.keyboard.press("Enter")
    shows("That is all of them")
    page.keyboard.press("u")
    shows("Answer 0")
    page.keyboard.type("1")
    page.keyboard.press("Enter")
    shows("That is all of them")
    assert [sums(attempt) for attempt in attempts] == [(2, 0), (4, 0)]
    assert Grade.objects.get(message="Say 1 cause").criteria == [1]


def test_enter_saves_after_a_click_and_never_from_another_control(page_of, attempts, desk, ta):
    page = page_of(ta)
    page.goto(desk)
    expect(page.locator("#desk")).to_be_focused()
    page.locator("#desk summary").press("Enter")
    expect(page.locator("#desk details")).not_to_have_attribute("open", "")
    page.locator("[data-tick=all]").click()
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Answer 1")
    expect(page.locator("#desk")).to_be_focused()
    page.locator("h1").click()
    page.keyboard.press("1")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("That is all of them")
    assert [sums(attempt) for attempt in attempts] == [(6, 0), (2, 0)]


def test_the_desk_shows_the_students_other_answers(attempt, desk, ta, client_of):
    sit(attempt, gap="4321", faulty="8765", remedy="As I said above.")
    page = client_of(ta).get(desk).text
    assert ('<code class="typed">4321</code>' in page, '<code class="typed">8765' in page) == (True, False)


def test_a_line_break_counts_once_and_a_refusal_keeps_the_ticks(attempts, desk, ta, client_of):
    client = client_of(ta)
    form, longest = take(client, desk), "a\r\n" * 999 + "ab"
    refused = client.post(form, {"met": [1], "comment": longest + "c"})
    assert (refused.context["ticked"], "it has 2001" in refused.text) == ([1], True)
    client.post(form, {"met": [1], "comment": longest})
    assert len(Grade.objects.get(source="staff").message) == 2000


def test_a_refused_mark_is_never_offered_for_another_answer(attempts, desk, ta, client_of):
    client = client_of(ta)
    form = take(client, desk)
    client.post(form, {"met": [1]})
    page = client.post(form, {"met": [0], "comment": "a" * 2001}, follow=True)
    assert (page.context["ticked"], page.context["comment"]) == ([], "")
    assert "was not saved" in page.text
