"""Puts an exam's report together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from exams.models import Grade
from questions.families.choice import ChoicePart
from questions.families.maths import MathsPart
from questions.families.phrase import PhrasePart
from review.results.analysis.choices import choices_picked, wrong_choices
from review.results.analysis.mistakes import mistakes_in
from review.results.analysis.parameters import results_by_parameter
from review.results.analysis.quality import Papers, quality_of
from review.results.report import FEWEST_ANSWERS, ExamReport, PartReport, QuestionReport
from review.results.responses import Response


def analyse(responses: Iterable[Response]) -> ExamReport:
    papers, questions = defaultdict(list), defaultdict(list)
    for response in responses:
        papers[response.attempt].append(response)
        questions[response.question].append(response)
    in_order = sorted(questions.values(), key=lambda each: fmean(response.position for response in each))
    return ExamReport(tuple(_question_report(each, papers) for each in in_order))


def _question_report(responses: Sequence[Response], papers: Papers) -> QuestionReport:
    """Parts are matched by name across versions. The text is that of one variant of the newest."""
    parts = defaultdict(list)
    for response in responses:
        parts[response.part.name].append(response)
    reports = sorted((_part_report(each, papers) for each in parts.values()), key=lambda part: part.index)
    shown = _shown(responses)
    return QuestionReport(shown.question, shown.title, shown.content.prompt, reports)


def _shown(responses: Sequence[Response]) -> Response:
    return max(responses, key=lambda each: (each.version, each.content.seed))


def _part_report(responses: Sequence[Response], papers: Papers) -> PartReport:
    shown = _shown(responses)
    part, index = shown.part, shown.content.parts.index(shown.part)
    if len(responses) < FEWEST_ANSWERS:
        return PartReport(part.name, index, part.prompt, len(responses))

    verdicts = Counter(each.verdict for each in responses)
    findings = list(wrong_choices(responses)) if isinstance(part, ChoicePart) else mistakes_in(responses)
    unexplained = 0
    if isinstance(part, MathsPart | PhrasePart):  # whose answers have one cause each
        unexplained = verdicts[Grade.Verdict.INCORRECT] - sum(each.students for each in findings)
    return PartReport(
        part.name,
        index,
        part.prompt,
        len(responses),
        quality=quality_of(responses, papers),
        findings=tuple(sorted(findings, key=lambda each: -each.students)),
        unexplained=unexplained,
        unreadable=verdicts[Grade.Verdict.INVALID],
        blank=verdicts[Grade.Verdict.BLANK],
        choices=tuple(choices_picked(responses)),
        parameters=tuple(results_by_parameter(responses)),
    )
