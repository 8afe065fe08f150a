"""The contract of a family of answer: each one goes through everything that the site does with a part."""

import csv
import json
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO, StringIO
from random import Random

import msgspec
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from django.urls import reverse

from courses.models import Enrolment
from exams.grades.marking import grade_attempt
from exams.sitting.attempts import start_attempt
from grading import Kind
from grading.registry import FAMILIES as GRADED_FAMILIES
from mockterm.accounts.personal_data import personal_data
from mockterm.commands.preview import preview
from mockterm.demo.answers import answers_to
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.models import Check
from questions.content import FAMILIES, Content
from review.exports.tables import write_export
from review.marking.models import Query
from review.marking.queue import Pile
from review.regrades.actions import approve, start_regrade
from review.regrades.batches import run_until_idle
from review.results.models import Analysis
from review.results.refresh import refresh_analysis
from tests.support.authoring import url
from tests.support.bank import add_question, answer, sit
from tests.support.exams import url_of
from tests.support.templates import drawn, template


@dataclass(frozen=True)
class Sample:
    """One part, called `answer`. Whatever only its key may show includes SECRET."""

    code: str
    text: str
    fault: tuple[str, str]  # a piece of the file, and what a version with a wrong key has in its place
    wrong: Callable  # from the part to a wrong answer

    @property
    def source(self):
        return template(self.code, f"Take <<a>>.\n\n## answer\n{self.text}\n\n## Solution\nSo it is.")

    @property
    def faulty_source(self):
        assert self.fault[0] in self.source
        return self.source.replace(*self.fault)


SAMPLES = {
    "maths": Sample(
        "answer = integer(2 * a, mistake(-a, 'SECRET'))\nverify = lambda a: {'answer': 2 * a}",
        "Double it.",
        fault=("2 * a", "3 * a"),
        wrong=lambda part: part.mistakes[0].reference,
    ),
    "choice": Sample(
        "answer = choice()",
        "What is it?\n\n- [x] A number\n- [ ] A colour\n  > SECRET",
        fault=("[x] A number\n- [ ]", "[ ] A number\n- [x]"),
        wrong=lambda part: str(1 - int(part.reference)),
    ),
    "table": Sample(
        "answer = fill_in([['Name', 'Value'], ['double', blank(2 * a, mistake(-a, 'SECRET'))]])\n"
        "verify = lambda a: {'answer': [2 * a]}",
        "Complete the table.",
        fault=("2 * a", "3 * a"),
        wrong=lambda part: part.mistakes[0].reference,
    ),
    "ordering": Sample(
        "answer = ordering()",
        "Square it, plus one.\n\n- [1] Multiply\n- [2] Increase\n  > SECRET",
        fault=("[1] Multiply\n- [2]", "[2] Multiply\n- [1]"),
        wrong=lambda part: part.reference[::-1],
    ),
    "matching": Sample(
        "answer = matching()",
        "Pair them.\n\n- [x] Twice it -> Larger\n- [x] Minus it -> Smaller\n- [ ] Imaginary\n  > SECRET",
        fault=("Larger\n- [x] Minus it -> Smaller", "Smaller\n- [x] Minus it -> Larger"),
        wrong=lambda part: ",".join([str(*(p for p, each in enumerate(part.options) if not each.right))] * 2),
    ),
    "verdict": Sample(
        "answer = verdict()",
        "Is it positive?\n\n- [x] Surely\n- [ ] Hardly\n\n### Because\n"
        "- [x] It exceeds zero\n- [ ] It is whole\n  > SECRET",
        fault=("[x] It exceeds zero\n- [ ]", "[ ] It exceeds zero\n- [x]"),
        wrong=lambda part: f"0,{1 - int(part.reference[-1])}",
    ),
    "phrase": Sample(
        "answer = phrase()",
        "Which sign has it?\n\n- [x] plus\n- [ ] nil\n  > SECRET",
        fault=("[x] plus", "[x] less"),
        wrong=lambda part: "nil",
    ),
    "written": Sample(
        "answer = written()",
        "Why is it positive?\n\n- [1] Compares it with zero.\n\n### Model answer\nSECRET is above zero.",
        fault=("above zero", "below zero"),
        wrong=lambda part: "No idea.",
    ),
}


@pytest.fixture(params=[family.__struct_config__.tag for family in FAMILIES])
def family(request):
    return request.param


@pytest.fixture
def sample(family):
    assert family in SAMPLES, f"Add a sample of the family {family}."
    return SAMPLES[family]


