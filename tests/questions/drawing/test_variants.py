from collections import Counter

import pytest

from grading import Verdict, mark, mark_question
from questions.format.problem import Problem
from questions.sandbox.jobs import DrawMany, DrawOne
from questions.sandbox.runner import run
from tests.support.bank import QUESTIONS
from tests.support.templates import drawn, template

CHOICES = "## answer\nWhich?\n- [x] right\n- [ ] one\n- [ ] two\n- [ ] three\n- [ ] four"


def test_the_example_question_follows_through_and_knows_its_mistake():
    keys = drawn(QUESTIONS["two-suppliers"], verify=True, share=0.6, rate_a=0.02, rate_b=0.1).keys
    assert (keys["faulty"].reference, keys["from_a"].reference) == ("13/250", "3/13")
    assert mark_question(keys, {"faulty": "0.06", "from_a": "0.2"})["from_a"].carried
    assert "share of all parts" in mark("0.6", keys["from_a"]).message


def test_a_stored_seed_and_parameters_give_the_same_variant_again():
    source = template("b = pick(range(99))\nrequire(a % 3 == 0)\nanswer = number(a + b)", "## answer\n<<b>>")
    for seed in range(3):
        first = drawn(source, seed)
        assert first.parameters["a"] % 3 == 0
        [again] = run(DrawOne(source, first.seed, first.parameters, replay=True), trusted=True)
        assert again.content == first


def test_a_pinned_value_skips_its_range_and_require():
    assert drawn(template("require(a > 0)\nanswer = number(a)"), a=-7).keys["answer"].reference == "-7"


def test_a_draw_on_which_a_mistake_earns_the_mark_is_dropped():
    source = template('answer = number(2 * a, mistake(a**2, "Not the square."))', a="[2, 3]")
    assert {drawn(source, seed).parameters["a"] for seed in range(10)} == {3}


def test_more_variants_differ_from_those_known_until_they_run_out():
    source = template("answer = number(a)\nverify = lambda a: {'answer': a}", a="[1, 2, 3]")
    known = {each.content.fingerprint: each.content.seed for each in run(DrawMany(source, 2), trusted=True)}
    [last] = run(DrawMany(source, 5, known), trusted=True)
    assert last.content.fingerprint not in known


def test_the_right_choice_is_always_shown_and_has_no_favourite_place():
    parts = [drawn(template("answer = choice(show=4)", CHOICES), seed).parts[0] for seed in range(200)]
    assert {part.options[int(part.key.reference)].text for part in parts} == {"right"}
    places = Counter(part.key.reference for part in parts)
    assert all(35 <= places[place] <= 65 for place in "0123")


@pytest.mark.parametrize(
    ("domain", "verdict"),
    [
        ("symmetric matrix 3x3", Verdict.CORRECT),
        ("matrix 3x3", Verdict.INCORRECT),
        ("Matrix 3 × 3", Verdict.INCORRECT),
    ],
)
def test_a_variable_takes_any_domain_of_the_grader(domain, verdict):
    key = drawn(template(f"A = variable('A', '{domain}')\nanswer = expression(A + A.T)")).keys["answer"]
    assert mark("2A", key).verdict == verdict


def test_an_unknown_domain_is_blamed_on_its_own_line():
    with pytest.raises(Problem, match="“natural” is not a domain") as caught:
        drawn(template("n = variable('n', 'natural')\nanswer = expression(n)"))
    assert caught.value.line == 7


def test_a_plot_is_an_image_with_alt_text_and_the_same_each_time():
    code = "figure = plot('A rising line')\nfigure.plot([0, 1])\nanswer = number(a)"
    job = DrawOne(template(code, "<<figure>>\n## answer\nGo."), 0)
    first, second = (run(job, trusted=True)[0].content.prompt for _ in range(2))
    assert first == second
    assert first.startswith("![A rising line](data:image/svg+xml,")


def two_choices(right, wrong):
    return template("answer = choice()", f"## answer\nWhich?\n- [x] {right}\n- [ ] {wrong}", a="[1, 2]")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("<<a / 2>>", r"$\frac{1}{2}$"),
        ("<<a / 2>>", "½"),
        ("About <<a / 2:%>> of them.", "About 1/2 of them"),
        ("<<-a / 2>>", r"$-\tfrac12$"),
        ("$p = <<a / 2:.2f>>$", "$p = 1 - 2^{-1}$"),
        ("$(<<a / 2>>, 3)$", r"$\left(\frac{1}{2}, 3\right)$"),
        ("<<1000 * a>>", "1,000"),
        ("$<<a / sqrt(2)>>$", r"$1 / \sqrt{2}$"),
    ],
)
def test_a_draw_with_two_choices_of_equal_value_is_dropped(right, wrong):
    assert {drawn(two_choices(right, wrong), seed).parameters["a"] for seed in range(6)} == {2}


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("At least 0.5", "At most ½"),
        ("$x = 0.5$", "$y = 0.5$"),
        ("$n > 3$", r"$n \ge 3$"),
        ("0.5", "0.5%"),
        ("0.5", "−0.5"),
        ("0.333", "1/3"),
        ("$2^3 = 8$", r"$2 \cdot 4 = 8$"),
        ("$AB$", "$BA$"),
        ("$1, 2$", "$1.2$"),
    ],
)
def test_choices_that_differ_are_kept(right, wrong):
    assert len(drawn(two_choices(right, wrong)).parts[0].options) == 2


def test_an_empty_set_is_a_false_condition():
    text = "## answer\nWhich?\n- [<<{1} & {2}>>] They meet\n- [x] They do not"
    options = drawn(template("answer = all_that_apply(shuffle=False)", text)).parts[0].options
    assert [option.right for option in options] == [False, True]
