"""Within the tolerance is not always right."""

from dataclasses import replace

import pytest

from grading import Form, Key, Kind, Misstep, Span, Verdict, mark, mark_question

NUMBER = Form(Kind.NUMBER)
# 0.8 * 0.004 + 0.05 * 0.996, and the same without the weight 0.996
FLAGGED = Key(NUMBER, "0.053", missteps=(Misstep((0.0532,), "No weight."),))


def is_right(text, key):
    return mark(text, key).verdict == Verdict.CORRECT


@pytest.mark.parametrize(
    "text", ["0.0532", "0.05320", "5.32%", "5.32e-2", "5.32*10^-2", "0.8*0.004 + 0.05", "133/2500"]
)
def test_a_misstep_is_wrong_however_it_is_typed(text):
    result = mark(text, FLAGGED)
    assert (result.verdict, result.slip, result.message) == (Verdict.INCORRECT, "misstep", "No weight.")


@pytest.mark.parametrize("text", ["0.053", "0.0531", "0.05321", "0.8*0.004 + 0.05001"])
def test_any_other_near_answer_keeps_the_mark(text):
    assert is_right(text, FLAGGED)


def test_the_keys_own_digits_pass_where_they_are_the_missteps_too():
    key = Key(NUMBER, "0.05087", missteps=(Misstep((0.0509,), "No weight."),))
    assert is_right("0.0509", key)
    assert not is_right("0.05090", key)
    assert not is_right("0.0009 + 0.05", key)


def test_what_fair_rounding_can_give_passes():
    assert is_right("0.0532", replace(FLAGGED, fair=(Span(0.0529, 0.05316),)))


def test_a_short_answer_is_read_to_three_figures():
    assert is_right("0.2", Key(NUMBER, "0.2009", missteps=(Misstep((0.23,), "Far."),)))
    assert not is_right("0.054", Key(NUMBER, "0.05376", missteps=(Misstep((0.054,), "Near."),)))


@pytest.mark.parametrize("form", [replace(NUMBER, tolerance="0.5%"), replace(NUMBER, tolerance="0.02")])
def test_an_authors_tolerance_overrides_the_rules(form):
    assert is_right("0.0532", replace(FLAGGED, form=form))
    assert is_right("255", Key(form, "256"))


@pytest.mark.parametrize(
    ("kind", "reference", "misstep", "text"),
    [
        (Kind.MATRIX, "[[1, 2.004], [3, 4]]", (1, 2.01, 3, 4), "[1 2.01; 3 4]"),
        (Kind.SET, "{5, -2.004}", (-2.01, 5), "5, -2.01"),
        (Kind.INTERVAL, "[2.004, inf)", (2.01,), "[2.01, inf)"),
    ],
)
def test_a_misstep_in_one_entry_is_wrong(kind, reference, misstep, text):
    key = Key(Form(kind), reference)
    assert is_right(text, key)
    assert not is_right(text, replace(key, missteps=(Misstep(misstep, "No."),)))


TWO_PARTS = {
    "a": Key(NUMBER, "1/3"),
    "b": Key(
        NUMBER,
        "301/3 + 0.3",
        carried="301 a + 0.3",
        uses=("a",),
        missteps=(Misstep((301 / 3,), "No 0.3.", carried="301 a"),),
    ),
}


@pytest.mark.parametrize(
    ("a", "b", "earns"),
    [
        ("1/3", "100.3", False),
        ("0.333", "100.23", False),  # the misstep, on the digits typed
        ("0.333", "100.33", False),  # and on the value in the calculator
        ("0.333", "100.53", True),
        ("0.33234", "100.33", True),  # follow-through outranks the misstep that it happens to equal
        ("0.5", "150.8", True),
        ("0.5", "150.5", False),
    ],
)
def test_missteps_and_follow_through(a, b, earns):
    assert (mark_question(TWO_PARTS, {"a": a, "b": b})["b"].verdict == Verdict.CORRECT) == earns


@pytest.mark.parametrize(
    ("kind", "reference", "right", "wrong"),
    [
        ("number", "0.997", ["0.997", "0.999", "99.7%"], ["1", "1.00", "100%"]),
        ("number", "-0.997", ["-0.998"], ["-1"]),
        ("number", "0.9996", ["1", "1.00"], []),
        ("number", "256", ["256", "255.9"], ["255", "257", "2^8 - 1"]),
        ("number", "1234", ["1230", "1.23e3"], ["1233", "1235", "1240"]),
        ("number", "1235", ["1230", "1240"], []),
        ("number", "123456", ["123000", "123500", "123460"], ["123400", "124000"]),
        ("number", "9996", ["10000"], []),
        ("number", "1000", [], ["999", "1001"]),
        ("number", "2^70", ["1.18e21", "1.181e21"], ["2^70 - 1e18"]),
        ("number", "256.4", ["256", "257"], []),
        ("matrix", "[256, 1/3]", ["[256, 0.333]"], ["[255, 0.333]"]),
        ("set", "{400, 1}", ["1, 400"], ["1, 401"]),
        (
            "interval",
            "[38.5, 41.5]",
            ["40 ± 1.5", "40.1 ± 1.5", "[38.5, 41.6]"],
            ["40 ± 1.65", "40 ± 1.6", "40 ± 1.53", "[38.4, 41.6]", "[40 - 1.6, 40 + 1.6]"],
        ),
        ("interval", "[100.2, 100.4]", ["100.3 ± 0.1"], ["[100.3, 100.3]", "100.3 ± 0.2"]),
        ("interval", "[38.476, 41.524]", ["40 ± 1.5", "40 ± 1.52", "[38.5, 41.5]", "40 ± 1.96*0.7776"], []),
        ("interval", "[16.838, 23.162]", ["20 ± 3.2", "20 ± 3.16"], ["20 ± 3.1"]),
        ("interval", "[1234.2, 1278.4]", ["[1230, 1280]"], ["[1231, 1281]"]),
    ],
)
def test_whole_numbers_and_widths(kind, reference, right, wrong):
    key = Key(Form(Kind(kind)), reference)
    assert [text for text in right + wrong if is_right(text, key)] == right


def test_another_whole_number_gets_no_follow_through():
    keys = {"a": Key(NUMBER, "3"), "b": Key(NUMBER, "8", carried="2^a", uses=("a",))}
    assert mark_question(keys, {"a": "8", "b": "256"})["b"].carried
    assert not mark_question(keys, {"a": "8", "b": "255"})["b"].carried


@pytest.mark.parametrize("reference", ["10^400", "10^-400", "0"])
def test_a_key_beyond_floats_is_marked_as_usual(reference):
    assert is_right(reference, Key(NUMBER, reference))
