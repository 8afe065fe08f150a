from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from courses import claims
from courses.access import CourseRequest, for_instructors, for_staff
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from courses.enrolment import Refused, change_role, remove, restore
from courses.forms import RoleForm, RowForm
from courses.models import Enrolment


@for_staff
def person(request: CourseRequest, enrolment_id: int) -> HttpResponse:
    course = request.enrolment.course
    place = get_object_or_404(course.enrolments, pk=enrolment_id)
    context = {
        "place": place,
        "accounts": claims.lookalikes(course).get(place) if place.is_yet_to_join else None,
        "role_form": RoleForm(initial={"role": place.role}),
        "row_form": RowForm(course) if claims.unclaimed_rows(course).exists() else None,
    }
    return render(request, "courses/person.html", context)


@for_instructors
@require_POST
def change(request: CourseRequest, enrolment_id: int) -> HttpResponse:
    course = request.enrolment.course
    place = get_object_or_404(course.enrolments, pk=enrolment_id)
    page = reverse("courses:person", args=[course.pk, place.pk])
    try:
        with shown_first(request, course):  # the class's marks may be waiting for this student
            outcome = _carry_out(request.POST, place)
        messages.success(request, outcome)
    except Unconfirmed as unconfirmed:
        verb = request.POST["action"].capitalize()
        return confirmation_page(request, unconfirmed, verb, place.name, cancel_url=page)
    except Refused as reason:
        messages.error(request, str(reason))
    request.enrolment.refresh_from_db()
    if not (request.enrolment.is_active and request.enrolment.is_staff):
        return redirect("courses:list")
    return redirect(page)


def _carry_out(data: QueryDict, place: Enrolment) -> str:
    """Does what the pressed button stands for, and says what came of it."""
    match data.get("action"):
        case "remove":
            remove(place)
            return f"{place} is removed from the course. Their work is kept."
        case "restore":
            restore(place)
            return f"{place} is back in the course."
        case "role":
            roles = RoleForm(data)
            if not (place.is_staff and roles.is_valid()):
                raise BadRequest
            change_role(place, roles.cleaned_data["role"])
            return f"{place} now has the role {place.get_role_display()}."
        case "link":
            rows = RowForm(place.course, data)
            if not rows.is_valid():
                raise Refused(rows.errors["row"][0])
            return f"This account is now linked to {claims.link(place, rows.cleaned_data['row'])}."
        case "unlink":
            claims.unlink(place)
            return "The account keeps its work. The roster row is free again, with a new code."
        case "new_code":
            claims.renew_claim_code(place)
            return "The old personal code no longer works."
    raise BadRequest
