from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from courses import enrolment
from courses.access import CourseRequest, for_instructors, for_staff
from courses.models import Role
from courses.roster.person import Person
from courses.roster.undo import last_import
from courses.search import Search

STUDENTS = Q(role=Role.STUDENT, is_active=True)
GROUPS = {
    "students": ("All students", STUDENTS),
    "waiting": ("Yet to join", STUDENTS & Q(user=None, is_simulated=False)),
    "unlinked": ("Not on the roster", STUDENTS & Q(is_self_declared=True)),
    "removed": ("Removed", Q(is_active=False)),
}


@for_staff
def people(request: CourseRequest) -> HttpResponse:
    everyone = request.enrolment.course.enrolments.order_by("name", "pk")
    counts = everyone.aggregate(**{key: Count("pk", filter=test) for key, (_, test) in GROUPS.items()})
    group = request.GET.get("show", "")
    group = group if group in GROUPS else "students"
    found = everyone.filter(GROUPS[group][1])
    if (search := Search(request.GET.get("q", ""))).words:
        people = found.values_list("pk", *Person._fields)
        found = found.filter(pk__in=[pk for pk, *details in people if search.finds(*details)])
    context = {
        "staff": everyone.filter(is_active=True).exclude(role=Role.STUDENT).order_by("role", "name"),
        "counts": counts,
        "groups": [(key, label, counts[key]) for key, (label, _) in GROUPS.items()],
        "group": group,
        "last_import": last_import(request.enrolment.course),
        "page": Paginator(found, per_page=50).get_page(request.GET.get("page")),
    }
    return render(request, "courses/people.html", context)


@for_instructors
@require_POST
def renew_join_code(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    enrolment.renew_join_code(course)
    messages.success(request, "The old join code no longer works. Everyone who has joined stays.")
    return redirect("courses:people", course.pk)
