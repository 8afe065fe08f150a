"""Serves the pages of docs/ as the site's help."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.text import slugify

from questions.markup import render_markdown

CONTENTS = "README"
LINK_TO_A_PAGE = re.compile(r"(?<=\]\()([\w-]+)\.md")
HEADING = re.compile(r"<(h[2-4])>(.*?)</\1>")


def page(request: HttpRequest, page: str = CONTENTS) -> HttpResponse:
    if page not in [CONTENTS, *LINK_TO_A_PAGE.findall(_text(CONTENTS))]:
        raise Http404
    # Rendering keeps only absolute links, so one within the page must name the page too.
    text = LINK_TO_A_PAGE.sub(
        lambda link: request.build_absolute_uri(reverse("manual", args=[link[1]])),
        _text(page).replace("](#", f"]({page}.md#"),
    )
    title = text.partition("\n")[0].removeprefix("# ")
    body = HEADING.sub(_with_id, render_markdown(text))
    context = {"title": title, "body": body, "is_contents": page == CONTENTS}
    return render(request, "mockterm/manual.html", context)


def _text(page: str) -> str:
    return (settings.BASE_DIR / "docs" / f"{page}.md").read_text(encoding="utf-8")


def _with_id(heading: re.Match[str]) -> str:
    tag, words = heading.groups()
    return f'<{tag} id="{slugify(strip_tags(words))}">{words}</{tag}>'
