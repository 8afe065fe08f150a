"""Steps, pairs, verdicts and phrases as an author writes them, and files with no Python."""

from itertools import permutations

import pytest

from grading import mark
from questions.drawing.figures import load_matplotlib
from questions.format.problem import Problem
from tests.support.templates import drawn, template


def part_of(code, *lines, seed=0, verify=False):
    text = "\n".join(["## answer", "Go.", *lines])
    return drawn(template(f"answer = {code}", text, a="[5]"), seed, verify).part("answer")


def right_orders(part):
    places = range(len(part.steps))
    orders = (order for count in places for order in permutations(places, count + 1))
    right = (order for order in orders if mark(",".join(map(str, order)), part.key).verdict == "correct")
    return sorted("".join(part.steps[place].text for place in order) for order in right)


@pytest.mark.parametrize(
    ("boxes", "orders"),
    [
        (["1", "2", "3"], "ABC"),
        (["2", "1", " "], "BA"),
        (["1", "1", "2"], "ABC BAC"),
        (["1", "2", "3 after 1"], "ABC ACB"),
        (["1", "2 after nothing", "3 after 2"], "ABC BAC BCA"),
        (["1", "2 after nothing", "3 after 1 and 2"], "ABC BAC"),
        (["<<a>>", "<<0.1 + 0.2>>", "<<0.3>>", "<<None>>"], "BCA CBA"),
    ],
)
def test_the_boxes_say_which_orders_are_right(boxes, orders):
    part = part_of("ordering()", *(f"- [{box}] {text}" for box, text in zip(boxes, "ABCD", strict=False)))
    assert right_orders(part) == orders.split()
    assert mark(part.reference, part.key).verdict == "correct"


def test_steps_from_a_pool_keep_their_order_and_any_shuffle_is_dealt():
    lines = ["- [1] A", "- [2 after 1] B", "- [3 after 2] C", "- [ ] X", "- [ ] Y"]
    parts = [part_of("ordering(show=2, extra=1)", *lines, seed=seed) for seed in range(40)]
    assert {order for part in parts for order in right_orders(part)} == {"AB", "AC", "BC"}
    assert len({part.reference for part in parts}) == 6


def test_a_computed_order_is_verified():
    lines = "- [<<a>>] A", "- [<<a - 1>>] B", "- [ ] C"
    assert part_of("ordering()\nverify = lambda: {'answer': [20, 10, None]}", *lines, verify=True).steps
    with pytest.raises(Problem, match="contradicts"):
        part_of("ordering()\nverify = lambda: {'answer': [10, 20, None]}", *lines, verify=True)


def test_items_share_an_option_and_an_arrow_in_maths_is_no_arrow():
    part = part_of("matching()", "- [x] $a -> b$ -> P", "- [x] B -> P", "- [x] C\n  -> Q", "- [ ] R")
    assert part.right_answer == {("$a -> b$", "P"), ("B", "P"), ("C", "Q")}
    assert sorted(option.text for option in part.options) == ["P", "Q", "R"]


def test_pairs_come_from_a_pool_and_their_places_say_nothing():
    lines = [f"- [x] {letter} -> {letter.lower()}" for letter in "ABCD"]
    parts = [part_of("matching(show=2, extra=1)", *lines, seed=seed) for seed in range(40)]
    assert {pair for part in parts for pair in part.right_answer} == set(zip("ABCD", "abcd", strict=True))
    assert len({part.reference for part in parts}) == 6


def test_a_regrade_marks_the_lists_as_the_student_saw_them():
    for code, lines in (
        ("matching()", ["- [x] A -> P", "- [x] B -> Q", "- [x] C -> R", "- [ ] S"]),
        ("ordering()", ["- [1] A", "- [2] B", "- [3 after 1] C", "- [ ] D"]),
    ):
        seen, reshuffled = part_of(code, *lines), part_of(code, *lines, seed=1)
        assert reshuffled.key != seen.key
        assert reshuffled.fitted_to(seen) == seen


def test_each_variant_asks_one_version_and_verify_checks_them_all():
    lines = ["- [<<a > 1>>] yes", "### Or", "Other.", "- [<<a < 1>>] yes", "- [x] no"]
    code = "phrase()\nverify = lambda: {'answer': [True, False, True]}"
    parts = [part_of(code, *lines, seed=seed, verify=True) for seed in range(8)]
    assert {(part.prompt, part.reference) for part in parts} == {("Go.", "yes"), ("Other.", "no")}


def test_headings_above_the_list_are_only_headings():
    part = part_of("choice()", "### Or", "### Because", "- [x] A", "- [ ] B")
    assert part.prompt == "Go.\n### Or\n### Because"


