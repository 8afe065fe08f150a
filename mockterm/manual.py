"""Serves the pages of docs/ as the site's help."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from questions.markup import render_markdown

CONTENTS = "README"
LINK_TO_A_PAGE = re.compile(r"(?<=\]\()([\w-]+)\.md")


def page(request: HttpRequest, page: str = CONTENTS) -> HttpResponse:
    if page not in [CONTENTS, *LINK_TO_A_PAGE.findall(_text(CONTENTS))]:
        raise Http404
    text = LINK_TO_A_PAGE.sub(
        lambda link: request.build_absolute_uri(reverse("manual", args=[link[1]])), _text(page)
    )
    title = text.partition("\n")[0].removeprefix("# ")
    context = {"title": title, "body": render_markdown(text), "is_contents": page == CONTENTS}
    return render(request, "mockterm/manual.html", context)


def _text(page: str) -> str:
    return (settings.BASE_DIR / "docs" / f"{page}.md").read_text(encoding="utf-8")
