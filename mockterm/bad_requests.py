"""Spares the views two things: text that a database cannot store, and a request that is too large."""

import re
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string

Handler = Callable[[HttpRequest], HttpResponse]

UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def drop_unstorable_text(get_response: Handler) -> Handler:
    """PostgreSQL refuses a NUL, and no database takes half of a surrogate pair. Nobody types either."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if UNSTORABLE.search(request.path):
            raise Http404
        request.GET, request.POST = _storable(request.GET), _storable(request.POST)  # type: ignore[assignment]
        return get_response(request)

    return middleware


def _storable(fields: QueryDict) -> QueryDict:
    if not any(UNSTORABLE.search(text) for name, values in fields.lists() for text in (name, *values)):
        return fields
    cleaned = QueryDict(mutable=True)
    for name, values in fields.lists():
        cleaned.setlist(UNSTORABLE.sub("", name), [UNSTORABLE.sub("", value) for value in values])
    return cleaned


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's own page names no cause. Ours is drawn without the request, whose host may be the fault."""
    limit = _limit_passed(exception)
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE if limit else HTTPStatus.BAD_REQUEST
    return HttpResponse(render_to_string("400.html", {"limit": limit}), status=status)


def _limit_passed(exception: Exception) -> str:
    match exception:
        case RequestDataTooBig():
            return f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 10**6} MB of text"
        case TooManyFieldsSent():
            return f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields"
        case TooManyFilesSent():
            return f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files"
    return ""
