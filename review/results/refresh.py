"""Keeps each exam's stored analysis up with its grades. Only the worker writes an analysis."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

import msgspec
from django.utils import timezone

from exams.grades.scores import class_attempts
from exams.grades.stamps import MARKS_STAMP
from exams.models import Attempt, Exam
from review.results.models import Analysis
from review.results.responses import responses_to

ASK_AGAIN_AFTER = timedelta(minutes=1)
RECENTLY = timedelta(minutes=10)


def stored_analyses(exams: Sequence[Exam]) -> dict[Exam, Analysis]:
    """An exam that has none yet gets an empty one, unsaved."""
    stored = {each.exam_id: each for each in Analysis.objects.filter(exam__in=exams)}
    return {exam: stored.get(exam.pk) or Analysis(exam=exam) for exam in exams}


def request_refreshes(analyses: Mapping[Exam, Analysis]) -> list[int]:
    """Records that the worker owes those that are out of date. Returns the id of each course's first."""
    now, stamps = timezone.now(), _stamps(list(analyses))
    due = [each for exam, each in analyses.items() if _is_due(each, stamps.get(exam.pk, ""), now)]
    for analysis in due:
        analysis.asked_at = now
    Analysis.objects.bulk_create(
        due, update_conflicts=True, unique_fields=["exam"], update_fields=["asked_at"]
    )
    firsts: dict[int, int] = {}
    for exam in sorted(analyses, key=lambda exam: exam.pk):
        if analyses[exam].asked_at == now:
            firsts.setdefault(exam.course_id, exam.pk)
    return list(firsts.values())


def next_owed(exam: Exam) -> int | None:
    """The id of the course's next exam whose analysis is owed. None if this one's has been made meanwhile."""
    owed = Analysis.objects.filter(exam__course=exam.course_id).exclude(asked_at=None)
    if not owed.filter(exam=exam).exists():
        return None
    return owed.filter(exam__gt=exam).order_by("exam").values_list("exam", flat=True).first()


def _is_due(analysis: Analysis, stamp: str, now: datetime) -> bool:
    if analysis.asked_at:
        return analysis.asked_at < now - ASK_AGAIN_AFTER  # the request may have been lost
    return analysis.stamp != stamp


def refresh_analysis(exam: Exam) -> None:
    """Safe to run twice. The stamp is taken first, so a grade that lands meanwhile leaves it out of date."""
    from review.results.analysis.exam import analyse  # with numpy, which the web server can do without

    now, stamp = timezone.now(), _stamps([exam]).get(exam.pk, "")
    analysis, _ = Analysis.objects.defer("data").get_or_create(exam=exam)
    stored = Analysis.objects.filter(pk=analysis.pk)
    if analysis.stamp != stamp:
        stored.update(data=msgspec.to_builtins(analyse(responses_to(exam))), stamp=stamp, made_at=now)
    stored.update(asked_at=None)


def recently_graded_exams() -> list[Exam]:
    recent = class_attempts().filter(state=Attempt.State.GRADED, state_since__gt=timezone.now() - RECENTLY)
    return list(Exam.objects.filter(pk__in=recent.values("exam")))


def _stamps(exams: Sequence[Exam]) -> dict[int, str]:
    graded = class_attempts().filter(exam__in=exams, state=Attempt.State.GRADED)
    rows = graded.values_list("exam").annotate(**MARKS_STAMP)
    return {exam: " ".join(map(str, stamp)) for exam, *stamp in rows}
