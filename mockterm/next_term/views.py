from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campus.scores.changes import compare_soon
from courses.access import CourseRequest, for_instructors, for_members
from courses.archive import even_if_archived
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from courses.enrolment import Refused, remove
from courses.models import Course, Role
from exams.definition.shifts import OutOfRange
from exams.models import Attempt
from mockterm.next_term.copies import copy_course, exams_with_early_solutions
from mockterm.next_term.deletion import begin_deletion
from mockterm.next_term.forms import CopyForm, DeleteForm
from mockterm.tasks import delete_course


@even_if_archived
@for_instructors
def copy(request: CourseRequest) -> HttpResponse:
    if not request.user.may_create_courses:
        raise PermissionDenied
    form = CopyForm(request.POST if request.method == "POST" else None, request.enrolment.course)
    if form.is_valid():
        title, with_staff = form.cleaned_data["title"], form.cleaned_data["with_staff"]
        try:
            course = copy_course(request.enrolment, title, form.shift, with_staff=with_staff)
        except OutOfRange:
            form.add_error(None, "That would move a date out of the years 2000 to 2199.")
        else:
            messages.success(request, "This is the new course. Check its dates against the term’s holidays.")
            if early := exams_with_early_solutions(course):
                titles = ", ".join(f"“{exam}”" for exam in early)
                messages.warning(
                    request,
                    f"Solutions are shown at once in {titles}. "
                    "If you released them by hand last term, hold them back again.",
                )
            return redirect(course)
    return render(request, "mockterm/next_term/copy.html", {"form": form})


@even_if_archived
@require_POST
@for_instructors
def archive(request: CourseRequest) -> HttpResponse:
    """Without `archived`, brings the course back."""
    course, is_archived = request.enrolment.course, "archived" in request.POST
    page = reverse("courses:settings", args=[course.pk])
    try:
        with shown_first(request, course):
            Course.objects.filter(pk=course.pk, deletion_touched_at=None).update(is_archived=is_archived)
    except Unconfirmed as unconfirmed:
        return confirmation_page(request, unconfirmed, "Archive", f"“{course}”", cancel_url=page)
    compare_soon(course.pk)  # an archived course's scores are read only once a day
    messages.success(request, f"“{course}” is {'archived' if is_archived else 'open again'}.")
    return redirect("courses:list" if is_archived else page)


@even_if_archived
@for_instructors
def delete(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    form = DeleteForm(request.POST if request.method == "POST" else None, course)
    if form.is_valid():
        begin_deletion(course)
        delete_course.delay_on_commit(course.pk)
        messages.success(request, f"“{course}” is deleted.")
        return redirect("courses:list")
    attempts = Attempt.objects.filter(enrolment__course=course, enrolment__role=Role.STUDENT)
    papers = attempts.exclude(purpose=Attempt.Purpose.DRILL)
    context = {
        "form": form,
        "students": course.enrolments.filter(role=Role.STUDENT).count(),
        "papers": papers.count(),
        "drills": attempts.filter(purpose=Attempt.Purpose.DRILL).count(),
        "sitting": papers.filter(state=Attempt.State.OPEN).count(),
        "questions": course.question_set.count(),
    }
    return render(request, "mockterm/next_term/delete.html", context)


@even_if_archived
@for_members
def leave(request: CourseRequest) -> HttpResponse:
    """Only an archived course. In any other, its instructor says who is in it."""
    course = request.enrolment.course
    if not course.is_archived:
        return redirect("courses:list")
    if request.method != "POST":
        return render(request, "mockterm/next_term/leave.html")
    try:
        remove(request.enrolment)
        messages.success(request, f"You have left “{course}”.")
    except Refused:
        messages.error(
            request, f"You are the only instructor of “{course}”. You can delete it in its settings."
        )
    return redirect("courses:list")
