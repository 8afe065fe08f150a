"""The builder: an exam as a form, or as its file. Both are saved in the same way."""

from difflib import unified_diff

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, shown_first
from exams.access import get_exam_or_404
from exams.definition.edits import EditedMeanwhile, create_exam, save_exam
from exams.definition.spec_writer import has_comments
from exams.forms.builder import Builder
from exams.forms.file import FileEditor
from exams.models import Exam
from exams.sitting.deadlines import being_sat
from questions.format.problem import Problem
from questions.models import Question


@for_instructors
def edit_form(request: CourseRequest, slug: str | None = None) -> HttpResponse:
    exam = get_exam_or_404(request, slug) if slug else None
    bank = Question.objects.of_course(request.enrolment.course).dealable().values("slug", "title", "topic")
    context: dict[str, object] = {
        "bank": sorted(bank, key=lambda question: (question["topic"].split("/"), question["title"])),
        "has_comments": exam and has_comments(exam.source),
    }
    editor = Builder(request.POST if request.method == "POST" else None, exam)
    return _edit(request, exam, editor, "exams/builder/form.html", context)


@for_instructors
def edit_file(request: CourseRequest, slug: str | None = None) -> HttpResponse:
    exam = get_exam_or_404(request, slug) if slug else None
    editor = FileEditor(request.POST if request.method == "POST" else None, exam)
    return _edit(request, exam, editor, "exams/builder/file.html", {})


def _edit(
    request: CourseRequest,
    exam: Exam | None,
    editor: Builder | FileEditor,
    template: str,
    context: dict[str, object],
) -> HttpResponse:
    context |= {"exam": exam, "editor": editor, "sitting_count": exam and being_sat(exam).count()}
    context["revision"] = request.POST.get("revision", exam and exam.revision)
    try:
        if editor.is_valid():
            return redirect(_save(request, exam, editor.source))
    except Problem as problem:
        editor.add_problem(problem)
    except Unconfirmed as unconfirmed:
        context |= {"unconfirmed": unconfirmed, "pressed": "publish" if "publish" in request.POST else ""}
    except EditedMeanwhile as conflict:
        # Now that the differences have been shown, saving again replaces the other version knowingly.
        changes = unified_diff(
            editor.as_written_here(conflict.latest).splitlines(), editor.source.splitlines(), lineterm=""
        )
        context |= {"revision": conflict.latest.revision, "differences": list(changes)[2:]}
        return render(request, template, context, status=409)
    return render(request, template, context)


def _save(request: CourseRequest, exam: Exam | None, source: str) -> Exam:
    publish, revision = "publish" in request.POST, request.POST.get("revision", "")
    course = request.enrolment.course
    with shown_first(request, exam or course):
        if exam:
            replaces = int(revision) if revision.isdecimal() and len(revision) < 10 else -1
            exam = save_exam(exam, source, replaces, publish=publish)
        else:
            exam = create_exam(course, source, publish=publish)
    messages.success(request, "Saved. Students see this version." if exam.published else "Saved as a draft.")
    return exam
