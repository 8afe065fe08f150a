import pytest

from tests.support.foreign_banks import Converted, answer, datasets, moodle, outcome_of, outcomes_of, quiz


def test_a_value_is_shown_as_a_decimal_and_never_as_its_working():
    text = "{={n}/7}, {=1/3}, {=pow(0.5, {n})}, {p} and {={n}/8}"
    question = Converted(moodle("calculated", text, answer("{n}"), datasets(n=[12], p=[0.015625])))
    assert question.content.prompt == "1.71428571429, 0.333333333333, 0.000244140625, 0.015625 and 1.5"


def test_an_answer_that_an_earlier_one_hides_makes_no_draft():
    hidden = answer(5.2, 50, "Nearly.", tolerance=0.1)
    question = Converted(moodle("numerical", "How many?", answer(5, tolerance=1), hidden))
    assert (question.scores("5.2"), question.caveats) == ([1], "")


def test_a_key_that_a_wrong_answer_hides_is_no_key():
    question = moodle("numerical", "How many?", answer(5, 0, tolerance=1), answer(5, tolerance=0.1))
    assert "no answer that earns full marks" in outcome_of(question).refusal


def test_too_many_answers_are_refused():
    assert "limit of 50" in outcome_of(moodle("numerical", "How many?", *map(answer, range(51)))).refusal


def test_mistakes_leave_some_row_to_deal():
    mistakes = answer("{a}*{a}", 0, "Not the square."), answer("{a}+3", 0, "Not a sum.")
    outcome = outcome_of(moodle("calculated", "Double {a}.", answer("{a}*2"), *mistakes, datasets(a=[2, 3])))
    assert outcome.file.source.count("mistake(") == 1
    assert "**If you were wrong:** Not a sum." in outcome.file.source
    assert "not dealt" in outcome.notes[0]


def test_a_right_tick_that_says_none_is_a_caveat():
    question = moodle("multichoice", "Which?", answer("a", -100), answer("None of the above"), single="false")
    assert "adds a “None of these”" in Converted(question).caveats


@pytest.mark.parametrize(
    ("last", "keeps_its_order", "is_reported"),
    [("All of the above", True, False), ("(a) and (b)", True, True), ("Tall and thin", False, False)],
)
def test_choices_that_name_others_keep_their_order(last, keeps_its_order, is_reported):
    options = answer("Tall", 0), answer("Thin", 0), answer(last)
    outcome = outcome_of(moodle("multichoice", "Which?", *options, shuffleanswers=1))
    assert ("shuffle=False" in outcome.file.source, bool(outcome.notes)) == (keeps_its_order, is_reported)


@pytest.mark.parametrize("name", ["Question 1", "Q1", "Exercise 2.1"])
def test_a_numbered_question_of_another_export_replaces_nothing(name):
    known = {}

    def id_of(text, key):
        [outcome] = outcomes_of(quiz(moodle("numerical", text, answer(key), name=name)), known=known)
        known.setdefault(outcome.file.slug, []).append(outcome.file.source)
        return outcome.file.slug

    die, matrix = id_of("What is the mean of a fair die?", 3), id_of("Find the rank of this matrix.", 2)
    assert die != matrix
    assert id_of("What is the mean of one fair die?", 3.5) == die
    assert id_of("Find the rank of this matrix.", 1) == matrix
