import pytest

from questions.format.problem import Problem
from questions.format.template import read_template

TWO_PARTS = "---\ntitle: Two\n{}\n---\n## a\nIs it?\n- [x] Yes\n- [ ] No\n## b\nIs it?\n- [x] Yes\n- [ ] No"


@pytest.mark.parametrize(("setting", "minutes"), [("", 4), ("minutes: 9", 9)])
def test_a_question_takes_two_minutes_a_part_unless_it_says(setting, minutes):
    assert read_template(TWO_PARTS.format(setting)).minutes == minutes


@pytest.mark.parametrize("text", ["0", "2.5", "121", "long"])
def test_minutes_are_a_whole_number(text):
    with pytest.raises(Problem, match="line 3: `minutes` must be a whole number from 1 to 120"):
        read_template(TWO_PARTS.format(f"minutes: {text}"))
