"""From a published text to a pool that students are dealt from."""

import pytest
from django.utils import timezone

from exams.definition.selection import NotReady
from exams.sitting.attempts import start_attempt
from questions.models import Question, Version
from questions.pools import fill_neediest_pool
from questions.sandbox import runner
from questions.versions import is_trusted, publish
from tests.support.authoring import DOUBLING, REWORDED, WRONG_KEY, own, url, work
from tests.support.bank import add_question, keys_of, sit

MANY = DOUBLING.replace("to: 8", "to: 900")
ESTIMATED = """\
---
title: Estimated
parameters:
  n: {{from: 100, to: 900}}
---
```python
a = number(n)

def verify(rng, n):
    noise = np.tile([-1, 1], 50)
    return {{"a": estimate(n + {error} * (noise * 10 + {bias}))}}
```
## a
What is <<n>>?
"""


@pytest.fixture(autouse=True)
def small_pools(settings):
    settings.POOL_SIZE = 20


@pytest.fixture
def quiz(course):
    return course.exams.create(
        slug="q", source="title: Q\nminutes: 5\nsections:\n  - questions: [doubling]\n    points: 2\n"
    )


def published(course, source):
    version = publish(course, "doubling", source, trusted=False)
    work()
    version.refresh_from_db()
    return version


def dealable(course):
    return list(Question.objects.of_course(course).dealable())


def test_a_version_is_dealt_only_after_the_full_check_in_short_steps(course):
    version = publish(course, "doubling", MANY, trusted=False)
    sizes = []
    while not dealable(course):
        assert fill_neediest_pool()
        sizes.append(version.pool.count())
    assert sizes == [25, 50]
    assert own(course).current.warnings == []
    assert not fill_neediest_pool()


def test_a_built_in_version_is_dealt_after_its_first_batch(course):
    publish(None, "doubling", MANY, trusted=True)
    fill_neediest_pool()
    assert [question.current.pool_size for question in dealable(course)] == [2]
    work()
    assert [question.current.pool_size for question in dealable(course)] == [20]


def test_a_waiting_author_goes_before_pools_and_earlier_uploads(course):
    publish(None, "built-in", MANY, trusted=True)
    fill_neediest_pool()
    publish(course, "uploaded", MANY, trusted=False)
    publish(course, "doubling", DOUBLING, trusted=False)
    fill_neediest_pool()
    assert own(course).current
    assert own(course, "uploaded").latest.pool_size == 0


def test_a_contradicted_key_cannot_be_published(course, instructor, client_of):
    good = published(course, DOUBLING)
    bad = published(course, WRONG_KEY)
    assert "contradicts the key of `twice`" in bad.problem
    assert own(course).current == good
    page = client_of(instructor).get(url("detail", course, "doubling")).text
    assert "so it was not published" in page
    assert "edit/#line-8" in page
    assert "Students still get version 1" in page


@pytest.mark.parametrize(
    ("error", "bias", "complaint"), [(1, 2, "fall to one side of the key"), (1000, 0, "is too weak")]
)
def test_faults_that_no_single_variant_shows_are_found(course, error, bias, complaint):
    assert complaint in published(course, ESTIMATED.format(error=error, bias=bias)).problem
    assert not dealable(course)


def test_warnings_are_shown_and_do_not_stop_it(course, ta, client_of):
    published(course, DOUBLING)
    assert dealable(course)
    assert "Too few distinct variants: only 6" in client_of(ta).get(url("detail", course, "doubling")).text
    assert "1 warning" in client_of(ta).get(url("list", course), {"selection": "warnings"}).text


def test_a_late_failure_stops_deals_and_tells_staff(course, quiz, student, member, ta, client_of):
    wrong_beyond_the_first_batch = MANY.replace("def verify(n):", "def verify(n):\n    n += n in WRONG")
    first = (
        add_question("sample", MANY, course, variants=4).pool.order_by("pk").last().content.parameters["n"]
    )
    publish(None, "doubling", wrong_beyond_the_first_batch.replace("WRONG", f"[{first}]"), trusted=True)
    fill_neediest_pool()
    attempt = start_attempt(student, quiz)

    work()
    with pytest.raises(NotReady):
        start_attempt(member("latecomer"), quiz)
    assert "failed a check" in client_of(ta).get(course.get_absolute_url()).text
    assert "Failed, not dealt" in client_of(ta).get(url("list", course), {"selection": "failed"}).text
    assert "contradicts the key" in client_of(ta).get(url("detail", course, "doubling")).text
    assert sit(attempt, **keys_of(attempt)).earned > 0


def test_a_running_attempt_keeps_its_version(course, quiz, student, member, client_of):
    published(course, DOUBLING)
    attempt = start_attempt(student, quiz)
    published(course, REWORDED)
    assert "Take the number" in client_of(student).get(attempt.get_absolute_url()).text
    assert start_attempt(member("latecomer"), quiz).items.get().variant.version.number == 2


def test_a_built_in_question_gives_way_only_to_a_version_that_has_passed(course, outsider):
    built_in = add_question("doubling", DOUBLING).question
    published(course, WRONG_KEY)
    assert list(Question.objects.of_course(course)) == [built_in]
    published(course, REWORDED)
    assert list(Question.objects.of_course(course)) == [own(course)]
    assert list(Question.objects.of_course(outsider.course)) == [built_in]


def test_a_check_resumes_after_its_worker_dies(course):
    version = publish(course, "doubling", MANY, trusted=False)
    fill_neediest_pool()
    first_batch = set(version.pool.values_list("pk"))
    Version.objects.update(leased_until=timezone.now())  # taken, and never given back
    work()
    assert first_batch < set(own(course).current.pool.values_list("pk"))


def test_a_failure_of_ours_is_shown_and_retried(course, instructor, client_of, monkeypatch, tmp_path):
    with monkeypatch.context() as broken:
        broken.setattr(runner, "_server", None)
        broken.setattr("sys.executable", str(tmp_path / "no-python"))
        version = published(course, DOUBLING)
    assert version.is_unchecked
    assert "no-python" in client_of(instructor).get(url("progress", course, "doubling")).text
    Version.objects.update(retry_at=timezone.now())
    work()
    assert own(course).current.setback == ""


def test_code_that_dies_fails_a_new_version_but_not_one_that_has_passed(course):
    dying = MANY.replace("def verify(n):", "def verify(n):\n    __import__('os')._exit(0)")
    assert "ended its process" in published(course, dying).problem
    passed = add_question("other", MANY, course)
    Version.objects.filter(pk=passed.pk).update(source=dying, exhausted=False)
    work()
    assert [question.current.setback != "" for question in dealable(course)] == [True]


def test_only_the_operators_text_is_trusted(course, outsider, settings):
    add_question("doubling", DOUBLING)
    publish(outsider.course, "doubling", REWORDED, trusted=True)
    assert is_trusted(course, "doubling", DOUBLING)
    assert not is_trusted(course, "doubling", REWORDED)
    settings.TRUST_EDITS = True
    assert is_trusted(course, "doubling", REWORDED)
