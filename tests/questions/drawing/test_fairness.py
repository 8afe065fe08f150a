"""No wrong method earns the mark and no fair rounding loses it, with no work for the author."""

import operator
from math import log

import numpy as np
import pytest
import sympy

from grading import Verdict, hint, mark
from questions.checking.costs import costs_of
from questions.checking.report import check_question
from questions.drawing.draws import draw_many, draw_one
from questions.drawing.fairness import reruns
from questions.drawing.fairness.recipes import recipe_for
from questions.format.problem import Problem
from questions.sandbox.jobs import DrawMany, DrawOne
from tests.support.templates import drawn, template

ASK = "## answer\nGiven <<a>>."


def key_of(code, text=ASK, **pinned):
    return drawn(template(code, text), **pinned).keys["answer"]


def dealt(code, a, count, text=ASK):
    """The code sets `key`. Its check is the key itself, which will do here."""
    code += "\nanswer = number(key)\nverify = lambda key: {'answer': key}"
    return list(draw_many(DrawMany(template(code, text, a), count), lambda: None))


@pytest.mark.parametrize(
    ("code", "slip", "said"),
    [
        ("hidden = a / 1000\nanswer = number(a + hidden)", "700", "left out the term 0.7"),
        ("answer = number(a - S(1) / 2)", "700.5", "added 0.5 where it should be subtracted"),
        ("answer = number(0.6 + a)", "699.4", "got the sign of 0.6 wrong"),
        ("answer = number(a * 0.998)", "700", "left out a factor of 0.998"),
        ("answer = number(a / 1.003)", "700", "did not divide by 1.003"),
        ("answer = number(a + 1.3**2)", "701.3", "did not square 1.3"),
        ("answer = number(a + 1.3**2 + 1.2**2 + 3**2)", "711.5", "left out a square"),
        ("answer = number(a + sqrt(2))", "702", "did not take the square root of 2"),
        ("answer = number(1000 / (a - 1))", "1000/700", "did not subtract 1 from 700"),
        ("answer = number(1000 / a)", "1000/699", "divided by one less than 700"),
        ("answer = number(sum(x for x in [a, 1.5, 9]))", "709", "left out the term 1.5"),
        ("answer = number(sum([a] + [0.9] * 20))", "717.1", "left out one term of a sum"),
        (
            "t = [0]\nfor x in a, 0.9, 9:\n    t[0] += x\nanswer = number(t[0])",
            "709",
            "left out the term 0.9",
        ),
        ("answer = number(sum(range(1, a + 1)))", "244650", "miscounted"),
        ("w = Symbol('w')\nanswer = number((w + S(9) / 10).subs(w, a))", "700", "left out the term 0.9"),
        ("answer = number(np.array([1, 0.3]) @ [float(a), 3])", "700", "left out the term 0.9"),
        ("answer = number(Matrix([1, 0.3]).dot([a, 3]))", "699.1", "subtracted 0.9 where it should be added"),
        ("answer = number(a + np.power(1.3, 2))", "701.3", "did not square 1.3"),
        ("answer = number(Matrix([a, 50]).norm())", "700", "left out the term 2500"),
        ("answer = number(np.arange(200).std(ddof=1))", "57.73", "did not subtract 1 from 200"),
        ("answer = number(np.log1p(300.0))", "ln(300)", "left out the term 1"),
        ("t = a\nfor x in 0.4, 0.7:\n    t += x\nanswer = number(t)", "698.9", "got a sign wrong"),
        ("answer = number(float(a) + np.sqrt(3.0))", "703", "did not take the square root of 3"),
        ("answer = vector([a + 0.6, 2])", "[700, 2]", "left out the term 0.6"),
        ("answer = number(a * 1.2345)", "700/1.2345", None),
    ],
)
def test_one_step_gone_wrong_loses_the_mark_and_is_named(code, slip, said):
    result = mark(slip, key_of(code, a=700))
    assert result.verdict == Verdict.INCORRECT
    assert result.message == (f"It looks as if you {said}." if said else "")


