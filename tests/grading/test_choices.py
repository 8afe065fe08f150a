from fractions import Fraction

import pytest

from grading import BadKey, Form, Key, Kind, Mistake, mark

ONE = Form(Kind.CHOICE, options=3)
SEVERAL = Form(Kind.ALL_THAT_APPLY, options=5)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("2", "correct"),
        ("0", "incorrect"),
        ("", "blank"),
        *((bad, "invalid") for bad in ("3", "0,2", "none", "²")),
    ],
)
def test_one_choice(answer, verdict):
    assert mark(answer, Key(ONE, "2")).verdict == verdict


@pytest.mark.parametrize(
    ("reference", "answer", "verdict", "score"),
    [
        ("0,2", "2, 0", "correct", 1),
        ("0,2", "0", "partial", Fraction(1, 2)),
        ("0,2", "0,0", "partial", Fraction(1, 2)),
        ("0,2", "0,1,2", "partial", Fraction(2, 3)),
        ("0,2", "1", "incorrect", 0),
        ("0,2", "none", "incorrect", 0),
        ("none", "none", "correct", 1),
        ("none", "3", "incorrect", 0),
        ("none", "", "blank", 0),
    ],
)
def test_all_that_apply(reference, answer, verdict, score):
    result = mark(answer, Key(SEVERAL, reference))
    assert (result.verdict, result.score) == (verdict, score)


@pytest.mark.parametrize("reference", ["none", "0", "0,1", "0,1,2", "0,1,2,3"])
def test_ticking_everything_earns_nothing(reference):
    assert mark("0,1,2,3,4", Key(SEVERAL, reference)).score == 0


def test_each_option_wrongly_ticked_or_left_out_is_explained():
    mistakes = tuple(Mistake(f"option {i}", str(i), f"About {i}.") for i in range(4))
    result = mark("0,1", Key(SEVERAL, "0,2", mistakes))
    assert (result.mistake, result.message) == ("option 1", "About 1.\n\nAbout 2.")
    assert mark("1", Key(ONE, "2", mistakes[:3])).message == "About 1."


@pytest.mark.parametrize("key", [Key(ONE, "3"), Key(ONE, "0,1"), Key(Form(Kind.CHOICE), "0")])
def test_a_key_outside_the_options_is_the_authors_fault(key):
    with pytest.raises(BadKey):
        mark("0", key)
