import pytest

from grading import mark
from questions.checking.report import check_question
from questions.format.files import BUILT_IN_BANK, read_source

DICE = {"small": 4, "large": 6, "heads": "1/2"}


@pytest.mark.parametrize(
    ("question", "parameters", "keys"),
    [
        ("uniform-probabilities", {"low": 0, "high": 10, "t": 7}, {"tail": 3 / 10, "variance": 25 / 3}),
        ("uniform-probabilities", {"low": 0, "high": 10, "t": 7, "event": "at least"}, {"discrete": 4 / 11}),
        ("coin-and-two-dice", DICE | {"roll": 5}, {"mean": 3, "posterior": 0, "again": 3.5}),
        ("coin-and-two-dice", DICE | {"roll": 1}, {"mean": 3, "posterior": 3 / 5, "again": 2.9}),
    ],
)
def test_worked_values(pinned, question, parameters, keys):
    variant = pinned(question, **parameters)
    assert {part: variant[part] for part in keys} == pytest.approx(keys, rel=1e-9)


def test_formulas_accept_what_a_student_would_type(pinned):
    assert pinned("cdf-to-density", family="exponential", b=4).accepts("density", "0.25 e^(-x/4)")
    assert pinned("variance-from-moments", a=-3).accepts("formula", "9s - 9m^2")
    chain = pinned("chain-rule", b1=0.5, c1=0.8, b0=0.2, c0=0.1, asked="happens")
    assert chain.accepts("formula", "0.4q + 0.02(1 - q)")


def test_a_cdf_typed_back_is_not_its_density(pinned):
    assert not pinned("cdf-to-density", family="ratio", b=4).accepts("density", "x/(x + 4)")


def test_independence_depends_on_the_table(pinned):
    assert pinned("joint-table", shift=0).right_choices("independent") == ["Yes, they are independent"]
    assert pinned("joint-table", shift=0.01).right_choices("independent") == ["No, they are dependent"]


def test_a_density_may_exceed_one_but_a_pmf_may_not():
    source = read_source(BUILT_IN_BANK / "probability" / "valid-pmf-or-pdf.md")
    verdicts = {
        (option.text.split()[1], option.right)
        for variant in check_question(source, 30, trusted=True).variants
        for option in variant.content.part("facts").options
        if "can take the value" in option.text
    }
    assert verdicts == {("pdf", True), ("pmf", False)}


@pytest.mark.parametrize(
    ("question", "parts"), [("die-events", ["members"]), ("valid-pmf-or-pdf", ["pmfs", "pdfs"])]
)
def test_computed_options_always_hold_a_false_one(variants, question, parts):
    for variant in variants(question, 25):
        for part in parts:
            assert not all(option.right for option in variant.part(part).options)


def test_averaging_the_classes_deviations_never_earns_the_variance(variants):
    for content in variants("class-conditional-gaussians", 25):
        w, gap, v0, v1 = (content.parameters[name] for name in ("w", "gap", "v0", "v1"))
        answer = f"((1 - {w}) * sqrt({v0}) + ({w}) * sqrt({v1}))^2 + ({w}) * (1 - {w}) * {gap}^2"
        assert mark(answer, content.keys["variance"]).verdict == "incorrect"
