from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_instructors
from courses.claims import suggest_links, unclaimed_rows
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from courses.enrolment import Refused
from courses.forms import RosterForm
from courses.roster.plan import import_roster, plan_import
from courses.roster.reader import read_roster
from courses.roster.undo import plan_undo, undo_import
from courses.sheets.sheet import MAX_ROWS, BadFile
from courses.sheets.writer import write_csv


@for_instructors
def upload_roster(request: CourseRequest) -> HttpResponse:
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        form.upload.sender = request.enrolment
        form.upload.save()
        return redirect("courses:roster_preview", request.enrolment.course_id, form.upload.pk)
    return render(request, "courses/roster.html", {"form": form, "max_rows": f"{MAX_ROWS:,}"})


@for_instructors
def preview_roster(request: CourseRequest, upload_id: UUID) -> HttpResponse:
    course = request.enrolment.course
    upload = request.enrolment.uploads.filter(pk=upload_id).first()
    if upload is None:
        messages.info(request, "That list was imported already, or is no longer kept.")
        return redirect("courses:people", course.pk)
    try:
        entries = read_roster(bytes(upload.data))
        if request.method != "POST":
            context = {"upload": upload, "plan": plan_import(course, entries)}
            return render(request, "courses/roster_preview.html", context)
        remove_absent, previewed = "remove_absent" in request.POST, request.POST.get("previewed", "")
        left_out = set(request.POST.getlist("left_out"))
        with shown_first(request, course):  # a student's new section may have another window
            plan = import_roster(
                course,
                entries,
                name=upload.name,
                remove_absent=remove_absent,
                left_out=left_out,
                previewed=previewed,
            )
    except Unconfirmed as unconfirmed:
        return confirmation_page(request, unconfirmed, "Import", upload.name, cancel_url=request.path)
    except BadFile as error:
        return render(request, "courses/roster_preview.html", {"upload": upload, "problems": error.problems})
    except Refused as reason:
        messages.warning(request, str(reason))
        return redirect(request.path)
    upload.delete()
    removed = f", {len(plan.absent):,} removed" if remove_absent else ""
    messages.success(request, f"Imported: {len(plan.new):,} added, {len(plan.changed):,} updated{removed}.")
    return redirect("courses:links" if suggest_links(course) else "courses:people", course.pk)


@for_instructors
def undo_roster(request: CourseRequest, import_id: int) -> HttpResponse:
    course = request.enrolment.course
    done = course.roster_imports.filter(pk=import_id).first()
    if done is None:
        messages.info(request, "That import is undone.")
    elif request.method != "POST":
        return render(request, "courses/roster_undo.html", {"done": done, "undo": plan_undo(done)})
    else:
        try:
            with shown_first(request, course):
                undo = undo_import(done)
        except Unconfirmed as unconfirmed:
            return confirmation_page(request, unconfirmed, "Undo", "the import", cancel_url=request.path)
        except Refused as reason:
            messages.warning(request, str(reason))
        else:
            counts = f"{len(undo.restored):,} restored, {len(undo.reverted):,} changed back"
            messages.success(request, f"Undone: {counts}, {len(undo.deleted):,} taken off the roster.")
    return redirect("courses:people", course.pk)


@for_instructors
def claim_codes(request: CourseRequest) -> FileResponse:
    """The roster's one-time codes, for a mail merge or for printing as slips."""
    rows = unclaimed_rows(request.enrolment.course).order_by("name", "pk")
    write_csv(
        file := BytesIO(),
        ["Name", "Email", "Login", "Student ID", "Section", "Personal code", "Link"],
        ([r.name, r.email, r.login, r.student_id, r.section, r.claim_code, r.claim_link] for r in rows),
    )
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="personal-codes.csv")
