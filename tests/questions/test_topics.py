import pytest

from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.problem import Problem
from questions.format.template import read_template
from questions.markup import render_markdown
from questions.topics import FORMULAS, name_of, refresher_for, refreshers, teaching_order
from tests.support.bank import QUESTIONS


def test_every_built_in_question_has_a_refresher():
    topics = {read_template(read_source(path)).topic for path in question_files(BUILT_IN_BANK)}
    assert topics - refreshers().keys() == set()


def test_every_refresher_is_typeset_and_every_formula_is_in_one():
    for refresher in refreshers().values():
        assert "$" not in render_markdown(refresher.markdown), refresher.name
    assert {name for refresher in refreshers().values() for name in refresher.formulas} == set(FORMULAS)


def test_an_instructors_topics_follow_the_built_in_ones():
    topics = [
        "probability",
        "probability/events",
        "probability/bayes",
        "probability/bayes/week-2",
        "probability/a-new-one",
        "classification/svm",
        "algebra/groups",
        "other",
    ]
    assert sorted(set(topics), key=teaching_order) == topics
    assert (name_of("classification/svm"), name_of(topics[4])) == ("Support vector machines", "A new one")
    assert (refresher_for(topics[3]).name, refresher_for(topics[4])) == ("Bayes' rule", None)


def test_a_formula_to_keep_off_the_sheet_must_exist():
    source = QUESTIONS["parabola"].replace("---\n", "---\nnot_on_sheet: bayes\n", 1)
    with pytest.raises(Problem, match=r"line 2: There is no formula `bayes`\. There are: bayes-rule"):
        read_template(source)
