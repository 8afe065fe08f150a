"""A person's data is whatever would be deleted with their account, so a new model needs no work here."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import CASCADE, Model, QuerySet

from courses.models import Course, Upload, User
from exams.feedback import with_marks_shown, with_solutions_shown
from exams.models import Answer, Attempt, Grade, Item
from review.models import Claim, Outcome

Row = dict[str, Any]

NEVER_SHOWN = {User: {"password"}, Attempt: {"error"}}
STAFF_WORK = (Upload, Claim, Outcome)  # class lists, marking in progress, and the dry runs of regrades
TOTALS = ("earned", "unconfirmed", "self_marked")
DIAGNOSIS = ("message", "mistake", "slip")


def personal_data(user: User) -> dict[str, list[Row]]:
    """Rows by table. What an exam's feedback policy still holds back is left out."""
    attempts = Attempt.objects.filter(enrolment__user=user)
    marked = set(with_marks_shown(attempts).values_list("pk", flat=True))
    explained = set(with_solutions_shown(attempts).values_list("pk", flat=True))
    tables: dict[type[Model], dict[Any, Row]] = defaultdict(dict)
    unshown: set[tuple[type[Model], Any]] = set()

    for rows in _with_dependants(attempts.exclude(pk__in=marked)):
        if rows.model not in (Attempt, Item, Answer):
            unshown.update((rows.model, pk) for pk in rows.values_list("pk", flat=True))
    for rows in _with_dependants(User.objects.filter(pk=user.pk)):
        for row in rows.order_by("pk").values("pk", *_columns(rows.model)):
            if (rows.model, pk := row.pop("pk")) not in unshown:
                tables[rows.model][pk] = row

    for attempt_id in tables[Attempt].keys() - marked:
        tables[Attempt][attempt_id].update(dict.fromkeys(TOTALS))
    for grade in tables[Grade].values():
        if tables[Item][grade["item_id"]]["attempt_id"] not in explained:
            grade.update(dict.fromkeys(DIAGNOSIS))
    courses = Course.objects.filter(enrolments__user=user).values("id", "title")
    tables[Course] = {course["id"]: dict(course) for course in courses}
    return {model._meta.label: list(rows.values()) for model, rows in tables.items() if rows}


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
