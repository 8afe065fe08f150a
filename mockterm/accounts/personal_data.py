"""A person's data is every row that depends on their account, so a new model needs no work here."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import CASCADE, Model, QuerySet

from campus.models import Delivery, ScoreChange
from courses.models import Course, Upload, User
from exams.grades.release_policy import with_marks_shown, with_solutions_shown
from exams.grades.tally import TOTALS
from exams.models import Answer, Attempt, Grade, Item
from review.models import Claim, Effect, Query, StudentProgress

Record = dict[str, Any]
Tables = dict[type[Model], dict[Any, Record]]

NEVER_SHOWN = {User: {"password"}, Attempt: {"error"}, Item: {"marks_so_far"}}
# Class lists, marking in progress, the dry runs of regrades, and summaries of the other rows.
STAFF_WORK = (Upload, Claim, Effect, StudentProgress, Delivery, ScoreChange)
# All that is shown of an attempt whose marks are held back, each without these fields.
SHOWN_BEFORE_MARKS = {Attempt: TOTALS, Item: (), Answer: (), Query: ("reply",)}
DIAGNOSIS = ("message", "mistake", "slip", "criteria", "wrong_line", "working_message")


def personal_data(user: User) -> dict[str, list[Record]]:
    """Rows by table. What an exam's feedback policy still holds back is left out."""
    tables: Tables = defaultdict(dict)
    for rows in _with_dependants(User.objects.filter(pk=user.pk)):
        for row in rows.order_by("pk").values("pk", *_columns(rows.model)):
            tables[rows.model][row.pop("pk")] = row
    exams = Attempt.objects.filter(enrolment__user=user).exclude(purpose=Attempt.Purpose.DRILL)
    _hold_back_diagnoses(tables, exams.exclude(pk__in=with_solutions_shown(exams)))
    _hold_back_marks(tables, exams.exclude(pk__in=with_marks_shown(exams)))
    courses = Course.objects.filter(enrolments__user=user).values("id", "title")
    tables[Course] = {course["id"]: dict(course) for course in courses}
    return {model._meta.label: list(rows.values()) for model, rows in tables.items() if rows}


def _hold_back_diagnoses(tables: Tables, attempts: QuerySet[Attempt]) -> None:
    for pk in Grade.objects.filter(item__attempt__in=attempts).values_list("pk", flat=True):
        tables[Grade].get(pk, {}).update(dict.fromkeys(DIAGNOSIS))


def _hold_back_marks(tables: Tables, attempts: QuerySet[Attempt]) -> None:
    for rows in _with_dependants(attempts):
        for pk in tables[rows.model].keys() & set(rows.values_list("pk", flat=True)):
            if rows.model in SHOWN_BEFORE_MARKS:
                tables[rows.model][pk].update(dict.fromkeys(SHOWN_BEFORE_MARKS[rows.model]))
            else:
                del tables[rows.model][pk]


def _with_dependants(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    if rows.model in STAFF_WORK or not rows.exists():
        return
    yield rows
    for link in rows.model._meta.get_fields(include_hidden=True):
        if link.auto_created and not link.concrete and link.on_delete is CASCADE:
            yield from _with_dependants(
                link.related_model._base_manager.filter(**{f"{link.field.name}__in": rows})
            )


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields if field.name not in NEVER_SHOWN.get(model, ())]
