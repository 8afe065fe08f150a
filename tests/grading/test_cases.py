from itertools import groupby

import pytest
from math_core import LatexToMathML

from grading import Unreadable, Verdict, mark, read
from tests.grading.case_tables import all_cases

BY_KEY = [list(cases) for _, cases in groupby(all_cases(), lambda case: case.key)]


@pytest.mark.parametrize("cases", BY_KEY, ids=lambda cases: cases[0].id)
def test_the_mark_and_the_preview_agree_with_the_label(cases):
    for case in cases:
        check(case)


def check(case):
    result = mark(case.answer, case.key)
    assert result.verdict in case.verdicts, (case.id, case.answer, result.message)
    assert result.score == (result.verdict is Verdict.CORRECT)

    if result.verdict is Verdict.INVALID:
        with pytest.raises(Unreadable) as refusal:
            read(case.answer, case.key.form)
        assert str(refusal.value) == result.message
    else:
        preview = read(case.answer, case.key.form).latex
        LatexToMathML().convert_with_local_state(preview, displaystyle=False)
        assert mark(preview, case.key).verdict is result.verdict, preview