@pytest.fixture
def exam(course, sample):
    add_question("sample", sample.source, variants=1)
    return course.exams.create(slug="quiz", source="title: Quiz\nsections: [{questions: sample, points: 4}]")


def part_in(attempt):
    return attempt.items.get().variant.content.part("answer")


def verdicts_of(part):
    """Of the right answer and the wrong one, before any person has seen them."""
    return ("unmarked", "unmarked") if part.is_marked_by_hand else ("correct", "incorrect")


def soup(html):
    return BeautifulSoup(html, "html.parser")


def hand_in(attempt, text, marker, is_right):
    sit(attempt, answer=text)
    part = part_in(attempt)
    if part.is_marked_by_hand:
        met = range(len(part.rubric)) if is_right else []
        Pile(marker.course, "sample", "answer", marker.user).mark(
            attempt.items.get().answers.get(), part, met, ""
        )
    attempt.refresh_from_db()


def test_each_kind_has_one_family_in_the_grader_and_one_among_the_parts():
    assert sorted(kind for family in GRADED_FAMILIES for kind in family.KINDS) == sorted(Kind)
    assert sorted(kind for family in FAMILIES for kind in getattr(family, "kinds", ())) == sorted(Kind)


def test_it_is_stored_under_its_own_name_and_no_other(sample, family):
    content = drawn(sample.source, verify=True)
    data = json.loads(msgspec.json.encode(content))
    assert msgspec.convert(data, Content) == content
    assert data["parts"][0].pop("family") == family
    others = [{"family": other} for other in {*SAMPLES, "unknown"} - {family}]
    for tag in ({}, *others):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(data | {"parts": [data["parts"][0] | tag]}, Content)


def test_every_text_is_rendered(sample):
    stored = msgspec.json.encode(drawn(sample.source).converted(lambda text: "")).decode()
    words = {word for word in sample.text.split() if word.isalpha() and len(word) > 4} - {"answer", "Because"}
    assert [word for word in {*words, "SECRET"} if word in stored] == []


def test_the_command_previews_it(sample, tmp_path):
    (file := tmp_path / "sample.md").write_text(sample.source)
    part = drawn(sample.source).part("answer")

    def output(*options):
        return (
            CliRunner().invoke(preview, [str(file), "--seed", "0", *options], catch_exceptions=False).output
        )

    assert ("SECRET" in output(), "SECRET" in output("--blind")) == (True, False)
    shown = json.loads(output("--json", "--answer", f"answer={part.reference}"))["parts"]["answer"]
    assert (shown["kind"], shown["reference"]) == (part.kind, part.reference)
    assert shown["verdict"] == verdicts_of(part)[0]


def test_its_author_previews_it(sample, course, instructor, client_of):
    part = drawn(sample.source).part("answer")
    fields = {"source": sample.source, "seed": 0, "answer-answer": part.reference}
    page = client_of(instructor).post(url("preview_draft", course, "sample"), fields).text
    assert "SECRET" in page
    assert bool(soup(page).select(".marked.correct")) != part.is_marked_by_hand


def test_it_is_sat_and_marked(sample, exam, member, client_of):
    for name, is_right in ("right", True), ("wrong", False):
        attempt = start_attempt(member(name), exam)
        client, part = client_of(attempt.enrolment), part_in(attempt)
        paper = client.get(reverse("exams:attempt", args=[attempt.pk])).text
        assert "SECRET" not in paper
        assert part.hint in soup(paper).select_one(".part").text
        sit(attempt, answer=part.reference if is_right else sample.wrong(part))
        result = client.get(reverse("exams:result", args=[attempt.pk])).text
        assert soup(result).select(f".part .marked.{verdicts_of(part)[not is_right]}")
    assert "SECRET" in result


def test_its_field_holds_an_answer_in_a_browser(sample, attempt, page_of):
    part, page = part_in(attempt), page_of(attempt.enrolment)
    answer(attempt, answer=sample.wrong(part))
    page.goto(reverse("exams:attempt", args=[attempt.pk]))
    change = """async (text) => {
        const [answer] = (await import("/static/js/saving.js")).answers;
        const before = answer.field.text;
        answer.field.text = text;
        await answer.save();
        return before;
    }"""
    assert page.evaluate(change, part.reference) == sample.wrong(part)
    assert attempt.items.get().answers.latest("revision").text == part.reference


