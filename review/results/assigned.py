"""How a class is getting on with each question of an assignment."""

from typing import Any

from django.db.models import Count, F, Max, Q

from exams.grades.scores import class_worksheets
from exams.models import AssignedQuestion, Exam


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
