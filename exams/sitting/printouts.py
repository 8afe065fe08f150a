"""Papers to print. Each is stored when it is drawn, so that a key printed later is still its key."""

import hashlib
import random
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from courses.models import new_code
from exams.definition.selection import choose_questions
from exams.definition.spec import Section, Spec
from exams.models import Exam, Item, PrintedQuestion, Printout
from exams.sitting.paper import PaperPart, PaperQuestion
from questions.formula_sheets import standard_formulas
from questions.models import Variant

CODE_LENGTH = 5


def draw_printout(exam: Exam) -> Printout:
    """Raises `NotReady`. No deal is counted."""
    versions = [question.current_id for _, question in choose_questions(exam.spec, exam.course)]
    pools = Variant.objects.filter(version__in=versions, in_pool=True).values_list("version", "pk")
    drawn: dict[int | None, int] = dict(random.sample(list(pools), len(pools)))
    code = new_code(CODE_LENGTH)
    while exam.printouts.filter(code=code).exists():
        code = new_code(CODE_LENGTH)
    return _store(exam, code, _variants(exam, [drawn[version] for version in versions]))


def printout_with_variants(exam: Exam, name: str) -> Printout | None:
    """Release 0.1.0 stored no papers, and named each by its variants' ids, as in 12-7-40.

    Such a paper is stored when it is first opened, if it still fits the exam, under the code that it bore.
    """
    numbers = name.split("-")
    if not all(number.isdecimal() and len(number) < 18 for number in numbers):
        return None
    ids = list(map(int, numbers))
    code = hashlib.sha256(repr(ids).encode()).hexdigest()[:CODE_LENGTH].upper()
    if stored := exam.printouts.filter(code=code).first():
        return stored if [each.variant_id for each in stored.questions.all()] == ids else None
    places = _places(exam.spec)
    if len(ids) != len(places):
        return None
    variants = _variants(exam, ids)
    if len(variants) != len(places) or not all(map(_offers, places, variants)):
        return None
    return _store(exam, code, variants)


def lay_out_printout(printout: Printout) -> list[PaperQuestion]:
    printed = printout.questions.select_related("variant__version").defer("variant__evidence")
    paper = []
    for section, question in zip(_places(printout.spec), printed, strict=True):
        item = Item(
            position=question.position,
            section=section.title,
            variant=question.variant,
            title=question.title,
            points=section.points,
        )
        parts = [PaperPart(item, part, None, None, None) for part in item.variant.content.parts]
        paper.append(PaperQuestion(item, parts))
    return paper


def _places(spec: Spec) -> list[Section]:
    """The section of each question on the paper."""
    return [section for section in spec.sections for _ in range(section.pick)]


def _offers(section: Section, variant: Variant) -> bool:
    question = variant.version.question
    return section.offers(question.slug, question.topic)


def _variants(exam: Exam, ids: Sequence[int]) -> list[Variant]:
    """Those that are of the course's bank, in the order given."""
    in_bank = Q(version__question__course=exam.course) | Q(version__question__course=None)
    found = Variant.objects.filter(in_bank).select_related("version__question").defer("evidence").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


@transaction.atomic
def _store(exam: Exam, code: str, variants: Sequence[Variant]) -> Printout:
    as_now = {"source": exam.source, "course_title": exam.course.title}
    if exam.spec.standard_formulas:
        as_now["standard_formulas"] = standard_formulas(each.version.question for each in variants)
    printout, is_new = exam.printouts.get_or_create(code=code, defaults=as_now)
    if is_new:
        PrintedQuestion.objects.bulk_create(
            PrintedQuestion(
                printout=printout, position=position, variant=each, title=each.version.question.title
            )
            for position, each in enumerate(variants, start=1)
        )
    return printout
