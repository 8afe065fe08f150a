from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from courses.access import CourseRequest, for_instructors
from questions.models import Question
from questions.versions import latest_version
from review.regrades import actions, summary
from review.regrades.forms import DecisionForm
from review.regrades.models import Decision, Effect, Regrade
from review.regrades.undo import changed_since

State = Regrade.State


@for_instructors
def question_regrades(request: CourseRequest, slug: str) -> HttpResponse:
    course = request.enrolment.course
    question = get_object_or_404(Question.objects.of_course(course), slug=slug)
    if request.method == "POST":
        try:
            return redirect(actions.start_regrade(course, slug, request.user))
        except actions.CannotRegrade as refusal:
            messages.error(request, str(refusal))
    regrades = course.regrades.filter(slug=slug).select_related("version", "author").order_by("-pk")
    if unfinished := regrades.exclude(state__in=Regrade.FINISHED).first():
        return redirect(unfinished)
    version = actions.version_in_use(course, slug)
    context = {
        "question": question,
        "version": version,
        "latest": latest_version(course, slug),
        "outdated": actions.outdated_items(course, slug, version).count() if version else 0,
        "regrades": regrades,
    }
    return render(request, "review/regrades/start.html", context)


@for_instructors
def regrade_detail(request: CourseRequest, regrade_id: int) -> HttpResponse:
    regrade = _get_regrade(request, regrade_id)
    if request.headers.get("HX-Request"):
        if not regrade.is_working:
            return HttpResponseClientRefresh()
        return render(request, "review/regrades/_progress.html", _progress(regrade))
    if regrade.state == State.UNDECIDED or (regrade.state == State.READY and "decide" in request.GET):
        return _decide(request, regrade)
    if request.method == "POST":
        messages.warning(request, "Your decisions were not used, because this regrade had moved on.")
        return redirect(regrade)
    if regrade.state in Regrade.WORKING:
        return render(request, "review/regrades/working.html", _progress(regrade))
    if regrade.state == State.UNDONE:
        kept = summary.with_students(regrade.effects.filter(stage=Effect.Stage.KEPT))
        return render(request, "review/regrades/undone.html", {"regrade": regrade, "kept": kept})
    context = {
        "regrade": regrade,
        "tally": summary.tally(regrade),
        "disagreements": summary.disagreements(regrade),
        "decisions": {name: Decision(how).label for name, how in regrade.decisions.items()},
        "page": Paginator(summary.movers(regrade), per_page=50).get_page(request.GET.get("page")),
    }
    return render(request, "review/regrades/effects.html", context)


@for_instructors
def confirm_undo(request: CourseRequest, regrade_id: int) -> HttpResponse:
    regrade = _get_regrade(request, regrade_id)
    if regrade.state != State.DONE:
        return redirect(regrade)
    kept = changed_since(regrade)
    context = {
        "regrade": regrade,
        "obstacle": actions.obstacle_to_undo(regrade),
        "tally": summary.tally(regrade, without=kept),
        "kept": summary.with_students(regrade.effects.filter(pk__in=kept)),
    }
    return render(request, "review/regrades/undo.html", context)


@require_POST
@for_instructors
def steer(request: CourseRequest, regrade_id: int) -> HttpResponse:
    regrade = _get_regrade(request, regrade_id)
    try:
        match request.POST.get("action"):
            case "approve" if regrade.state == State.READY and request.POST.get("turn") != str(regrade.turn):
                messages.error(
                    request, "The dry run was made again since you opened it. Look it over once more."
                )
            case "approve":
                actions.approve(regrade)
            case "pause":
                actions.pause(regrade)
            case "resume":
                actions.resume(regrade)
            case "undo":
                actions.undo(regrade)
            case "discard" if regrade.state == State.APPLYING and not regrade.paused:
                messages.error(request, "This regrade is being applied. Pause it first, to discard the rest.")
            case "discard":
                actions.discard(regrade)
                return redirect("review:regrade", regrade.course_id, regrade.slug)
    except actions.CannotRegrade as refusal:
        messages.error(request, str(refusal))
    return redirect(regrade)


def _get_regrade(request: CourseRequest, regrade_id: int) -> Regrade:
    return get_object_or_404(
        request.enrolment.course.regrades.select_related("version__question"), pk=regrade_id
    )


def _progress(regrade: Regrade) -> dict[str, object]:
    return {"regrade": regrade, "progress": summary.progress(regrade)}


def _decide(request: CourseRequest, regrade: Regrade) -> HttpResponse:
    form = DecisionForm(request.POST or None, summary.doubts(regrade), regrade.decisions)
    if form.is_valid():
        actions.decide(regrade, form.cleaned_data)
        return redirect(regrade)
    return render(request, "review/regrades/decide.html", {"regrade": regrade, "form": form})