PLOTS = "matching()\none, two = plot('%s'), plot('%s')\none.plot([0, 1])\ntwo.plot([0, %d])"


@pytest.mark.parametrize(
    ("code", "lines", "words"),
    [
        ("ordering()", ["- [1] A"], "two steps or more"),
        ("ordering()", ["- [1] A", "- [x] B"], "has no number"),
        ("ordering()", ["- [1] A", "- [<<a > 1>>] B"], "has no number"),
        ("ordering()", ["- [1 after 2] A", "- [2] B"], "lower than its own"),
        ("ordering()", ["- [1] A", "- [1] B"], "every order is right"),
        ("ordering()", ["- [1] Add 0.5", "- [2] Add $1/2$"], "cannot be told apart"),
        ("ordering(extra=1)", ["- [1] A", "- [2] B"], "there are 0"),
        ("matching()", ["- [x] A -> P", "- [x] B"], "Write a pair as"),
        ("matching()", ["- [x] A -> P -> Q", "- [x] B -> R"], "has one `->`"),
        ("matching()", ["- [x] A -> <<a>>", "- [x] B -> 5"], "options cannot be told apart"),
        ("matching(show=2)", ["- [x] A -> P", "- [x] A -> Q", "- [x] B -> R"], "items cannot be told apart"),
        ("matching()", ["- [x] A -> P", "- [x] B -> P"], "no other option"),
        ("verdict()", ["- [x] Yes", "- [ ] No"], "### Because"),
        ("verdict()", ["- [x] Yes", "- [ ] No", "### Because", "- [x] A", "- [ ] A."], "told apart"),
        ("verdict()", ["- [x] Yes", "- [ ] No", "### Because", "Well,", "- [x] A"], "Only reasons"),
        ("choice()", ["- [x] Yes", "- [ ] No", "### Because", "- [x] A"], "not declared with verdict"),
        ("phrase()", ["- [ ] ridge"], "needs an accepted phrase"),
        ("phrase()", ["- [x] $L_1$"], "no LaTeX"),
        ("phrase()", ["- [x] k-means", "- [ ] K means"], "cannot be told from"),
    ],
)
def test_an_author_is_told_what_is_wrong(code, lines, words, monkeypatch):
    monkeypatch.setattr("questions.drawing.draws.MAX_REJECTIONS", 2)
    with pytest.raises(Problem, match=words):
        part_of(code, *lines)


@pytest.mark.parametrize("plots", [("Up", "Up", 2), ("Up", "Rising", 1)])
def test_plots_must_differ_both_in_picture_and_in_alt_text(plots, monkeypatch):
    monkeypatch.setattr("questions.drawing.draws.MAX_REJECTIONS", 1)
    load_matplotlib()
    with pytest.raises(Problem, match="cannot be told apart"):
        part_of(PLOTS % plots, "- [x] <<one>> -> P", "- [x] <<two>> -> Q")


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ("- [x] A\n- [ ] B", "choice"),
        ("- [x] A\n- [x] B\n- [ ] C", "all_that_apply"),
        ("- [1] A\n- [2] B", "ordering"),
        ("- [x] A\n- [ ] B\n### Because\n- [x] C\n- [ ] D", "verdict"),
        ("- [1] A\n### Model answer\nB", "written"),
    ],
)
def test_a_fixed_list_needs_no_python(lines, kind):
    assert drawn(f"---\ntitle: T\n---\n## choice\nGo.\n{lines}", verify=True).part("choice").kind == kind


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("## answer\nWhat is it?", "python block must follow"),
        ("## answer\n- [<<1 > 0>>] A\n- [ ] B", "is computed"),
        ("## answer\n- [ ] A\n- [ ] B", "no right choice"),
        ("## the answer\n- [x] A\n- [ ] B", "one word"),
    ],
)
def test_a_file_with_no_python_is_told_when_it_needs_some(text, words):
    with pytest.raises(Problem, match=words):
        drawn(f"---\ntitle: T\n---\n{text}")


def test_a_fact_needs_no_check_but_must_agree_with_one():
    fact = "answer = fact(integer(a + 1))"
    assert drawn(template(fact), verify=True).facts == ("answer",)
    with pytest.raises(Problem, match="contradicts"):
        drawn(template(fact + "\nverify = lambda a: {'answer': a}"), verify=True)


def test_a_question_with_no_verify_takes_its_keys_on_trust():
    choice = "## answer\nWhich?\n\n- [x] This\n- [ ] That"
    assert drawn(f"---\ntitle: T\n---\n{choice}", verify=True).facts == ("answer",)
    assert drawn(template("answer = choice()\nverify = lambda a: {'answer': 0}", choice)).facts == ()
