from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.foreign_banks import (
    Converted,
    answer,
    category,
    datasets,
    field,
    moodle,
    outcome_of,
    outcomes_of,
    quiz,
    tags,
    values_in,
    yes_or_no,
)


def calculated(formula, *others, tolerance=0.01, kind=1, text="Take {a}.", **columns):
    key = answer(formula, tolerance=tolerance, tolerancetype=kind)
    return moodle("calculated", text, key, *others, datasets(**columns))


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong"),
    [
        ("0.8", "0.01", ["0.79", "0.81"], ["0.78999", "0.81001"]),
        ("1000", "0", ["1000", "1000.0"], ["1001", "1000.001"]),
        ("256", "1", ["255", "257"], ["254.99"]),  # our own rules would refuse another whole number
        ("0", "0.001", ["-0.001", "0.001"], ["0.0011"]),
        ("-1,5E-9", "1e-10", ["-1.6e-9"], ["0", "-1.61e-9"]),
        ("0.333333333333333", "0", ["0.333333333333333"], ["0.333"]),
    ],
)
def test_a_number_keeps_its_tolerance(key, tolerance, right, wrong):
    question = Converted(moodle("numerical", "How much?", answer(key, tolerance=tolerance)))
    assert question.scores(*right, *wrong) == [1] * len(right) + [0] * len(wrong)
    assert (question.caveats, question.content.facts) == ("", ("answer",))


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [(1, ["-219.78", "-179.82"], ["-219.79", "-179.81"]), (2, ["-199.9", "-199.7"], ["-199.91", "-199.69"])],
)
def test_a_calculated_key_is_unrounded_and_no_slip_is_looked_for(kind, right, wrong):
    question = Converted(calculated("0.2 - 2*{a}", tolerance=0.1, kind=kind, a=[100]))
    assert question.scores(*right, *wrong) == [1, 1, 0, 0]
    assert question.caveats == ""
    assert kind == 2 or question.scores("-200") == [1]


def test_rows_stay_together_and_show_their_decimals():
    text = r"\(\frac{s}{n} + \sqrt{n} <{s}\), and {={n}/8} or {=sqrt({n}+1)} for {lambda}"
    question = Converted(calculated("{s}", text=text, s=["4.0"], n=[16], **{"lambda": [-2]}))
    assert question.content.prompt == (r"$\frac{4.0}{16} + \sqrt{16} < 4.0$, and 2 or 4.12310562562 for −2")
    two = outcome_of(calculated("{a}*{b}", a=[1, 2, 3], b=[5, 6]))
    assert values_in(two, "row") == [{"a": 1, "b": 5}, {"a": 2, "b": 6}]


def test_a_row_with_no_value_or_a_float_s_error_is_left_out():
    outcome = outcome_of(calculated("floor({a}*100) + 1/{a}", a=[0, 0.29, 0.5]))
    assert values_in(outcome, "a") == [0.5]
    assert "left out: 2" in outcome.notes[0]


def test_wrong_answers_become_mistakes():
    wrong = answer("{a}", 0, r'Take the "root" of \(\sqrt{{a}}\).<br>Not {a}.', tolerance=0.01)
    hidden = answer("sqrt({a})*1.001", 0, "Too near to tell.")
    question = Converted(calculated("sqrt({a})", wrong, hidden, answer("*", 0, "Start again."), a=[16]))
    assert question.mark("16").message == 'Take the "root" of $\\sqrt{16}$.\n\nNot 16.'
    assert "**If you were wrong:** Start again." in question.content.solution
    assert question.caveats == ""


def test_calculated_choices_are_rounded_as_they_were():
    places = answer("{={a}/3} m", correctanswerformat=1, correctanswerlength=2)
    figures = answer("{={a}*1234}", 0, correctanswerformat=2, correctanswerlength=2)
    question = Converted(moodle("calculatedmulti", "A third of {a}?", places, figures, datasets(a=[2])))
    assert (question.ticking("0.67 m"), question.ticking("2500")) == (1, 0)
    assert question.content.facts == ("answer",)


def calculated_choices(right, *wrong, **columns):
    rounding = {"correctanswerformat": 1, "correctanswerlength": 1}
    answers = [answer(right, **rounding), *(answer(each, 0, **rounding) for each in wrong)]
    return moodle("calculatedmulti", "Which, for {a}?", *answers, datasets(**columns))


@pytest.mark.parametrize(
    ("one", "other"), [("{={a}*2}", "{={a}+{a}}"), ("{={a}/1000}", "{={a}/2000}"), ("{={a}-{a}-1}", "-1")]
)
def test_of_two_wrong_choices_that_always_show_one_value_the_first_is_kept(one, other):
    question = Converted(calculated_choices("{={a}}", one, other, a=[3, 4]))
    assert len(question.content.part("answer").options) == 2
    assert "another says the same" in question.notes


