"""Serves the pages of docs/ as the site's help."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from questions.markup import render_markdown

CONTENTS = {
    "For students": ["sitting", "typing-answers", "marking", "practice"],
    "For TAs and instructors": ["results", "reviewing-marks", "regrades", "exports", "exams", "people"],
    "Writing questions": ["first-question", "authoring", "questions", "checks", "bank", "sandbox"],
    "Running the site": ["deployment", "operating", "performance", "architecture"],
}
LINK_TO_A_PAGE = re.compile(r"(?<=\]\()([\w-]+)\.md")


def contents(request: HttpRequest) -> HttpResponse:
    groups = {name: [(page, _title(_text(page))) for page in pages] for name, pages in CONTENTS.items()}
    return render(request, "mockterm/contents.html", {"groups": groups})


def page(request: HttpRequest, page: str) -> HttpResponse:
    if not any(page in pages for pages in CONTENTS.values()):
        raise Http404
    text = LINK_TO_A_PAGE.sub(
        lambda link: request.build_absolute_uri(reverse("manual", args=[link[1]])), _text(page)
    )
    return render(request, "mockterm/manual.html", {"title": _title(text), "body": render_markdown(text)})


def _text(page: str) -> str:
    return (settings.BASE_DIR / "docs" / f"{page}.md").read_text(encoding="utf-8")


def _title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")
