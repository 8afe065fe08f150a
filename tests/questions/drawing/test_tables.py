from fractions import Fraction

import pytest

from grading import Unreadable, mark, mark_question, read
from questions.echo import echo
from questions.format.problem import Problem
from tests.support.templates import drawn, template

TRACE = """w = variable("w")
answer = fill_in([
    ["", "Value", "Formula"],
    ["One", blank(a / 3, mistake(3 * a, "Divide.")), a * w],
    ["Two", blank(256), blank(2 * a * w)],
])"""


def table(code=TRACE, verify=False, a=7):
    return drawn(template(code, "## answer\nGo on from <<a>>."), verify=verify, a=a).part("answer")


@pytest.fixture(scope="module")
def trace():
    return table()


@pytest.mark.parametrize(
    ("text", "verdict", "met", "words"),
    [
        ("2.33; 2^8; w*14", "correct", (0, 1, 2), ""),
        ("; ;", "blank", (), ""),
        ("2.3; 255; 14w", "partial", (2,), "Boxes 1 and 2 are wrong."),
        (
            "-7/3; 256",
            "partial",
            (1,),
            "Box 1 is wrong. Box 3 is empty. Box 1: Your answer has the wrong sign.",
        ),
        ("21; 256; 14w", "partial", (1, 2), "Box 1: Divide."),
        ("7/; 256; 14w", "partial", (1, 2), "Box 1: "),
        ("7/3；256; ; 14w", "partial", (2,), "Box 2 is empty."),
        ("7/", "invalid", (), "Box 1: "),
        ("1; 2; 3; 4", "invalid", (), "has 3 boxes"),
    ],
)
def test_each_box_earns_its_share(trace, text, verdict, met, words):
    result = mark(text, trace.key)
    assert (result.verdict, result.met, result.score) == (verdict, met, Fraction(len(met), 3))
    assert words in result.message


def test_a_student_sees_how_each_box_is_read(trace):
    assert echo(trace.form, "2.33; 256").html == ""
    assert "<mfrac>" in echo(trace.form, "7/3; 256").html
    with pytest.raises(Unreadable, match=r"^Box 3: "):
        read("1; 2; 14x", trace.form)
    assert "Box 3: A formula in w." in trace.hint


def test_a_box_has_the_rules_for_slips_and_rounding_that_a_number_has():
    working = "p = 1 / (1 + exp(-a / 10))\n"
    alone = table(working + "answer = number(p * (1 - p))").key
    assert table(working + "answer = fill_in([[blank(p * (1 - p))]])").key.boxes == (alone,)
    assert alone.missteps


def test_a_step_that_makes_a_given_cell_is_no_misstep():
    [box] = table("shown = 3 * a + 1\nanswer = fill_in([[shown, blank(shown)]])").key.boxes
    assert box.missteps == ()


def test_a_box_follows_on_from_an_earlier_part():
    code = "first = number(3 * a)\nanswer = fill_in([[blank(first + 4), blank(a)]])"
    content = drawn(template(code, "## first\nTriple <<a>>.\n## answer\nGo on."), a=7)
    result = mark_question(content.keys, {"first": "20", "answer": "24; 7"})["answer"]
    assert (result.verdict, result.carried) == ("correct", True)
    assert content.part("answer").following_only([]).uses == ()


def test_a_matrix_earns_credit_by_entry_and_keeps_its_mistakes():
    part = table(
        "A = Matrix([[1, a], [3, 4]])\nanswer = matrix(A, mistake(A.T, 'Turned.'), by_entry=True, points=2)"
    )
    turned, slipped = mark("1; 3; 7; 4", part.key), mark("1; 3; 3; 4", part.key)
    assert (part.weight, turned.score, turned.message) == (2, Fraction(1, 2), "Turned.")
    assert (slipped.score, slipped.mistake) == (Fraction(3, 4), None)


def test_a_mistake_that_fits_no_box_is_refused_before_it_can_stop_a_mark():
    with pytest.raises(Problem, match="No student could type"):
        table("answer = vector([1, a], mistake([1, Symbol('z')], 'No.'), by_entry=True)")


def test_verify_checks_every_box():
    checked = TRACE + "\nverify = lambda a: {'answer': [np.array([a / 3, %s]), lambda w: 2 * a * w]}"
    assert table(checked % 256, verify=True).reference == "7/3; 256; 14*w"
    with pytest.raises(Problem, match="contradicts the key of `answer, box 2`"):
        table(checked % 250, verify=True)
    with pytest.raises(Problem, match="each of its 3 boxes"):
        table(checked % "1, 2", verify=True)
    with pytest.raises(Problem, match="has no check"):
        table(verify=True)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("[[1, 2]]", "from 1 to 40 boxes"),
        ("[[blank(n) for n in range(41)]]", "from 1 to 40 boxes"),
        ("[[1, 2], [blank(1)]]", "same number of cells"),
        ("[blank(1)]", "list of rows"),
        ("[[blank(1)] * 2]", "stands in two cells"),
        ("[[blank(1, points=2)]]", "share the points"),
    ],
)
def test_a_bad_table_is_explained(rows, words):
    with pytest.raises(Problem, match=words):
        table(f"answer = fill_in({rows})")


def test_a_regrade_doubts_a_table_whose_givens_or_boxes_have_moved():
    seen = table("answer = fill_in([[1, 2, blank(a)]])")
    swapped, moved = (
        table("answer = fill_in([[2, 1, blank(a)]])"),
        table("answer = fill_in([[1, blank(a), 2]])"),
    )
    assert not swapped.asks_the_same_as(seen)
    assert swapped.fitted_to(seen).grid == seen.grid
    assert moved.fitted_to(seen) is None