def test_calculated_choices_are_kept_if_they_differ_in_some_row():
    question = Converted(calculated_choices("{={a}*{a}}", "{={a}*2}", a=[2, 3]))
    assert (question.ticking("9.0"), question.ticking("6.0")) == (1, 0)
    squares = Converted(calculated_choices(r"\({a}^2\)", r"\({=-{a}*{a}}\)", a=[-3]))
    assert len(squares.content.part("answer").options) == 2


def test_ticks_earn_what_they_did_unless_a_caveat_says_otherwise():
    shares = {"a": 50, "b": 50, "c": -33.33333, "d": -33.33333, "e": -33.33333}
    question = Converted(
        moodle("multichoice", "Which?", *map(answer, shares, shares.values()), single="false")
    )
    for ticks in (each for count in range(1, 6) for each in combinations(shares, count)):
        at_home = max(sum(shares[tick] for tick in ticks), 0) / 100
        assert question.ticking(*ticks) == pytest.approx(at_home, abs=1e-6)
    assert question.caveats == ""


def test_of_several_right_choices_one_is_shown():
    question = Converted(moodle("multichoice", "Which?", answer("a"), answer("b"), answer("c", 0)))
    assert sorted(option.right for option in question.content.part("answer").options) == [False, True]


def test_true_comes_first_with_its_feedback():
    question = Converted(moodle("truefalse", "So?", answer("false"), answer("true", 0, "Not so.")))
    assert question.content.part("answer").offered == ["True", "False"]
    assert question.scores("0", "1") == [0, 1]


@pytest.mark.parametrize(("usecase", "scores"), [(0, [1, 1, 1, 0]), (1, [1, 0, 1, 0])])
def test_capitals_count_as_they_did(usecase, scores):
    answers = answer("ReLU"), answer(r"a\*b"), answer("tanh", 0, "That saturates.")
    question = Converted(moodle("shortanswer", "Name it.", *answers, usecase=usecase))
    assert question.scores("ReLU", "relu", "a*b", "tanh") == scores
    assert (question.mark("tanh").message, question.caveats) == ("That saturates.", "")
    assert "other accents" in question.notes


def test_a_cloze_has_a_part_for_each_blank():
    text = (
        r"It is {2:NUMERICAL:=0,8:0.01#Good~80#A share}, \(x = {:NM:=3}\), "
        r"{1:MCS:\(\frac{1\}{2\}\)~=x &lt; y#Yes~&#35;1} and {3:SAC:=R&amp;D~%0%rd#Capitals}."
    )
    question = Converted(moodle("cloze", text))
    assert question.content.prompt == (
        r"It is [blank 1], $x = \boxed{\text{blank 2}}$, [blank 3] and [blank 4]."
    )
    assert [part.weight for part in question.content.parts] == [2, 1, 1, 3]
    assert question.scores("0.81", "0.811", part="blank1") == [1, 0]
    assert question.mark("80", "blank1").message == "A share"
    assert [question.ticking(x, part="blank3") for x in ("x < y", r"$\frac{1}{2}$", r"\#1")] == [1, 0, 0]
    assert question.scores("R&D", "r&d", part="blank4") == [1, 0]
    assert question.caveats == ""


@pytest.mark.parametrize(("kind", "tag"), [("gapselect", "selectoption"), ("ddwtos", "dragbox")])
def test_a_missing_word_is_chosen_from_its_group(kind, tag):
    words = [tags(**{tag: tags(text=w, group=g)}) for w, g in [("up", 1), ("red", 2), ("in", 1), ("blue", 2)]]
    question = Converted(moodle(kind, "Go [[3]] for [[2]].", *words))
    assert [sorted(part.offered) for part in question.content.parts] == [["in", "up"], ["blue", "red"]]
    assert (question.ticking("in", part="blank1"), question.ticking("red", part="blank2")) == (1, 1)


def test_pairs_share_options_and_marks():
    pairs = [("a -> b", "one"), ("c", "one"), ("d", "two"), ("", "three")]
    listed = [field("subquestion", item, tags(answer=tags(text=match))) for item, match in pairs]
    question = Converted(moodle("matching", "Match.", *listed))
    part = question.content.part("answer")
    one = [option.text for option in part.options].index("one")
    assert sorted(item.text for item in part.items) == ["a → b", "c", "d"]
    assert (len(part.options), question.scores(f"{one},{one},{one}")) == (3, [Fraction(2, 3)])


def test_an_ordering_keeps_its_order():
    question = Converted(moodle("ordering", "Order.", answer("a", 1), answer("b", 2), answer("c", 3)))
    assert [question.ticking(*order) for order in ("abc", "cba")] == [1, 0]
    assert "first slip" in question.caveats


