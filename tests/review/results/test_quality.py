"""The statistics, on answers made up for the purpose. No database is needed."""

from dataclasses import replace
from uuid import UUID

import msgspec
import pytest

from grading import Form, Key, Kind, Mistake
from questions.content import Content
from questions.families.choice import ChoicePart, Option
from questions.families.maths import MathsPart
from review.results.analysis.exam import analyse
from review.results.analysis.uncertainty import correlate, share
from review.results.models import Analysis
from review.results.responses import Response

PART = MathsPart("x", "What is x?", 1, Key(Form(Kind.MATRIX), "[1, 2]"))


def answered(student, score, question="a", part=PART, parameters=None, **fields):
    content = Content(student, parameters or {}, "", (part,), "")
    verdict = {0: "incorrect", 1: "correct"}.get(score, "partial")
    response = Response(
        UUID(int=student), ord(question), question, "Title", 1, content, part, "", verdict, score, "", ""
    )
    return replace(response, **fields)


def first_part(responses):
    """As a page gets it, after the report has been stored."""
    return Analysis(data=msgspec.to_builtins(analyse(responses))).report.questions[0].parts[0]


def quality(students, score_of):
    """The quality of one part, in a class whose strength on the other question rises with their number."""
    ours = [answered(n, float(score_of(n / students))) for n in range(students)]
    return first_part(ours + [answered(n, n / students, "b") for n in range(students)]).quality


def test_intervals_match_worked_examples():
    wilson = share(15, 148)
    assert (wilson.low, wilson.high) == pytest.approx((0.0624, 0.1605), abs=1e-4)
    fisher = correlate([0, 0, 1, 1] * 7, [0, 1, 1, 2] * 7)
    assert (fisher.value, fisher.low, fisher.high) == pytest.approx((0.7071, 0.4537, 0.8547), abs=1e-4)


def test_nothing_is_said_from_too_few_answers():
    assert quality(9, lambda strength: strength < 0.5) is None
    few = quality(19, lambda strength: strength < 0.5)
    assert (few.discrimination, few.thirds, few.concern) == (None, (), None)


def test_a_part_that_strong_students_get_right_is_healthy():
    healthy = quality(60, lambda strength: strength >= 0.25)
    assert (healthy.mean.value, healthy.concern) == (0.75, None)
    assert healthy.discrimination.low > 0.5
    assert [third.mean.value for third in healthy.thirds] == [0.25, 1, 1]


def test_a_part_that_strong_students_miss_is_flagged():
    assert quality(60, lambda strength: strength < 0.5).concern == "reversed"


def test_a_part_that_everyone_misses_is_flagged_though_it_has_no_correlation():
    hopeless = quality(60, lambda strength: False)
    assert (hopeless.discrimination, hopeless.concern) == (None, "missed by the best")


def test_a_slightly_negative_correlation_is_no_cause_for_concern():
    unrelated = quality(40, lambda strength: round(strength * 40) % 4 != 3)
    assert unrelated.discrimination.value < 0
    assert unrelated.concern is None


def test_a_parameter_that_makes_a_part_harder_is_pointed_out():
    def drawn(n):
        return {"a": n % 40 - 20, "story": {"item": ["weld", "coin", "die"][n % 3]}, "fixed": 1}

    a, story = first_part(
        [answered(n, int(drawn(n)["a"] >= -10), parameters=drawn(n)) for n in range(120)]
    ).parameters
    assert (a.matters, story.matters) == (True, False)
    assert [(group.label, group.mean.value) for group in a.groups[1:3]] == [
        ("-15 to -11", 0),
        ("-10 to -6", 1),
    ]
    assert [group.label for group in story.groups] == ["weld", "coin", "die"]


def test_choices_are_counted_whatever_order_they_were_shown_in():
    options = (Option(0, "True one", True, ""), Option(1, "Trap", False, ""), Option(2, "Other", True, ""))

    def falls_for_the_trap(n):
        shown = options[n % 3 :] + options[: n % 3]
        part = ChoicePart("x", "", 1, Key(Form(Kind.ALL_THAT_APPLY, options=3), ""), options=shown)
        return answered(n, 0, part=part, text=f"{shown.index(options[0])},{shown.index(options[1])}")

    part = first_part([falls_for_the_trap(n) for n in range(12)])
    assert [(each.html, each.picked) for each in part.choices] == [
        ("True one", 12),
        ("Trap", 12),
        ("Other", 0),
    ]
    assert {(each.cause, each.html) for each in part.findings} == {("picked", "Trap"), ("missed", "Other")}


def test_a_mistake_is_followed_across_versions_that_renumber_it():
    def erring(n, version, name, explanation):
        part = msgspec.structs.replace(
            PART, key=replace(PART.key, mistakes=(Mistake(name, "[0, 0]", explanation),))
        )
        return answered(n, 0, part=part, version=version, mistake=name)

    responses = [erring(n, 1, "mistake 1", f"Divide by {n}.") for n in range(5)]
    responses += [erring(n, 2, "mistake 2", f"Divide by {n}.") for n in range(5, 9)]
    responses += [erring(n, 2, "mistake 1", "Square it.") for n in range(9, 12)]
    responses += [answered(12, 0, slip="transposed"), answered(13, 0), answered(14, 0, verdict="blank")]
    part = first_part(responses)
    assert [(each.html, each.students) for each in part.findings] == [
        ("Divide by 0.", 9),
        ("Square it.", 3),
        ("Transposed", 1),
    ]
    assert (part.unexplained, part.blank) == (1, 1)
