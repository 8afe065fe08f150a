import pytest
from django.urls import reverse

from exams.models import Grade
from review.regrades import summary
from review.regrades.actions import approve
from tests.support.bank import sit, tampering_with
from tests.support.regrades import FIXED, REWORDED, side_of, sit_right, totals

EVERY_PART = ["area", "length", "shape"]


@pytest.mark.parametrize(
    ("old", "new", "doubtful", "fits"),
    [
        ("has sides of", "has diagonals of", EVERY_PART, True),
        ("its edge", "its boundary", ["length"], True),
        ("A line", "A curve", ["shape"], True),
        ("- [ ] A line\n", "", ["shape"], False),
        ("length = number", "length = integer", ["length"], True),
        ("4 * side)", '4 * side, tolerance="0.1%")', ["length"], True),
        ("length", "perimeter", ["length"], False),
        ("sum([side] * 4)", "4 * side if side > 99 else 0", EVERY_PART, False),
    ],
    ids=["prompt", "part", "choice", "fewer choices", "kind", "stricter", "renamed", "failed check"],
)
def test_what_was_asked_differently_waits_for_a_decision(sitter, dry_run, old, new, doubtful, fits):
    attempt = sit_right(sitter("student"))
    regrade = dry_run(FIXED.replace(old, new).replace("from: 5, to: 30", "from: 100, to: 200"))
    assert [(doubt.name, doubt.can_regrade) for doubt in summary.doubts(regrade)] == [
        (n, fits) for n in doubtful
    ]
    approve(regrade)
    regrade.refresh_from_db()
    assert (regrade.state, totals(attempt)) == ("undecided", (0, 12))


def test_the_same_words_in_other_html_need_no_decision(sitter, regrade_to):
    attempt = sit_right(sitter("student"))
    with tampering_with(attempt.items.get().variant) as data:
        data["prompt"] = f"<div>{data['prompt']}</div>"
    regrade_to(FIXED)
    assert totals(attempt) == (4, 12)


def test_a_later_key_that_moves_with_an_earlier_prompt_is_in_doubt_too(sitter, dry_run):
    sit_right(sitter("student"))
    doubled = FIXED.replace("What is its area?", "What is its area? Now double its sides.")
    regrade = dry_run(doubled.replace("4 * side", "8 * side").replace("[side] * 4", "[side] * 8"))
    assert [doubt.name for doubt in summary.doubts(regrade)] == ["area", "length"]


@pytest.mark.parametrize(
    ("decision", "expected", "verdict"),
    [
        ("credited", (8, 12), "credited"),
        ("dropped", (4, 8), "dropped"),
        ("left", (4, 12), "incorrect"),
        ("regraded", (4, 12), "incorrect"),
    ],
)
def test_the_decision_is_for_its_part_and_the_others_are_regraded(
    sitter, regrade_to, client_of, decision, expected, verdict
):
    graded, still_open = sit_right(sitter("graded"), length="1"), sitter("open")
    regrade_to(REWORDED, length=decision)
    sit_right(still_open, length="1")
    assert (totals(graded), totals(still_open)) == (expected, expected)
    assert set(Grade.objects.filter(part="length", is_current=True).values_list("verdict")) == {(verdict,)}
    page = client_of(graded.enrolment).get(reverse("exams:result", args=[graded.pk])).text
    assert "How long is its edge?" in page
    assert "boundary" not in page


def test_only_the_decision_to_regrade_uses_the_new_key(sitter, regrade_to):
    attempt = sit_right(sitter("student"))
    reworded = FIXED.replace("A square has", "One square has")
    regrade_to(reworded, **dict.fromkeys(EVERY_PART, "left"))
    assert (totals(attempt), Grade.objects.count()) == ((0, 12), 3)
    regrade_to(reworded, **dict.fromkeys(EVERY_PART, "regraded"))
    assert totals(attempt) == (4, 12)


def test_a_whole_question_can_be_dropped(sitter, regrade_to, client_of, ta):
    attempt = sit_right(sitter("student"))
    regrade_to(FIXED.replace("A square has", "One square has"), **dict.fromkeys(EVERY_PART, "dropped"))
    assert totals(attempt) == (0, 0)
    assert (
        "out of 12 fewer" in client_of(attempt.enrolment).get(reverse("exams:result", args=[attempt.pk])).text
    )
    assert client_of(ta).get(reverse("review:attempt", args=[ta.course_id, attempt.pk])).status_code == 200


def test_a_part_that_the_student_never_saw_is_neither_asked_nor_carried_from(sitter, regrade_to):
    attempt = sitter("student")
    sit(attempt, length=str(4 * side_of(attempt)))
    with_a_step = (
        FIXED.replace("length = number(4 * side)", "half = number(2 * side)\nlength = number(2 * half)")
        .replace('"length":', '"half": side + side, "length":')
        .replace("## length", "## half\nHow long are two sides?\n\n## length")
    )
    assert summary.tally(regrade_to(with_a_step))["failed"] == 0
    assert totals(attempt) == (4, 12)
    assert [part.name for part in attempt.items.get().variant.content.parts] == EVERY_PART
