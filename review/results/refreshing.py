"""Keeps each exam's stored analysis up with its grades. Pages read it, and only the worker writes it."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db.models import Count, Max
from django.utils import timezone

from exams.models import Attempt, Exam
from exams.scores import class_attempts
from review.results import tasks
from review.results.models import Analysis
from review.results.responses import responses_to

ASK_AGAIN_AFTER = timedelta(minutes=1)
RECENTLY = timedelta(minutes=10)


def analyses_of(exams: Sequence[Exam]) -> dict[Exam, Analysis]:
    """What is stored for each exam. The worker is asked to redo any that its grades have left behind."""
    now, stamps = timezone.now(), _stamps(exams)
    stored = {each.exam_id: each for each in Analysis.objects.filter(exam__in=exams)}
    analyses = {exam: stored.get(exam.pk) or Analysis(exam=exam) for exam in exams}
    due = [
        analysis
        for exam, analysis in analyses.items()
        if analysis.stamp != stamps.get(exam.pk, "") or analysis.asked_at
        if not analysis.asked_at or analysis.asked_at < now - ASK_AGAIN_AFTER
    ]
    for analysis in due:
        analysis.asked_at = now
    Analysis.objects.bulk_create(
        due, update_conflicts=True, unique_fields=["exam"], update_fields=["asked_at"]
    )
    for analysis in due:
        tasks.refresh.delay_on_commit(analysis.exam_id)
    return analyses


def refresh_analysis(exam: Exam) -> None:
    """Safe to run twice. The stamp is taken first, so a grade that lands meanwhile leaves it out of date."""
    from review.results.analysis.exam import analyse  # with numpy, which the web server can do without

    now, stamp = timezone.now(), _stamps([exam]).get(exam.pk, "")
    analysis, _ = Analysis.objects.defer("data").get_or_create(exam=exam)
    stored = Analysis.objects.filter(pk=analysis.pk)
    if analysis.stamp != stamp:
        stored.update(data=msgspec.to_builtins(analyse(responses_to(exam))), stamp=stamp, made_at=now)
    stored.update(asked_at=None)


def refresh_recent_analyses() -> None:
    """So that the figures are usually ready before anyone looks."""
    recent = class_attempts().filter(state=Attempt.State.GRADED, state_since__gt=timezone.now() - RECENTLY)
    analyses_of(list(Exam.objects.filter(pk__in=recent.values("exam"))))


def _stamps(exams: Sequence[Exam]) -> dict[int, str]:
    """Grades are only ever added, so their number and the newest one tell whether anything has changed."""
    graded = class_attempts().filter(exam__in=exams, state=Attempt.State.GRADED)
    rows = graded.values_list("exam").annotate(Count("items__grades"), Max("items__grades"))
    return {exam: f"{count} up to {newest}" for exam, count, newest in rows}
