from fractions import Fraction

import pytest

from tests.support.authoring import zipped
from tests.support.foreign_banks import (
    Converted,
    assessment,
    canvas,
    canvas_formula,
    equals,
    material,
    outcome_of,
    outcomes_of,
    png,
    response,
    rule,
    tags,
    values_in,
)

LETTERS = response("response1", {1: "a", 2: "b", 3: "c", 4: "d"})


def feedback(ident, text):
    return f'<itemfeedback ident="{ident}">{tags(flow_mat=material(text))}</itemfeedback>'


def ticks(*right):
    rules = [equals(each) if each in right else tags(**{"not": equals(each)}) for each in (1, 2, 3, 4)]
    return canvas("multiple_answers", "Which?", LETTERS, rule(tags(**{"and": "".join(rules)})))


def between(low, high):
    return rule(tags(vargte=low, varlte=high))


def a_choice(text="Which?", **options):
    return canvas("multiple_choice", text, LETTERS, rule(equals(2)), **options)


def test_a_choice_keeps_its_key_feedback_and_points():
    rules = rule("<other/>", 0, "general_fb") + rule(equals(1), 0, "1_fb") + rule(equals(2))
    texts = feedback("general_fb", "Because.") + feedback("1_fb", "Not a.")
    question = Converted(canvas("multiple_choice", "Which?", LETTERS, rules, texts, points_possible="3.0"))
    part = question.content.part("answer")
    assert [question.ticking(letter) for letter in "abcd"] == [0, 1, 0, 0]
    assert {option.text: option.reason for option in part.options}["a"] == "Not a."
    assert (part.weight, question.content.solution, question.caveats) == (3, "Because.", "")


def test_a_wrong_tick_cancels_a_right_one():
    question = Converted(ticks(1, 2))
    assert [question.ticking(*each) for each in ("ab", "a", "abc", "ac")] == [1, 0.5, 0.5, 0]
    assert question.caveats == ""


@pytest.mark.parametrize(
    ("rules", "right", "wrong"),
    [
        (between(41.5, 42.5) + rule(equals(42)), ["41.5", "42.5"], ["41.49", "42.51"]),
        (between("0.1", "0.30000000000000004"), ["0.1", "0.3"], ["0.0999", "0.3001"]),
        (rule(tags(**{"or": equals("1000.0")})), ["1000", "1e3"], ["1001", "999.9"]),
    ],
)
def test_a_number_keeps_its_range(rules, right, wrong):
    question = Converted(canvas("numerical", "How much?", rules=rules))
    assert (question.scores(*right, *wrong), question.caveats) == ([1, 1, 0, 0], "")


@pytest.mark.parametrize(
    ("tolerance", "right", "wrong"),
    [
        ("0", ["3.33", "3.330"], ["10/3", "3.333"]),
        ("0.01", ["3.32", "3.34"], ["3.319", "3.341"]),
        ("10%", ["2.997", "3.663"], ["2.9969", "3.6631"]),
    ],
)
def test_a_formula_is_marked_against_its_stored_answer(tolerance, right, wrong):
    row = {"x": "5.0", "n": 3, "answer": "3.33"}
    question = Converted(canvas_formula("Take [x] and `n`, [y].", ["x = 2*x", "x/n"], [row], tolerance))
    assert question.scores(*right, *wrong) == [1, 1, 0, 0]
    assert question.content.prompt == "Take 5.0 and 3, [y]."
    assert question.content.part("answer").prompt == "Round to 2 decimal places."
    assert (question.caveats, question.content.facts) == ("", ())


def test_stored_answers_that_contradict_the_formula_stay_the_key_of_a_draft():
    question = Converted(canvas_formula("Take [x].", ["x + 1"], [{"x": 1, "answer": 7}]))
    assert (question.scores("7", "2"), question.content.facts) == ([1, 0], ("answer",))
    assert "does not give the answer that Canvas stored, in 1 of 1" in question.caveats


def test_a_formula_with_no_counterpart_leaves_the_stored_answers():
    question = Converted(canvas_formula("Take [x].", ["median(x, 1, 9)"], [{"x": 4, "answer": 4}]))
    assert (question.scores("4"), question.caveats, question.content.facts) == ([1], "", ("answer",))
    assert "“median”" in question.notes


def test_a_half_that_floats_rounded_down_is_left_out():
    rows = [{"x": "2.01", "answer": "1.00"}, {"x": "2.03", "answer": "1.02"}]
    outcome = outcome_of(canvas_formula("Take [x].", ["x/2"], rows))
    assert values_in(outcome, "row") == [{"x": 2.03, "stored_answer": 1.02}]
    assert "1 set of values" in outcome.notes[0]


def test_scientific_notation_counts_figures():
    item = canvas_formula("Take [x].", ["x*1234"], [{"x": 2, "answer": "2.5*10^3"}], places=1)
    question = Converted(item.replace("<formulas ", '<formulas scientific_notation="true" '))
    assert (question.scores("2500", "2468"), question.caveats) == ([1, 0], "")