def test_an_essay_is_a_draft_that_passes_its_checks():
    question = Converted(moodle("essay", "Why?", field("graderinfo", "<h2>Bias</h2>"), defaultgrade=5))
    part = question.content.part("answer")
    assert (part.weight, part.model_answers) == (5, ("#### Bias",))
    assert "the note for graders" in question.caveats


UNITS = tags(units=tags(unit=tags(multiplier=1, unit_name="s")))
CAVEATS = {
    "“b” earned 50%": moodle("multichoice", "?", answer("a"), answer("b", 50)),
    "“b” cost 25%": moodle("multichoice", "?", answer("a"), answer("b", -25)),
    "a right tick earned 30% or 70%": moodle("multichoice", "?", answer("a", 70), answer("b", 30), single=0),
    "a wrong tick cost 50%. Here it costs 100%": moodle("cloze", "{1:MR:=2~=3~4}"),
    "“1.4142135623731” earned": moodle("numerical", "?", answer(2), answer("1.4142135623731", 50)),
    "“9 ± 1” earned 50%": moodle("numerical", "?", answer(13), answer(9, 50, tolerance=1)),
    "“-2” was right too": moodle("numerical", "?", answer(2), answer(-2)),
    "“2.1” was not right": moodle("numerical", "?", answer(2.1, 0), answer(2, tolerance=0.5)),
    "any other answer earned 10%": moodle("numerical", "?", answer(2), answer("*", 10)),
    "must be in “s”": moodle("numerical", "?", answer(2), UNITS),
    "reached 9.09% below": calculated("{a}", tolerance=0.1, kind=3, a=[1]),
    "Its tolerance was 150%": calculated("{a}", tolerance=1.5, a=[1]),
    "next to a digit": calculated("{a}", text=r"\(0.{a}\)", a=[1]),
    "the * in “overfit*”": moodle("shortanswer", "?", answer("overfit*")),
    "“resume” is now right": moodle("shortanswer", "?", answer("résumé"), answer("resume", 0)),
    "“$5” is left out": moodle("shortanswer", "?", answer("5"), answer("$5")),
    "the weights [0, 1]": moodle("cloze", "{0:NM:=1} {1:NM:=2}"),
    "“{1:REGEXP:” is of no known type": moodle("cloze", "{1:NM:=1} {1:REGEXP:=a.*}"),
    "“x-y” is also right here without its minus": moodle("shortanswer", "?", answer("x-y")),
    "accepts only “2*x”": moodle("shortanswer", "?", answer("2*x")),
    "hidden in Moodle": yes_or_no(hidden=1),
}


@pytest.mark.parametrize("caveat", CAVEATS)
def test_each_difference_in_marks_is_a_caveat(caveat):
    assert caveat in Converted(CAVEATS[caveat]).caveats


REFUSED = {
    "“stack” has no counterpart": moodle("stack", "?"),
    "asks nothing": moodle("description", "Welcome."),
    "no answer that earns full marks": moodle("multichoice", "?", answer("a", 0), answer("b", 0)),
    "are alike, but one is wrong": moodle("multichoice", "?", answer("0.5"), answer("1/2", 0)),
    "“<<a + a:.1f>>” are alike": calculated_choices("{={a}*2}", "{={a}+{a}}", a=[3, 4]),
    "two of its choices are the same": calculated_choices("{={a}}", "1", "2", a=[1, 2]),
    "“many” where a number should be": moodle("numerical", "?", answer("many")),
    "wildcards have no values": calculated("{a}", a=[]),
    "formulas has no value": calculated("1/{a}", a=[0]),
    "It has 27 blanks": moodle("cloze", "{1:NM:=1}" * 27),
    "It has 0 blanks": moodle("cloze", "Nothing to fill in."),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_question_is_named_and_stops_no_other(cause):
    bad, good = outcomes_of(quiz(REFUSED[cause], yes_or_no()))
    assert (bad.name, bad.file) == ("Sample (number 1 in the export)", None)
    assert cause in bad.refusal
    assert good.file


def test_categories_are_topics_and_stock_feedback_is_dropped():
    feedback = field("correctfeedback", "Your answer is correct.") + field("hint", "Think of bias.")
    question = yes_or_no("Is it so?", feedback, name="Question 3")
    [outcome] = outcomes_of(quiz(category("$course$/top/Default for ML/Théorie/Bias // variance"), question))
    template = outcome.file.template
    assert (template.title, template.topic) == ("Is it so?", "théorie/bias-variance")
    assert template.solution.text == "**Hint:** Think of bias."
    assert outcome.file.path.startswith("théorie/bias-variance/question-3-")