def test_a_draw_is_flawed_if_a_declared_mistake_earns_the_mark_once_rounded():
    code = "answer = number(a, mistake(103.49, 'Not that.'))"
    assert draw_one(DrawOne(template(code, ASK), 0, {"a": 102.9}, tries=1)).flaws == [("answer", "mistake 1")]


def test_a_misstep_far_from_the_key_is_named_too():
    assert "did not square 1.7" in mark("11.9", key_of("answer = number(a * 1.7**2)", a=7)).message


@pytest.mark.parametrize(
    "text", ["<<b>>", "<<words>>", "<<table([['b'], [b]])>>", "<<Matrix([b])>>", "<<figure>>"]
)
def test_a_step_that_makes_the_prompt_is_neither_got_wrong_nor_rounded(text):
    code = "b = a + S(1) / 3\nwords = '$<<b>>$'\nanswer = number(b - 700)"
    if "figure" in text:
        code += "\nfigure = plot('Data')\nfigure.plot([float(b)])"
    key = key_of(code, f"## answer\n{text}", a=700)
    assert key.form.figures == 4
    assert all("700" in misstep.explanation for misstep in key.missteps)


def test_a_misstep_in_an_earlier_part_is_none_in_a_later_one():
    source = template("first = number(a + 1)\nanswer = number(first / 7)", f"## first\nGo.\n{ASK}")
    assert (100,) not in [misstep.values for misstep in drawn(source, a=700).keys["answer"].missteps]


def test_a_misstep_that_never_ends_is_passed_over():
    code = "n = 0\nwhile n < a:\n    n += 7\nanswer = number(n + 0.9)"
    checked = draw_one(DrawOne(template(code, ASK), 0, {"a": 700}, tries=1))
    assert mark("700", checked.content.keys["answer"]).slip == "misstep"


def test_draws_that_hide_a_slip_are_not_dealt():
    variants = dealt("key = 500 + a / 100", "{from: 1, to: 300}", 30)
    assert min(each.content.parameters["a"] for each in variants) >= 50
    [cost] = costs_of(variants)
    assert cost.hid_a_slip == cost.draws - 30 > 0


def test_a_slip_that_every_draw_hides_costs_no_variants_and_still_loses_at_full_precision():
    variants = dealt("key = a * 1.0001", "{from: 101, to: 999}", 55)
    assert len(variants) == 55
    key, a = variants[-1].content.keys["answer"], variants[-1].content.parameters["a"]
    assert mark(f"{a}", key).verdict == Verdict.CORRECT
    assert mark(f"{a}.000", key).verdict == Verdict.INCORRECT


def four(number):
    return float(f"{number:.4g}")


def test_draws_that_four_figures_can_lose_are_not_dealt():
    variants = dealt("key = log(a) - 5", "{from: 155, to: 400}", 30)
    for each in variants:
        key, a = each.content.keys["answer"], each.content.parameters["a"]
        assert "figures" not in hint(key.form)
        assert mark(f"{four(log(a)) - 5:.3g}", key).verdict == Verdict.CORRECT
    assert next(costs_of(variants)).lost_to_rounding > 0


def test_where_too_few_are_left_the_part_asks_for_the_figures_that_it_needs():
    variants = dealt("key = log(a + 1) - log(a)", "{from: 100, to: 154}", 200)
    assert len(variants) == next(costs_of(variants)).dealt_with_more_figures >= 50
    for each in variants:
        key, a = each.content.keys["answer"], each.content.parameters["a"]
        assert f"Keep {key.form.figures} significant figures" in hint(key.form)
        high, low = (float(f"{log(x):.{key.form.figures}g}") for x in (a + 1, a))
        assert mark(f"{high - low:.3g}", key).verdict == Verdict.CORRECT


