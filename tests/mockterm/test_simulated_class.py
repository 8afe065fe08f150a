from random import Random

import pytest
from django.urls import reverse

from courses.models import Enrolment, Role
from exams.models import AWAITS_STAFF, Attempt, Grade, Worksheet
from grading import mark_question
from mockterm.demo import simulation
from mockterm.demo.answers import answers_to
from mockterm.demo.drills import ASSIGNMENT
from mockterm.demo.sample import create_sample_course
from questions.models import Version
from questions.pools import add_variants
from questions.versions import publish
from review.results.analysis.mistakes import mistakes_in
from tests.support.bank import QUESTIONS, QUIZ
from tests.support.mining_trials import response, variants_of
from tests.support.progress import refresh_progress


@pytest.mark.urls("mockterm.demo.urls")
def test_the_class_waits_for_its_questions_then_sits_once_and_is_labelled(
    db, settings, monkeypatch, client_of
):
    settings.DEMO, settings.POOL_SIZE = True, 4
    monkeypatch.setattr(simulation, "STUDENTS", 24)
    monkeypatch.setattr(simulation, "SHARE_WHO_PRACTISE", 0.2)
    create_sample_course()
    ta = Enrolment.objects.get(role=Role.TA)
    ta.course.exams.filter(slug="core-midterm").update(source=QUIZ)  # the other exam's questions never come
    assignment = "{title: A, kind: assignment, sections: [{questions: parabola, points: 4}]}"
    ta.course.exams.filter(slug=ASSIGNMENT).update(source=assignment)
    versions = [publish(None, slug, source, trusted=True) for slug, source in QUESTIONS.items()]

    assert simulation.simulate_a_batch()
    assert not Attempt.objects.exists()
    for version in versions:
        add_variants(version, 2)
    assert not all(simulation.simulate_a_batch() for _ in range(20))
    assert set(Version.objects.values_list("pool_size", flat=True)) == {4}

    attempts = Attempt.objects.count()
    assert attempts > simulation.SITTINGS_IN_A_BATCH
    kinds = set(Attempt.objects.values_list("purpose", "state", "enrolment__is_simulated"))
    assert kinds == {("exam", "graded", True), ("drill", "open", True)}
    assert Worksheet.objects.exclude(gains=[]).exists()
    assert len(refresh_progress(ta.course).report.mastery.weeks) > 3
    assert {"correct", "incorrect", "blank"} <= set(Grade.objects.values_list("verdict", flat=True))
    assert Grade.objects.exclude(mistake="").exists()
    assert Grade.objects.filter(AWAITS_STAFF).exists()

    create_sample_course()
    assert not simulation.simulate_a_batch()
    assert Attempt.objects.count() == attempts
    assert (
        "24 of the students here are simulated"
        in client_of(ta).get(reverse("review:list", args=[ta.course_id])).text
    )


def test_the_class_makes_a_slip_that_mining_finds():
    random, variants = Random(0), variants_of("bayes-tpr-fpr", 30)[:20] * 5
    typed = [answers_to(content, random.gauss(), random) for content in variants]
    responses = [
        response(content, "precision", texts["precision"])
        for content, texts in zip(variants, typed, strict=True)
    ]
    assert mistakes_in(responses)[-1].python == "tpr * rate / fpr"
    marks = [
        mark_question(content.keys, texts)["precision"]
        for content, texts in zip(variants, typed, strict=True)
    ]
    assert any(each.carried for each in marks)
