from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import render

from courses.access import CourseRequest, for_staff
from questions.models import Question, QuestionQuerySet, Variant, Version


def _bank(request: CourseRequest) -> QuestionQuerySet:
    latest = Version.objects.filter(question=OuterRef("pk")).order_by("-number")
    questions = Question.objects.of_course(request.enrolment.course).select_related("current")
    return questions.annotate(latest_problem=Subquery(latest.values("problem")[:1]))


@for_staff
def question_list(request: CourseRequest) -> HttpResponse:
    questions = _bank(request).defer("current__source").order_by("topic", "title")
    return render(request, "questions/list.html", {"questions": questions})


@for_staff
def question_detail(request: CourseRequest, slug: str) -> HttpResponse:
    question = _bank(request).filter(slug=slug).first()
    if question is None:
        raise Http404
    variants = Variant.objects.filter(version=question.current, in_pool=True).order_by("pk")
    page = Paginator(variants, per_page=1).get_page(request.GET.get("page"))
    return render(request, "questions/detail.html", {"question": question, "page": page})