@pytest.mark.parametrize(
    "key",
    [
        "(log(w) - 5).subs(w, a)",
        "(w**5 - S(37) / 10).subs(w, S(13) / 10)",
        "solve(w**2 - 37 * w + 1, w)[0]",
        "min(list(Matrix([[37, 6], [6, 1]]).eigenvals()))",
        "Matrix([[1.24, 2.37], [1.93, 3.71]]).det()",
        "np.linalg.det(np.array([[1.24, 2.37], [1.93, 3.71]]))",
        "(Matrix([[1.24, -2.37]]) * Matrix([3.71, 1.93]))[0]",
    ],
)
def test_the_steps_inside_one_library_call_are_rounded_too(key):
    assert key_of(f"w = Symbol('w')\nanswer = number({key})", a=149).form.figures > 4


DATA, SQUARE, W = np.array([1.5, -2, 7]), np.array([[1.5, 2], [3, 7]]), sympy.Symbol("w")


@pytest.mark.parametrize(
    ("function", "args", "options"),
    [
        *((each, [DATA], {}) for each in (sum, np.prod, np.mean, np.var, np.std, np.linalg.norm, np.log1p)),
        *(
            (each, [], {})
            for each in (DATA.sum, DATA.mean, sympy.Matrix(SQUARE).det, sympy.Matrix(DATA).norm)
        ),
        (DATA.var, [], {"ddof": 1}),
        (np.dot, [DATA, DATA], {}),
        (operator.matmul, [SQUARE, SQUARE], {}),
        (operator.matmul, [SQUARE, DATA[:2]], {}),
        (operator.mul, [sympy.Matrix(SQUARE), sympy.Matrix(SQUARE).T], {}),
        ((3 * sympy.exp(-W) / (1 + W**2) - W).subs, [{W: 2}], {}),
    ],
)
def test_a_recipe_reaches_the_librarys_own_result(function, args, options):
    args = [abs(DATA)] if function is np.log1p else args
    result = recipe_for(function)(lambda step, *operands: step(*operands), *args, **options)
    assert np.array(result, dtype=float) == pytest.approx(np.array(function(*args, **options), dtype=float))


def test_a_long_loop_is_left_alone_and_a_changed_matrix_is_not_taken_for_the_same():
    [long] = dealt("key = a + sum(1.0 / k**2 for k in range(1, 50_000))", "[23]", 1)
    [changed] = dealt("w = Matrix([a, 1])\nkey = w.norm()\nw[0] += 1\nkey += w.norm()", "[23]", 1)
    assert (long.is_fully_assessed, changed.is_fully_assessed) == (False, True)


def test_a_rounded_value_is_a_decimal_in_text_and_can_be_worked_with_at_length():
    code = "r = round(a / 8, 2)\nanswer = number(N(1 - 1 / S(103), 8) ** 200 * r)"
    content = drawn(template(code, "## answer\n<<f'{r}'>> $<<latex(r)>>$ <<N('pi', 3)>>"), a=3)
    assert content.parts[0].prompt.replace(" ", "") == "0.38$0.38$3.14"
    assert mark("0.38 (102/103)^200", content.keys["answer"]).verdict == Verdict.CORRECT


def test_a_key_with_hundreds_of_digits_is_cut_to_thirty():
    key = key_of("answer = number(round(a / 101, 2) ** 900)", a=100)
    assert mark("0.99^900", key).verdict == Verdict.CORRECT


def test_a_margin_that_is_typed_exactly_must_be_right_however_large_the_centre():
    key = key_of("half = 1.96 * 3 / sqrt(50)\nanswer = interval([a - half, a + half])", a=1000)
    assert mark("1000 ± 0.832", key).verdict == mark("[999.2, 1000.8]", key).verdict == Verdict.CORRECT
    assert mark("1000 ± 1.645*3/sqrt(50)", key).slip == "width"


def test_a_zero_that_any_rounding_spoils_says_not_to_round():
    assert "Do not round" in hint(key_of("answer = number(a / 7 + 3 * a / 7 - 4 * a / 7)", a=3).form)


@pytest.mark.parametrize("option", ["tolerance=0.005", "exact=True"])
def test_an_authors_precision_overrides_both_rules(option):
    key = key_of(f"answer = number(log(a) - 5, {option})", a=149)
    assert (key.missteps, key.form.figures) == ((), 4)


