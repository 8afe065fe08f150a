from datetime import timedelta

from django.utils import timezone

from courses.models import Enrolment
from exams.grades.marking import automatic_grades, record_grades
from review.results.latest import analyses_of
from review.results.models import Analysis
from review.results.refresh import refresh_analysis
from review.results.tasks import refresh_recent
from tests.support.processes import eventually


def guess(content):
    return {"faulty": "0.5"}


def test_the_worker_makes_the_analysis_that_a_page_asks_for(worker, bayes, sits, page):
    sits(bayes, guess)
    assert "The worker is going through the answers" in page("exam", "bayes").text
    assert page("analysis_progress", "bayes", reload="").status_code == 204
    with worker():
        eventually(lambda: page("analysis_progress", "bayes", reload="").headers.get("HX-Refresh"))
    assert "Too few answers to say" in page("exam", "bayes").text


def test_a_new_attempt_a_new_grade_and_a_student_leaving_each_call_for_a_new_analysis(bayes, sits):
    attempt = sits(bayes, guess)
    items = list(attempt.items.all())
    for change in (
        lambda: sits(bayes, guess),
        lambda: record_grades(attempt, items, automatic_grades(items[0], {})),
        lambda: Enrolment.objects.filter(pk=attempt.enrolment_id).update(is_active=False),
    ):
        refresh_analysis(bayes)
        assert not analyses_of([bayes])[bayes].asked_at
        change()
        assert analyses_of([bayes])[bayes].asked_at


def test_the_worker_is_asked_once_and_again_if_it_never_heard(
    bayes, sits, page, django_capture_on_commit_callbacks
):
    def rings():
        with django_capture_on_commit_callbacks() as sent:
            refresh_recent()
        return len(sent)

    assert rings() == 0
    sits(bayes, guess)
    assert (rings(), rings()) == (1, 0)
    Analysis.objects.update(asked_at=timezone.now() - timedelta(minutes=2))
    assert "taking longer than it should" in page("analysis_progress", "bayes").text
    assert rings() == 1
