from fractions import Fraction
from itertools import permutations

import pytest

from grading import BadKey, Form, Key, Kind, Mistake, Unreadable, mark, read

# 0 and 1 in either order, and then 2. Step 3 is false.
PROOF = Key(Form(Kind.ORDERING, options=4), "0,1,2", needs=((), (), (0, 1), ()))
PAIRS = Key(Form(Kind.MATCHING, boxes=(Form(Kind.CHOICE, options=3),) * 3), "2,0,0")
CLAIM = Key(Form(Kind.VERDICT, boxes=(Form(Kind.CHOICE, options=2), Form(Kind.CHOICE, options=3))), "1,2")


def test_the_right_orders_are_those_that_follow_and_no_others():
    answers = [",".join(order) for count in range(1, 5) for order in permutations("0123", count)]
    assert [text for text in answers if mark(text, PROOF).verdict == "correct"] == ["0,1,2", "1,0,2"]


@pytest.mark.parametrize(
    ("key", "text", "verdict", "score", "words"),
    [
        (PROOF, "", "blank", 0, ""),
        (PROOF, "2,0,1", "incorrect", 0, "step 1 does not follow"),
        (PROOF, "1,2,0", "partial", "1/3", "step 2 does not follow"),
        (PROOF, "0,1,2,3", "partial", "3/4", "step 4 does not belong"),
        (PROOF, "0, 1", "partial", "2/3", "not complete"),
        (PROOF, "0,0,1", "invalid", 0, "only once"),
        (PROOF, "0,4", "invalid", 0, "not among"),
        (PAIRS, ",,", "blank", 0, ""),
        (PAIRS, "2,0,0", "correct", 1, ""),
        (PAIRS, "2,,1", "partial", "1/3", "1 of the 3"),
        (PAIRS, "2,0", "partial", "2/3", "2 of the 3"),
        (PAIRS, "0,1,1", "incorrect", 0, ""),
        (PAIRS, "2,0,0,0", "invalid", 0, "only 3"),
        (PAIRS, "2,0,-1", "invalid", 0, "not among"),
        (CLAIM, "", "blank", 0, ""),
        (CLAIM, "1,2", "correct", 1, ""),
        (CLAIM, "1,0", "incorrect", 0, "not the reason"),
        (CLAIM, "0,2", "incorrect", 0, ""),
        (CLAIM, "1,", "invalid", 0, "reason too"),
        (CLAIM, ",2", "invalid", 0, "answer too"),
        (CLAIM, "2,2", "invalid", 0, "not among"),
    ],
)
def test_marks(key, text, verdict, score, words):
    result = mark(text, key)
    assert (result.verdict, result.score) == (verdict, Fraction(score))
    assert words in result.message


def test_a_student_is_warned_of_a_verdict_with_no_reason():
    with pytest.raises(Unreadable, match="reason too"):
        read("1,", CLAIM.form)


@pytest.mark.parametrize(
    ("accepted", "typed"),
    [
        ("overfitting", " Over-Fitting. "),
        ("naive Bayes", "Naïve\u00a0Bayes’"),
        ("Bayes' rule", "bayes's rule"),
        ("the kernel trick", "“Kernel trick”"),
        ("saddle point", "a saddle point"),
        ("L2 regularisation", "l-2 regularization"),
        ("k-nearest neighbours", "K nearest neighbors"),
        ("bias–variance", "bias - variance"),
        ("A", "a"),
        ("L1", "L₁"),
    ],
)
def test_a_phrase_may_be_spelt_in_any_ordinary_way(accepted, typed):
    assert mark(typed, Key(Form(Kind.PHRASE), "other", alternatives=(accepted,))).verdict == "correct"


@pytest.mark.parametrize(
    ("accepted", "typed"),
    [
        ("overfitting", "not overfitting"),
        ("overfitting", "overfitting or underfitting"),
        ("L1", "L2"),
        ("symmetric", "asymmetric"),
        ("symmetric", "a-symmetric"),
        ("k-means", "k-means++"),
        ("1", "-1"),
        ("15", "1.5"),
        ("5", ".5"),
        ("12", "1-2"),
        ("=", "≠"),
        ("s", "s'"),
        ("y", "ŷ"),
        ("A", "..."),
    ],
)
def test_a_different_phrase_earns_nothing(accepted, typed):
    assert mark(typed, Key(Form(Kind.PHRASE), accepted)).verdict == "incorrect"


def test_capitals_can_count_and_a_mistake_is_explained():
    key = Key(Form(Kind.PHRASE, exact=True), "ReLU", (Mistake("flat", "sigmoid", "It saturates."),))
    assert [mark(text, key).verdict for text in ("ReLU", "relu", "x" * 201)] == [
        "correct",
        "incorrect",
        "invalid",
    ]
    assert mark("the sigmoid", key).mistake == "flat"


@pytest.mark.parametrize("kind", [Kind.TABLE, Kind.ORDERING, Kind.MATCHING, Kind.VERDICT])
def test_a_key_without_its_lists_is_the_fault_of_its_author(kind):
    with pytest.raises(BadKey):
        mark("0", Key(Form(kind, options=2), "0"))
