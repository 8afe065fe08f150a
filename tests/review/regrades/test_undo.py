from decimal import Decimal

import pytest
from django.urls import reverse

from exams.grades.adjustments import adjust
from exams.models import Attempt, Grade, Item
from exams.sitting.attempts import start_attempt
from review.marking.queue import Pile
from review.regrades.actions import CannotRegrade, approve, decide, discard, start_regrade, undo
from review.regrades.batches import run_until_idle
from review.regrades.models import Snapshot
from review.results.models import Analysis
from review.results.refresh import refresh_analysis
from tests.support.bank import QUESTIONS, add_question, sit
from tests.support.regrades import FIXED, REWORDED, sit_right, sit_wrong, totals


def everything():
    tables = Attempt.objects.all(), Item.objects.all(), Grade.objects.filter(is_current=True)
    return [list(rows.order_by("pk").values()) for rows in tables]


def undo_wholly(regrade):
    undo(regrade)
    run_until_idle(regrade)
    assert regrade.state == "undone"


@pytest.mark.parametrize("decision", ["credited", "dropped", "regraded", "left"])
def test_it_restores_exactly_what_was_there(sitter, regrade_to, ta, decision):
    sit_wrong(sitter("wrong"))
    sitter("open")
    item = sit_right(sitter("adjusted"), length="1").items.get()
    for part in item.variant.content.parts[:2]:
        adjust(item, part, Decimal(1), "Why.", ta.user)
    before = everything()
    regrade = regrade_to(REWORDED, length=decision)
    assert everything() != before
    undo_wholly(regrade)
    assert everything() == before


def test_what_has_changed_since_is_left_alone_and_named(sitter, regrade_to, ta, instructor, client_of):
    plain, adjusted, later = sit_right(sitter("Plain")), sit_right(sitter("Adjusted")), sitter("Later")
    regrade, client = regrade_to(FIXED), client_of(instructor)
    sit_right(later)
    item = adjusted.items.get()
    adjust(item, item.variant.content.part("area"), Decimal(3), "Why.", ta.user)

    def names(page):
        return [effect.item.attempt.enrolment.name for effect in page.context["kept"]]

    asked = client.get(reverse("review:undo_regrade", args=[regrade.course_id, regrade.pk]))
    assert (names(asked), asked.context["tally"]["gain"]) == (["Adjusted", "Later"], 1)
    for _ in range(2):
        client.post(reverse("review:steer_regrade", args=[regrade.course_id, regrade.pk]), {"action": "undo"})
        run_until_idle(regrade)
    assert names(client.get(regrade.get_absolute_url())) == ["Adjusted", "Later"]
    assert [totals(each)[0] for each in (plain, adjusted, later)] == [0, 3, 4]
    for attempt, notice in (plain, "staff undid that"), (adjusted, "went from 0"):
        assert notice in client_of(attempt.enrolment).get(reverse("exams:result", args=[attempt.pk])).text


def test_regrades_are_undone_newest_first_and_can_be_made_again(sitter, course, regrade_to):
    attempt = sit_right(sitter("student"))
    before = everything()
    first, second = regrade_to(FIXED), regrade_to(REWORDED, length="credited")
    with pytest.raises(CannotRegrade, match="Undo that regrade first"):
        undo(first)
    undo_wholly(second)
    again = start_regrade(course, "square")
    with pytest.raises(CannotRegrade, match="under way"):
        undo(first)
    discard(again)
    undo_wholly(first)
    assert everything() == before
    with pytest.raises(CannotRegrade, match="cannot be discarded"):
        discard(first)
    regrade_to(FIXED)
    assert totals(attempt) == (4, 12)


def test_results_notice_an_undo(sitter, exam, regrade_to):
    sit_right(sitter("student"))
    regrade = regrade_to(FIXED)
    refresh_analysis(exam)
    made_at = Analysis.objects.get().made_at
    undo_wholly(regrade)
    refresh_analysis(exam)
    assert Analysis.objects.get().made_at > made_at


def test_a_regrade_with_no_record_is_refused(sitter, regrade_to):
    sit_right(sitter("student"))
    regrade = regrade_to(FIXED)
    Snapshot.objects.all().delete()
    with pytest.raises(CannotRegrade, match="earlier release"):
        undo(regrade)


def test_points_for_everyone_replace_the_desks_mark_until_they_are_undone(course, student, ta):
    source = QUESTIONS["overfitting"]
    add_question("essay", source, course, variants=1)
    exam = course.exams.create(
        slug="essay", source="{title: Essay, sections: [{questions: essay, points: 12}]}"
    )
    attempt = sit(start_attempt(student, exam), remedy="Add a penalty.")
    item = attempt.items.get()
    Pile(course, "essay", "remedy", ta.user).mark(
        item.answers.get(), item.variant.content.part("remedy"), [0], "Too brief."
    )
    before = everything()
    add_question("essay", source.replace("## remedy\n", "## remedy\nBe brief. "), course, variants=1)
    regrade = start_regrade(course, "essay")
    run_until_idle(regrade)
    decide(regrade, {"remedy": "credited"})
    run_until_idle(regrade)
    approve(regrade)
    run_until_idle(regrade)
    assert totals(attempt) == (6, 12)
    undo_wholly(regrade)
    assert everything() == before
