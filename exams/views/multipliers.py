from decimal import Decimal

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_staff
from courses.claims import lookalikes
from courses.confirmation import Unconfirmed, shown_first
from courses.models import Enrolment, Role
from exams.forms.multiplier import MultiplierForm
from exams.models import Accommodation
from exams.sitting.deadlines import set_multiplier


@for_staff
def multipliers(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    form = MultiplierForm(request.POST if request.method == "POST" else None, course)
    unconfirmed = None
    if form.is_valid():
        students, multiplier = form.cleaned_data["people"], form.cleaned_data["multiplier"]
        try:
            with shown_first(request, course):
                set_multiplier(course, students, multiplier)
            _report(request, students, multiplier)
            return redirect(request.path)
        except Unconfirmed as effects:
            unconfirmed = effects
    given = course.enrolments.filter(role=Role.STUDENT, is_active=True, time_multiplier__gt=1)
    alike = lookalikes(course)
    context = {
        "form": form,
        "unconfirmed": unconfirmed,
        "given": [(student, alike.get(student)) for student in given.order_by("name", "pk")],
    }
    return render(request, "exams/multipliers.html", context)


def _report(request: CourseRequest, students: list[Enrolment], multiplier: Decimal) -> None:
    who = f"{students[0]} has" if len(students) == 1 else f"{len(students):,} students have"
    times = "" if multiplier == 1 else f"{multiplier.normalize()} times "
    messages.success(request, f"{who} {times}the usual time.")
    overrides = Accommodation.objects.filter(enrolment__in=students, extra_minutes__gt=0)
    if titles := sorted({str(each.exam) for each in overrides.select_related("exam")}):
        messages.warning(
            request, f"Extra minutes that were given at an exam still apply instead: {', '.join(titles)}."
        )
