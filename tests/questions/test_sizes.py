"""One limit on a variant's size, the same in the preview and when it is published."""

import re
from dataclasses import replace

import pytest

from exams.sitting.attempts import start_attempt
from questions import previews
from questions.checking.report import rendered
from questions.format.problem import Problem
from questions.models import Variant, Version
from questions.sandbox.jobs import DrawOne
from questions.sandbox.runner import run
from questions.versions import publish
from tests.support.authoring import DOUBLING, showing, url, work
from tests.support.bank import add_question, keys_of, sit, tampering_with

SCATTER = "plot('Points')\nshown.scatter(*rng.normal(size=(2, {})))"


def drawn(source):
    return run(DrawOne(source, 0), trusted=False)[0].content


def test_the_preview_shows_the_size_that_is_stored(author, course):
    stored = add_question("doubling", showing("'words ' * 2000"), course).variants.first()
    page = author.post(url("preview", course, "doubling"), {"seed": stored.seed}).text
    assert f"This variant takes {len(stored.data) // 1000 + 1} kB of the 200 kB allowed." in page


@pytest.mark.parametrize(
    "shown",
    [
        SCATTER.format(3000),
        SCATTER.format(10_000),
        "plot('Points')\nshown.plot(*rng.normal(size=(2, 3000)), '.')",
        "plot('Walks')\nshown.plot(rng.normal(size=(2000, 6)).cumsum(0))",
    ],
    ids=["scatter", "denser scatter", "markers", "lines"],
)
def test_a_dense_plot_is_stored_as_pixels_with_sharp_text(shown):
    prompt = drawn(showing(shown)).prompt
    assert len(prompt) < 50_000
    assert "image/png" in prompt
    assert "%3Ctext" in prompt


def test_a_dense_plot_comes_out_the_same_each_time_and_a_sparse_one_stays_drawn():
    assert drawn(showing(SCATTER.format(600))) == drawn(showing(SCATTER.format(600)))
    assert "image/png" not in drawn(showing(SCATTER.format(100))).prompt


@pytest.mark.parametrize(
    "shown",
    ["table([[row, 1] for row in range(100_000)])", "'|a|b|\\n|-|-|\\n' + '|1|2|\\n' * 100_000"],
    ids=["table", "text"],
)
def test_a_huge_table_is_refused_at_its_line_before_the_site_renders_it(shown, author, course, monkeypatch):
    monkeypatch.setattr("questions.checking.report.render_markdown", None)
    page = author.post(url("preview_draft", course, "doubling"), {"source": showing(shown)}).text
    assert 'data-line="17"' in page
    assert "the limit is 200 kB" in page

    version = publish(course, "doubling", showing(shown), trusted=False)
    work()
    version.refresh_from_db()
    assert re.match(r"line 17: This makes the variant at least [\d,]+ kB", version.problem)


def test_text_that_outgrows_the_limit_only_as_html_is_refused_in_the_sandbox():
    source = DOUBLING.replace("Add one to that.", "$" + "x" * 25_000 + "$")
    with pytest.raises(Problem, match=r"line 19: .* the limit is 200 kB"):
        drawn(source)


def test_the_sandbox_is_not_trusted_to_have_measured():
    with pytest.raises(Problem, match="the limit is 200 kB"):
        rendered(replace(drawn(DOUBLING), solution="x" * 200_001), DOUBLING, {})


def test_a_table_of_variants_ends_once_it_has_cost_enough(monkeypatch):
    monkeypatch.setattr(previews, "RENDER_SECONDS", 0)
    assert len(previews.preview_many(DOUBLING, trusted=False, images={}, seconds=30).variants) == 1


def test_a_larger_variant_that_a_release_stored_is_still_dealt_and_marked(course, student, client_of):
    version = add_question("doubling", DOUBLING, course, variants=1)
    with tampering_with(version.variants.get()) as data:
        data["prompt"] += "<p>Long</p>" * 40_000
    # As an upgrade leaves it.
    Variant.objects.update(is_outdated=True)
    Version.objects.update(
        source=showing("'Long ' * 90_000"), needs_recheck=True, exhausted=False, pool_size=0
    )
    work()
    assert "the limit is 200 kB" in Version.objects.get().recheck_problem

    exam = course.exams.create(slug="q", source="{title: Q, sections: [{questions: doubling, points: 2}]}")
    attempt = start_attempt(student, exam)
    assert client_of(student).get(attempt.get_absolute_url()).text.count("<p>Long</p>") == 40_000
    assert sit(attempt, **keys_of(attempt)).earned == 2
