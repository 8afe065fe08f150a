"""A paper to print. It is named by its variants, so that a key printed later is still its key."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from exams.definition.selection import choose_questions
from exams.models import Exam, Item
from exams.sitting.paper import PaperPart, PaperQuestion, entries_of
from questions.models import Variant


@dataclass(frozen=True)
class Printout:
    questions: list[PaperQuestion]

    @property
    def entries(self) -> list[PaperPart]:
        return entries_of(self.questions)

    @property
    def code(self) -> str:
        """Printed on both the paper and its key, to tell which go together."""
        ids = [question.item.variant_id for question in self.questions]
        return hashlib.sha256(repr(ids).encode()).hexdigest()[:5].upper()


def draw_variants(exam: Exam) -> list[int]:
    """Raises `NotReady`. Nothing is stored, and no deal is counted."""
    versions = [question.current_id for _, question in choose_questions(exam.spec, exam.course)]
    pools = Variant.objects.filter(version__in=versions, in_pool=True).values_list("version", "pk")
    drawn: dict[int | None, int] = dict(random.sample(list(pools), len(pools)))
    return [drawn[version] for version in versions]


def printout_of(exam: Exam, variant_ids: Sequence[str]) -> Printout | None:
    """None if the variants do not make a paper of the exam as it is now, or a key has since failed."""
    places = [section for section in exam.spec.sections for _ in range(section.pick)]
    if len(variant_ids) != len(places) or not all(pk.isdecimal() and len(pk) < 18 for pk in variant_ids):
        return None
    in_bank = Q(version__question__course=exam.course) | Q(version__question__course=None)
    usable = Variant.objects.filter(in_bank, version__problem="").select_related("version__question")
    variants = usable.defer("evidence").in_bulk(list(map(int, variant_ids)))
    questions = []
    for position, (section, pk) in enumerate(zip(places, variant_ids, strict=True), start=1):
        variant = variants.get(int(pk))
        if not variant or not section.offers(variant.version.question.slug, variant.version.question.topic):
            return None
        title = variant.version.question.title
        item = Item(
            position=position, section=section.title, variant=variant, title=title, points=section.points
        )
        parts = [PaperPart(item, part, None, None, None) for part in variant.content.parts]
        questions.append(PaperQuestion(item, parts))
    return Printout(questions)