def test_early_rounding_is_diagnosed_as_that():
    assert mark(f"{5.35 - 5.3:.3f}", key_of("answer = number(log(a) - 5.3)", a=210)).slip == "rounding"
    code = "size = 100 * log(a)\nanswer = integer(ceiling(size), mistake(floor(size), 'Round up.'))"
    early, careless = mark("299", key_of(code, a=19.95)), mark("299", key_of(code, a=20))
    assert (early.slip, early.mistake) == ("rounding", None)
    assert careless.message == "Round up."
    assert mark("299.3", key_of(code, a=19.95)).slip == "not_whole"


def test_a_draw_with_every_option_right_is_not_dealt():
    source = template("answer = all_that_apply(show=2)", "## answer\n<<a>>?\n- [x] A\n- [x] B\n- [ ] C")
    for seed in range(12):
        assert not all(option.right for option in drawn(source, seed).parts[0].options)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("p = 1 / a\nkey = 3 / p", "<<p:.2f>>"),
        ("p = 1 / a\nkey = 3 / p", "<<round(p, 2)>>"),
        ("p = 1 / a\nkey = 3 / p", "<<p.evalf(1)>>"),
        ("p = 1 / a\nshown = N(p, 1)\nkey = 3 / p", "<<shown>>"),
        ("p = 1 / a\nkey = 3 / p", "<<table([['p'], [p]]):.2f>>"),
        ("p = 1 / a\nkey = 3 / p", "<<f'{float(p):.2f}'>>"),
        ("p = 1 / a\nkey = 3 / p", "<<'%.0f%%' % (100 * p)>>"),
        ("p = 1 / a\nkey = 3 / p", "<<100 * round(p, 2)>>%"),
        ("p = rng.random() / 9\nkey = 3 / p", "<<100 * p:.0f>>%"),
        ("d = rng.random(3)\nkey = d[0] / d[1]", "<<list(np.round(d, 1))>>"),
        ("d = rng.random(3)\nshown = d.round(1)\nkey = d[0] / d[1]", "<<shown>>"),
        ("A = Matrix([1 / a, 2])\nkey = 3 / A[0]", "<<A.evalf(1)>>"),
        ("key = 3 * a", "<<1 / a:.2f>>"),
        ("key = a * log(2)", r"<<a>>, with $\ln 2 \approx <<log(2):.1f>>$"),
    ],
)
def test_a_given_that_is_shown_rounded_by_enough_to_lose_the_mark_is_an_error(code, text):
    with pytest.raises(Problem, match="the key of `answer` uses the unrounded value") as caught:
        dealt(code, "[23]", 1, f"## answer\n{text}")
    assert caught.value.line == code.count("\n") + 12


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("p = 1 / a\nkey = 3 / p", "<<p:.5f>>"),
        ("p = 1 / a\nkey = 3 / p", r"$<<p>> \approx <<p:.2f>>$"),
        ("p = round(1 / a, 2)\nkey = 3 / p", "<<p>>"),
        ("p = a / 100\nkey = 3 / (p + 0.004)", "<<f'{float(p):.2f}'>>"),
        ("key = 3 * a", "<<a>>, or about <<1 / a:.2f>> each"),
    ],
)
def test_a_rounded_given_that_does_no_harm_is_allowed(code, text):
    assert dealt(code, "[23]", 1, f"## answer\n{text}")


def test_a_block_too_slow_to_assess_is_still_dealt(monkeypatch):
    monkeypatch.setattr(reruns, "SECONDS_FOR_ALL", 0)
    [checked] = dealt("key = a + 1", "[23]", 1)
    assert not checked.is_fully_assessed


def test_a_block_that_cannot_be_run_again_gets_a_warning():
    code = "import time\nb = time.time_ns()\nanswer = number(b)\nverify = lambda b: {'answer': b}"
    warnings = check_question(template(code, ASK), 1, trusted=True).warnings
    assert "Not every slip and rounding could be tried" in warnings[-1].message
