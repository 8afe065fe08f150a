"""The builder: an exam as a form, or as its file. Both are saved in the same way."""

from difflib import unified_diff

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, shown_first
from exams.access import get_exam_or_404
from exams.definition.edits import EditedMeanwhile, create_exam, save_exam
from exams.definition.spec import ExamKind
from exams.forms.builder import Builder
from exams.forms.file import FileEditor
from exams.models import Exam
from exams.sitting.deadlines import being_sat
from questions.format.problem import Problem
from questions.models import Question
from questions.topics import teaching_order

Editor = Builder | FileEditor


@for_instructors
def edit_form(request: CourseRequest, slug: str | None = None) -> HttpResponse:
    return _edit(request, slug, Builder)


@for_instructors
def edit_file(request: CourseRequest, slug: str | None = None) -> HttpResponse:
    return _edit(request, slug, FileEditor)


def _edit(request: CourseRequest, slug: str | None, editor_class: type[Editor]) -> HttpResponse:
    exam = get_exam_or_404(request, slug) if slug else None
    if request.method != "POST":
        return _page(request, exam, editor_class(None, exam, _kind(request, exam)), state="saved")
    if "restore" in request.POST:
        return _page(request, exam, _restored(request, exam, editor_class), state="restored")
    editor = editor_class(request.POST, exam, _kind(request, exam))
    try:
        if editor.is_valid():
            return redirect(_save(request, exam, editor.source))
    except Problem as problem:
        editor.add_problem(problem)
    except Unconfirmed as unconfirmed:
        pressed = "publish" if "publish" in request.POST else ""
        return _page(request, exam, editor, unconfirmed=unconfirmed, pressed=pressed)
    except EditedMeanwhile as conflict:
        # Now that the differences have been shown, saving again replaces the other version knowingly.
        changes = unified_diff(
            editor.as_written_here(conflict.latest).splitlines(), editor.source.splitlines(), lineterm=""
        )
        differences, revision = list(changes)[2:], conflict.latest.revision
        return _page(request, exam, editor, status=409, revision=revision, differences=differences)
    return _page(request, exam, editor)


def _kind(request: CourseRequest, exam: Exam | None) -> ExamKind:
    """A new one is an exam, unless the address has `?kind=assignment`."""
    if exam:
        return exam.spec.kind
    return ExamKind.ASSIGNMENT if request.GET.get("kind") == ExamKind.ASSIGNMENT else ExamKind.EXAM


def _restored(request: CourseRequest, exam: Exam | None, editor_class: type[Editor]) -> Editor:
    """Unsaved changes from either editor, in the one asked for. A file that cannot be read stays a file."""
    kind = _kind(request, exam)
    if "source" not in request.POST:
        builder = Builder(request.POST, exam, kind)
        if editor_class is Builder:
            return Builder(None, exam, kind, builder.entered)
        return FileEditor({"source": builder.source}, exam, kind)
    file = FileEditor(request.POST, exam, kind)
    if editor_class is Builder:
        try:
            return Builder(None, Exam(course=request.enrolment.course, source=file.source), kind)
        except Problem as problem:
            file.add_problem(problem)
    return file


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


def _page(
    request: CourseRequest, exam: Exam | None, editor: Editor, status: int = 200, **more: object
) -> HttpResponse:
    kind = _kind(request, exam)
    context = {
        "exam": exam,
        "editor": editor,
        "kind": kind.value,
        "query": "?kind=assignment" if kind == ExamKind.ASSIGNMENT and not exam else "",
        "state": "refused",
        "revision": request.POST.get("revision", exam and exam.revision),
        "sitting_count": exam and being_sat(exam).count(),
        **more,
    }
    if isinstance(editor, FileEditor):
        return render(request, "exams/builder/file.html", context, status=status)
    bank = Question.objects.of_course(request.enrolment.course).dealable()
    listed = bank.values("slug", "title", "topic", "minutes")
    context["bank"] = sorted(
        listed, key=lambda question: (teaching_order(question["topic"]), question["title"])
    )
    return render(request, "exams/builder/form.html", context, status=status)
