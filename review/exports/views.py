from io import BytesIO
from tempfile import TemporaryFile
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from courses.access import CourseRequest, for_staff
from courses.archive import even_if_archived
from courses.sheets.sheet import BadFile
from review.exports.fill_plan import plan_fill
from review.exports.forms import ColumnForm, GradebookForm, TableForm
from review.exports.gradebook import Gradebook
from review.exports.tables import write_export


@even_if_archived
@for_staff
def export(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    form = GradebookForm(request.POST, request.FILES) if request.method == "POST" else GradebookForm()
    if form.is_valid():
        upload = form.cleaned_data["file"]
        upload.sender = request.enrolment
        upload.save()
        return redirect("review:gradebook", exam.course_id, exam.slug, upload.pk)
    context = {"exam": exam, "table_form": TableForm(exam), "gradebook_form": form}
    return render(request, "review/exports/export.html", context)


@for_staff
def download(request: CourseRequest, slug: str) -> FileResponse:
    """Sends the table. It is written to a temporary file first, so a failure never sends half of one."""
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    form = TableForm(exam, request.GET)
    if not form.is_valid():
        raise BadRequest
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    chosen = form.cleaned_data
    write_export(file, exam, chosen["layout"], chosen["format"], chosen["policy"])
    file.seek(0)
    name = "{slug}-{policy}-{layout}.{format}".format(slug=exam.slug, **chosen)
    return FileResponse(file, as_attachment=True, filename=name)


@even_if_archived
@for_staff
def gradebook(request: CourseRequest, slug: str, upload_id: UUID) -> HttpResponse | FileResponse:
    """The query string holds the choices. A GET reports what they would fill, and a POST sends the file."""
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    try:
        upload = request.enrolment.uploads.filter(pk=upload_id).first()
        if upload is None:
            raise BadFile("That gradebook is no longer kept. Send it again.")
        book = Gradebook(bytes(upload.data))
        form, plan = ColumnForm(exam, book, request.GET or None), None
        if form.is_valid():
            rule, provisional = form.cleaned_data["policy"], form.cleaned_data["provisional"]
            plan = plan_fill(exam, book, form.chosen, rule, provisional=provisional)
        if plan and request.method == "POST":
            file = plan.file(confirmed=set(" ".join(request.POST.getlist("confirmed")).split()))
            return FileResponse(BytesIO(file), as_attachment=True, filename=book.filled_name(upload.name))
    except BadFile as error:
        messages.error(request, str(error))
        return redirect("review:export", exam.course_id, exam.slug)
    context = {"exam": exam, "upload": upload, "form": form, "plan": plan}
    return render(request, "review/exports/gradebook.html", context)