def test_it_is_drilled(sample, exam, student, client_of):
    drill, client = start_drill(student, ["sample"]), client_of(student)
    part, address = part_in(drill.attempt), reverse("practice:check", args=[drill.pk, "answer"])
    assert "SECRET" not in client.get(drill.get_absolute_url()).text
    answer(drill.attempt, answer=sample.wrong(part))
    client.post(address)
    mark_check(Check.objects.get().pk)
    assert Check.objects.get().grade.verdict == verdicts_of(part)[1]
    assert "SECRET" in client.get(address).json()["html"]


def test_it_is_printed(exam, ta, client_of):
    client = client_of(ta)
    address = client.get(url_of("print", exam)).url
    paper, key = client.get(address).text, client.get(f"{address}&key").text
    assert ("SECRET" in paper, "SECRET" in key) == (False, True)
    assert soup(paper).select(".part-body *")
    assert not soup(paper).select(".part input, .part textarea, .part select, .part button")


def test_a_class_is_analysed_and_exported(sample, exam, course, ta, client_of):
    for number in range(10):
        attempt = start_attempt(Enrolment.objects.create(course=course, name=f"Student {number}"), exam)
        part, is_right = part_in(attempt), number < 6
        hand_in(attempt, part.reference if is_right else sample.wrong(part), ta, is_right)

    refresh_analysis(exam)
    [report] = Analysis.objects.get().report.questions[0].parts
    assert (report.students, report.quality.mean.value) == (10, pytest.approx(0.6))
    if not part.is_marked_by_hand:
        assert {finding.students for finding in report.findings} == {4}
    assert (
        client_of(ta).get(reverse("review:question", args=[course.pk, "quiz", "sample"])).status_code == 200
    )

    write_export(file := BytesIO(), exam, "parts", "csv", None)
    rows = list(csv.DictReader(StringIO(file.getvalue().decode("utf-8-sig"))))
    assert sorted(float(row["Score"]) for row in rows) == [0] * 4 + [4] * 6
    assert len({(row["Answer"], row["Score"]) for row in rows}) == len({row["Answer"] for row in rows}) == 2


def test_it_is_regraded(sample, exam, course, student, ta):
    add_question("sample", sample.faulty_source, variants=1)
    attempt = start_attempt(student, exam)
    seen = part_in(attempt)
    hand_in(attempt, seen.reference, ta, is_right=True)
    assert attempt.earned == 4

    add_question("sample", sample.source, course, variants=1)
    regrade = start_regrade(course, "sample")
    run_until_idle(regrade)
    approve(regrade)
    run_until_idle(regrade)
    attempt.refresh_from_db()
    fixed = part_in(attempt)
    assert (regrade.state, fixed.offered) == ("done", seen.offered)
    assert fixed.reference != seen.reference
    assert attempt.earned == (4 if seen.is_marked_by_hand else 0)


def test_it_is_withheld_queried_adjusted_and_sent_late(sample, exam, attempt, course, ta, client_of):
    exam.source += "\nshow_solutions: never"
    exam.save()
    item, part, client, staff = (
        attempt.items.get(),
        part_in(attempt),
        client_of(attempt.enrolment),
        client_of(ta),
    )
    hand_in(attempt, sample.wrong(part), ta, is_right=False)
    answer(attempt, answer=part.reference)

    client.post(reverse("review:ask", args=[attempt.pk, 1, "answer"]), {"kind": "mark", "text": "Why?"})
    query = reverse("review:query", args=[course.pk, Query.objects.get().pk])
    assert "SECRET" in staff.get(query).text
    staff.post(query, {"reply": "Half of it is there.", "points": "2"})
    attempt.refresh_from_db()
    page = client.get(reverse("exams:result", args=[attempt.pk])).text
    assert (attempt.earned, "Half of it" in page) == (2, True)
    assert [grade["criteria"] for grade in personal_data(attempt.enrolment.user)["exams.Grade"]][-1] is None
    assert "SECRET" not in page or part.is_marked_by_hand  # whose late text is the model answer

    late = reverse("review:late_text", args=[course.pk, item.answers.get(late=True).pk])
    assert staff.get(late).status_code == 200
    staff.post(late, {"accept": ""})
    grade_attempt(attempt.pk)
    grade = item.grades.get(is_current=True)
    assert (grade.verdict, grade.adjustment) == (verdicts_of(part)[0], None)


def test_simulated_students_answer_it(sample):
    content = drawn(sample.source)
    assert answers_to(content, 100, Random(0)) == {"answer": content.part("answer").reference}
    assert any(
        answers_to(content, -9, Random(seed)) != answers_to(content, 100, Random(0)) for seed in range(5)
    )
