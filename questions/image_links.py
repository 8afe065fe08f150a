"""An image opens only for someone whom a page has shown it to.

A frozen variant holds an address that opens for nobody. As a page leaves, each such address on it is signed
for its reader. So whatever holds back a text, such as a solution, holds back the images in it too.
"""

import re
from collections.abc import Callable

from django.core.signing import Signer
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from questions.markup import IMAGE_PREFIX

# Typed text is escaped, so it cannot pass for this tag.
IMAGE_TAG = re.compile(rf"""<img (?:alt=(?:"[^"]*"|'[^']*') )?src="{IMAGE_PREFIX}(?P<digest>\w+)/(?=")""")

Handler = Callable[[HttpRequest], HttpResponseBase]


def signature(request: HttpRequest, digest: str) -> str:
    return Signer(salt="questions.images").signature(f"{request.user.pk} {digest}")


def with_signed_images(request: HttpRequest, html: str) -> str:
    """The middleware does this for pages. A view that sends a question's HTML inside JSON calls it itself."""
    return IMAGE_TAG.sub(lambda tag: f"{tag[0]}?for={signature(request, tag['digest'])}", html)


def sign_images(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and isinstance(response, HttpResponse) and IMAGE_PREFIX.encode() in response.content:
            response.content = with_signed_images(request, response.text)
        return response

    return middleware
