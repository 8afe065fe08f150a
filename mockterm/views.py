from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from questions.markup import render_markdown

MANUAL_PAGES = {
    "people",
    "exports",
    "reviewing-marks",
    "regrades",
    "exams",
    "sitting",
    "typing-answers",
    "marking",
    "practice",
    "first-question",
    "questions",
    "checks",
}


def manual(request: HttpRequest, page: str) -> HttpResponse:
    if page not in MANUAL_PAGES:
        raise Http404
    text = (settings.BASE_DIR / "docs" / f"{page}.md").read_text(encoding="utf-8")
    title = text.partition("\n")[0].removeprefix("# ")
    return render(request, "mockterm/manual.html", {"title": title, "body": render_markdown(text)})