def test_typed_blanks_accept_all_that_they_list_in_the_order_of_the_text():
    responses = response("response_b", {1: "blue"}) + response("response_a", {2: "red", 3: "pink"})
    rules = rule(equals(1, "response_b"), 50) + rule(equals(2, "response_a"), 50)
    question = Converted(canvas("fill_in_multiple_blanks", "[a], [b] and [c]", responses, rules))
    assert question.content.prompt == "[blank 1], [blank 2] and [c]"
    assert question.scores("Red", "pink", "blue", part="blank1") == [1, 1, 0]
    lists = Converted(
        canvas("multiple_dropdowns", "It is [a].", response("response_a", {2: "x", 3: "y"}), rules)
    )
    assert (lists.ticking("x"), lists.ticking("y")) == (1, 0)


def test_a_short_answer_ignores_capitals():
    question = Converted(canvas("short_answer", "Name it.", rules=rule(equals("Lasso") + equals("L1"))))
    assert question.scores("lasso", "l1", "L2") == [1, 1, 0]


def test_pairs_keep_their_distractors():
    options = {7: "one", 8: "two", 9: "three"}
    responses = response("response_1", options, "a") + response("response_2", options, "b")
    rules = rule(equals(7, "response_1"), 50) + rule(equals(8, "response_2"), 50)
    question = Converted(canvas("matching", "Match.", responses, rules))
    assert "- [x] a -> one\n- [x] b -> two\n- [ ] three\n" in question.source
    assert (max(question.scores("0,0", "1,1")), question.caveats) == (Fraction(1, 2), "")


def test_an_ordering_follows_its_rule_and_not_its_list():
    question = Converted(canvas("ordering", "Order.", LETTERS, rule("".join(map(equals, [3, 1, 4, 2])))))
    assert [question.ticking(*order) for order in ("cadb", "abcd")] == [1, 0]


LOOSE = response("response_a", {1: "red"}, attributes='scoring_algorithm="TextContainsAnswer"')
CLASSES = "".join(response(name, {1: "a", 2: "b", 3: "c"}, name) for name in ("odd", "even"))
CAVEATS = {
    "a wrong tick cost 100%. Here it costs 33.3%": ticks(1),
    "“a” earned 50%": canvas("multiple_choice", "?", LETTERS, rule(equals(1), 5) + rule(equals(2), 10)),
    "compared the digits": canvas("numerical", "?", rules=rule(tags(vargt=41.995, varlte=42.005))),
    "any answer that contains “red”": canvas("fill_in_multiple_blanks", "[a]", LOOSE),
    "each category had to be": canvas(
        "categorization", "?", CLASSES, rule(equals(1, "odd") + equals(3, "odd")) + rule(equals(2, "even"))
    ),
    "“7” lies outside its own range": canvas(
        "numerical", "?", rules=rule(equals(7) + tags(vargte=1, varlte=2))
    ),
    "Write the rubric": canvas("essay", "Why?"),
}


@pytest.mark.parametrize("caveat", CAVEATS)
def test_each_difference_in_marks_is_a_caveat(caveat):
    assert caveat in Converted(CAVEATS[caveat]).caveats


def test_a_passage_comes_with_each_of_its_questions():
    passage = canvas("text_only", "Read this.", ident="p")
    text, question = outcomes_of(assessment(passage, a_choice(parent_stimulus_item_ident="p")))
    assert "asks nothing" in text.refusal
    assert question.file.template.prompt.text == "Read this.\n\nWhich?"


def test_a_course_gives_each_question_once_with_its_image():
    picture = '<img alt="A plot" src="$IMS-CC-FILEBASE$/Uploaded%20Media/plot.png?canvas_download=1">'
    copy = a_choice(picture, assessment_question_identifierref="b" * 32)
    groups = "".join(tags(selection=tags(sourcebank_ref=bank)) for bank in ("bank", "elsewhere"))
    files = {
        "imsmanifest.xml": "<manifest/>",
        "a-quiz/assessment_qti.xml": assessment(copy),
        "a-quiz/assessment_meta.xml": "<quiz><shuffle_answers>false</shuffle_answers></quiz>",
        "non_cc_assessments/a-quiz.xml.qti": assessment(a_choice("In order?"), groups),
        "non_cc_assessments/another.xml.qti": assessment(copy),
        "non_cc_assessments/bank.xml.qti": assessment(
            a_choice(picture, ident="b" * 32), title="Bank", tag="objectbank"
        ),
        "web_resources/plot.png": png("blue"),
        "web_resources/Uploaded Media/plot.png": png("red"),
        "web_resources/notes.md": "No question.",
    }
    original, in_order, missing, repeated = outcomes_of(zipped(files), "course.imscc")
    assert original.file.template.topic == "bank"
    assert [image.data for image in original.file.images.values()] == [png("red")]
    assert "shuffle=False" in in_order.file.source
    assert "a bank that is not in this export" in missing.refusal
    assert "a copy" in repeated.refusal
