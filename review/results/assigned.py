"""How a class is getting on with its assignments."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q

from exams.grades.scores import class_worksheets
from exams.models import AssignedQuestion, Exam


def turnouts(assignments: Sequence[Exam]) -> list[tuple[Exam, int, int]]:
    """Each with how many students have started it, and how many have every question done."""
    is_done = ~Exists(AssignedQuestion.objects.filter(worksheet=OuterRef("pk"), is_done=False))
    worksheets = class_worksheets().filter(exam__in=assignments).values_list("exam")
    rows = worksheets.annotate(started=Count("pk"), done=Count("pk", filter=is_done))
    counts = {exam: (started, done) for exam, started, done in rows}
    return [(each, *counts.get(each.pk, (0, 0))) for each in assignments]


def question_figures(assignment: Exam) -> list[dict[str, Any]]:
    """For each question, how many students were `given` it, have `tried` it and are `done`."""
    assigned = AssignedQuestion.objects.filter(worksheet__in=class_worksheets().filter(exam=assignment))
    figures = assigned.values(slug=F("question__slug")).annotate(
        title=Max("question__title"),
        place=Max("position"),
        given=Count("pk", distinct=True),
        tried=Count("tries__assigned", distinct=True),
        done=Count("pk", distinct=True, filter=Q(is_done=True)),
        try_count=Count("tries"),
    )
    rows = figures.order_by("place", "slug")
    return [{**row, "mean_tries": row["try_count"] / (row["tried"] or 1)} for row in rows]
