"""Uploads and downloads."""

from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from courses.access import CourseRequest, for_instructors, for_staff
from questions.bankfiles import MAX_BANK_BYTES, MAX_QUESTIONS, BadBank
from questions.downloads import bank_as_zip, question_as_zip, version_to_download
from questions.importers.package import MAX_EXPORT_BYTES
from questions.preview_turns import Busy
from questions.transfer import Wishes, carry_out, plan_import
from questions.uploads import forget_export, read_uploads
from questions.versions import Superseded
from questions.views.shortcuts import get_latest_or_404


@for_instructors
def upload(request: CourseRequest) -> HttpResponse:
    """The browser sends the files twice: to see the plan, and then with the plan's digest to agree to it."""
    if request.method != "POST":
        limits = {
            "max_megabytes": MAX_BANK_BYTES // 10**6,
            "max_export_megabytes": MAX_EXPORT_BYTES // 10**6,
            "max_questions": MAX_QUESTIONS,
        }
        return render(request, "questions/upload.html", limits)
    course, uploads = request.enrolment.course, request.FILES.getlist("files")
    wishes = Wishes("publish_drafts" in request.POST, "replace_edits" in request.POST)
    try:
        bank, conversion = read_uploads(course, uploads)
        plan = plan_import(course, bank, request.user, wishes)
        if request.POST.get("agreed") != plan.digest:
            context = {"plan": plan, "conversion": conversion, "stale": "agreed" in request.POST}
            return render(request, "questions/_plan.html", context)
        carry_out(plan, exams_only="exams_only" in request.POST)
    except (BadBank, Superseded) as refusal:
        return render(request, "questions/_plan.html", {"faults": refusal.args})
    except Busy:
        ticked = [box for box in ("publish_drafts", "replace_edits", "exams_only") if box in request.POST]
        return render(request, "questions/_plan_busy.html", {"ticked": ticked})
    forget_export(course)
    messages.success(request, f"Imported: {plan.summary}.")
    return HttpResponseClientRedirect(reverse("questions:list", args=[course.pk], query={"selection": "own"}))


@for_staff
def download_bank(request: CourseRequest) -> FileResponse:
    course = request.enrolment.course
    return _attachment(f"{slugify(course.title) or 'course'}-questions.zip", bank_as_zip(course))


@for_staff
def download_question(request: CourseRequest, slug: str) -> FileResponse:
    """With `latest`, the latest text even if it failed. With `zip`, or if it has images, a zip."""
    version = get_latest_or_404(request, slug)
    if "latest" not in request.GET:
        version = version_to_download(version)
    if "zip" in request.GET or version.images:
        return _attachment(f"{slug}.zip", question_as_zip(request.enrolment.course, slug, version))
    return _attachment(f"{slug}.md", version.file)


def _attachment(name: str, data: bytes) -> FileResponse:
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)
