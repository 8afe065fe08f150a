"""Pools that an earlier release drew are checked and drawn again, and no exam breaks meanwhile."""

from importlib import import_module

import pytest
from django.apps import apps

from exams.sitting.attempts import start_attempt
from mockterm.startup import migrate
from questions.models import Question, Variant, Version
from questions.pools import fill_neediest_pool
from tests.support.authoring import DOUBLING, url, work
from tests.support.bank import add_question, keys_of, sit
from tests.support.releases import RELEASES, blank_database, load_database

MANY = DOUBLING.replace("to: 8", "to: 900")
SHOWN_ROUNDED = MANY.replace("<<n>>.\n\n## twice", "whose inverse is <<1 / n:.2f>>.\n\n## twice")


def upgrade():
    import_module("questions.migrations.0004_redraw_pools").outdate_pools(apps, None)


@pytest.fixture
def quiz(course, settings):
    settings.POOL_SIZE = 55
    return course.exams.create(
        slug="q", source="title: Q\nsections:\n  - questions: [doubling]\n    points: 2\n"
    )


@pytest.mark.parametrize("is_built_in", [True, False])
def test_a_pool_is_replaced_once_there_are_enough_new_variants(is_built_in, course, quiz, student, member):
    version = add_question("doubling", MANY, None if is_built_in else course)
    old = set(version.variants.all())
    attempt = start_attempt(student, quiz)
    upgrade()

    assert start_attempt(member("early"), quiz).items.get().variant in old
    fill_neediest_pool()
    assert version.variants.filter(in_pool=True).count() == len(old) + 2
    work()
    version.refresh_from_db()
    assert (version.pool_size, version.needs_recheck, version.question.current) == (55, False, version)
    assert not old & set(version.variants.filter(in_pool=True))
    assert attempt.items.get().variant in old
    assert sit(attempt, **keys_of(attempt)).earned == 2


def test_a_version_that_fails_a_new_check_is_shown_to_staff_and_still_dealt(
    course, quiz, student, instructor, client_of
):
    add_question("doubling", MANY, course)
    Version.objects.update(source=SHOWN_ROUNDED)
    upgrade()
    work()

    attempt = start_attempt(student, quiz)
    assert sit(attempt, **keys_of(attempt)).earned == 2
    client = client_of(instructor)
    assert "fails a check that came with an upgrade" in client.get(course.get_absolute_url()).text
    assert "Fails a new check" in client.get(url("list", course), {"selection": "failed"}).text
    page = client.get(url("detail", course, "doubling")).text
    assert "uses the unrounded value" in page
    assert "edit/#line-14" in page

    add_question("doubling", DOUBLING, course)
    assert not Question.objects.failing()


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_pools_are_drawn_again(tmp_path, settings):
    settings.POOL_SIZE = 3
    with blank_database(tmp_path):
        load_database(RELEASES[0])
        migrate()
        stored = dict(Variant.objects.values_list("pk", "data"))
        work()
        current = Question.objects.filter(is_withdrawn=False).values("current")
        dealt = Variant.objects.filter(version__in=current, in_pool=True)
        assert dealt
        assert not dealt.filter(pk__in=stored)
        assert dict(Variant.objects.filter(pk__in=stored).values_list("pk", "data")) == stored
