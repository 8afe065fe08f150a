from statistics import mean

import pytest

from exams.definition.catalogue import built_in_exams, core_questions, create_course, first_questions
from exams.definition.selection import choose_questions
from exams.definition.spec import read_spec
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.models import Question

BANK = {path.stem: read_template(read_source(path)) for path in question_files(BUILT_IN_BANK)}
EXAMS = {slug: read_spec(source) for slug, source in built_in_exams().items()}


def offered(section):
    return [slug for slug, template in BANK.items() if section.offers(slug, template.topic)]


@pytest.fixture
def bank(db):
    """Every built-in question as if it had passed its checks. Choosing a paper reads no variants."""
    for slug, template in BANK.items():
        question = Question.objects.create(slug=slug, title=template.title, topic=template.topic)
        question.current = question.versions.create(number=1, source="")
        question.save()


def test_a_new_course_has_every_built_in_exam_with_the_core_midterm_first(instructor):
    slugs = list(create_course("New", instructor.user).exams.order_by("pk").values_list("slug", flat=True))
    assert slugs[0] == "core-midterm"
    assert set(slugs) == set(EXAMS)


def test_every_paper_is_full_with_no_question_twice_and_the_same_points(bank, course):
    for spec in EXAMS.values():
        for _ in range(10):
            paper = choose_questions(spec, course)
            assert len({question.slug for _, question in paper}) == spec.question_count
            assert sum(section.points for section, _ in paper) == spec.points


@pytest.mark.parametrize("slug", EXAMS)
def test_every_name_in_an_exam_is_in_the_bank(slug):
    topics = {template.topic for template in BANK.values()}
    areas = {topic.partition("/")[0] for topic in topics}
    for section in EXAMS[slug].sections:
        assert set(section.questions) <= set(BANK)
        assert set(section.topics) <= topics | areas


@pytest.mark.parametrize("slug", EXAMS)
def test_a_section_gives_a_point_for_each_minute_of_work(slug):
    for section in EXAMS[slug].sections:
        work = mean(BANK[question].minutes for question in offered(section))
        assert section.points == pytest.approx(work, abs=1), section.title


@pytest.mark.parametrize("slug", [slug for slug, spec in EXAMS.items() if spec.minutes])
def test_an_exam_has_time_for_its_work_and_little_more(slug):
    assert EXAMS[slug].points <= EXAMS[slug].minutes <= 1.15 * EXAMS[slug].points


def test_every_question_is_in_some_exam():
    drawn = {slug for spec in EXAMS.values() for section in spec.sections for slug in offered(section)}
    assert set(BANK) - drawn == set()


def test_the_questions_that_are_drawn_first_fill_every_exam(bank, course):
    first = first_questions({slug: template.topic for slug, template in BANK.items()})
    assert first[:5] == core_questions()
    assert len(first) < len(BANK) / 2
    Question.objects.exclude(slug__in=first).update(current=None)
    for spec in EXAMS.values():
        assert len(choose_questions(spec, course)) == spec.question_count
